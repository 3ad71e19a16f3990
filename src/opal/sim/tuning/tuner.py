"""The search of `opal tune`: play, fit and propose in turn, and then confirm on fresh seeds.

If that misses the aim, the search goes on by bisection, and confirms what that finds.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from opal.content.model.pack import Content
from opal.content.model.templates import NpcTemplate
from opal.sim.stats import intervals
from opal.sim.stats.record import GameRecord
from opal.sim.tuning.bisection import Bisection, at_limit
from opal.sim.tuning.hazard_model import HazardModel, TuningRound
from opal.sim.tuning.proposal import fair_share, propose, strengths_of
from opal.sim.tuning.trials import (
    TOLERANCE,
    Play,
    Rolls,
    Trials,
    is_near,
    rolls_of,
    rules_out,
    win_rate,
)

MIN_GAMES = 40
_ROUND_SHARES = (0.07, 0.07, 0.09, 0.12, 0.18, 0.22)  # The other games confirm.
_BUDGET_FACTOR = 4  # Times the games that were asked for, after which bisection is given up.
_BISECTION_SHARE = 0.1  # So many of the games are enough to place some rolls.


@dataclass(frozen=True)
class Tuning:
    """The NPCs as they were and as they should be, and how the bot did with each."""

    aim: float
    old: Sequence[NpcTemplate]
    new: Sequence[NpcTemplate]
    before: Sequence[GameRecord]
    after: Sequence[GameRecord]  # On fresh seeds.
    tried: Sequence[Sequence[GameRecord]]  # The games of each set of rolls, nearest the aim first.
    misses: int  # Confirmations that went before.
    is_reached: bool
    is_beyond_limit: bool  # All missed the same way, and `new`, at the limit, surely did.
    is_out_of_games: bool

    @property
    def games(self) -> int:
        return sum(map(len, self.tried))

    @property
    def changes(self) -> list[tuple[NpcTemplate, NpcTemplate]]:
        return [(old, new) for old, new in zip(self.old, self.new, strict=True) if old != new]


def tune(
    content: Content, npcs: Sequence[NpcTemplate], aim: float, games: int, play: Play
) -> Tuning:
    """Tunes some of a pack's NPCs in so many games, or in more if it misses at first."""
    trials = Trials(content, npcs, play)
    sizes = [round(games * share) for share in _ROUND_SHARES]
    budget = _BUDGET_FACTOR * games
    bisection = Bisection(trials, aim, round(games * _BISECTION_SHARE), budget)

    def candidates() -> Iterator[Rolls]:
        yield (fitted := _fitted(trials, aim, sizes))
        confirmed = {fitted}
        for rolls in bisection.candidates():
            if rolls not in confirmed:
                confirmed.add(rolls)
                yield rolls
        yield _last_resort(trials, aim)

    for misses, rolls in enumerate(candidates()):  # noqa: B007
        is_out_of_games = trials.played >= budget
        after = trials.play(rolls, games - sum(sizes))
        # One confirmation may be lucky, so any earlier games with these rolls must agree.
        if is_reached := is_near(after, aim) and is_near(trials.games[rolls], aim):
            break
    is_at_limit = not is_reached and rolls == _limit_if_one_sided(trials, aim)
    return Tuning(
        aim,
        old=npcs,
        new=trials.npcs_with(rolls),
        before=trials.games[trials.original],
        after=after,
        tried=[trials.games[each] for each in trials.by_nearness(aim)],
        misses=misses,
        is_reached=is_reached,
        is_beyond_limit=is_at_limit and rules_out(trials.games[rolls], aim, TOLERANCE),
        is_out_of_games=is_out_of_games,
    )


def _fitted(trials: Trials, aim: float, sizes: Sequence[int]) -> Rolls:
    """Plays a round of each size with what the model proposes, and returns its last proposal."""
    rounds: list[TuningRound] = []
    new = trials.npcs
    for size in sizes:
        rounds.append(TuningRound(strengths_of(trials.npcs, new), trials.play(rolls_of(new), size)))
        if len(trials.games) > 1 or not _may_be_right(trials.games[trials.original], aim):
            new = propose(HazardModel(rounds), trials.npcs, aim)
    return rolls_of(new)


def _last_resort(trials: Trials, aim: float) -> Rolls:
    """Returns the rolls that came nearest, or else the limit that may show the aim out of reach."""
    nearest = trials.by_nearness(aim)[0]
    if is_near(trials.games[nearest], aim):
        return nearest
    return _limit_if_one_sided(trials, aim) or nearest


def _limit_if_one_sided(trials: Trials, aim: float) -> Rolls | None:
    """Returns the strongest rolls if all so far were too easy, or the weakest if too hard."""
    rates = [*map(win_rate, trials.games.values())]
    if min(rates) <= aim <= max(rates):
        return None
    return at_limit(trials.original, stronger=aim < min(rates))


def _may_be_right(games: Sequence[GameRecord], aim: float) -> bool:
    """Says whether some games leave it possible that a pack needs no change."""
    return not rules_out(games, aim) and deadly_floor(games) is None


def deadly_floor(games: Sequence[GameRecord]) -> int | None:
    """Returns the floor, if any, that surely has more than its share of the losses."""
    losses = Counter(game.floor for game in games if not game.won)
    fair = fair_share(max(game.deepest for game in games))
    floor, count = losses.most_common(1)[0] if losses else (None, 0)
    return floor if intervals.of_rate(count, losses.total())[0] > fair else None
