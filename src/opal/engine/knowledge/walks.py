"""Walks of many steps, which stop and say why: travelling, exploring and running."""

from collections import Counter

from opal.content.words import Contact
from opal.core import grid
from opal.core.grid import NOWHERE, Cell, Cells, Direction
from opal.engine.commands import Move
from opal.engine.knowledge.caution import Caution, is_worth_a_swap
from opal.engine.knowledge.threats import could_harm, threatens
from opal.engine.knowledge.travel import Stop, hindrance, step_to, unexplored, way_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.items import Item

MAX_MOVES_FROM_A_CELL = 10  # With nothing new seen between them.


class Walk:
    """A walk in progress. A subclass says where it goes."""

    bold = True  # With an NPC already awake and in sight, it still takes one step.

    def __init__(self) -> None:
        self.culprits: list[Sighting] = []  # The NPCs that stopped it.
        self.obstacle: Cell | None = None  # Where the tile or the object is that stopped it.
        self._last: View | None = None
        self._skirted = NOWHERE  # Where a calm NPC has stood in the way.
        self._moves_from = Counter[Cell]()  # Since the last new sight.

    def advance(self, view: View) -> Move | Stop:
        """Returns the next move of the walk, or the reason to stop."""
        last, self._last = self._last, view
        if last and view.hp < last.hp:
            return Stop.HURT
        if (last or not self.bold) and self._sees_someone(view, last or view):
            return Stop.SIGHTED
        cell = self._next(view, last)
        if isinstance(cell, Stop):
            return cell
        if self._is_stuck(view, last):
            return Stop.STUCK
        if grid.has(view.marks, cell):
            return Stop.MARKED
        self.culprits = view.struck_by(cell)
        return Stop.BLOCKED if self.culprits else step_to(view, cell)

    def _next(self, view: View, last: View | None) -> Cell | Stop:
        raise NotImplementedError

    def _is_stuck(self, view: View, last: View | None) -> bool:
        """Counts a move, and says whether the walk keeps coming back to this cell in vain."""
        if last and view.known != last.known:
            self._moves_from.clear()
        self._moves_from[view.cell] += 1
        return self._moves_from[view.cell] > MAX_MOVES_FROM_A_CELL

    def _way(self, view: View, goals: Cells) -> list[Cell]:
        """Returns a way to a goal, round any calm NPC that has stood in it, if there is room."""
        roundabout = view._replace(doubtful=view.doubtful | self._skirted)
        steps = way_to(roundabout, goals & ~self._skirted)
        if not steps:
            return way_to(view, goals) if self._skirted else []
        if any(npc.peaceful for npc in view.struck_by(steps[0])):
            self._skirted |= grid.only(steps[0])
            return self._way(view, goals)
        return steps

    def _familiar(self, view: View) -> set[int]:
        """Returns the ids of the NPCs whose coming into sight doesn't stop it."""
        return {npc.id for npc in view.npcs if npc.peaceful}

    def _sees_someone(self, view: View, last: View) -> bool:
        familiar = {npc.id for npc in last.npcs_in_sight} | self._familiar(view)
        self.culprits = [
            npc
            for npc in view.npcs_in_sight
            if threatens(view, npc) or (npc.id not in familiar and _is_news(view, npc))
        ]
        return bool(self.culprits)

    def _kept_from(self, view: View, goals: Cells, otherwise: Stop) -> Stop:
        stop, self.obstacle = hindrance(view, goals) or (otherwise, None)
        return stop


def _is_news(view: View, npc: Sighting) -> bool:
    """Says whether the first sight of an NPC is worth a stop."""
    return not npc.ally and (npc.calm or could_harm(view, npc))


class Travel(Walk):
    """Goes to the nearest of some cells."""

    def __init__(self, goals: Cells) -> None:
        super().__init__()
        self._goals = goals

    def _next(self, view: View, last: View | None) -> Cell | Stop:
        if grid.has(self._goals, view.cell):
            return Stop.ARRIVED
        steps = self._way(view, self._goals)
        return steps[0] if steps else self._kept_from(view, self._goals, Stop.NO_WAY)


class Explore(Walk):
    """Goes to what is unseen or worth picking up, and lastly to what there was no room for."""

    bold = False

    def __init__(self, caution: Caution | None = None) -> None:
        super().__init__()
        self._caution = caution or Caution()

    def _familiar(self, view: View) -> set[int]:
        return self._caution.calm | self._caution.sleepers.keys()

    def _next(self, view: View, last: View | None) -> Cell | Stop:
        caution = self._caution
        caution.note(view)
        found = _just_found(view, last) if last else ()
        if any(item.on_offer for item in found):
            return Stop.OFFERED
        if any(is_worth_a_swap(view, item) for item in found):
            return Stop.SWAP
        unwanted, zones = caution.unwanted(view), caution.zones(view)
        wants = unexplored(view) & ~unwanted, _left_behind(view) & ~unwanted
        risky = grid.union(cells for _, cells in zones)
        for goals in filter(None, wants):
            for avoided in dict.fromkeys([risky | unwanted, risky]):
                if steps := self._way(view._replace(doubtful=view.doubtful | avoided), goals):
                    return self._unless_heavy(view, steps[0])
        for cell in way_to(view, grid.union(wants)) if risky else ():
            self.culprits = [npc for npc, cells in zones if grid.has(cells, cell)]
            if self.culprits:
                caution.dare(self.culprits)
                return Stop.WARY
        return self._kept_from(view, wants[0], Stop.EXPLORED)

    def _unless_heavy(self, view: View, cell: Cell) -> Cell | Stop:
        pile = view.piles.get(cell)
        is_taken = pile and not pile.declined and () in view.kit.pack
        if pile and is_taken and view.stats.is_slowed_by(pile.top.weight.most):
            self.obstacle = cell
            return Stop.HEAVY if self._caution.spurn(cell) else cell
        return cell


def _just_found(view: View, last: View) -> tuple[Item, ...]:
    """Returns what lies underfoot, unless the player had stood on it before."""
    pile = last.piles.get(view.cell)
    return () if view.cell == last.cell or (pile and pile.trodden) else view.underfoot


def _left_behind(view: View) -> Cells:
    """Returns the objects that were stood on with a full pack, if there is room by now."""
    piles = view.piles.items() if () in view.kit.pack else ()
    cells = grid.set_of(cell for cell, pile in piles if pile.trodden and not pile.declined)
    return cells & ~grid.only(view.cell)


class Run(Walk):
    """Goes straight across a room, or along a corridor and round its bends."""

    def __init__(self, direction: Direction) -> None:
        super().__init__()
        self._direction = direction
        self._behind = NOWHERE

    def _next(self, view: View, last: View | None) -> Cell | Stop:
        here, ahead = view.cell, view.cell + self._direction.step
        if last is None:
            return self._first(view, ahead)
        in_room = grid.has(view.rooms, here)
        sights = _sights(view) | (view.open & ~view.rooms if in_room else NOWHERE)
        is_new = sights & (grid.beside(here) & ~grid.beside(last.cell) | grid.only(here))
        if is_new or here == last.cell or (in_room and not grid.has(view.rooms, last.cell)):
            return Stop.NOTABLE
        if not in_room:
            return self._follow(view)
        return ahead if grid.has(_footing(view), ahead) else Stop.NOTABLE

    def _first(self, view: View, ahead: Cell) -> Cell | Stop:
        way, here = self._direction, view.cell
        rear = (each for each in Direction if each.dx * way.dx + each.dy * way.dy <= 0)
        self._behind = grid.set_of([here, *(here + each.step for each in rear)])
        if grid.has(_footing(view) | view.lie.doors, ahead):
            return ahead
        return self._kept_from(view, grid.only(ahead) & view.open, Stop.NOTABLE)

    def _follow(self, view: View) -> Cell | Stop:
        """Takes the one way on, if there is just one. At a bend, that is the straight step."""
        here = view.cell
        options = grid.beside(here) & view.open & ~self._behind & ~grid.only(here)
        straight = options & grid.spread_straight(grid.only(here))
        ways = grid.members(straight or options)
        self._behind = grid.beside(here) & ~options
        if len(ways) != 1 or options & ~grid.beside(ways[0]):
            return Stop.NOTABLE
        self._direction = step_to(view, ways[0]).direction
        return ways[0] if grid.has(_footing(view), ways[0]) else Stop.NOTABLE


def _footing(view: View) -> Cells:
    return view.open & ~(view.lie.shunned | view.lie.doors | view.doubtful)


def _sights(view: View) -> Cells:
    """Returns the objects, the stairs, and the tiles that can be worked, such as doors."""
    tiles = view.last_seen.items()
    workable = (cells for tile, cells in tiles if tile.on.keys() & {Contact.BUMP, Contact.CLOSE})
    return grid.set_of(view.piles) | view.ups | view.downs | grid.union(workable)
