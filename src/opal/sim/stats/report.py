"""What many games add up to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from opal.content.model.pack import Content
from opal.sim.stats import intervals
from opal.sim.stats.record import GameRecord

Ending = Literal["won", "died", "stalled"]

_KEPT_SEEDS = 10
_ENOUGH_GAMES = 10  # For an object's win rate to be worth a mention.


@dataclass(frozen=True, slots=True)
class WinRateLift:
    """How the games in which an object was worn went, beside others that got as deep as it lies."""

    name: str
    games: int
    win_rate: float
    usual_rate: float


@dataclass(frozen=True, slots=True)
class Result:
    """How one game ended."""

    seed: str
    outcome: Ending
    floor: int
    turns: int
    killer: str | None


@dataclass(frozen=True, slots=True)
class Arrivals:
    """How the player stood on first coming to one floor, over the games that got there."""

    games: int
    mean_hp: float
    mean_max_hp: float
    low_hp: int  # That one game in ten was at or below.


@dataclass()
class Report:
    """The results of many games: a few words on each, and totals of the rest."""

    content: Content = field(repr=False)
    results: list[Result] = field(default_factory=list, repr=False)  # In the order of the seeds.
    games: int = 0
    wins: int = 0
    turns: int = 0  # The player's, in all games.
    deaths_by_floor: Counter[int] = field(default_factory=Counter)
    killers: Counter[str] = field(default_factory=Counter)
    winning_turns: int = 0
    shortest_win: int | None = None
    longest_win: int | None = None
    stalled_seeds: list[str] = field(default_factory=list)  # The first few.
    damage_to_npcs: Counter[str] = field(default_factory=Counter)  # By kind of harm.
    deaths_by_tiles: int = 0
    winning_weapons: Counter[str] = field(default_factory=Counter)  # In hand at the end.
    deaths_returning: Counter[int] = field(default_factory=Counter)  # By floor, above the deepest.
    damage_by_source: Counter[str] = field(default_factory=Counter)  # To the player.
    _hp_on: dict[int, Counter[int]] = field(default_factory=dict, repr=False)  # By floor.
    _max_hp_on: Counter[int] = field(default_factory=Counter, repr=False)
    _npcs_met: set[str] = field(default_factory=set, repr=False)
    _objects_met: set[str] = field(default_factory=set, repr=False)
    _ended_on: Counter[tuple[int, bool]] = field(default_factory=Counter, repr=False)
    _worn: Counter[tuple[str, int, bool]] = field(default_factory=Counter, repr=False)

    def add(self, record: GameRecord) -> None:
        """Counts one game into the totals."""
        outcome: Ending = "won" if record.won else "stalled" if record.stalled else "died"
        self.results.append(Result(record.seed, outcome, record.floor, record.turns, record.killer))
        self.games += 1
        self.turns += record.turns
        self._npcs_met |= record.npcs_met
        self._objects_met |= record.objects_met
        self._ended_on[record.deepest, record.won] += 1
        self._worn.update((name, floor, record.won) for name, floor in record.worn)
        self.damage_to_npcs.update(dict(record.dealt))
        self.deaths_by_tiles += record.died_by_tile
        for wound in record.wounds:
            self.damage_by_source[wound.source] += wound.hp
        for arrival in record.arrivals:
            self._hp_on.setdefault(arrival.depth, Counter())[arrival.hp] += 1
            self._max_hp_on[arrival.depth] += arrival.max_hp
        if record.won:
            self.winning_weapons.update(filter(None, [record.weapon]))
            self.wins += 1
            self.winning_turns += record.turns
            self.shortest_win = min(record.turns, self.shortest_win or record.turns)
            self.longest_win = max(record.turns, self.longest_win or record.turns)
        elif record.killer is not None:
            self.deaths_by_floor[record.floor] += 1
            self.deaths_returning.update([record.floor] * (record.floor < record.deepest))
            self.killers[record.killer] += 1
        elif len(self.stalled_seeds) < _KEPT_SEEDS:
            self.stalled_seeds.append(record.seed)

    @property
    def deaths(self) -> int:
        return self.killers.total()

    @property
    def stalled(self) -> int:
        return self.games - self.wins - self.deaths

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0

    @property
    def win_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the win rate."""
        return intervals.of_rate(self.wins, self.games)

    @property
    def never_appeared(self) -> list[str]:
        npcs = [npc.name for npc in self.content.npcs if npc.name not in self._npcs_met]
        return npcs + [o.name for o in self.content.objects if o.name not in self._objects_met]

    @property
    def hp_on_arrival(self) -> dict[int, Arrivals]:
        """How the player stood on first coming to each floor."""
        found = {}
        for floor, counts in sorted(self._hp_on.items()):
            hps = sorted(counts.elements())
            games = len(hps)
            means = sum(hps) / games, self._max_hp_on[floor] / games
            found[floor] = Arrivals(games, *means, hps[(games - 1) // 10])
        return found

    def lifts(self) -> list[WinRateLift]:
        """Returns the lift of worn objects, those that go most with winning first.

        Anything found deep goes with winning, since only survivors find it. So each use is set
        against all the games that reached the floor on which that use began.
        """
        games: Counter[str] = Counter()
        wins: Counter[str] = Counter()
        expected: dict[str, float] = {}
        for (name, floor, won), count in sorted(self._worn.items()):
            games[name] += count
            wins[name] += count * won
            expected[name] = expected.get(name, 0) + count * self._win_rate_from(floor)
        lifts = [
            WinRateLift(name, count, wins[name] / count, expected[name] / count)
            for name, count in games.items()
            if count >= _ENOUGH_GAMES
        ]
        return sorted(lifts, key=lambda lift: lift.usual_rate - lift.win_rate)

    def _win_rate_from(self, floor: int) -> float:
        reached = [(won, n) for (deepest, won), n in self._ended_on.items() if deepest >= floor]
        return sum(n for won, n in reached if won) / sum(n for _, n in reached)
