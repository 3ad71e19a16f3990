"""Explains what is under the cursor: a word from the manual, and a name as `opal list` does."""

from pathlib import Path

from lsprotocol import types

from opal.content.link.layers import key_of
from opal.content.model.pack import Content
from opal.content.model.steps import format_term
from opal.content.model.templates import NamedTemplate
from opal.content.parse.entries import Entry
from opal.content.parse.fields import GAMES, kind_of
from opal.content.problems import Span
from opal.core.dice import Dice
from opal.core.english import join_words
from opal.lsp import manual
from opal.lsp.field_reader import ELEMENT, POOL
from opal.lsp.names import Occurrence
from opal.lsp.source_file import Cursor, SourceFile, kind_of_block, words_in
from opal.lsp.workspace import Pack
from opal.ui.text.describe.entries import describe_for_author
from opal.ui.text.phrases import one_line

_MAX_GIVERS = 8  # Entries that are named for an element or a pool.
_BEFORE_GIVERS = {ELEMENT: "It is dealt by", POOL: "It holds"}


def hover(pack: Pack, source: SourceFile, cursor: Cursor) -> types.Hover | None:
    """Returns what there is to say of the name or the word at the cursor."""
    if occurrence := pack.occurrence_at(source, cursor):
        span, text = occurrence.span, _about_name(pack, occurrence)
    elif word := next(filter(cursor.touches, words_in(source.line(cursor.line))), None):
        span, text = word, _about_word(pack, source, word)
    else:
        return None
    content = types.MarkupContent(types.MarkupKind.PlainText, text)
    return types.Hover(content, source.range_of(span)) if text else None


def _about_word(pack: Pack, source: SourceFile, word: Span) -> str:
    block = source.block_at(word.line)
    if not block or not (kind := kind_of_block(block)):
        return ""
    if block.begin and block.begin.line == word.line:
        return manual.about_kind(kind)
    line = next((line for line in block.lines if line.span.line == word.line), None)
    if not line or not (reader := pack.reader(block, line.keyword)):
        return ""
    value = line.span.split()[1]
    if word.column < value.column or not reader.is_language(value, word):
        return manual.about_field(kind, reader.key)
    before = value.text[: word.column - value.column]
    return manual.about_word(
        word.text.upper(), kind, reader.key, reader.words_after(before), before
    )


def _about_name(pack: Pack, use: Occurrence) -> str:
    kind, name = use.key
    given = [use] if use.is_definition and kind not in _BEFORE_GIVERS else pack.definitions_of(use)
    if not given:
        return ""
    if kind not in _BEFORE_GIVERS:
        return _about_entry(pack, given[0].entry)
    places = (each for each in pack.occurrences_of(use.key) if each.is_definition)
    givers = [*dict.fromkeys(each.entry.name for each in places)]
    givers[_MAX_GIVERS:] = ["others"] if givers[_MAX_GIVERS:] else []
    return f"{name} ({kind})\n\n{_BEFORE_GIVERS[kind]} {join_words(givers)}."


def _about_entry(pack: Pack, entry: Entry) -> str:
    place = Path(*Path(entry.report.path).parts[-2:])
    paragraphs = [
        f"{entry.name} ({entry.kind.noun}, {place}:{entry.start.line})",
        one_line(entry.values.get("description", "")),
    ]
    content = pack.result.content
    if not (content and entry.template):
        paragraphs.append("It can't be explained while it has an error, or needs what has one.")
    elif template := _in_play(content, entry):
        paragraphs += [_rolls(template), *describe_for_author(content, template)]
    return "\n\n".join(filter(None, paragraphs))


def _rolls(template: NamedTemplate) -> str:
    """Returns an entry's dice, of which some may have come by LIKE or from the basics."""
    values = ((key, field.value_in(template)) for key, field in kind_of(template).fields.items())
    return ", ".join(f"{k} {format_term(v)}" for k, v in values if isinstance(v, Dice) and v)


def _in_play(content: Content, entry: Entry) -> NamedTemplate | None:
    """Returns the template that the game has under an entry's name, with its defaults."""
    if entry.kind is GAMES:
        return content.game
    key = key_of(entry.kind, entry.name)
    found = [each for each in content.entries() if key_of(kind_of(each), each.name) == key]
    return entry.template if entry.template in found else next(iter(found), None)
