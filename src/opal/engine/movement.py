"""How the player gets about: steps, stairs, pits and bats."""

from opal.content.templates import Ability
from opal.core import grid
from opal.core.grid import Cell, Direction
from opal.engine.events import Arrived, Fell, Reason, RefusedError, Sensed, Snatched
from opal.engine.generation.floors import add_floor
from opal.engine.model.world import World
from opal.engine.rules import combat
from opal.engine.steps import effects

_FALL = 8  # A fall costs this fraction of maximum HP.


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
    _go_down(world, downs.index(world.player.cell), followed=True)


def _go_down(world: World, stair: int, followed: bool) -> None:
    told = len(world.events)
    if world.depth == len(world.floors):
        add_floor(world)
    ups = world.floors[world.depth].terrain.ups
    world.events.insert(told, _arrive(world, world.depth + 1, ups[stair % len(ups)], followed))


def ascend(world: World) -> None:
    ups = world.floor.terrain.ups
    if world.depth == 1:
        raise RefusedError(Reason.NO_WAY_OUT)
    if world.player.cell not in ups:
        raise RefusedError(Reason.NO_STAIRS_UP)
    downs = world.floors[world.depth - 2].terrain.downs
    stair = downs[ups.index(world.player.cell) % len(downs)]
    world.tell(_arrive(world, world.depth - 1, stair, followed=True))


def _arrive(world: World, depth: int, stair: Cell, followed: bool) -> Arrived:
    old, new = world.floor, world.floors[depth - 1]
    beside = [old.npc_at[c] for c in grid.neighbours(world.player.cell) if c in old.npc_at]
    world.enter(depth)
    world.player.cell = stair
    if blocker := new.npc_at.get(stair):
        aside = new.nearest(stair, new.vacant(stair))
        assert aside is not None, "the cell by which the player left is still free"
        new.move(blocker, aside)
    followers = []
    for npc in beside if followed else ():
        cell = None if npc.asleep else new.nearest(stair, new.vacant(stair))
        if cell is not None:
            old.remove(npc)
            npc.cell = cell
            new.add(npc)
            followers.append(npc.template)
    return Arrived(depth, tuple(followers), lair=new.terrain.lair is not None)


def meet_hazards(world: World, came_from: Cell | None) -> None:
    """What a lair does to a player who has just moved: from a cell of this floor, or from afar."""
    floor, player, lair = world.floor, world.player, world.floor.terrain.lair
    cave = lair.cave_at(player.cell) if lair else None
    if lair is None or cave is None or (came_from and lair.cave_at(came_from) == cave):
        return
    floor.memory.caves |= {cave}
    if cave in lair.pits:
        damage = min(player.hp - 1, max(1, player.max_hp // _FALL))  # It hurts, but never kills.
        player.wounds += damage
        world.tell(Fell(damage))
        floor.remember(lair.caves[cave])
        _go_down(world, 0, followed=False)
        meet_hazards(world, None)
    elif cave in lair.roosts:
        if perches := floor.vacant(player.cell) & lair.cells(lair.safe_tour()):
            player.cell = grid.any_of(perches, world.stream)
            world.tell(Snatched())
            meet_hazards(world, None)
    else:
        near = lair.cells(lair.tunnels[cave])
        lurking = (npc.template for npc in floor.npcs.values() if grid.has(near, npc.cell))
        smell = next((npc for npc in lurking if Ability.LAIR in npc.abilities), None)
        bats, draft = lair.senses(cave, lair.roosts), lair.senses(cave, lair.pits)
        if bats or draft or smell:
            world.tell(Sensed(bats, draft, smell))
