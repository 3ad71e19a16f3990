"""Opens the game that a command's options ask for: a new one, or one from a save or a journal."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from opal import api
from opal.cli.entry_lookup import find_entry
from opal.cli.launch.load_content import (
    chosen_character,
    content_for,
    in_chosen_mode,
    source_of,
    suggested_command,
)
from opal.cli.messages import print_error
from opal.cli.options import seed_of
from opal.content.model.pack import Content, Source
from opal.content.model.templates import NamedTemplate
from opal.content.pack_paths import DEFAULT_PACK
from opal.core.english import capitalize, count_noun, join_words
from opal.engine.debug_spawn import spawnables
from opal.engine.game import Game, new_world
from opal.engine.model.run_record import RunKind
from opal.engine.model.world import World
from opal.engine.name_forms import the
from opal.storage import pack_cache
from opal.storage.journal import resume
from opal.storage.journal.resume import ResumedGame
from opal.storage.save import save_file
from opal.storage.save.rlg327 import Dungeon
from opal.ui.text.phrases import first_paragraph, floor_name


def save_path(options: Namespace) -> Path:
    """Returns the file for -s and -l."""
    return options.file or save_file.default_path()


def open_game(options: Namespace, notices: list[str]) -> tuple[Game, ResumedGame | None]:
    """Returns the game to play, and the journal that it goes on from, if there is one."""
    if options.daily:
        choose_daily(options)
    if options.resume is not False:
        resumed = resume.resume_game(options.resume)
        game = _continue_game(resumed.game, options, notices)
        notices += resumed.notices
        return game, resumed
    if options.load:
        game = game_from_save(save_file.read(save_path(options)), options, notices)
        return game, resume.journal_ending_at(game)
    game = new_game(options, notices, keep=True)
    if options.daily or options.debug:
        game.world.run_kind = RunKind.DAILY if options.daily else RunKind.DEBUG
    if options.floor:
        game = on_floor(game, options.floor, notices)
    notices += opening_notices(game, options)
    for path, summary in islice(resume.unfinished_games(), 1):
        notices.append(
            f"You have an unfinished game at depth {summary.depth}: "
            f"opal --continue {path.stem} resumes it."
        )
    return game, None


def on_floor(game: Game, floor: int, notices: list[str]) -> Game:
    """Returns a new game as the bot has it on coming to a floor, and adds a notice of that."""
    from opal.sim.head_start import head_start  # Starting any other game needn't load the bot.

    if floor == 1:
        return game
    if sys.stderr.isatty():
        print_error(f"the bot is playing down to {floor_name(game.view.content, floor)}...")
    game, revivals, lifts = head_start(game, floor)
    helps = [f"{count_noun(revivals, 'death')} undone"] if revivals else []
    helps += [f"a lift from {count_noun(lifts, 'floor')}"] if lifts else []
    how = f", with {join_words(helps)}" if helps else ""
    notices.append(f"The bot has played you down to {floor_name(game.view.content, floor)}{how}.")
    return game


def choose_daily(options: Namespace) -> None:
    """Has the options resume today's game, if it was left unfinished, or else start it."""
    today = datetime.now(UTC).date().isoformat()
    for path, summary in () if options.character else resume.unfinished_games():
        is_in_mode = (options.mode or "").casefold() in summary.mode.casefold()
        if summary.run_kind is RunKind.DAILY and summary.seed == today and is_in_mode:
            options.resume, options.mode = int(path.stem), None
            return
    options.seed, options.pack = today, DEFAULT_PACK


def spawn_entries(game: Game, options: Namespace) -> None:
    """Makes the entries that --spawn names. Part of a name means an NPC or an object first."""
    content, list_command = game.view.content, suggested_command("list", options)
    for name in options.spawn:
        wanted = name.casefold()
        entries: Sequence[NamedTemplate] = [*content.npcs, *content.objects]
        is_exact = any(each.name.casefold() == wanted for each in spawnables(content))
        if is_exact or not any(wanted in each.name.casefold() for each in entries):
            entries = spawnables(content)
        game.spawn(find_entry(name, entries, "NPC, object, tile or status", list_command))


def new_game(options: Namespace, notices: list[str], *, keep: bool = False) -> Game:
    """Starts the game that the options ask for."""
    return start_game(content_for(options, notices, keep=keep), options)


def start_game(content: Content, options: Namespace) -> Game:
    """Starts a game of some content, with the seed and the rest that the options ask for."""
    content, character = in_chosen_mode(content, options), chosen_character(content, options)
    return Game(content, seed_of(options), options.npcs, options.objects, character)


def opening_notices(game: Game, options: Namespace) -> list[str]:
    """Returns notices of an unusual mode, and of the players and modes that weren't asked about."""
    content, played = game.view.content, game.view.stats.base.template
    players = [e.name for e in content.setting.players if e is not played and not options.character]
    modes = [each.name for each in content.modes[1:] if not options.mode]
    notices = []
    if content.mode_name:
        about = first_paragraph(content.mode.description)
        notices.append(f"{capitalize(game.mode)}: {about}" if about else f"You play {game.mode}.")
    if players:
        other = shlex.quote(players[0])
        notices.append(f"You play {the(played)}. To be another, start with opal --as {other}.")
    if modes:
        other = shlex.quote(modes[0])
        notices.append(f"The mode is {game.mode}. For another, start with opal --mode {other}.")
    return notices


def _continue_game(game: Game, options: Namespace, notices: list[str]) -> Game:
    """Applies to a running game those options that it can still take."""
    if options.npcs is not None:
        game.world.npc_count = options.npcs
    if options.objects is not None:
        game.world.object_count = options.objects
    if options.seed:
        notices.append("-z is ignored: this game already has its seed.")
    if options.character:
        notices.append("--as is ignored: this game already has its player.")
    if options.mode is not None:
        notices.append("--mode is ignored: this game already has its rules.")
    if options.pack or options.npc_desc or options.obj_desc:
        notices.append("The description files are ignored: this game keeps its own entries.")
    notices += _changed_files_notice(game.world.content)
    return game


def _changed_files_notice(content: Content) -> list[str]:
    is_current = content.source and pack_cache.is_unchanged(content.source)
    if is_current or not api.loader(skip_bad=True).has_changed(content):
        return []
    return ["The description files have changed, but this game keeps its own entries."]


def character_of(world: World, content: Content) -> str | None:
    """Returns the name of a world's player, if the content has a player of that name."""
    name = world.player.template.name
    return name if any(player.name == name for player in content.setting.players) else None


def game_from_save(stored: Game | Dungeon, options: Namespace, notices: list[str]) -> Game:
    """Returns the saved game if it is still running, or else a new adventurer on its terrain."""
    if isinstance(stored, Game) and not stored.outcome:
        return _continue_game(stored, options, notices)
    npcs, objects, character = options.npcs, options.objects, None
    if isinstance(stored, Game):
        old = stored.world
        content = _content_for_next_game(old.content, options, notices).in_mode_of(old.content)
        character = character_of(old, content)
        npcs = old.npc_count if npcs is None else npcs
        objects = old.object_count if objects is None else objects
        stored = save_file.terrain_of(stored)
    else:
        content = content_for(options, notices)
    content = in_chosen_mode(content, options)
    notices.append("A new adventurer enters the saved dungeon.")
    seed, character = seed_of(options), chosen_character(content, options) or character
    return Game.of(new_world(content, seed, npcs, objects, *stored, character))


def _content_for_next_game(old: Content, options: Namespace, notices: list[str]) -> Content:
    """Returns the user's files or, for whatever those don't replace, the entries of a save."""
    source = source_of(options)
    if source == Source():
        notices += _changed_files_notice(old)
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
