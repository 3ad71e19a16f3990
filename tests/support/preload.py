"""The work that the fork server does once, so that no run of the program has to."""

import importlib

import opal
from tests.support import fork_server  # noqa: F401

for name in ("dungeon", "menu", "replay"):
    importlib.import_module(f"opal.cli.commands.play.{name}")
opal.load_content(pack="classic")  # This builds the parser.
