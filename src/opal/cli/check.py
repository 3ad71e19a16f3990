"""`opal check`: every problem in description files."""

import json
from pathlib import Path

from opal import api
from opal.cli import sources, streams
from opal.cli.options import Parser
from opal.content.document import Document, read_document
from opal.content.fields import NPCS, OBJECTS
from opal.content.problems import Severity
from opal.core.text import counted, printable


def main(arguments: list[str]) -> int:
    parser = Parser.of("check", "my_monsters.txt")
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="default: the two that the game would use",
    )
    parser.add_descriptions()
    parser.add_json()
    options = parser.parse_intermixed_args(arguments)

    if options.files:
        given = [(path, None) for path in options.files]
        flagged = [(options.npc_desc, NPCS), (options.obj_desc, OBJECTS)]
        documents = [read_document(path, kind) for path, kind in (*given, *flagged) if path]
    else:
        documents = api.read_documents(*sources.own_files(options))
    with streams.while_read():
        if options.json:
            print(json.dumps({"files": [*map(_plain, documents)]}, indent=2))
        else:
            for document in documents:
                print(*document.problems, _summary(document), sep="\n")
    return int(any(document.count(Severity.ERROR) for document in documents))


def _summary(document: Document) -> str:
    counts = [counted(n, severity) for severity in Severity if (n := document.count(severity))]
    entries = counted(len(document.templates), document.kind.noun)
    return f"{printable(document.path)}: {entries}, {', '.join(counts) or 'no problems'}"


def _plain(document: Document) -> dict[str, object]:
    return {
        "path": document.path,
        "kind": document.kind.key,
        "entries": len(document.templates),
        "problems": [
            {"line": p.line, "column": p.column, "severity": p.severity, "message": p.message}
            for p in document.problems
        ],
    }
