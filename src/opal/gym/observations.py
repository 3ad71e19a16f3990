"""Turns a view into arrays. An entry of the pack is given by its place in its kind, from 1."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import opal

Observation: TypeAlias = dict[str, NDArray[Any]]

PLAYER = ("x", "y", "hp", "max_hp", "speed", "depth", "turn", "score", "gold", "keys")
_SHAPE = opal.HEIGHT, opal.WIDTH
_AREA = opal.HEIGHT * opal.WIDTH
_LAYERS = ("terrain", "ground", "air", "objects", "in_sight", "marked", "npcs", "health", "mood")
_TERRAIN, _GROUND, _AIR, _OBJECTS, _IN_SIGHT, _MARKED, _NPCS, _HEALTH, _MOOD = range(len(_LAYERS))
_AWAKE, _ASLEEP, _ALLY = 1, 2, 3
_HUGE = 2**62


class Terrain(IntEnum):
    """What the player knows of a cell, apart from its tiles."""

    UNKNOWN = 0
    ROCK = 1
    OPEN = 2
    STAIRS_UP = 3
    STAIRS_DOWN = 4
    PIT = 5


@lru_cache(maxsize=256)
def _flags(cells: opal.Cells) -> NDArray[np.bool_]:
    packed = np.frombuffer(int(cells).to_bytes(_AREA // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(np.bool_)


def _numbered(entries: Sequence[Any]) -> dict[str, int]:
    return {entry.name: number for number, entry in reversed([*enumerate(entries, 1)])}


class Observer:
    """Makes the observations of one pack. It redraws only what differs from the last."""

    def __init__(self, content: opal.Content) -> None:
        self._npcs, self._objects = _numbered(content.npcs), _numbered(content.objects)
        self._tiles, self._statuses = _numbered(content.tiles), _numbered(content.statuses)
        self._canvas = np.zeros((len(_LAYERS), _AREA), np.int16)
        self._land: tuple[opal.Cells, ...] | None = None
        self._tiles_drawn: Mapping[opal.TileTemplate, opal.Cells] = {}
        self._piles: Mapping[opal.Cell, opal.Glimpse] = {}
        self._no_statuses = np.zeros(len(content.statuses), np.int64)

        tiles, objects = len(content.tiles), len(content.objects)
        most = max(Terrain).value, tiles, tiles, objects, 1, 1, len(content.npcs), 100, _ALLY
        places = len(opal.Kit().pack)
        self.space = spaces.Dict(
            {name: _box(top, _SHAPE) for name, top in zip(_LAYERS, most, strict=True)}
            | {
                "player": spaces.Box(-_HUGE, _HUGE, (len(PLAYER),), np.int64),
                "statuses": spaces.Box(0, _HUGE, self._no_statuses.shape, np.int64),
                "pack": _box(objects, (places,)),
                "worn": _box(objects, (len(opal.Slot),)),
            }
        )

    def observe(self, view: opal.View) -> Observation:
        """Returns new arrays, which the caller may keep or change."""
        self._draw_memory(view)
        layers, kit = self._canvas.copy(), view.kit
        layers[_IN_SIGHT] = _flags(view.in_sight)
        if view.marks:
            layers[_MARKED] = _flags(view.marks)
        for cell, boss in view.bosses.items():
            layers[_NPCS, cell] = self._npcs[boss.name]
        for npc in view.npcs:
            layers[_NPCS, npc.cell] = self._npcs[npc.template.name]
            layers[_HEALTH, npc.cell] = max(1, 100 * npc.hp // npc.max_hp)
            layers[_MOOD, npc.cell] = _ALLY if npc.ally else _ASLEEP if npc.asleep else _AWAKE
        observation: Observation = dict(zip(_LAYERS, layers.reshape(-1, *_SHAPE), strict=True))

        vitals = view.hp, view.max_hp, view.speed, view.depth, view.turn, view.score
        numbers = (*opal.xy(view.cell), *vitals, kit.gold, len(kit.keys))
        observation["player"] = np.array(numbers, np.int64)
        statuses = observation["statuses"] = self._no_statuses.copy()
        for name, turns in view.statuses.items():
            statuses[self._statuses[name] - 1] = turns
        observation["pack"] = self._kinds([stack and stack[0] for stack in kit.pack])
        observation["worn"] = self._kinds(kit.worn)
        return observation

    def _kinds(self, items: Iterable[Any]) -> NDArray[np.int16]:
        numbers = self._objects
        return np.array([numbers[item.template.name] if item else 0 for item in items], np.int16)

    def _draw_memory(self, view: opal.View) -> None:
        canvas = self._canvas
        if (land := (view.known, view.open, view.ups, view.downs, view.pits)) != self._land:
            self._land, canvas[_TERRAIN] = land, Terrain.UNKNOWN
            for kind, cells in enumerate(land, Terrain.ROCK):
                canvas[_TERRAIN][_flags(cells)] = kind
        if (tiles := view.tiles) != self._tiles_drawn:
            self._tiles_drawn, canvas[_GROUND], canvas[_AIR] = tiles, 0, 0
            for tile, cells in tiles.items():
                canvas[_AIR if tile.airborne else _GROUND][_flags(cells)] = self._tiles[tile.name]
        if view.piles != self._piles:
            self._piles, canvas[_OBJECTS] = view.piles, 0
            for cell, pile in view.piles.items():
                canvas[_OBJECTS, cell] = self._objects[pile.top.name]


def _box(most: int, shape: tuple[int, ...]) -> spaces.Box:
    return spaces.Box(0, max(1, most), shape, np.int16)  # Gymnasium warns of equal bounds.
