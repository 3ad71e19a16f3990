"""Finds steps in places where they can't work, and fields that do nothing for their entry."""

import re
from collections import Counter
from collections.abc import Iterator

from opal.content.check.effect_cycles import Finder
from opal.content.model.steps import CALL, ConditionKind, Step, Trigger, UserStat
from opal.content.model.templates import EffectTemplate, NpcTemplate, ObjectTemplate, PlayerTemplate
from opal.content.model.vocabulary import (
    INNATE_ABILITIES,
    LAYOUT_BY_ABILITY,
    NEGATIVE_ATTRIBUTE_TYPES,
    PACK_SIZE,
    PLAYER_SIDE,
    SLOTLESS_TYPES,
    STACKABLE_TYPES,
    TILE_EVENTS_WITH_ACTOR,
    TWO_ACTOR_EVENTS,
    USABLE_TYPES,
    WEARABLE_TYPES,
    AimShape,
    EffectUser,
    ObjectType,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, NPCS, OBJECTS, PLAYERS, STATUSES, TILES
from opal.content.problems import Span
from opal.core.dice import Dice
from opal.core.english import join_words

MAX_FORMS = 20  # Named after FOR, in one effect.

_REMARK = re.compile(r"\s#(\s.*)?$")
_MEANT_AS_ALLY = frozenset({"allies", "ally", "friend", "friendly", "friends", "pet", "players"})
_ONLY_TILES_ROLL = "only a tile can ROLL, when it is walked into; write ON BUMP: ROLL 4d6"
_LENDERS = WEARABLE_TYPES | {ObjectType.GEM}
_WITHOUT_ATTRIBUTE = _LENDERS - {ObjectType.LIGHT, ObjectType.RANGED} | {
    ObjectType.KEY,
    ObjectType.PRIZE,
}


def check_entry(entry: Entry) -> None:
    """Reports what is wrong with an entry whatever else the pack holds."""
    if len(entry.values.get("forms", ())) > MAX_FORMS:
        entry.refuse(entry.spans["FOR"], f"this effect is over the limit of {MAX_FORMS} forms")
    for key, value, place in entry.lines:
        if key == "NAME" and (remark := _REMARK.search(place.text)):
            message = "this is part of the name; a comment needs a line of its own"
            entry.report.warn_of_loss(place.part(remark.start() + 1), message)
        elif (key == "DO" and (fault := _fault_in_effect(entry, value[0]))) or (
            key == "ON" and (fault := _fault_in_trigger(entry, value[0]))
        ):
            entry.refuse(place, fault)
        elif key == "SIDE" and value in _MEANT_AS_ALLY:
            entry.report.warn(place, f"this is a foe; an ally is written SIDE {PLAYER_SIDE}")
        elif key == "CHANCE" and not LAYOUT_BY_ABILITY.keys() & entry.values.get("abilities", ()):
            entry.report.warn(place, "CHANCE does nothing without ABIL LAIR; RRTY makes it rare")
        elif entry.kind is STATUSES:
            if key == "ABIL" and (inborn := sorted(value & INNATE_ABILITIES)):
                entry.refuse(place, f"a status can't lend {join_words(inborn)}; give it to an NPC")
            elif key != "DAM" and isinstance(value, Dice) and value.least != value.most:
                entry.refuse(place, f"a status's {key} can't be rolled; write, say, -10 or 50%")


def _fault_in_effect(entry: Entry, step: Step) -> str | None:
    aim = entry.values.get("aim")
    unaimed = aim.shape is AimShape.SELF if aim else "AIM" not in entry.spans
    unaimed &= not step.nearby
    if step.verb == "ROLL":
        return _ONLY_TILES_ROLL
    if step.syntax.needs_other and step.on_self:
        return f"{step.verb} can't fall on its own user; delete SELF"
    if step.syntax.needs_other and unaimed:
        return f"{step.verb} can't fall on its own user; give the effect an AIM, such as SHOT"
    return None


def _fault_in_trigger(entry: Entry, trigger: Trigger) -> str | None:
    (step,), event = trigger.steps, trigger.event
    on_bearer = trigger.falls_on_bearer(step)
    on_dead = event == (TriggerEvent.DEATH if on_bearer else TriggerEvent.KILL) and not step.nearby
    if step.syntax.needs_other and on_bearer:
        return f"{step.verb} can't fall on the bearer; name an effect that aims it at others"
    if step.syntax.needs_actor and on_dead and not step.element:
        advice = "put NEARBY before it" if on_bearer else "put SELF before it"
        return f"{step.verb} can't fall on the dead; {advice}"
    if event == TriggerEvent.THROW and entry.kind.key != OBJECTS.key:
        return "only an object has ON THROW"
    if event == TriggerEvent.THROW and not trigger.always_fires:
        return "ON THROW takes no chance or condition"
    if step.verb == "BECOME" and event == TriggerEvent.THROW:
        return "what is thrown is used up, so it can't BECOME anything; use DROP"
    if step.verb == "ROLL" and event != TileTriggerEvent.BUMP:
        return _ONLY_TILES_ROLL
    if step.verb == "BECOME" and entry.kind is PLAYERS:
        return "a player can't BECOME anything; GIVE a status instead"
    if step.verb == "BECOME" and event == TriggerEvent.DEATH:
        return "the dead can't BECOME anything; use SUMMON, or ON HURT BELOW 50%"
    if step.amount == (UserStat.ATTR,) and entry.kind.key != OBJECTS.key:
        return "only an object has an ATTR; write a number"
    if event not in TWO_ACTOR_EVENTS | TILE_EVENTS_WITH_ACTOR and any(
        c.kind is ConditionKind.IF_TARGET for c in trigger.conditions
    ):
        return f"ON {event} has no TARGET; write IF alone"
    return None


def check_links(entry: Entry, find: Finder) -> None:
    """Reports what is wrong with the use that an entry makes of the entries that it names."""
    for key, triggers, place in entry.lines:
        if key == "ON" and entry.template and (fault := _fault_in_call(entry, triggers[0], find)):
            entry.refuse(place, fault)
        elif key == "ON" and (warning := _too_frail(entry, triggers[0], find)):
            entry.report.warn(place, warning)
    if isinstance(entry.template, PlayerTemplate):
        _check_kit(entry, find)
    elif isinstance(entry.template, ObjectTemplate):
        for key, message in _idle_fields(entry.template, find):
            entry.report.warn(entry.spans[key], message)


def _forms(name: str, find: Finder) -> Iterator[EffectTemplate]:
    entry = find(EFFECTS, name)
    if entry and isinstance(effect := entry.template, EffectTemplate):
        yield effect
        for form in filter(None, (find(EFFECTS, form.name) for form in effect.forms)):
            if isinstance(form.template, EffectTemplate):
                yield form.template


def _fault_in_call(entry: Entry, trigger: Trigger, find: Finder) -> str | None:
    (step,) = trigger.steps
    if step.verb == CALL and (trigger.event == TriggerEvent.DEATH or entry.kind is TILES):
        if any(form.windup for form in _forms(step.name, find)):
            who = "tiles" if entry.kind is TILES else "the dead"
            return f"{step.name} has a WINDUP, and {who} have no turns in which to land it"
    elif step.verb == "BECOME" and isinstance(entry.template, NpcTemplate) and entry.template.boss:
        new = find(NPCS, step.name)
        if new and isinstance(new.template, NpcTemplate) and not new.template.boss:
            return f"a boss can only BECOME a boss; give {step.name} ABIL BOSS and RRTY NEVER"
    return None


def _too_frail(entry: Entry, trigger: Trigger, find: Finder) -> str | None:
    """Finds an NPC that turns into another whose HP can't bear the wounds that it keeps."""
    (step,), old = trigger.steps, entry.template
    found = find(NPCS, step.name) if step.verb == "BECOME" else None
    if not (
        isinstance(old, NpcTemplate) and found and isinstance(new := found.template, NpcTemplate)
    ):
        return None
    left = min(
        (each.number for each in trigger.conditions if each.kind is ConditionKind.BELOW),
        default=100,
    )
    wounds = int(old.hp.mean * (100 - left) / 100)
    if wounds < new.hp.mean:
        return None
    return f"{new.name} keeps about {wounds} wounds, and so starts with 1 HP; give it more HP"


def _kit(entry: Entry, keyword: str, find: Finder) -> Iterator[tuple[ObjectTemplate, Span]]:
    """Yields the objects that a player has after one keyword, each with its place."""
    lines = {place.line for key, _, place in entry.lines if key == keyword}
    for mention, place in entry.mentions:
        found = find(OBJECTS, mention.name) if place.line in lines else None
        if found and isinstance(found.template, ObjectTemplate):
            yield found.template, place


def _check_kit(entry: Entry, find: Finder) -> None:
    worn = Counter[ObjectType]()
    for each, place in _kit(entry, "WEAR", find):
        worn[each.type] += 1
        if each.type not in WEARABLE_TYPES:
            entry.refuse(place, f"{each.name} ({each.type}) can't be worn; put it after CARRY")
        elif worn[each.type] > 1 + (each.type is ObjectType.RING):
            entry.refuse(place, f"the slot for {each.name} is taken; put it after CARRY")
    carried = [each for each, _ in _kit(entry, "CARRY", find) if each.type not in SLOTLESS_TYPES]
    stacks = {
        each.name if each.type in STACKABLE_TYPES else index for index, each in enumerate(carried)
    }
    if len(stacks) > PACK_SIZE:
        entry.refuse(entry.spans["CARRY"], f"the pack has room for {PACK_SIZE} objects")


def _own_numbers(name: str, find: Finder) -> set[object]:
    """Returns the terms that an effect, in any form but an NPC's, takes from what uses it."""
    terms: set[object] = set()
    waiting, seen = [name], {name}
    while waiting:
        forms = [*_forms(waiting.pop(), find)]
        for_npcs = {
            f.name.casefold() for e in forms[:1] for f in e.forms if f.tag == EffectUser.NPC
        }
        for step in (
            s for form in forms if form.name.casefold() not in for_npcs for s in form.steps
        ):
            terms.update(step.amount)
            if step.verb == CALL and step.name not in seen:
                seen.add(step.name)
                waiting.append(step.name)
    return terms


def _idle_fields(template: ObjectTemplate, find: Finder) -> Iterator[tuple[str, str]]:
    type_, effect = template.type, template.effect_of_use
    steps = [step for trigger in template.triggers for step in trigger.steps]
    used: set[object] = {term for step in steps for term in step.amount}
    for name in filter(None, [effect, *(step.name for step in steps if step.verb == CALL)]):
        used |= _own_numbers(name, find)
    lends, shot = type_ in _LENDERS, type_ is ObjectType.AMMUNITION
    counts, acts = lends or type_ is ObjectType.BOOK, lends or type_ is ObjectType.PRIZE
    has_attribute = type_ not in {*_WITHOUT_ATTRIBUTE, *USABLE_TYPES} - {
        ObjectType.FOOD,
        ObjectType.WAND,
    }
    unworn = [TriggerEvent.THROW, *[TriggerEvent.SHOT] * shot]
    works = {
        "DAM": lends or shot or UserStat.DAM in used,
        "ATTR": has_attribute or UserStat.ATTR in used,
        **dict.fromkeys(("DEF", "DODGE", "HIT", "SPEED"), counts),
        **dict.fromkeys(("STRIKE", "GRANT", "RESIST", "NOISE"), acts),
        "AMMO": shot or type_ is ObjectType.RANGED,
        "ON": acts or all(each.event in unworn for each in template.triggers),
    }
    subject = f"a {type_} whose effect is {effect}" if effect else str(type_)
    for key, does_something in works.items():
        if not does_something and getattr(template, OBJECTS.fields[key].attribute):
            yield key, f"{key} does nothing on {subject}; delete it"
    if works["ATTR"] and template.attribute.least < 0 and type_ not in NEGATIVE_ATTRIBUTE_TYPES:
        yield "ATTR", "ATTR can roll below 0, which counts as 0"
    if template.effect and type_ not in USABLE_TYPES:
        yield (
            "EFFECT",
            f"EFFECT does nothing on {type_}; it needs {join_words([*USABLE_TYPES], 'or')}",
        )
