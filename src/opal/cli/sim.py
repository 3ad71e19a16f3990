"""`opal sim`: the bot plays many games."""

import contextlib
import json
import os
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Executor
from decimal import Decimal
from functools import partial
from pathlib import Path

from opal import api
from opal.cli import sim_plot, sim_report, sources, streams
from opal.cli.messages import say
from opal.cli.options import Parser, whole_number
from opal.cli.output import progress
from opal.content.pack import Content
from opal.engine.game import Game
from opal.sim.bot import Bot
from opal.sim.runs import Referee
from opal.sim.skills import SKILLS, USUAL_SKILL
from opal.sim.workers import workers
from opal.terminal.signals import interruptible

_MOST_JOBS = 61  # Windows allows no more.


def main(arguments: list[str]) -> int:
    parser = Parser.of("sim", "--games 200 --plot balance.png")
    parser.add_argument(
        "--games", type=whole_number(1, 10**9), default=100, metavar="N", help="default: 100"
    )
    parser.add_seed("the first seed; the others count on from it (default: 0)")
    parser.add_counts()
    parser.add_argument(
        "--jobs",
        type=whole_number(1, _MOST_JOBS),
        metavar="J",
        help="processes (default: all cores)",
    )
    parser.add_argument(
        "--skill",
        type=str.lower,
        choices=SKILLS,
        default=USUAL_SKILL,
        help=f"default: {USUAL_SKILL}",
    )
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="draw the report too")
    parser.add_argument("--watch", action="store_true", help="watch the bot play the first seed")
    parser.add_content()
    parser.add_character()
    parser.add_ascii()
    parser.add_json()
    options = parser.parse_args(arguments)
    if options.watch and (options.json or options.plot):
        parser.error("--watch makes no report, so it can't go with --json or --plot")

    content = sources.content_aloud(options)
    character = sources.character_in(content, options)
    if options.watch:
        return _watch(content, character, options)
    if options.plot:
        sim_plot.check(options.plot)
    with (
        interruptible(),
        _workers(options) as executor,
        progress("Playing", options.games) as advance,
    ):
        report = api.simulate(
            content,
            _seeds(options.seed or "0", options.games),
            npcs=options.npcs,
            objects=options.objects,
            player=Bot(options.skill),
            executor=executor,
            on_game=advance,
            character=character,
        )
    with streams.while_read():
        if options.json:
            print(json.dumps(sim_report.plain(report), indent=2))
        else:
            sim_report.print_report(report, partial(_watch_command, options))
    if options.plot:
        sim_plot.draw(report, options.plot)
    return 0


def _watch_command(options: Namespace, seed: str) -> str:
    flags = {"-z": seed, "-n": options.npcs, "-o": options.objects, "--as": options.character}
    flags["--skill"] = None if options.skill == USUAL_SKILL else options.skill
    words = [word for flag, value in flags.items() if value is not None for word in (flag, value)]
    return sources.suggestion("sim", options, "--watch", *words)


def _seeds(first: str, count: int) -> Iterator[str]:
    """Counts on from the first seed: 7, 8, 9... or moss, moss1, moss2..."""
    yield first
    try:
        start, prefix = int(first), ""
    except ValueError:
        start, prefix = 0, first
    # Python refuses to write an int of over 4,300 digits, but writes any Decimal.
    yield from (f"{prefix}{Decimal(start + step)}" for step in range(1, count))


def _workers(options: Namespace) -> contextlib.AbstractContextManager[Executor | None]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = min(options.jobs or cores or 1, options.games, _MOST_JOBS)
    return workers(jobs) if jobs > 1 else contextlib.nullcontext()


def _watch(content: Content, character: str | None, options: Namespace) -> int:
    from opal.cli.screen import load_config, on_screen  # A report needs no screens.
    from opal.ui import app
    from opal.ui.modes.session import Session, Settings
    from opal.ui.modes.watching import Watching

    config = load_config(options)
    game = Game(content, options.seed or "0", options.npcs, options.objects, character)
    session = Session(game, Settings(config.keymap))
    session.open(Watching(session, Referee(game, Bot(options.skill)).next_command))
    status = on_screen(lambda console: app.run(session, console), config, game.seed)
    say(f"seed: {game.seed}")
    return status
