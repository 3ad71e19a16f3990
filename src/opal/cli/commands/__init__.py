"""The subcommands. Each is a module with a `main`, and has a row in `options.SUBCOMMANDS`."""

import importlib

from opal.cli.options import SUBCOMMANDS


def run_subcommand(name: str | None, arguments: list[str]) -> int:
    """Imports a subcommand, or the dungeon game for None, and runs it. Returns its exit status."""
    module = f"{SUBCOMMANDS[name][0]}.{name}" if name else "play.dungeon"
    return int(importlib.import_module(f"{__name__}.{module}").main(arguments))
