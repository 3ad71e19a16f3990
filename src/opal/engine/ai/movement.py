"""An NPC's moves: chasing, wandering, retreating and leaving danger, and looting on the way."""

from opal.content.model.vocabulary import PLAYER_SIDE, Ability, StoppableAction
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell
from opal.core.geometry.pathfinding import route
from opal.engine.ai import pathfinding
from opal.engine.events import Handled, Handling
from opal.engine.model.actor import Actor, hostile
from opal.engine.model.world import World
from opal.engine.rules import combat, movement, tile_events
from opal.engine.rules.sides import leaves_items
from opal.engine.tiles import safe_cells


def chase(world: World, npc: Actor, foe: Actor, sees_foe: bool) -> None:
    """Attacks a foe, or moves toward it."""
    if world.moves.distance(npc.cell, foe.cell) == 1:
        _attack(world, npc, foe)
    elif Ability.SMART in npc.stats.abilities:
        go_to(world, npc, foe.cell)
    elif npc.stats.can_move:
        moves = pathfinding.moves_straight(world, npc, foe.cell, sees_foe)
        _make_first_free(world, npc, foe.cell, moves)


def go_to(world: World, npc: Actor, goal: Cell) -> bool:
    """Moves along a shortest path. Returns False once the NPC is beside the goal, or is stuck."""
    if world.moves.distance(npc.cell, goal) <= 1 or not npc.stats.can_move:
        return False
    return _make_first_free(world, npc, goal, pathfinding.moves_by_shortest_path(world, npc, goal))


def wander(world: World, npc: Actor, foe: Actor) -> None:
    """Makes a random move, which is an attack if the foe is there, and is lost if another is."""
    options = pathfinding.passable_cells(world, npc) & world.moves.around(npc.cell)
    if directions := grid.directions_into(options, npc.cell):
        cell = npc.cell + world.rng.choice(directions).delta
        if cell == foe.cell and hostile(npc, foe) and not npc.calm:
            _attack(world, npc, foe)
        elif npc.stats.can_move and not world.actor_at(cell):
            _move(world, npc, cell)


def retreat(world: World, npc: Actor, foe: Actor) -> bool:
    """Makes the move that leads farthest from a foe, and says whether there was one."""
    passable = pathfinding.passable_cells(world, npc)
    free = [
        cell
        for cell in grid.neighbours_in(passable, npc.cell, world.moves.deltas)
        if movement.can_stand(world.floor.terrain, npc, cell) and not world.actor_at(cell)
    ]
    farthest = max([npc.cell, *free], key=lambda cell: grid.squared_distance(cell, foe.cell))
    if farthest == npc.cell or not npc.stats.can_move:
        return False
    _move(world, npc, farthest)
    return True


def leave_danger(world: World, npc: Actor, foe: Actor | None) -> bool:
    """Moves an NPC that stands in harm toward the nearest safe cell. Says whether it did."""
    if not grid.has(world.floor.terrain.near_active_tiles, npc.cell):
        return False
    passability = safe_cells.floor_passability(world, npc)
    if not grid.has(passability.harmful, npc.cell) or not npc.stats.can_move:
        return False
    free = world.vacant & ~passability.barriers
    safe = free & ~passability.harmful
    if beside := grid.members(safe & world.moves.around(npc.cell)):
        path = [min(beside, key=lambda cell: grid.squared_distance(cell, (foe or npc).cell))]
    else:
        path = route(npc.cell, safe, free, world.moves)
    if path:
        _move(world, npc, path[0])
    return bool(path)


def _attack(world: World, npc: Actor, foe: Actor) -> None:
    if StoppableAction.ATTACK not in npc.stats.stops:
        combat.melee_attack(world, npc, foe)


def _make_first_free(world: World, npc: Actor, goal: Cell, moves: list[Cell]) -> bool:
    """Makes the first of some moves that nobody blocks, and says whether there was one."""
    for cell in moves:
        blocker = world.actor_at(cell)
        if blocker is None or _gives_way(world, blocker, npc, goal):
            _move(world, npc, cell)
            return True
    return False


def _gives_way(world: World, blocker: Actor, npc: Actor, goal: Cell) -> bool:
    """Says whether a blocker swaps places with an NPC.

    Only an idle or slower friend does, since two that are both on their way would swap for ever.
    """
    terrain = world.floor.terrain
    if blocker is world.player or hostile(blocker, npc):
        return False
    if not movement.can_swap(terrain, blocker, npc):
        return False
    if blocker.asleep or blocker.calm or not blocker.stats.can_move:
        return Ability.STILL not in blocker.stats.abilities
    has_goal = blocker.senses_player or blocker.heard_noise is not None
    if (
        has_goal
        or blocker.side == PLAYER_SIDE
        or sight.in_line(terrain.blocks_sight, blocker.cell, goal)
    ):
        return blocker.speed < npc.speed and world.moves.distance(blocker.cell, goal) > 1
    return True


def _move(world: World, npc: Actor, cell: Cell) -> None:
    """Walks into a neighbouring cell, or opens the door that is there."""
    terrain = world.floor.terrain
    is_blocked = grid.has(terrain.blocks_walk, cell)
    if is_blocked and (
        door := movement.blocking_tile(terrain.tiles.cells, npc.stats.mobility, cell)
    ):
        tile_events.bump(world, npc, cell, door)
    elif movement.walk(world, npc, cell) and cell in world.floor.piles:
        _loot_pile(world, npc)


def _loot_pile(world: World, npc: Actor) -> None:
    """Has an NPC DESTROY the objects underfoot, or else PICKUP. Keys and wares are left alone."""
    if leaves_items(world, npc):
        return
    abilities = npc.stats.abilities
    for item in world.floor.piles[npc.cell]:
        if item.on_offer or world.content.is_key(item.template):
            continue
        if Ability.DESTROY in abilities and not item.template.artifact:
            handling = Handling.DESTROYED
        elif Ability.PICKUP in abilities:
            handling = Handling.PICKED_UP
            npc.loot += (item,)
        else:
            continue
        world.floor.remove_item(npc.cell, item)
        world.tell(Handled(npc.template, handling, (item,)), about=npc)
