"""Learns what can stand at a place in a field's value, by trying things on the field's reader.

So the server has no table of its own, and a new field or word needs nothing here.
"""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from opal.content.link.references import is_built_in, references_in
from opal.content.model.grammar_tables import GRAMMAR
from opal.content.model.vocabulary import TILE_EVENTS, CounterEvent, TriggerEvent
from opal.content.parse.entries import Entry
from opal.content.parse.fields import COUNTERS, TILES, EntryKind
from opal.content.parse.lark_parser import CURSOR, BadValueError, CursorReached
from opal.content.parse.quoted_names import quoted
from opal.content.parse.readers.keywords import OwnNames
from opal.content.problems import ProblemLog, Span
from opal.lsp import manual

# These kinds of name have no entries. An event is an element, and so may be what is resisted.
ELEMENT, EVENT, RESISTED, POOL = "element", "event", "resisted", "pool"

_BLANK = "qxq"  # It stands for any name, and is like no word of the language.
# Ways to finish a line that stops short, as `DO ADD rage` and `PLAY throw salve` do.
_ENDINGS = ("", " x", " 1", " ABOVE 1", " AT x")
_EVENTS: dict[str, Iterable[str]] = {TILES.key: TILE_EVENTS, COUNTERS.key: CounterEvent}


class Name(NamedTuple):
    """A name in a value. `kind` is the key of a kind of entry, or one of the four above."""

    kind: str
    text: str
    span: Span
    is_built_in: bool = False  # It means something even if no entry has it, as GOLD does.


class Opening(NamedTuple):
    """A kind of name that can come next, or be continued."""

    kind: str
    start: int  # Where in the value the name begins.
    ending: str  # What would finish the line after it.


@dataclass(frozen=True)
class FieldReader:
    """Reads values of one field, as they would be read in a pack with some names."""

    kind: EntryKind
    key: str
    own: OwnNames

    def __hash__(self) -> int:
        return hash((self.kind.key, self.key, self.own))

    def names(self, value: str) -> list[Name] | None:
        """Returns the names in a value, or None if it has a mistake."""
        entry = Entry(self.kind, Span(1, 1, ""), ProblemLog(""))
        span = entry.spans[self.key] = Span(1, 1, value)
        try:
            entry.add_line(self.key, self._read(span), span)
        except BadValueError:
            return None
        return [*names_in(entry)]

    def kind_at(self, value: Span, piece: Span) -> str | None:
        """Returns the kind of name that a piece of a value would be, if it were any other word."""
        names = self.names(_replaced(value, piece, _BLANK)) or ()
        return next((name.kind for name in names if name.text == _BLANK), None)

    def is_language(self, value: Span, word: Span) -> bool:
        """Says whether a word that is in no name is the language's, and not a part of some text."""
        is_known = word.text.upper() in vocabulary()
        return is_known and not _takes_any_text(self, _replaced(value, word, _BLANK))

    def endings(self, before: str) -> list[str]:
        """Returns ways to finish a value. A trigger's head needs its colon and a step as well."""
        lacks_step = ":" in self.kind.fields[self.key].example and ":" not in before
        return [ending + ": x" * lacks_step for ending in _ENDINGS]

    def spelling_of(self, word: str) -> str:
        """Returns a word in lower case if the field's example is so, as that of PLAY is."""
        first = self.kind.fields[self.key].example.partition(" ")[0]
        is_lower = first.islower() and first.upper() in self._keywords_after("")
        return word.lower() if is_lower and word != "AT" else word

    def openings(self, before: str) -> list[Opening]:
        """Returns the kinds of name that can follow the start of a value."""
        found: dict[tuple[str, int], Opening] = {}
        blank = _BLANK + '"' * (before.count('"') % 2)
        for ending in self.endings(before):
            for name in self.names(before + blank + ending) or ():
                if name.text.endswith(blank):
                    start = len(before + blank) - len(name.text)
                    found.setdefault((name.kind, start), Opening(name.kind, start, ending))
        return [*found.values()]

    def words_after(self, before: str) -> list[str]:
        """Returns the words of the language that can follow the start of a value."""
        if any(opening.kind == EVENT for opening in self.openings(before)):
            return sorted(_EVENTS.get(self.kind.key, TriggerEvent))
        return sorted({*self._keywords_after(before), *_fixed_words_after(self, before)})

    def written(self, name: str, value: Span, piece: Span) -> str:
        """Returns a name as it must be written in place of a piece of a value: bare, or quoted."""
        for form in (name, quoted(name)):
            names = self.names(_replaced(value, piece, form)) or ()
            if any(each.text.casefold() == form.casefold() for each in names):
                return form
        return name

    def _read(self, value: Span) -> object:
        spec = self.kind.fields[self.key]
        if not value.text and spec.example:
            raise BadValueError(value, "")
        own = replace(self.own, counters=self.own.counters | {_BLANK, CURSOR})
        return spec.reread(value, own) if spec.reread else spec.read(value)

    def _keywords_after(self, before: str) -> list[str]:
        try:
            with contextlib.suppress(BadValueError):
                self._read(Span(1, 1, before + CURSOR))
        except CursorReached as cursor:
            return cursor.keywords
        return []


@cache
def vocabulary() -> frozenset[str]:
    """Returns the capitals of the grammar and the manual, which hold every word of the language."""
    return frozenset(manual.CAPITALS.findall(GRAMMAR)) | manual.words_in_capitals()


def names_in(entry: Entry) -> Iterator[Name]:
    """Yields the names in the lines of an entry, apart from its NAME and LIKE."""
    for reference in references_in(entry):
        kind, text, span = reference
        yield Name(kind.key, text, span, is_built_in(reference, entry))
    yield from (Name(*mention, span) for mention, span in entry.removals)
    for mention, span in entry.mentions:
        if mention.kind in (ELEMENT, EVENT, RESISTED, POOL):
            yield Name(*mention, span)


def _replaced(value: Span, piece: Span, text: str) -> str:
    start = piece.column - value.column
    return value.text[:start] + text + value.text[start + len(piece.text) :]


@lru_cache(maxsize=4096)  # Each key asks again about every line of the file.
def _takes_any_text(reader: FieldReader, value: str) -> bool:
    """Says whether the blank in a value is read as mere text, as it is after SAY."""
    names = reader.names(value)
    return names is not None and not any(_BLANK in name.text for name in names)


@lru_cache(maxsize=256)
def _fixed_words_after(reader: FieldReader, before: str) -> list[str]:
    """Returns the words that the grammar leaves to the reader, such as colours and ANY."""
    endings = reader.endings(before)
    if any(_takes_any_text(reader, before + _BLANK + ending) for ending in endings):
        return []

    def fits(word: str, ending: str) -> bool:
        names = reader.names(before + word + ending)
        pieces = (each.text.upper().split() for each in names or () if not each.is_built_in)
        return names is not None and not any(word in each for each in pieces)

    # A word is finished as a name would be there, or else as the field's example is.
    rest = reader.kind.fields[reader.key].example.partition(" ")[2]
    usual = {opening.ending for opening in reader.openings(before)}
    usual = usual or {f" {rest}" if rest and not before else endings[0]}
    # A few need more after them. To try every ending on every word would hold up the editor.
    few = {
        *manual.CAPITALS.findall(manual.about_field(reader.kind, reader.key) + " ".join(endings))
    }
    trials = [*product(vocabulary(), usual), *product(few, endings)]
    return [str(word) for word, ending in trials if fits(word, ending)]
