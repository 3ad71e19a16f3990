"""The options and the batches of bot games that `opal sim`, `compare` and `tune` share."""

import contextlib
import itertools
import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from decimal import Decimal
from functools import partial
from typing import Any

from opal.cli.optional_libraries import require_extra
from opal.cli.options import Parser, whole_number
from opal.cli.reports.tables import progress
from opal.content.model.pack import Content
from opal.sim.batch import runner, tasks
from opal.sim.batch.workers import workers
from opal.sim.bot.bot import Bot
from opal.sim.bot.skills import DEFAULT_SKILL, SKILLS
from opal.sim.stats import intervals
from opal.sim.stats.record import GameRecord
from opal.terminal.signals import interruptible

PlayGames = Callable[[Content, str | None, Iterable[str]], Iterator[GameRecord]]

_MAX_JOBS = 61  # Windows allows no more.


def add_options(parser: Parser, games: range, default: int, about: str = "") -> None:
    """Adds the options that `seeds` and `bot_player` read."""
    count = whole_number(games.start, games.stop)
    help = f"{about} (default: {default})".strip()
    parser.add_argument("--games", type=count, default=default, metavar="N", help=help)
    parser.add_seed("the first seed; the others count on from it (default: 0)")
    parser.add_counts()
    parser.add_character()
    parser.add_mode()
    help = f"default: {DEFAULT_SKILL}"
    parser.add_argument("--skill", type=str.lower, choices=SKILLS, default=DEFAULT_SKILL, help=help)
    where = parser.add_mutually_exclusive_group()
    jobs = whole_number(1, _MAX_JOBS)
    where.add_argument("--jobs", type=jobs, metavar="J", help="processes (default: all cores)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on a Dask cluster instead")


def seeds(options: Namespace) -> Iterator[str]:
    """Counts on for ever from the first seed: 7, 8, 9... or moss, moss1, moss2..."""
    yield (first := options.seed or "0")
    try:
        start, prefix = int(first), ""
    except ValueError:
        start, prefix = 0, first
    # Python refuses to write an int of over 4,300 digits, but writes any Decimal.
    yield from (f"{prefix}{Decimal(start + offset)}" for offset in itertools.count(1))


@contextlib.contextmanager
def bot_player(options: Namespace, total: int) -> Iterator[PlayGames]:
    """Gives a function that has the bot play a pack as a player on some seeds, with one bar."""
    with interruptible(), _executor(options) as executor, progress("Playing", total) as advance:

        def play(
            content: Content, character: str | None, chosen: Iterable[str]
        ) -> Iterator[GameRecord]:
            counts = options.npcs, options.objects
            game = partial(runner.play_out, content, Bot(options.skill), *counts, character)
            for record in tasks.play_all(game, chosen, executor):
                advance()
                yield record

        yield play


def outcomes_as_json(games: Sequence[GameRecord]) -> dict[str, Any]:
    """Returns the keys of --json that say how some games went."""
    wins = sum(game.won for game in games)
    return {
        "stalled": sum(game.stalled for game in games),
        "win_rate": wins / len(games),
        "win_interval": intervals.of_rate(wins, len(games)),
    }


def _executor(options: Namespace) -> contextlib.AbstractContextManager[Executor | None]:
    if options.scheduler is not None:
        require_extra("--scheduler", "distributed", "dask")
        from opal.sim.batch.cluster import cluster

        return cluster(options.scheduler)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = min(options.jobs or cores or 1, options.games, _MAX_JOBS)
    return workers(jobs) if jobs > 1 else contextlib.nullcontext()
