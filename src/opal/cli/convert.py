"""`opal convert`: a description file in clean form, or a pack as one file."""

import sys

from opal import api
from opal.cli import sources
from opal.cli.messages import report_problems
from opal.cli.options import Parser
from opal.content.document import Document
from opal.content.fields import WORLD
from opal.content.writing import as_one_file, clean_form


def main(arguments: list[str]) -> int:
    parser = Parser.of("convert", "monster_desc.txt > npc_desc")
    parser.add_argument(
        "file",
        metavar="FILE",
        help="an OPAL or RLG327 description file, or a pack's folder or name",
    )
    parser.add_argument(
        "--pack", default="", metavar="NAME_OR_PATH", help="where a loose file's names are defined"
    )
    parser.add_skip_bad()
    options = parser.parse_args(arguments)

    loader = api.loader(options.skip_bad)
    opened = loader.open(options.file)
    reading = loader.with_loose([opened], options.pack) if isinstance(opened, Document) else opened
    sources.usable(reading, options.skip_bad)
    report_problems(*(problem for document in reading.own for problem in document.problems))
    first, *others = reading.own
    one_file = not others and (isinstance(opened, Document) or first.kind is WORLD)
    sys.stdout.buffer.write((clean_form(first) if one_file else as_one_file(reading.own)).encode())
    return 0
