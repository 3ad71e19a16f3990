"""The paths that an NPC picks: the cells that it is willing to enter, and its moves to a goal."""

from opal.content.model.vocabulary import Ability
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.model.actor import Actor
from opal.engine.model.world import World
from opal.engine.rules.movement import enterable_cells
from opal.engine.tiles import safe_cells


def passable_cells(world: World, npc: Actor) -> Cells:
    """Returns the cells that an NPC can enter, and is willing to."""
    return enterable_cells(world.floor.terrain, npc.stats.mobility) & ~_avoided_cells(world, npc)


def _avoided_cells(world: World, npc: Actor) -> Cells:
    """Returns the open cells that an NPC won't enter. Only SMART opens doors and avoids harm."""
    terrain, mobility = world.floor.terrain, npc.stats.mobility
    pits = NOWHERE if mobility.clings else terrain.pits
    if Ability.SMART in npc.stats.abilities:
        return pits | safe_cells.floor_passability(world, npc).avoided
    return pits if mobility.passes else pits | terrain.blocks_walk & terrain.open


def moves_by_shortest_path(world: World, npc: Actor, goal: Cell) -> list[Cell]:
    """Returns the next cells of shortest paths to a goal, and then those that lead round an NPC."""
    mobility, avoided = npc.stats.mobility, _avoided_cells(world, npc)
    passable = enterable_cells(world.floor.terrain, mobility) & ~avoided
    toward, away = world.moves.deltas_toward(npc.cell, goal)
    options = grid.neighbours_in(passable, npc.cell, toward + away)
    best = world.floor.distances_to(goal, mobility, avoided, world.moves).downhill(npc.cell)
    beside_best, distance = grid.spread(best), grid.distance(npc.cell, goal)
    return [cell for cell in options if grid.has(best, cell)] + [
        cell
        for cell in options
        if grid.has(beside_best, cell) and grid.distance(cell, goal) <= distance
    ]


def moves_straight(world: World, npc: Actor, goal: Cell, sees_goal: bool) -> list[Cell]:
    """Returns the next cells that are nearer to a goal as the crow flies, the best first."""
    toward, _ = world.moves.deltas_toward(npc.cell, goal)
    if sees_goal:
        in_line = sight.first_delta(world.floor.terrain.blocks_sight, npc.cell, goal)
        if in_line in world.moves.deltas:
            toward = (in_line, *toward)
    return grid.neighbours_in(passable_cells(world, npc), npc.cell, toward)
