"""`opal` with no subcommand: the dungeon game."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from opal.cli import lookup
from opal.cli.launch import load_content, open_game
from opal.cli.launch.full_screen import load_config
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.run_game import Sitting
from opal.cli.messages import version
from opal.content.model.pack import Content
from opal.content.model.templates import NamedTemplate
from opal.content.pack_paths import DEFAULT_PACK
from opal.engine.debug_spawn import spawnables
from opal.engine.game import Game
from opal.engine.model.run_record import RunKind
from opal.storage.journal import journal_folder, resume
from opal.storage.journal.resume import ResumedGame
from opal.storage.save import save_file
from opal.terminal.console import check_terminal
from opal.ui.config import Config


def main(arguments: list[str]) -> int:
    options = parse_game_options(arguments)
    if options.version:
        print(version())
        return 0

    config = load_config(options)
    if arguments in ([], ["--ascii"]) and journal_folder.journals():  # Not the very first run.
        from opal.cli.commands.play import menu  # That module is built on this one.

        return menu.main(arguments)
    return _play(options, config)


def start(arguments: list[str], config: Config) -> int:
    """Goes straight to the map, even with no arguments."""
    return _play(parse_game_options(arguments), config)


def _play(options: Namespace, config: Config) -> int:
    path = open_game.save_path(options)
    notices: list[str] = []
    game, reopened = _game(options, path, notices)
    if options.save:
        save_file.check_writable(path)
    check_terminal()
    return Sitting(config, path, options.save, options.debug, options.skip_bad).play(
        game, reopened, notices
    )


def _game(options: Namespace, path: Path, notices: list[str]) -> tuple[Game, ResumedGame | None]:
    reopened = None
    if options.daily:
        _choose_daily(options)
    if options.resume is not False:
        reopened = resume.resume_game(options.resume)
        game = open_game.carry_on(reopened.game, options, notices)
        notices += reopened.notices
    elif options.load:
        game = open_game.loaded_game(save_file.read(path), options, notices)
        reopened = resume.journal_ending_at(game)
    else:
        game = open_game.new_game(options, notices, keep=True)
        if options.daily or options.debug:
            game.world.run_kind = RunKind.DAILY if options.daily else RunKind.DEBUG
        notices += [] if options.character else open_game.other_players_notice(game)
        for other, summary in islice(resume.unfinished_games(), 1):
            notices.append(
                f"You have an unfinished game at depth {summary.depth}: "
                f"opal --continue {other.stem} resumes it."
            )
    for name in options.spawn:
        game.spawn(_to_spawn(name, game.view.content, options))
    return game, reopened


def _to_spawn(name: str, content: Content, options: Namespace) -> NamedTemplate:
    """Finds the entry that --spawn means. Part of a name means an NPC or an object first."""
    things: Sequence[NamedTemplate] = [*content.npcs, *content.objects]
    exact = [each for each in spawnables(content) if each.name.casefold() == name.casefold()]
    if exact or not any(name.casefold() in each.name.casefold() for each in things):
        things = spawnables(content)
    listing = load_content.suggested_command("list", options)
    return lookup.find_entry(name, things, "NPC, object, tile or status", listing)


def _choose_daily(options: Namespace) -> None:
    """Has the options resume today's game, if it was left unfinished, or else start it."""
    today = datetime.now(UTC).date().isoformat()
    for path, summary in () if options.character else resume.unfinished_games():
        if summary.standing is RunKind.DAILY and summary.seed == today:
            options.resume = int(path.stem)
            return
    options.seed, options.pack = today, DEFAULT_PACK
