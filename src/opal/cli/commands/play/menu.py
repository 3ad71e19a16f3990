"""`opal menu`: the title screen, and what is chosen on it."""

from functools import cache, partial

from opal.cli.commands import run_subcommand
from opal.cli.commands.play import dungeon
from opal.cli.launch.full_screen import load_config, run_full_screen
from opal.cli.launch.title_screen import content_of_choice, pack_choices
from opal.cli.options import Parser
from opal.storage import scores
from opal.terminal import loop
from opal.ui.title.screen import TitleScreen


def main(arguments: list[str]) -> int:
    parser = Parser.of("menu", "")
    parser.add_ascii()
    config = load_config(parser.parse_args(arguments))
    content_of = cache(content_of_choice)
    while True:
        title = TitleScreen(config.keymap, [*scores.listings()], pack_choices(), content_of)
        status = run_full_screen(partial(loop.run, title), config)
        if status or not title.choice:
            return status
        command, options = title.choice
        if command == "play":
            return dungeon.start(options, config)
        if status := run_subcommand(command, options + arguments):
            return int(status)
