"""Finds what the manual page opal-desc(5) says of a field or a word."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import takewhile

from opal.content.pack_paths import data_folder
from opal.content.parse.fields import EntryKind

_COMMON = "COMMON FIELDS"
_FIELDS_OF = "FIELDS OF "
CAPITALS = re.compile(r"\b[A-Z]{2,}\b")
_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')
_ESCAPE = re.compile(r"\\(f.|\(..|.)")
_ESCAPES = {"-": "-", "e": "\\", " ": " "}  # The others print nothing that is needed here.
_SEPARATORS = {".B": " ", ".I": " ", ".BI": "", ".BR": "", ".IB": "", ".IR": "", ".RI": ""}


@dataclass
class Passage:
    """A paragraph of the manual, with its heading if it has one, such as `HEAL amount`."""

    heading: str = ""
    lines: list[str] = field(default_factory=list)

    @cached_property
    def subjects(self) -> list[str]:
        """The words that the heading defines."""
        return CAPITALS.findall(self.heading) or self.heading.upper().split()[:1]

    @cached_property
    def words(self) -> set[str]:
        """The words of the language that it uses."""
        return {*self.subjects, *CAPITALS.findall(self.text)}

    @property
    def text(self) -> str:
        return re.sub(" *\n *", "\n", " ".join(self.lines)).strip()

    def __str__(self) -> str:
        return f"{self.heading}\n\n{self.text}".strip()


@cache
def _sections() -> dict[str, list[Passage]]:
    """Reads the page, which lies beside the bundled packs both in a clone and in a wheel."""
    lines = iter((data_folder().parent / "man" / "opal-desc.5").read_text("utf-8").splitlines())
    sections: dict[str, list[Passage]] = {}
    passages = [Passage()]
    for line in lines:
        macro, _, rest = line.partition(" ")
        if macro in (".SH", ".SS"):
            passages = sections[rest] = [Passage()]
        elif macro in (".TP", ".PP"):
            passages.append(Passage(_plain(next(lines)) if macro == ".TP" else ""))
        elif macro == ".TS":
            next(lines)  # The format of the table's columns.
        elif "\t" in line:  # A row of a table.
            passages[-1].lines.append("\n" + _plain(line).replace("\t", " | "))
        elif macro == ".TE":
            passages[-1].lines.append("\n\n")
        elif text := _plain(line):
            passages[-1].lines.append(text)
    return sections


def _plain(line: str) -> str:
    """Returns the words that a line of troff prints."""
    macro, _, rest = line.partition(" ")
    if macro in _SEPARATORS:
        line = _SEPARATORS[macro].join(quoted or bare for quoted, bare in _ARGUMENT.findall(rest))
    elif line.startswith("."):
        return ""
    return _ESCAPE.sub(lambda found: _ESCAPES.get(found[1], ""), line)


def words_in_capitals() -> frozenset[str]:
    """Returns the words that the page has in capitals."""
    passages = (passage for section in _sections().values() for passage in section)
    return frozenset(word for passage in passages for word in CAPITALS.findall(str(passage)))


def _own_section(kind: EntryKind) -> list[Passage]:
    return _sections().get(_FIELDS_OF + kind.words[0], [])


def _on_field(kind: EntryKind, key: str) -> Iterator[Passage]:
    for section in (_sections()[_COMMON], _own_section(kind)):
        yield from [passage for passage in section if key in passage.subjects][:1]


def about_kind(kind: EntryKind) -> str:
    """Returns any opening lines on a kind of entry, and a list of its fields."""
    opening = [str(passage) for passage in _own_section(kind)[:1]]
    return "\n\n".join(filter(None, [kind.begin, *opening, f"Fields: {', '.join(kind.fields)}."]))


def about_field(kind: EntryKind, key: str) -> str:
    """Returns the lines on a field, with the opening of any section to which they only point."""
    passages = [*_on_field(kind, key)]
    if not passages:
        return ""
    main, remark = passages[-1], ""
    if len(passages) > 1 and _COMMON in main.text:
        main, remark = passages[0], main.text.replace(f"See {_COMMON}.", "").strip()
    section = _sections().get(main.text.removeprefix("See ").removesuffix("."), [])
    opening = takewhile(lambda passage: not passage.heading, section)
    texts = [str(main), *map(str, opening), remark if key in CAPITALS.findall(remark) else ""]
    return "\n\n".join(filter(None, texts))


def about_word(word: str, kind: EntryKind, key: str, rivals: Collection[str], before: str) -> str:
    """Returns the lines on a word that comes after the start of a field's value.

    SHOT is an aim, an event and a thing to block. The sense that is meant is in the list that has
    the most of its `rivals`, which are the words that could stand in its place.
    """
    own = [passage for passage in _on_field(kind, key) if word in passage.words][-1:]
    lists = [each for each in _word_lists() if any(word in passage.words for passage in each)]
    best = max([own, *lists], key=lambda each: _weight(each, {word, *rivals}))
    if defining := [passage for passage in best if word in passage.subjects]:
        return "\n\n".join(map(str, defining))
    # A word with no heading, as ANY has none, is told of with the field or with a word before it.
    near = [
        sorted(each, key=lambda passage: earlier not in passage.subjects)
        for earlier in reversed(CAPITALS.findall(before.upper()))
        for each in lists
        if any(earlier in passage.subjects for passage in each)
    ]
    using = (passage for each in (own, *near, best) for passage in each if word in passage.words)
    return next(map(str, using), about_field(kind, key))


def _word_lists() -> Iterator[list[Passage]]:
    """Yields the parts of the manual that might list words: each field, and each other section."""
    for title, section in _sections().items():
        if title == _COMMON or title.startswith(_FIELDS_OF):
            yield from ([passage] for passage in section)
        else:
            yield section


def _weight(passages: list[Passage], words: set[str]) -> int:
    """Counts the words that some passages use, and once more those that they define."""
    used = words & {word for passage in passages for word in passage.words}
    return len(used) + len(used & {word for passage in passages for word in passage.subjects})
