"""Plays, fits and proposes in turn, and then confirms the result on seeds that it hasn't used."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from opal.content.pack import Content
from opal.content.templates import NpcTemplate
from opal.core.classes import dataclass
from opal.sim import intervals
from opal.sim.runs import Record
from opal.sim.tuning.model import Model, Trial
from opal.sim.tuning.proposing import fair_share, propose, strengths_of

Play = Callable[[Content, int], list[Record]]  # Plays so many games, each on a seed of its own.

TOLERANCE = 0.07  # Of the confirmed win rate.
FEWEST_GAMES = 40
_ROUNDS = (0.07, 0.07, 0.09, 0.12, 0.18, 0.22)  # Shares of the games. The rest confirm.
_CONFIRMATIONS = 2  # The games of one that misses are put to use, and then there is another.


@dataclass(frozen=True)
class Tuning:
    """The NPCs as they were and as they should be, and how the bot did with each."""

    aim: float
    old: Sequence[NpcTemplate]
    new: Sequence[NpcTemplate]
    before: Sequence[Record]
    after: Sequence[Record]  # On fresh seeds.
    games: int  # In all.
    misses: int  # Confirmations that went before.

    @property
    def is_reached(self) -> bool:
        return _is_near(self.after, self.aim)

    @property
    def changes(self) -> list[tuple[NpcTemplate, NpcTemplate]]:
        return [(old, new) for old, new in zip(self.old, self.new, strict=True) if old != new]


def tune(
    content: Content, npcs: Sequence[NpcTemplate], aim: float, games: int, play: Play
) -> Tuning:
    """Tunes some of a pack's NPCs in so many games, and a quarter more if it misses at first."""
    trials: list[Trial] = []
    sizes = [round(games * share) for share in _ROUNDS]

    def unchanged() -> list[Record]:
        return [game for each in trials if not any(each.strengths.values()) for game in each.games]

    def attempt(count: int) -> Sequence[NpcTemplate]:
        as_it_is = len(unchanged()) == sum(len(each.games) for each in trials)
        new = npcs if as_it_is and _may_do(unchanged(), aim) else propose(Model(trials), npcs, aim)
        trials.append(Trial(strengths_of(npcs, new), play(_with(content, npcs, new), count)))
        return new

    for size in sizes:
        attempt(size)
    for misses in range(_CONFIRMATIONS):  # noqa: B007
        new = attempt(games - sum(sizes))
        if _is_near(trials[-1].games, aim):
            break
    played = sum(len(each.games) for each in trials)
    return Tuning(aim, npcs, new, unchanged(), trials[-1].games, played, misses)


def _with(content: Content, old: Sequence[NpcTemplate], new: Sequence[NpcTemplate]) -> Content:
    changed = dict(zip(map(id, old), new, strict=True))
    return replace(content, npcs=tuple(changed.get(id(npc), npc) for npc in content.npcs))


def _wins(games: Sequence[Record]) -> int:
    return sum(game.won for game in games)


def _is_near(games: Sequence[Record], aim: float) -> bool:
    return abs(_wins(games) / len(games) - aim) <= TOLERANCE + 1e-9


def _may_do(games: Sequence[Record], aim: float) -> bool:
    """Says whether some games leave it possible that a pack needs no change."""
    if not games:
        return True
    low, high = intervals.of_rate(_wins(games), len(games))
    return low <= aim <= high and bunched_floor(games) is None


def bunched_floor(games: Sequence[Record]) -> int | None:
    """Returns the floor, if any, that surely has more than its share of the losses."""
    losses = Counter(game.floor for game in games if not game.won)
    fair = fair_share(max(game.deepest for game in games))
    worst = losses.most_common(1)
    return next((f for f, n in worst if intervals.of_rate(n, losses.total())[0] > fair), None)
