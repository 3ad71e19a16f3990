"""What tiles do: the steps of their triggers, and their turn, in which they act, spread and go."""

from opal.content.pack import Content
from opal.content.steps import Step, Test, Trigger
from opal.content.templates import TileTemplate
from opal.content.words import Contact, Occasion
from opal.core import grid
from opal.core.grid import EVERYWHERE, NOWHERE, Cells
from opal.engine.events import StandIn
from opal.engine.model.actors import Actor
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.tiles import Flow, tiles_at
from opal.engine.model.world import Touch, World
from opal.engine.rules import tiles
from opal.engine.rules.damage import Source
from opal.engine.rules.triggers import MOST_STEPS, holds
from opal.engine.steps import aims, effects, laying
from opal.engine.steps.action import NO_POWER, Action, Cast


def answer(world: World, touch: Touch) -> None:
    """Tries the triggers of a tile whose event has come to the head of the queue."""
    tile, event, cells, actor, chain = touch
    if actor is None and event != Occasion.TURN:
        # It answers even if another has since been put in its place, but not once it has changed.
        cells &= ~world.touched.get((tile, laying.CHANGED), NOWHERE)
    elif actor:
        cells &= world.floor.terrain.tiles.of(tile)
        within = event in (Contact.ENTER, Contact.STAND)
        if not world.is_here(actor) or (within and not grid.has(cells, actor.cell)):
            return
    world.chain = chain
    chosen = [
        (trigger, _where_it_holds(world, touch, trigger, cells)) for trigger in tile.on[event]
    ]
    is_for_player = (actor or world.player) is world.player
    for trigger, where in chosen:
        for step in trigger.steps if where else ():
            if is_for_player or step.verb != "SAY":  # Its words may say "you".
                _take(world, tile, step, where, actor)
    world.chain = 0


def _where_it_holds(world: World, touch: Touch, trigger: Trigger, cells: Cells) -> Cells:
    """Returns the cells in which a trigger's conditions hold, and its chance comes up."""
    if trigger.chance >= 100 and not trigger.conditions:
        return cells
    state, actor = world.floor.terrain.tiles, touch.actor
    tests = {each.test for each in trigger.conditions}
    key = touch.tile, touch.tile.triggers.index(trigger) if tests else 0
    for condition in trigger.conditions:
        if condition.test is Test.IN:
            cells &= state.named(condition.name)
        elif condition.test is Test.ONCE:
            cells &= ~state.spent.get(key, NOWHERE)
        elif actor and not holds(world, condition, actor, actor):
            return NOWHERE
    if cells and Test.EVERY in tests:
        count = state.tallies[key] = state.tallies.get(key, 0) + 1
        if any(count % each.number for each in trigger.conditions if each.test is Test.EVERY):
            return NOWHERE
    if trigger.chance < 100:
        cells = grid.some_of(cells, trigger.chance / 100, world.rng)
    if Test.ONCE in tests:
        state.spent[key] = state.spent.get(key, NOWHERE) | cells
    return cells


def _take(world: World, tile: TileTemplate, step: Step, cells: Cells, actor: Actor | None) -> None:
    """Takes one step for a tile: in all its cells at once if the step allows, or else in each."""
    at_once = Action.by_verb[step.verb].wholesale
    model, source = _identity(world.content, tile)
    for part in (cells,) if at_once else map(grid.only, grid.members(cells)):
        if world.steps >= MOST_STEPS:
            return
        user = Actor(TILES_ID, model.template, grid.first(part), base_hp=1, base_speed=1)
        user.stats = model.stats
        target = aims.on(actor) if actor else aims.within(user.cell, part, world.actors)
        effects.take_steps(world, Cast(user, NO_POWER, source, None, tile, part), (step,), target)


def _identity(content: Content, tile: TileTemplate) -> tuple[Actor, Source]:
    """Returns a model for the user of a tile's steps, who has no side, and what is blamed."""
    key = "identity", tile.name
    found: tuple[Actor, Source] | None = content.memo.get(key)
    if found is None:
        body = Actor(TILES_ID, StandIn(name=tile.name), 0, base_hp=1, base_speed=1)
        body.refresh(content)
        found = content.memo[key] = body, Source(tile.name, by_tile=True)
    return found


def begin_turn(world: World, among: Cells = EVERYWHERE) -> None:
    """Queues what the tiles in some cells do in a turn. None of it depends on what the rest do."""
    state = world.floor.terrain.tiles
    state.clock += 1
    if felt := among & grid.union(c for tile, c in state.cells.items() if Contact.STAND in tile.on):
        for actor in world.actors:
            for tile in tiles_at(state.cells, actor.cell) if grid.has(felt, actor.cell) else ():
                tiles.feel(world, actor, Contact.STAND, tile)
    for tile, cells in state.cells.items():
        if Occasion.TURN in tile.on and cells & among:
            world.pending.append(Touch(tile, Occasion.TURN, cells & among, None, 1))


def end_turn(world: World) -> None:
    """Takes away the tiles whose time is up, and then spreads each flow by a ring."""
    state = world.floor.terrain.tiles
    due = {airborne: state.ends.pop((airborne, state.clock), NOWHERE) for airborne in (False, True)}
    for tile, cells in [(tile, cells & due[tile.airborne]) for tile, cells in state.cells.items()]:
        heir = world.content.tile[tile.then] if tile.then else None
        if cells and (held_up := laying.change(world, tile, cells, heir)):
            state.end_in(tile, held_up, 1)
    for flow in [flow for flow in state.flows if flow.began < state.clock]:
        _spread(world, flow)
    state.flows = [flow for flow in state.flows if state.clock < flow.began + flow.tile.spread]


def _spread(world: World, flow: Flow) -> None:
    """A flow goes on from wherever it still is, and past what had no room for it."""
    terrain = world.floor.terrain
    passed = ~laying.room_for(world, flow.tile) & ~terrain.blocks_air
    sources = flow.reached & (terrain.tiles.of(flow.tile) | passed)
    ring = grid.spread(sources) & ~terrain.blocks_air & ~flow.reached
    flow.reached |= ring
    laying.place(world, flow.tile, ring, flows=False)
