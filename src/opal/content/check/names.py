"""Checks that every name in a pack is that of an entry, and every event one that can happen."""

from opal.content.check.error_cascade import Orphans, Removal
from opal.content.link.layers import MAX_NAMES_COMPARED, LayerStack
from opal.content.link.references import is_built_in, mentioned_names, references_in
from opal.content.model.grammar_tables import alternatives
from opal.content.model.pack_tests import HP
from opal.content.model.steps import CALL, STEPS
from opal.content.model.templates import BUILT_IN_COUNTERS
from opal.content.model.vocabulary import NO_TILE, TILE_EVENTS, ObjectType, PlusNumber, TriggerEvent
from opal.content.parse.entries import Entry
from opal.content.parse.fields import COUNTERS, EFFECTS, OBJECTS, STATUSES, TILES, EntryKind
from opal.content.parse.quoted_names import LIST_FIELDS, MAX_COMMAS, quoted
from opal.content.parse.readers.values import TYPE_SYNONYMS
from opal.content.problems import Span
from opal.core.english import join_words
from opal.core.spelling import closest_match, suggestion

_WORDS_FOR_REMOVING = ("CLEAR", "DELETE", "DESTROY", "REMOVE", "VANISH")


def check_references(entry: Entry, stack: LayerStack, orphans: Orphans) -> None:
    """Refuses an entry that names an unknown one, unless a higher layer has removed that."""
    for reference in references_in(entry):
        kind, name, span = reference
        if stack.find(kind, name) or is_built_in(reference, entry):
            continue
        if (level := stack.removed_at(kind, name)) > stack.level.get(entry, 0):  # A test has none.
            orphans.add(entry, span, Removal(level, kind))
        elif entry.report.full_of_errors:
            entry.refuse(span, "")
        else:
            entry.refuse(span, _unknown_name_message(entry, kind, span, stack))


def _unknown_name_message(entry: Entry, kind: EntryKind, name: Span, stack: LayerStack) -> str:
    """Words the error for a name that nothing defines, which may be a step gone wrong."""
    noun, meant = kind.noun, stack.closest_name(kind, name.text)
    key, value = next((key, span) for key, _, span in entry.lines if span.line == name.line)
    whole = stack.enclosing_name(kind, name, value)
    if whole and (key not in LIST_FIELDS or whole.count(",") > MAX_COMMAS):
        return f"unknown {noun} {name.excerpt}; put the whole name in quotes: {quoted(whole)}"
    if kind is STATUSES and key in ("EXPECT", "ON", "ONLY") and _is_counter(name, stack):
        example = f"{key if key == 'EXPECT' else 'IF'} {name.excerpt} ABOVE 0"
        return f"{name.excerpt} is a counter, not a status; write, say, {example}"
    if kind is STATUSES and key == "EXPECT":
        meant = closest_match(name.text, (*alternatives("fact"), *filter(None, [meant])))
    if kind is COUNTERS and stack.find(STATUSES, name.text):
        advice = "; for a share of HP, write BELOW 50%" if "BELOW" in value.text.upper() else ""
        return f"{name.excerpt} is a status, not a counter{advice}"
    if kind is COUNTERS and (message := _counter_advice(name, value)):
        return message
    if kind is COUNTERS:
        others = PlusNumber if key == "PLUS" else (each.name for each in BUILT_IN_COUNTERS)
        meant = meant or closest_match(name.text, tuple(others))
        if key == "PLUS" and not meant:
            return (
                f"unknown number {name.excerpt}; use {join_words([*PlusNumber, 'a counter'], 'or')}"
            )
    if kind is STATUSES and key in ("ON", "ONLY") and (message := _condition_advice(name, stack)):
        return message
    before = value.text[: name.column - value.column].upper().rpartition(":")[2].split()
    if kind is EFFECTS and key in ("DO", "ON") and {*before} <= {"SELF", "NEARBY", "KILLER", CALL}:
        verb, number = name.split()[0].text.upper(), name.split()[1].split()[0]
        if syntax := STEPS.get(verb):
            example = f", as in {verb} {syntax.example}" if syntax.example else ""
            words = len(name.text.split())
            may_count = syntax.number_kind and words >= (
                3 if syntax.requires(syntax.name_kind) else 2
            )
            is_name = number.text.isalpha() and not stack.find(STATUSES, number.text)
            aside = f" ({number.excerpt} is no counter)" if may_count and is_name else ""
            if number.text.startswith("-") and stack.find(COUNTERS, number.text[1:]):
                aside = " (a counter can't be given a minus sign)"
            return f"bad step; write {verb} {syntax.pattern}".rstrip() + example + aside
        noun = "step or effect"
        if step := closest_match(verb, tuple(STEPS)):
            meant = closest_match(name.text, (step, meant or step)) or step
        if entry.kind is TILES and verb in _WORDS_FOR_REMOVING:
            meant = f"BECOME {NO_TILE}"
    elif kind is OBJECTS and key == "WHERE":
        word = name.text.upper()
        meant = meant or TYPE_SYNONYMS.get(word) or closest_match(word, tuple(ObjectType))
    elif kind is EFFECTS and name.split()[0].text.upper() in STEPS and not meant:
        return f"{name.excerpt} is a step; put it in an EFFECT, and name that here"
    if meant:
        return f"unknown {noun} {name.excerpt}; did you mean {meant}?"
    return f"unknown {noun} {name.excerpt}; define it in an entry that opens with {kind.begin}"


def _is_counter(name: Span, stack: LayerStack) -> bool:
    built_in = [HP, *(counter.name for counter in BUILT_IN_COUNTERS)]
    return name.text.upper() in built_in or stack.find(COUNTERS, name.text) is not None


def _condition_advice(name: Span, stack: LayerStack) -> str | None:
    """Words the error for a status that is really a condition gone wrong."""
    words = name.text.upper().split()
    if words[0] == "TARGET":
        return "TARGET comes first; write IF TARGET NOT"
    if words[0] in ("AS", "KNOWS", "WEARS"):
        return f"{words[0]} asks about the bearer, and never the TARGET"
    if "ABOVE" in words[1:] or stack.find(COUNTERS, words[0]):
        return "a counter is ABOVE or BELOW a whole number, as in IF mana ABOVE 5"
    return None


def _counter_advice(name: Span, line: Span) -> str | None:
    """Words the error for a counter that is really a number, or HP."""
    if name.text.upper() == HP:
        return "HP is no counter; use HEAL or DAMAGE, a condition such as BELOW 50%, or MAXHP"
    if name.text.lstrip("+-")[:1].isdigit():
        counter = line.text[: name.column - line.column].split()[-1:]
        return f"the number comes before the counter; write {' '.join([name.excerpt, *counter])}"
    return None


def check_events(stack: LayerStack) -> None:
    """Refuses each trigger whose event is neither a fixed word nor an element that is dealt.

    An element counts even if its dealer is replaced, or if it ends a line that has an error.
    """
    elements = mentioned_names("element", stack.level)
    bad_lines = {span.text.casefold() for entry in stack.level for span in entry.bad_lines}
    known = elements | {word for text in bad_lines for word in text.split()[-1:]}
    compared = sorted(elements)[:MAX_NAMES_COMPARED]
    for entry in (each for each in stack.checked_entries() if each.kind is not COUNTERS):
        for (kind, name), span in entry.mentions:
            if kind == "event" and name not in known and not stack.is_under_loose_files(entry):
                choices = [*(TILE_EVENTS if entry.kind is TILES else TriggerEvent), *compared]
                advice = "" if entry.report.full_of_errors else suggestion(name, choices)
                entry.refuse(span, f"unknown event or element {span.excerpt}; {advice}")
