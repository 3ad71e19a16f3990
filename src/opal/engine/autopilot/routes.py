"""Pathfinding for the player, over the remembered map, and the reasons why a walk stops."""

from dataclasses import replace
from enum import Enum, auto

from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.pathfinding import quickest_route, route
from opal.engine.actions import Move
from opal.engine.actions.move import MOVES
from opal.engine.knowledge.forecast import spreading_harm
from opal.engine.knowledge.view import View
from opal.engine.model.map.tiles import cells_by_cost


class StopReason(Enum):
    """A reason why travel, explore, a run or auto-fight has stopped."""

    ARRIVED = auto()
    EXPLORED = auto()
    NO_WAY = auto()
    DOUBT = auto()  # The only way on is through a cave that may hold a pit or bats.
    HARM = auto()  # The only way on is through tiles that would hurt.
    SPREADING = auto()  # Harm is about to spread to the next cell.
    LOCKED = auto()  # The only way on is through a lock.
    WARY = auto()  # The only way on is past a sleeper, or in the line of a shooter.
    HURT = auto()
    SIGHTED = auto()
    BLOCKED = auto()
    MARKED = auto()
    OFFERED = auto()  # Exploring has come to a ware, or to one of a choice.
    HEAVY = auto()  # Exploring would next pick up something that slows the player.
    SWAP = auto()  # Exploring has come, with a full pack, to something worth a place in it.
    OUTRUN = auto()  # The foe that is being chased comes no nearer.
    STUCK = auto()  # The walk keeps coming back to one cell, and sees nothing new.
    NOTABLE = auto()  # A run has come to a fork, a door, an object, stairs or a wall.


def path_to(
    view: View,
    goals: Cells,
    dared: Cells = NOWHERE,
    *,
    avoid: Cells = NOWHERE,
    hopeful: bool = True,
) -> list[Cell]:
    """Returns a quickest path to the nearest goal, through doors, and through no harm or lock.

    The path may cross such cells if they are `dared`, and keeps out of those to `avoid`. It also
    goes round harm that was temporary when last seen. If that leaves no way, a `hopeful` path goes
    to see whether the harm has passed.
    """
    if not view.remembered_tiles:
        return _path_round(view, goals, avoid)
    blocked, temporary = view.passability.avoided & ~dared, view.passability.temporary
    path = _path_round(view, goals, avoid | blocked)
    if path or not hopeful or not temporary & blocked & ~view.in_sight:
        return path
    path = _path_round(view, goals, avoid | blocked & ~temporary)
    clear = next((i for i, cell in enumerate(path) if grid.has(blocked, cell)), 0)
    return path[:clear] if clear and not grid.has(view.in_sight, path[clear]) else []


def _path_round(view: View, goals: Cells, blocked: Cells) -> list[Cell]:
    """Returns a path round some cells, and round NPCs where that is no longer.

    If it always went round them, one that comes in and out of sight could make the player pace.
    """
    occupied = grid.set_of(npc.cell for npc in view.npcs if not npc.ally)
    passable = (view.open | goals) & ~(view.doubtful | blocked) | goals & occupied
    direct = _quickest_path(view, goals, passable)
    npcs = occupied & ~goals
    if npcs and npcs & grid.set_of(direct):
        detour = _quickest_path(view, goals, passable & ~npcs)
        if len(detour) == len(direct):
            return detour
    return direct


def _quickest_path(view: View, goals: Cells, passable: Cells) -> list[Cell]:
    costs = cells_by_cost(view.remembered_tiles, view.stats.mobility, passable)
    if len(costs) > 1:
        return quickest_route(view.cell, goals, costs, view.moves)
    return route(view.cell, goals, passable, view.moves)


def path_out_of(view: View, danger: Cells, occupied: Cells, dared: Cells = NOWHERE) -> list[Cell]:
    """Returns a path to the nearest cell outside some danger, round those that are occupied."""
    safe = view.open & ~(danger | occupied | view.doubtful)
    return path_to(view, safe, dared, avoid=occupied)


def move_to_safety(view: View) -> Move | None:
    """Returns the first move out of harm and off the marked cells, if they can be left in time.

    It is that of the shortest way which opens no door. Of equal ways, the best ends where no harm
    is about to spread, and the next best swaps places with no ally.
    """
    passability, here = view.passability, view.cell
    dared = passability.wadeable if grid.has(passability.harmful, here) else NOWHERE
    time = min((each.moves for each in view.threats if grid.has(each.cells, here)), default=None)
    danger = view.threatened | passability.avoided
    paths = (
        path_out_of(view, cells, grid.set_of(npc.cell for npc in npcs) | passability.doors, dared)
        for cells in dict.fromkeys([danger | spreading_harm(view), danger | grid.only(here)])
        for npcs in (view.npcs, [npc for npc in view.npcs if not npc.ally])
    )
    for path in sorted(filter(None, paths), key=len):
        move, is_in_time = move_to(view, path[0]), time is None or len(path) <= time
        if is_in_time and not view.refusal(move) and not view.attacked_by_move(path[0]):
            return move
    return None


def find_obstacle(view: View, goals: Cells) -> tuple[StopReason, Cell] | None:
    """Says what keeps a walk from some goals, and where, if that is doubt, harm or a lock."""
    passability = view.passability
    walls = passability.walls & ~passability.temporary
    for reason, cells in (
        (StopReason.DOUBT, view.doubtful),
        (StopReason.HARM, passability.wadeable | passability.temporary),  # Before what is deadly.
        (StopReason.HARM, passability.harmful | passability.temporary),
        (StopReason.LOCKED, passability.locks),
    ):
        if not cells:
            continue
        if reason is StopReason.DOUBT:
            path = path_to(replace(view, doubtful=view.pits), goals)
        else:
            path = path_to(view, goals, dared=cells & ~walls)
        for cell in path:
            if grid.has(cells, cell):
                return reason, cell
    return None


def unexplored(view: View) -> Cells:
    """Returns unseen cells beside seen floor, objects not stood on, and caves not entered.

    All rock beside seen floor is known, so those cells are open, except where a wall was dug
    through out of sight; a closer look settles that too.
    """
    frontier = grid.spread(view.open) & grid.INTERIOR & ~view.known
    frontier |= view.untried
    return frontier | grid.set_of(cell for cell, pile in view.piles.items() if not pile.visited)


def move_to(view: View, cell: Cell) -> Move:
    """Returns the command that moves the player to a neighbouring cell."""
    return MOVES[cell - view.cell]


def move_toward(view: View, goals: Cells, *, avoid: Cells = NOWHERE) -> Move | None:
    """Returns the first move of the path that `path_to` finds, if there is one."""
    path = path_to(view, goals, avoid=avoid) if goals else []
    return move_to(view, path[0]) if path else None
