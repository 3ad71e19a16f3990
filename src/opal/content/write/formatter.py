"""Writes documents in clean OPAL form."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import chain

from opal.content.model.templates import Depth
from opal.content.parse.blocks import Block, parse_file
from opal.content.parse.document import Document
from opal.content.parse.entries import Entry, comment_key
from opal.content.parse.fields import GAMES, SCRIPT, TESTS, WORLD
from opal.content.parse.quoted_names import written_lines

# Fields are left out when they hold one of these.
_UNSET: tuple[object, ...] = (None, Depth(), frozenset(), ())


def format_document(document: Document) -> str:
    """Returns the text of the entries that have no error, with their comments."""
    world = [f"WORLD {document.world.split()[1].text}"] if document.world else []
    opening = [*document.first_comments, document.kind.header, *world]
    return _join_paragraphs([opening, *_paragraphs(document)])


def format_pack(documents: Sequence[Document], title: str) -> str:
    """Returns the files of a pack as the text of one, which gives the same game.

    A pack with no GAME entry is named after its folder, so it gains one, with that `title`.
    """
    paragraphs = [[WORLD.header]]
    if not any(e.kind is GAMES and e.template for each in documents for e in each.entries):
        paragraphs.append([GAMES.begin, f"NAME {title}", "END"])
    comments: list[str] = []  # Those between files go with the next entry, as when read again.
    for document in documents:
        comments += document.first_comments
        *entries, last_comments = _paragraphs(document)
        for lines in entries:
            paragraphs.append(comments + lines)
            comments = []
        comments += last_comments
    return _join_paragraphs([*paragraphs, comments])


def _join_paragraphs(paragraphs: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _paragraphs(document: Document) -> list[list[str]]:
    """Returns the lines of each entry that has no error, and then the file's last comments."""
    in_order = merge(document.entries, document.tests, key=lambda entry: entry.start.line)
    entries = [[*_entry_lines(entry)] for entry in in_order if entry.template]
    return [*entries, document.last_comments]


def _entry_lines(entry: Entry) -> Iterator[str]:
    """Yields an entry's lines: the fields that were given, and those that the 2019 opal expects."""
    kind, has_like = entry.kind, "LIKE" in entry.spans
    yield from entry.comments["BEGIN"]
    yield kind.begin
    for key, field in kind.fields.items():
        yield from entry.comments.get(key, ())
        if field.attribute == SCRIPT:
            yield from _script_lines(entry) if key == "EXPECT" else ()
            continue
        is_given = key in entry.spans and key not in entry.inherited
        if not is_given and (has_like or key not in kind.original_fields):
            continue
        assert entry.template, "entries with errors are not written"
        value = entry.values["like"] if key == "LIKE" else field.value_in(entry.template)
        if key in kind.cumulative:
            own = (line for k, line, span in entry.lines if k == key and not entry.is_copied(span))
            value = tuple(chain.from_iterable(own))
        if key == "DESC":
            yield _description(value)
        elif key == "MAP":
            yield from (key, *value, "ENDMAP")
        elif has_like or value not in _UNSET or kind is TESTS:
            yield from (f"{key} {line}".rstrip() for line in written_lines(field, value))
    yield from entry.comments["END"]
    yield "END"


def _script_lines(test: Entry) -> Iterator[str]:
    for key, value, span in test.lines:
        if (field := test.kind.fields[key]).attribute == SCRIPT:
            yield from test.comments.get(comment_key(field, key, span.line), ())
            yield f"{key} {written_lines(field, value)[0]}"


def _description(text: str) -> str:
    if not text:
        return "DESC\n."
    # A first line such as "." would end the description, except on the DESC line itself.
    first = text.partition("\n")[0]
    block = next(parse_file(f"DESC\n{first}\n.\n"))
    is_safe = isinstance(block, Block) and block.lines[0].body == (first,)
    return f"DESC\n{text}\n." if is_safe else f"DESC {text}\n."
