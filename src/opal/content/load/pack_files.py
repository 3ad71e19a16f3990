"""Decides which files of a folder or a zip archive make up a pack, and reads them."""

import contextlib
import os
import re
import stat
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from opal.content import pack_paths
from opal.content.load.pack_members import MAX_PACK_BYTES, MAX_PACK_FILES, PackError, PackMember
from opal.content.parse.encoding import MAX_BYTES, read_start, text_of
from opal.content.parse.fields import EntryKind
from opal.core.english import join_words
from opal.core.errors import os_reason
from opal.core.text import printable

_SUFFIXES = ("_desc", "_desc.txt")
_MAX_SEARCHED = 1000  # Files of other names, in which a header is looked for.
_OPENING_BYTES = 32 * 1024  # Of each of those files.
_TITLE_LINES = 2  # That may stand above a header, apart from comments.
_HEADER = re.compile(r"(OPAL|RLG327)\s+\w+\s+DESCRIPTION", re.IGNORECASE)
_GAME = re.compile(r"^[ \t]*BEGIN[ \t]+GAME[ \t]*$", re.IGNORECASE | re.MULTILINE)
_BACKUP = re.compile(r"(^|\.)(bak|backups?|old|orig\d*|save|tmp)$|~$|^#.*#$", re.IGNORECASE)


class PackFiles(NamedTuple):
    """The description files in a folder or a zip. The path of one in a zip is as in `a.zip/b`."""

    data: dict[Path, bytes]  # Of those that make up the pack, in order.
    strays: dict[Path, str]  # The others, each with the warning that it is left out.


def is_zip(pack: Path) -> bool:
    """Says whether a pack is a zip archive."""
    return pack.suffix.lower() == pack_paths.ZIP_SUFFIX and os.path.isfile(pack)  # noqa: PTH113


def is_folder_or_zip(pack: Path) -> bool:
    """Says whether a pack is a folder or a zip archive, and not a single file."""
    return os.path.isdir(pack) or is_zip(pack)  # noqa: PTH112  # `Path.is_dir` may raise.


def read_pack(pack: Path, unsaved: Mapping[str, bytes] = {}) -> PackFiles:
    """Reads a pack that is a folder or a zip archive. Raises PackError.

    `unsaved` has files of the folder, by name, that an editor has changed or has yet to write.
    """
    if is_zip(pack):
        from opal.content.load import zip_archive  # Most starts needn't wait for zipfile.

        with zip_archive.members_of(pack) as members:
            members.sort(key=_sort_key)
            return _select_and_read(pack, members, _pack_folder_in_zip(members))
    try:
        members = [m for m in _members_of_folder(pack) if m.folder or m.name not in unsaved]
        members += [_unsaved_member(name, data) for name, data in unsaved.items()]
        return _select_and_read(pack, sorted(members, key=_sort_key), ())
    except OSError as error:
        raise PackError(f"can't read the pack: {os_reason(error)}") from error


def _sort_key(member: PackMember) -> tuple[object, ...]:
    return len(member.parts), member.folder, member.name.casefold(), member.name


def _members_of_folder(pack: Path) -> list[PackMember]:
    """Returns a folder's files, and the nearest in its sub-folders unless it comes with opal."""
    paths = pack_paths.list_folder(pack)
    members = [_checked_member(path, pack) for path in paths if _has_desc_name(path.name)]
    if not pack_paths.is_bundled(pack):
        members += _files_among([p for p in paths if not _has_desc_name(p.name)], pack)
    return members


def _files_among(paths: list[Path], pack: Path) -> Iterator[PackMember]:
    """Yields the first ordinary files at some paths or below them. No link is followed."""
    for path in islice(paths, _MAX_SEARCHED):
        with contextlib.suppress(OSError):
            mode = path.lstat().st_mode
            if stat.S_ISDIR(mode):
                paths += pack_paths.list_folder(path)
            elif stat.S_ISREG(mode):
                yield _member(path, pack)


def _member(path: Path, pack: Path) -> PackMember:
    return PackMember(path.relative_to(pack).parts, path.stat().st_size, partial(read_start, path))


def _unsaved_member(name: str, data: bytes) -> PackMember:
    return PackMember((name,), len(data), lambda max_bytes: data[:max_bytes])


def _checked_member(path: Path, pack: Path) -> PackMember:
    name = printable(path.name)
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(pack)):
        raise PackError(f"{name} is a link to something outside the pack; put a copy in its place")
    if not path.is_file():
        raise PackError(f"{name} is not an ordinary file; rename it")
    return _member(path, pack)


def _pack_folder_in_zip(members: Sequence[PackMember]) -> tuple[str, ...]:
    """Returns the folder of a zip that holds the pack: the highest that has description files."""
    named = [each for each in members if _has_desc_name(each.name)]
    folders = [each.folder for each in named or _with_headers(members[:_MAX_SEARCHED])]
    tops = [*dict.fromkeys(folder for folder in folders if len(folder) == len(folders[0]))]
    if len(tops) > 1:
        names = join_words([printable("/".join(folder)) for folder in tops[:2]])
        raise PackError(f"this zip holds more than one pack, in {names}; unpack it, and name one")
    return tops[0] if tops else ()


def _select_and_read(pack: Path, members: Sequence[PackMember], top: tuple[str, ...]) -> PackFiles:
    """Reads the top folder's files whose names end in _desc or, with none, those with a header."""
    own = [each for each in members if each.folder == top and _has_desc_name(each.name)]
    _check_limits(own)
    others = _with_headers([each for each in members[:_MAX_SEARCHED] if each not in own])
    if not own:
        own = [each for each in others if each.folder == top]
        _check_limits(own)
    if not own:
        raise PackError(_no_files_message(pack, [*others]))
    data = {pack.joinpath(*each.parts): _read_member(each) for each in own}
    strays = {each: opening for each, opening in others.items() if each not in own}
    return PackFiles(data, _stray_warnings(pack, strays, top, data))


def _read_member(member: PackMember) -> bytes:
    try:
        return member.read(MAX_BYTES + 1)
    except OSError as error:
        raise PackError(f"can't read {printable(member.name)}: {os_reason(error)}") from error


def _has_desc_name(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def _check_limits(files: Sequence[PackMember]) -> None:
    if len(files) > MAX_PACK_FILES:
        raise PackError(f"the pack is over the limit of {MAX_PACK_FILES} files")
    if sum(each.size for each in files) > MAX_PACK_BYTES:
        raise PackError(f"the pack is over the limit of {MAX_PACK_BYTES >> 20} MB")
    names = [each.name for each in files]
    for name in names:
        if f"{name}.txt" in names:
            name = printable(name)
            raise PackError(f"it has both {name}.txt and {name}; remove or rename one")


def _no_files_message(pack: Path, deeper: Sequence[PackMember]) -> str:
    lack = f"this {'zip' if is_zip(pack) else 'folder'} has no file whose name ends in _desc"
    if not deeper:
        return f"{lack}; add world_desc"
    return f"{lack}; did you mean {printable(str(pack.joinpath(*deeper[0].folder)))}?"


def _with_headers(members: Sequence[PackMember]) -> dict[PackMember, str]:
    """Returns the files that open with a header, less backups, each with its opening text."""
    found = {}
    for member in members:
        if not _BACKUP.search(member.name):
            with contextlib.suppress(OSError):
                if _has_header(opening := text_of(member.read(_OPENING_BYTES))):
                    found[member] = opening
    return found


def _has_header(text: str) -> bool:
    """Tells a description file from a README or a diff that quotes a header."""
    lines = (line.strip() for line in text.split("\n"))
    content_lines = (line for line in lines if line and not line.startswith("#"))
    for line in islice(content_lines, _TITLE_LINES + 1):
        if line.startswith("```"):
            break
        if _HEADER.match(line):
            return True
    return False


def _stray_warnings(
    pack: Path, strays: dict[PackMember, str], top: tuple[str, ...], data: dict[Path, bytes]
) -> dict[Path, str]:
    """Words a warning for each stray, unless its folder is a backup or has a GAME of its own."""
    other_packs = {each.folder for each, text in strays.items() if _GAME.search(text)} - {top}
    if other_packs and not any(_GAME.search(text_of(each)) for each in data.values()):
        other_packs = set()  # This pack has no GAME, so that one is probably its own.
    is_named = all(_has_desc_name(path.name) for path in data)
    read = {os.path.realpath(path) for path in data}  # A file of the pack may be a link to one.
    warnings = {}
    for stray in strays:
        path = pack.joinpath(*stray.parts)
        in_backup = any(map(_BACKUP.search, stray.folder[len(top) :]))
        if in_backup or stray.folder in other_packs or os.path.realpath(path) in read:
            continue
        advice = []
        if stray.folder != top:
            advice.append(f"move it beside {next(iter(data)).name}")
        if is_named and not _has_desc_name(stray.name):
            advice.append("give it a name that ends in _desc")
        warnings[path] = printable(f"this file is left out; to use it, {join_words(advice)}")
    return warnings


def loose_file_in(folder: Path, kind: EntryKind) -> Path | None:
    """Returns the file of a kind in a folder, under its own name or the one Notepad gives it."""
    paths = folder / kind.file_name, folder / f"{kind.file_name}.txt"
    return next(filter(os.path.lexists, paths), None)
