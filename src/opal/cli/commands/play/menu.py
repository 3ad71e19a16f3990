"""`opal menu`: the title screen, and the command that is chosen on it."""

from functools import cache

from opal.cli.commands import run_subcommand
from opal.cli.launch import load_content
from opal.cli.launch.full_screen import load_config, run_full_screen
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.run_game import play
from opal.cli.options import Parser
from opal.content import pack_paths
from opal.content.model.pack import Content
from opal.storage import scores
from opal.storage.files import home
from opal.ui.title.screen import TitleScreen

_TASK_PREFIX = "task-"  # Such packs are for bots to learn on.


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


def pack_choices() -> dict[str, list[str]]:
    """Returns the options that choose each game, by a name for it. The usual one is first."""
    by_path = {path: name for name, path in pack_paths.named_packs(home() / "packs").items()}
    names = sorted(by_path.values(), key=lambda name: name != pack_paths.DEFAULT_PACK)
    packs = {name: [f"--pack={name}"] for name in names if not name.startswith(_TASK_PREFIX)}
    source = load_content.source_of(parse_game_options([]))
    return {"your loose files": [], **packs} if source.npc_desc or source.obj_desc else packs


def content_of_choice(*options: str) -> Content:
    """Loads the content that one of `pack_choices` names."""
    return load_content.content_for(parse_game_options([*options]), [], keep=True)
