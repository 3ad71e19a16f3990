"""The character sheet."""

from collections.abc import Iterator
from dataclasses import replace

from opal.core.english import count_noun, join_words
from opal.engine.knowledge.view import View
from opal.engine.rules.combat import accuracy_of, undodged_share
from opal.terminal.frame import Line
from opal.ui.text.describe import npcs, objects
from opal.ui.text.goals import current_goal
from opal.ui.text.phrases import roll_range, subject
from opal.ui.text.wrap import labelled, wrap_each


def character_page(view: View, seed: str, columns: int) -> list[Line]:
    """Writes a table of the player's stats, and then their traits, statuses and prizes."""
    player = view.content.player(view.stats.base.template.name)
    rows = [("Playing", player.name), *_stats(view), ("Seed", seed)]
    width = max(len(label) for label, _ in rows) + 2
    table = [line for label, value in rows for line in labelled(label.ljust(width), value, columns)]
    facts = npcs.describe(view.content, replace(player, wear=(), carry=()), *view.stats.statuses)
    for prize in view.kit.prizes:
        _purpose, *powers = objects.describe(view.content, prize.template)
        if powers:
            facts.append(f"{subject(prize.template)}: {' '.join(powers)}")
    return [*table, [], *wrap_each(facts, columns)] if facts else table


def _stats(view: View) -> Iterator[tuple[str, str]]:
    stats, kit = view.stats, view.kit
    if view.content.exits:
        yield "Goal", current_goal(view)
    yield "HP", f"{view.hp}/{view.max_hp}"
    yield "Damage", roll_range(stats.damage)
    yield "Speed", str(view.speed)
    yield "Hit", f"{accuracy_of(stats):.0%} of blows land (HIT {stats.hit:+}); fewer on faster NPCs"
    yield "Dodge", f"{1 - undodged_share(stats):.0%} of blows miss you"
    yield "Sight", count_noun(stats.sight, "cell")
    burden = f", which costs {stats.burden} speed" if stats.burden else ""
    yield "Weight", f"{stats.weight} of {stats.capacity}{burden}"
    yield "Read", join_words([book.template.name for book in kit.studied]) or "no books"
    if kit.keys:
        yield "Keys", join_words([key.template.name for key in kit.keys])
    yield "Kills", str(view.kills)
    yield "Score", f"{view.score}, with {kit.gold} in gold"
