"""Where an actor can be, and the one way in which it gets there."""

from opal.content.model.vocabulary import StoppableAction, TileTriggerEvent, TriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.model.actor import Actor
from opal.engine.model.secrets import NO_SECRETS
from opal.engine.model.terrain import BORDER
from opal.engine.model.tiles import cost_at
from opal.engine.model.world import CellEntry, World
from opal.engine.rules.triggers import queue_event

_ENTER, _MOVE = TileTriggerEvent.ENTER, TriggerEvent.MOVE  # Looking up an enum's member is slow.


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
    if actor is not world.player:
        world.floor.npc_at[cell] = actor
    if actor is world.player or not world.floor.terrain.is_bare:
        world.pending.append(CellEntry(actor, cell, came_from, world.trigger_depth))


def walk(world: World, actor: Actor, cell: Cell) -> bool:
    """Takes a step of the actor's own, or digs if it must. Says whether the actor got there."""
    floor = world.floor
    if floor.terrain.hardness[cell] and not actor.stats.mobility.passes:
        floor.dig(cell)
        if floor.terrain.hardness[cell]:
            return False
    if _passes_unnoticed(world, actor, cell):
        if actor is not world.player:
            floor.npc_at[cell] = floor.npc_at.pop(actor.cell)
        actor.cell = cell
    else:
        enter(world, actor, cell)
    if floor.terrain.slow and grid.has(floor.terrain.slow, cell):
        world.move_cost = cost_at(floor.terrain.tiles.cells, cell, actor.stats.mobility)
    if _MOVE in actor.stats.triggers:
        queue_event(world, actor, _MOVE)
    return True


def _passes_unnoticed(world: World, actor: Actor, cell: Cell) -> bool:
    """Says whether a step has nothing to meet, as most don't, and so need not be queued."""
    floor = world.floor
    if world.pending or cell in floor.npc_at or cell == world.player.cell:
        return False
    if actor is world.player and (cell in floor.piles or floor.terrain.secrets is not NO_SECRETS):
        return False
    return not grid.has(floor.terrain.event_cells.get(_ENTER, grid.NOWHERE), cell)


def can_stand(world: World, actor: Actor, cell: Cell) -> bool:
    """Says whether an actor can stay in a cell. A hidden pit takes only the player."""
    terrain, gait = world.floor.terrain, actor.stats.mobility
    if hardness := terrain.hardness[cell]:
        return gait.passes and hardness < BORDER
    if grid.has(terrain.blocks_walk, cell):
        return gait.passes
    return gait.clings or actor is world.player or not grid.has(terrain.secrets.pit_cells, cell)


def can_swap(world: World, one: Actor, other: Actor) -> bool:
    """Says whether each of two actors can stand where the other does."""
    return can_stand(world, one, other.cell) and can_stand(world, other, one.cell)


def refresh_stats(world: World, actor: Actor) -> None:
    """Works out an actor's stats again, and ends what they don't allow.

    One that is stopped loses its wind-ups. One that has lost a way of moving meets its cell anew.
    """
    gait = actor.stats.mobility
    actor.refresh(world.content)
    if actor.windups and StoppableAction.USE in actor.stats.stops:
        actor.windups = ()
    if actor.stats.mobility == gait or not world.is_here(actor):
        return
    cell: Cell | None = actor.cell
    if not can_stand(world, actor, actor.cell):
        cell = world.floor.nearest(actor.cell, world.vacant)
    elif all(now >= before for now, before in zip(actor.stats.mobility, gait, strict=True)):
        return
    if cell is None:
        world.floor.dig(actor.cell, BORDER)
    else:
        world.floor.npc_at.pop(actor.cell, None)
        _arrive(world, actor, cell, None)
