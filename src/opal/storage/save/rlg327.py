"""The binary dungeon of the 2019 opal, which shares its layout with later RLG327 terms."""

import re
import struct
from typing import NamedTuple

from opal.core.errors import require
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.model.map.terrain import BORDER, TerrainMap

_HEAD = struct.Struct(f">12sIIBB{grid.AREA}s")
_COUNT = struct.Struct(">H")
_FIRST_YEAR = 2019


class Dungeon(NamedTuple):
    """Floors with nobody on them, ready for a new adventurer."""

    terrains: list[TerrainMap]
    start: Cell


def is_binary_dungeon(data: bytes) -> bool:
    """Says whether a file starts with the marker of a binary dungeon."""
    return data.startswith((b"OPAL-DUNGEON", b"RLG327"))


def read_dungeon(data: bytes) -> Dungeon:
    """Decodes a binary dungeon, or raises ValueError with a phrase that says what the file is."""
    _check_marker(data)
    require(len(data) >= _HEAD.size, "is cut short")
    _, version, size, x, y, rock = _HEAD.unpack_from(data)
    require(version == 0, f"is a binary dungeon of version {version}; only version 0 is known")
    require(len(data) >= size, "is cut short")
    rooms, rest = _table(data[_HEAD.size :], columns=4)
    ups, rest = _table(rest, columns=2)
    downs, rest = _table(rest, columns=2)
    require(size == len(data) and not rest, "is damaged: its size is not the one that it states")

    hardness = bytearray(rock)
    for cell in grid.members(grid.EDGE):
        hardness[cell] = BORDER
    terrain = TerrainMap(hardness, rooms=grid.NOWHERE)
    for left, top, width, height in rooms:
        inside = left + width <= grid.WIDTH and top + height <= grid.HEIGHT
        require(inside, "is damaged: a room is outside the map")
        terrain.rooms |= grid.box(left, top, width, height) & terrain.open
    terrain.ups = tuple(_open_cell(terrain, "a stair", *place) for place in ups)
    terrain.downs = tuple(_open_cell(terrain, "a stair", *place) for place in downs)
    return Dungeon([terrain], _open_cell(terrain, "the player", x, y))


def _check_marker(data: bytes) -> None:
    marker = re.match(rb"OPAL-DUNGEON|RLG327(?:-[A-Z](\d{4}))?", data)
    if marker and marker[0] != b"OPAL-DUNGEON" and int(marker[1] or 0) < _FIRST_YEAR:
        name = marker[0].decode()
        raise ValueError(f"is marked {name}, an older layout; opal reads RLG327-S2019 and later")


def _table(data: bytes, columns: int) -> tuple[list[tuple[int, ...]], bytes]:
    """Reads a count and that many rows of bytes, and returns the rows and what follows them."""
    require(len(data) >= _COUNT.size, "is cut short")
    end = _COUNT.size + columns * _COUNT.unpack_from(data)[0]
    require(len(data) >= end, "is cut short")
    return [*struct.iter_unpack(f"{columns}B", data[_COUNT.size : end])], data[end:]


def _open_cell(terrain: TerrainMap, subject: str, x: int, y: int) -> Cell:
    require(x < grid.WIDTH and y < grid.HEIGHT, f"is damaged: {subject} is outside the map")
    require(grid.has(terrain.open, grid.cell_at(x, y)), f"is damaged: {subject} is in rock")
    return grid.cell_at(x, y)
