"""Loads the game that a file is part of, with an editor's unsaved text in place of the disk's."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from opal import api
from opal.content.load import pack_files
from opal.content.load.loader import Loader, LoadResult
from opal.content.load.pack_members import PackError
from opal.content.load.pack_tests import read_tests
from opal.content.pack_paths import basics_folder
from opal.content.parse.document import Document, parse_document
from opal.content.parse.encoding import MAX_BYTES, read_start
from opal.content.parse.entries import Entry
from opal.content.parse.fields import GAMES, LOOSE_KINDS, WORLD, EntryKind
from opal.content.parse.readers.keywords import OwnNames
from opal.content.problems import ProblemLog, Severity, Span
from opal.lsp.source_file import SourceFile


def real_path(path: Path | str) -> Path:
    """Returns the one path by which a file is known, whatever links lead to it."""
    return Path(os.path.realpath(path))


class ParseCache:
    """Keeps what was last read from each file, and gives out copies that can be linked."""

    def __init__(self) -> None:
        self._documents: dict[Path, tuple[bytes, Document]] = {}
        self._tests: dict[str, tuple[OwnNames, Document]] = {}

    def parse(self, data: bytes, path: Path) -> Document:
        """Returns a file's document, which is parsed again only if the file has changed."""
        if path not in self._documents or self._documents[path][0] != data:
            self._documents[path] = data, parse_document(data, str(path), thorough=True)
        return self._documents[path][1].copy()

    def read_tests(self, documents: Iterable[Document], own: OwnNames) -> list[Entry]:
        """Does what `read_tests` does, but afresh only if a file or the pack's names changed."""
        tests = []
        for document in documents:
            read, report = self._with_tests(document, own), document.report
            for each in read.report.problems:
                add = report.error if each.severity is Severity.ERROR else report.warn
                add(Span(each.line, each.column, " " * each.length), each.message)
            document.tests = [replace(test, report=report) for test in read.tests]
            tests += document.tests
        return tests

    def _with_tests(self, document: Document, own: OwnNames) -> Document:
        """Returns a twin of a document that has its tests, and no problems but theirs."""
        names, twin = self._tests.get(document.path, (None, document))
        if names != own or twin.test_blocks is not document.test_blocks:
            twin = replace(document, report=ProblemLog(document.path, thorough=True))
            twin.report.lines, twin.report.tabbed = document.report.lines, document.report.tabbed
            read_tests([twin], own)
            self._tests[document.path] = own, twin
        return twin


class EditorLoader(Loader):
    """A loader for one reading. `unsaved` has the open files, by their real paths."""

    def __init__(self, unsaved: Mapping[Path, SourceFile], cache: ParseCache) -> None:
        super().__init__(api.loader().own_packs)
        self._unsaved = unsaved
        self._cache = cache
        self.data: dict[str, bytes] = {}  # Of each file that it has read, by its document's path.

    def read_file(self, path: Path, kind: EntryKind | None = None) -> Document:
        if source := self._unsaved.get(real_path(path)):
            return self.parse(source.data, path)
        try:
            return self.parse(read_start(path, MAX_BYTES + 1), path)
        except OSError:
            return super().read_file(path, kind)  # This words the error.

    def read_folder(self, path: Path) -> pack_files.PackFiles:
        folder = real_path(path)
        inside = (source for source in self._unsaved.values() if source.path.parent == folder)
        return pack_files.read_pack(path, {source.path.name: source.data for source in inside})

    def parse(self, data: bytes, path: Path) -> Document:
        self.data[str(path)] = data
        return self._cache.parse(data, path)

    def load_around(self, path: Path) -> LoadResult:
        """Loads the game that a file is part of."""
        if path.parent == basics_folder():  # These are no game, but lie beneath the default one.
            return self.link_loose([])
        own_packs = self.own_packs()
        document = self.read_file(path)
        is_alone = own_packs and real_path(own_packs) == path.parent
        documents = [] if is_alone else self._documents_with(path)
        is_in_home = own_packs and real_path(own_packs.parent) == path.parent
        if not is_in_home and _make_one_pack(documents):
            return self.link_folder(path.parent)
        if document.kind is WORLD:
            return self.link_pack([document], path)
        pair = [each for each in documents if each.kind is not WORLD]
        if len(pair) != 2:
            usual = [pack_files.loose_file_in(path.parent, kind) for kind in LOOSE_KINDS]
            pair = [each for each in pair if path in usual and Path(each.path) in usual]
        return self.link_loose(
            [document, *(each for each in pair if each.kind is not document.kind)]
        )

    def _documents_with(self, path: Path) -> list[Document]:
        """Returns the description files of a file's folder, if it is one of them."""
        try:
            files = self.read_folder(path.parent).data
        except PackError:
            return []
        return [self.parse(data, file) for file, data in files.items() if path in files]


def _make_one_pack(documents: list[Document]) -> bool:
    """Tells the files of a pack from loose files, and from several packs of one file each."""
    if any(Path(each.path).name.startswith(WORLD.file_name) for each in documents):
        return True
    games = [each for each in documents if any(entry.kind is GAMES for entry in each.entries)]
    are_apart = len(documents) < 2 or len(games) > 1 or any(each.world_lines for each in documents)
    return not are_apart and any(each.kind is WORLD for each in documents)
