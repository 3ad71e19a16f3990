"""How the player gets about: steps and stairs."""

from opal.core import grid
from opal.core.grid import Cell, Direction
from opal.engine import combat, effects
from opal.engine.events import Arrived, Reason, RefusedError
from opal.engine.generation import add_floor
from opal.engine.world import World


def step(world: World, direction: Direction) -> None:
    cell = world.player.cell + direction.step
    if npc := world.floor.npc_at.get(cell):
        combat.attack_npc(world, npc)
    elif world.floor.terrain.hardness[cell]:
        raise RefusedError(Reason.ROCK)
    else:
        world.player.cell = cell


def teleport(world: World, target: Cell | None) -> None:
    cell = effects.far_cell(world) if target is None else target
    if cell is None or cell in world.floor.npc_at:
        raise RefusedError(Reason.OCCUPIED)
    if not grid.is_interior(cell) or world.floor.terrain.hardness[cell]:
        raise RefusedError(Reason.ROCK)
    world.player.cell = cell


def descend(world: World) -> None:
    downs = world.floor.terrain.downs
    if world.player.cell not in downs:
        raise RefusedError(Reason.NO_STAIRS_DOWN if downs else Reason.BOTTOM)
    if world.depth == len(world.floors):
        add_floor(world)
    ups = world.floors[world.depth].terrain.ups
    _arrive(world, world.depth + 1, ups[downs.index(world.player.cell) % len(ups)])


def ascend(world: World) -> None:
    ups = world.floor.terrain.ups
    if world.depth == 1:
        raise RefusedError(Reason.NO_WAY_OUT)
    if world.player.cell not in ups:
        raise RefusedError(Reason.NO_STAIRS_UP)
    downs = world.floors[world.depth - 2].terrain.downs
    _arrive(world, world.depth - 1, downs[ups.index(world.player.cell) % len(downs)])


def _arrive(world: World, depth: int, stair: Cell) -> None:
    old, new = world.floor, world.floors[depth - 1]
    beside = [old.npc_at[c] for c in grid.neighbours(world.player.cell) if c in old.npc_at]
    world.enter(depth)
    world.player.cell = stair
    if blocker := new.npc_at.get(stair):
        aside = new.nearest(stair, new.vacant(stair))
        assert aside is not None, "the cell by which the player left is still free"
        new.move(blocker, aside)
    followers = []
    for npc in beside:
        cell = None if npc.asleep else new.nearest(stair, new.vacant(stair))
        if cell is not None:
            old.remove(npc)
            npc.cell = cell
            new.add(npc)
            followers.append(npc.template)
    world.events.insert(0, Arrived(depth, tuple(followers)))
