"""The numbered actions of a pack, and the command that each one stands for at a given moment."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import opal

_PACK_SIZE = len(opal.Kit().pack)  # Unless the game has SLOTS.
_DIRECTIONS = {direction: direction.name.lower() for direction in opal.Direction}
_SLOTS = {slot: slot.name.lower().replace("_", " ") for slot in opal.Slot}

# Gives a command the name of its action. One of any other class has no action.
_NAMERS: dict[type, Callable[[Any], str]] = {
    opal.Move: lambda command: f"move {_DIRECTIONS[command.direction]}",
    opal.Rest: lambda command: "rest",
    opal.Descend: lambda command: "descend",
    opal.Ascend: lambda command: "ascend",
    opal.PickUp: lambda command: "pick up",
    opal.Fire: lambda command: "fire",
    opal.Close: lambda command: f"close {_DIRECTIONS[command.direction]}",
    opal.Use: lambda command: f"use {command.index}",
    opal.Throw: lambda command: f"throw {command.index}",
    opal.Wear: lambda command: f"wear {command.index}",
    opal.Drop: lambda command: f"drop {command.index}",
    opal.TakeOff: lambda command: f"take off {_SLOTS[command.slot]}",
    opal.UseSkill: lambda command: f"skill {command.name}",
    opal.Choose: lambda command: f"choose {command.index}",
}


def _pack_actions(places: range) -> list[str]:
    return [f"{verb} {index}" for verb in ("use", "throw", "wear", "drop") for index in places]


ACTIONS = (
    *(f"move {name}" for name in _DIRECTIONS.values()),
    *("rest", "descend", "ascend", "pick up", "fire"),
    *(f"close {name}" for name in _DIRECTIONS.values()),
    *_pack_actions(range(_PACK_SIZE)),
    *(f"take off {name}" for name in _SLOTS.values()),
)


class ActionTable:
    """The actions of one pack: `ACTIONS`, and then any for more places, skills and choices."""

    def __init__(self, content: opal.Content) -> None:
        self.names = (
            *ACTIONS,
            *_pack_actions(range(_PACK_SIZE, content.game.slots)),
            *(f"skill {name}" for name in _skills(content)),
            *(f"choose {index}" for index in range(most_choices(content))),
        )
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def legal(self, view: opal.View) -> dict[int, opal.Command]:
        """Returns the command of each action that is possible now.

        Of several that one action could mean, it is the first: so an aimed one goes at the
        nearest foe.
        """
        commands = view.legal_commands()
        if allies := [npc.cell for npc in view.npcs if npc.ally]:
            commands = [each for each in commands if getattr(each, "target", None) not in allies]
        return {
            self._numbers[namer(command)]: command
            for command in reversed(commands)
            if (namer := _NAMERS.get(type(command)))
        }

    def mask(self, actions: dict[int, opal.Command]) -> NDArray[np.int8]:
        """Returns a new array with 1 for each of some actions."""
        flags = bytearray(len(self.names))
        for action in actions:
            flags[action] = 1
        return np.frombuffer(flags, np.int8)


def _skills(content: opal.Content) -> list[str]:
    """Returns the names of all the effects that could become skills."""
    names = [name for entry in content.entries() for name in getattr(entry, "skills", ())]
    names += [step.name for step in _steps(content) if step.verb == "LEARN"]
    return [*dict.fromkeys(content.effect[name].name for name in names)]


def most_choices(content: opal.Content) -> int:
    """Returns the most options that any choice of a pack can have."""
    picks = (step for step in _steps(content) if step.verb in ("CHOOSE", "IDENTIFY"))
    return max((len(step.names) or content.game.slots for step in picks), default=0)


def _steps(content: opal.Content) -> Iterator[Any]:
    for entry in content.entries():
        yield from getattr(entry, "steps", ())
        for trigger in getattr(entry, "triggers", ()):
            yield from trigger.steps
