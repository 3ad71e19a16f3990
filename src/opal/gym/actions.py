"""The numbered actions of a pack, and the command that each one stands for at a given moment."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import opal
from opal.gym.numbering import most_choices, possible_skills

PILE_SIZE = 10  # The objects underfoot that have actions of their own.
_PACK_SIZE = len(opal.Kit().pack)  # Unless the game has SLOTS.
_DIRECTIONS = {direction: direction.name.lower() for direction in opal.Direction}
_SLOTS = {slot: slot.name.lower().replace("_", " ") for slot in opal.Slot}

# Gives a command the name of its action. One of any other class has none.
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
    opal.Destroy: lambda command: f"destroy {command.index}",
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
    """The actions of `ACTIONS`, which are the same for every pack."""

    def __init__(self, names: tuple[str, ...] = ACTIONS) -> None:
        self.names = names
        self._numbers = {name: number for number, name in enumerate(names)}

    def legal(self, view: opal.View, cursor: opal.Cell | None = None) -> dict[int, opal.Command]:
        """Returns the command of each action that is possible now.

        Of several that one action could mean, it is the first: so an aimed one goes at the
        nearest foe.
        """
        return self._numbered(_sparing_allies(view))

    def cursor_moves(self, view: opal.View, cursor: opal.Cell | None) -> dict[int, opal.Cell]:
        """Returns the cell to which each action that is possible now would move the cursor."""
        return {}

    def _numbered(self, commands: list[opal.Command]) -> dict[int, opal.Command]:
        return {
            number: command
            for command in reversed(commands)
            if (namer := _NAMERS.get(type(command)))
            and (number := self._numbers.get(namer(command))) is not None
        }

    def mask(self, actions: Iterable[int]) -> NDArray[np.int8]:
        """Returns a new array with 1 for each of some actions."""
        flags = bytearray(len(self.names))
        for action in actions:
            flags[action] = 1
        return np.frombuffer(flags, np.int8)


class FullActionTable(ActionTable):
    """`ACTIONS`, and then those for all else that a player can do in one pack."""

    def __init__(self, content: opal.Content) -> None:
        places = range(content.game.slots)
        names = (
            *ACTIONS,
            "aim at next npc",
            *(f"aim {name}" for name in _DIRECTIONS.values()),
            *(f"pick up {position}" for position in range(PILE_SIZE)),
            *_pack_actions(places[_PACK_SIZE:]),
            *(f"destroy {index}" for index in places),
            *(f"wear {index} on {name}" for index in places for name in _SLOTS.values()),
            *(f"skill {name}" for name in possible_skills(content)),
            *(f"choose {index}" for index in range(most_choices(content))),
        )
        super().__init__(names)

    def legal(self, view: opal.View, cursor: opal.Cell | None = None) -> dict[int, opal.Command]:
        """Once the cursor has been moved, whatever is aimed goes there."""
        commands = _sparing_allies(view) if cursor is None else _aiming_at(view, cursor)
        actions = self._numbered(commands)
        for command in commands:
            if isinstance(command, opal.PickUp) and command.position < PILE_SIZE:
                actions[self._numbers[f"pick up {command.position}"]] = command
            elif isinstance(command, opal.Wear) and command.slot is not None:
                actions[self._numbers[f"wear {command.index} on {_SLOTS[command.slot]}"]] = command
        return actions

    def cursor_moves(self, view: opal.View, cursor: opal.Cell | None) -> dict[int, opal.Cell]:
        """The cursor starts on the player, and moves only while there is something to aim."""
        if view.over or view.choices or not (view.skills or any(view.kit.pack)):
            return {}
        x, y = opal.xy(cursor or view.cell)
        moves = {
            self._numbers[f"aim {name}"]: opal.cell_at(x + way.dx, y + way.dy)
            for way, name in _DIRECTIONS.items()
            if 0 < x + way.dx < opal.WIDTH - 1 and 0 < y + way.dy < opal.HEIGHT - 1
        }
        if cells := [npc.cell for npc in view.npcs if npc.in_sight]:
            place = cells.index(cursor) + 1 if cursor in cells else 0
            moves[self._numbers["aim at next npc"]] = cells[place % len(cells)]
        return moves


def _sparing_allies(view: opal.View) -> list[opal.Command]:
    """Lists the legal commands, less those that are aimed at an ally."""
    commands = view.legal_commands()
    if allies := [npc.cell for npc in view.npcs if npc.ally]:
        return [each for each in commands if getattr(each, "target", None) not in allies]
    return commands


def _aiming_at(view: opal.View, cell: opal.Cell) -> list[opal.Command]:
    """Lists the legal commands, with those that take a target aimed at one cell."""
    places = [index for index, stack in enumerate(view.kit.pack) if stack]
    aimed = [
        opal.Fire(cell),
        *(opal.Use(index, cell) for index in places),
        *(opal.Throw(index, cell) for index in places),
        *(opal.UseSkill(name, cell) for name in view.skills),
    ]
    unaimed = [each for each in view.legal_commands() if not hasattr(each, "target")]
    return unaimed + [command for command in aimed if view.refusal(command) is None]
