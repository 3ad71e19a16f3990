"""`opal menu`: the title screen, and what is chosen on it."""

import importlib
from functools import cache, partial

from opal.cli import play, sources
from opal.cli.options import Parser
from opal.cli.screen import load_config, on_screen
from opal.content import finding
from opal.content.pack import Content
from opal.storage import scores
from opal.storage.files import home
from opal.terminal import loop
from opal.ui.modes.title import Title

_TASKS = "task-"  # Such packs are for programs.


def main(arguments: list[str]) -> int:
    parser = Parser.of("menu", "")
    parser.add_ascii()
    config = load_config(parser.parse_args(arguments))
    content_of = cache(_content_of)
    while True:
        title = Title(config.keymap, [*scores.listings()], _packs(), content_of)
        status = on_screen(partial(loop.run, title), config)
        if status or not title.choice:
            return status
        command, options = title.choice
        if command == "play":
            return play.start(options, config)
        if status := importlib.import_module(f"opal.cli.{command}").main(options + arguments):
            return int(status)


def _packs() -> dict[str, list[str]]:
    """Returns the options that choose each game, by a name for it. The usual one is first."""
    loose = sources.source_of(play.parse([]))
    packs: dict[str, list[str]] = (
        {"your loose files": []} if loose.npc_desc or loose.obj_desc else {}
    )
    by_path = {path: name for name, path in finding.named_packs(home() / "packs").items()}
    names = sorted(by_path.values(), key=lambda name: name != finding.DEFAULT_PACK)
    return packs | {name: [f"--pack={name}"] for name in names if not name.startswith(_TASKS)}


def _content_of(*options: str) -> Content:
    return sources.content_for(play.parse([*options]), [], keep=True)
