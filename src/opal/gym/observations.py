"""Turns a view into arrays. An entry of the pack is given by its place in its kind, from 1."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import opal
from opal.gym.actions import most_choices

Observation: TypeAlias = dict[str, NDArray[Any]]

PLAYER = ("x", "y", "hp", "max_hp", "speed", "depth", "turn", "score", "gold", "keys")
_MAX_VALUE = 2**62  # It also stands for the turns of a status that lasts for ever.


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


class Observer:
    """Makes the observations of one pack. It redraws only what differs from the last."""

    def __init__(self, content: opal.Content) -> None:
        self._npcs, self._objects = _numbered(content.npcs), _numbered(content.objects)
        self._tiles, self._statuses = _numbered(content.tiles), _numbered(content.statuses)
        self._status_count = len(content.statuses)
        self._effects, self._choice_count = (
            _numbered(content.setting.effects),
            most_choices(content),
        )
        self._counters = [counter.name for counter in content.counters if counter.label]
        # An object of unknown kind is given by its look, and those come after the kinds.
        looks = enumerate(content.game.looks, len(content.objects) + 1)
        self._looks = {(look.tag, look.name): number for number, look in looks}
        tiles, objects = len(content.tiles), len(content.objects) + len(content.game.looks)
        # By layer. None is 0, even in a pack with no entry of a kind: Gymnasium warns of that.
        highest = max(Terrain), 1, 1, tiles, tiles, objects, len(content.npcs), 100, max(Mood)
        self._highest = np.maximum(highest, 1).astype(np.min_scalar_type(max(highest)))
        self._map = np.zeros((len(Layer), opal.HEIGHT, opal.WIDTH), self._highest.dtype)
        self._drawn_terrain: tuple[opal.Cells, ...] = ()
        self._drawn_tiles: Mapping[opal.TileTemplate, opal.Cells] = {}
        self._drawn_piles: Mapping[opal.Cell, opal.Glimpse] = {}
        self._note_kit(opal.Kit(pack=((),) * content.game.slots))

    def space(self) -> spaces.Space[Any]:
        """Returns the space that holds every observation of the pack."""
        dtype, objects = self._map.dtype.type, self._highest[Layer.OBJECTS]
        highest = np.broadcast_to(self._highest.reshape(-1, 1, 1), self._map.shape)
        parts: dict[str, spaces.Space[Any]] = {
            "map": spaces.Box(0, highest, dtype=dtype),
            "player": spaces.Box(-_MAX_VALUE, _MAX_VALUE, (len(PLAYER),), np.int64),
            "statuses": spaces.Box(0, _MAX_VALUE, (self._status_count,), np.int64),
            "pack": spaces.Box(0, int(objects), self._pack.shape, dtype),
            "worn": spaces.Box(0, int(objects), self._worn.shape, dtype),
        }
        if self._counters:
            parts["counters"] = spaces.Box(
                -_MAX_VALUE, _MAX_VALUE, (len(self._counters),), np.int64
            )
        if self._choice_count:
            parts["choices"] = spaces.Box(-_MAX_VALUE, _MAX_VALUE, (self._choice_count,), np.int64)
        return spaces.Dict([*parts.items()])  # Given a dict, it would sort the keys.

    def observe(self, view: opal.View) -> Observation:
        """Returns new arrays, which the caller may keep or change."""
        if view.kit is not self._kit:
            self._note_kit(view.kit)
        statuses = np.zeros(self._status_count, np.int64)
        for name, turns in view.statuses.items():
            statuses[self._statuses[name] - 1] = _MAX_VALUE if turns is None else turns
        y, x = divmod(view.cell, opal.WIDTH)
        body = x, y, view.hp, view.max_hp, view.speed
        progress = view.depth, view.turn, view.score, view.kit.gold, len(view.kit.keys)
        self._update_floor(view)
        observation = {
            "map": self._with_npcs_and_sight(view),
            "pack": self._pack.copy(),
            "player": np.array(body + progress, np.int64),
            "statuses": statuses,
            "worn": self._worn.copy(),
        }
        if self._counters:
            values = [view.counters[name] for name in self._counters]
            observation["counters"] = np.array(values, np.int64)
        if self._choice_count:
            observation["choices"] = self._choices(view)
        return observation

    def _choices(self, view: opal.View) -> NDArray[Any]:
        """Returns the number of each effect on offer, or minus that of each object."""
        objects = [-self._object_number(item.template) for item in view.choice_items]
        offered = objects or [self._effects[name] for name in view.choices]
        return np.array(offered + [0] * (self._choice_count - len(offered)), np.int64)

    def _object_number(self, kind: opal.ObjectTemplate) -> int:
        return self._looks[kind.type, kind.name] if kind.is_unknown else self._objects[kind.name]

    def _note_kit(self, kit: opal.Kit) -> None:
        def numbers(items: Iterable[opal.Item | None]) -> NDArray[Any]:
            found = [self._object_number(item.template) if item else 0 for item in items]
            return np.array(found, self._map.dtype)

        self._kit, self._worn = kit, numbers(kit.worn)
        self._pack = numbers(stack[0] if stack else None for stack in kit.pack)

    def _update_floor(self, view: opal.View) -> None:
        """Redraws the layers that seldom change, where they have."""
        terrain = view.known, view.open, view.ups, view.downs, view.pits
        if terrain != self._drawn_terrain:
            self._map[Layer.TERRAIN] = 0
            for kind, cells in enumerate(terrain, Terrain.ROCK):
                np.putmask(self._map[Layer.TERRAIN], _as_array(cells), kind)
        if view.tiles != self._drawn_tiles:
            self._map[Layer.GROUND] = self._map[Layer.AIR] = 0
            for tile, cells in view.tiles.items():
                layer = self._map[Layer.AIR if tile.airborne else Layer.GROUND]
                np.putmask(layer, _as_array(cells), self._tiles[tile.name])
        if view.piles != self._drawn_piles:
            self._map[Layer.OBJECTS] = 0
            for cell, pile in view.piles.items():
                self._map[Layer.OBJECTS].flat[cell] = self._object_number(pile.top)
        self._drawn_terrain, self._drawn_tiles, self._drawn_piles = terrain, view.tiles, view.piles

    def _with_npcs_and_sight(self, view: opal.View) -> NDArray[Any]:
        """Returns a copy of the map, with the layers that change from turn to turn."""
        layers = self._map.copy()
        layers[Layer.IN_SIGHT] = _as_array(view.in_sight)
        if view.marks:
            layers[Layer.MARKED] = _as_array(view.marks)
        for cell, boss in view.bosses.items():
            layers[Layer.NPCS].flat[cell] = self._npcs[boss.name]
        for npc in view.npcs:
            y, x = divmod(npc.cell, opal.WIDTH)
            mood = Mood.ALLY if npc.ally else Mood.ASLEEP if npc.asleep else Mood.AWAKE
            layers[Layer.NPCS, y, x] = self._npcs[npc.template.name]
            layers[Layer.HEALTH, y, x] = max(1, 100 * npc.hp // npc.max_hp)
            layers[Layer.MOOD, y, x] = mood
        return layers


@lru_cache(maxsize=1024)  # An agent stands in the same few cells again and again.
def _as_array(cells: opal.Cells) -> NDArray[Any]:
    """Returns a map with 1 in some cells, which must not be changed."""
    packed = np.frombuffer(int(cells).to_bytes(opal.HEIGHT * opal.WIDTH // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(opal.HEIGHT, opal.WIDTH)


def _numbered(entries: Sequence[Any]) -> dict[str, int]:
    """Numbers entries from 1, by name. Of two with one name, the first counts."""
    return {entry.name: number for number, entry in reversed([*enumerate(entries, 1)])}
