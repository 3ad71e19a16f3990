"""From options to the content and the game that they ask for."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from opal import api
from opal.cli import naming
from opal.cli.messages import complain
from opal.cli.options import seed_of
from opal.content.fields import LOOSE_KINDS
from opal.content.finding import path_in
from opal.content.pack import Content, Source
from opal.content.problems import MOST_PROBLEMS, DescriptionError, Severity
from opal.core.shell import command_line
from opal.core.text import counted, listed
from opal.engine.game import Game, new_world
from opal.engine.model.world import World
from opal.storage import pack_cache, saves
from opal.storage.files import home
from opal.storage.legacy import Dungeon

if TYPE_CHECKING:
    from opal.content.document import Document
    from opal.content.loading import Loader, Reading


def source_of(options: Namespace) -> Source:
    """Returns the files that the options name. Without --pack, those in ~/.opal fill in."""
    given = zip((options.npc_desc, options.obj_desc), LOOSE_KINDS, strict=True)
    loose = (path or (None if options.pack else path_in(home(), kind)) for path, kind in given)
    npcs, objects = (str(path or "") for path in loose)
    return Source(options.pack or "", npcs, objects)


def with_pack(options: Namespace, pack: str) -> Namespace:
    """Returns the options of a command that is given packs alone, as if one came after --pack."""
    alone = {"pack": pack, "npc_desc": None, "obj_desc": None}
    return Namespace(**{"skip_bad": False, **vars(options), **alone})


def flagged_files(loader: "Loader", options: Namespace) -> list["Document"]:
    """Reads the files that --npc-desc and --obj-desc name."""
    given = zip((options.npc_desc, options.obj_desc), LOOSE_KINDS, strict=True)
    return [loader.document(path, kind) for path, kind in given if path]


def suggestion(subcommand: str, options: Namespace, *words: object) -> str:
    """Returns a command line that works on the same files as these options do."""
    flags = {"--pack": options.pack, "--npc-desc": options.npc_desc, "--obj-desc": options.obj_desc}
    given: list[object] = []
    for flag, value in flags.items():
        if value:
            given += [f"{flag}={value}"] if str(value).startswith("-") else [flag, value]
    if options.skip_bad and subcommand != "check":
        given.append("--skip-bad")
    return command_line("opal", subcommand, *words, *given)


def usable(reading: "Reading", skip_bad: bool, can_skip: bool = True) -> Content:
    """Returns the content, or raises DescriptionError with a note on what to do."""
    try:
        return reading.usable(skip_bad)
    except DescriptionError as error:
        counts = [each.count(Severity.ERROR) for each in reading.documents]
        errors = "Many errors" if max(counts) > MOST_PROBLEMS else counted(sum(counts), "error")
        skippable = reading.content or max(counts) > MOST_PROBLEMS
        advice = (
            "add --skip-bad to go on without those entries" if skippable else "name another file"
        )
        otherwise = f", or {advice}" * can_skip
        error.add_note(f"{errors} in the description files. Fix what is listed{otherwise}.")
        raise


def content_for(options: Namespace, notices: list[str], *, keep: bool = False) -> Content:
    """Loads what the options ask for, and adds a notice for each file that has problems.

    If none has, it can `keep` the result in the cache.
    """
    source = source_of(options)
    if kept := pack_cache.recall(source):
        return kept
    loader = api.loader(options.skip_bad)
    content = usable(reading := loader.read(source), options.skip_bad)
    if keep and not any(document.problems for document in reading.documents):
        pack_cache.keep(source, content, loader.trail)
    for document in reading.documents:
        name, problems = Path(document.path).name, len(document.problems)
        skipped = len(document.entries) - len(document.templates)
        if skipped and document.count(Severity.ERROR):
            notices.append(f"Skipped {counted(skipped, 'entry')} with errors in {name}.")
        elif problems:
            check = suggestion("check", options)
            notices.append(f"{name} has {counted(problems, 'warning')}: see {check}")
    return content


def content_aloud(options: Namespace) -> Content:
    """Does what `content_for` does, for a command with no screen to show notices on."""
    notices: list[str] = []
    content = content_for(options, notices)
    complain(*notices)
    return content


def character_in(content: Content, options: Namespace) -> str | None:
    """Returns the name of the player that --as means, if it is given."""
    name, players = options.character, content.setting.players
    advice = suggestion("list", options, "players")
    return None if name is None else naming.named(name, players, "player", advice).name


def save_path(options: Namespace) -> Path:
    """Returns the file for -s and -l."""
    return options.file or saves.default_path()


def new_game(options: Namespace, notices: list[str], *, keep: bool = False) -> Game:
    """Starts the game that the options ask for."""
    content = content_for(options, notices, keep=keep)
    character = character_in(content, options)
    return Game(content, seed_of(options), options.npcs, options.objects, character)


def other_players(game: Game) -> list[str]:
    """Returns a notice of who else could have been played, if anyone."""
    own = game.view.stats.body.template
    others = [player.name for player in game.view.content.setting.players if player is not own]
    return [f"You play the {own.name}; --as picks {listed(others, 'or')}."] * bool(others)


def carry_on(game: Game, options: Namespace, notices: list[str]) -> Game:
    """Applies to a running game those options that it can still take."""
    content = game.world.content
    if options.npcs is not None:
        game.world.npc_count = options.npcs
    if options.objects is not None:
        game.world.object_count = options.objects
    if options.seed:
        notices.append("-z is ignored: this game already has its seed.")
    if options.character:
        notices.append("--as is ignored: this game already has its player.")
    if options.pack or options.npc_desc or options.obj_desc:
        notices.append("The description files are ignored: this game keeps its own entries.")
    notices += _changes_since(content)
    return game


def _changes_since(content: Content) -> list[str]:
    kept = content.source and pack_cache.recall(content.source)
    is_current = kept and kept.source == content.source
    changed = not is_current and api.loader(skip_bad=True).has_changed(content)
    return ["The description files have changed, but this game keeps its own entries."] * changed


def character_of(world: World, content: Content) -> str | None:
    """Returns the name of a world's player, if some content has a player of that name."""
    names = (each.name for each in content.setting.players)
    return next((name for name in names if name == world.player.template.name), None)


def loaded_game(stored: Game | Dungeon, options: Namespace, notices: list[str]) -> Game:
    """Returns the saved game if it is still running, or else a new adventurer on its terrain."""
    if isinstance(stored, Game) and not stored.outcome:
        return carry_on(stored, options, notices)
    npcs, objects, character = options.npcs, options.objects, None
    if isinstance(stored, Game):
        old = stored.world
        content = _content_after(old.content, options, notices)
        character = character_of(old, content)
        npcs = old.npc_count if npcs is None else npcs
        objects = old.object_count if objects is None else objects
        stored = saves.terrain_of(stored)
    else:
        content = content_for(options, notices)
    notices.append("A new adventurer enters the saved dungeon.")
    seed, character = seed_of(options), character_in(content, options) or character
    return Game.of(new_world(content, seed, npcs, objects, *stored, character))


def _content_after(old: Content, options: Namespace, notices: list[str]) -> Content:
    """Returns the user's files or, for whatever those don't replace, the entries of a save."""
    source = source_of(options)
    if source == Source():
        notices += _changes_since(old)
        return old
    new = content_for(options, notices)
    if source.pack or new.setting != old.setting:
        return new
    mixed = replace(
        new,
        npcs=new.npcs if source.npc_desc else old.npcs,
        objects=new.objects if source.obj_desc else old.objects,
    )
    return new if mixed == new else replace(mixed, source=None)  # No files give just this.
