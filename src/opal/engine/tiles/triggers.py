"""What tiles do: the steps of their triggers, and their turn, in which they act, spread and go."""

from opal.content.model.pack import Content
from opal.content.model.steps import ConditionKind, Step, Trigger
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import TileTriggerEvent, TriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.core.geometry.grid import EVERYWHERE, NOWHERE, Cells
from opal.engine.effects import apply, targeting
from opal.engine.effects.step_handler import NO_POWER, Cast, StepHandler, Target
from opal.engine.events import StandIn
from opal.engine.model.actor import Actor
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.tiles import Flow
from opal.engine.model.world import TileEvent, World
from opal.engine.rules import tile_events
from opal.engine.rules.damage import DamageSource
from opal.engine.rules.triggers import MAX_STEPS, condition_holds
from opal.engine.tiles import placement

_WITHIN = (TileTriggerEvent.ENTER, TileTriggerEvent.STAND)
_STAND, _TURN = TileTriggerEvent.STAND, TriggerEvent.TURN  # Looking up an enum's member is slow.


def fire_tile_event(world: World, touch: TileEvent) -> None:
    """Tries the triggers of a tile whose event has come to the head of the queue."""
    tile, event, cells, met_by, chain = touch
    if met_by:
        cells &= world.floor.terrain.tiles.of(tile)
        for cell, actor in met_by.items():
            if not world.is_here(actor) or (actor.cell != cell and event in _WITHIN):
                cells &= ~grid.only(cell)
        if not cells:
            return
    elif event != _TURN:
        # It answers even if another has since been put in its place, but not once it has changed.
        cells &= ~world.touched.get((tile, placement.CHANGED), NOWHERE)
    world.trigger_depth = chain
    chosen = [
        (trigger, _where_it_holds(world, touch, trigger, cells))
        for trigger in tile.triggers_by_event[event]
    ]
    for trigger, where in chosen:
        for step in trigger.steps if where else ():
            if step.verb == "ROLL" or touch.actors is not met_by:
                touch = _take_and_follow(world, touch, step)
            elif met_by and step.verb == "SAY":  # Its words may say "you".
                own = grid.set_of(cell for cell, actor in met_by.items() if actor is world.player)
                _take(world, touch, step, where & own)
            else:
                _take(world, touch, step, where)
    world.trigger_depth = 0


def _take_and_follow(world: World, touch: TileEvent, step: Step) -> TileEvent:
    """Takes a step for one tile that was bumped, and returns the touch where that has left it."""
    state = world.floor.terrain.tiles
    before = state.of(touch.tile)
    _take(world, touch, step, touch.cells)
    if step.verb != "ROLL" or not (rest := state.of(touch.tile) & ~before):
        return touch
    (actor,) = touch.actors.values()
    return touch._replace(cells=rest, actors={grid.first(rest): actor})


def _where_it_holds(world: World, touch: TileEvent, trigger: Trigger, cells: Cells) -> Cells:
    """Returns the cells in which a trigger's conditions hold, and its chance comes up."""
    if trigger.chance >= 100 and not trigger.conditions:
        return cells
    state = world.floor.terrain.tiles
    for condition in trigger.conditions:
        if condition.kind is ConditionKind.IN:
            cells &= state.named(condition.name)
        else:
            for cell, actor in touch.actors.items():
                if not condition_holds(world, condition, actor, actor):
                    cells &= ~grid.only(cell)
    if not cells:
        return NOWHERE
    tests = {each.kind for each in trigger.conditions}
    key = touch.tile, touch.tile.triggers.index(trigger) if tests else 0
    if ConditionKind.ONCE in tests:
        cells &= ~state.spent.get(key, NOWHERE)
    if cells and ConditionKind.EVERY in tests:
        count = state.trigger_counts[key] = state.trigger_counts.get(key, 0) + 1
        if any(
            count % each.number for each in trigger.conditions if each.kind is ConditionKind.EVERY
        ):
            return NOWHERE
    if trigger.chance < 100:
        cells = grid.random_subset(cells, trigger.chance / 100, world.rng)
    if ConditionKind.ONCE in tests:
        state.spent[key] = state.spent.get(key, NOWHERE) | cells
    return cells


def _take(world: World, touch: TileEvent, step: Step, cells: Cells) -> None:
    """Takes one step for a tile: in all its cells at once if the step allows, or else in each."""
    tile, at_once = touch.tile, StepHandler.by_verb[step.verb].batchable
    model, source = _identity(world.content, tile)
    for part in (cells,) if at_once and cells else map(grid.only, grid.members(cells)):
        if world.steps_taken >= MAX_STEPS:
            return
        user = Actor(TILES_ID, model.template, grid.first(part), base_hp=1, base_speed=1)
        user.stats = model.stats
        if touch.actors:
            actors = [actor for cell, actor in touch.actors.items() if grid.has(part, cell)]
            target = Target(actors[0].cell, grid.set_of([each.cell for each in actors]), actors)
        else:
            target = targeting.cells_target(user.cell, part, world.actors)
        apply.apply_steps(world, Cast(user, NO_POWER, source, None, tile, part), (step,), target)


@per_content
def _identity(content: Content, tile: TileTemplate) -> tuple[Actor, DamageSource]:
    """Returns a model for the user of a tile's steps, who has no side, and what is blamed."""
    body = Actor(TILES_ID, StandIn(name=tile.name), 0, base_hp=1, base_speed=1)
    body.refresh(content)
    return body, DamageSource(tile.name, by_tile=True)


def begin_turn(world: World, among: Cells = EVERYWHERE) -> None:
    """Queues what the tiles in some cells do in a turn. None of it depends on what the rest do."""
    terrain, state = world.floor.terrain, world.floor.terrain.tiles
    state.clock += 1
    inside = grid.as_frozenset(terrain.event_cells.get(_STAND, NOWHERE) & among)
    if world.player.cell in inside or not inside.isdisjoint(world.floor.npc_at):
        exposed = [actor for actor in world.actors if actor.cell in inside]
        underfoot = [tile for tile in state.cells if _STAND in tile.triggers_by_event]
        for tile in sorted(underfoot, key=lambda tile: tile.airborne):
            cells = state.cells[tile]
            tile_events.queue_contact(
                world, [each for each in exposed if grid.has(cells, each.cell)], _STAND, tile
            )
    for tile, cells in terrain.active:
        if cells & among:
            world.pending.append(TileEvent(tile, _TURN, cells & among, {}, 1))


def end_turn(world: World) -> None:
    """Takes away the tiles whose time is up, and then spreads each flow by a ring."""
    state = world.floor.terrain.tiles
    if not (state.expiries or state.flows):
        return
    due = {
        airborne: state.expiries.pop((airborne, state.clock), NOWHERE) for airborne in (False, True)
    }
    for tile, cells in [(tile, cells & due[tile.airborne]) for tile, cells in state.cells.items()]:
        heir = world.content.tile[tile.then] if tile.then else None
        if cells and (held_up := placement.change_tile(world, tile, cells, heir)):
            state.expire_in(tile, held_up, 1)
    for flow in [flow for flow in state.flows if flow.began < state.clock]:
        _spread(world, flow)
    state.flows = [flow for flow in state.flows if state.clock < flow.began + flow.tile.spread]


def _spread(world: World, flow: Flow) -> None:
    """A flow goes on from wherever it still is, and past what had no room for it."""
    terrain = world.floor.terrain
    passed = ~placement.room_for(world, flow.tile) & ~terrain.blocks_air
    sources = flow.reached & (terrain.tiles.of(flow.tile) | passed)
    ring = grid.spread(sources) & ~terrain.blocks_air & ~flow.reached
    flow.reached |= ring
    placement.place_tile(world, flow.tile, ring, flows=False)
