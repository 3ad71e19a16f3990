"""Lists the files in a zip archive, and reads them where they are."""

import contextlib
import io
import stat
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from opal.content.load.pack_members import MAX_PACK_BYTES, PackError, PackMember
from opal.core.errors import os_reason
from opal.core.text import printable

_ENCRYPTED_FLAG = 1
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile can't bound what the others give.
_DAMAGE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    ValueError,
)
_FINDER_FOLDER = "__MACOSX"


class _BoundedFile(io.BufferedReader):
    """Refuses a huge read, since zipfile takes in an archive's whole list of files at once."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > MAX_PACK_BYTES:
            raise PackError("this zip lists too many files; zip the pack's own folder alone")
        return super().read(size)


@contextlib.contextmanager
def members_of(path: Path) -> Iterator[list[PackMember]]:
    """Opens a zip archive, and gives its files, less the hidden ones. Raises PackError."""
    try:
        file = _BoundedFile(io.FileIO(path))
    except OSError as error:
        raise PackError(f"can't read the zip: {os_reason(error)}") from error
    with file:
        try:
            archive = zipfile.ZipFile(file)
        except _DAMAGE_ERRORS as error:
            raise PackError("this zip is damaged, or is no zip; get a fresh copy") from error
        members = {}  # Of two with one name the later counts, as it would on unpacking.
        for info in archive.infolist():
            name = info.filename.replace("\\", "/")  # PowerShell writes backslashes.
            parts = PurePosixPath(name.lstrip("/")).parts
            hidden = any(part.startswith(".") or part == _FINDER_FOLDER for part in parts)
            if parts and not hidden and not name.endswith("/"):
                _check_readable(info)
                members[parts] = PackMember(parts, info.file_size, partial(_read, archive, info))
        yield [*members.values()]


def _check_readable(info: zipfile.ZipInfo) -> None:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise PackError("this zip has a password; unpack it, or zip it again without one")
    if info.compress_type not in _METHODS:
        raise PackError("this zip has a rare compression; unpack it, or zip it again with Deflate")


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo, max_bytes: int) -> bytes:
    if stat.S_ISLNK(info.external_attr >> 16):
        raise OSError("it is a link; put a copy in its place")
    try:
        with archive.open(info) as file:
            return file.read(max_bytes)
    except _DAMAGE_ERRORS as error:
        name = printable(info.filename)
        raise PackError(f"this zip is damaged, in {name}; get a fresh copy") from error
