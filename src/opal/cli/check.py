"""`opal check`: every problem in a pack or in description files."""

import json
from argparse import Namespace

from opal import api
from opal.cli import sources, streams
from opal.cli.options import Parser
from opal.content.document import Document
from opal.content.fields import LOOSE_KINDS
from opal.content.finding import DEFAULT_PACK, FIRST_PACK
from opal.content.problems import Severity
from opal.core.text import counted, printable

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
        help="a file, or a pack's folder or name (default: those that the game would use)",
    )
    parser.add_descriptions()
    parser.add_json()
    options = parser.parse_intermixed_args(arguments)

    documents, homeless = _given(options) if options.files else _in_use(options)
    faulty = any(document.count(Severity.ERROR) for document in documents)
    with streams.while_read():
        if options.json:
            print(json.dumps({"files": [*map(_plain, documents)]}, indent=2))
        else:
            for document in documents:
                print(*document.problems, _summary(document), sep="\n")
            if homeless and not faulty:
                print(_HOMELESS)
    return int(faulty)


def _in_use(options: Namespace) -> tuple[list[Document], bool]:
    reading = api.read_content(sources.source_of(options))
    return reading.documents, reading.homeless


def _given(options: Namespace) -> tuple[list[Document], bool]:
    """Returns the documents to report on, and whether any loose one names no pack.

    A file of NPCs and one of objects are checked as one game, since each may name the other's.
    """
    loader = api.loader()
    opened = [loader.open(name) for name in options.files]
    flagged = zip((options.npc_desc, options.obj_desc), LOOSE_KINDS, strict=True)
    opened += [loader.document(path, kind) for path, kind in flagged if path]
    loose = [each for each in opened if isinstance(each, Document)]
    paired = len({each.kind.key for each in loose}) == len(loose)
    games = [loose] * bool(loose) if paired else [[each] for each in loose]
    readings = [loader.with_loose(files, options.pack or "") for files in games]
    own = [[each] if isinstance(each, Document) else each.documents for each in opened]
    others = [d for each in readings for d in each.documents if d not in loose and d.problems]
    homeless = any(each.homeless for each in readings)
    return [*(document for documents in own for document in documents), *others], homeless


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
