"""The work that the fork server does once, so that no run of the program has to."""

import gc
import importlib

import opal
from tests.support import fork_server  # noqa: F401

for name in ("play.dungeon", "play.menu", "play.replay", "author.list", "balance.sim"):
    importlib.import_module(f"opal.cli.commands.{name}")
for name in ("mine", "classic"):
    opal.load_content(pack=name)  # A bundled file is parsed once in a process.
gc.freeze()  # Or the collector of each fork would touch, and so copy, all of this memory.
