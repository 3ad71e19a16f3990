"""Secrets: the hazards that a layout hides in its floor, for the player to work out from hints."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from opal.core.geometry.grid import EVERYWHERE, NOWHERE, Cells


class Dangers(NamedTuple):
    """The facts that the hints so far prove."""

    pits: Cells = NOWHERE
    doubtful: Cells = NOWHERE  # All that isn't proved safe.
    untried: Cells = NOWHERE  # Places that are, and whose hints are still to be had.


_NO_DANGERS = Dangers()


@dataclass(frozen=True)
class Secrets:
    """The secrets of a floor that has none. A layout that hides something has a subclass.

    A subclass numbers the places that give hints, and the player remembers which were entered.
    """

    hinted: ClassVar[bool] = False
    darkness: ClassVar[int] = 0  # Taken off everyone's sight.
    sparse: ClassVar[bool] = False  # The floor starts with fewer NPCs.

    @property
    def pit_cells(self) -> Cells:
        """Pits, which only those who cling can cross."""
        return NOWHERE

    @property
    def hazards(self) -> Cells:
        """Cells on which the player can't stay."""
        return NOWHERE

    @property
    def unprovable(self) -> Cells:
        """Cells that the player can't come to without a guess."""
        return NOWHERE

    @property
    def den_cells(self) -> Cells:
        """The cells where a prize lies, beside the NPC whose floor this is."""
        return NOWHERE

    def dangers(self, entered: frozenset[int]) -> Dangers:
        """Works out what the hints of the places entered so far prove about the others."""
        return _NO_DANGERS

    def explored_cells(self, entered: frozenset[int]) -> Cells:
        """Returns the cells from which the player would know a way back."""
        return EVERYWHERE

    def at_bottom(self) -> "Secrets":
        """Returns these secrets as they are with no floor below."""
        return self


NO_SECRETS = Secrets()
