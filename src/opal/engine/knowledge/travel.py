"""Walks of many steps, which stop and say why: travelling, exploring and running."""

from collections import Counter
from dataclasses import replace

from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells, Direction
from opal.engine.actions import Move
from opal.engine.knowledge.routes import StopReason, find_obstacle, move_to, path_to
from opal.engine.knowledge.threats import could_harm, threatens
from opal.engine.knowledge.view import Sighting, View

MAX_MOVES_FROM_A_CELL = 10  # With nothing new seen between them.


class Walk:
    """A walk in progress. A subclass says where it goes."""

    bold = True  # With an NPC already awake and in sight, it still takes one step.

    def __init__(self) -> None:
        self.blockers: list[Sighting] = []  # The NPCs that stopped it.
        self.obstacle: Cell | None = None  # Where the tile or the object is that stopped it.
        self._last: View | None = None
        self._skirted = NOWHERE  # Where a calm NPC has stood in the way.
        self._moves_from = Counter[Cell]()  # Since the last new sight.

    def advance(self, view: View) -> Move | StopReason:
        """Returns the next move of the walk, or the reason to stop."""
        last, self._last = self._last, view
        if last and view.hp < last.hp:
            return StopReason.HURT
        if (last or not self.bold) and self._sees_someone(view, last or view):
            return StopReason.SIGHTED
        cell = self._next(view, last)
        if isinstance(cell, StopReason):
            return cell
        if self._is_stuck(view, last):
            return StopReason.STUCK
        if grid.has(view.marks, cell):
            return StopReason.MARKED
        self.blockers = view.attacked_by_move(cell)
        return StopReason.BLOCKED if self.blockers else move_to(view, cell)

    def _next(self, view: View, last: View | None) -> Cell | StopReason:
        raise NotImplementedError

    def _is_stuck(self, view: View, last: View | None) -> bool:
        """Counts a move, and says whether the walk keeps coming back to this cell in vain."""
        if last and view.known != last.known:
            self._moves_from.clear()
        self._moves_from[view.cell] += 1
        return self._moves_from[view.cell] > MAX_MOVES_FROM_A_CELL

    def _way(self, view: View, goals: Cells) -> list[Cell]:
        """Returns a way to a goal, round any calm NPC that has stood in it, if there is room."""
        roundabout = replace(view, doubtful=view.doubtful | self._skirted)
        steps = path_to(roundabout, goals & ~self._skirted)
        if not steps:
            return path_to(view, goals) if self._skirted else []
        if any(npc.peaceful for npc in view.attacked_by_move(steps[0])):
            self._skirted |= grid.only(steps[0])
            return self._way(view, goals)
        return steps

    def _familiar(self, view: View) -> set[int]:
        """Returns the ids of the NPCs whose coming into sight doesn't stop it."""
        return {npc.id for npc in view.npcs if npc.peaceful}

    def _sees_someone(self, view: View, last: View) -> bool:
        familiar = {npc.id for npc in last.npcs_in_sight} | self._familiar(view)
        self.blockers = [
            npc
            for npc in view.npcs_in_sight
            if threatens(view, npc) or (npc.id not in familiar and _is_news(view, npc))
        ]
        return bool(self.blockers)

    def _kept_from(self, view: View, goals: Cells, otherwise: StopReason) -> StopReason:
        stop, self.obstacle = find_obstacle(view, goals) or (otherwise, None)
        return stop


def _is_news(view: View, npc: Sighting) -> bool:
    """Says whether the first sight of an NPC is worth a stop."""
    return not npc.ally and (npc.calm or could_harm(view, npc))


class Travel(Walk):
    """Goes to the nearest of some cells."""

    def __init__(self, goals: Cells) -> None:
        super().__init__()
        self._goals = goals

    def _next(self, view: View, last: View | None) -> Cell | StopReason:
        if grid.has(self._goals, view.cell):
            return StopReason.ARRIVED
        steps = self._way(view, self._goals)
        return steps[0] if steps else self._kept_from(view, self._goals, StopReason.NO_WAY)


class Run(Walk):
    """Goes straight across a room, or along a corridor and round its bends."""

    def __init__(self, direction: Direction) -> None:
        super().__init__()
        self._direction = direction
        self._behind = NOWHERE

    def _next(self, view: View, last: View | None) -> Cell | StopReason:
        here, ahead = view.cell, view.cell + self._direction.delta
        if last is None:
            return self._first(view, ahead)
        in_room = grid.has(view.rooms, here)
        sights = _sights(view) | (view.open & ~view.rooms if in_room else NOWHERE)
        is_new = sights & (
            grid.neighbourhood(here) & ~grid.neighbourhood(last.cell) | grid.only(here)
        )
        if is_new or here == last.cell or (in_room and not grid.has(view.rooms, last.cell)):
            return StopReason.NOTABLE
        if not in_room:
            return self._follow(view)
        return ahead if grid.has(_footing(view), ahead) else StopReason.NOTABLE

    def _first(self, view: View, ahead: Cell) -> Cell | StopReason:
        way, here = self._direction, view.cell
        rear = (each for each in Direction if each.dx * way.dx + each.dy * way.dy <= 0)
        self._behind = grid.set_of([here, *(here + each.delta for each in rear)])
        if grid.has(_footing(view) | view.passability.doors, ahead):
            return ahead
        return self._kept_from(view, grid.only(ahead) & view.open, StopReason.NOTABLE)

    def _follow(self, view: View) -> Cell | StopReason:
        """Takes the one way on, if there is just one. At a bend, that is the straight step."""
        here = view.cell
        options = grid.neighbourhood(here) & view.open & ~self._behind & ~grid.only(here)
        straight = options & grid.spread_straight(grid.only(here))
        ways = grid.members(straight or options)
        self._behind = grid.neighbourhood(here) & ~options
        if len(ways) != 1 or options & ~grid.neighbourhood(ways[0]):
            return StopReason.NOTABLE
        self._direction = move_to(view, ways[0]).direction
        return ways[0] if grid.has(_footing(view), ways[0]) else StopReason.NOTABLE


def _footing(view: View) -> Cells:
    return view.open & ~(view.passability.avoided | view.passability.doors | view.doubtful)


def _sights(view: View) -> Cells:
    """Returns the objects, the stairs, and the tiles that can be worked, such as doors."""
    tiles = view.remembered_tiles.items()
    workable = (
        cells
        for tile, cells in tiles
        if tile.triggers_by_event.keys() & {TileTriggerEvent.BUMP, TileTriggerEvent.CLOSE}
    )
    return grid.set_of(view.piles) | view.ups | view.downs | grid.union(workable)
