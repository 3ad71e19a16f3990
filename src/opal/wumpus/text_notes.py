"""The player's knowledge in the text game. `map` shows it, and `--fair` plays by it."""

from collections.abc import Collection, Sequence
from enum import Enum

from opal.core.deduction import HazardEvidence
from opal.core.geometry.cave_graph import BATS_HINT, PIT_HINT, distances

MAX_SHOT_ROOMS = 5


class CaveHazard(Enum):
    """A danger in a room, with the hint that it gives from one tunnel away."""

    BATS = BATS_HINT
    PIT = PIT_HINT
    WUMPUS = "I smell a Wumpus!"


class CaveNotes:
    """The rooms that have been visited, and what their hints prove."""

    def __init__(self, bats: int, pits: int) -> None:
        self.tunnels: dict[int, Sequence[int]] = {}  # Of the rooms visited.
        self.hints: dict[int, Collection[CaveHazard]] = {}
        self.evidence = {
            CaveHazard.BATS: HazardEvidence[int](bats),
            CaveHazard.PIT: HazardEvidence[int](pits),
            CaveHazard.WUMPUS: HazardEvidence[int](1),
        }

    def visit(self, room: int, tunnels: Sequence[int], hints: Collection[CaveHazard]) -> None:
        self.tunnels[room], self.hints[room] = tunnels, hints
        for hazard, evidence in self.evidence.items():
            evidence.note([room], present=False)
            evidence.note(tunnels, hazard in hints)

    def wumpus_may_have_moved(self) -> None:
        self.evidence[CaveHazard.WUMPUS] = HazardEvidence[int](1)
        self.hints = {room: set(hints) - {CaveHazard.WUMPUS} for room, hints in self.hints.items()}

    def suspects(self, room: int) -> list[CaveHazard]:
        """Lists the hazards that a room may hold."""
        return [hazard for hazard, each in self.evidence.items() if not each.rules_out(room)]

    def certain(self, room: int) -> list[CaveHazard]:
        """Lists the hazards that a room is proved to hold."""
        return [hazard for hazard, each in self.evidence.items() if room in each.found]

    def within_reach(self, here: int) -> list[int]:
        """Lists the rooms that one can step into, crossing only rooms that have been visited."""
        return [*distances(self.tunnels, [here], through=self.tunnels)]

    def nearest_safe(self, here: int) -> int | None:
        unvisited = (room for room in self.within_reach(here) if room not in self.tunnels)
        return next((room for room in unvisited if not self.suspects(room)), None)

    def can_kill(self, here: int) -> bool:
        """Says whether the Wumpus is found, in a room that a known tunnel leads to."""
        return not self.evidence[CaveHazard.WUMPUS].found.isdisjoint(self.within_reach(here))
