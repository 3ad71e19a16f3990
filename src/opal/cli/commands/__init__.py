"""The subcommands. Each is a module with a `main`, which is imported only when it runs."""

import importlib

_GROUPS = {
    "play": ("dungeon", "menu", "games", "replay", "inquest", "wumpus", "hunt"),
    "author": ("new", "init", "check", "convert", "list", "map"),
    "balance": ("duel", "sim", "compare", "tune"),
}


def run_subcommand(name: str, arguments: list[str]) -> int:
    """Imports a subcommand and runs it. Returns its exit status."""
    group = next(group for group, names in _GROUPS.items() if name in names)
    return int(importlib.import_module(f"{__name__}.{group}.{name}").main(arguments))
