"""The places at which each name of a pack is given or used, whatever errors the pack has."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opal.content.link.layers import key_of
from opal.content.parse.entries import Entry
from opal.content.parse.fields import STATUSES
from opal.content.parse.readers.keywords import OwnNames
from opal.content.problems import Span
from opal.lsp.field_reader import ELEMENT, EVENT, POOL, RESISTED, FieldReader, Name, names_in

Key = tuple[str, str]  # A kind, and a name in lower case.


class Occurrence(NamedTuple):
    """One place at which a name is written. An element is given by DAMAGE, and a pool by POOL."""

    key: Key
    entry: Entry
    span: Span
    is_definition: bool = False

    @property
    def path(self) -> str:
        return self.entry.report.path


def find_occurrences(entries: Sequence[Entry], own: OwnNames) -> list[Occurrence]:
    """Returns every name in some entries, in their order."""
    defined = {key_of(entry.kind, entry.name) for entry in entries}
    return [each for entry in entries for each in _occurrences_in(entry, defined, own)]


def _occurrences_in(entry: Entry, defined: set[Key], own: OwnNames) -> Iterator[Occurrence]:
    if entry.name and "NAME" in entry.spans:
        yield Occurrence(key_of(entry.kind, entry.name), entry, entry.spans["NAME"], True)
    like = entry.spans.get("LIKE")
    if like and "like" in entry.values:
        yield Occurrence(key_of(entry.kind, entry.values["like"]), entry, like)
    found: dict[Span, Occurrence] = {}
    pool_lines = {span.line for key, _, span in entry.lines if key == "POOL"}
    for name in names_in(entry):
        key = _key_of(name, defined)
        is_inherited = like and name.span.line == like.line
        if not is_inherited and (key in defined or not name.is_built_in):
            for span in _places_of(name, entry, own):
                gives = name.kind == ELEMENT or (name.kind == POOL and span.line in pool_lines)
                found[span] = Occurrence(key, entry, span, gives)
    yield from (found[span] for span in sorted(found))


def _key_of(name: Name, defined: set[Key]) -> Key:
    if name.kind == RESISTED and key_of(STATUSES, name.text) in defined:
        return key_of(STATUSES, name.text)
    return ELEMENT if name.kind in (EVENT, RESISTED) else name.kind, name.text.casefold()


def _places_of(name: Name, entry: Entry, own: OwnNames) -> list[Span]:
    """Returns where a name is in its line. Its words may recur, as in `ON fire: SAY A fire!`."""
    key, value = next((key, span) for key, _, span in entry.lines if span.line == name.span.line)
    if value.text.casefold().count(name.text.casefold()) == 1 and name.span != value:
        return [name.span]
    places, reader = find_words(name.text, value), FieldReader(entry.kind, key, own)
    if len(places) != 1:
        places = [place for place in places if reader.kind_at(value, place) == name.kind]
    return places or [name.span]


def find_words(name: str, span: Span) -> list[Span]:
    """Returns the places in a line at which the words of a name stand, in any letter case."""
    words = re.escape(name).replace('"', '""?')
    found = re.finditer(f'(?<![^ ,:"“]){words}(?![^ ,:"”])', span.text, re.IGNORECASE)
    return [span.part(*each.span()) for each in found]
