"""Plays a pack with other dice for its NPCs, and keeps all the games."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.templates import NpcTemplate
from opal.core.dice import Dice
from opal.sim.stats import intervals
from opal.sim.stats.record import GameRecord

Play = Callable[[Content, int], list[GameRecord]]  # Plays so many games, each on a seed of its own.
Rolls = tuple[Dice, ...]  # The HP and then the DAM of each NPC that is being tuned.

TOLERANCE = 0.07  # Of the confirmed win rate.


class Trials:
    """The games that have been played so far, by their rolls. `npcs` are in the pack's order."""

    def __init__(self, content: Content, npcs: Sequence[NpcTemplate], play: Play) -> None:
        self._content, self._play = content, play
        self.npcs = npcs
        # Two entries may be equal, so their places are found by identity.
        self._places = [i for i, each in enumerate(content.npcs) if any(each is n for n in npcs)]
        self.original = rolls_of(npcs)
        self.games: dict[Rolls, list[GameRecord]] = {}

    @property
    def played(self) -> int:
        return sum(map(len, self.games.values()))

    def npcs_with(self, rolls: Rolls) -> list[NpcTemplate]:
        """Returns the NPCs with other rolls."""
        each = zip(self.npcs, rolls[::2], rolls[1::2], strict=True)
        return [replace(npc, hp=hp, damage=damage) for npc, hp, damage in each]

    def play(self, rolls: Rolls, count: int) -> list[GameRecord]:
        """Plays some more games with some rolls, and returns just those."""
        changed = dict(zip(self._places, self.npcs_with(rolls), strict=True))
        npcs = tuple(changed.get(place, npc) for place, npc in enumerate(self._content.npcs))
        games = self._play(replace(self._content, npcs=npcs), count)
        self.games.setdefault(rolls, []).extend(games)
        return games

    def by_nearness(self, aim: float) -> list[Rolls]:
        """Lists the rolls that have been tried: nearest to a win rate first, and then latest."""
        latest_first = reversed(self.games)
        return sorted(latest_first, key=lambda each: abs(win_rate(self.games[each]) - aim))


def rolls_of(npcs: Sequence[NpcTemplate]) -> Rolls:
    """Returns the rolls that some NPCs have."""
    return tuple(dice for npc in npcs for dice in (npc.hp, npc.damage))


def win_rate(games: Sequence[GameRecord]) -> float:
    """Returns the share of some games that were won."""
    return sum(game.won for game in games) / len(games)


def is_near(games: Sequence[GameRecord], aim: float, margin: float = TOLERANCE) -> bool:
    """Says whether the share of some games that were won is within a margin of the aim."""
    return abs(win_rate(games) - aim) <= margin + 1e-9


def rules_out(games: Sequence[GameRecord], aim: float, margin: float = 0) -> bool:
    """Says whether some games show that the true win rate isn't within a margin of the aim."""
    low, high = intervals.of_rate(sum(game.won for game in games), len(games))
    return not low - margin <= aim <= high + margin
