"""Runs a dungeon game on the terminal."""

from argparse import Namespace
from collections.abc import Sequence

from opal.cli.launch.full_screen import run_screens
from opal.cli.launch.game_runner import GameRunner
from opal.cli.launch.open_game import open_game, save_path, spawn_entries
from opal.engine.game import Game
from opal.storage.save import save_file
from opal.terminal.console import check_terminal
from opal.ui.config import Config


def play(options: Namespace, config: Config) -> int:
    """Opens the game that the options ask for, and plays it. Returns an exit status."""
    path = save_path(options)
    notices: list[str] = []
    game, resumed = open_game(options, notices)
    spawn_entries(game, options)
    if options.save:
        save_file.check_writable(path)
    check_terminal()
    debugging = options.debug, options.skip_bad, options.trace, options.floor or 1
    runner = GameRunner(config, path, options.save, *debugging)
    return run_screens(runner.run(game, resumed, notices), config)


def practise(game: Game, config: Config, notices: Sequence[str]) -> int:
    """Plays on from a moment of an old game, as a new one. Returns an exit status."""
    runner = GameRunner(config, save_file.default_path())
    return run_screens(runner.practise(game, notices), config)
