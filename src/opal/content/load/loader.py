"""Loads a game's files, with their bases: finds, parses, links and checks them."""

import os
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from opal.content import pack_paths
from opal.content.check.errors import check_errors
from opal.content.check.warnings import check_warnings
from opal.content.link.assembly import assemble
from opal.content.link.layers import LayerStack, PackLayer
from opal.content.link.likes import resolve_likes
from opal.content.link.own_names import resolve_own_names
from opal.content.load import pack_files
from opal.content.load.documents import load_document, read_document, stray_document
from opal.content.load.loose_files import has_header_of, resolve_world_line, world_of
from opal.content.load.pack_members import PackError
from opal.content.model.pack import Content, Setting, Source
from opal.content.pack_paths import DEFAULT_PACK, LOOSE_FILES_PACK
from opal.content.parse.document import Document, unreadable_document
from opal.content.parse.entries import Entry
from opal.content.parse.fields import GAMES, LOOSE_KINDS, WORLD, EntryKind
from opal.content.parse.quoted_names import resolve_quoted_names
from opal.content.problems import DescriptionError, ProblemLog, Severity, unknown_word_message
from opal.core import spelling
from opal.core.text import printable

MAX_BASES = 10


class LoadResult(NamedTuple):
    """The files that were read, with their problems, and the content of their good entries."""

    documents: list[Document]  # Those of the pack and the loose ones, and any other with a problem.
    top_documents: Sequence[Document]  # Those of the top layer, in order.
    content: Content | None  # None if a file couldn't be read to its end.
    checksum: int  # Of the text of every layer.
    pack_was_assumed: bool = False  # Loose files name no pack, and so are played in `classic`.
    stack: LayerStack | None = None  # Of the entries that gave the content.
    layers: Sequence[PackLayer] = ()  # From the basics up, even if they gave no content.

    @property
    def has_errors(self) -> bool:
        return any(document.count(Severity.ERROR) for document in self.documents)

    def require_content(self, skip_bad: bool = False) -> Content:
        """Returns the content, or raises DescriptionError. `skip_bad` forgives bad entries."""
        if self.content is None or (self.has_errors and not skip_bad):
            raise DescriptionError(problem for each in self.documents for problem in each.problems)
        return self.content


class Loader:
    """Reads packs and loose files, and links them into content.

    `own_packs` gives the folder of the user's packs, and is called only if that is needed.
    """

    def __init__(
        self, own_packs: Callable[[], Path | None] = lambda: None, *, skip_bad: bool = False
    ) -> None:
        self.own_packs = own_packs
        self._skip_bad = skip_bad
        self.read_log = pack_paths.ReadLog([], {})

    def read(self, source: Source) -> LoadResult:
        """Reads a pack, and any loose files that replace its NPCs or objects."""
        paths = zip((source.npc_desc, source.obj_desc), LOOSE_KINDS, strict=True)
        loose = [self.read_file(Path(path), kind) for path, kind in paths if path]
        result = self.link_loose(loose, source.pack)
        if result.content is None or _has_pipe(source):
            return result
        pack = source.pack if self._find_pack(source.pack) else _absolute(source.pack)
        npcs, objects = _absolute(source.npc_desc), _absolute(source.obj_desc)
        located = Source(pack, npcs, objects, result.checksum)
        return result._replace(content=replace(result.content, source=located))

    def has_changed(self, content: Content) -> bool:
        """Says whether the files that some content was read from now give something else."""
        if (source := content.source) is None:
            return False
        if _has_pipe(source):
            return True
        # A script may have varied the content, and an author may have changed only a comment.
        now = self.read(source)
        entries = now.content and now.content.in_mode_of(content)
        return now.checksum != source.checksum and entries != content

    def read_file(self, path: Path, kind: EntryKind | None = None) -> Document:
        """Reads one file, as thoroughly as this loader needs."""
        document = read_document(path, kind, thorough=self._skip_bad)
        self.read_log.files[path] = document.checksum
        return document

    def read_folder(self, path: Path) -> pack_files.PackFiles:
        """Reads the files of a folder or a zip archive. Raises PackError."""
        return pack_files.read_pack(path)

    def parse(self, data: bytes, path: Path) -> Document:
        """Parses one of the files that `read_folder` gave."""
        return load_document(data, path, thorough=self._skip_bad)

    def open(self, name: str) -> Document | LoadResult:
        """Reads whatever a word names: a loose file, which is not yet linked, or a whole pack."""
        path = Path(name)
        if not os.path.lexists(path):
            path = self._find_pack(name) or path
        if pack_files.is_folder_or_zip(path):
            return self.link_folder(path)
        document = self.read_file(path)
        return self.link_pack([document], path) if document.kind is WORLD else document

    def link_loose(self, loose: Sequence[Document], pack: str = "") -> LoadResult:
        """Lays loose files over a pack: the one given, or else the one that they belong in."""
        self._resolve_worlds(loose)
        if not pack and any(document.world for document in loose):
            pack = world_of(loose, self.pack_names())
        assumed = bool(loose) and not pack
        pack = pack or (LOOSE_FILES_PACK if loose else DEFAULT_PACK)
        replaced = [document.kind for document in loose]
        path = self._find_pack(pack) or Path(pack)
        exists = os.path.lexists(path)
        layer = self._read_layer(path, replaced) if exists else self._missing_layer(pack)
        return self._link(layer, loose, assumed)

    def link_folder(self, path: Path) -> LoadResult:
        """Reads and links the pack that is a folder or a zip archive."""
        return self._link(self._read_layer(path))

    def link_pack(self, documents: Sequence[Document], path: Path) -> LoadResult:
        """Links the documents of the pack at a path, with its bases and the basics."""
        return self._link(PackLayer(documents, path=path))

    def _link(
        self, pack: PackLayer, loose: Sequence[Document] = (), assumed: bool = False
    ) -> LoadResult:
        """Reads the layers beneath a pack, and links and checks them all."""
        replaced = [document.kind for document in loose]
        self._resolve_worlds(pack.documents)
        bases = self._read_bases(pack, [pack.path], replaced)
        lower = [self._read_layer(pack_paths.basics_folder()), *bases]
        layers = [*lower, pack]
        if loose:
            layers.append(PackLayer(loose, replaced))
        entries = [entry for layer in layers for entry in layer.entries]
        resolve_own_names(entries)
        resolve_quoted_names(entries)
        content = stack = None
        if all(document.complete for layer in layers for document in layer.documents):
            resolve_likes(layer.entries for layer in layers)
            stack = LayerStack(layers)
            check_errors(stack, self._skip_bad)
            linked = assemble(stack, pack_paths.title_of(pack.path))
            check_warnings(linked, layers[-1])
            content = linked.content
        beneath = [document for layer in lower for document in layer.documents]
        shown = [*loose, *pack.documents, *(each for each in beneath if each.problems)]
        shown += [stray for layer in layers for stray in layer.strays]
        shown.sort(key=lambda each: [*LOOSE_KINDS, WORLD].index(each.kind))
        top = layers[-1].documents
        return LoadResult(shown, top, content, _checksum(layers), assumed, stack, layers)

    def _find_pack(self, name: str) -> Path | None:
        """Returns the path of the bundled pack, or else the user's, that has some name."""
        key = name.casefold()
        found = pack_paths.bundled_packs().get(key)
        return found or (pack_paths.named_packs(self.own_packs()).get(key) if name else None)

    def pack_names(self) -> list[str]:
        """Returns the names that a BASE or a WORLD line can give."""
        return [*map(printable, pack_paths.named_packs(self.own_packs()))]

    def _resolve_worlds(self, documents: Sequence[Document]) -> None:
        for document in documents:
            if document.world_lines:
                resolve_world_line(document, self.pack_names())

    def _missing_layer(self, name: str) -> PackLayer:
        advice = spelling.suggestion(name, self.pack_names())
        message = f"there is no such pack, file or folder; {advice}"
        return PackLayer([unreadable_document(name, message, WORLD)])

    def _read_layer(self, path: Path, replaced: Sequence[EntryKind] = ()) -> PackLayer:
        self.read_log.packs.append(path)
        if not pack_files.is_folder_or_zip(path):
            document = self.read_file(path)
            is_needed = not (document.readable and document.kind in replaced)
            return PackLayer([document] if is_needed else [], path=path)
        try:
            files = self.read_folder(path)
        except PackError as error:
            return PackLayer([unreadable_document(path, str(error), WORLD)], path=path)
        documents = []
        for file, data in files.data.items():
            if not has_header_of(data, replaced):
                documents.append(self.parse(data, file))
                self.read_log.files[file] = documents[-1].checksum
        strays = [stray_document(file, message) for file, message in files.strays.items()]
        return PackLayer(documents, path=path, strays=strays)

    def _read_bases(
        self, pack: PackLayer, above: list[Path], replaced: Sequence[EntryKind]
    ) -> list[PackLayer]:
        """Returns the layers between the basics and a pack, the lowest first."""
        for document in pack.documents:
            for entry in document.entries:
                if entry.kind is GAMES and entry.values.get("base"):
                    if path := self._find_base(entry, above):
                        base = self._read_layer(path, replaced)
                        return [*self._read_bases(base, [*above, path], replaced), base]
                    document.complete = False  # Any name might have been the base's.
                    return []
        return []

    def _find_base(self, game: Entry, above: list[Path]) -> Path | None:
        path, name = self._find_pack(game.values["base"]), game.spans["BASE"]
        if path is None:
            game.refuse(name, unknown_word_message("pack", name, self.pack_names()))
        elif os.path.realpath(path) in map(os.path.realpath, above):
            game.refuse(name, f"BASE {name.excerpt} leads in a circle, back to this pack")
        elif len(above) > MAX_BASES:
            game.refuse(name, f"the pack is over the limit of {MAX_BASES} bases")
        else:
            return path
        return None


def _absolute(path: str) -> str:
    """Makes a path absolute. One that isn't Unicode is spoiled, and so seems to have moved."""
    return path and str(Path(path).absolute()).encode(errors="replace").decode()


def _checksum(layers: Sequence[PackLayer]) -> int:
    lines = (line for layer in layers for each in layer.documents for line in each.report.lines)
    return zlib.crc32("\n".join(lines).encode())


def _has_pipe(source: Source) -> bool:
    """Says whether any of the paths is a pipe or a device, which can't be read a second time."""
    found = filter(os.path.exists, (source.pack, source.npc_desc, source.obj_desc))
    return not all(Path(path).is_file() or Path(path).is_dir() for path in found)


def load_setting(pack: str) -> Setting:
    """Returns the setting of a bundled pack. That of `classic` is as it is under loose files."""
    kinds = LOOSE_KINDS if pack == LOOSE_FILES_PACK else ()
    empty_files = [Document(kind, ProblemLog(""), complete=True) for kind in kinds]
    return Loader().link_loose(empty_files, pack).require_content().setting
