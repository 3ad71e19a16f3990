"""The fixed list of actions, and the command that each one stands for at a given moment."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import opal


class _Group(NamedTuple):
    """The actions for one class of command."""

    names: list[str]
    offset: Callable[[Any], int] = lambda command: 0  # Gives a command's place among the names.


def _by_direction(verb: str) -> _Group:
    directions = [*opal.Direction]
    names = [f"{verb} {direction.name.lower()}" for direction in directions]
    return _Group(names, lambda command: directions.index(command.direction))


def _by_pack_index(verb: str) -> _Group:
    names = [f"{verb} {index}" for index in range(len(opal.Kit().pack))]
    return _Group(names, lambda command: command.index)


_SLOTS = [slot.name.lower().replace("_", " ") for slot in opal.Slot]
_GROUPS: dict[type, _Group] = {
    opal.Move: _by_direction("move"),
    opal.Rest: _Group(["rest"]),
    opal.Descend: _Group(["descend"]),
    opal.Ascend: _Group(["ascend"]),
    opal.PickUp: _Group(["pick up"]),
    opal.Fire: _Group(["fire"]),
    opal.Close: _by_direction("close"),
    opal.Use: _by_pack_index("use"),
    opal.Throw: _by_pack_index("throw"),
    opal.Wear: _by_pack_index("wear"),
    opal.Drop: _by_pack_index("drop"),
    opal.TakeOff: _Group([f"take off {slot}" for slot in _SLOTS], lambda command: command.slot),
}
ACTIONS = tuple(name for group in _GROUPS.values() for name in group.names)
_FIRST_ACTION = {kind: ACTIONS.index(group.names[0]) for kind, group in _GROUPS.items()}


def legal_actions(view: opal.View) -> dict[int, opal.Command]:
    """Returns the command of each action that is possible now.

    Of several that one action could mean, it is the first: so an aimed one goes at the nearest foe.
    """
    commands = view.legal_commands()
    if allies := [npc.cell for npc in view.npcs if npc.ally]:
        commands = [each for each in commands if getattr(each, "target", None) not in allies]
    return {
        _FIRST_ACTION[kind] + _GROUPS[kind].offset(command): command
        for command in reversed(commands)
        if (kind := type(command)) in _GROUPS
    }


def action_mask(actions: dict[int, opal.Command]) -> NDArray[np.int8]:
    """Returns a new array with 1 for each of some actions."""
    flags = bytearray(len(ACTIONS))
    for action in actions:
        flags[action] = 1
    return np.frombuffer(flags, np.int8)
