"""Makes a Document of a file on disk, or of a file of a pack."""

from functools import lru_cache
from pathlib import Path

from opal.content.pack_paths import ZIP_SUFFIX, is_bundled
from opal.content.parse.document import Document, parse_document, unreadable_document
from opal.content.parse.encoding import MAX_BYTES, WHOLE_FILE, read_start
from opal.content.parse.fields import WORLD, EntryKind
from opal.content.problems import ProblemLog
from opal.core.errors import os_reason

_OTHER_ARCHIVES = (".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz")


def stray_document(path: Path, message: str) -> Document:
    """Returns the document of a file that lies in a pack but is no part of it."""
    document = Document(WORLD, ProblemLog(str(path)))
    document.report.warn_of_loss(WHOLE_FILE, message, tell_players=True)
    return document


def read_document(path: Path, kind: EntryKind | None = None, *, thorough: bool = False) -> Document:
    """Reads a file from disk, and parses it as `parse_document` does."""
    try:
        data = read_start(path, MAX_BYTES + 1)
    except OSError as error:
        return unreadable_document(path, f"can't read the file: {os_reason(error)}", kind)
    if path.suffix.lower() in (ZIP_SUFFIX, *_OTHER_ARCHIVES):
        message = "this is an archive; unpack it or, if it is a zip of a pack, give it as the pack"
        return unreadable_document(path, message, kind)
    return load_document(data, path, kind, thorough=thorough)


def load_document(
    data: bytes, path: Path, kind: EntryKind | None = None, *, thorough: bool = False
) -> Document:
    """Parses a file as `parse_document` does, but one that comes with opal only once."""
    if kind is None and is_bundled(path):
        return _parse_bundled(data, str(path), thorough).copy()
    return parse_document(data, str(path), kind, thorough=thorough)


@lru_cache(maxsize=64)  # The basics lie beneath every pack, and the mine or `classic` beneath most.
def _parse_bundled(data: bytes, path: str, thorough: bool) -> Document:
    return parse_document(data, path, thorough=thorough)
