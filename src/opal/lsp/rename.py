"""Renames an entry or an element in every file, or says why that can't be done."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from lsprotocol import types

from opal.content.link.own_names import own_names_of
from opal.content.pack_paths import is_bundled
from opal.content.parse.lark_parser import CURSOR
from opal.content.parse.readers.keywords import OwnNames
from opal.content.problems import Problem, Severity, Span
from opal.lsp.field_reader import FieldReader
from opal.lsp.names import Key, Occurrence, find_words
from opal.lsp.source_file import Cursor, SourceFile
from opal.lsp.workspace import Pack, Workspace

_Changes = dict[SourceFile, list[tuple[Span, str]]]


class RenameError(Exception):
    """A name can't be changed. The message is a sentence for the author."""


def renamable_at(pack: Pack, source: SourceFile, cursor: Cursor) -> Occurrence:
    """Returns the name at the cursor, if every place that has it is known and can be edited."""
    if not (use := pack.occurrence_at(source, cursor)):
        raise RenameError("There is no name here.")
    name = use.span.text
    for each in pack.occurrences_of(use.key):
        if is_bundled(pack.paths[each.path]):
            raise RenameError(
                f"{name} is in {_place(each.path, each.span)}, which comes with opal."
            )
        if not pack.source(each.path):
            raise RenameError(f"{name} is in {_place(each.path, each.span)}, in a zip archive.")
    for document in pack.documents:
        if not document.complete:
            raise RenameError(f"First mend {Path(document.path).name}, which can't be read whole.")
    known = {(each.path, each.span.line) for each in pack.occurrences_of(use.key)}
    doubtful = [(entry.report.path, line) for entry in pack.entries for line in entry.bad_lines]
    doubtful += [(each.path, Span(each.line, 1, each.source)) for each in _errors(pack)]
    for path, line in doubtful:
        if (path, line.line) not in known and find_words(name, line):
            raise RenameError(f"First mend {_place(path, line)}, which may name {name}.")
    return use


def rename(
    workspace: Workspace, source: SourceFile, cursor: Cursor, new_name: str
) -> types.WorkspaceEdit:
    """Returns the edits that change a name, once they are seen to change nothing else."""
    top, name = workspace.highest_over(source.path), " ".join(new_name.split())
    pack = workspace.pack_of(top)
    old = renamable_at(pack, source, cursor).key
    new = (old[0], name.casefold())
    if not name or CURSOR in name:
        raise RenameError("The new name is empty, or is not text.")
    for taken in pack.occurrences_of(new) if new != old else ():
        if taken.is_definition:
            raise RenameError(f"{name} is taken, at {_place(taken.path, taken.span)}.")
    changes: _Changes = defaultdict(list)
    given = [each.entry for each in pack.occurrences_of(old) if each.is_definition]
    own = own_names_of([*pack.entries, *(replace(e, values={"name": name}) for e in given)])
    for each in pack.occurrences_of(old):
        if file := pack.source(each.path):
            changes[file].append(_change(each, name, own))
    edited = [file.edited(pieces) for file, pieces in changes.items()]
    _check_meaning(pack, workspace.pack_after(top, edited), {old: new}, name)
    return types.WorkspaceEdit(
        {
            workspace.uri_of(file): [types.TextEdit(file.range_of(s), text) for s, text in pieces]
            for file, pieces in changes.items()
        }
    )


def _change(use: Occurrence, name: str, own: OwnNames) -> tuple[Span, str]:
    """Returns the place of a name with any quotes, and the new one with any that it needs."""
    lines = (line for line in use.entry.lines if line[2].line == use.span.line)
    key, _, value = next(lines, ("NAME", None, use.span))  # Its keyword may be misspelled.
    start, span = use.span.column - value.column, use.span
    if value.text[:start].endswith(('"', "“")):
        span = value.part(start - 1, start + len(span.text) + 1)
    return span, FieldReader(use.entry.kind, key, own).written(name, value, span)


def _check_meaning(before: Pack, after: Pack, renamed: dict[Key, Key], name: str) -> None:
    """Refuses a name with which some line would name other things, or have a new error."""
    meant = Counter((o.path, o.span.line, renamed.get(o.key, o.key)) for o in before.occurrences)
    read = Counter((o.path, o.span.line, o.key) for o in after.occurrences)
    changed = {(path, line) for path, line, _ in (meant - read) + (read - meant)}
    old, new = ({(each.path, each.line) for each in _errors(pack)} for pack in (before, after))
    if spoiled := changed or new - old:
        path, line = min(spoiled)
        raise RenameError(f"With the name {name}, {Path(path).name}:{line} would be misread.")


def _errors(pack: Pack) -> list[Problem]:
    problems = (problem for document in pack.documents for problem in document.problems)
    return [each for each in problems if each.severity is Severity.ERROR]


def _place(path: str, span: Span) -> str:
    return f"{Path(*Path(path).parts[-2:])}:{span.line}"
