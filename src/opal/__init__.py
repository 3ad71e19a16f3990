"""A roguelike and its engine. The names in `__all__` are the whole public API."""

import importlib
from typing import TYPE_CHECKING

from opal.api import (
    cell_at,
    duel,
    explore,
    load,
    load_content,
    members,
    save,
    simulate,
    step_toward,
)
from opal.content.model.pack import Content
from opal.content.model.templates import (
    ActorTemplate,
    Depth,
    NpcTemplate,
    ObjectTemplate,
    StatusTemplate,
    TileTemplate,
)
from opal.content.model.vocabulary import Ability, ObjectType
from opal.content.problems import DescriptionError, Problem, Severity
from opal.core.dice import Dice
from opal.core.errors import OpalError
from opal.core.geometry.grid import HEIGHT, WIDTH, Cell, Cells, Direction, xy
from opal.core.version import __version__
from opal.engine.actions import (
    Ascend,
    Choose,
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
    UseSkill,
    Wear,
)
from opal.engine.events import (
    Arrived,
    Attacked,
    Chose,
    Event,
    Handled,
    Handling,
    Harmed,
    Healed,
    Hurt,
    Identified,
    Outcome,
    Reason,
    Refused,
    StatusChanged,
    UsedSkill,
)
from opal.engine.game import Game
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.floor import Glimpse
from opal.engine.model.inventory import Kit, Slot
from opal.engine.model.item import Item
from opal.storage.files import SaveError

# Starting a game doesn't wait for these to load.
if TYPE_CHECKING:
    from opal.sim.bot.bot import Bot
    from opal.sim.duel import DuelReport
    from opal.sim.stats.report import Arrivals, Report, Result
    from opal.ui.draw.image import render_image
    from opal.ui.draw.plain_text import render
    from opal.ui.text.pages.commands import command_words, list_commands, read_command
    from opal.ui.text.pages.surroundings import describe, narrate
else:
    _HOMES = {
        "Bot": "sim.bot.bot",
        "DuelReport": "sim.duel",
        "Report": "sim.stats.report",
        "Result": "sim.stats.report",
        "Arrivals": "sim.stats.report",
        "render": "ui.draw.plain_text",
        "render_image": "ui.draw.image",
        "command_words": "ui.text.pages.commands",
        "list_commands": "ui.text.pages.commands",
        "read_command": "ui.text.pages.commands",
        "describe": "ui.text.pages.surroundings",
        "narrate": "ui.text.pages.surroundings",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'opal' has no attribute {name!r}")
        return getattr(importlib.import_module(f"opal.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]


__all__ = [
    "HEIGHT",
    "WIDTH",
    "Ability",
    "ActorTemplate",
    "Arrivals",
    "Arrived",
    "Ascend",
    "Attacked",
    "Bot",
    "Cell",
    "Cells",
    "Choose",
    "Chose",
    "Close",
    "Command",
    "Content",
    "Depth",
    "Descend",
    "DescriptionError",
    "Destroy",
    "Dice",
    "Direction",
    "Drop",
    "DuelReport",
    "Event",
    "Fire",
    "Game",
    "Glimpse",
    "Handled",
    "Handling",
    "Harmed",
    "Healed",
    "Hurt",
    "Identified",
    "Item",
    "Kit",
    "Move",
    "NpcTemplate",
    "ObjectTemplate",
    "ObjectType",
    "OpalError",
    "Outcome",
    "PickUp",
    "Problem",
    "Reason",
    "Refused",
    "Report",
    "Rest",
    "Result",
    "SaveError",
    "Severity",
    "Sighting",
    "Slot",
    "StatusChanged",
    "StatusTemplate",
    "TakeOff",
    "Throw",
    "TileTemplate",
    "Use",
    "UseSkill",
    "UsedSkill",
    "View",
    "Wear",
    "__version__",
    "cell_at",
    "command_words",
    "describe",
    "duel",
    "explore",
    "list_commands",
    "load",
    "load_content",
    "members",
    "narrate",
    "read_command",
    "render",
    "render_image",
    "save",
    "simulate",
    "step_toward",
    "xy",
]
