"""The player's commands. Each is a class with one `check`, for playing it and for listing it."""

from opal.engine.actions.command import Command, Situation, TrueSituation
from opal.engine.actions.debug import Do, Teleport, ToggleFog
from opal.engine.actions.equipment import TakeOff, Wear
from opal.engine.actions.move import Close, Move, Rest
from opal.engine.actions.pick_up_drop import Destroy, Drop, PickUp, Swap
from opal.engine.actions.ranged import Fire, Throw
from opal.engine.actions.skills import Choose, UseSkill
from opal.engine.actions.stairs import Ascend, Descend
from opal.engine.actions.use_item import Use
from opal.engine.events import Reason, Refused

# The kinds that `legal_commands` lists, in its order.
_LISTED: tuple[type[Command], ...] = (
    *(Rest, Move, Descend, Ascend, Close, Use, Fire, Throw),
    *(Wear, TakeOff, Drop, Destroy, PickUp, UseSkill),
)


def refusal_of(command: Command, situation: Situation) -> Refused | None:
    """Returns the reason why a command is impossible. While a choice is open, all else is."""
    if situation.choices and not isinstance(command, Choose):
        return Refused(Reason.MUST_CHOOSE)
    return command.check(situation)


def legal_commands(situation: Situation) -> list[Command]:
    """Lists the candidates of each kind of command that pass their check."""
    return [
        command
        for kind in ((Choose,) if situation.choices else _LISTED)
        for command in kind.candidates(situation)
        if command.check(situation) is None
    ]


__all__ = [
    "Ascend",
    "Choose",
    "Close",
    "Command",
    "Descend",
    "Destroy",
    "Do",
    "Drop",
    "Fire",
    "Move",
    "PickUp",
    "Rest",
    "Situation",
    "Swap",
    "TakeOff",
    "Teleport",
    "Throw",
    "ToggleFog",
    "TrueSituation",
    "Use",
    "UseSkill",
    "Wear",
    "legal_commands",
    "refusal_of",
]
