"""Fires the triggers of tiles. Their user is a stand-in actor, so every step works for a tile."""

from functools import partial

from opal.content.model.pack import Content
from opal.content.model.steps import Condition, ConditionKind, Step, Trigger
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, TileTriggerEvent, TriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.engine.effects import apply, targeting
from opal.engine.effects.step_handler import NO_POWER, Cast, handler_for, with_counts
from opal.engine.events import StandIn
from opal.engine.model.actor import Actor
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import TileEvent, World
from opal.engine.rules import tracing
from opal.engine.rules.damage import DamageSource
from opal.engine.rules.perception import hiding
from opal.engine.rules.triggers import MAX_STEPS, condition_holds
from opal.engine.tiles import placement


def fire_tile_event(world: World, queued: TileEvent) -> None:
    """Fires the triggers of a tile whose event has come to the head of the queue."""
    if not (cells := _cells_still_due(world, queued)):
        return
    world.trigger_depth = queued.depth
    triggers = queued.tile.triggers_by_event[queued.event]
    fired = [(trigger, _firing_cells(world, queued, trigger, cells)) for trigger in triggers]
    current = queued  # Replaced if the tile rolls, so that its later steps follow it.
    for trigger, cells in fired:
        if cells and world.trace:
            _trace(world, queued, trigger, cells, "")
        for step in trigger.steps if cells else ():
            if step.verb == "ROLL":
                current = _roll(world, current, step)
            elif current is not queued:
                _apply_step(world, current, step, current.cells)
            else:
                _apply_step(world, queued, step, _cells_for(world, queued, step, cells))
    world.trigger_depth = 0


def _cells_for(world: World, queued: TileEvent, step: Step, cells: Cells) -> Cells:
    """Leaves out the cells in which the wrong actor has set a step off.

    SAY and LOSE are meant for the player. An ally may WIN the game as well, but no foe can.
    """
    actors = queued.actors.items()
    if actors and step.verb in ("SAY", "LOSE"):
        return cells & grid.set_of(cell for cell, actor in actors if actor is world.player)
    if actors and step.verb == "WIN":
        return cells & grid.set_of(cell for cell, actor in actors if actor.side == PLAYER_SIDE)
    return cells


def _cells_still_due(world: World, queued: TileEvent) -> Cells:
    """Returns the cells of an event, less those where things have changed since it was queued."""
    tile, cells = queued.tile, queued.cells
    if queued.actors:
        cells &= world.floor.terrain.tiles.with_hidden.get(tile, NOWHERE)
        is_underfoot = queued.event in (TileTriggerEvent.ENTER, TileTriggerEvent.STAND)
        for cell, actor in queued.actors.items():
            if not world.is_here(actor) or (is_underfoot and actor.cell != cell):
                cells &= ~grid.only(cell)
    elif queued.event != TriggerEvent.TURN:
        # A tile reacts even if another has been put in its place, but not once it has changed.
        cells &= ~world.reacted.get((tile, placement.CHANGED), NOWHERE)
    return cells


def _firing_cells(world: World, queued: TileEvent, trigger: Trigger, cells: Cells) -> Cells:
    """Returns the cells in which a trigger's conditions hold, and its chance comes up."""
    if trigger.always_fires:
        return cells
    tiles, key = world.floor.terrain.tiles, (queued.tile, queued.tile.triggers.index(trigger))
    for condition in trigger.conditions:
        if condition.kind is ConditionKind.IN:
            inside = tiles.named(condition.name)
            cells &= ~inside if condition.negated else inside
        elif condition.kind is ConditionKind.ONCE:
            cells &= ~tiles.spent.get(key, NOWHERE)
        else:
            for cell, actor in queued.actors.items():
                if not condition_holds(world, condition, actor, actor):
                    cells &= ~grid.only(cell)
        if not cells:
            return _held_back(world, queued, trigger, condition)
    if trigger.periods:
        count = tiles.trigger_counts[key] = tiles.trigger_counts.get(key, 0) + 1
        if early := trigger.unmet_period(count):
            return _held_back(world, queued, trigger, early)
    if trigger.chance < 100:
        cells = grid.random_subset(cells, trigger.chance / 100, world.rng)
    if any(each.kind is ConditionKind.ONCE for each in trigger.conditions):
        tiles.spent[key] = tiles.spent.get(key, NOWHERE) | cells
    return cells or _held_back(world, queued, trigger, trigger)


def _held_back(
    world: World, queued: TileEvent, trigger: Trigger, failed: Condition | Trigger
) -> Cells:
    """Notes in any trace why a trigger fires in no cell, and returns no cells."""
    if world.trace:
        actor = next(iter(queued.actors.values()), None)
        key = queued.tile, queued.tile.triggers.index(trigger)
        count = world.floor.terrain.tiles.trigger_counts.get(key, 0)
        why_not = tracing.failure(world, failed, actor, actor, count)
        _trace(world, queued, trigger, queued.cells, why_not)
    return NOWHERE


def _trace(world: World, queued: TileEvent, trigger: Trigger, cells: Cells, why_not: str) -> None:
    count, place = grid.size(cells), "at {},{}".format(*grid.xy(grid.first(cells)))
    bearer = f"{queued.tile.name} {place if count == 1 else f'in {count} cells'}"
    tracing.note_trigger(world, bearer, queued.tile, trigger, why_not)


def _roll(world: World, queued: TileEvent, step: Step) -> TileEvent:
    """Applies ROLL to a tile that was bumped, and returns the event moved to where it stopped."""
    tiles = world.floor.terrain.tiles
    before = tiles.of(queued.tile)
    _apply_step(world, queued, step, queued.cells)
    if not (end := tiles.of(queued.tile) & ~before):
        return queued
    (actor,) = queued.actors.values()
    return queued._replace(cells=end, actors={grid.first(end): actor})


def _apply_step(world: World, queued: TileEvent, step: Step, cells: Cells) -> None:
    """Applies one step for a tile: to all its cells at once if the step allows, or else to each."""
    hidden = cells & world.floor.terrain.tiles.hidden.get(queued.tile, NOWHERE)
    at_once = cells and handler_for(step).batchable and not (hidden or step.reads_counter)
    for part in (cells,) if at_once else map(grid.only, grid.members(cells)):
        if world.steps_taken >= MAX_STEPS:
            return
        if part & hidden:
            _apply_in_hiding(world, queued, step, part)
        else:
            _apply_to_cells(world, queued, step, part)


def _apply_in_hiding(world: World, queued: TileEvent, step: Step, cell: Cells) -> None:
    """Applies a step of a hidden tile, which is found if the player feels or sees what it does."""
    touched = grid.adjacent_to(cell) if step.nearby else cell
    is_felt = touched & grid.only(world.player.cell) and handler_for(step).affects_actors(NO_POWER)
    if queued.actors or is_felt:
        hiding.find_tiles(world, cell)
    told = len(world.events)
    _apply_to_cells(world, queued, step, cell)
    if step.verb != "SAY" and len(world.events) > told:
        world.floor.show_tile(queued.tile, cell)


def _apply_to_cells(world: World, queued: TileEvent, step: Step, cells: Cells) -> None:
    model, source = _stand_in(world.content, queued.tile)
    user = Actor(TILES_ID, model.template, grid.first(cells), base_hp=1, base_speed=1)
    user.stats = model.stats
    if queued.actors:
        actors = [actor for cell, actor in queued.actors.items() if grid.has(cells, cell)]
        target = targeting.Target(actors[0].cell, grid.set_of(a.cell for a in actors), actors)
        if step.reads_counter:
            step = with_counts(step, partial(world.count_of, actors[0]))
    else:
        target = targeting.cells_target(user.cell, cells, world.actors)
    cast = Cast(user, NO_POWER, source, tile=queued.tile, cells=cells)
    apply.apply_steps(world, cast, (step,), target)


@per_content
def _stand_in(content: Content, tile: TileTemplate) -> tuple[Actor, DamageSource]:
    """Returns a model for the user of a tile's steps, with no side or floor, and what is blamed."""
    actor = Actor(TILES_ID, StandIn(name=tile.name), 0, base_hp=1, base_speed=1)
    actor.refresh(content)
    return actor, DamageSource(tile.name, by_tile=True)
