"""The record of one game, from which all the statistics are made."""

from dataclasses import dataclass
from typing import NamedTuple

from opal.engine.model.run_record import Milestone


class DamageTaken(NamedTuple):
    """All the HP that one source took from the player on one floor."""

    floor: int
    source: str  # The name of an NPC, or of whatever else would count as the killer.
    hp: int


@dataclass(frozen=True)
class GameRecord:
    """The outcome and totals of one game that a program played."""

    seed: str
    won: bool
    killer: str | None  # None for a win or a stall.
    floor: int
    deepest: int
    turns: int
    npcs_met: frozenset[str]
    objects_met: frozenset[str]
    worn: frozenset[tuple[str, int]]  # Objects worn or read, each with the deepest floor so far.
    damage_dealt: tuple[tuple[str, int], ...] = ()  # To NPCs, by kind.
    died_by_tile: bool = False
    weapon: str | None = None  # At the end.
    vaults: frozenset[str] = frozenset()
    damage_taken: tuple[DamageTaken, ...] = ()
    arrivals: tuple[Milestone, ...] = ()
    cut_off: bool = False  # It counts as stalled, but was going on when its commands ran out.

    @property
    def stalled(self) -> bool:
        return not self.won and self.killer is None
