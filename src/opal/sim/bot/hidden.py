"""The bot and what it can't see: it strikes back at unseen attackers, and searches when stuck."""

from opal.content.model.pack import Content
from opal.content.model.templates import EffectTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.actions import Command, Move, Rest, UseSkill
from opal.engine.autopilot.routes import move_to, move_toward
from opal.engine.knowledge.view import View

_MAX_GUESSES = 6  # In a row that meet nothing. The harm may have another cause, such as poison.
_MAX_BLIND_BLOWS = 60  # In a row at one cell.
_QUIET_TURNS = 10  # After so many with no wound, whatever comes next is a new attacker.


class BlindFighter:
    """Works out where an unseen attacker is, from wounds and from steps that went nowhere."""

    def __init__(self) -> None:
        self._before: View | None = None  # The view at the last command that took a turn,
        self._tried: Cell | None = None  # and the free cell into which that was a move.
        self._guesses = self._blows = self._hurt_at = 0

    def notice(self, view: View, command: Command | None) -> None:
        """Remembers a command that is about to be played."""
        if command and command.takes_turn:
            cell = view.cell + command.direction.delta if isinstance(command, Move) else None
            is_free = cell is not None and grid.has(_free_neighbours(view), cell)
            self._before, self._tried = view, cell if is_free else None

    def strike(self, view: View) -> Move | None:
        """Returns a blow at where something unseen is, or may well be."""
        before = self._before
        if not before or before.depth != view.depth:
            return None
        free = _free_neighbours(view)
        was_blocked = view.cell == before.cell and before.stats.can_move
        if self._tried is not None and was_blocked and grid.has(free, self._tried):
            self._guesses, self._blows = 0, self._blows + 1
            return move_to(view, self._tried) if self._blows < _MAX_BLIND_BLOWS else None
        self._blows = 0
        if view.hp >= before.hp or view.max_hp < before.max_hp or _has_other_cause(before):
            return None
        if view.turn - self._hurt_at > _QUIET_TURNS:
            self._guesses = 0
        self._guesses, self._hurt_at = self._guesses + 1, view.turn
        if not free or self._guesses > _MAX_GUESSES or _has_other_cause(view):
            return None
        cells = grid.members(free)  # One that follows the player is in the cell just left.
        return move_to(view, before.cell if before.cell in cells else cells[view.turn % len(cells)])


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
    """Looks for hidden ways through the rock, with a skill that shows them."""

    def __init__(self) -> None:
        self._searched: dict[int, Cells] = {}  # By floor.

    def search(self, view: View) -> Command | None:
        """Searches beside the nearest rock that is yet to be tried, and at dead ends first."""
        effects = (view.content.effect[name] for name in view.skills)
        effect = next((each for each in effects if is_search(view.content, each)), None)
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


def is_search(content: Content, effect: EffectTemplate) -> bool:
    """Says whether an effect shows what is hidden round its user, in a pack that hides tiles."""
    shows = not effect.aimed and any(step.verb == "SHOW" for step in effect.steps)
    return shows and any(tile.hidden for tile in content.tiles)
