"""TODO"""

from dataclasses import dataclass
from typing import NamedTuple

from opal.engine.model.run_record import Milestone


class DamageTaken(NamedTuple):
    """All the HP that one source took from the player on one floor."""

    floor: int
    source: str  # The name of an NPC, or of whatever else would count as the killer.
    hp: int


@dataclass(frozen=True, slots=True)
class GameRecord:
    """What is kept of one game that a program played."""

    seed: str
    won: bool
    killer: str | None  # None for a win or a stall.
    floor: int
    deepest: int
    turns: int
    npcs_met: frozenset[str]
    objects_met: frozenset[str]
    worn: frozenset[tuple[str, int]]  # Or read; each with the deepest floor at the time.
    dealt: tuple[tuple[str, int], ...] = ()  # The HP that NPCs lost to each kind of harm.
    died_by_tile: bool = False
    weapon: str | None = None  # At the end.
    vaults: frozenset[str] = frozenset()
    wounds: tuple[DamageTaken, ...] = ()
    arrivals: tuple[Milestone, ...] = ()

    @property
    def stalled(self) -> bool:
        return not self.won and self.killer is None
