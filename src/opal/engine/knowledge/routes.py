"""Ways over the remembered map, and what may stand in them."""

from dataclasses import replace
from enum import Enum, auto

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import quickest_route, route
from opal.engine.actions import Move
from opal.engine.knowledge.view import View
from opal.engine.model.tiles import cells_by_cost

_MOVES = {direction.delta: Move(direction) for direction in grid.Direction}


class StopReason(Enum):
    """Why a walk has ended."""

    ARRIVED = auto()
    EXPLORED = auto()
    NO_WAY = auto()
    DOUBT = auto()  # The only way on is through a cave that may hold a pit or bats.
    HARM = auto()  # The only way on is through tiles that would hurt.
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
    view: View, goals: Cells, dared: Cells = grid.NOWHERE, *, hopeful: bool = True
) -> list[Cell]:
    """Returns a quickest walk to the nearest goal, through doors, and through no harm or lock.

    It may cross such cells if they are `dared`. Harm that was passing when it was last seen is
    gone round too, but if that leaves no way, a `hopeful` walk goes to see whether it has passed.
    """
    if not view.remembered_tiles:
        return _way_round(view, goals, grid.NOWHERE)
    lie = view.passability
    shunned = lie.avoided & ~dared
    steps = _way_round(view, goals, shunned)
    if steps or not hopeful or not lie.temporary & shunned & ~view.in_sight:
        return steps
    steps = _way_round(view, goals, shunned & ~lie.temporary)
    ahead = next((i for i, cell in enumerate(steps) if grid.has(shunned, cell)), 0)
    return steps[:ahead] if ahead and not grid.has(view.in_sight, steps[ahead]) else []


def _way_round(view: View, goals: Cells, shunned: Cells) -> list[Cell]:
    """It goes round NPCs only where that is no longer.

    Else one that comes in and out of sight could make the player pace to and fro.
    """
    occupied = grid.set_of(npc.cell for npc in view.npcs if not npc.ally)
    passable = (view.open | goals) & ~(view.doubtful | shunned) | goals & occupied
    direct = _route(view, goals, passable)
    npcs = occupied & ~goals
    if npcs and npcs & grid.set_of(direct):
        around = _route(view, goals, passable & ~npcs)
        if len(around) == len(direct):
            return around
    return direct


def _route(view: View, goals: Cells, passable: Cells) -> list[Cell]:
    if (
        view.remembered_tiles
        and len(costs := cells_by_cost(view.remembered_tiles, view.stats.mobility, passable)) > 1
    ):
        return quickest_route(view.cell, goals, costs)
    return route(view.cell, goals, passable)


def path_out_of(
    view: View, danger: Cells, occupied: Cells, dared: Cells = grid.NOWHERE
) -> list[Cell]:
    """Returns a way to the nearest cell outside some danger, round those that are occupied."""
    free = view.open & ~occupied
    return path_to(replace(view, open=free), free & ~danger & ~view.doubtful, dared)


def move_to_safety(view: View) -> Move | None:
    """Returns the first step out of harm and off the marked cells, if they can be left in time.

    It opens no door, and changes places with an ally only if nothing else will do.
    """
    lie, here = view.passability, view.cell
    dared = lie.wadeable if grid.has(lie.harmful, here) else grid.NOWHERE
    time = min((each.moves for each in view.threats if grid.has(each.cells, here)), default=None)
    for npcs in (view.npcs, [npc for npc in view.npcs if not npc.ally]):
        occupied = grid.set_of(npc.cell for npc in npcs) | lie.doors
        steps = path_out_of(view, view.threatened | lie.avoided, occupied, dared)
        if steps and (time is None or len(steps) <= time):
            step = move_to(view, steps[0])
            if step in view.legal_commands() and not view.attacked_by_move(steps[0]):
                return step
    return None


def find_obstacle(view: View, goals: Cells) -> tuple[StopReason, Cell] | None:
    """Says what keeps a walk from some goals, and where, if that is doubt, harm or a lock."""
    lie = view.passability
    sure = replace(view, doubtful=view.pits)
    for stop, known, cells in (
        (StopReason.DOUBT, sure, view.doubtful),
        (StopReason.HARM, view, lie.harmful | lie.temporary),
        (StopReason.LOCKED, view, lie.locks),
    ):
        dared = grid.NOWHERE if stop is StopReason.DOUBT else cells & ~(lie.walls & ~lie.temporary)
        for cell in path_to(known, goals, dared) if cells else ():
            if grid.has(cells, cell):
                return stop, cell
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
    return _MOVES[cell - view.cell]
