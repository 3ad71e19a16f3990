"""`opal` with no subcommand: the dungeon game."""

import contextlib
import sys
from argparse import SUPPRESS, Namespace
from pathlib import Path

from opal import api
from opal.cli import sources
from opal.cli.options import SUBCOMMANDS, Parser, complain
from opal.content.problems import nearest
from opal.content.templates import Template
from opal.core.text import printable
from opal.engine.game import Game
from opal.engine.spawning import spawn
from opal.storage import saves
from opal.storage.files import SaveError, home
from opal.terminal.console import check_terminal, open_console
from opal.terminal.device import Interrupted
from opal.ui import app, pages
from opal.ui.config import read_config
from opal.ui.session import Session, Settings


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
    parser.add_content()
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
    options = parser.parse_args(arguments)
    for word in options.stray:
        meant = nearest(word, tuple(name.upper() for name in SUBCOMMANDS))
        advice = f"did you mean opal {meant.lower()}?" if meant else "opal --help lists them"
        parser.error(
            f"the command {word} must come first"
            if word in SUBCOMMANDS
            else f"unknown command {word}; {advice}"
        )
    if options.spawn and not options.debug:
        parser.error("--spawn needs --debug")
    return options


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.version:
        from importlib.metadata import version  # Slow to import.

        print(f"opal {version('opal-roguelike')}")
        return 0

    config = read_config(home() / "config.toml")
    path = sources.save_path(options)
    notices: list[str] = []
    game = _game(options, path, notices)
    if options.save:
        saves.check_writable(path)
    check_terminal()

    settings = Settings(config.keymap, options.debug, lambda: _save(game, path))
    status = run(app.begin(game, settings, notices), config.theme)
    closing = [pages.farewell(game.view, game.outcome)]
    if options.save:
        try:
            closing.append(_save(game, path))
        except SaveError as error:
            complain(str(error))
            status = 1
    with contextlib.suppress(OSError):  # The terminal may be gone.
        print(*map(printable, closing), f"seed: {game.seed}", sep="\n", flush=True)
    return status


def _game(options: Namespace, path: Path, notices: list[str]) -> Game:
    if options.load:
        game = sources.loaded_game(saves.read(path), options, notices)
    else:
        game = sources.new_game(options, notices)
    entries: list[Template] = [*game.world.content.npcs, *game.world.content.objects]
    for name in options.spawn:
        spawn(game.world, sources.named(name, entries, "entry"))
    return game


def _save(game: Game, path: Path) -> str:
    kept = api.save(game, path)
    return f"Saved to {path}." + (f" What was there before is now {kept}." if kept else "")


def run(session: Session, theme: str) -> int:
    """Plays until the session ends in any way, and returns the exit status."""
    try:
        with open_console(theme) as console:
            app.run(session, console)
    except Interrupted as interruption:
        return 128 + interruption.signal
    except Exception:
        sys.excepthook(*sys.exc_info())
        complain(f"that is a bug in opal. Please report it, with the seed: {session.game.seed}")
        return 1
    return 0
