"""Writes a document in clean OPAL form."""

from collections.abc import Iterator

from opal.content.document import Document
from opal.content.entries import Entry
from opal.content.fields import Kind
from opal.content.syntax import Block, parse_file
from opal.content.templates import Depth

# Fields are left out when they hold one of these. The rest are those that the 2019 opal expects.
_UNSET: tuple[object, ...] = (None, Depth(), frozenset())


def clean_form(document: Document) -> str:
    """The entries that have no error, with their comments."""
    paragraphs = [[*document.first_comments, document.kind.header]]
    paragraphs += [[*_lines(entry, document.kind)] for entry in document.entries if entry.template]
    paragraphs.append(document.last_comments)
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _lines(entry: Entry, kind: Kind) -> Iterator[str]:
    yield from entry.comments["BEGIN"]
    yield kind.begin
    for key, field in kind.fields.items():
        yield from entry.comments.get(key, ())
        value = getattr(entry.template, field.attribute)
        if key == "DESC":
            yield _description(value)
        elif value not in _UNSET:
            yield f"{key} {field.write(value)}"
    yield from entry.comments["END"]
    yield "END"


def _description(text: str) -> str:
    if not text:
        return "DESC\n."
    # A first line such as "." would end the description, except on the DESC line itself.
    first = text.partition("\n")[0]
    block = next(parse_file(f"DESC\n{first}\n.\n"))
    safe = isinstance(block, Block) and block.lines[0].prose == (first,)
    return f"DESC\n{text}\n." if safe else f"DESC {text}\n."
