"""Finds description files, and joins two of them into the content of a game."""

from collections.abc import Sequence
from pathlib import Path

from opal.content.document import Document
from opal.content.fields import Kind
from opal.content.problems import DescriptionError, Severity
from opal.content.templates import Content, NpcTemplate, ObjectTemplate


def bundled_path(kind: Kind) -> Path:
    package = Path(__file__).resolve().parents[1]
    installed = package / "data" / kind.file_name
    return installed if installed.exists() else package.parents[1] / "data" / kind.file_name


def path_in(folder: Path, kind: Kind) -> Path | None:
    """The file of that kind in a folder, under its own name or the one that Notepad gives it."""
    for name in (kind.file_name, f"{kind.file_name}.txt"):
        try:
            (folder / name).lstat()
        except OSError:
            continue
        return folder / name
    return None


def content_of(documents: Sequence[Document], *, skip_bad: bool = False) -> Content:
    """Raises DescriptionError for any error; with `skip_bad`, only for an unreadable file."""
    for document in documents:
        if not document.readable or (document.count(Severity.ERROR) and not skip_bad):
            raise DescriptionError(problem for each in documents for problem in each.problems)
    templates = [template for document in documents for template in document.templates]
    return Content(
        tuple(template for template in templates if isinstance(template, NpcTemplate)),
        tuple(template for template in templates if isinstance(template, ObjectTemplate)),
    )
