"""A fixed list of actions, and the command that each one stands for at a given moment."""

from collections.abc import Callable
from typing import Any

import numpy as np

import opal

_WAYS = [direction.name.lower() for direction in opal.Direction]
_PLACES = range(len(opal.Kit().pack))
_NAMES: dict[type, list[str]] = {
    opal.Move: [f"move {way}" for way in _WAYS],
    opal.Rest: ["rest"],
    opal.Descend: ["descend"],
    opal.Ascend: ["ascend"],
    opal.PickUp: ["pick up"],
    opal.Fire: ["fire"],
    opal.Close: [f"close {way}" for way in _WAYS],
    opal.Use: [f"use {place}" for place in _PLACES],
    opal.Throw: [f"throw {place}" for place in _PLACES],
    opal.Wear: [f"wear {place}" for place in _PLACES],
    opal.Drop: [f"drop {place}" for place in _PLACES],
    opal.TakeOff: [f"take off {slot.name.lower().replace('_', ' ')}" for slot in opal.Slot],
}
ACTIONS = tuple(name for names in _NAMES.values() for name in names)

_FIRST = {kind: ACTIONS.index(names[0]) for kind, names in _NAMES.items()}
_BY_WAY = {way: index for index, way in enumerate(opal.Direction)}
_AMONG_ITS_KIND: dict[type, Callable[[Any], int]] = {
    **dict.fromkeys(_NAMES, lambda _: 0),
    **dict.fromkeys([opal.Move, opal.Close], lambda c: _BY_WAY[c.direction]),
    **dict.fromkeys([opal.Use, opal.Throw, opal.Wear, opal.Drop], lambda c: c.index),
    opal.TakeOff: lambda c: c.slot,
}
_MOST_RECENT = 1024
_recent: dict[tuple[int, ...], "Choices"] = {}


class Choices:
    """The actions that are possible at one moment, and the command that each stands for.

    Of several that one action could mean, it is the first: so an aimed one goes at the nearest foe.
    """

    def __init__(self, legal: list[opal.Command]) -> None:
        self._legal = legal  # While they live, no other commands can have their ids.
        self.commands = {
            _FIRST[kind] + _AMONG_ITS_KIND[kind](command): command
            for command in reversed(legal)
            if (kind := type(command)) in _FIRST
        }
        flags = bytearray(len(ACTIONS))
        for action in self.commands:
            flags[action] = True
        self.mask = np.frombuffer(flags, np.int8)


def choices_in(view: opal.View) -> Choices:
    """Returns the choices of a moment. Most moments have the very same commands as some other."""
    legal = view.legal_commands()
    if allies := view.npcs and [npc.cell for npc in view.npcs if npc.ally]:
        legal = [each for each in legal if getattr(each, "target", None) not in allies]
    key = tuple(map(id, legal))
    if (choices := _recent.get(key)) is None:
        if len(_recent) >= _MOST_RECENT:
            _recent.clear()
        choices = _recent[key] = Choices(legal)
    return choices
