"""Loads the content that a command's options ask for."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from opal import api
from opal.cli import entry_lookup
from opal.cli.messages import print_error
from opal.content.load.pack_files import loose_file_in
from opal.content.model.pack import Content, Source, unknown_mode_message
from opal.content.parse.fields import NPCS, OBJECTS
from opal.content.problems import MAX_PROBLEMS, DescriptionError, Severity
from opal.core.english import count_noun
from opal.core.errors import OpalError
from opal.core.shell_quoting import command_line
from opal.storage import pack_cache
from opal.storage.files import home

if TYPE_CHECKING:
    from opal.content.load.loader import Loader, LoadResult
    from opal.content.parse.document import Document

_MAX_NOTICES = 2  # Problems that are spelled out in notices.


def source_of(options: Namespace) -> Source:
    """Returns the files that the options name. Without --pack, those in ~/.opal fill in."""
    if options.pack:
        npcs, objects = options.npc_desc, options.obj_desc
    else:
        npcs = options.npc_desc or loose_file_in(home(), NPCS)
        objects = options.obj_desc or loose_file_in(home(), OBJECTS)
    return Source(options.pack or "", str(npcs or ""), str(objects or ""))


def read_loose_files(loader: "Loader", options: Namespace) -> list["Document"]:
    """Reads the files that --npc-desc and --obj-desc name."""
    given = (options.npc_desc, NPCS), (options.obj_desc, OBJECTS)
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


def require_content(result: "LoadResult", skip_bad: bool, can_skip: bool = True) -> Content:
    """Returns the content, or raises DescriptionError with a note on what to do."""
    try:
        return result.require_content(skip_bad)
    except DescriptionError as error:
        counts = [each.count(Severity.ERROR) for each in result.documents]
        errors = "Many errors" if max(counts) > MAX_PROBLEMS else count_noun(sum(counts), "error")
        if not can_skip:
            otherwise = ""
        elif result.content or max(counts) > MAX_PROBLEMS:
            otherwise = ", or add --skip-bad to go on without those entries"
        else:
            otherwise = ", or name another file"
        error.add_note(f"{errors} in the description files. Fix what is listed{otherwise}.")
        raise


def content_for(options: Namespace, notices: list[str], *, keep: bool = False) -> Content:
    """Loads what the options ask for, and adds notices of whatever is left out or misread.

    With --debug, the notices are of every warning. With `keep`, content that has no notice is
    stored in the cache.
    """
    source = source_of(options)
    if not options.debug and (cached := pack_cache.load(source)):
        return cached
    loader = api.loader(options.skip_bad)
    result = loader.read(source)
    content = require_content(result, options.skip_bad)
    found = _problem_notices(result, options.debug, suggested_command("check", options))
    if keep and not found:
        pack_cache.store(source, content, loader.read_log)
    notices += found
    return content


def _problem_notices(result: "LoadResult", debug: bool, check_command: str) -> list[str]:
    """Describes the skipped entries and the first warnings. `check_command` lists them all."""
    notices, problems = [], []
    for document in result.documents:
        errors = [each for each in document.problems if each.severity is Severity.ERROR]
        warnings = [each for each in document.problems if each.severity is Severity.WARNING]
        if errors and (skipped := len(document.entries) - len(document.templates)):
            name = Path(document.path).name
            notices.append(f"Skipped {count_noun(skipped, 'entry')} with errors in {name}.")
        else:
            problems += errors
        problems += warnings if debug else document.report.for_players
    for problem in problems[:_MAX_NOTICES]:
        place = f"{Path(problem.path).name}:{problem.line}" if problem.source else problem.path
        notices.append(f"{place}: {problem.message}")
    if len(problems) > _MAX_NOTICES:
        notices.append(f"There are more warnings: see {check_command}")
    return notices


def content_with_warnings(options: Namespace) -> Content:
    """Loads content in its mode, and prints its notices, for a command that has no screen."""
    notices: list[str] = []
    content = content_for(options, notices)
    print_error(*notices)
    return in_chosen_mode(content, options)


def in_chosen_mode(content: Content, options: Namespace) -> Content:
    """Returns the content in the mode that --mode means, if it is given."""
    if (name := options.mode) is None:
        return content
    if not (
        name.strip() and any(name.casefold() in mode.name.casefold() for mode in content.modes)
    ):
        raise OpalError(unknown_mode_message(name, content.modes))
    list_command = suggested_command("list", options, "modes")
    return content.in_mode(entry_lookup.find_entry(name, content.modes, "mode", list_command).name)


def chosen_character(content: Content, options: Namespace) -> str | None:
    """Returns the name of the player that --as means, if it is given."""
    name, players = options.character, content.setting.players
    list_command = suggested_command("list", options, "players")
    return (
        None
        if name is None
        else entry_lookup.find_entry(name, players, "player", list_command).name
    )
