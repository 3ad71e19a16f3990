"""`opal sim`: the bot plays many games."""

from argparse import Namespace
from functools import partial
from itertools import islice
from pathlib import Path

from opal.cli import streams
from opal.cli.commands.balance import bot_games
from opal.cli.launch import load_content
from opal.cli.messages import say
from opal.cli.options import Parser
from opal.cli.reports import sim_plot, sim_report
from opal.cli.reports.text import print_json
from opal.content.model.pack import Content
from opal.engine.game import Game
from opal.sim.batch.runner import Referee
from opal.sim.bot.bot import Bot
from opal.sim.bot.skills import DEFAULT_SKILL
from opal.sim.stats.report import Report


def main(arguments: list[str]) -> int:
    parser = Parser.of("sim", "--games 200 --plot balance.png")
    bot_games.add_options(parser, range(1, 10**9), 100)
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

    content = load_content.content_with_warnings(options)
    character = load_content.chosen_character(content, options)
    if options.watch:
        return _watch(content, character, options)
    if options.plot:
        sim_plot.check(options.plot)
    report = Report(content)
    with bot_games.bot_player(options, options.games) as play:
        for record in play(content, character, islice(bot_games.seeds(options), options.games)):
            report.add(record)
    with streams.ignore_broken_pipe():
        if options.json:
            print_json(sim_report.as_json(report))
        else:
            sim_report.print_report(report, partial(_watch_command, options))
    if options.plot:
        sim_plot.draw(report, options.plot)
    return 0


def _watch_command(options: Namespace, seed: str) -> str:
    flags = {"-z": seed, "-n": options.npcs, "-o": options.objects, "--as": options.character}
    flags["--mode"] = options.mode
    flags["--skill"] = None if options.skill == DEFAULT_SKILL else options.skill
    words = [word for flag, value in flags.items() if value is not None for word in (flag, value)]
    return load_content.suggested_command("sim", options, "--watch", *words)


def _watch(content: Content, character: str | None, options: Namespace) -> int:
    # A report needs no screens.
    from opal.cli.launch.full_screen import load_config, run_full_screen
    from opal.ui import app

    config = load_config(options)
    game = Game(content, next(bot_games.seeds(options)), options.npcs, options.objects, character)
    session = app.watch(game, config.keymap, Referee(game, Bot(options.skill)).next_command)
    status = run_full_screen(session, config, game.seed)
    say(f"seed: {game.seed}")
    return status
