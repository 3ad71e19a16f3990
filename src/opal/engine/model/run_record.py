"""The record of a run, which is kept only so that it can be told and ranked. No rule reads it."""

from dataclasses import dataclass
from enum import StrEnum

from opal.content.model.templates import ActorTemplate

_MAX_TROPHIES = 5


class RunKind(StrEnum):
    """The sort of game that a run is, as far as the scores go."""

    USUAL = "usual"
    DAILY = "daily"
    DEBUG = "debug"
    PRACTICE = "practice"

    @property
    def ranked(self) -> bool:
        return self in (RunKind.USUAL, RunKind.DAILY)


@dataclass(frozen=True)
class Milestone:
    """The player's state on first coming to a floor."""

    depth: int
    turn: int
    hp: int
    max_hp: int


@dataclass(frozen=True)
class Trophy:
    """A foe that was killed."""

    npc: ActorTemplate
    depth: int
    max_hp: int


def with_trophy(trophies: tuple[Trophy, ...], new: Trophy) -> tuple[Trophy, ...]:
    """Keeps the first of each of the most notable kinds: the unique, and then the toughest."""
    if any(each.npc is new.npc for each in trophies):
        return trophies
    ranked = sorted((*trophies, new), key=lambda each: (not each.npc.unique, -each.max_hp))
    return tuple(ranked[:_MAX_TROPHIES])
