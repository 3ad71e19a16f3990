"""How the careful bot keeps its allies with it."""

from opal.core.geometry import grid
from opal.engine.actions import Command, Descend, Rest
from opal.engine.knowledge.view import View

_AT_HEEL = 3  # Cells, within which an ally is sure enough to follow on the stairs.
_LOST = 150  # Turns out of sight.
_LONGEST_WAIT = 30  # Turns.


class Herd:
    """Remembers the allies of one game, and waits for them at the stairs."""

    def __init__(self) -> None:
        self._seen: dict[int, int] = {}  # The turn on which each last was.
        self._waited = 0

    def gather(self, view: View, command: Command | None) -> Command | None:
        """Returns the command, or a rest in place of leaving an ally behind for no reason."""
        allies = [npc for npc in view.npcs if npc.ally]
        for npc in allies:
            self._seen[npc.id] = view.turn
        if not isinstance(command, Descend):
            return command
        near = {npc.id for npc in allies if grid.distance(npc.cell, view.cell) <= _AT_HEEL}
        missed = any(view.turn - turn < _LOST for id, turn in self._seen.items() if id not in near)
        is_safe = all(npc.harmless or npc.asleep for npc in view.npcs_in_sight)
        if missed and is_safe and self._waited < _LONGEST_WAIT:
            self._waited += 1
            return Rest()
        self._seen, self._waited = {}, 0
        return command
