"""A roguelike and its engine. The names in `__all__` are the whole public API."""

from opal.api import cell_at, explore, load, load_content, save, simulate, step_toward
from opal.content.pack import Content
from opal.content.problems import DescriptionError
from opal.core.dice import Dice
from opal.core.errors import OpalError
from opal.core.grid import Direction, xy
from opal.engine.commands import (
    Ascend,
    Close,
    Command,
    Descend,
    Destroy,
    Drop,
    Fire,
    Move,
    PickUp,
    Rest,
    TakeOff,
    Throw,
    Use,
    Wear,
)
from opal.engine.events import Attacked, Harmed, Hurt, Outcome, Refused
from opal.engine.game import Game
from opal.engine.knowledge.view import View
from opal.engine.model.kit import Slot
from opal.storage.files import SaveError

__all__ = [
    "Ascend",
    "Attacked",
    "Close",
    "Command",
    "Content",
    "Descend",
    "DescriptionError",
    "Destroy",
    "Dice",
    "Direction",
    "Drop",
    "Fire",
    "Game",
    "Harmed",
    "Hurt",
    "Move",
    "OpalError",
    "Outcome",
    "PickUp",
    "Refused",
    "Rest",
    "SaveError",
    "Slot",
    "TakeOff",
    "Throw",
    "Use",
    "View",
    "Wear",
    "cell_at",
    "explore",
    "load",
    "load_content",
    "save",
    "simulate",
    "step_toward",
    "xy",
]
