"""The cells that an actor can enter and stand in, and the one function that puts it in one."""

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Ability, StoppableAction, TriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.map.terrain import BORDER, TerrainLike
from opal.engine.model.map.tiles import TileMap, cost_at
from opal.engine.model.stats import Mobility
from opal.engine.model.world import CellEntry, World
from opal.engine.rules.perception.hiding import unmask
from opal.engine.rules.triggers import queue_event

_STUMBLE_CHANCE = 1 / 2


def enter(world: World, actor: Actor, cell: Cell, *, from_afar: bool = False) -> None:
    """Puts an actor in a cell, however it came there. Anyone already there swaps places with it.

    `from_afar` is for an actor that had no place on this floor. The cell must then be empty.
    """
    floor, start = world.floor, actor.cell
    if from_afar:
        actor.cell = cell
        if actor is not world.player:
            floor.add(actor)
        _place(world, actor, cell, None)
    elif cell != start:
        floor.npc_at.pop(start, None)
        other = world.player if cell == world.player.cell else floor.npc_at.pop(cell, None)
        _place(world, actor, cell, start)
        if other:
            _place(world, other, start, cell)


def _place(world: World, actor: Actor, cell: Cell, came_from: Cell | None) -> None:
    if actor.disguise and actor.cell != cell:
        unmask(world, actor)
    actor.cell = cell
    if actor is not world.player:
        world.floor.npc_at[cell] = actor
    if actor is world.player or not world.floor.terrain.is_bare:
        world.pending.append(CellEntry(actor, cell, came_from, world.trigger_depth))


def walk(world: World, actor: Actor, cell: Cell) -> bool:
    """Has an actor walk into a neighbouring cell, or dig at it. Says whether it got there."""
    terrain, mobility = world.floor.terrain, actor.stats.mobility
    if terrain.hardness[cell] and not mobility.passes:
        world.floor.dig(cell)
        if grid.has(terrain.blocks_walk, cell):  # It is rock still, or was a secret door.
            return False
    enter(world, actor, cell)
    if grid.has(terrain.slow, cell):
        world.move_cost = cost_at(terrain.tiles.cells, cell, mobility)
    queue_event(world, actor, TriggerEvent.MOVE)
    return True


def stumbles(world: World, actor: Actor) -> bool:
    """Rolls whether an ERRATIC actor moves at random in this turn."""
    return Ability.ERRATIC in actor.stats.abilities and world.rng.chance(_STUMBLE_CHANCE)


def enterable_cells(terrain: TerrainLike, mobility: Mobility) -> Cells:
    """Returns the cells that an actor can walk, dig or pass into, whatever their tiles."""
    can_enter_rock = mobility.passes or mobility.tunnels
    return grid.INTERIOR & ~terrain.bedrock if can_enter_rock else terrain.open


def blocking_tile(tiles: TileMap, mobility: Mobility, cell: Cell) -> TileTemplate | None:
    """Returns the tile that keeps an actor out of a cell, if any. One in the air comes first."""
    if mobility.passes:
        return None
    found = None
    for tile, cells in tiles.items():
        if tile.solid and grid.has(cells, cell) and (tile.airborne or not found):
            found = tile
    return found


def can_stand(terrain: TerrainLike, actor: ActorLike, cell: Cell) -> bool:
    """Says whether an actor can stay in a cell. Only the player walks into a hidden pit."""
    mobility = actor.stats.mobility
    if grid.has(terrain.blocks_walk, cell):
        return mobility.passes and grid.has(enterable_cells(terrain, mobility), cell)
    return mobility.clings or actor.id == PLAYER_ID or not grid.has(terrain.pits, cell)


def can_swap(terrain: TerrainLike, one: ActorLike, other: ActorLike) -> bool:
    """Says whether each of two actors can stand where the other does."""
    return can_stand(terrain, one, other.cell) and can_stand(terrain, other, one.cell)


def refresh_stats(world: World, actor: Actor) -> None:
    """Works out an actor's stats again, and ends whatever they no longer allow.

    A stopped actor loses its wind-ups. One that has lost a way of moving enters its cell anew, or
    the nearest in which it can stand.
    """
    old_mobility = actor.stats.mobility
    actor.refresh(world.content)
    if actor.windups and StoppableAction.USE in actor.stats.stops:
        actor.windups = ()
    if actor.stats.mobility == old_mobility or not world.is_here(actor):
        return
    cell: Cell | None = actor.cell
    if not can_stand(world.floor.terrain, actor, actor.cell):
        cell = world.floor.nearest(actor.cell, world.vacant, world.moves)
    elif all(new >= old for new, old in zip(actor.stats.mobility, old_mobility, strict=True)):
        return
    if cell is None:
        world.floor.dig(actor.cell, BORDER)
    else:
        world.floor.npc_at.pop(actor.cell, None)
        _place(world, actor, cell, None)
