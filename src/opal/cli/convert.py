"""`opal convert`: a description file in clean form, or a pack as one file."""

import sys
from dataclasses import replace
from pathlib import Path

from opal import api
from opal.cli import sources
from opal.cli.messages import report_problems
from opal.cli.options import Parser
from opal.content.document import Document, parse_document
from opal.content.flattening import dealer_of_lost_elements, flattened, has_local_base
from opal.content.loading import Loader, Reading
from opal.content.pack import Content
from opal.content.problems import DescriptionError, Severity
from opal.content.templates import GameTemplate
from opal.content.writing import as_one_file, clean_form
from opal.core.errors import OpalError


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
    content = sources.usable(pack, skip_bad)
    assert pack.stack
    is_faulty = any(document.count(Severity.ERROR) for document in pack.documents)
    is_mod = any(game.values.get("base") for game in pack.stack.games)
    first, *others = pack.own
    is_merged = has_local_base(pack.stack) or (is_mod and is_faulty)
    if is_merged:
        text = clean_form(flattened(pack.stack, content.game.name))
    elif not others and any(isinstance(each, GameTemplate) for each in first.templates):
        text = clean_form(first)
    else:
        text = as_one_file(pack.own, content.game.name)
    if is_merged or is_faulty:
        text += dealer_of_lost_elements(pack.stack)
    again = _read_back(text)
    if is_merged and not is_faulty and not _is_same_game(content, again):
        raise _refusal("it would be another game")
    return text


def _read_back(text: str) -> Content:
    """Returns what the text gives to someone who has no packs but opal's, or raises OpalError."""
    try:
        return Loader().with_pack([parse_document(text.encode(), "")], Path()).usable()
    except DescriptionError as error:
        first = next(each for each in error.problems if each.severity is Severity.ERROR)
        raise _refusal(first.message) from error


def _is_same_game(content: Content, again: Content) -> bool:
    """Compares all but any last effect that was added for lost elements."""
    effects = again.setting.effects[: len(content.setting.effects)]
    return content == replace(again, setting=replace(again.setting, effects=effects))


def _refusal(reason: str) -> OpalError:
    advice = "Send it as it is, with any bases of your own."
    return OpalError(f"this pack can't be made one file ({reason}).", advice=advice)
