"""Reads the files that a game is asked for with, and all that lies beneath them."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from opal.content import finding, pack_files
from opal.content.assembling import assemble
from opal.content.document import Document, document_of, left_out, read_document, refused
from opal.content.entries import Entry
from opal.content.fields import GAMES, LOOSE_KINDS, WORLD, Kind
from opal.content.finding import DEFAULT_PACK, FIRST_PACK, PackError
from opal.content.layers import Layer, Stack
from opal.content.linking import link
from opal.content.loose import is_replaced, keep_last_effects, settle_world, world_of
from opal.content.pack import Content, Setting, Source
from opal.content.problems import DescriptionError, Report, Severity, Span, unknown
from opal.content.quoting import settle_names
from opal.content.review import review
from opal.core import spelling
from opal.core.text import printable

MOST_BASES = 10


class Reading(NamedTuple):
    """Files, with all their problems, and the game that their good entries make."""

    documents: list[Document]  # Those of the pack and the loose ones, and any other with a problem.
    own: Sequence[Document]  # Those of the top layer, in order.
    content: Content | None  # None if a file couldn't be read to its end.
    checksum: int  # Of the text of every layer.
    homeless: bool = False  # Loose files name no pack, and so are played in the first one.
    stack: Stack | None = None  # Of the entries that gave the content.

    def usable(self, skip_bad: bool = False) -> Content:
        """Returns the content, or raises DescriptionError. `skip_bad` forgives bad entries."""
        faulty = any(document.count(Severity.ERROR) for document in self.documents)
        if self.content is None or (faulty and not skip_bad):
            raise DescriptionError(problem for each in self.documents for problem in each.problems)
        return self.content


class Loader:
    """Reads packs and loose files, and links them into content.

    `own_packs` gives the folder of the user's packs, and is called only if that is needed.
    """

    def __init__(
        self, own_packs: Callable[[], Path | None] = lambda: None, *, skip_bad: bool = False
    ) -> None:
        self._own_packs = own_packs
        self._skip_bad = skip_bad
        self.trail = finding.Trail([], {})

    def read(self, source: Source) -> Reading:
        """Reads a pack, and any loose files that replace its NPCs or objects."""
        paths = (source.npc_desc, source.obj_desc)
        loose = [
            self.document(Path(path), kind)
            for path, kind in zip(paths, LOOSE_KINDS, strict=True)
            if path
        ]
        reading = self.with_loose(loose, source.pack)
        if reading.content is None or _has_pipe(source):
            return reading
        pack = source.pack if self._named(source.pack) else _absolute(source.pack)
        located = Source(
            pack, _absolute(source.npc_desc), _absolute(source.obj_desc), reading.checksum
        )
        return reading._replace(content=replace(reading.content, source=located))

    def has_changed(self, content: Content) -> bool:
        """Says whether the files that some content was read from now give something else."""
        if (source := content.source) is None:
            return False
        if _has_pipe(source):
            return True
        # A script may have varied the content, and an author may have changed only a comment.
        now = self.read(source)
        return now.checksum != source.checksum and now.content != content

    def document(self, path: Path, kind: Kind | None = None) -> Document:
        """Reads one file, as thoroughly as this loader needs."""
        document = read_document(path, kind, thorough=self._skip_bad)
        self.trail.files[path] = document.checksum
        return document

    def open(self, name: str) -> Document | Reading:
        """Reads whatever a word names: a loose file, which is not yet linked, or a whole pack."""
        path = Path(name)
        if not os.path.lexists(path):
            path = self._named(name) or path
        if pack_files.holds_files(path):
            return self._link(self._pack(path))
        document = self.document(path)
        return self.with_pack([document], path) if document.kind is WORLD else document

    def with_loose(self, loose: Sequence[Document], pack: str = "") -> Reading:
        """Lays loose files over a pack: the one given, or else the one that they belong in."""
        self._settle_worlds(loose)
        named = any(document.world for document in loose)
        home = pack or (world_of(loose, self._names()) if named else "")
        pack = home or (FIRST_PACK if loose else DEFAULT_PACK)
        replaced = [document.kind for document in loose]
        path = self._named(pack) or Path(pack)
        layer = self._pack(path, replaced) if os.path.lexists(path) else self._missing(pack)
        return self._link(layer, loose, homeless=bool(loose) and not home)

    def with_pack(self, documents: Sequence[Document], path: Path) -> Reading:
        """Links the documents of the pack at a path, with its bases and the basics."""
        return self._link(Layer(documents, path=path))

    def _link(self, pack: Layer, loose: Sequence[Document] = (), homeless: bool = False) -> Reading:
        replaced = [document.kind for document in loose]
        self._settle_worlds(pack.documents)
        bases = self._bases(pack, [pack.path], replaced)
        layers = [self._pack(finding.basics_folder()), *bases, pack]
        if loose:
            layers.append(Layer(loose, replaced))
        settle_names([entry for layer in layers for entry in layer.entries])
        if homeless:
            for document in loose:
                keep_last_effects(document)
        content = stack = None
        if all(document.complete for layer in layers for document in layer.documents):
            stack = Stack(layers)
            link(stack, self._skip_bad)
            linked = assemble(stack, finding.title_of(pack.path))
            review(linked, layers[-1])
            content = linked.content
        beneath = [document for layer in layers[: -1 - bool(loose)] for document in layer.documents]
        shown = [*loose, *pack.documents, *(each for each in beneath if each.problems)]
        shown += [stray for layer in layers for stray in layer.strays]
        shown.sort(key=lambda each: [*LOOSE_KINDS, WORLD].index(each.kind))
        return Reading(shown, layers[-1].documents, content, _checksum(layers), homeless, stack)

    def _named(self, name: str) -> Path | None:
        key = name.casefold()
        found = finding.bundled_packs().get(key)
        return found or (finding.named_packs(self._own_packs()).get(key) if name else None)

    def _names(self) -> list[str]:
        return [*map(printable, finding.named_packs(self._own_packs()))]

    def _settle_worlds(self, documents: Sequence[Document]) -> None:
        for document in documents:
            if document.world_lines:
                settle_world(document, self._names())

    def _missing(self, name: str) -> Layer:
        advice = spelling.advice(name, self._names())
        return Layer([refused(name, f"there is no such pack, file or folder; {advice}", WORLD)])

    def _pack(self, path: Path, replaced: Sequence[Kind] = ()) -> Layer:
        self.trail.packs.append(path)
        if not pack_files.holds_files(path):
            document = self.document(path)
            is_needed = not (document.readable and document.kind in replaced)
            return Layer([document] if is_needed else [], path=path)
        try:
            files = pack_files.read_pack(path)
        except PackError as error:
            return Layer([refused(path, str(error), WORLD)], path=path)
        documents = []
        for file, data in files.data.items():
            if not is_replaced(data, replaced):
                documents.append(document_of(data, file, thorough=self._skip_bad))
                self.trail.files[file] = documents[-1].checksum
        strays = [left_out(file, message) for file, message in files.strays.items()]
        return Layer(documents, path=path, strays=strays)

    def _bases(self, pack: Layer, above: list[Path], replaced: Sequence[Kind]) -> list[Layer]:
        """Returns the layers between the basics and a pack, the lowest first."""
        for document in pack.documents:
            for entry in document.entries:
                if entry.kind is GAMES and entry.values.get("base"):
                    if path := self._base_of(entry, entry.places["BASE"], above):
                        base = self._pack(path, replaced)
                        return [*self._bases(base, [*above, path], replaced), base]
                    document.complete = False  # Any name might have been the base's.
                    return []
        return []

    def _base_of(self, game: Entry, name: Span, above: list[Path]) -> Path | None:
        path = self._named(game.values["base"])
        if path is None:
            game.refuse(name, unknown("pack", name, self._names()))
        elif os.path.realpath(path) in map(os.path.realpath, above):
            game.refuse(name, f"BASE {name.quoted} leads in a circle, back to this pack")
        elif len(above) > MOST_BASES:
            game.refuse(name, f"the pack is over the limit of {MOST_BASES} bases")
        else:
            return path
        return None


def _absolute(path: str) -> str:
    """Makes a path absolute. One that isn't Unicode is spoiled, and so seems to have moved."""
    return path and str(Path(path).absolute()).encode(errors="replace").decode()


def _checksum(layers: Sequence[Layer]) -> int:
    lines = (line for layer in layers for each in layer.documents for line in each.report.lines)
    return zlib.crc32("\n".join(lines).encode())


def _has_pipe(source: Source) -> bool:
    """Says whether any of the paths is a pipe or a device, which can't be read a second time."""
    found = filter(os.path.exists, (source.pack, source.npc_desc, source.obj_desc))
    return not all(Path(path).is_file() or Path(path).is_dir() for path in found)


def bundled_settings() -> Iterator[Setting]:
    """Yields the rest of a game for NPCs and objects that come with nothing else, best first."""
    yield _classic_setting()
    yield _default_setting()


@cache
def _classic_setting() -> Setting:
    loose = [Document(kind, Report(""), complete=True) for kind in LOOSE_KINDS]
    return Loader().with_loose(loose).usable().setting


@cache
def _default_setting() -> Setting:
    return Loader().with_loose([]).usable().setting
