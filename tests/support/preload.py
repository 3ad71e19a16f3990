"""The work that the fork server does once, so that no run of the program has to."""

import gc
import importlib

import opal
from opal.storage.save import snapshot
from tests.support import fork_server  # noqa: F401

for name in ("play.dungeon", "play.menu", "play.replay", "author.list", "balance.sim"):
    importlib.import_module(f"opal.cli.commands.{name}")
for name in ("mine", "classic"):
    # The parsed files, the tables of geometry and the codec are each made once in a process.
    snapshot.to_plain(opal.Game(opal.load_content(pack=name), 0).world)
gc.freeze()  # Or the collector of each fork would touch, and so copy, all of this memory.
