"""The totals of many games, which `opal sim` shows."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from opal.content.model.pack import Content
from opal.sim.stats import intervals
from opal.sim.stats.record import GameRecord

_Outcome = Literal["won", "died", "stalled"]

_MAX_STALLED_SEEDS = 10
_MIN_GAMES_FOR_LIFT = 10


@dataclass(frozen=True)
class WinRateLift:
    """The win rate of games in which an object was worn, beside that of all that got as deep."""

    name: str
    games: int
    win_rate: float
    usual_rate: float


@dataclass(frozen=True)
class Result:
    """How one game ended."""

    seed: str
    outcome: _Outcome
    floor: int
    turns: int
    killer: str | None


@dataclass(frozen=True)
class Arrivals:
    """The player's HP on first coming to one floor, over the games that got there."""

    games: int
    mean_hp: float
    mean_max_hp: float
    low_hp: int  # One game in ten had this or less.


@dataclass
class Report:
    """The results of many games: how each ended, and their totals."""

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
    cut_off_seeds: list[str] = field(default_factory=list)  # Stalled only by the limit of commands.
    damage_to_npcs: Counter[str] = field(default_factory=Counter)  # By kind of harm.
    deaths_by_tiles: int = 0
    winning_weapons: Counter[str] = field(default_factory=Counter)  # In hand at the end.
    deaths_returning: Counter[int] = field(default_factory=Counter)  # By floor, above the deepest.
    damage_by_source: Counter[str] = field(default_factory=Counter)  # To the player.
    _arrival_hps: dict[int, list[int]] = field(default_factory=dict, repr=False)  # By floor.
    _arrival_max_hp: Counter[int] = field(default_factory=Counter, repr=False)  # Likewise, summed.
    _npcs_met: set[str] = field(default_factory=set, repr=False)
    _objects_met: set[str] = field(default_factory=set, repr=False)
    _by_deepest: Counter[tuple[int, bool]] = field(default_factory=Counter, repr=False)
    _worn: Counter[tuple[str, int, bool]] = field(default_factory=Counter, repr=False)

    def add(self, record: GameRecord) -> None:
        """Counts one game into the totals."""
        outcome: _Outcome = "won" if record.won else "stalled" if record.stalled else "died"
        self.results.append(Result(record.seed, outcome, record.floor, record.turns, record.killer))
        self.games += 1
        if record.cut_off:
            self.cut_off_seeds.append(record.seed)
        self.turns += record.turns
        self._npcs_met |= record.npcs_met
        self._objects_met |= record.objects_met
        self._by_deepest[record.deepest, record.won] += 1
        self._worn.update((name, floor, record.won) for name, floor in record.worn)
        self.damage_to_npcs.update(dict(record.damage_dealt))
        self.deaths_by_tiles += record.died_by_tile
        for damage in record.damage_taken:
            self.damage_by_source[damage.source] += damage.hp
        for arrival in record.arrivals:
            self._arrival_hps.setdefault(arrival.depth, []).append(arrival.hp)
            self._arrival_max_hp[arrival.depth] += arrival.max_hp
        if record.won:
            if record.weapon:
                self.winning_weapons[record.weapon] += 1
            self.wins += 1
            self.winning_turns += record.turns
            self.shortest_win = min(record.turns, self.shortest_win or record.turns)
            self.longest_win = max(record.turns, self.longest_win or record.turns)
        elif record.killer is not None:
            self.deaths_by_floor[record.floor] += 1
            if record.floor < record.deepest:
                self.deaths_returning[record.floor] += 1
            self.killers[record.killer] += 1
        elif len(self.stalled_seeds) < _MAX_STALLED_SEEDS:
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
        """The player's HP on first coming to each floor."""
        found = {}
        for floor, hps in sorted(self._arrival_hps.items()):
            games = len(hps)
            means = sum(hps) / games, self._arrival_max_hp[floor] / games
            found[floor] = Arrivals(games, *means, sorted(hps)[(games - 1) // 10])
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
            wins[name] += count if won else 0
            expected[name] = expected.get(name, 0) + count * self._win_rate_from(floor)
        lifts = [
            WinRateLift(name, count, wins[name] / count, expected[name] / count)
            for name, count in games.items()
            if count >= _MIN_GAMES_FOR_LIFT
        ]
        return sorted(lifts, key=lambda lift: lift.usual_rate - lift.win_rate)

    def _win_rate_from(self, floor: int) -> float:
        reached = [(won, n) for (deepest, won), n in self._by_deepest.items() if deepest >= floor]
        return sum(n for won, n in reached if won) / sum(n for _, n in reached)
