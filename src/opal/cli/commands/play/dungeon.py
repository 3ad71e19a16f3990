"""`opal` with no subcommand: the dungeon game."""

from opal.cli.launch.full_screen import load_config
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.run_game import play
from opal.cli.messages import VERSION_LINE
from opal.storage.journal import journal_folder


def main(arguments: list[str]) -> int:
    options = parse_game_options(arguments)
    if options.version:
        print(VERSION_LINE)
        return 0
    config = load_config(options)
    if arguments in ([], ["--ascii"]) and journal_folder.journals():  # Not the very first run.
        from opal.cli.commands.play import menu  # A game with options doesn't wait for this.

        return menu.main(arguments)
    return play(options, config)
