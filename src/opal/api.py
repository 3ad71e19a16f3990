"""The functions of the public API, and the content loader that the command line shares."""

import operator
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from opal.content.model.pack import Content, Source, require_named
from opal.content.model.templates import NamedT, NpcTemplate, ObjectTemplate
from opal.core.errors import OpalError
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.numpy_integers import coerce_int
from opal.engine.actions import Move
from opal.engine.autopilot import routes
from opal.engine.game import Game
from opal.engine.knowledge.view import View, require_view
from opal.storage.files import SaveError, home
from opal.storage.save import save_file

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from opal.content.load.loader import Loader, LoadResult
    from opal.sim.batch.runner import Player
    from opal.sim.duel import DuelReport
    from opal.sim.stats.report import Report

PathLike = str | os.PathLike[str]


def read_content(source: Source, skip_bad: bool = False) -> "LoadResult":
    """Reads the files of a game with all their problems, where `load_content` would raise."""
    return loader(skip_bad).read(source)


def loader(skip_bad: bool = False) -> "Loader":
    """Returns a loader that knows where the user's own packs are."""
    from opal.content.load.loader import Loader  # A game whose pack is in the cache needs none.

    return Loader(_own_packs, skip_bad=skip_bad)


def _own_packs() -> Path | None:
    try:
        return home() / "packs"
    except OpalError:  # The bundled packs serve even someone who has no home folder.
        return None


def load_content(
    npc_desc: PathLike | None = None,
    obj_desc: PathLike | None = None,
    *,
    skip_bad: bool = False,
    pack: PathLike | None = None,
) -> Content:
    """Reads a pack, by name or path, and any loose files that replace its NPCs or objects.

    Raises DescriptionError if an entry has an error, unless `skip_bad` says to leave it out.
    """
    name = pack if isinstance(pack, str) else str(Path(pack).absolute()) if pack else ""
    npcs, objects = ("" if path is None else str(Path(path)) for path in (npc_desc, obj_desc))
    return read_content(Source(name, npcs, objects), skip_bad).require_content(skip_bad)


def cell_at(x: int, y: int) -> Cell:
    """Returns the cell in a column and a row. Raises ValueError if that is off the map."""
    if not (0 <= x < grid.WIDTH and 0 <= y < grid.HEIGHT):
        raise ValueError(f"{x}, {y} is off the {grid.WIDTH}x{grid.HEIGHT} map")
    return grid.cell_at(coerce_int(x), coerce_int(y))


def members(cells: Cells) -> list[Cell]:
    """Lists the cells of a set, in reading order."""
    return grid.members(coerce_int(cells) & grid.EVERYWHERE)


def step_toward(view: View, *goals: Cell) -> Move | None:
    """Returns the first step of a shortest known walk to the nearest goal, or None.

    A step onto an NPC is an attack.
    """
    if any(isinstance(goal, int) and goal >> grid.WIDTH > 0 for goal in goals):
        raise TypeError("a goal is one cell; for a set of them, pass *opal.members(cells)")
    occupied = grid.set_of([*require_view(view).bosses, *(npc.cell for npc in view.npcs)])
    cells = grid.set_of(filter(grid.is_interior, map(coerce_int, goals)))
    return routes.move_toward(view, cells & (occupied | ~view.rock))


def explore(view: View) -> Move | None:
    """Returns a step toward the nearest unseen place or object not yet stood on, or None."""
    return routes.move_toward(view, routes.unexplored(require_view(view)))


def save(game: Game, path: PathLike) -> Path | None:
    """Writes the whole game, or raises SaveError.

    If the file held something else worth keeping, that is moved first, and its new path returned.
    """
    return save_file.write(game, Path(path))


def load(path: PathLike) -> Game:
    """Returns the game in a save, just as it was, even if it has ended. Raises SaveError."""
    stored = save_file.read(Path(path))
    if not isinstance(stored, Game):
        raise SaveError(f"{path} holds terrain but no game.")
    return stored


def simulate(
    content: Content,
    seeds: Iterable[str | int],
    *,
    npcs: int | None = None,
    objects: int | None = None,
    player: "Player | None" = None,
    executor: "Executor | None" = None,
    on_game: Callable[[], object] | None = None,
    character: str | None = None,
    mode: str | None = None,
) -> "Report":
    """Plays a game for each seed, and adds up the results. Any executor gives the same report.

    `player` takes a view and returns a command, or None to give up. Each game gets its own
    instance of a class, or its own copy of a Bot. `on_game` is called after each game.
    """
    from opal.sim.batch import runner, tasks  # Starting a game doesn't wait for these to load.
    from opal.sim.bot.bot import Bot
    from opal.sim.stats.report import Report

    if isinstance(seeds, str | int):
        raise TypeError(f"seeds must be a collection of seeds, such as [{seeds!r}]")
    content.player(character)  # A mistake is raised here, and not in a worker.
    content = content.in_mode(mode)
    play = partial(runner.play_out, content, player or Bot, npcs, objects, character)
    report = Report(content)
    for record in tasks.play_all(play, seeds, executor):
        report.add(record)
        if on_game:
            on_game()
    return report


def duel(
    content: Content,
    npc: NpcTemplate | str,
    *,
    wear: Iterable[ObjectTemplate | str] = (),
    carry: Iterable[ObjectTemplate | str] = (),
    floor: int | None = None,
    fights: int = 500,
    seed: str | int = 0,
    character: str | None = None,
    on_fight: Callable[[], object] | None = None,
    mode: str | None = None,
) -> "DuelReport":
    """Has the player fight one NPC toe to toe, many times. Entries may be given by name.

    With a `floor`, the player is as the bot is on coming there. With that or something to `carry`,
    the bot does the fighting.
    """
    from opal.sim.duel import DuelSetup, gather_veterans, run_duel

    for name, objects in (("wear", wear), ("carry", carry)):
        if isinstance(objects, str):
            raise TypeError(f"{name} must be a collection of objects, such as [{objects!r}]")
    if floor is not None and operator.index(floor) < 1:
        raise ValueError(f"floor must be at least 1, not {floor}")
    if operator.index(fights) < 1:
        raise ValueError(f"fights must be at least 1, not {fights}")
    content = content.in_mode(mode)
    gear = [_entry(each, content.objects, "object") for each in wear]
    supplies = [_entry(each, content.objects, "object") for each in carry]
    foe = _entry(npc, content.npcs, "NPC")
    veterans = () if floor is None else gather_veterans(content, floor, str(seed), character)
    setup = DuelSetup(content, foe, gear, character, supplies, veterans)
    return run_duel(setup, str(seed), fights, on_fight)


def _entry(wanted: NamedT | str, entries: Sequence[NamedT], kind: str) -> NamedT:
    if isinstance(wanted, str):
        return require_named(wanted, entries, kind)
    if wanted not in entries:
        advice = "put a variant into the content first, with dataclasses.replace"
        name = getattr(wanted, "name", wanted)
        raise ValueError(f"{name!r} is no {kind} of this content; {advice}")
    return wanted
