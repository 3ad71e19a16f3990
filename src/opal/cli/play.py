"""`opal` with no subcommand: the dungeon game."""

import gc
from argparse import SUPPRESS, Namespace
from itertools import islice
from pathlib import Path

from opal import api
from opal.cli import naming, sources
from opal.cli.messages import complain, say, version
from opal.cli.options import GAME_ID, SUBCOMMANDS, Parser
from opal.cli.screen import CRASHED, load_config, on_screen
from opal.content.templates import Template
from opal.core.spelling import nearest
from opal.engine.game import Game
from opal.storage import journal_folder, recovery, saves
from opal.storage.files import SaveError
from opal.storage.journal import Journal
from opal.storage.recovery import Reopened
from opal.terminal.console import check_terminal
from opal.ui import app
from opal.ui.modes.session import Settings
from opal.ui.text import pages


def _parse(arguments: list[str]) -> Namespace:
    commands = "".join(f"\n  {name:9}{summary}" for name, summary in SUBCOMMANDS.items())
    parser = Parser(
        "opal",
        "Explore, wear what you find, and kill the boss. In the game, ? lists the keys.",
        f"commands (each has its own --help):{commands}\n\nexample:\n  opal -n 10 -o 12 -z moss",
        "opal [-ls] [-n count] [-o count] [-z seed] [option ...]\n       opal COMMAND ...",
    )
    parser.add_counts()
    parser.add_seed()
    parser.add_argument("-s", "--save", action="store_true", help="save when the program ends")
    parser.add_load("load the save")
    parser.add_argument(
        "--continue",
        dest="resume",
        nargs="?",
        default=False,
        type=GAME_ID,
        metavar="ID",
        help="resume an unfinished game (default: the latest)",
    )
    parser.add_content()
    parser.add_character()
    parser.add_argument(
        "--debug", action="store_true", help="enable the f (fog) and g (teleport) keys"
    )
    parser.add_argument(
        "--spawn",
        action="append",
        default=[],
        metavar="NAME",
        help="with --debug: put an entry beside the player",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("stray", nargs="*", help=SUPPRESS)
    options = parser.parse_args(["--help"] if arguments == ["help"] else arguments)
    for word in options.stray:
        if word in SUBCOMMANDS:
            parser.error(f"the command {word} must come first")
        meant = nearest(word, tuple(SUBCOMMANDS))
        advice = f"did you mean opal {meant}?" if meant else "opal --help lists them"
        parser.error(f"unknown command {word}; {advice}")
    if options.load and options.resume is not False:
        parser.error("-l and --continue each name a game; give one of them")
    if options.spawn and not options.debug:
        parser.error("--spawn needs --debug")
    return options


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.version:
        print(version())
        return 0

    config = load_config()
    path = sources.save_path(options)
    notices: list[str] = []
    game, reopened = _game(options, path, notices)
    if options.save:
        saves.check_writable(path)
    check_terminal()

    journal = Journal(game, reopened)
    settings = Settings(config.keymap, options.debug, lambda: _save(game, path), journal)
    session = app.begin(game, settings, notices)
    closing: list[str] = []
    failures: list[str] = []

    def finish(crashed: bool) -> None:
        # A crash may leave half a turn played. The journal has the last whole one.
        if options.save and not crashed:
            try:
                closing.append(_save(game, path))
            except SaveError as error:
                failures.append(str(error))
        journal.close(sound=not crashed)

    # A long look for garbage would hold up some key, so the collector takes many short ones.
    gc.freeze()
    gc.set_threshold(500)
    status = on_screen(lambda console: app.run(session, console), config, game.seed, finish)
    if status != CRASHED:
        closing[:0] = pages.farewell(game.view, game.outcome)
    if journal.trouble:
        complain(f"can't write the journal in {journal_folder.folder()}: {journal.trouble}")
    elif journal.path and not game.outcome:
        closing.append(f"To resume: opal --continue {journal.path.stem}")
    complain(*failures)
    say(*closing, f"seed: {game.seed}")
    return 1 if failures else status


def _game(options: Namespace, path: Path, notices: list[str]) -> tuple[Game, Reopened | None]:
    reopened = None
    if options.resume is not False:
        reopened = recovery.resume(options.resume)
        game = sources.carry_on(reopened.game, options, notices)
        notices += reopened.notices
    elif options.load:
        game = sources.loaded_game(api.read_save(path), options, notices)
        reopened = recovery.journal_ending_at(game)
    else:
        game = sources.new_game(options, notices)
        notices += [] if options.character else sources.other_players(game)
        for other, summary in islice(recovery.unfinished(), 1):
            notices.append(
                f"You have an unfinished game on floor {summary.depth}: "
                f"opal --continue {other.stem} resumes it."
            )
    entries: list[Template] = [*game.world.content.npcs, *game.world.content.objects]
    for name in options.spawn:
        game.spawn(naming.named(name, entries, "entry", sources.suggestion("list", options)))
    return game, reopened


def _save(game: Game, path: Path) -> str:
    kept = api.save(game, path)
    return f"Saved to {path}." + (f" What was there before is now {kept}." if kept else "")
