"""Loose files of NPCs or objects: the WORLD line that names their pack, and their headers."""

import re
from collections.abc import Collection, Sequence

from opal.content.parse.document import IGNORED_TEXT, Document
from opal.content.parse.fields import EntryKind
from opal.content.problems import unknown_word_message
from opal.core.spelling import closest_match

_HEADER = re.compile(rb"^\W*(?:OPAL|RLG327)\s+(\w+)\s+DESCRIPTION", re.MULTILINE | re.IGNORECASE)
_HEADER_WITHIN = 4096  # Bytes.


def resolve_world_line(document: Document, packs: Collection[str]) -> None:
    """Decides which line, if any, names a file's pack. The others that might have are headings.

    People head their entries with lines such as "World of pain" and "WORLD 1".
    """
    headings = []
    for line in document.world_lines:
        keyword, name = line.split()
        looks_like_pack = keyword.text.isupper() and name.text.islower() and " " not in name.text
        if not document.world and (looks_like_pack or name.text.casefold() in packs):
            document.world = line
            continue
        headings.append(f"# {line.text}")
        advice = ""
        may_guess = not (document.world or document.report.full_of_warnings)
        if may_guess and (meant := closest_match(name.text, (*packs,))):
            advice = f", or did you mean WORLD {meant}?"
        document.report.warn_of_loss(line, IGNORED_TEXT + advice)
    if document.entries:
        comments = document.entries[0].comments
        comments["BEGIN"] = headings + comments["BEGIN"]
    else:
        document.last_comments = headings + document.last_comments
    document.world_lines = []


def world_of(loose: Sequence[Document], packs: Collection[str]) -> str:
    """Returns the pack that some loose files name, or nothing if they name none."""
    chosen = ""
    for document in loose:
        if document.world is None:
            continue
        name = document.world.split()[1]
        if name.text.casefold() not in packs:
            document.report.error(name, unknown_word_message("pack", name, packs))
            document.complete = False  # Any name might have been that pack's.
        elif chosen and chosen.casefold() != name.text.casefold():
            document.report.error(name, f"the other file says WORLD {chosen}; make them agree")
        else:
            chosen = name.text
    return chosen


def has_header_of(data: bytes, kinds: Sequence[EntryKind]) -> bool:
    """Says whether a file of a pack is plainly of some kinds, and so needn't be parsed."""
    header = _HEADER.search(data[:_HEADER_WITHIN])
    return bool(header and any(header[1].decode().upper() in kind.words for kind in kinds))
