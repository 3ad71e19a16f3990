"""From options to the content and the game that they ask for."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from opal import api
from opal.cli.messages import complain
from opal.cli.options import seed_of
from opal.content.document import Document
from opal.content.fields import NPCS, OBJECTS
from opal.content.loading import content_of, path_in
from opal.content.problems import MOST_PROBLEMS, DescriptionError, Severity
from opal.content.templates import Content
from opal.core.text import counted
from opal.engine.game import Game, new_world
from opal.storage import saves
from opal.storage.files import home
from opal.storage.legacy import Dungeon


def own_files(options: Namespace) -> tuple[Path | None, Path | None]:
    """The player's NPC and object files. None stands for the bundled one."""
    return options.npc_desc or path_in(home(), NPCS), options.obj_desc or path_in(home(), OBJECTS)


def usable(documents: Sequence[Document], skip_bad: bool, notices: list[str]) -> Content:
    try:
        content = content_of(documents, skip_bad=skip_bad)
    except DescriptionError as error:
        counts = [each.count(Severity.ERROR) for each in documents]
        errors = "Many errors" if max(counts) > MOST_PROBLEMS else counted(sum(counts), "error")
        skippable = all(each.readable for each in documents)
        advice = (
            "add --skip-bad to go on without those entries" if skippable else "name another file"
        )
        error.add_note(f"{errors} in the description files. Fix what is listed, or {advice}.")
        raise
    for document in documents:
        name = Path(document.path).name
        if skipped := len(document.entries) - len(document.templates):
            notices.append(f"Skipped {counted(skipped, 'entry')} with errors in {name}.")
        elif document.problems:
            notices.append(
                f"{name} has {counted(len(document.problems), 'problem')}: see opal check."
            )
    return content


def content_for(options: Namespace, notices: list[str]) -> Content:
    return usable(
        api.read_documents(*own_files(options), options.skip_bad), options.skip_bad, notices
    )


def content_aloud(options: Namespace) -> Content:
    """For a command with no screen of its own to show notices on."""
    notices: list[str] = []
    content = content_for(options, notices)
    complain(*notices)
    return content


def save_path(options: Namespace) -> Path:
    return options.file or saves.default_path()


def new_game(options: Namespace, notices: list[str]) -> Game:
    content = content_for(options, notices)
    return Game(content, seed_of(options), options.npcs, options.objects)


def carry_on(game: Game, options: Namespace, notices: list[str]) -> Game:
    """Applies to a running game those options that it can still take."""
    if options.npcs is not None:
        game.world.npc_count = options.npcs
    if options.objects is not None:
        game.world.object_count = options.objects
    if options.seed:
        notices.append("-z is ignored: this game already has its seed.")
    if options.npc_desc or options.obj_desc:
        notices.append("The description files are ignored: this game keeps its own entries.")
    return game


def loaded_game(stored: Game | Dungeon, options: Namespace, notices: list[str]) -> Game:
    """The saved game if it is still running, or else a new adventurer on its terrain."""
    if isinstance(stored, Game) and not stored.outcome:
        return carry_on(stored, options, notices)
    content = content_for(options, notices)
    npcs, objects = options.npcs, options.objects
    if isinstance(stored, Game):
        old = stored.world
        npc_file, object_file = own_files(options)
        content = replace(
            content,
            npcs=content.npcs if npc_file else old.content.npcs,
            objects=content.objects if object_file else old.content.objects,
        )
        npcs = old.npc_count if npcs is None else npcs
        objects = old.object_count if objects is None else objects
        stored = saves.terrain_of(stored)
    notices.append("A new adventurer enters the saved dungeon.")
    seed = seed_of(options)
    return Game.of(new_world(content, seed, npcs, objects, stored.terrains, stored.start))
