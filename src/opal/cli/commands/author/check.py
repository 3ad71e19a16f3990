"""`opal check`: every problem in a pack or in description files."""

import json
from argparse import Namespace

from opal import api
from opal.cli import streams
from opal.cli.launch import load_content
from opal.cli.options import Parser
from opal.content.load.loader import LoadResult
from opal.content.pack_paths import DEFAULT_PACK, LOOSE_FILES_PACK
from opal.content.parse.document import Document
from opal.content.parse.fields import REGIONS, VAULTS, WORLD
from opal.content.problems import Severity
from opal.core.english import count_noun
from opal.core.text import printable
from opal.engine.generation import trial_floors

_HOMELESS = (
    f"These are played in the pack {LOOSE_FILES_PACK}. "
    f"To move them into the default game, put this line under the header: WORLD {DEFAULT_PACK}"
)


def main(arguments: list[str]) -> int:
    parser = Parser.of("check", "my_monsters.txt")
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="a file, or a pack's folder, zip or name (default: those that the game would use)",
    )
    parser.add_descriptions()
    parser.add_json()
    options = parser.parse_intermixed_args(arguments)

    asked_for, readings = _given(options) if options.files else _in_use(options)
    for reading in readings:
        _try_floors(reading)
    documents = asked_for + _also_at_fault(asked_for, readings)
    faulty = any(document.count(Severity.ERROR) for document in documents)
    with streams.ignore_broken_pipe():
        if options.json:
            print(json.dumps({"files": [*map(_as_json, documents)]}, indent=2))
        else:
            for document in documents:
                print(*document.problems, _summary(document), sep="\n")
            if not faulty and any(reading.pack_was_assumed for reading in readings):
                print(_HOMELESS)
    return int(faulty)


def _in_use(options: Namespace) -> tuple[list[Document], list[LoadResult]]:
    """Reads what the game would. Without --pack, the files asked for are the two to be edited."""
    reading = api.read_content(load_content.source_of(options))
    return [each for each in reading.documents if options.pack or each.kind is not WORLD], [reading]


def _given(options: Namespace) -> tuple[list[Document], list[LoadResult]]:
    """Reads the files and packs that are named, and links the loose files among them."""
    loader = api.loader()
    documents, loose, packs = [], [], []
    for opened in [*map(loader.open, options.files), *load_content.flagged_files(loader, options)]:
        if isinstance(opened, Document):
            documents.append(opened)
            loose.append(opened)
        else:
            documents += opened.documents
            packs.append(opened)
    games = [loader.link_loose(files, options.pack or "") for files in _games(loose)]
    return documents, packs + games


def _try_floors(reading: LoadResult) -> None:
    """Adds an error for each region and vault that can't give a floor, unless there are others."""
    if reading.content is None or any(each.count(Severity.ERROR) for each in reading.documents):
        return
    entries = [entry for document in reading.documents for entry in document.entries]
    for fault in trial_floors.find_floor_errors(reading.content):
        culprit = (VAULTS, fault.vault) if fault.vault else (REGIONS, fault.region)
        own = [entry for entry in entries if (entry.kind, entry.name) == culprit]
        if own:
            own[-1].report.error(own[-1].spans["NAME"], str(fault))
        else:  # It is a base's, which something of this pack's has spoiled.
            reading.top_documents[0].report.error(reading.top_documents[0].header, str(fault))


def _games(loose: list[Document]) -> list[list[Document]]:
    """Groups loose files into games. One of NPCs and one of objects make one together."""
    if len(loose) == 2 and loose[0].kind is not loose[1].kind:
        return [loose]
    return [[document] for document in loose]


def _also_at_fault(asked_for: list[Document], readings: list[LoadResult]) -> list[Document]:
    """Returns the files beneath those asked for that have problems, each once."""
    beneath = (each for reading in readings for each in reading.documents if each not in asked_for)
    return [*{tuple(each.problems): each for each in beneath if each.problems}.values()]


def _summary(document: Document) -> str:
    counts = [count_noun(n, severity) for severity in Severity if (n := document.count(severity))]
    entries = count_noun(len(document.templates), document.kind.noun)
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
