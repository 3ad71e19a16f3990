"""What the player is told about an object."""

from collections.abc import Iterator

from opal.content.templates import Effect, ObjectType
from opal.core.text import counted
from opal.engine import effects
from opal.engine.belongings import effect_damage, is_aimed, strength
from opal.engine.combat import npc_hit_chance, player_hit_chance
from opal.engine.items import Item, Stack
from opal.engine.kit import SLOTS_FOR, Kit, Slot, Stats
from opal.engine.odds import mean_damage
from opal.engine.view import View
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, Span
from opal.ui import looks, wording
from opal.ui.messages import flow
from opal.ui.panels import paragraphs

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


def changes(view: View, kit: Kit) -> list[Span]:
    """How the player's numbers would differ with another kit."""
    before, after = view.kit.stats, kit.stats
    base_hp = view.max_hp - before.defence

    def readings(stats: Stats) -> list[tuple[str, float, str]]:
        hit, miss = player_hit_chance(stats.hit, 0, 0), 1 - npc_hit_chance(stats.dodge)
        return [
            ("damage", mean_damage(stats.damage), wording.damage(stats.damage)),
            ("max HP", stats.defence, str(base_hp + stats.defence)),
            ("speed", stats.speed, str(stats.speed)),
            ("dodge", miss, wording.percent(miss)),
            ("hit", hit, wording.percent(hit)),
            ("sight", stats.sight, str(stats.sight)),
        ]

    return [
        (f"{name} {old} -> {new}", looks.GOOD if now >= was else looks.BAD)
        for (name, was, old), (_, now, new) in zip(readings(before), readings(after), strict=True)
        if old != new
    ]


def is_outgrown(view: View, item: Item) -> bool:
    """Whether it is carried, and wearing it would improve nothing."""
    kit = view.kit
    slots = SLOTS_FOR.get(item.type, ())
    if (item,) not in kit.pack or not slots or not all(kit.worn[slot] for slot in slots):
        return False
    trials = (kit.wearing(kit.pack.index((item,)), slot) for slot in slots)
    same = item.type is not ObjectType.RANGED or item.template in [
        w.template for w in kit.worn if w
    ]
    return same and not any(style == looks.GOOD for t in trials for _, style in changes(view, t))


def _comparison(view: View, lead: str, kit: Kit, columns: int) -> list[Line]:
    found = changes(view, kit)
    spans = [
        (f"{words}{',' if i < len(found) else '.'}", s) for i, (words, s) in enumerate(found, 1)
    ]
    if view.hp + kit.stats.defence - view.kit.stats.defence <= 0:
        spans.append(("That would kill you.", looks.ALARM))
    return flow([(f"{lead}:", BOLD), *(spans or [("no change.", PLAIN)])], columns)


def if_worn(view: View, item: Item, columns: int, hand: Slot | None = None) -> list[Line]:
    """What would change if an object were worn or, if it is worn, taken off."""
    kit = view.kit
    if item in kit.worn:
        slot = Slot(kit.worn.index(item))
        # An extra place in the pack keeps its weight in the sum.
        off = Kit((*kit.pack, (item,)), kit.worn, kit.studied, kit.gold).with_worn(slot, None)
        return _comparison(view, "If taken off", off, columns)
    target = kit.slot_for(item, hand)
    if target is None:
        return []
    if (item,) not in kit.pack:
        kit = Kit((*kit.pack, (item,)), kit.worn, kit.studied, kit.gold)
    old = kit.worn[target]
    lead = f"In place of {wording.the(old.template)}" if old else "If worn"
    return _comparison(view, lead, kit.wearing(kit.pack.index((item,)), target), columns)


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
