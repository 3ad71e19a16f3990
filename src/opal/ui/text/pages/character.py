"""The character sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from opal.content.model.templates import Bounds, CounterTemplate, StatusTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core import text
from opal.core.english import capitalize, count_noun, join_words
from opal.engine.effects.describe import YOU
from opal.engine.knowledge.view import View
from opal.engine.name_forms import effect_title
from opal.engine.rules.combat import accuracy_of, undodged_share
from opal.terminal.frame import DIM, Line, Style
from opal.ui import glyphs
from opal.ui.text.describe import game_rules, npcs, objects, skills
from opal.ui.text.describe.effects import OWN_BLOW, is_hidden_status
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.describe.traits import lasting_statuses, status_text
from opal.ui.text.goals import current_goal
from opal.ui.text.phrases import roll_range, subject, with_count
from opal.ui.text.wrap import labelled, paragraphs, section, wrap_each

_MAX_LABEL_WIDTH = 16


def character_page(view: View, seed: str, columns: int) -> list[Line]:
    """Writes a table of the player's stats, and then their traits, skills and the game's rules."""
    player = view.content.player(view.stats.base.template.name)
    mode = [("Mode", view.content.mode.name)] if view.content.modes else []
    rows = [("Playing", player.name), *mode, *_stats(view), ("Seed", seed)]
    width = max(len(label) for label, _ in rows) + 2
    table = [line for label, value in rows for line in labelled(label.ljust(width), value, columns)]
    traits = replace(player, wear=(), carry=(), has=(), skills=())  # These have changed since.
    lasting = lasting_statuses(view)
    passing = [name for name in view.stats.statuses if view.content.status[name] not in lasting]
    facts = npcs.describe(view.content, traits, *passing)
    counters = [view.content.counter[name] for name in view.counters]
    for counter in counters:
        nearest = game_rules.seen_from(counter, view.counters[counter.name])
        if sentences := game_rules.counter_sentences(view.content, nearest, YOU):
            facts.append(f"{capitalize(counter.name)}: {' '.join(sentences)}")
    facts += game_rules.game_sentences(view.content)
    terms = glossary(view.content, view.content.game, *counters, *lasting, user=YOU, power=OWN_BLOW)
    facts += [words for words in terms if words not in facts]
    for prize in view.kit.prizes:
        _purpose, *powers = objects.describe(view.content, prize.template)
        if powers:
            facts.append(f"{subject(prize.template)}: {' '.join(powers)}")
    held = [line for status in lasting for line in _status_lines(view, status, columns)]
    known = [line for name in view.skills for line in _skill_lines(view, name, columns)]
    rest = [*section("Lasting", held), *section("Skills", known), *wrap_each(facts, columns)]
    return [*table, [], *rest] if rest else table


def status_page(view: View, status: StatusTemplate, columns: int) -> list[Line]:
    """Describes one of the player's statuses, and then the entries that it names."""
    terms = glossary(view.content, status, user=YOU, power=OWN_BLOW)
    return [*_status_lines(view, status, columns), *wrap_each(terms, columns, DIM)]


def _status_lines(view: View, status: StatusTemplate, columns: int) -> list[Line]:
    """Gives the name of one of the player's statuses, and under it what it does."""
    rules = capitalize(status_text(view.content, status, YOU))
    words = f"{skills.offered_as(view.content, status.name)} {rules}".lstrip()
    return _entry_lines(status.name, Style(status.colors[0]), words, columns)


def _skill_lines(view: View, name: str, columns: int) -> list[Line]:
    words = " ".join(skills.describe(view, name))
    return _entry_lines(effect_title(name), glyphs.HINT, words, columns)


def _entry_lines(name: str, style: Style, words: str, columns: int) -> list[Line]:
    return [*paragraphs(f"{capitalize(name)}:", columns, style), *labelled("  ", words, columns)]


def _stats(view: View) -> Iterator[tuple[str, str]]:
    stats, kit = view.stats, view.kit
    if view.content.exits:
        yield "Goal", current_goal(view)
    yield "HP", f"{view.hp}/{view.max_hp}"
    for name, value in view.counters.items():
        yield _counter_row(view.content.counter[name], value)
    yield "Damage", roll_range(stats.damage)
    yield "Speed", str(view.speed)
    yield "Hit", f"{accuracy_of(stats):.0%} of blows land (HIT {stats.hit:+}); fewer on faster NPCs"
    yield "Dodge", f"{1 - undodged_share(stats):.0%} of blows miss you"
    if stats.soak:
        yield "Soak", f"{stats.soak} off each blow and shot that lands"
    if resistances := _resistances(view):
        yield "Resists", f"{', '.join(resistances)}, in all"
    yield "Sight", count_noun(stats.sight, "cell")
    burden = f", which costs {stats.burden} speed" if stats.burden else ""
    yield "Weight", f"{stats.weight} of {stats.capacity}{burden}"
    if any(each.type is ObjectType.BOOK for each in view.content.objects):
        books = Counter(book.template.name for book in kit.studied)
        yield "Read", join_words([with_count(*each) for each in books.items()]) or "no books"
    if kit.keys:
        yield "Keys", join_words([key.template.name for key in kit.keys])
    yield "Kills", str(view.kills)
    yield "Score", f"{view.score}, with {kit.gold} in gold"


def _resistances(view: View) -> list[str]:
    """Gives the player's share of each resistance, from every source. A weakness is below 0."""
    return [
        f"{name} {100 - view.stats.resisted(name, 100)}%"
        for name, share in sorted(view.stats.resists.items())
        if share and not is_hidden_status(view.content, name)
    ]


def _counter_row(counter: CounterTemplate, value: int) -> tuple[str, str]:
    """Gives a counter's label, and its value with any limit of its own."""
    notes = [] if counter.name.casefold() == counter.label.casefold() else [counter.name]
    if counter.bounds.most != Bounds().most:
        notes.append(f"{counter.bounds.most} at most")
    words = f"{value} ({', '.join(notes)})" if notes else str(value)
    return text.clip(counter.label, _MAX_LABEL_WIDTH), words
