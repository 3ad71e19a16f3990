"""No two entries of the mine differ only in their names and numbers."""

from collections import defaultdict
from dataclasses import fields, is_dataclass, replace

import pytest

from opal.content.model.steps import CALL, Step, Trigger
from opal.content.model.templates import ActorTemplate, NamedTemplate, ObjectTemplate, Resistance
from opal.content.model.vocabulary import EffectUser, ObjectType
from opal.content.parse.fields import mentions_in
from opal.core.dice import Dice

LOOKS = {"name", "description", "symbol", "symbols", "colors", "back", "verb", "rank"}
PLACING = {"rarity", "depth", "regions", "always", "artifact"}
IGNORED = {*LOOKS, *PLACING, "value", "weight", "effect", "more_effects", "forms"}


def blanked(content, value):
    """Leaves of a number only whether it is there, and of an effect only what it does."""
    match value:
        case Dice() | int():
            return bool(value)
        case tuple() | frozenset() | list():
            return frozenset(blanked(content, each) for each in value)
        case Resistance():
            return value.name
        case Step() if value.verb == CALL:
            return blanked(content, content.effect[value.name])
        case Step():
            return value.verb, value.name, value.on_self, value.nearby
        case Trigger():
            return value.event, blanked(content, value.conditions), blanked(content, value.steps)
        case _ if is_dataclass(value):
            skipped = IGNORED if isinstance(value, NamedTemplate) else ()
            names = (field.name for field in fields(value) if field.name not in skipped)
            return tuple(blanked(content, getattr(value, name)) for name in names)
    return value


def sources(content, gold):
    """All gold is spent alike, so what sets one kind apart is how it is come by."""
    found = {
        type(entry).__name__
        for entry in content.entries()
        if any(mention.name == gold.name for mention in mentions_in(entry))
    }
    return "lying about" if gold.spawn_weight else frozenset(found)


def behaviour(content, entry):
    more = ()
    if isinstance(entry, ActorTemplate):
        more = [form for name in entry.effects for form in content.forms(name, EffectUser.NPC)]
    elif isinstance(entry, ObjectTemplate) and entry.type is ObjectType.GOLD:
        more = sources(content, entry)
    elif isinstance(entry, ObjectTemplate) and (name := entry.effect_of_use):
        is_wand = entry.type is ObjectType.WAND
        more = content.forms(name, EffectUser.WAND) if is_wand else content.effect[name]
    return blanked(content, entry), blanked(content, more)


def lookalikes(content, entries):
    groups = defaultdict(list)
    for entry in entries:
        groups[behaviour(content, entry)].append(entry.name)
    return [names for names in groups.values() if len(names) > 1]


@pytest.mark.parametrize("kind", ["npcs", "objects", "tiles"])
def test_each_entry_plays_differently(bundled, kind):
    entries = bundled.setting.tiles if kind == "tiles" else getattr(bundled, kind)
    assert lookalikes(bundled, entries) == []


def test_new_numbers_and_a_renamed_effect_are_seen_through(bundled):
    old = bundled.npc["sleepwalker"]
    new = replace(old, name="twin", hp=Dice(90, 2, 6), rarity=99, effect="overhand pick")
    assert lookalikes(bundled, [old, new]) == [["sleepwalker", "twin"]]
