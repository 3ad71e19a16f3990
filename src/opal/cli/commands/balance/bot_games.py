"""What `opal sim`, `compare` and `tune` share: which games the bot plays, and where."""

import contextlib
import itertools
import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from decimal import Decimal
from functools import partial
from typing import Any

from opal.cli.extras import require_extra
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

Play = Callable[[Content, str | None, Iterable[str]], Iterator[GameRecord]]

_MOST_JOBS = 61  # Windows allows no more.


def add_options(parser: Parser, games: range, usual: int, about: str = "") -> None:
    """Adds the options that `seeds` and `playing` read."""
    count = whole_number(games.start, games.stop)
    parser.add_argument(
        "--games",
        type=count,
        default=usual,
        metavar="N",
        help=f"{about} (default: {usual})".strip(),
    )
    parser.add_seed("the first seed; the others count on from it (default: 0)")
    parser.add_counts()
    parser.add_character()
    parser.add_argument(
        "--skill",
        type=str.lower,
        choices=SKILLS,
        default=DEFAULT_SKILL,
        help=f"default: {DEFAULT_SKILL}",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs",
        type=whole_number(1, _MOST_JOBS),
        metavar="J",
        help="processes (default: all cores)",
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on a Dask cluster instead")


def seeds(options: Namespace) -> Iterator[str]:
    """Counts on for ever from the first seed: 7, 8, 9... or moss, moss1, moss2..."""
    yield (first := options.seed or "0")
    try:
        start, prefix = int(first), ""
    except ValueError:
        start, prefix = 0, first
    # Python refuses to write an int of over 4,300 digits, but writes any Decimal.
    yield from (f"{prefix}{Decimal(start + step)}" for step in itertools.count(1))


@contextlib.contextmanager
def playing(options: Namespace, total: int) -> Iterator[Play]:
    """Gives a function that has the bot play a pack as a player on some seeds, with one bar."""
    with interruptible(), _executor(options) as executor, _progress(total) as advance:

        def play(
            content: Content, character: str | None, chosen: Iterable[str]
        ) -> Iterator[GameRecord]:
            counts = options.npcs, options.objects
            game = partial(runner.play_out, content, Bot(options.skill), *counts, character)
            for record in tasks.play_all(game, chosen, executor):
                advance()
                yield record

        yield play


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each game. Games beyond the total get a new bar."""
    with contextlib.ExitStack() as bar:
        advance_bar, played = bar.enter_context(progress("Playing", total)), 0

        def advance() -> None:
            nonlocal advance_bar, played
            if played == total:
                bar.close()
                advance_bar, played = bar.enter_context(progress("Playing more", total)), 0
            played += 1
            advance_bar()

        yield advance


def outcomes(games: Sequence[GameRecord]) -> dict[str, Any]:
    """Says how some games went, under the keys that --json has for that."""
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
    jobs = min(options.jobs or cores or 1, options.games, _MOST_JOBS)
    return workers(jobs) if jobs > 1 else contextlib.nullcontext()
