"""The entries that an entry names."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from opal.content.model.pack_tests import HP
from opal.content.model.steps import Condition, Step, Trigger
from opal.content.model.templates import BUILT_IN_COUNTERS
from opal.content.model.vocabulary import ANY, NO_TILE
from opal.content.parse.entries import Entry
from opal.content.parse.fields import (
    COUNTERS,
    EFFECTS,
    MODES,
    NPCS,
    OBJECTS,
    PLAYERS,
    REGIONS,
    STATUSES,
    TESTS,
    TILES,
    EntryKind,
)
from opal.content.problems import Span

_NAMED_KINDS = NPCS, MODES, PLAYERS, COUNTERS, STATUSES, EFFECTS, REGIONS, TILES
_KIND_BY_MENTION = {kind.key: kind for kind in _NAMED_KINDS}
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


def is_built_in(reference: Reference, entry: Entry) -> bool:
    """Says whether a name that no entry has means something all the same, as GOLD and ANY do."""
    word = reference.name.upper()
    if entry.kind is TESTS and (reference.kind.key, word) in (("counter", HP), ("tile", NO_TILE)):
        return True
    if reference.kind is COUNTERS:
        return any(word == counter.name for counter in BUILT_IN_COUNTERS)
    groups = entry.values.get("groups", ())
    is_in_group = any(group.name.upper() == ANY for group in groups)
    return reference.kind is NPCS and word == ANY and not is_in_group


def step_in(key: str, value: object) -> Step | None:
    """Returns the step of a DO or an ON line."""
    match key, value:
        case "DO", (Step() as step,):
            return step
        case "ON", (Trigger(steps=(step,)),):
            return step
    return None


def conditions_in(key: str, value: Any) -> tuple[Condition, ...]:
    """Returns the conditions of an ON or an ONLY line."""
    if key == "ON":
        return tuple(value[0].conditions)
    return tuple(value[0]) if key == "ONLY" else ()
