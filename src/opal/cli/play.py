"""`opal` with no subcommand: the dungeon game."""

from argparse import SUPPRESS, Namespace
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from opal.cli import naming, sources, starting
from opal.cli.messages import version
from opal.cli.options import GAME_ID, SUBCOMMANDS, Parser
from opal.cli.screen import load_config
from opal.cli.sitting import Sitting
from opal.content.finding import DEFAULT_PACK
from opal.content.pack import Content
from opal.content.templates import Named
from opal.core.spelling import nearest
from opal.engine.debugging import spawnables
from opal.engine.game import Game
from opal.engine.model.chronicle import Standing
from opal.storage import journal_folder, recovery, saves
from opal.storage.recovery import Reopened
from opal.terminal.console import check_terminal
from opal.ui.config import Config

_NOT_DAILY = {
    "seed": "-z",
    "npcs": "-n",
    "objects": "-o",
    "load": "-l",
    "resume": "--continue",
    "pack": "--pack",
    "npc_desc": "--npc-desc",
    "obj_desc": "--obj-desc",
    "debug": "--debug",
}


def parse(arguments: list[str]) -> Namespace:
    """Reads the game's options, and exits with advice if they don't go together."""
    commands = "".join(f"\n  {name:9}{summary}" for name, summary in SUBCOMMANDS.items())
    parser = Parser(
        "opal",
        "Explore, wear what you find, and win. In the game, ? lists the keys.",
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
    parser.add_argument("--daily", action="store_true", help="play today's seed, as everyone does")
    parser.add_content()
    parser.add_character()
    parser.add_argument(
        "--debug", action="store_true", help="enable the keys f (fog), g (teleport) and R (reload)"
    )
    parser.add_argument(
        "--spawn",
        action="append",
        default=[],
        metavar="NAME",
        help="with --debug: make an NPC, object or tile, or give a status",
    )
    parser.add_ascii()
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
    if options.daily:
        for name, flag in _NOT_DAILY.items():
            if getattr(options, name) is not parser.get_default(name):
                parser.error(f"--daily is the same game for everyone, so it can't go with {flag}")
    return options


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    if options.version:
        print(version())
        return 0

    config = load_config(options)
    if arguments in ([], ["--ascii"]) and journal_folder.journals():  # Not the very first run.
        from opal.cli import menu  # That module is built on this one.

        return menu.main(arguments)
    return _play(options, config)


def start(arguments: list[str], config: Config) -> int:
    """Goes straight to the map, even with no arguments."""
    return _play(parse(arguments), config)


def _play(options: Namespace, config: Config) -> int:
    path = starting.save_path(options)
    notices: list[str] = []
    game, reopened = _game(options, path, notices)
    if options.save:
        saves.check_writable(path)
    check_terminal()
    return Sitting(config, path, options.save, options.debug, options.skip_bad).play(
        game, reopened, notices
    )


def _game(options: Namespace, path: Path, notices: list[str]) -> tuple[Game, Reopened | None]:
    reopened = None
    if options.daily:
        _choose_daily(options)
    if options.resume is not False:
        reopened = recovery.resume(options.resume)
        game = starting.carry_on(reopened.game, options, notices)
        notices += reopened.notices
    elif options.load:
        game = starting.loaded_game(saves.read(path), options, notices)
        reopened = recovery.journal_ending_at(game)
    else:
        game = starting.new_game(options, notices, keep=True)
        if options.daily or options.debug:
            game.world.standing = Standing.DAILY if options.daily else Standing.DEBUG
        notices += [] if options.character else starting.other_players(game)
        for other, summary in islice(recovery.unfinished(), 1):
            notices.append(
                f"You have an unfinished game at depth {summary.depth}: "
                f"opal --continue {other.stem} resumes it."
            )
    for name in options.spawn:
        game.spawn(_to_spawn(name, game.view.content, options))
    return game, reopened


def _to_spawn(name: str, content: Content, options: Namespace) -> Named:
    """Finds the entry that --spawn means. Part of a name means an NPC or an object first."""
    things: Sequence[Named] = [*content.npcs, *content.objects]
    exact = [each for each in spawnables(content) if each.name.casefold() == name.casefold()]
    if exact or not any(name.casefold() in each.name.casefold() for each in things):
        things = spawnables(content)
    listing = sources.suggestion("list", options)
    return naming.named(name, things, "NPC, object, tile or status", listing)


def _choose_daily(options: Namespace) -> None:
    """Has the options resume today's game, if it was left unfinished, or else start it."""
    today = datetime.now(UTC).date().isoformat()
    for path, summary in () if options.character else recovery.unfinished():
        if summary.standing is Standing.DAILY and summary.seed == today:
            options.resume = int(path.stem)
            return
    options.seed, options.pack = today, DEFAULT_PACK
