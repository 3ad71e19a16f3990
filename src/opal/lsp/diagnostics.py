"""The problems of `opal check` as an editor takes them, and the fixes that they suggest."""

import re
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from opal.content.model.steps import STEPS
from opal.content.problems import Problem, Severity, Span
from opal.lsp.source_file import SourceFile
from opal.lsp.workspace import Pack, Workspace

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}
_SUGGESTION = re.compile(r"did you mean (.+)\?$")


def diagnose(workspace: Workspace) -> dict[str, list[types.Diagnostic]]:
    """Returns, by URI, the problems of each open file's pack. A base may be in several."""
    found: dict[str, list[types.Diagnostic]] = {}
    for pack, path in {workspace.pack_of(path): path for path in workspace.open_files}.items():
        for source, diagnostic in _diagnostics_of(pack, workspace.open_files[path]):
            listed = found.setdefault(workspace.uri_of(source), [])
            if diagnostic not in listed:
                listed.append(diagnostic)
    return found


def _diagnostics_of(
    pack: Pack, open_file: SourceFile
) -> Iterator[tuple[SourceFile, types.Diagnostic]]:
    """Yields a pack's problems. Those of a file that can't be opened go atop one that is."""
    for document in pack.result.documents:
        source = pack.source(document.path) if document.problems else None
        for problem in document.problems:
            if source:
                yield source, _diagnostic(source, problem)
            else:
                message = f"{Path(problem.path).name}:{problem.line}: {problem.message}"
                moved = Problem(problem.path, 1, 1, problem.severity, message, length=0)
                yield open_file, _diagnostic(open_file, moved)


def _diagnostic(source: SourceFile, problem: Problem) -> types.Diagnostic:
    place = source.range_of(Span(problem.line, problem.column, " " * problem.length))
    return types.Diagnostic(place, problem.message, _SEVERITIES[problem.severity], source="opal")


def quick_fixes(
    workspace: Workspace, source: SourceFile, within: types.Range
) -> list[types.CodeAction]:
    """Returns a fix for each problem on some lines that asks "did you mean"."""
    pack, fixes = workspace.pack_of(source.path), []
    documents = (each for each in pack.documents if pack.paths[each.path] == source.path)
    for problem in (problem for document in documents for problem in document.problems):
        diagnostic, meant = _diagnostic(source, problem), _SUGGESTION.search(problem.message)
        if meant and within.start.line <= diagnostic.range.start.line <= within.end.line:
            span, text = _correction(pack, source, problem, meant[1])
            edits = {workspace.uri_of(source): [types.TextEdit(source.range_of(span), text)]}
            fix = types.CodeAction(
                f"Change {span.excerpt} to {text}", types.CodeActionKind.QuickFix
            )
            fix.diagnostics, fix.edit = [diagnostic], types.WorkspaceEdit(edits)
            fixes.append(fix)
    return fixes


def _correction(pack: Pack, source: SourceFile, problem: Problem, meant: str) -> tuple[Span, str]:
    line = source.line(problem.line)
    span = line.part(problem.column - 1, problem.column - 1 + problem.length)
    if meant in STEPS and "step" in problem.message.split()[:2]:  # As in DO DAMGE 2d6 fire.
        return span.split()[0], meant
    keyword, value = line.part(len(line.text) - len(line.text.lstrip())).split()
    reader = pack.reader(source.block_at(problem.line), keyword.text.upper())
    is_quoted = line.text[: span.column - 1].endswith(('"', "“"))
    if reader and span.column >= value.column and not is_quoted:
        return span, reader.written(meant, value, span)
    return span, meant
