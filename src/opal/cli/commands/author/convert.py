"""`opal convert`: a description file in clean form, or a pack as one file."""

import sys
from dataclasses import replace
from pathlib import Path

from opal import api
from opal.cli.launch import load_content
from opal.cli.messages import print_problems
from opal.cli.options import Parser
from opal.content.link.flatten import flatten_pack, has_local_base, lost_elements_entry
from opal.content.load.loader import Loader, LoadResult
from opal.content.load.pack_tests import load_tests
from opal.content.model.pack import Content
from opal.content.model.templates import GameTemplate
from opal.content.parse.document import Document, parse_document
from opal.content.problems import DescriptionError, Severity
from opal.content.write.formatter import format_document, format_pack
from opal.core.errors import OpalError


def main(arguments: list[str]) -> int:
    parser = Parser.of("convert", "monster_desc.txt > npc_desc")
    help = "an OPAL or RLG327 description file, or a pack's folder, zip or name"
    parser.add_argument("file", metavar="FILE", help=help)
    parser.add_content()
    options = parser.parse_args(arguments)

    loader = api.loader(options.skip_bad)
    opened = loader.open(options.file)
    if isinstance(opened, Document):
        # The file of the other kind, if one is given, may define names that this one uses.
        flagged = load_content.read_loose_files(loader, options)
        files = [opened, *(each for each in flagged if each.kind is not opened.kind)]
        load_content.require_content(loader.link_loose(files, options.pack or ""), options.skip_bad)
        documents, text = [opened], format_document(opened)
    else:
        documents, text = opened.documents, _pack_as_text(opened, options.skip_bad)
    for document in documents:
        for problem in document.problems:
            if problem.severity is Severity.ERROR or problem in document.report.losses:
                print_problems(problem)
    sys.stdout.buffer.write(text.encode())
    return 0


def _pack_as_text(pack: LoadResult, skip_bad: bool) -> str:
    load_tests(pack)
    content = load_content.require_content(pack, skip_bad)
    assert pack.stack
    is_mod = any(game.values.get("base") for game in pack.stack.games)
    first, *others = pack.top_documents
    is_merged = has_local_base(pack.stack) or (is_mod and pack.has_errors)
    if is_merged:
        text = format_document(flatten_pack(pack.stack, content.game.name))
    elif not others and any(isinstance(each, GameTemplate) for each in first.templates):
        text = format_document(first)
    else:
        text = format_pack(pack.top_documents, content.game.name)
    if is_merged or pack.has_errors:
        text += lost_elements_entry(pack.stack)
    reread = _read_back(text)
    if is_merged and not pack.has_errors and not _is_same_game(content, reread):
        raise _cannot_merge("it would be another game")
    return text


def _read_back(text: str) -> Content:
    """Returns what the text gives to someone who has no packs but opal's, or raises OpalError."""
    try:
        return Loader().link_pack([parse_document(text.encode(), "")], Path()).require_content()
    except DescriptionError as error:
        first = next(each for each in error.problems if each.severity is Severity.ERROR)
        raise _cannot_merge(first.message) from error


def _is_same_game(content: Content, reread: Content) -> bool:
    """Compares all but any last effect that was added for lost elements."""
    effects = reread.setting.effects[: len(content.setting.effects)]
    return content == replace(reread, setting=replace(reread.setting, effects=effects))


def _cannot_merge(reason: str) -> OpalError:
    advice = "Send it as it is, with any bases of your own."
    return OpalError(f"this pack can't be made one file ({reason}).", advice=advice)
