"""The files that are open in the editor, and the packs that they belong to."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from opal.content.link.own_names import own_names_of
from opal.content.load.loader import LoadResult
from opal.content.load.pack_tests import load_tests, read_tests
from opal.content.pack_paths import is_bundled
from opal.content.parse.blocks import Block
from opal.content.parse.encoding import encoding_of
from opal.content.parse.entries import Entry
from opal.content.parse.fields import GAMES
from opal.content.parse.quoted_names import resolve_quoted_names
from opal.content.parse.readers.keywords import OwnNames
from opal.content.problems import Span
from opal.lsp.editor_loader import EditorLoader, ParseCache, real_path
from opal.lsp.field_reader import FieldReader
from opal.lsp.names import Key, Occurrence, find_occurrences
from opal.lsp.source_file import Cursor, SourceFile, kind_of_block

Place = tuple[str, Span]  # With the path of its document.


class Pack:
    """A game as it stood at one moment, with its bases: its files, problems and names."""

    def __init__(self, result: LoadResult, data: Mapping[str, bytes], workspace: "Workspace"):
        self.result = result
        self.documents = [document for layer in result.layers for document in layer.documents]
        self._data = data
        self._codec = workspace.codec
        self._sources = {**workspace.open_files}

    @cached_property
    def paths(self) -> dict[str, Path]:
        """The real path of each file that was read, by its document's."""
        return {each.path: real_path(each.path) for each in self.documents}

    @cached_property
    def own_names(self) -> OwnNames:
        return own_names_of([entry for each in self.documents for entry in each.entries])

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries of every layer, and then the tests that an author might edit."""
        entries = [entry for document in self.documents for entry in document.entries]
        tests = [test for document in self.documents for test in document.tests]
        # No check reads the tests of a base, or those of a pack whose base is missing.
        unread = [d.copy() for d in self.documents if not (d.tests or is_bundled(Path(d.path)))]
        if more := read_tests(unread, self.own_names):
            resolve_quoted_names([*entries, *more])
        return entries + tests + more

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        return find_occurrences(self.entries, self.own_names)

    def source(self, path: str) -> SourceFile | None:
        """Returns a document's text, unless no editor could open it, as in a zip archive."""
        real = real_path(path)
        if real not in self._sources and path in self._data and real.is_file():
            data = self._data[path]
            text = data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
            self._sources[real] = SourceFile(real, text, self._codec)
        return self._sources.get(real)

    def reader(self, block: Block | None, key: str) -> FieldReader | None:
        """Returns the reader of a block's lines with some keyword, if that is one of its fields."""
        kind = kind_of_block(block) if block else None
        return FieldReader(kind, key, self.own_names) if kind and key in kind.fields else None

    def occurrences_in(self, source: SourceFile) -> list[Occurrence]:
        return [each for each in self.occurrences if self.paths[each.path] == source.path]

    def occurrence_at(self, source: SourceFile, cursor: Cursor) -> Occurrence | None:
        return next(
            (each for each in self.occurrences_in(source) if cursor.touches(each.span)), None
        )

    def occurrences_of(self, key: Key) -> list[Occurrence]:
        return [each for each in self.occurrences if each.key == key]

    def definitions_of(self, use: Occurrence) -> list[Occurrence]:
        """Returns where a name is given: in the highest layer that has it, other than by a LIKE."""
        given = [each for each in self.occurrences_of(use.key) if each.is_definition]
        if use.span == use.entry.spans.get("LIKE"):
            given = [each for each in given if each.entry is not use.entry]
        for layer in reversed(self.result.layers):
            paths = {document.path for document in layer.documents}
            if found := [each for each in given if each.path in paths]:
                return found
        return []

    def base_at(self, source: SourceFile, cursor: Cursor) -> list[Place]:
        """Returns where a base starts, if the cursor is on its name: at any GAME, or its header."""
        for base, layer in pairwise(self.result.layers[1:]):
            for entry in layer.entries:
                name = entry.spans.get("BASE")
                if name and cursor.touches(name) and self.paths[entry.report.path] == source.path:
                    games = [(e.report.path, e.start) for e in base.entries if e.kind is GAMES]
                    return [*games, *((each.path, each.header) for each in base.documents)][:1]
        return []


class Workspace:
    """The open files by their real paths, and their packs, each of which is loaded when needed."""

    def __init__(self, codec: PositionCodec) -> None:
        self.codec = codec
        self.open_files: dict[Path, SourceFile] = {}
        self.uris: dict[Path, str] = {}  # As the editor spells them.
        self._packs: dict[Path, Pack] = {}
        self._cache = ParseCache()

    def update(self, path: Path, uri: str, text: str) -> None:
        """Takes the editor's text of a file, and forgets the packs that this may change."""
        self.open_files[path], self.uris[path] = SourceFile(path, text, self.codec), uri
        self._packs = {
            file: pack
            for file, pack in self._packs.items()
            if file.parent != path.parent and path not in pack.paths.values()
        }

    def close(self, path: Path) -> None:
        """Goes back to the disk's text of a file."""
        self.open_files.pop(path, None)
        self.forget_packs()

    def forget_packs(self) -> None:
        """Has each pack read afresh, since files may have changed on disk."""
        self._packs.clear()

    def pack_of(self, path: Path) -> Pack:
        """Returns the pack of an open file."""
        if path not in self._packs:
            pack = self._packs[path] = self._load(path)
            self._packs |= {pack.paths[each.path]: pack for each in pack.result.top_documents}
        return self._packs[path]

    def highest_over(self, path: Path) -> Path:
        """Returns an open file of a mod of a file's pack if there is one, or else that file."""
        over = (each for each in self.open_files if path in self.pack_of(each).paths.values())
        return max([path, *over], key=lambda each: len(self.pack_of(each).result.layers))

    def pack_after(self, path: Path, edited: list[SourceFile]) -> Pack:
        """Returns the pack that a file would have, if some files had other text."""
        trial = Workspace(self.codec)
        trial.open_files = self.open_files | {source.path: source for source in edited}
        trial._cache = self._cache
        return trial._load(path)

    def uri_of(self, source: SourceFile) -> str:
        return self.uris.get(source.path) or source.path.as_uri()

    def locations(self, pack: Pack, places: list[Place]) -> list[types.Location]:
        """Returns those of some places that an editor can open."""
        sources = ((pack.source(path), span) for path, span in places)
        return [types.Location(self.uri_of(s), s.range_of(span)) for s, span in sources if s]

    def _load(self, path: Path) -> Pack:
        loader = EditorLoader(self.open_files, self._cache)
        result = loader.load_around(path)
        load_tests(result, read=self._cache.read_tests)
        return Pack(result, loader.data, self)
