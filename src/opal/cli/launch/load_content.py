"""From options to the content that they ask for."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from opal import api
from opal.cli import lookup
from opal.cli.messages import print_error
from opal.content.load.pack_files import loose_file_in
from opal.content.model.pack import Content, Source
from opal.content.parse.fields import LOOSE_KINDS
from opal.content.problems import MAX_PROBLEMS, DescriptionError, Severity
from opal.core.english import count_noun
from opal.core.shell import command_line
from opal.storage import pack_cache
from opal.storage.files import home

if TYPE_CHECKING:
    from opal.content.load.loader import Loader, LoadResult
    from opal.content.parse.document import Document

_MOST_TOLD = 2  # Problems that are spelled out in notices.


def source_of(options: Namespace) -> Source:
    """Returns the files that the options name. Without --pack, those in ~/.opal fill in."""
    given = zip((options.npc_desc, options.obj_desc), LOOSE_KINDS, strict=True)
    loose = (
        path or (None if options.pack else loose_file_in(home(), kind)) for path, kind in given
    )
    npcs, objects = (str(path or "") for path in loose)
    return Source(options.pack or "", npcs, objects)


def with_pack(options: Namespace, pack: str) -> Namespace:
    """Returns the options of a command that is given packs alone, as if one came after --pack."""
    alone = {"pack": pack, "npc_desc": None, "obj_desc": None}
    return Namespace(**{"skip_bad": False, **vars(options), **alone})


def flagged_files(loader: "Loader", options: Namespace) -> list["Document"]:
    """Reads the files that --npc-desc and --obj-desc name."""
    given = zip((options.npc_desc, options.obj_desc), LOOSE_KINDS, strict=True)
    return [loader.read_file(path, kind) for path, kind in given if path]


def suggested_command(subcommand: str, options: Namespace, *words: object) -> str:
    """Returns a command line that works on the same files as these options do."""
    flags = {"--pack": options.pack, "--npc-desc": options.npc_desc, "--obj-desc": options.obj_desc}
    given: list[object] = []
    for flag, value in flags.items():
        if value:
            given += [f"{flag}={value}"] if str(value).startswith("-") else [flag, value]
    if options.skip_bad and subcommand != "check":
        given.append("--skip-bad")
    return command_line("opal", subcommand, *words, *given)


def usable(reading: "LoadResult", skip_bad: bool, can_skip: bool = True) -> Content:
    """Returns the content, or raises DescriptionError with a note on what to do."""
    try:
        return reading.require_content(skip_bad)
    except DescriptionError as error:
        counts = [each.count(Severity.ERROR) for each in reading.documents]
        errors = "Many errors" if max(counts) > MAX_PROBLEMS else count_noun(sum(counts), "error")
        skippable = reading.content or max(counts) > MAX_PROBLEMS
        advice = (
            "add --skip-bad to go on without those entries" if skippable else "name another file"
        )
        otherwise = f", or {advice}" * can_skip
        error.add_note(f"{errors} in the description files. Fix what is listed{otherwise}.")
        raise


def content_for(options: Namespace, notices: list[str], *, keep: bool = False) -> Content:
    """Loads what the options ask for, and adds notices of whatever is left out or misread.

    With --debug, the notices are of every warning. With no notice, it can `keep` the result in
    the cache.
    """
    source, debug = source_of(options), getattr(options, "debug", False)
    if not debug and (kept := pack_cache.load(source)):
        return kept
    loader = api.loader(options.skip_bad)
    content = usable(reading := loader.read(source), options.skip_bad)
    found = _notices(reading, debug, suggested_command("check", options))
    if keep and not found:
        pack_cache.store(source, content, loader.read_log)
    notices += found
    return content


def _notices(reading: "LoadResult", debug: bool, check: str) -> list[str]:
    """Words the skipped entries and the first warnings. `check` is the command that lists all."""
    notices, problems = [], []
    for document in reading.documents:
        errors = [each for each in document.problems if each.severity is Severity.ERROR]
        warnings = [each for each in document.problems if each.severity is Severity.WARNING]
        if errors and (skipped := len(document.entries) - len(document.templates)):
            name = Path(document.path).name
            notices.append(f"Skipped {count_noun(skipped, 'entry')} with errors in {name}.")
        else:
            problems += errors
        problems += warnings if debug else document.report.for_players
    for problem in problems[:_MOST_TOLD]:
        place = f"{Path(problem.path).name}:{problem.line}" if problem.source else problem.path
        notices.append(f"{place}: {problem.message}")
    if len(problems) > _MOST_TOLD:
        notices.append(f"There are more warnings: see {check}")
    return notices


def content_with_warnings(options: Namespace) -> Content:
    """Does what `content_for` does, for a command with no screen to show notices on."""
    notices: list[str] = []
    content = content_for(options, notices)
    print_error(*notices)
    return content


def character_in(content: Content, options: Namespace) -> str | None:
    """Returns the name of the player that --as means, if it is given."""
    name, players = options.character, content.setting.players
    advice = suggested_command("list", options, "players")
    return None if name is None else lookup.find_entry(name, players, "player", advice).name
