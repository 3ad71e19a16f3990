"""Names that hold a comma, a colon or a word such as OR, where they stand among other words.

Quotes may go round any name. A line is read with them, since an entry's NAME may have them too,
and they come off once every name is known. In a list, a name with commas needs none.
"""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from opal.content.model.pack_tests import Do
from opal.content.model.steps import CounterValue, Step, Trigger
from opal.content.model.templates import LegendLine, Plus
from opal.content.parse.entries import Entry
from opal.content.parse.fields import OBJECTS, STATUSES, Field
from opal.content.parse.lark_parser import BadValueError
from opal.content.parse.readers.keywords import OwnNames, plain_name
from opal.content.problems import Span

MAX_COMMAS = 5  # In a name that stands in a list without quotes.

_QUOTED = re.compile('"((?:[^"]|"")+)"|“([^“”]+)”')
LIST_FIELDS = frozenset(
    {"CARRY", "EFFECT", "FOR", "GRANT", "REGION", "REMOVE", "RESIST", "SKILL", "WEAR"}
)

_Pieces = tuple[str, ...]  # Of a name in lower case, cut at its commas.


def quoted(name: str) -> str:
    """Returns a name in quotes, with any of its own doubled."""
    return '"' + name.replace('"', '""') + '"'


def written_lines(field: Field, value: Any) -> list[str]:
    """Writes the value of a field, with quotes round each name that would otherwise be misread."""
    if misread := Counter(mention.name for mention in field.mentions(value)):
        counters = (each.name for each in field.mentions(value) if each.kind == "counter")
        own = OwnNames(counters=frozenset(map(plain_name, counters)))
        for line in field.write(value).split("\n"):
            with contextlib.suppress(BadValueError):
                span = Span(1, 1, line)
                read_back = field.reread(span, own) if field.reread else field.read(span)
                misread -= Counter(mention.name for mention in field.mentions(read_back))
        value = _renamed(value, lambda name: quoted(name) if name in misread else name)
    return field.write(value).split("\n")


def resolve_quoted_names(entries: Sequence[Entry]) -> None:
    """Takes the quotes off names, and joins the pieces of those that a list cut at their commas."""
    known = _KnownNames(entries)
    has_commas = any("," in entry.name for entry in entries)
    for entry in entries:
        mentions = entry.mentions + entry.removals
        if has_commas or any(_QUOTED.fullmatch(mention.name) for mention, _ in mentions):
            entry.rewrite(known.resolve)


class _KnownNames:
    """The names of all entries and elements, by the word that a `Mention` has for their kind."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._names: defaultdict[str, dict[_Pieces, str]] = defaultdict(dict)
        for entry in entries:
            self._names[entry.kind.key][_pieces(entry.name)] = entry.name
        self._names["object"] = self._names[OBJECTS.key]
        elements = (m.name for entry in entries for m, _ in entry.mentions if m.kind == "element")
        self._names["resisted"] = {(each,): each for each in elements} | self._names[STATUSES.key]
        self._as_written = {entry.name.casefold() for entry in entries}

    def resolve(self, key: str, field: Field, value: Any) -> Any:
        """Returns the value of one line, with each name as its entry has it."""
        if key in LIST_FIELDS and isinstance(value, tuple) and value:
            value = tuple(self._joined(value, next(iter(field.mentions(value))).kind))
        return _renamed(value, self._unquoted)

    def _unquoted(self, name: str) -> str:
        found = _QUOTED.fullmatch(name)
        if not found or name.casefold() in self._as_written:
            return name
        return (found[2] or found[1].replace('""', '"')).strip() or name

    def _joined(self, items: tuple[Any, ...], kind: str) -> Iterator[Any]:
        """Yields a list's items. Several are one if they name an entry together and not apart."""
        known = self._names[kind]
        pieces = tuple(getattr(each, "name", each).casefold() for each in items)
        start = 0
        while start < len(items):
            runs = (pieces[start : start + length] for length in range(MAX_COMMAS + 1, 1, -1))
            names = (run for run in runs if run in known and any((p,) not in known for p in run))
            run = next(names, ())
            start += len(run) or 1
            last = items[start - 1]  # This one has the percentage of a RESIST.
            if not run:
                yield last
            else:
                yield known[run] if isinstance(last, str) else replace(last, name=known[run])


def _pieces(name: str) -> _Pieces:
    return tuple(filter(None, map(str.strip, name.casefold().split(","))))


def _renamed(value: Any, rename: Callable[[str], str]) -> Any:
    """Returns the value of a field that names entries, with each name changed."""
    match value:
        case str():
            return rename(value)
        case tuple():
            return tuple(_renamed(each, rename) for each in value)
        case Trigger():
            steps, conditions = _renamed((value.steps, value.conditions), rename)
            return replace(value, steps=steps, conditions=conditions)
        case Plus():
            return replace(value, counters=_renamed(value.counters, rename))
        case Do():
            return replace(value, step=_renamed(value.step, rename))
        case LegendLine():
            return replace(value, options=_renamed(value.options, rename))
        case Step():
            amount = [
                _renamed(t, rename) if isinstance(t, CounterValue) else t for t in value.amount
            ]
            value = replace(value, amount=tuple(amount), names=_renamed(value.names, rename))
            if value.pool:
                return replace(value, pool=rename(value.pool))
            if value.syntax.name_kind in ("element", "text", "type"):
                return value
    return replace(value, name=rename(value.name))
