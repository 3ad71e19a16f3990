"""The bot and what it can't see: it strikes back at unseen attackers, and searches when stuck."""

import math

from opal.content.model.pack import Content
from opal.content.model.templates import EffectTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.actions import Command, Move, Rest, UseSkill
from opal.engine.autopilot.routes import move_to, move_toward
from opal.engine.knowledge.view import View

_MAX_GUESSES = 12  # In a row that meet nothing. The harm may have another cause, such as poison.
_MAX_BLIND_BLOWS = 60  # In a row at one cell.
_QUIET_TURNS = 5  # After so many with no wound, the attacker is taken to have gone.


class BlindFighter:
    """Works out where an unseen attacker is, from wounds and from steps that went nowhere."""

    def __init__(self) -> None:
        self._before: View | None = None  # The view at the last command that took a turn,
        self._tried: Cell | None = None  # and the cell into which that was a move.
        self._suspects = NOWHERE  # The cells in which the attacker may be.
        self._has_stepped_off = False  # The last guess was at one of those.
        self._guesses = self._blows = 0
        self._hurt_at = self._given_up_at = -math.inf
        self.given_up = NOWHERE  # Cells in which something has outlasted all the blows.

    def notice(self, view: View, command: Command | None) -> None:
        """Remembers a command that is about to be played."""
        if command is None or command.takes_turn:
            cell = view.cell + command.direction.delta if isinstance(command, Move) else None
            self._before, self._tried = view, cell

    def strike(self, view: View) -> Move | None:
        """Returns a blow at where something unseen is, or may well be."""
        before = self._before
        if not before or before.depth != view.depth:
            return None
        if self._tried is not None and _was_blocked(before, view, self._tried):
            self._guesses, self._blows = 0, self._blows + 1
            if self._blows < _MAX_BLIND_BLOWS:
                return move_to(view, self._tried)
            self.given_up, self._given_up_at = self.given_up | grid.only(self._tried), view.turn
            return None
        if view.turn - self._given_up_at < _MAX_BLIND_BLOWS:
            return None
        self.given_up = NOWHERE
        self._blows = 0
        if self._suspects:
            self._suspects &= _free_neighbours(view)
        is_wounded = _was_hit_by_something(before, view)
        if is_wounded:
            if view.turn - self._hurt_at > _QUIET_TURNS:
                self._guesses = 0
            self._hurt_at = view.turn
        is_over = view.turn - self._hurt_at > _QUIET_TURNS or self._guesses >= _MAX_GUESSES
        if is_over or not (free := _free_neighbours(view)):
            return None
        self._guesses += 1
        may_turn_back, self._has_stepped_off = self._has_stepped_off, False
        # An attacker that dealt no wound may have followed. One that did has stayed where it was.
        if may_turn_back and not is_wounded and grid.has(free, before.cell):
            return move_to(view, before.cell)
        self._suspects = self._suspects or free & ~grid.only(before.cell) or free
        self._has_stepped_off = True

        def others_in_reach(cell: Cell) -> int:
            return grid.size(view.moves.around(cell) & self._suspects)

        # A wrong guess is a step, and had best be one that the attacker must follow.
        return move_to(view, min(grid.members(self._suspects), key=others_in_reach))


def _was_blocked(before: View, view: View, tried: Cell) -> bool:
    """Says whether a move went nowhere, though its cell seemed free and still does."""
    if view.cell != before.cell or not before.stats.can_move:
        return False
    return grid.has(_free_neighbours(before) & _free_neighbours(view), tried)


def _was_hit_by_something(before: View, view: View) -> bool:
    is_wounded = view.hp < before.hp and view.max_hp >= before.max_hp
    return is_wounded and not (_has_other_cause(before) or _has_other_cause(view))


def _free_neighbours(view: View) -> Cells:
    """Returns the cells beside the player that seem to be empty and safe."""
    taken = grid.set_of(npc.cell for npc in view.npcs) | view.marks | view.doubtful
    closed = view.blocks_walk | view.passability.avoided
    return view.moves.around(view.cell) & view.open & ~(taken | closed)


def _has_other_cause(view: View) -> bool:
    """Says whether something in sight could have hurt the player."""
    is_in_harm = grid.has(view.passability.harmful | view.marks, view.cell)
    return is_in_harm or any(not (npc.harmless or npc.asleep) for npc in view.npcs_in_sight)


class Searcher:
    """Looks for hidden ways through the rock, with a skill that shows them, and for a boss."""

    def __init__(self) -> None:
        self._searched: dict[int, Cells] = {}  # By floor.
        self._trodden: dict[int, Cells] = {}

    def search(self, view: View) -> Command | None:
        """Returns the next command of a search, or None if there is nothing left to try."""
        return self._try_the_rock(view) or self._feel_for_boss(view)

    def _feel_for_boss(self, view: View) -> Move | None:
        """Walks over each cell of the last floor, if a boss may be unseen there."""
        if not view.at_bottom or not any(npc.boss and npc.hidden for npc in view.content.npcs):
            return None
        trodden = self._trodden.get(view.depth, NOWHERE) | grid.only(view.cell)
        self._trodden[view.depth] = trodden
        return move_toward(view, view.open & ~(trodden | view.passability.avoided))

    def _try_the_rock(self, view: View) -> Command | None:
        """Searches beside the nearest rock that is yet to be tried, and at dead ends first."""
        effects = (view.content.effect[name] for name in view.skills)
        effect = next((each for each in effects if _is_search(view.content, each)), None)
        if not effect or effect.name in view.unaffordable:
            return None
        searched = self._searched.get(view.depth, NOWHERE)
        walls = view.moves.spread(view.open) & grid.INTERIOR & ~(view.open | searched)
        spots = view.moves.spread(walls) & view.open & ~view.passability.avoided
        corridors = grid.members(spots & ~view.rooms)
        ends = (cell for cell in corridors if grid.size(view.moves.around(cell) & view.open) == 1)
        for goals in (grid.set_of(ends), spots):
            if grid.has(goals, view.cell):
                return self._search_here(view, effect)
            if move := move_toward(view, goals):
                return move
        return None

    def _search_here(self, view: View, effect: EffectTemplate) -> Command:
        if view.refusal(command := UseSkill(effect.name)):
            return Rest()
        searched = self._searched.get(view.depth, NOWHERE)
        self._searched[view.depth] = searched | grid.neighbourhood(view.cell)
        return command


def _is_search(content: Content, effect: EffectTemplate) -> bool:
    """Says whether an effect shows what is hidden round its user, in a pack that hides tiles."""
    shows = not effect.aimed and any(step.verb == "SHOW" for step in effect.steps)
    return shows and any(tile.hidden for tile in content.tiles)
