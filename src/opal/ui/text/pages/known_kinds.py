"""The page of the kinds of object that the player has learnt to know by their looks."""

from opal.content.model.vocabulary import ObjectType
from opal.core import text
from opal.engine.knowledge.view import View
from opal.terminal.frame import DIM, PLAIN, Line
from opal.ui import glyphs
from opal.ui.text.wrap import paragraphs, section


def known_kinds_page(view: View, columns: int) -> list[Line]:
    """Lists each known kind beside its look, type by type."""
    if not view.content.game.looks:
        return paragraphs("In this game, you know every object at sight.", columns)
    if not view.discoveries:
        return paragraphs("None yet. Use, wear or identify an object to learn its kind.", columns)
    width = min(columns // 2, max(text.width(kind.name) for _, kind in view.discoveries))
    lines: list[Line] = []
    for type_ in ObjectType:
        known = [(look, kind) for look, kind in view.discoveries if kind.type is type_]
        rows: list[Line] = [
            [glyphs.object_glyph(kind), (f" {text.pad(kind.name, width)}  ", PLAIN), (look, DIM)]
            for look, kind in sorted(known, key=lambda pair: pair[1].name)
        ]
        total = sum(kind.type is type_ for kind in view.content.objects)
        lines += section(f"{type_.capitalize()}: {len(known)} of {total}", rows)
    return lines[:-1]
