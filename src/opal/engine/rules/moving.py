"""Where an actor can be, and the one way in which it gets there."""

from opal.content.words import Deed, Occasion
from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.engine.model.actors import Actor
from opal.engine.model.terrain import BORDER
from opal.engine.model.world import Arrival, World
from opal.engine.rules.triggers import notify

_FAR = 10


def enter(world: World, actor: Actor, cell: Cell, *, from_afar: bool = False) -> None:
    """Puts an actor in a cell, however it came there. Anyone already there takes its place.

    `from_afar` is for one that had no place on this floor. The cell must then be empty.
    """
    floor, start = world.floor, actor.cell
    if from_afar:
        actor.cell = cell
        if actor is not world.player:
            floor.add(actor)
        _arrive(world, actor, cell, None)
    elif cell != start:
        floor.npc_at.pop(start, None)
        other = world.player if cell == world.player.cell else floor.npc_at.pop(cell, None)
        _arrive(world, actor, cell, start)
        if other:
            _arrive(world, other, start, cell)


def _arrive(world: World, actor: Actor, cell: Cell, came_from: Cell | None) -> None:
    actor.cell = cell
    if actor is world.player:
        world.pending.append(Arrival(actor, cell, came_from))
    else:
        world.floor.npc_at[cell] = actor


def walk(world: World, actor: Actor, cell: Cell) -> bool:
    """Takes a step of the actor's own, or digs if it must. Says whether the actor got there."""
    floor = world.floor
    if floor.terrain.hardness[cell] and not actor.stats.gait.passes:
        floor.dig(cell)
        if floor.terrain.hardness[cell]:
            return False
    enter(world, actor, cell)
    if actor.stats.hooks:
        notify(world, actor, Occasion.MOVE)
    return True


def can_stand(world: World, actor: Actor, cell: Cell) -> bool:
    """Says whether an actor can stay in a cell. Only the player has another floor to fall to."""
    terrain, gait = world.floor.terrain, actor.stats.gait
    if hardness := terrain.hardness[cell]:
        return gait.passes and hardness < BORDER
    return gait.clings or actor is world.player or not grid.has(terrain.pits, cell)


def can_swap(world: World, one: Actor, other: Actor) -> bool:
    """Says whether each of two actors can stand where the other does."""
    return can_stand(world, one, other.cell) and can_stand(world, other, one.cell)


def refresh(world: World, actor: Actor) -> None:
    """Works out an actor's stats again, and ends what they don't allow.

    One that is stopped loses its wind-ups. One that has lost its hold on rock or roof comes down.
    """
    gait = actor.stats.gait
    actor.refresh(world.content)
    if actor.windups and Deed.USE in actor.stats.stops:
        actor.windups = ()
    if actor.stats.gait == gait:
        return
    if can_stand(world, actor, actor.cell):
        if actor is world.player and grid.has(world.floor.terrain.pits, actor.cell):
            _arrive(world, actor, actor.cell, None)
    elif (cell := world.floor.nearest(actor.cell, world.vacant)) is not None:
        enter(world, actor, cell)
    else:
        world.floor.dig(actor.cell, BORDER)


def far_cell(world: World) -> Cell | None:
    """Picks a place, far from the player if possible, from which the player could walk back."""
    options = safe_landings(world)
    far = options & ~grid.around(grid.only(world.player.cell), _FAR)
    return grid.any_of(far or options, world.rng) if options else None


def safe_landings(world: World) -> Cells:
    """Returns the vacant cells from which the player could walk back without a guess."""
    options = world.vacant & world.within_reach
    if lair := world.floor.terrain.lair:
        options &= lair.cells(world.floor.memory.caves)
    return options
