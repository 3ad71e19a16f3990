"""Checks that some content is such as a pack can give. Each check raises ValueError."""

import dataclasses
import unicodedata
from collections.abc import Container

from opal.content.check.effect_cycles import find_faulty_effects
from opal.content.model import templates, vault_map
from opal.content.model.pack import Content
from opal.content.model.steps import MAX_PERCENT
from opal.content.model.vocabulary import MAX_PACK_SIZE
from opal.content.parse import fields
from opal.content.parse.readers.phrases import MAX_RADIUS
from opal.content.parse.readers.values import MAX_DICE, MAX_NUMBER
from opal.core.dice import Dice
from opal.core.errors import require


def validate_content(content: Content) -> None:
    """Checks every value in the content, and every name that the rules will look up."""
    setting = content.setting
    require(setting.players and setting.regions, "there is no player or no region")
    defined: dict[str, Container[str]] = {
        "status": content.status,
        "effect": content.effect,
        "region": content.region,
        "tile": content.tile,
        "counter": content.counter,
    }
    for entry in content.entries():
        validate_value(entry)
        for kind, name in fields.mentions_in(entry):
            require(kind not in defined or name.casefold() in defined[kind], f"an unknown {kind}")
        if isinstance(entry, templates.ObjectTemplate) and entry.effect_of_use:
            require(content.effect.find(entry.effect_of_use), "an unknown effect")
    effects = {effect.name.casefold(): effect for effect in setting.effects}
    require(not find_faulty_effects(effects), "an endless effect")


def validate_value(value: object) -> None:
    """Checks the texts and numbers in a value, and in all its parts."""
    if isinstance(value, str):
        safe = value.isprintable() or "Cc" not in map(unicodedata.category, value)
        require(safe, "a text holds a control character")
    elif isinstance(value, tuple):
        for each in value:
            validate_value(each)
    elif isinstance(value, Dice):
        fits = value.count <= MAX_DICE and max(value.sides, abs(value.base)) <= MAX_NUMBER
        require(fits, "dice are out of range")
    elif dataclasses.is_dataclass(value):
        require(_in_range(value), f"a {type(value).__name__} is out of range")
        for field in dataclasses.fields(value):
            part = getattr(value, field.name)
            validate_value(part.replace("\n", "") if field.name == "description" else part)


def _in_range(value: object) -> bool:
    if isinstance(value, templates.NamedTemplate) and not value.name:
        return False
    if not getattr(value, "colors", True):
        return False
    match value:
        case templates.ActorTemplate():
            return len(value.symbol) == 1
        case templates.ObjectTemplate():
            return len(value.symbol) <= 1 and value.symbol.isascii()
        case templates.Depth():
            return value.first >= 1 and (value.last is None or value.last >= value.first)
        case templates.Resistance():
            return -MAX_PERCENT <= value.share <= 100
        case templates.Aim():
            return 0 <= value.radius <= MAX_RADIUS
        case templates.EffectTemplate():
            reaches = value.range is None or 1 <= value.range <= fields.MAX_RANGE
            return (
                reaches
                and 1 <= value.rarity <= templates.NEVER
                and min(value.cooldown, value.windup) >= 0
            )
        case templates.Glow():
            return 0 <= value.radius <= templates.MAX_GLOW
        case templates.Size():
            return value.fits
        case templates.RegionTemplate():
            fits = max(value.loops, value.dead_ends) <= fields.MAX_CORRIDORS
            fits &= 1 <= value.stairs <= templates.MAX_STAIRS
            return fits and bool(value.shapes and value.layouts) and value.area <= fields.MAX_AREA
        case templates.TileTemplate():
            fits = 0 <= value.light <= fields.MAX_LIGHT and 0 <= value.spread <= fields.MAX_SPREAD
            return fits and 1 <= value.cost <= fields.MAX_COST and len(value.symbols) in (1, 2)
        case templates.VaultTemplate():
            rows, legend = value.rows, value.legend
            return not (vault_map.size_error(rows) or any(vault_map.symbol_errors(rows, legend)))
        case templates.LegendLine():
            return bool(value.options) and value.symbol not in vault_map.FIXED_SYMBOLS
        case templates.GameTemplate():
            has_floors = value.floors is None or value.floors > 0
            has_rules = value.moves in (4, 8) and 1 <= value.slots <= MAX_PACK_SIZE
            return has_floors and has_rules and min(value.growth, value.cycle, value.kill_heal) >= 0
        case templates.ModeTemplate():
            shares = value.npcs, value.objects, value.hp, value.damage
            return min(shares) >= 0 and max(shares) <= MAX_PERCENT
        case templates.CounterTemplate():
            return value.per >= 1 and value.bounds.least <= value.start <= value.bounds.most
    return True
