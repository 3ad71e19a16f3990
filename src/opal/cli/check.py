"""`opal check`: every problem in a pack or in description files."""

import json
from argparse import Namespace

from opal import api
from opal.cli import sources, streams
from opal.cli.options import Parser
from opal.content.document import Document
from opal.content.fields import REGIONS, VAULTS, WORLD
from opal.content.finding import DEFAULT_PACK, FIRST_PACK
from opal.content.loading import Reading
from opal.content.problems import Severity
from opal.core.text import counted, printable
from opal.engine.generation import trials

_HOMELESS = (
    f"These are played in the pack {FIRST_PACK}. "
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
    with streams.while_read():
        if options.json:
            print(json.dumps({"files": [*map(_as_json, documents)]}, indent=2))
        else:
            for document in documents:
                print(*document.problems, _summary(document), sep="\n")
            if not faulty and any(reading.homeless for reading in readings):
                print(_HOMELESS)
    return int(faulty)


def _in_use(options: Namespace) -> tuple[list[Document], list[Reading]]:
    """Reads what the game would. Without --pack, the files asked for are the two to be edited."""
    reading = api.read_content(sources.source_of(options))
    return [each for each in reading.documents if options.pack or each.kind is not WORLD], [reading]


def _given(options: Namespace) -> tuple[list[Document], list[Reading]]:
    """Reads the files and packs that are named, and links the loose files among them."""
    loader = api.loader()
    documents, loose, packs = [], [], []
    for opened in [*map(loader.open, options.files), *sources.flagged_files(loader, options)]:
        if isinstance(opened, Document):
            documents.append(opened)
            loose.append(opened)
        else:
            documents += opened.documents
            packs.append(opened)
    games = [loader.with_loose(files, options.pack or "") for files in _games(loose)]
    return documents, packs + games


def _try_floors(reading: Reading) -> None:
    """Adds an error for each region and vault that can't give a floor, unless there are others."""
    if reading.content is None or any(each.count(Severity.ERROR) for each in reading.documents):
        return
    entries = [entry for document in reading.documents for entry in document.entries]
    for fault in trials.faults(reading.content):
        culprit = (VAULTS, fault.vault) if fault.vault else (REGIONS, fault.region)
        own = [entry for entry in entries if (entry.kind, entry.name) == culprit]
        if own:
            own[-1].report.error(own[-1].places["NAME"], str(fault))
        else:  # It is a base's, which something of this pack's has spoiled.
            reading.own[0].report.error(reading.own[0].header, str(fault))


def _games(loose: list[Document]) -> list[list[Document]]:
    """Groups loose files into games. One of NPCs and one of objects make one together."""
    if len(loose) == 2 and loose[0].kind is not loose[1].kind:
        return [loose]
    return [[document] for document in loose]


def _also_at_fault(asked_for: list[Document], readings: list[Reading]) -> list[Document]:
    """Returns the files beneath those asked for that have problems, each once."""
    beneath = (each for reading in readings for each in reading.documents if each not in asked_for)
    return [*{tuple(each.problems): each for each in beneath if each.problems}.values()]


def _summary(document: Document) -> str:
    counts = [counted(n, severity) for severity in Severity if (n := document.count(severity))]
    entries = counted(len(document.templates), document.kind.noun)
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
