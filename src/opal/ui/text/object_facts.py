"""What the player is told about an object."""

from collections.abc import Iterator

from opal.content.templates import Effect, ObjectType
from opal.core.text import counted
from opal.engine.knowledge.view import View
from opal.engine.model.items import Item, Stack
from opal.engine.model.kit import Slot
from opal.engine.steps import effects
from opal.engine.steps.inventory import effect_damage, is_aimed, strength
from opal.terminal.frame import DIM, Line
from opal.ui.text import wording
from opal.ui.text.comparing import if_worn
from opal.ui.text.messages import paragraphs

_UNAIMED = {
    Effect.BLAST: "deals {damage} to every NPC within {radius} cells",
    Effect.BOLT: "deals {damage} to the nearest NPC in sight",
    Effect.DETECT: "shows every NPC on the floor for {turns}",
    Effect.DIG: "clears the rock within {radius} cells",
    Effect.HASTE: "doubles your speed for {turns}",
    Effect.HEAL: "heals {healing}",
    Effect.MAP: "maps the floor and its objects",
    Effect.SLEEP: "puts every NPC in sight to sleep for {turns}, or until it is hurt",
    Effect.SLOW: "halves the speed of every NPC in sight for {turns}",
    Effect.TELEPORT: "carries you far across the floor",
}
_AIMED = {
    Effect.BLAST: "deals {damage} where it lands, and one cell round",
    Effect.BOLT: "deals {damage} to an NPC, and never misses",
    Effect.DIG: "cuts a corridor {length} cells long",
    Effect.SLEEP: "puts an NPC to sleep for {turns}, or until it is hurt",
    Effect.SLOW: "halves an NPC's speed for {turns}",
    Effect.TELEPORT: "sends an NPC far across the floor",
}


def slot_name(slot: Slot) -> str:
    return slot.name.lower().replace("_", " ")


def _numbers(item: Item) -> Iterator[str]:
    """What it adds to the player while worn, or for good once read."""
    if item.template.damage and item.type is not ObjectType.BOOK:
        yield f"damage {wording.rolls(item.template.damage)}"
    for name, amount in (
        ("HP", item.defence),
        ("speed", item.speed),
        ("dodge", item.dodge),
        ("hit", item.hit),
    ):
        if amount:
            yield f"{name} {amount:+}"


def _gist(item: Item) -> str:
    effect = item.template.effect_of_use
    if effect in (Effect.BLAST, Effect.BOLT):
        return f"{str(effect).lower()} {wording.damage([effect_damage(item)])}"
    return (
        f"heal {strength(item)}"
        if effect is Effect.HEAL and strength(item)
        else str(effect).lower()
    )


def summary(item: Item) -> str:
    """A few words for a list."""
    match item.type:
        case ObjectType.AMMUNITION:
            extra_damage = item.template.damage
            return f"a blow + {wording.rolls(extra_damage)}" if extra_damage else "a blow at range"
        case ObjectType.CONTAINER:
            return f"carry {item.attribute:+}"
        case ObjectType.GOLD:
            return f"worth {item.value}"
        case ObjectType.WAND:
            return f"{_gist(item)}, {counted(item.attribute, 'charge')}"
        case ObjectType.FLASK | ObjectType.FOOD | ObjectType.SCROLL:
            return _gist(item)
    extra = {
        ObjectType.LIGHT: [f"sight {item.attribute:+}"],
        ObjectType.RANGED: [f"range {item.attribute}"],
    }
    return ", ".join([*extra.get(item.type, []), *_numbers(item)])


def _purpose(item: Item) -> str:
    uses = []
    effect = item.template.effect_of_use
    if item.type is ObjectType.BOOK:
        uses.append(f"gives {summary(item) or 'nothing'} for good")
    if item.type is ObjectType.FOOD and effect is not Effect.HEAL:
        uses.append(f"heals {item.attribute} HP")
    if effect:
        power = strength(item)
        uses.append(
            (_AIMED if is_aimed(item) else _UNAIMED)[effect].format(
                damage=wording.damage([effect_damage(item)]),
                turns=counted(power or effects.USUAL_TURNS.get(effect, 0), "turn"),
                healing=f"{power} HP" if power else f"{effects.USUAL_HEALING:.0%} of your HP",
                radius=effects.BURST_RADIUS,
                length=effects.DIG_LENGTH,
            )
        )
    if uses:
        return f"When used, it {' and '.join(uses)}."
    return {
        ObjectType.AMMUNITION: "A ranged weapon fires it, adding its damage to your usual blow.",
        ObjectType.CONTAINER: "It adds to what you can carry without slowing, just by being held.",
        ObjectType.GOLD: "It goes straight to your score.",
    }.get(item.type, "")


def details(view: View, stack: Stack, columns: int, hand: Slot | None = None) -> list[Line]:
    """The facts first, and then the author's description."""
    item = stack[0]
    kind = ("artifact " if item.template.artifact else "") + item.type.lower()
    weight, value = sum(each.weight for each in stack), sum(each.value for each in stack)
    numbers = ", ".join(filter(None, [summary(item), f"weight {weight}", f"value {value}"]))
    return [
        *paragraphs(f"{kind.capitalize()}: {numbers}.", columns),
        *paragraphs(_purpose(item), columns),
        *if_worn(view, item, columns, hand),
        *paragraphs(item.template.description, columns, DIM),
    ]
