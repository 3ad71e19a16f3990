"""Turns the map of a view into layers of numbers, whole or cropped round the player."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import opal
from opal.gym.numbering import EntryNumbers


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
    """The kinds of cell, as far as the player knows them, and apart from their tiles."""

    UNKNOWN = 0
    ROCK = 1
    OPEN = 2
    STAIRS_UP = 3
    STAIRS_DOWN = 4
    PIT = 5


class Mood(IntEnum):
    """The states of an NPC."""

    AWAKE = 1
    ASLEEP = 2
    ALLY = 3


class MapLayers:
    """Draws the maps of one pack. It redraws only what differs from the last."""

    def __init__(
        self, content: opal.Content, numbers: EntryNumbers, crop: tuple[int, int] | None
    ) -> None:
        self._numbers, self._crop = numbers, crop
        tiles, objects = len(content.tiles), numbers.last_object
        # By layer. None is 0, even in a pack with no entry of a kind: Gymnasium warns of that.
        highest = max(Terrain), 1, 1, tiles, tiles, objects, len(content.npcs), 100, max(Mood)
        self.dtype = np.min_scalar_type(max(highest))
        self._highest = np.maximum(highest, 1).astype(self.dtype)
        self._floor = np.zeros((len(Layer), opal.HEIGHT, opal.WIDTH), self.dtype)
        self._drawn_terrain: tuple[opal.Cells, ...] = ()
        self._drawn_tiles: Mapping[opal.TileTemplate, opal.Cells] = {}
        self._drawn_piles: Mapping[opal.Cell, opal.Glimpse] = {}

    def space(self) -> spaces.Box:
        """Returns the space that holds every map of the pack."""
        shape = len(Layer), *(self._crop or (opal.HEIGHT, opal.WIDTH))
        highest = np.broadcast_to(self._highest.reshape(-1, 1, 1), shape)
        return spaces.Box(0, highest, dtype=self.dtype.type)

    def draw(self, view: opal.View) -> NDArray[Any]:
        """Returns a new array of the layers."""
        self._update_floor(view)
        layers = self._floor.copy()
        layers[Layer.IN_SIGHT] = _as_array(view.in_sight)
        if view.marks:
            layers[Layer.MARKED] = _as_array(view.marks)
        for cell, boss in view.bosses.items():
            layers[Layer.NPCS].flat[cell] = self._numbers.npcs[boss.name]
        for npc in view.npcs:
            x, y = opal.xy(npc.cell)
            mood = Mood.ALLY if npc.ally else Mood.ASLEEP if npc.asleep else Mood.AWAKE
            layers[Layer.NPCS, y, x] = self._numbers.npcs[npc.template.name]
            layers[Layer.HEALTH, y, x] = max(1, 100 * npc.hp // npc.max_hp)
            layers[Layer.MOOD, y, x] = mood
        return _cropped(layers, view.cell, *self._crop) if self._crop else layers

    def _update_floor(self, view: opal.View) -> None:
        """Redraws the layers that seldom change, where they have."""
        floor, terrain = self._floor, (view.known, view.open, view.ups, view.downs, view.pits)
        if terrain != self._drawn_terrain:
            floor[Layer.TERRAIN] = 0
            for kind, cells in enumerate(terrain, Terrain.ROCK):
                if cells:
                    np.putmask(floor[Layer.TERRAIN], _as_array(cells), kind)
        if view.tiles != self._drawn_tiles:
            floor[Layer.GROUND] = floor[Layer.AIR] = 0
            for tile, cells in view.tiles.items():
                layer = floor[Layer.AIR if tile.airborne else Layer.GROUND]
                np.putmask(layer, _as_array(cells), self._numbers.tiles[tile.name])
        if view.piles != self._drawn_piles:
            floor[Layer.OBJECTS] = 0
            for cell, pile in view.piles.items():
                floor[Layer.OBJECTS].flat[cell] = self._numbers.of_object(pile.top)
        self._drawn_terrain, self._drawn_tiles, self._drawn_piles = terrain, view.tiles, view.piles


def _cropped(layers: NDArray[Any], centre: opal.Cell, rows: int, columns: int) -> NDArray[Any]:
    """Returns the part of the layers round a cell, with 0 for whatever is off the map."""
    x, y = opal.xy(centre)
    left, top = x - columns // 2, y - rows // 2
    part = layers[:, max(top, 0) : top + rows, max(left, 0) : left + columns]
    crop = np.zeros((len(layers), rows, columns), layers.dtype)
    crop[:, max(-top, 0) :, max(-left, 0) :][:, : part.shape[1], : part.shape[2]] = part
    return crop


@lru_cache(maxsize=1024)  # An agent stands in the same few cells again and again.
def _as_array(cells: opal.Cells) -> NDArray[Any]:
    """Returns a map with 1 in some cells, which must not be changed."""
    packed = np.frombuffer(int(cells).to_bytes(opal.HEIGHT * opal.WIDTH // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(opal.HEIGHT, opal.WIDTH)
