"""Travelling and running, and the base class of all walks of many moves."""

from abc import ABC, abstractmethod
from collections import Counter

from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells, Direction
from opal.engine.actions import Move
from opal.engine.autopilot.routes import StopReason, find_obstacle, move_to, path_to
from opal.engine.knowledge.forecast import spreading_harm
from opal.engine.knowledge.threats import could_harm, threatens
from opal.engine.knowledge.view import Sighting, View

MAX_MOVES_FROM_A_CELL = 10  # With nothing new seen between them.


class Walk(ABC):
    """A walk in progress. A subclass says where it goes."""

    starts_near_foes = True  # With an NPC already awake and in sight, it still makes one move.

    def __init__(self) -> None:
        self.blockers: list[Sighting] = []  # The NPCs that stopped it.
        self.obstacle: Cell | None = None  # Where the tile or the object is that stopped it.
        self._last: View | None = None
        self._calm_cells = NOWHERE  # Where a calm NPC has stood in the way.
        self._moves_from = Counter[Cell]()  # Since the last new sight.

    def advance(self, view: View) -> Move | StopReason:
        """Returns the next move of the walk, or the reason to stop."""
        last, self._last = self._last, view
        if last and view.hp < last.hp:
            return StopReason.HURT
        if (last or not self.starts_near_foes) and self._sees_someone(view, last or view):
            return StopReason.SIGHTED
        cell = self._next_cell(view, last)
        if isinstance(cell, StopReason):
            return cell
        if self._is_stuck(view, last):
            return StopReason.STUCK
        if grid.has(view.marks, cell):
            return StopReason.MARKED
        if grid.has(spreading_harm(view), cell):
            self.obstacle = cell
            return StopReason.SPREADING
        self.blockers = view.attacked_by_move(cell)
        return StopReason.BLOCKED if self.blockers else move_to(view, cell)

    @abstractmethod
    def _next_cell(self, view: View, last: View | None) -> Cell | StopReason:
        """Returns the cell to move to, or the reason to stop. `last` is the previous view."""

    def _is_stuck(self, view: View, last: View | None) -> bool:
        """Counts a move, and says whether the walk keeps coming back to this cell in vain."""
        if last and view.known != last.known:
            self._moves_from.clear()
        self._moves_from[view.cell] += 1
        return self._moves_from[view.cell] > MAX_MOVES_FROM_A_CELL

    def _path(self, view: View, goals: Cells, avoid: Cells = NOWHERE) -> list[Cell]:
        """Returns a path to a goal, round any calm NPC that has been in it, if there is room."""
        path = path_to(view, goals & ~self._calm_cells, avoid=avoid | self._calm_cells)
        if not path:
            return path_to(view, goals, avoid=avoid) if self._calm_cells else []
        if any(npc.peaceful for npc in view.attacked_by_move(path[0])):
            self._avoid_calm(path[0])
            return self._path(view, goals, avoid)
        return path

    def _avoid_calm(self, cell: Cell) -> None:
        """Notes that a calm NPC stands in the way."""
        self._calm_cells |= grid.only(cell)

    def _ignored_npcs(self, view: View) -> set[int]:
        """Returns the ids of the NPCs whose coming into sight doesn't stop the walk."""
        return {npc.id for npc in view.npcs if npc.peaceful}

    def _sees_someone(self, view: View, last: View) -> bool:
        ignored = {npc.id for npc in last.npcs_in_sight} | self._ignored_npcs(view)
        self.blockers = [
            npc
            for npc in view.npcs_in_sight
            if threatens(view, npc) or (npc.id not in ignored and _is_worth_stopping_for(view, npc))
        ]
        return bool(self.blockers)

    def _obstacle_or(self, view: View, goals: Cells, otherwise: StopReason) -> StopReason:
        stop, self.obstacle = find_obstacle(view, goals) or (otherwise, None)
        return stop


def _is_worth_stopping_for(view: View, npc: Sighting) -> bool:
    """Says whether the first sight of an NPC is worth a stop."""
    return not npc.ally and (npc.calm or could_harm(view, npc))


class Travel(Walk):
    """A walk to the nearest of some cells."""

    def __init__(self, goals: Cells) -> None:
        super().__init__()
        self._goals = goals

    def _next_cell(self, view: View, last: View | None) -> Cell | StopReason:
        if grid.has(self._goals, view.cell):
            return StopReason.ARRIVED
        path = self._path(view, self._goals)
        if path:
            return path[0]
        stop = self._obstacle_or(view, self._goals, StopReason.NO_WAY)
        if stop is StopReason.NO_WAY:  # It may be a tile that walls the goals in.
            tiles = view.passability
            through = path_to(view, self._goals, dared=tiles.avoided)
            self.obstacle = next((cell for cell in through if grid.has(tiles.walls, cell)), None)
        return stop


class Run(Walk):
    """A run: straight across a room, or along a corridor and round its bends."""

    def __init__(self, direction: Direction) -> None:
        super().__init__()
        self._direction = direction
        self._behind = NOWHERE

    def _next_cell(self, view: View, last: View | None) -> Cell | StopReason:
        here, ahead = view.cell, view.cell + self._direction.delta
        if last is None:
            return self._first_cell(view, ahead)
        in_room = grid.has(view.rooms, here)
        landmarks = _landmarks(view) | (view.open & ~view.rooms if in_room else NOWHERE)
        passed = view.moves.spread(grid.only(last.cell))
        is_new = landmarks & (view.moves.around(here) & ~passed | grid.only(here))
        if is_new or here == last.cell or (in_room and not grid.has(view.rooms, last.cell)):
            return StopReason.NOTABLE
        if not in_room:
            return self._follow_corridor(view)
        return ahead if grid.has(_runnable(view), ahead) else StopReason.NOTABLE

    def _first_cell(self, view: View, ahead: Cell) -> Cell | StopReason:
        way, here = self._direction, view.cell
        rear = (each for each in Direction if each.dx * way.dx + each.dy * way.dy <= 0)
        self._behind = grid.set_of([here, *(here + each.delta for each in rear)])
        if grid.has(_runnable(view) | view.passability.doors, ahead):
            return ahead
        return self._obstacle_or(view, grid.only(ahead) & view.open, StopReason.NOTABLE)

    def _follow_corridor(self, view: View) -> Cell | StopReason:
        """Takes the one way on, if there is just one. At a bend, that is the straight step."""
        here = view.cell
        options = view.moves.around(here) & view.open & ~self._behind
        straight = options & grid.spread_straight(grid.only(here))
        ways = grid.members(straight or options)
        self._behind = view.moves.spread(grid.only(here)) & ~options
        if len(ways) != 1 or options & ~grid.neighbourhood(ways[0]):
            return StopReason.NOTABLE
        self._direction = move_to(view, ways[0]).direction
        return ways[0] if grid.has(_runnable(view), ways[0]) else StopReason.NOTABLE


def _runnable(view: View) -> Cells:
    return view.open & ~(view.passability.avoided | view.passability.doors | view.doubtful)


def _landmarks(view: View) -> Cells:
    """Returns the objects, the stairs, and the tiles that can be worked, such as doors."""
    tiles = view.remembered_tiles.items()
    workable = (
        cells
        for tile, cells in tiles
        if tile.triggers_by_event.keys() & {TileTriggerEvent.BUMP, TileTriggerEvent.CLOSE}
    )
    return grid.set_of(view.piles) | view.ups | view.downs | grid.union(workable)
