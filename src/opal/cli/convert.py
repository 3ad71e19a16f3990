"""`opal convert`: a description file in clean form, or a pack as one file."""

import sys

from opal import api
from opal.cli import sources
from opal.cli.messages import report_problems
from opal.cli.options import Parser
from opal.content.document import Document
from opal.content.loading import Reading
from opal.content.problems import Severity
from opal.content.templates import GameTemplate
from opal.content.writing import as_one_file, clean_form


def main(arguments: list[str]) -> int:
    parser = Parser.of("convert", "monster_desc.txt > npc_desc")
    parser.add_argument(
        "file",
        metavar="FILE",
        help="an OPAL or RLG327 description file, or a pack's folder, zip or name",
    )
    parser.add_descriptions()
    parser.add_skip_bad()
    options = parser.parse_args(arguments)

    loader = api.loader(options.skip_bad)
    opened = loader.open(options.file)
    if isinstance(opened, Document):
        # The file of the other kind, if one is given, may define names that this one uses.
        others = [d for d in sources.flagged_files(loader, options) if d.kind is not opened.kind]
        sources.usable(loader.with_loose([opened, *others], options.pack or ""), options.skip_bad)
        documents, text = [opened], clean_form(opened)
    else:
        documents, text = opened.documents, _pack_as_text(opened, options.skip_bad)
    for document in documents:
        losses = document.report.losses
        report_problems(
            *(p for p in document.problems if p.severity is Severity.ERROR or p in losses)
        )
    sys.stdout.buffer.write(text.encode())
    return 0


def _pack_as_text(pack: Reading, skip_bad: bool) -> str:
    game = sources.usable(pack, skip_bad).game
    first, *others = pack.own
    named = any(isinstance(template, GameTemplate) for template in first.templates)
    if named and not others:
        return clean_form(first)
    return as_one_file(pack.own, game.name)
