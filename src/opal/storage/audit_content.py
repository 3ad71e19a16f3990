"""What is true of all content that a pack can give. Each check raises ValueError."""

import dataclasses
import unicodedata
from collections.abc import Container

from opal.content import drawings
from opal.content.calls import faulty_calls
from opal.content.fields import (
    MOST_AREA,
    MOST_CORRIDORS,
    MOST_COST,
    MOST_LIGHT,
    MOST_RANGE,
    MOST_SPREAD,
    mentions_in,
)
from opal.content.pack import Content
from opal.content.phrases import MOST_RADIUS
from opal.content.steps import MOST_PERCENT
from opal.content.templates import (
    ActorTemplate,
    Aim,
    Depth,
    EffectTemplate,
    GameTemplate,
    Meaning,
    Named,
    ObjectTemplate,
    RegionTemplate,
    Resist,
    TileTemplate,
    VaultTemplate,
)
from opal.content.values import MAX_DICE, MAX_NUMBER
from opal.core.dice import Dice
from opal.core.errors import require


def audit_content(content: Content) -> None:
    """Checks every value in the content, and every name that the rules will look up."""
    setting = content.setting
    require(setting.players and setting.regions, "there is no player or no region")
    defined: dict[str, Container[str]]
    defined = {"status": content.status, "effect": content.effect, "region": content.region}
    defined["tile"] = content.tile
    for entry in content.entries():
        audit_value(entry)
        for what, name in mentions_in(entry):
            require(what not in defined or name.casefold() in defined[what], f"an unknown {what}")
        if isinstance(entry, ObjectTemplate) and entry.effect_of_use:
            require(content.effect.find(entry.effect_of_use), "an unknown effect")
    require(not faulty_calls({e.name.casefold(): e for e in setting.effects}), "an endless effect")


def audit_value(value: object) -> None:
    """Checks the texts and numbers in a value, and in all its parts."""
    if isinstance(value, str):
        safe = value.isprintable() or "Cc" not in map(unicodedata.category, value)
        require(safe, "a text holds a control character")
    elif isinstance(value, tuple):
        for each in value:
            audit_value(each)
    elif isinstance(value, Dice):
        fits = value.count <= MAX_DICE and max(value.sides, abs(value.base)) <= MAX_NUMBER
        require(fits, "dice are out of range")
    elif dataclasses.is_dataclass(value):
        require(_in_range(value), f"a {type(value).__name__} is out of range")
        for field in dataclasses.fields(value):
            part = getattr(value, field.name)
            audit_value(part.replace("\n", "") if field.name == "description" else part)


def _in_range(value: object) -> bool:
    if isinstance(value, Named) and not (value.name and getattr(value, "colors", True)):
        return False
    match value:
        case ActorTemplate():
            return len(value.symbol) == 1
        case Depth():
            return value.first >= 1 and (value.last is None or value.last >= value.first)
        case Resist():
            return -MOST_PERCENT <= value.share <= 100
        case Aim():
            return 0 <= value.radius <= MOST_RADIUS
        case EffectTemplate():
            reaches = value.range is None or 1 <= value.range <= MOST_RANGE
            return reaches and min(value.cooldown, value.windup) >= 0
        case RegionTemplate():
            corridors = max(value.loops, value.dead_ends) <= MOST_CORRIDORS
            return corridors and bool(value.shapes and value.layouts) and value.area <= MOST_AREA
        case TileTemplate():
            reaches = 0 <= value.light <= MOST_LIGHT and 0 <= value.spread <= MOST_SPREAD
            return reaches and 1 <= value.cost <= MOST_COST and len(value.symbols) in (1, 2)
        case VaultTemplate():
            faulty = drawings.fault_in_size(value.rows) or any(
                drawings.faults(value.rows, value.legend)
            )
            return not faulty
        case Meaning():
            return bool(value.options) and value.symbol not in drawings.FIXED_SYMBOLS
        case GameTemplate():
            return min(value.growth, value.cycle) >= 0 and (
                value.floors is None or value.floors > 0
            )
    return True
