"""Describes objects: in a few words for a list, and in full for inspecting."""

from collections.abc import Iterator

from opal.content.model.pack import Content
from opal.content.model.templates import NO_DICE, ObjectTemplate, Plus
from opal.content.model.vocabulary import (
    USABLE_TYPES,
    WEARABLE_TYPES,
    ObjectType,
    PlusNumber,
    StrikePattern,
)
from opal.core.cache import per_content
from opal.core.dice import Dice
from opal.core.english import count_noun, join_words
from opal.engine.effects import item_effects
from opal.engine.effects.describe import YOU, type_title
from opal.engine.effects.step_handler import item_power
from opal.engine.knowledge.view import View
from opal.engine.model.actor import Power
from opal.engine.model.floor import Glimpse
from opal.engine.model.inventory import Slot
from opal.engine.model.item import MAX_GEMS, Item, Stack
from opal.engine.model.stats import Damage
from opal.engine.name_forms import effect_title, range_text, the
from opal.terminal.frame import DIM, Line
from opal.ui.text.describe import gist, traits
from opal.ui.text.describe.effects import counter_noun, effect_text, is_hidden_counter
from opal.ui.text.describe.gear_comparison import if_worn
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.phrases import roll_range, signed_range
from opal.ui.text.wrap import paragraphs, wrap_each

_PURPOSES = {
    ObjectType.AMMUNITION: "A ranged weapon fires it, adding its damage to your usual blow.",
    ObjectType.BOOK: "Reading it adds its numbers to yours for good.",
    ObjectType.CONTAINER: "It adds to what you can carry without slowing, just by being held.",
    ObjectType.GEM: f"Wearing it sets it in a worn object ({MAX_GEMS} at most), never to come out.",
    ObjectType.GOLD: "It goes straight to your score, and pays for what is for sale.",
    ObjectType.KEY: "It takes no room in your pack. Walk into its lock to use it.",
    ObjectType.PRIZE: "It takes no room in your pack, and once taken it can't be put down.",
}
UNKNOWN_KIND = "You don't know its kind yet."
_PLUS_NOUNS = {
    PlusNumber.DAM: "damage",
    PlusNumber.DEF: "HP",
    PlusNumber.SPEED: "speed",
    PlusNumber.DODGE: "dodge",
    PlusNumber.HIT: "hit",
    PlusNumber.SOAK: "soak",
}
_STRIKES = {
    StrikePattern.PIERCE: "Your blows also strike whoever is behind.",
    StrikePattern.REACH: "Your blows reach two cells.",
    StrikePattern.SWEEP: "Your blows strike every foe beside you.",
}


def slot_name(slot: Slot) -> str:
    """Returns the name of a slot as it stands in a sentence."""
    return slot.name.lower().replace("_", " ")


def offer_terms(item: Item | Glimpse) -> str:
    """Says on what terms an object is offered, or nothing if it is free for the taking."""
    if isinstance(item, Glimpse):
        price, is_choice = item.price, item.choice
    else:
        price, is_choice = item.value if item.sale else None, item.lot != 0
    terms = [] if price is None else [f"It costs {price} gold."]
    if is_choice:
        terms.append("Taking it forfeits the others offered with it.")
    return " ".join(terms)


def _bonuses(content: Content, item: Item) -> Iterator[str]:
    """Yields what an object adds to the player while it is worn, or for good once it is read."""
    if item.damage and item.type is not ObjectType.BOOK:
        yield f"damage {roll_range(item.damage)}"
    bonuses = {"HP": item.defence, "speed": item.speed, "dodge": item.dodge, "hit": item.hit}
    bonuses["soak"] = item.soak
    for name, points in item.counters.items():
        if not is_hidden_counter(content, name):
            bonuses[counter_noun(content, name)] = points
    gains_first = sorted(bonuses.items(), key=lambda bonus: bonus[1] < 0)
    yield from (f"{stat} {amount:+}" for stat, amount in gains_first if amount)


@per_content
def summary(content: Content, item: Item) -> str:
    """Sums up an object in a few words, for a list."""
    if item.template.is_unknown:
        return "unknown"
    numbers = [*_own_numbers(content, item)]
    powers = _powers(content, item.template, item_power(item))
    if item.type is ObjectType.WAND:
        powers.append(count_noun(item.attribute, "charge"))
    # A narrow row loses its end, so the powers come before all but the chief number.
    words = [*numbers[:1], *powers, *numbers[1:]]
    if item.gems:
        words.append(count_noun(len(item.gems), "gem"))
    return ", ".join([*words, "untried"] if item.has_secrets else words)


def kind_summary(content: Content, template: ObjectTemplate) -> str:
    """Sums up a kind of object, seen from afar, by any chief number and its first powers."""
    if template.is_unknown:
        return "unknown"
    bonuses = {"HP": template.defence, "speed": template.speed, "dodge": template.dodge}
    bonuses |= {"hit": template.hit, "soak": template.soak}
    numbers = [f"{stat} {signed_range(dice)}" for stat, dice in bonuses.items() if dice]
    if template.damage and template.type in WEARABLE_TYPES:
        numbers.insert(0, f"damage {roll_range(template.damage)}")
    words = [*numbers[:1], *_powers(content, template, _kind_power(template))][:2]
    return ", ".join(words) or type_title(template.type)


def _kind_power(template: ObjectTemplate) -> Power:
    strength = NO_DICE if template.type is ObjectType.WAND else template.attribute
    return Power(Damage((template.damage,)), strength)


def _powers(content: Content, template: ObjectTemplate, power: Power) -> list[str]:
    """Lists the gist of using an object, and then of all else that it does."""
    words = []
    if item_effects.heals_as_food(content, template) and power.strength:
        own = round(power.strength.mean)
        total = item_effects.healing_at(content, template, own, max_hp=0)
        words.append(f"heals {roll_range(power.strength) if total == own else f'{total} in all'}")
    if effect := item_effects.use_effect(content, template):
        words.append(gist.of_effect(content, effect, power) or effect_title(effect.name))
    return [*filter(None, words), *gist.of_powers(content, template, power)]


def _own_numbers(content: Content, item: Item) -> Iterator[str]:
    """Yields the numbers of an object that count for its type, the chief one first."""
    template = item.template
    match item.type:
        case ObjectType.AMMUNITION:
            shot = (
                f"a blow + {roll_range(item.damage)}"
                if item.damage
                else "hits as hard as your blow"
            )
            yield ", ".join([*template.ammo, shot])
        case ObjectType.CONTAINER:
            yield f"carry {item.attribute:+}"
        case ObjectType.GOLD:
            yield f"worth {item.value}"
        case ObjectType.KEY:
            yield "opens a lock"
        case ObjectType.LIGHT:
            yield f"sight {item.attribute:+}"
        case ObjectType.RANGED:
            yield f"range {item.attribute}"
            if template.ammo:
                yield f"fires {join_words(template.ammo, 'or')}"
    if item.type in WEARABLE_TYPES or item.type in (ObjectType.BOOK, ObjectType.GEM):
        yield from _bonuses(content, item)


def _ammo_text(content: Content, template: ObjectTemplate) -> str:
    """Says what a weapon fires, or what fires some ammunition, unless any will do."""
    if template.type is ObjectType.RANGED and template.ammo:
        names = [each.name for each in content.objects if template.fires(each)]
        return f"It fires {join_words(names, 'or') or 'nothing'}."
    if template.type is ObjectType.AMMUNITION and template.ammo:
        names = [the(each) for each in content.objects if each.fires(template)]
        return f"It fits {join_words(names) or 'no weapon'}."
    return ""


def describe(content: Content, template: ObjectTemplate, power: Power | None = None) -> list[str]:
    """Returns paragraphs on what an object does. `power` is that of one which has been rolled."""
    if template.is_unknown:
        return []
    power = power or _kind_power(template)
    texts = [_PURPOSES.get(template.type, ""), _ammo_text(content, template)]
    if item_effects.heals_as_food(content, template) and power.strength:
        texts.append(f"It heals {range_text(power.strength.least, power.strength.most)} HP.")
    elif template.no_attribute and template.type is ObjectType.FOOD and not template.effect:
        texts.append("Eating it does nothing.")
    if effect := item_effects.use_effect(content, template):
        texts.append(f"When used, {effect_text(content, effect, YOU, power)}")
        if effect.aimed and not item_effects.is_aimed(content, template):
            texts.append("It picks the nearest target itself.")
        elif effect.aimed and template.aimed:
            texts.append("You aim it, as you would a wand.")
    radius = item_effects.throw_effect(content, template).aim.radius
    if template.type is ObjectType.FLASK and radius:
        area = f"within {count_noun(radius, 'cell')} of where it lands"
        texts.append(f"Thrown, it does that to all {area}.")
    texts += [words for strike, words in _STRIKES.items() if strike in template.strikes]
    texts += traits.noise_sentences(template.noise)
    texts += traits.skill_sentences(template.skills, YOU)
    texts += [f"You are {each.name}." for each in traits.visible_statuses(content, template.grants)]
    texts += traits.resistances_and_triggers(content, template, YOU, power)
    texts += glossary(content, template, *filter(None, [effect]), user=YOU, power=power)
    return [*filter(None, texts)]


def variation(content: Content, template: ObjectTemplate) -> list[str]:
    """Says how the objects of one kind differ, by their plus and their curse."""
    sentences = []
    if plus := template.plus:
        sentences.append(f"Each is made with {_plus_text(plus.dice)}{_plus_aim(content, plus)}.")
    if template.cursed:
        share = "Each is" if template.cursed == 100 else f"{template.cursed}% are"
        instead = f", with {_plus_text(template.cursed_plus)}" if template.cursed_plus else ""
        sentences.append(f"{share} cursed{instead}, and can't be taken off once worn.")
    return sentences


def _plus_text(dice: Dice) -> str:
    return f"a plus of {range_text(dice.least, dice.most)}"


def _plus_aim(content: Content, plus: Plus) -> str:
    """Says what a plus is added to, as in ` on its damage and hit`."""
    nouns = [words for number, words in _PLUS_NOUNS.items() if number in plus.numbers]
    nouns += [counter_noun(content, n) for n in plus.counters if not is_hidden_counter(content, n)]
    return f" on its {join_words(nouns)}" if nouns else ""


def _identity(content: Content, item: Item) -> list[str]:
    """Says what the player knows, and has yet to learn, of one object's kind, plus and curse."""
    if item.template.is_unknown:
        how = "Use" if item.type in USABLE_TYPES else "Wear"
        return [f"{UNKNOWN_KIND} {how} it to learn, or have it identified."]
    if item.has_secrets:
        return [" ".join(["You have not tried this one.", *variation(content, item.template)])]
    return ["It is cursed: once worn, it can't be taken off."] if item.cursed else []


def _gem_text(content: Content, gem: Item) -> str:
    bonuses = join_words([*_bonuses(content, gem)])
    heading = f"Set with {the(gem.template)}" + (f": {bonuses}." if bonuses else ".")
    _purpose, *powers = describe(content, gem.template, item_power(gem))
    return " ".join([heading, *powers])


def details(view: View, stack: Stack, columns: int, hand: Slot | None = None) -> list[Line]:
    """Describes a stack: the facts first, and then the author's description."""
    item = stack[0]
    kind = ("artifact " if item.template.artifact else "") + item.type.lower()
    weight, value = sum(each.weight for each in stack), sum(each.value for each in stack)
    numbers = [summary(view.content, item)]
    if any(each.weight for each in view.content.objects):
        numbers.append(f"weight {weight}")
    # An unknown object has only the mean value of its type.
    if any(each.value for each in view.content.objects) and not item.template.is_unknown:
        numbers.append(f"value {value}")
    heading = ": ".join(filter(None, [kind.capitalize(), ", ".join(filter(None, numbers))]))
    return [
        *paragraphs(offer_terms(item), columns),
        *paragraphs(f"{heading}.", columns),
        *wrap_each(_identity(view.content, item), columns),
        *wrap_each(describe(view.content, item.template, item_power(item)), columns),
        *wrap_each((_gem_text(view.content, gem) for gem in item.gems), columns),
        *if_worn(view, item, columns, hand),
        *paragraphs(item.template.description, columns, DIM),
    ]
