"""What a change of gear would do to the player's numbers."""

from dataclasses import replace

from opal.engine.english import the
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import Item
from opal.engine.rules.combat import accuracy_of, undodged_share
from opal.terminal.frame import BOLD, PLAIN, Line, Span
from opal.ui import glyphs
from opal.ui.text import phrases
from opal.ui.text.wrap import flow


def _changes(view: View, kit: Kit) -> list[Span]:
    """Words how the player's numbers would differ with another kit."""
    base_hp = view.max_hp - view.stats.defence

    def readings(kit: Kit) -> list[tuple[str, float, str]]:
        stats, bow = view.stats_with(kit), kit.worn[Slot.RANGED]
        hit, miss = accuracy_of(stats), 1 - undodged_share(stats)
        return [
            ("damage", stats.damage.mean, phrases.damage(stats.damage)),
            ("max HP", stats.defence, str(base_hp + stats.defence)),
            ("speed", stats.speed, str(stats.speed)),
            ("dodge", miss, phrases.percent(miss)),
            ("hit", hit, phrases.percent(hit)),
            ("sight", stats.sight, str(stats.sight)),
            ("range", bow.attribute if bow else 0, str(bow.attribute) if bow else "none"),
        ]

    return [
        (f"{name} {old} -> {new}", glyphs.GOOD if now >= was else glyphs.BAD)
        for (name, was, old), (_, now, new) in zip(readings(view.kit), readings(kit), strict=True)
        if old != new
    ]


def is_outgrown(view: View, item: Item) -> bool:
    """Says whether an object is carried, and wearing it would improve nothing."""
    kit = view.kit
    slots = SLOTS_FOR.get(item.type, ())
    if (item,) not in kit.pack or not slots or not all(kit.worn[slot] for slot in slots):
        return False
    if item.template.has_special_powers or item.gems:
        return False  # Numbers don't tell all.
    trials = (kit.with_equipped(kit.pack.index((item,)), slot) for slot in slots)
    return not any(style == glyphs.GOOD for trial in trials for _, style in _changes(view, trial))


def _comparison(view: View, lead: str, kit: Kit, columns: int) -> list[Line]:
    found = _changes(view, kit)
    spans = [
        (f"{words}{',' if i < len(found) else '.'}", s) for i, (words, s) in enumerate(found, 1)
    ]
    if not view.survives(kit):
        spans.append(("That would kill you.", glyphs.ALARM))
    return flow([(f"{lead}:", BOLD), *(spans or [("no change in your numbers.", PLAIN)])], columns)


def if_worn(view: View, item: Item, columns: int, hand: Slot | None = None) -> list[Line]:
    """Says what would change if an object were worn or, if it is worn, taken off."""
    kit = view.kit
    if item in kit.worn:
        slot = Slot(kit.worn.index(item))
        # An extra place in the pack keeps its weight in the sum.
        off = replace(kit, pack=(*kit.pack, (item,))).with_worn(slot, None)
        return _comparison(view, "If taken off", off, columns)
    target = kit.slot_for(item, hand)
    if target is None:
        return []
    if (item,) not in kit.pack:
        kit = replace(kit, pack=(*kit.pack, (item,)))
    old = kit.worn[target]
    lead = f"In place of {the(old.template)}" if old else "If worn"
    return _comparison(view, lead, kit.with_equipped(kit.pack.index((item,)), target), columns)


def if_set(view: View, gem: int, slot: Slot, columns: int) -> list[Line]:
    """Says what would change if the gem at a place in the pack were set in a worn object."""
    return _comparison(view, "If set", view.kit.with_gem(gem, slot), columns)
