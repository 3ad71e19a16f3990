"""The entries that an entry names."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opal.content.model.vocabulary import NO_TILE
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, NPCS, OBJECTS, REGIONS, STATUSES, TILES, EntryKind
from opal.content.problems import Span

_KIND_BY_MENTION = {kind.key: kind for kind in (NPCS, STATUSES, EFFECTS, REGIONS, TILES)}
_KIND_BY_MENTION["object"] = OBJECTS


class Reference(NamedTuple):
    """A name that must be that of an entry of some kind, and where it is written."""

    kind: EntryKind
    name: str
    span: Span


def references_in(entry: Entry) -> Iterator[Reference]:
    """Yields the names in an entry that refer to other entries, as elements and events don't."""
    becomes = {OBJECTS.key: OBJECTS, TILES.key: TILES}.get(entry.kind.key, NPCS)
    for mention, span in entry.mentions:
        if mention.kind in _KIND_BY_MENTION:
            yield Reference(_KIND_BY_MENTION[mention.kind], mention.name, span)
        elif mention.kind == "name" and not (becomes is TILES and mention.name.upper() == NO_TILE):
            yield Reference(becomes, mention.name, span)


def mentioned_names(kind: str, entries: Iterable[Entry]) -> set[str]:
    """Returns the names that some entries give for one kind of mention, such as `element`."""
    return {each.name for entry in entries for each, _ in entry.mentions if each.kind == kind}
