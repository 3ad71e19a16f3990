"""From options to the game that they ask for: a new one, or a stored one carried on."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from opal import api
from opal.cli.launch.load_content import character_in, content_for, source_of
from opal.cli.options import seed_of
from opal.content.model.pack import Content, Source
from opal.core.english import join_words
from opal.engine.english import the
from opal.engine.game import Game, new_world
from opal.engine.model.world import World
from opal.storage import pack_cache
from opal.storage.save import save_file
from opal.storage.save.rlg327 import Dungeon


def save_path(options: Namespace) -> Path:
    """Returns the file for -s and -l."""
    return options.file or save_file.default_path()


def new_game(options: Namespace, notices: list[str], *, keep: bool = False) -> Game:
    """Starts the game that the options ask for."""
    content = content_for(options, notices, keep=keep)
    character = character_in(content, options)
    return Game(content, seed_of(options), options.npcs, options.objects, character)


def other_players_notice(game: Game) -> list[str]:
    """Returns a notice of who else could have been played, if anyone."""
    own = game.view.stats.base.template
    others = [player.name for player in game.view.content.setting.players if player is not own]
    return [f"You play {the(own)}; --as picks {join_words(others, 'or')}."] * bool(others)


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
    kept = content.source and pack_cache.load(content.source)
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
        stored = save_file.terrain_of(stored)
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
