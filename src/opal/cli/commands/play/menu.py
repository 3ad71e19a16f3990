"""`opal menu`: the title screen, and the command that is chosen on it."""

from functools import cache

from opal.cli.commands import run_subcommand
from opal.cli.launch.full_screen import load_config, run_full_screen
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.run_game import play
from opal.cli.launch.title_screen import content_of_choice, pack_choices
from opal.cli.options import Parser
from opal.storage import scores
from opal.ui.title.screen import TitleScreen


def main(arguments: list[str]) -> int:
    parser = Parser.of("menu", "")
    parser.add_ascii()
    config = load_config(parser.parse_args(arguments))
    content_of = cache(content_of_choice)
    while True:
        title = TitleScreen(config.keymap, [*scores.listings()], pack_choices(), content_of)
        status = run_full_screen(title, config)
        if status or not title.choice:
            return status
        command, options = title.choice
        if command == "play":
            return play(parse_game_options(options), config)
        if status := run_subcommand(command, options + arguments):
            return status
