"""The save file: one checksummed msgpack map, replaced without ever losing what it held."""

import contextlib
import itertools
import time
from pathlib import Path
from typing import Any

import msgpack

from opal.core.errors import os_reason, require
from opal.core.shell_quoting import command_line
from opal.engine.game import Game
from opal.storage import files
from opal.storage.codec import UNPACKING_ERRORS
from opal.storage.files import SaveError
from opal.storage.locks import folder_lock
from opal.storage.save import snapshot
from opal.storage.save.rlg327 import Dungeon, is_binary_dungeon, read_dungeon

FORMAT = "opal-save"
MAX_BYTES = 64 * 1024 * 1024
_SIGNATURE = b"\x84" + msgpack.packb("format") + msgpack.packb(FORMAT)


def default_path() -> Path:
    """Returns the save that is used unless --file names another."""
    return files.home() / "dungeon"


def _backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def read(path: Path) -> Game | Dungeon:
    """Returns the game in a save, or the terrain in a binary dungeon. Raises SaveError."""
    try:
        return _read(path)
    except FileNotFoundError:
        problem, advice = f"there is no save at {path}", "Play with -s to make one."
    except OSError as error:
        problem, advice = f"can't read {path}: {os_reason(error)}", "Name another with --file."
    except ValueError as error:
        problem, advice = f"{path} {error}. It is untouched", "Leave out -l for a new game."
    if path.name and _is_readable(_backup_of(path)):
        command = command_line("opal", "-l", "--file", _backup_of(path))
        problem += ". The save before it is good"
        advice = f"Load that with: {command}"
    raise SaveError(f"{problem}.", advice=advice)


def _is_readable(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError):
        return bool(_read(path))
    return False


def _read(path: Path) -> Game | Dungeon:
    data = _read_bytes(path)
    return read_dungeon(data) if is_binary_dungeon(data) else _game_in(_unpack(data))


def _read_bytes(path: Path) -> bytes:
    size = path.stat().st_size
    require(path.is_file(), "is not an ordinary file")
    require(size <= MAX_BYTES, f"is over the limit of {MAX_BYTES >> 20} MB for a save")
    return path.read_bytes()


def _unpack(data: bytes) -> Any:
    """Returns a save's map, once its format, version and checksum are known to be good."""
    require(data, "is empty")
    try:
        save = msgpack.unpackb(data)
    except UNPACKING_ERRORS as error:
        require(_SIGNATURE.startswith(data[: len(_SIGNATURE)]), "is not an opal save")
        raise ValueError("is cut short or damaged") from error
    require(isinstance(save, dict) and save.get("format") == FORMAT, "is not an opal save")
    version, checksum = save.get("version"), snapshot.checksum(save.get("game"))
    require(type(version) is int and version >= 1, "is damaged: it has no version")
    require(version <= snapshot.VERSION, f"is from a newer opal (save version {version}); upgrade")
    require(save.get("checksum") == checksum, "is damaged: its checksum is wrong")
    return save


def _game_in(save: Any) -> Game:
    try:
        game = Game.of(snapshot.from_plain(save.get("game"), save["version"]))
    except ValueError as error:
        raise ValueError(f"holds an impossible game: {error}") from error
    game.saved_as.add(save["checksum"])
    return game


def check_writable(path: Path) -> None:
    """Raises SaveError now if `write` would fail later."""
    try:
        files.check_writable(path)
    except OSError as error:
        message = f"can't save to {path}: {os_reason(error)}."
        raise SaveError(message, advice="Use --file.") from error


def write(game: Game, path: Path) -> Path | None:
    """Saves a game, or raises SaveError and leaves the old file whole.

    The old file becomes the backup if it is an earlier turn of this game, or a game that has ended.
    Anything else is moved to a new name, which is returned.
    """
    plain = snapshot.to_plain(game.world)
    try:
        snapshot.check_loadable(game.world.content)
        snapshot.from_plain(plain, snapshot.VERSION, game.world.content)
        checksum = snapshot.checksum(plain)
    except ValueError as error:
        raise SaveError(f"can't save to {path} a game that couldn't be loaded: {error}") from error
    save = {"format": FORMAT, "version": snapshot.VERSION, "checksum": checksum, "game": plain}
    data = msgpack.packb(save)
    try:
        if len(data) > MAX_BYTES:
            raise OSError(f"the game is over the limit of {MAX_BYTES >> 20} MB for a save")
        kept = _replace(files.target_of(path), data, game.saved_as | {checksum})
    except OSError as error:
        message = f"can't save to {path}: {os_reason(error)}. Any earlier save is still whole."
        raise SaveError(message) from error
    game.saved_as.add(checksum)
    return kept


def _replace(path: Path, data: bytes, own_checksums: set[str]) -> Path | None:
    """Puts a save in place, and returns the new name of whatever had to be moved aside."""
    kept = None
    with folder_lock(path.parent), contextlib.ExitStack() as undo:
        staged = files.stage(path, data)
        undo.callback(files.discard, staged)
        if _is_superseded(path, own_checksums):
            files.write_atomically(_backup_of(path), path.read_bytes())
        elif path.exists():
            kept = _unused_name(path)
            # The backup goes too: it may be the only good copy, and later saves would replace it.
            for source, target in ((_backup_of(path), _backup_of(kept)), (path, kept)):
                if source.exists():
                    source.rename(target)
                    undo.callback(target.rename, source)
        files.commit(staged, path)
        undo.pop_all()
    return kept


def _is_superseded(path: Path, own_checksums: set[str]) -> bool:
    """Says whether a file is an earlier save of this game, or holds a game that has ended."""
    with contextlib.suppress(OSError, ValueError):
        save = _unpack(_read_bytes(path))
        return save["checksum"] in own_checksums or _game_in(save).outcome is not None
    return False


def _unused_name(path: Path) -> Path:
    stem = f"{path.name}.{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_name(f"{stem}-{n}" if n else stem) for n in itertools.count())
    return next(name for name in names if not name.exists() and not _backup_of(name).exists())


def terrain_of(game: Game) -> Dungeon:
    """Returns the floors of a game that has ended, for the next adventurer."""
    world = game.world
    terrains = [*(floor.terrain for floor in world.floors), *world.preset_terrains]
    return Dungeon(terrains, world.entrance)
