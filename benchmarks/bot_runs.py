"""The bot's games for the figures of balance, shared evenly among a pack's players.

The seeds count on from FIRST_SEED, and no tuning may use them. The games are the same on any
machine.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import opal
from opal.sim.batch.runner import play_out
from opal.sim.stats.record import GameRecord

FIRST_SEED = 500_000


@cache
def loaded(pack: str, mode: str | None = None) -> opal.Content:
    return opal.load_content(pack=pack).in_mode(mode)


def trade_of(pack: str, seed: int) -> str:
    players = loaded(pack).setting.players
    return players[seed % len(players)].name


class Watcher:
    """A bot that notes its knacks, and how fast its slots and its pack fill."""

    def __init__(self, skill: str) -> None:
        self._bot = opal.Bot(skill)
        self.knacks: set[str] = set()
        self.worn_on_reaching: dict[int, int] = {}  # By floor.
        self.pack_full_on: int | None = None  # The first such floor.

    def __call__(self, view: opal.View) -> opal.Command | None:
        self.worn_on_reaching.setdefault(view.depth, len(view.kit.equipment))
        if self.pack_full_on is None and all(view.kit.pack):
            self.pack_full_on = view.depth
        command = self._bot(view)
        if isinstance(command, opal.Choose):
            self.knacks.add(view.choices[command.index])
        return command


class Run(NamedTuple):
    """One game's record, with what its Watcher noted."""

    record: GameRecord
    knacks: set[str]
    worn_on_reaching: dict[int, int]
    pack_full_on: int | None


def play(pack: str, skill: str, mode: str | None, seed: int) -> Run:
    watcher = Watcher(skill)
    record = play_out(loaded(pack, mode), watcher, None, None, trade_of(pack, seed), seed)
    return Run(record, watcher.knacks, watcher.worn_on_reaching, watcher.pack_full_on)


def runs_of(pack: str, skill: str, mode: str | None, games: int) -> list[Run]:
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    with ProcessPoolExecutor() as executor:
        return [*executor.map(partial(play, pack, skill, mode), seeds)]
