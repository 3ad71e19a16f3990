"""Keeps the careful bot from leaving its allies behind at the stairs."""

from opal.engine.autopilot.allies import MAX_WAIT_TURNS, AllyMemory
from opal.engine.knowledge.view import View
from opal.sim.bot.combat import threats_in_sight


class AllyTracker:
    """Remembers the allies on the present floor, and how long they have been waited for."""

    def __init__(self) -> None:
        self.memory, self._waited = AllyMemory(), 0

    def wait_at_stairs(self, view: View) -> bool:
        """Says whether to wait a turn before descending. If not, the allies are forgotten."""
        may_wait = self._waited < MAX_WAIT_TURNS and not threats_in_sight(view)
        if may_wait and self.memory.stragglers(view):
            self._waited += 1
            return True
        self.memory, self._waited = AllyMemory(), 0
        return False
