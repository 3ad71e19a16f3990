"""Compares the player's stats before and after a change of gear."""

from dataclasses import replace

from opal.engine.knowledge.view import View
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import Item
from opal.engine.rules.combat import accuracy_of, undodged_share
from opal.terminal.frame import BOLD, PLAIN, Line, Span
from opal.ui import glyphs
from opal.ui.text.phrases import roll_range, the_item
from opal.ui.text.wrap import flow, paragraphs


def _compared_stats(view: View, kit: Kit) -> list[tuple[str, float, str]]:
    """Returns each stat that a kit would give: its name, a value to compare, and one to show."""
    stats, bow = view.stats_with(kit), kit.worn[Slot.RANGED]
    hit, dodge = accuracy_of(stats), 1 - undodged_share(stats)
    counters = {
        name: value - view.stats.counter_bonuses.get(name, 0) + stats.counter_bonuses.get(name, 0)
        for name, value in view.counters.items()
    }
    return [
        *((name, value, str(value)) for name, value in counters.items()),
        ("your damage", stats.damage.mean, roll_range(stats.damage)),
        ("max HP", stats.defence, str(view.max_hp - view.stats.defence + stats.defence)),
        ("soak", stats.soak, str(stats.soak)),
        ("speed", stats.speed, str(stats.speed)),
        ("dodge", dodge, f"{dodge:.0%}"),
        ("hit", hit, f"{hit:.0%}"),
        ("sight", stats.sight, str(stats.sight)),
        ("range", bow.attribute if bow else 0, str(bow.attribute) if bow else "none"),
    ]


def _changes(view: View, kit: Kit) -> list[Span]:
    """Lists the stats that would differ with another kit, styled as better or worse."""
    pairs = zip(_compared_stats(view, view.kit), _compared_stats(view, kit), strict=True)
    return [
        (f"{name} {old_text} -> {new_text}", glyphs.GOOD if new >= old else glyphs.BAD)
        for (name, old, old_text), (_, new, new_text) in pairs
        if old_text != new_text
    ]


def is_no_better(view: View, item: Item) -> bool:
    """Says whether an object is carried, and wearing it would improve no stat."""
    kit = view.kit
    slots = SLOTS_FOR.get(item.type, ())
    if (item,) not in kit.pack or not slots or not all(kit.worn[slot] for slot in slots):
        return False
    if item.template.is_unknown or item.has_secrets:
        return False  # It may be better than it seems.
    if item.template.has_special_powers or item.gems:
        return False  # Its stats are not all that it gives.
    kits = (kit.with_equipped(kit.pack.index((item,)), slot) for slot in slots)
    return not any(style == glyphs.GOOD for each in kits for _, style in _changes(view, each))


def _comparison(view: View, heading: str, kit: Kit, columns: int) -> list[Line]:
    changes = _changes(view, kit)
    spans = [(f"{words},", style) for words, style in changes[:-1]]
    spans += [(f"{words}.", style) for words, style in changes[-1:]]
    if not view.survives(kit):
        spans.append(("That would kill you.", glyphs.ALARM))
    spans = spans or [("no change in your numbers.", PLAIN)]
    return flow([(f"{heading}:", BOLD), *spans], columns)


def if_worn(view: View, item: Item, columns: int, hand: Slot | None = None) -> list[Line]:
    """Says what would change if an object were worn or, if it is worn, taken off."""
    kit = view.kit
    if item in kit.worn and item.cursed:
        return []
    if item in kit.worn:
        slot = Slot(kit.worn.index(item))
        # An extra place in the pack keeps its weight in the sum.
        without = replace(kit, pack=(*kit.pack, (item,))).with_worn(slot, None)
        return _comparison(view, "If taken off", without, columns)
    target = kit.slot_for(item, hand)
    if target is None:
        return []
    old = kit.worn[target]
    if old and old.cursed:
        return paragraphs(f"You can't take off {the_item(old)}: it is cursed.", columns, glyphs.BAD)
    if item.template.is_unknown:
        return []
    if (item,) not in kit.pack:
        kit = replace(kit, pack=(*kit.pack, (item,)))
    heading = f"In place of {the_item(old)}" if old else "If worn"
    if item.template.plus and not item.identified:
        heading += ", at +0"
    return _comparison(view, heading, kit.with_equipped(kit.pack.index((item,)), target), columns)


def if_set(view: View, gem: int, slot: Slot, columns: int) -> list[Line]:
    """Says what would change if the gem at a place in the pack were set in a worn object."""
    kit = view.kit.with_gem(gem, slot)
    return _comparison(view, "If set", kit, columns) if _changes(view, kit) else []
