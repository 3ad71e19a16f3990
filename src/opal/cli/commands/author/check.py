"""`opal check`: every problem in a pack or in description files."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import pairwise

from opal import api
from opal.cli import streams
from opal.cli.launch import load_content
from opal.cli.options import Parser
from opal.cli.reports.text import print_json
from opal.content.link.layers import LayerStack, key_of
from opal.content.load.loader import LoadResult
from opal.content.load.pack_tests import load_tests
from opal.content.pack_paths import DEFAULT_PACK, LOOSE_FILES_PACK, is_bundled
from opal.content.parse.document import Document
from opal.content.parse.fields import GAMES, REGIONS, VAULTS, WORLD
from opal.content.problems import Severity
from opal.core.english import count_noun
from opal.core.text import printable
from opal.engine.generation import trial_floors
from opal.engine.generation.trial_floors import Mod, Trial

# The fields of a GAME that have no bearing on whether its floors can be made.
_HARMLESS_FIELDS = {"NAME", "DESC", "BASE", "FLOOR", "WIN", "LOSE", "KILL", "DIE"}
_BAR_STEPS = 20  # Drawing one takes as long as a small floor.
_NO_WORLD_ADVICE = (
    f"These are played in the pack {LOOSE_FILES_PACK}. "
    f"To move them into the default game, put this line under the header: WORLD {DEFAULT_PACK}"
)


def main(arguments: list[str]) -> int:
    parser = Parser.of("check", "my_monsters.txt")
    help = "a file, or a pack's folder, zip or name (default: those that the game would use)"
    parser.add_argument("files", nargs="*", metavar="FILE", help=help)
    parser.add_pack_and_files()
    parser.add_json()
    options = parser.parse_intermixed_args(arguments)

    requested, results = _load_named(options) if options.files else _load_default(options)
    for result in results:
        _check_floors(result)
        load_tests(result)
    documents = requested + _others_with_problems(requested, results)
    has_errors = any(document.count(Severity.ERROR) for document in documents)
    with streams.ignore_broken_pipe():
        if options.json:
            print_json({"files": [*map(_as_json, documents)]})
        else:
            for document in documents:
                print(*document.problems, _summary(document), sep="\n")
            if not has_errors and any(result.pack_was_assumed for result in results):
                print(_NO_WORLD_ADVICE)
    return int(has_errors)


def _load_default(options: Namespace) -> tuple[list[Document], list[LoadResult]]:
    """Reads the files that the game would. Without --pack, only the two loose ones are listed."""
    result = api.read_content(load_content.source_of(options))
    return [each for each in result.documents if options.pack or each.kind is not WORLD], [result]


def _load_named(options: Namespace) -> tuple[list[Document], list[LoadResult]]:
    """Reads the files and packs that are named, and links the loose files among them."""
    loader = api.loader()
    documents, loose, packs = [], [], []
    named = [loader.open(name) for name in options.files]
    for opened in named + load_content.read_loose_files(loader, options):
        if isinstance(opened, Document):
            documents.append(opened)
            loose.append(opened)
        else:
            documents += opened.documents
            packs.append(opened)
    games = [loader.link_loose(files, options.pack or "") for files in _group_into_games(loose)]
    return documents, packs + games


def _check_floors(result: LoadResult) -> None:
    """Adds an error for each region and vault that can't give a floor, unless there are others."""
    if result.content is None or result.has_errors:
        return
    entries = [entry for document in result.documents for entry in document.entries]
    mod = _mod_of(result.stack) if result.stack else None
    for error in trial_floors.find_floor_errors(result.content, mod, _with_progress):
        kind_and_name = (VAULTS, error.vault) if error.vault else (REGIONS, error.region)
        culprits = [entry for entry in entries if (entry.kind, entry.name) == kind_and_name]
        if culprits:
            culprits[-1].report.error(culprits[-1].spans["NAME"], str(error))
        else:  # It is a base's, which something of this pack's has spoiled.
            top = result.top_documents[0]
            top.report.error(top.header, str(error))


def _mod_of(stack: LayerStack) -> Mod | None:
    """Returns the entries that a pack lays over a bundled base, unless it changes more."""
    count = sum(is_bundled(layer.path) for layer in stack.layers[:-1])  # With the basics.
    bases, layers = stack.layers[:count], stack.layers[count:]
    is_on_bundled_base = count > 1 and all(is_bundled(layer.path) for layer in bases)
    if not is_on_bundled_base or any(layer.replaces for layer in layers):
        return None
    entries = [entry for layer in layers for entry in layer.entries]
    if any(entry.kind is GAMES and entry.spans.keys() - _HARMLESS_FIELDS for entry in entries):
        return None
    own = [entry for entry in entries if entry.kind is not GAMES]
    keys = {key_of(entry.kind, entry.name) for entry in own}
    old = [each for base in bases for each in base.entries if key_of(each.kind, each.name) in keys]
    return Mod(*([entry.template for entry in each if entry.template] for each in (own, old)))


def _with_progress(trials: Sequence[Trial]) -> Iterator[Trial]:
    """Yields the trials, with a bar on a terminal if there are enough to wait for."""
    if len(trials) < _BAR_STEPS or not sys.stderr.isatty():
        yield from trials
        return
    from opal.cli.reports.tables import progress  # Loading rich takes as long as ten floors.

    with progress("Making trial floors", _BAR_STEPS) as advance:
        for start, end in pairwise(len(trials) * n // _BAR_STEPS for n in range(_BAR_STEPS + 1)):
            yield from trials[start:end]
            advance()


def _group_into_games(loose: list[Document]) -> list[list[Document]]:
    """Groups loose files into games. One of NPCs and one of objects make one together."""
    if len(loose) == 2 and loose[0].kind is not loose[1].kind:
        return [loose]
    return [[document] for document in loose]


def _others_with_problems(requested: list[Document], results: list[LoadResult]) -> list[Document]:
    """Returns the files beneath those asked for that have problems, each once."""
    beneath = (each for result in results for each in result.documents if each not in requested)
    return [*{tuple(each.problems): each for each in beneath if each.problems}.values()]


def _summary(document: Document) -> str:
    counts = [count_noun(n, severity) for severity in Severity if (n := document.count(severity))]
    entries = count_noun(len(document.templates), document.kind.noun)
    if tests := len(document.tests):
        others = [entries] if document.entries else []
        entries = ", ".join([*others, count_noun(tests, "test")])
    return f"{printable(document.path)}: {entries}, {', '.join(counts) or 'no problems'}"


def _as_json(document: Document) -> dict[str, object]:
    return {
        "path": document.path,
        "kind": document.kind.key,
        "entries": len(document.templates),
        "problems": [
            {"line": p.line, "column": p.column, "severity": p.severity, "message": p.message}
            for p in document.problems
        ],
    }
