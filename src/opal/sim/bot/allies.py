"""Keeps the careful bot from leaving its allies behind at the stairs."""

from opal.engine.knowledge.view import View
from opal.sim.bot.combat import threats_in_sight

_FOLLOW_DISTANCE = 3  # An ally this near is sure enough to follow on the stairs.
_LOST_TURNS = 150  # An ally that has been out of sight for so long is given up.
_MAX_WAIT_TURNS = 30


class AllyTracker:
    """Remembers when each ally on the present floor was last seen."""

    def __init__(self) -> None:
        self._last_seen: dict[int, int] = {}  # The turn, by NPC.
        self._waited = 0

    def notice(self, view: View) -> None:
        for npc in view.npcs:
            if npc.ally:
                self._last_seen[npc.id] = view.turn

    def wait_at_stairs(self, view: View) -> bool:
        """Says whether to wait a turn before descending. If not, the allies are forgotten."""
        expected = {id_ for id_, turn in self._last_seen.items() if view.turn - turn < _LOST_TURNS}
        steps = view.moves.distance
        near = (npc for npc in view.npcs if steps(npc.cell, view.cell) <= _FOLLOW_DISTANCE)
        missing = expected - {npc.id for npc in near if npc.ally}
        if missing and not threats_in_sight(view) and self._waited < _MAX_WAIT_TURNS:
            self._waited += 1
            return True
        self._last_seen, self._waited = {}, 0
        return False
