"""Deduces from hints where a hazard is, for the Wumpus games and the dungeon's lair.

Only conclusions that a person can follow are drawn, so one may be missed, but none is wrong.
"""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Place = TypeVar("Place", bound=Hashable)


class HazardEvidence(Generic[Place]):
    """The hints so far about one kind of hazard. `count` is how many there are, if known."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count
        self._clear: set[Place] = set()
        self._clues: list[set[Place]] = []  # Each holds at least one hazard.

    def note(self, places: Iterable[Place], present: bool) -> None:
        """Records that at least one of the places holds the hazard, or that none does."""
        if not present:
            self._clear.update(places)
        elif self._count == 1 and self._clues:
            self._clues[0].intersection_update(places)
        else:
            self._clues.append(set(places))
        for clue in self._clues:
            clue -= self._clear

    @property
    def found(self) -> set[Place]:
        """The places that must hold the hazard."""
        return {place for clue in self._clues if len(clue) == 1 for place in clue}

    def rules_out(self, place: Place) -> bool:
        """Says whether the hints prove that a place is free of the hazard."""
        if place in self._clear:
            return True
        if self._count == 1 and self._clues:
            return place not in self._clues[0]
        found = self.found
        return len(found) == self._count and place not in found
