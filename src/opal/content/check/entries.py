"""Finds fields that can't work or that do nothing, in actors, objects, statuses and effects."""

import re
from collections import Counter
from collections.abc import Iterator

from opal.content.link.layers import LayerStack
from opal.content.model import vocabulary
from opal.content.model.steps import CALL, Step, Term, UserStat
from opal.content.model.templates import ObjectTemplate, PlayerTemplate
from opal.content.model.vocabulary import USABLE_TYPES, EffectUser, ObjectType, TriggerEvent
from opal.content.parse.entries import Entry
from opal.content.parse.fields import OBJECTS, STATUSES
from opal.content.problems import Span
from opal.core.dice import Dice
from opal.core.english import join_words

MAX_FORMS = 20  # Named after FOR, in one effect.

_TRAILING_COMMENT = re.compile(r"\s#(\s.*)?$")
_WORDS_FOR_ALLY = frozenset({"allies", "ally", "friend", "friendly", "friends", "pet", "players"})
_TYPES_WITH_ATTR = ("AMMUNITION", "CONTAINER", "FOOD", "GOLD", "LIGHT", "RANGED", "WAND")


def check_entry(entry: Entry) -> None:
    """Reports what is wrong with an entry's fields whatever else the pack holds."""
    if len(entry.values.get("forms", ())) > MAX_FORMS:
        entry.refuse(entry.spans["FOR"], f"this effect is over the limit of {MAX_FORMS} forms")
    has_own_floor = vocabulary.LAYOUT_BY_ABILITY.keys() & entry.values.get("abilities", ())
    for key, value, span in entry.lines:
        if key == "NAME" and (comment := _TRAILING_COMMENT.search(span.text)):
            message = "this is part of the name; a comment needs a line of its own"
            entry.report.warn_of_loss(span.part(comment.start() + 1), message)
        elif key == "SIDE" and value in _WORDS_FOR_ALLY:
            message = f"this is a foe; an ally is written SIDE {vocabulary.PLAYER_SIDE}"
            entry.report.warn(span, message)
        elif key == "ABIL" and entry.kind is not STATUSES and vocabulary.Ability.SEER in value:
            entry.report.warn(span, "SEER does nothing for an NPC; a status lends it to the player")
        elif key == "CHANCE" and not has_own_floor:
            entry.report.warn(span, "CHANCE does nothing without ABIL LAIR; RRTY makes it rare")
        elif entry.kind is STATUSES:
            if key == "ABIL" and (innate := sorted(value & vocabulary.INNATE_ABILITIES)):
                entry.refuse(span, f"a status can't lend {join_words(innate)}; give it to an NPC")
            elif key != "DAM" and isinstance(value, Dice) and value.least != value.most:
                entry.refuse(span, f"a status's {key} can't be rolled; write, say, -10 or 50%")


def check_links(entry: Entry, stack: LayerStack) -> None:
    """Reports what is wrong with a player or an object, given the entries that it names."""
    if isinstance(entry.template, PlayerTemplate):
        check_kit(entry, stack)
    elif isinstance(entry.template, ObjectTemplate):
        for key, message in _object_warnings(entry.template, stack):
            entry.report.warn(entry.spans[key], message)


def check_kit(player: Entry, stack: LayerStack) -> None:
    """Refuses a player, or a test, whose WEAR or CARRY doesn't fit."""
    worn = Counter[ObjectType]()
    for item, span in _objects_after("WEAR", player, stack):
        worn[item.type] += 1
        if item.type not in vocabulary.WEARABLE_TYPES:
            player.refuse(span, f"{item.name} ({item.type}) can't be worn; put it after CARRY")
        elif worn[item.type] > (2 if item.type is ObjectType.RING else 1):
            player.refuse(span, f"the slot for {item.name} is taken; put it after CARRY")
    slots = {  # Objects that stack share a slot, by name. Any other has one of its own.
        item.name if item.type in vocabulary.STACKABLE_TYPES else index
        for index, (item, _) in enumerate(_objects_after("CARRY", player, stack))
        if item.type not in vocabulary.SLOTLESS_TYPES
    }
    games = stack.game_with("SLOTS")
    size = games[0].values.get("slots", vocabulary.MAX_PACK_SIZE) if games else vocabulary.PACK_SIZE
    if len(slots) > size:
        player.refuse(player.spans["CARRY"], f"the pack has room for {size} objects")


def _objects_after(
    keyword: str, player: Entry, stack: LayerStack
) -> Iterator[tuple[ObjectTemplate, Span]]:
    for mention, span in player.mentions_after(keyword):
        if item := stack.template(ObjectTemplate, mention.name):
            yield item, span


def _object_warnings(item: ObjectTemplate, stack: LayerStack) -> Iterator[tuple[str, str]]:
    """Yields a keyword and a warning for each field of an object that does nothing."""
    terms = _terms_used_by(item, stack)
    is_worn = item.type in vocabulary.WEARABLE_TYPES or item.type is ObjectType.GEM
    is_ammo = item.type is ObjectType.AMMUNITION
    lends_numbers = is_worn or item.type is ObjectType.BOOK
    lends_powers = is_worn or item.type is ObjectType.PRIZE
    in_flight = {TriggerEvent.THROW, TriggerEvent.SHOT} if is_ammo else {TriggerEvent.THROW}
    works = {
        "DAM": is_worn or is_ammo or UserStat.DAM in terms,
        "ATTR": item.type in _TYPES_WITH_ATTR or UserStat.ATTR in terms,
        **dict.fromkeys(("DEF", "DODGE", "HIT", "SOAK", "SPEED"), lends_numbers),
        **dict.fromkeys(("STRIKE", "GRANT", "RESIST", "NOISE", "SKILL", "HAS"), lends_powers),
        "PLUS": is_worn or is_ammo,
        "CURSED": item.type in vocabulary.WEARABLE_TYPES,
        "AMMO": is_ammo or item.type is ObjectType.RANGED,
        "ON": lends_powers or all(trigger.event in in_flight for trigger in item.triggers),
    }
    effect = item.effect_of_use
    subject = f"a {item.type} whose effect is {effect}" if effect else item.type
    for key, does_something in works.items():
        if not does_something and getattr(item, OBJECTS.fields[key].attribute):
            yield key, f"{key} does nothing on {subject}; delete it"
    forms = stack.effect_and_forms(item.effect_of_use or "")
    if item.aimed and not any(form.aimed for form in forms):
        yield "AIMED", "AIMED does nothing without an EFFECT that has an AIM such as SHOT or SPOT"
    if item.cursed_plus is not None and not item.plus:
        yield "CURSED", "these dice do nothing without a line such as PLUS 0 DAM"
    if item.no_attribute and item.type is not ObjectType.FOOD:
        yield "ATTR", "ATTR NONE is for FOOD that doesn't heal; here it counts as 0"
    may_be_negative = item.type in vocabulary.NEGATIVE_ATTRIBUTE_TYPES
    if works["ATTR"] and item.attribute.least < 0 and not may_be_negative:
        yield "ATTR", "ATTR can roll below 0, which counts as 0"
    if item.effect and item.type not in USABLE_TYPES:
        usable = join_words([*USABLE_TYPES], "or")
        yield "EFFECT", f"EFFECT does nothing on {item.type}; it needs {usable}"


def _terms_used_by(item: ObjectTemplate, stack: LayerStack) -> set[Term]:
    """Returns the numbers, such as DAM, in an object's steps and in all the effects that it uses.

    An effect's forms for NPCs don't count.
    """
    steps = [step for trigger in item.triggers for step in trigger.steps]
    if item.effect_of_use:
        steps.append(Step(CALL, name=item.effect_of_use))
    called, pools = set[str](), stack.pools
    for step in steps:
        for name in {*step.calls, *pools.get(step.pool.casefold(), ())} - called:
            called.add(name)
            if forms := stack.effect_and_forms(name):
                for_npcs = {f.name.casefold() for f in forms[0].forms if f.tag == EffectUser.NPC}
                for form in forms:
                    if form.name.casefold() not in for_npcs:
                        steps += form.steps
    return {term for step in steps for term in step.amount}
