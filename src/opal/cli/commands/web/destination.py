"""Writes a site to a folder or a zip, whole or not at all, and only over an earlier export."""

import contextlib
import json
import os
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from opal.cli.commands.web.runtime import sha256_of
from opal.cli.commands.web.site import zip_files
from opal.core.errors import OpalError
from opal.storage.files import file_errors, target_of, write_atomically
from opal.terminal import signals

MANIFEST = "opal-export.json"  # It has the checksum of each other file of an export.


def check_destination(path: Path) -> None:
    """Raises OpalError unless a path is free, an empty folder, or just as an export left it."""
    with file_errors(path, "export to"):
        if not path.exists():
            return
        if _is_zip(path):
            try:
                with zipfile.ZipFile(target_of(path)) as archive:
                    _check_files(path, zipfile.Path(archive))
            except (zipfile.BadZipFile, NotImplementedError, RuntimeError) as error:
                raise OpalError(f"{path} is not an earlier export; name another file") from error
        else:
            _check_files(path, path)
            if Path.cwd().is_relative_to(path.resolve()):
                raise OpalError(f"an export replaces its folder, so run this from outside {path}")


def write_site(files: Mapping[str, bytes], path: Path) -> None:
    """Writes a site's files. Raises OpalError, and then the path is as it was."""
    checksums = {name: sha256_of(data) for name, data in files.items()}
    files = {**files, MANIFEST: json.dumps(checksums, indent=1).encode()}
    with signals.blocked(), file_errors(path, "export to"):
        check_destination(path)
        if _is_zip(path):
            write_atomically(target_of(path), zip_files(files))
        else:
            _replace_folder(Path(os.path.realpath(path)), files)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _check_files(path: Path, root: Path | zipfile.Path) -> None:
    checksums = _read_manifest(root)
    written = {*checksums, MANIFEST} if checksums else set()
    advice = "Move it, or export to another place."
    for name, file in _contents(root):
        if name not in written or _is_link(file) or not file.is_file():
            raise OpalError(f"{path} holds {name}, which no export wrote. {advice}")
        if name != MANIFEST and sha256_of(file.read_bytes()) != checksums[name]:
            raise OpalError(f"{name} in {path} has been edited since its export. {advice}")


def _is_link(file: Path | zipfile.Path) -> bool:
    return isinstance(file, Path) and file.is_symlink()


def _read_manifest(root: Path | zipfile.Path) -> dict[str, object]:
    """Returns the checksums that an earlier export left, or none."""
    if (root / MANIFEST).is_file():
        with contextlib.suppress(ValueError, RecursionError):
            checksums = json.loads((root / MANIFEST).read_bytes())
            if isinstance(checksums, dict) and "index.html" in checksums:
                return checksums
    return {}


def _contents(root: Path | zipfile.Path) -> Iterator[tuple[str, Path | zipfile.Path]]:
    """Yields what is in a site, with its name. The one folder that an export has is opened."""
    for entry in root.iterdir():
        if entry.name == "runtime" and entry.is_dir() and not _is_link(entry):
            yield from ((f"runtime/{each.name}", each) for each in entry.iterdir())
        else:
            yield entry.name, entry


def _replace_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes a new folder beside the old one, and then has them change places."""
    stem = f".{folder.name[:64]}.{os.urandom(4).hex()}"
    new, old = folder.with_name(f"{stem}.new"), folder.with_name(f"{stem}.old")
    try:
        for name, data in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        if folder.exists():
            shutil.copymode(folder, new)
            folder.rename(old)
        new.rename(folder)
    except OSError:
        shutil.rmtree(new, ignore_errors=True)
        if old.exists():
            old.rename(folder)
        raise
    shutil.rmtree(old, ignore_errors=True)
