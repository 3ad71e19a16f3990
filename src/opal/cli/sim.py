"""`opal sim`: the bot plays many games."""

import json
from argparse import Namespace
from functools import partial
from itertools import islice
from pathlib import Path

from opal.cli import batches, sim_plot, sim_report, sources, streams
from opal.cli.messages import say
from opal.cli.options import Parser
from opal.content.pack import Content
from opal.engine.game import Game
from opal.sim.bot import Bot
from opal.sim.report import Report
from opal.sim.runs import Referee
from opal.sim.skills import USUAL_SKILL


def main(arguments: list[str]) -> int:
    parser = Parser.of("sim", "--games 200 --plot balance.png")
    batches.add_options(parser, range(1, 10**9), 100)
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="draw the report too")
    parser.add_argument("--watch", action="store_true", help="watch the bot play the first seed")
    parser.add_content()
    parser.add_ascii()
    parser.add_json()
    options = parser.parse_args(arguments)
    if options.watch and (options.json or options.plot):
        parser.error("--watch makes no report, so it can't go with --json or --plot")
    if options.watch and options.scheduler:
        parser.error("--watch plays one game here, so it can't go with --scheduler")

    content = sources.content_aloud(options)
    character = sources.character_in(content, options)
    if options.watch:
        return _watch(content, character, options)
    if options.plot:
        sim_plot.check(options.plot)
    report = Report(content)
    with batches.playing(options, options.games) as play:
        for record in play(content, character, islice(batches.seeds(options), options.games)):
            report.add(record)
    with streams.while_read():
        if options.json:
            print(json.dumps(sim_report.as_json(report), indent=2))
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


def _watch(content: Content, character: str | None, options: Namespace) -> int:
    from opal.cli.screen import load_config, on_screen  # A report needs no screens.
    from opal.terminal import loop
    from opal.ui import app

    config = load_config(options)
    game = Game(content, next(batches.seeds(options)), options.npcs, options.objects, character)
    session = app.watch(game, config.keymap, Referee(game, Bot(options.skill)).next_command)
    status = on_screen(partial(loop.run, session), config, game.seed)
    say(f"seed: {game.seed}")
    return status
