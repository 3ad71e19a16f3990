"""The floor of an NPC with LAIR: twenty caves, with hazards that only hints give away."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from opal.core.deduction import Evidence
from opal.core.grid import Cell, Cells, has, union

CAVES = 20
HAZARDS = 2  # Of each kind.
DARKNESS = 3  # Taken off the player's sight.


class Dangers(NamedTuple):
    """What the hints so far prove."""

    pits: Cells
    doubtful: Cells  # Every cave that isn't proved safe.
    untried: Cells  # Caves that are, and whose hints are still to be had.


@dataclass(frozen=True)
class Lair:
    """The caves, tunnels and hazards of a lair.

    Caves are named by their index. A pit or a roost fills its cave.
    """

    caves: tuple[Cells, ...]
    tunnels: tuple[tuple[int, ...], ...]
    pits: tuple[int, ...]
    roosts: tuple[int, ...]
    entrance: int
    den: int

    def cells(self, caves: Iterable[int]) -> Cells:
        """Returns all the cells of some caves."""
        return union(self.caves[cave] for cave in caves)

    @cached_property
    def hazards(self) -> Cells:
        return self.cells(self.pits + self.roosts)

    def cave_at(self, cell: Cell) -> int | None:
        """Returns the cave that a cell is in, or None if it is in none."""
        return next((cave for cave, cells in enumerate(self.caves) if has(cells, cell)), None)

    def senses(self, cave: int, hazards: tuple[int, ...]) -> bool:
        """Says whether any of the hazards is one tunnel away from a cave."""
        return any(other in hazards for other in self.tunnels[cave])

    def safe_tour(self) -> list[int]:
        """Returns the caves that can be reached from the entrance with no guess, nearest first."""
        tour = [self.entrance]
        while True:
            doubtful = dangers(self, frozenset(tour)).doubtful
            beside = {other for cave in tour for other in self.tunnels[cave]} - set(tour)
            safe = [cave for cave in sorted(beside) if not self.caves[cave] & doubtful]
            if not safe:
                return tour
            tour += safe


@lru_cache(maxsize=64)
def dangers(lair: Lair, entered: frozenset[int]) -> Dangers:
    """Works out what the hints in the caves entered so far prove about the others."""
    pits, roosts = Evidence[int](len(lair.pits)), Evidence[int](len(lair.roosts))
    for cave in entered:
        for evidence, hazards in ((pits, lair.pits), (roosts, lair.roosts)):
            evidence.note([cave], cave in hazards)
            if cave not in lair.pits + lair.roosts:
                evidence.note(lair.tunnels[cave], lair.senses(cave, hazards))
    doubtful = [c for c in range(CAVES) if not (pits.rules_out(c) and roosts.rules_out(c))]
    untried = set(range(CAVES)) - {*doubtful, *entered}
    return Dangers(lair.cells(pits.found), lair.cells(doubtful), lair.cells(untried))
