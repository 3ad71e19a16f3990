"""Makes a stack of entries from finished content, so that more names can be checked against it."""

from opal.content.link.layers import LayerStack, PackLayer
from opal.content.model.pack import Content
from opal.content.parse.document import Document
from opal.content.parse.encoding import WHOLE_FILE
from opal.content.parse.entries import Entry
from opal.content.parse.fields import GAMES, WORLD, kind_of
from opal.content.problems import ProblemLog


def stack_of(content: Content) -> LayerStack:
    """Returns one layer with an entry for each template. The entries have names, but no lines."""
    report = ProblemLog("", thorough=True)
    entries = [
        Entry(kind_of(each), WHOLE_FILE, report, each, {"name": each.name}, {"NAME": WHOLE_FILE})
        for each in content.entries()
    ]
    game = next(entry for entry in entries if entry.kind is GAMES)
    game.values["slots"], game.spans["SLOTS"] = content.game.slots, WHOLE_FILE
    return LayerStack([PackLayer([Document(WORLD, report, entries)])])
