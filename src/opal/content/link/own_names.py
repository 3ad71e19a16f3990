"""Reads again the DO, ON and ONLY lines whose meaning depends on the names that a pack has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from opal.content.link.references import mentioned_names, step_in
from opal.content.model.steps import CALL, STEPS
from opal.content.parse.entries import Entry
from opal.content.parse.fields import COUNTERS, EFFECTS, STATUSES, TILES, EntryKind
from opal.content.parse.lark_parser import BadValueError
from opal.content.parse.readers.keywords import OwnNames, has_yielding_word, plain_name
from opal.content.problems import Span


def own_names_of(entries: Sequence[Entry]) -> OwnNames:
    """Returns the names of some entries, and of the elements that they deal."""

    def names_of(*kinds: EntryKind) -> frozenset[str]:
        return frozenset(plain_name(entry.name) for entry in entries if entry.kind in kinds)

    elements = frozenset(mentioned_names("element", entries))
    return OwnNames(names_of(EFFECTS), names_of(STATUSES, TILES), names_of(COUNTERS), elements)


def resolve_own_names(entries: Sequence[Entry]) -> None:
    """Lets the names of some entries win over keywords, and counters stand for numbers."""
    own = own_names_of(entries)
    for entry in entries:
        if any(_is_in_doubt(*line) for line in entry.lines):
            _reread(entry, own)


def _is_in_doubt(key: str, value: Any, span: Span) -> bool:
    if not (step := step_in(key, value)):
        return key == "ONLY" and has_yielding_word(span.text)
    opens_with_verb = step.verb == CALL and step.name.partition(" ")[0].upper() in STEPS
    may_be_name = step.reads_counter or step.syntax.name_kind == "type"
    return opens_with_verb or may_be_name or has_yielding_word(span.text)


def _reread(entry: Entry, own: OwnNames) -> None:
    if entry.kind is EFFECTS:  # No effect calls itself, so `NAME identify` may `DO IDENTIFY`.
        own = replace(own, effects=own.effects - {plain_name(entry.name)})
    lines = []
    for key, value, span in entry.lines:
        reread = entry.kind.fields[key].reread
        try:
            is_in_doubt = reread and _is_in_doubt(key, value, span)
            lines.append((key, reread(span, own) if reread and is_in_doubt else value, span))
        except BadValueError as error:
            step = step_in(key, value)
            if step and step.verb == CALL and own.resembles_effect(step.name):
                lines.append((key, value, span))  # The check of names will suggest that effect.
            else:
                entry.refuse(*error.errors[0])
                entry.bad_lines = [*entry.bad_lines, span]
    entry.set_lines(lines)
