"""Turns a view into arrays. An entry of the pack is given by its place in its kind, from 1."""

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import opal

Observation: TypeAlias = dict[str, NDArray[Any]]

PLAYER = ("x", "y", "hp", "max_hp", "speed", "depth", "turn", "score", "gold", "keys")
_SHAPE = -1, opal.HEIGHT, opal.WIDTH
_AREA = opal.HEIGHT * opal.WIDTH
_HUGE = 2**62
_write_player: Callable[..., None] = struct.Struct(f"={len(PLAYER)}q").pack_into


class Layer(IntEnum):
    """The layers of an observation's map. In each, 0 is nothing."""

    TERRAIN = 0
    IN_SIGHT = 1
    MARKED = 2
    GROUND = 3
    AIR = 4
    OBJECTS = 5
    NPCS = 6
    HEALTH = 7  # In percent.
    MOOD = 8


class Terrain(IntEnum):
    """What the player knows of a cell, apart from its tiles."""

    UNKNOWN = 0
    ROCK = 1
    OPEN = 2
    STAIRS_UP = 3
    STAIRS_DOWN = 4
    PIT = 5


class Mood(IntEnum):
    """How an NPC stands toward the player."""

    AWAKE = 1
    ASLEEP = 2
    ALLY = 3


# numpy is slow to take an enum's member for a number.
_TERRAIN, _IN_SIGHT, _MARKED, _GROUND, _AIR, _OBJECTS, _NPCS, _HEALTH, _MOOD = map(int, Layer)
_AWAKE, _ASLEEP, _ALLY = map(int, Mood)


@lru_cache(maxsize=1024)
def _flags(cells: opal.Cells) -> NDArray[Any]:
    packed = np.frombuffer(int(cells).to_bytes(_AREA // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little")


def _numbered(entries: Sequence[Any]) -> dict[str, int]:
    return {entry.name: number for number, entry in reversed([*enumerate(entries, 1)])}


class Observer:
    """Makes the observations of one pack. It redraws only what differs from the last."""

    def __init__(self, content: opal.Content) -> None:
        self._npcs, self._objects = _numbered(content.npcs), _numbered(content.objects)
        self._tiles, self._statuses = _numbered(content.tiles), _numbered(content.statuses)
        tiles, objects = len(content.tiles), len(content.objects)
        tops = max(Terrain), 1, 1, tiles, tiles, objects, len(content.npcs), 100, max(Mood)
        self._canvas = np.zeros((len(Layer), _AREA), np.min_scalar_type(max(tops)))
        self._frame_canvas()
        self._land: tuple[opal.Cells, ...] | None = None
        self._laid: Mapping[opal.TileTemplate, opal.Cells] = {}
        self._piles: Mapping[opal.Cell, opal.Glimpse] = {}
        self._kit = opal.Kit()
        self._pack, self._worn = self._kinds(self._kit.pack), self._kinds(self._kit.worn)
        self._player = np.zeros(len(PLAYER), np.int64)
        self._no_statuses = np.zeros(len(content.statuses), np.int64)

        self.space: spaces.Space[Any] = spaces.Dict(
            map=_up_to(np.repeat(np.array(tops, self._canvas.dtype), _AREA).reshape(_SHAPE)),
            player=spaces.Box(-_HUGE, _HUGE, (len(PLAYER),), np.int64),
            statuses=spaces.Box(0, _HUGE, self._no_statuses.shape, np.int64),
            pack=_up_to(self._pack + objects),
            worn=_up_to(self._worn + objects),
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy of a view of an array is no view of the array's copy."""
        vars(self).update(state)
        self._frame_canvas()

    def _frame_canvas(self) -> None:
        self._map, self._in_sight = self._canvas.reshape(_SHAPE), self._canvas[_IN_SIGHT]

    def observe(self, view: opal.View) -> Observation:
        """Returns new arrays, which the caller may keep or change."""
        if (kit := view.kit) is not self._kit:
            self._kit, self._worn = kit, self._kinds(kit.worn)
            self._pack = self._kinds([stack and stack[0] for stack in kit.pack])
        statuses = self._no_statuses.copy()
        if view.statuses:
            for name, turns in view.statuses.items():
                statuses[self._statuses[name] - 1] = turns
        y, x = divmod(view.cell, opal.WIDTH)
        _write_player(
            self._player,
            0,
            x,
            y,
            view.hp,
            view.max_hp,
            view.speed,
            view.depth,
            view.turn,
            view.score,
            kit.gold,
            len(kit.keys),
        )
        self._draw_floor(view)
        layers = self._map.copy()
        if view.npcs or view.bosses or view.marks:
            self._draw_company(view, layers.reshape(self._canvas.shape))
        return {
            "map": layers,
            "pack": self._pack.copy(),
            "player": self._player.copy(),
            "statuses": statuses,
            "worn": self._worn.copy(),
        }

    def _kinds(self, items: Iterable[Any]) -> NDArray[Any]:
        numbers = [self._objects[item.template.name] if item else 0 for item in items]
        return np.array(numbers, self._canvas.dtype)

    def _draw_company(self, view: opal.View, layers: NDArray[Any]) -> None:
        if view.marks:
            layers[_MARKED] = _flags(view.marks)
        for cell, boss in view.bosses.items():
            layers[_NPCS, cell] = self._npcs[boss.name]
        for npc in view.npcs:
            layers[_NPCS, npc.cell] = self._npcs[npc.template.name]
            layers[_HEALTH, npc.cell] = max(1, 100 * npc.hp // npc.max_hp)
            layers[_MOOD, npc.cell] = _ALLY if npc.ally else _ASLEEP if npc.asleep else _AWAKE

    def _draw_floor(self, view: opal.View) -> None:
        canvas = self._canvas
        self._in_sight[...] = _flags(view.in_sight)
        if (land := (view.known, view.open, view.ups, view.downs, view.pits)) != self._land:
            self._land, canvas[_TERRAIN] = land, Terrain.UNKNOWN
            for kind, cells in enumerate(land, Terrain.ROCK):
                np.putmask(canvas[_TERRAIN], _flags(cells), kind)
        laid, tiles = self._laid, view.tiles
        self._laid = tiles
        if tiles is not laid and tiles != laid:
            canvas[_GROUND] = canvas[_AIR] = 0
            for tile, cells in tiles.items():
                layer = canvas[_AIR if tile.airborne else _GROUND]
                np.putmask(layer, _flags(cells), self._tiles[tile.name])
        piles, self._piles = self._piles, view.piles  # The latest are the quickest to compare.
        if view.piles != piles:
            canvas[_OBJECTS] = 0
            for cell, pile in view.piles.items():
                canvas[_OBJECTS, cell] = self._objects[pile.top.name]


def _up_to(tops: NDArray[Any]) -> spaces.Box:
    """No top is 0, even in a pack with no entry of a kind: Gymnasium warns of equal bounds."""
    return spaces.Box(0, np.maximum(tops, 1), dtype=tops.dtype.type)
