"""`opal convert`: a description file in clean form."""

import sys
from pathlib import Path

from opal.cli import sources
from opal.cli.messages import report_problems
from opal.cli.options import Parser
from opal.content.document import read_document
from opal.content.writing import clean_form


def main(arguments: list[str]) -> int:
    parser = Parser.of("convert", "monster_desc.txt > npc_desc")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="an OPAL or RLG327 description file"
    )
    parser.add_skip_bad()
    options = parser.parse_args(arguments)

    document = read_document(options.file, thorough=options.skip_bad)
    sources.usable([document], options.skip_bad, notices=[])
    report_problems(*document.problems)
    sys.stdout.buffer.write(clean_form(document).encode())
    return 0
