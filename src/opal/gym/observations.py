"""Turns a view into a dict of arrays."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import opal
from opal.gym.actions import PILE_SIZE
from opal.gym.map_layers import MapLayers
from opal.gym.numbering import EntryNumbers, most_choices, possible_skills

Observation: TypeAlias = dict[str, NDArray[Any]]

PLAYER = ("x", "y", "hp", "max_hp", "speed", "depth", "turn", "score", "gold", "keys")
_ITEM_ATTRIBUTES = (
    *("identified", "plus", "cursed", "sale", "attribute"),
    *("defence", "dodge", "hit", "soak", "speed", "value", "weight"),
)
ITEM = ("object", "count", "gems", "least_damage", "most_damage", *_ITEM_ATTRIBUTES)
_MAX_VALUE = 2**62
_ENDLESS = 1000  # The turns of a status that lasts for ever: many, but few enough for a network.


class Observer:
    """Makes the observations of one pack: the map, the player, the statuses and the kit."""

    def __init__(self, content: opal.Content, crop: tuple[int, int] | None = None) -> None:
        self._content, self._numbers = content, EntryNumbers(content)
        self._map = MapLayers(content, self._numbers, crop)
        self._secret_statuses = {status.name for status in content.statuses if status.hidden}
        self._kit = opal.Kit(pack=((),) * content.game.slots)
        self._kit_arrays = self._observe_kit(self._kit)

    def space(self) -> spaces.Space[Any]:
        """Returns the space that holds every observation of the pack."""
        return spaces.Dict([*self._spaces().items()])  # Given a dict, it would sort the keys.

    def _spaces(self) -> dict[str, spaces.Space[Any]]:
        dtype, objects = self._map.dtype.type, max(1, self._numbers.last_object)
        return {
            "map": self._map.space(),
            "player": _integers(len(PLAYER)),
            "statuses": spaces.Box(0, _MAX_VALUE, (len(self._content.statuses),), np.int64),
            "pack": spaces.Box(0, objects, (self._content.game.slots,), dtype),
            "worn": spaces.Box(0, objects, (len(opal.Slot),), dtype),
        }

    def observe(self, view: opal.View, cursor: opal.Cell | None = None) -> Observation:
        """Returns new arrays, which the caller may keep or change."""
        kit = view.kit
        if kit is not self._kit:
            self._kit, self._kit_arrays = kit, self._observe_kit(kit)
        statuses = np.zeros(len(self._content.statuses), np.int64)
        for name, turns in view.statuses.items():
            if name not in self._secret_statuses:
                statuses[self._numbers.statuses[name] - 1] = _ENDLESS if turns is None else turns
        body = *opal.xy(view.cell), view.hp, view.max_hp, view.speed
        progress = view.depth, view.turn, view.score, kit.gold, len(kit.keys)
        return {
            "map": self._map.draw(view),
            "player": np.array(body + progress, np.int64),
            "statuses": statuses,
            **{key: array.copy() for key, array in self._kit_arrays.items()},
        }

    def _observe_kit(self, kit: opal.Kit) -> Observation:
        def numbers(items: Iterable[opal.Item | None]) -> NDArray[Any]:
            found = [self._numbers.of_object(item.template) if item else 0 for item in items]
            return np.array(found, self._map.dtype)

        firsts = (stack[0] if stack else None for stack in kit.pack)
        return {"pack": numbers(firsts), "worn": numbers(kit.worn)}


class FullObserver(Observer):
    """Adds the cursor, what is known of objects, and any counters, skills and choices."""

    def __init__(self, content: opal.Content, crop: tuple[int, int] | None = None) -> None:
        super().__init__(content, crop)
        self._counters = [counter.name for counter in content.counters if counter.label]
        self._skills, self._choice_count = possible_skills(content), most_choices(content)

    def _spaces(self) -> dict[str, spaces.Space[Any]]:
        lengths = {
            "counters": len(self._counters),
            "skills": len(self._skills),
            "choices": self._choice_count,
            "discoveries": len(self._content.game.looks),
        }
        return super()._spaces() | {
            "cursor": _integers(2),
            "pack_items": _integers(self._content.game.slots, len(ITEM)),
            "worn_items": _integers(len(opal.Slot), len(ITEM)),
            "underfoot": _integers(PILE_SIZE, len(ITEM)),
            **{key: _integers(length) for key, length in lengths.items() if length},
        }

    def observe(self, view: opal.View, cursor: opal.Cell | None = None) -> Observation:
        (x, y), (aim_x, aim_y) = opal.xy(view.cell), opal.xy(cursor or view.cell)
        cooldowns, skills = view.cooldowns, view.skills
        lists = {
            "cursor": [aim_x - x, aim_y - y],
            "counters": [view.counters[name] for name in self._counters],
            "skills": [cooldowns.get(name, 0) if name in skills else -1 for name in self._skills],
            "choices": self._choices(view),
            "discoveries": self._discoveries(view),
        }
        pile = [(item,) for item in view.underfoot[:PILE_SIZE]]
        return {
            **super().observe(view),
            "underfoot": self._items(pile, PILE_SIZE),
            **{key: np.array(values, np.int64) for key, values in lists.items() if values},
        }

    def _choices(self, view: opal.View) -> list[int]:
        """Lists the number of each effect on offer, or minus that of each object."""
        objects = [-self._numbers.of_object(item.template) for item in view.choice_items]
        offered = objects or [self._numbers.effects[name] for name in view.choices]
        return offered + [0] * (self._choice_count - len(offered))

    def _discoveries(self, view: opal.View) -> list[int]:
        """Lists the number of the kind that each look is known to be, or else 0."""
        known = {look: self._numbers.of_object(kind) for look, kind in view.discoveries}
        return [known.get(look.name, 0) for look in self._content.game.looks]

    def _observe_kit(self, kit: opal.Kit) -> Observation:
        worn = [(item,) if item else () for item in kit.worn]
        return super()._observe_kit(kit) | {
            "pack_items": self._items(kit.pack, len(kit.pack)),
            "worn_items": self._items(worn, len(worn)),
        }

    def _items(self, stacks: Sequence[Sequence[opal.Item]], rows: int) -> NDArray[np.int64]:
        """Returns a row of `ITEM` for each stack, with the numbers of its first object."""
        table = np.zeros((rows, len(ITEM)), np.int64)
        for row, stack in enumerate(stacks):
            if stack:
                item = stack[0]
                table[row] = (
                    *(self._numbers.of_object(item.template), len(stack), len(item.gems)),
                    *(item.damage.least, item.damage.most),
                    *(getattr(item, name) for name in _ITEM_ATTRIBUTES),
                )
        return table


def _integers(*shape: int) -> spaces.Box:
    return spaces.Box(-_MAX_VALUE, _MAX_VALUE, shape, np.int64)
