"""The player's memory of their allies on one floor, so that none is left behind at the stairs."""

from opal.engine.knowledge.view import Sighting, View

MAX_WAIT_TURNS = 30  # For allies to catch up.
_FOLLOW_DISTANCE = 3  # An ally this near is sure enough to follow on the stairs.
_LOST_TURNS = 150  # An ally that has been out of sight for so long is given up.


class AllyMemory:
    """Each ally as it was last seen, and the turn of that."""

    def __init__(self) -> None:
        self._last_seen: dict[int, tuple[Sighting, int]] = {}  # By NPC.

    def note(self, view: View) -> None:
        """Remembers the allies in a view."""
        for npc in view.npcs:
            if npc.ally:
                self._last_seen[npc.id] = npc, view.turn

    def stragglers(self, view: View) -> list[Sighting]:
        """Returns the allies that were seen lately, and are not close by now."""
        allies, steps = (npc for npc in view.npcs if npc.ally), view.moves.distance
        near = {npc.id for npc in allies if steps(npc.cell, view.cell) <= _FOLLOW_DISTANCE}
        return [
            npc
            for npc, turn in self._last_seen.values()
            if view.turn - turn < _LOST_TURNS and npc.id not in near
        ]
