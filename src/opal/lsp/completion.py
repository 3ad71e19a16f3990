"""The kinds, fields, words and names that fit at the cursor."""

import re
from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind

from opal import api
from opal.content.link.layers import LayerStack, key_of
from opal.content.link.references import mentioned_names
from opal.content.parse.blocks import Block
from opal.content.parse.entries import Entry
from opal.content.parse.fields import KINDS, LOOSE_KINDS, STATUSES, WORLD, EntryKind
from opal.content.parse.quoted_names import quoted
from opal.content.problems import Span
from opal.lsp import manual
from opal.lsp.field_reader import ELEMENT, EVENT, POOL, RESISTED, FieldReader, Opening
from opal.lsp.source_file import Cursor, SourceFile, body_lines, kind_of_block
from opal.lsp.workspace import Pack

_LAST_WORD = re.compile("[^ ,:]*$")
_KINDS_OF_NAME = {EVENT: [ELEMENT], RESISTED: [ELEMENT, STATUSES.key]}


def complete(pack: Pack, source: SourceFile, cursor: Cursor) -> list[types.CompletionItem]:
    """Returns all that can stand at the cursor. The editor picks by what has been typed."""
    return [*_Completer(pack, source, cursor).items()]


def _is_removed(entry: Entry, stack: LayerStack) -> bool:
    return bool(stack.removed_at(entry.kind, entry.name)) and not stack.find(entry.kind, entry.name)


class _Completer:
    """Makes items that each replace the word being typed, since editors want one start for all."""

    def __init__(self, pack: Pack, source: SourceFile, cursor: Cursor) -> None:
        self.pack, self.source = pack, source
        line = source.line(cursor.line).part(0, cursor.column - 1)
        self.typed = line.part(len(line.text) - len(line.text.lstrip()))
        last_word = _LAST_WORD.search(self.typed.text)
        self.word = self.typed.part(last_word.start() if last_word else 0)

    def items(self) -> Iterator[types.CompletionItem]:
        number, (keyword, value) = self.typed.line, self.typed.split()
        block, key = self.source.block_at(number), keyword.text.upper()
        if key.startswith("#") or (block and any(number in body_lines(n) for n in block.lines)):
            return
        if key == "BEGIN" and value == self.word:
            for kind in self._kinds():
                yield self._item(kind.words[0], CompletionItemKind.Class, manual.about_kind(kind))
        elif not block or (block.begin and block.begin.line == number):
            yield from self._between_entries(key, value)
        elif self.word == self.typed:
            yield from self._fields(block)
        elif reader := self.pack.reader(block, key):
            yield from self._in_value(reader, value)

    def _kinds(self) -> Iterable[EntryKind]:
        documents = (d for d in self.pack.documents if self.pack.paths[d.path] == self.source.path)
        kind = next((document.kind for document in documents), WORLD)
        return KINDS if kind is WORLD else [kind]

    def _between_entries(self, key: str, value: Span) -> Iterator[types.CompletionItem]:
        if key == "WORLD" and self.word != self.typed:
            yield from self._phrases(api.loader().pack_names(), value, "pack")
        elif any(isinstance(part, Span) for part in self.source.parts):
            yield from self._phrases((kind.begin for kind in self._kinds()), self.typed)
        else:
            yield from self._phrases((kind.header for kind in (WORLD, *LOOSE_KINDS)), self.typed)

    def _fields(self, block: Block) -> Iterator[types.CompletionItem]:
        """Yields the fields that an entry lacks or may repeat, and END."""
        given = {line.keyword for line in block.lines if line.span.line != self.typed.line}
        if kind := kind_of_block(block):
            for key, field in kind.fields.items():
                if field.combine or key not in given:
                    yield self._item(key, CompletionItemKind.Field, manual.about_field(kind, key))
        if not block.end or block.end.line == self.typed.line:
            yield self._item("END", CompletionItemKind.Keyword)

    def _in_value(self, reader: FieldReader, value: Span) -> Iterator[types.CompletionItem]:
        if reader.key == "BASE":
            yield from self._phrases(api.loader().pack_names(), value, "pack")
        elif reader.key == "LIKE":
            yield from self._phrases(self._names(reader.kind.key), value, reader.kind.noun)
        before = value.text[: self.word.column - value.column]
        words = reader.words_after(before)
        for word in words:
            about = manual.about_word(word, reader.kind, reader.key, words, before)
            yield self._item(reader.spelling_of(word), CompletionItemKind.Keyword, about)
        for opening in reader.openings(before):
            for kind in _KINDS_OF_NAME.get(opening.kind, [opening.kind]):
                forms = (self._written(name, reader, value, opening) for name in self._names(kind))
                noun = next((each.noun for each in KINDS if each.key == kind), kind)
                yield from self._phrases(forms, value.part(opening.start), noun)

    def _names(self, kind: str) -> list[str]:
        """Returns the names of one kind that the pack has, less any that a REMOVE takes away."""
        if kind == ELEMENT:
            return sorted(self.pack.own_names.elements)
        if kind == POOL:
            return sorted(mentioned_names(POOL, self.pack.entries))
        stack, entries = self.pack.result.stack, self.pack.entries
        entries = [entry for entry in entries if entry.kind.key == kind and entry.name]
        kept = (e for e in entries if not (stack and _is_removed(e, stack)))
        return sorted({key_of(entry.kind, entry.name): entry.name for entry in kept}.values())

    def _written(self, name: str, reader: FieldReader, value: Span, opening: Opening) -> str:
        if value.text[opening.start :].startswith('"'):
            return quoted(name)
        line = value._replace(text=f"{value.text[: opening.start]}x{opening.ending}")
        return reader.written(name, line, line.part(opening.start, opening.start + 1))

    def _phrases(
        self, phrases: Iterable[str], begun: Span, noun: str | None = None
    ) -> Iterator[types.CompletionItem]:
        """Yields the rest of each phrase that has the words which are `begun` before the last."""
        done = begun.text[: self.word.column - begun.column]
        kind = CompletionItemKind.Reference if noun else CompletionItemKind.Keyword
        for phrase in phrases:
            if phrase.lower().startswith(done.lower()):
                item = self._item(phrase[len(done) :], kind)
                item.label, item.detail = phrase, noun
                yield item

    def _item(self, text: str, kind: CompletionItemKind, about: str = "") -> types.CompletionItem:
        edit = types.TextEdit(self.source.range_of(self.word), text)
        item = types.CompletionItem(text, kind=kind, documentation=about or None, text_edit=edit)
        item.filter_text = item.sort_text = text if self.word.text[:1] == '"' else text.strip('"')
        return item
