"""Checks that every name in a pack means something, and leaves out what lacks something."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from opal.content.check import effect_cycles, tiles_and_vaults
from opal.content.check import entries as misuse
from opal.content.link.layers import MAX_NAMES_COMPARED, LayerStack
from opal.content.model.steps import STEPS
from opal.content.model.templates import ObjectTemplate
from opal.content.model.vocabulary import NO_TILE, ObjectType, TriggerEvent
from opal.content.parse import values
from opal.content.parse.entries import Entry
from opal.content.parse.fields import (
    EFFECTS,
    NPCS,
    OBJECTS,
    REGIONS,
    STATUSES,
    TILES,
    EntryKind,
    Mention,
)
from opal.content.parse.quoted_names import LIST_FIELDS, MAX_COMMAS, quoted
from opal.content.problems import Span
from opal.core import spelling

_MEANT = {
    "npc": NPCS,
    "object": OBJECTS,
    "status": STATUSES,
    "effect": EFFECTS,
    "region": REGIONS,
    "tile": TILES,
}
_FOR_REMOVING = ("CLEAR", "DELETE", "DESTROY", "REMOVE", "VANISH")


class Loss(NamedTuple):
    """Why an entry is left out: the level of the layer that took something away, and its kind."""

    level: int
    kind: EntryKind


Orphans = dict[Entry, Loss]


def link(stack: LayerStack, skip_bad: bool) -> None:
    """Reports what is wrong between entries, and puts out of use all that can't be played."""
    entries = stack.entries()
    orphans: Orphans = {}
    for entry in entries:
        misuse.check_entry(entry)
        tiles_and_vaults.check_entry(entry)
        _check_names(entry, stack, orphans)
    _check_events(entries, stack)
    # The top layer comes first, since a circle is reported where the author can mend it.
    effect_cycles.check_calls(sorted(entries, key=lambda entry: -stack.level[entry]), stack.find)
    for entry in entries:
        misuse.check_links(entry, stack.find)
        tiles_and_vaults.check_links(entry, stack.find)
    _leave_out_dependants(entries, stack, orphans, skip_bad)


def names_in(entry: Entry) -> Iterator[tuple[EntryKind, Mention, Span]]:
    """Yields each mention that must name an entry, with the kind of that entry, and its place."""
    own_kind = {OBJECTS.key: OBJECTS, TILES.key: TILES}.get(entry.kind.key, NPCS)
    for mention, span in entry.mentions:
        if own_kind is TILES and (mention.kind, mention.name.upper()) == ("name", NO_TILE):
            continue
        if kind := own_kind if mention.kind == "name" else _MEANT.get(mention.kind):
            yield kind, mention, span


def _check_names(entry: Entry, stack: LayerStack, orphans: Orphans) -> None:
    for kind, mention, span in names_in(entry):
        if stack.find(kind, mention.name):
            continue
        if (level := stack.taken_at(kind, mention.name)) > stack.level[entry]:
            _orphan(entry, span, Loss(level, kind), stack, orphans)
        else:
            entry.refuse(
                span, "" if entry.report.full_of_errors else _unknown(entry, kind, span, stack)
            )


def _unknown(entry: Entry, kind: EntryKind, name: Span, stack: LayerStack) -> str:
    """Words the error for a name that nothing defines, which may be a step gone wrong."""
    noun, meant = kind.noun, stack.nearest(kind, name.text)
    key, value = next((key, place) for key, _, place in entry.lines if place.line == name.line)
    whole = stack.name_round(kind, name, value)
    if whole and (key not in LIST_FIELDS or whole.count(",") > MAX_COMMAS):
        return f"unknown {noun} {name.excerpt}; put the whole name in quotes: {quoted(whole)}"
    if kind is EFFECTS and key in ("DO", "ON"):
        verb = name.split()[0].text.upper()
        if syntax := STEPS.get(verb):
            example = f", as in {verb} {syntax.example}" * bool(syntax.example)
            return f"bad step; write {verb} {syntax.pattern}".rstrip() + example
        noun = "step or effect"
        if step := spelling.closest_match(verb, tuple(STEPS)):
            meant = spelling.closest_match(name.text, (step, meant or step)) or step
        if entry.kind is TILES and verb in _FOR_REMOVING:
            meant = f"BECOME {NO_TILE}"
    elif kind is OBJECTS and key == "WHERE":
        word = name.text.upper()
        meant = (
            meant or values.TYPE_SYNONYMS.get(word) or spelling.closest_match(word, (*ObjectType,))
        )
    advice = (
        f"did you mean {meant}?" if meant else f"define it in an entry that opens with {kind.begin}"
    )
    return f"unknown {noun} {name.excerpt}; {advice}"


def _check_events(entries: list[Entry], stack: LayerStack) -> None:
    """Refuses each trigger whose event is neither a fixed word nor an element that is dealt.

    An element counts even if what dealt it is replaced, or is on a line with an error.
    """
    elements = {m.name for entry in stack.level for m, _ in entry.mentions if m.kind == "element"}
    unread = {span.text.casefold() for entry in stack.level for span in entry.bad_lines}
    known = elements | {word for text in unread for word in text.split()[-1:]}
    dealt = sorted(elements)[:MAX_NAMES_COMPARED]
    for entry in entries:
        for (what, name), span in entry.mentions:
            if what == "event" and name not in known and not stack.is_under_loose_files(entry):
                events = tiles_and_vaults.EVENTS_OF_TILES if entry.kind is TILES else TriggerEvent
                advice = (
                    ""
                    if entry.report.full_of_errors
                    else spelling.suggestion(name, [*events, *dealt])
                )
                entry.refuse(span, f"unknown event or element {span.excerpt}; {advice}")


def _orphan(entry: Entry, name: Span, loss: Loss, stack: LayerStack, orphans: Orphans) -> None:
    """Leaves out a base's entry that lacks something, with only a warning: nobody can mend it."""
    if entry.template:
        message = f"{entry.name} is left out, since the game no longer has {name.excerpt}"
        entry.report.warn_of_loss(name, message, tell_players=stack.is_loose(loss.level))
        entry.template = None
        orphans[entry] = loss


def _leave_out_dependants(
    entries: list[Entry], stack: LayerStack, orphans: Orphans, skip_bad: bool
) -> None:
    """Puts out of use every entry that names one which is out of use."""
    users: defaultdict[Entry, list[tuple[Entry, Span]]] = defaultdict(list)
    for entry in entries:
        for kind, name, span in _needs(entry):
            if needed := stack.find(kind, name):
                users[needed].append((entry, span))
    lost = deque(entry for entry in users if entry.template is None)
    while lost:
        loss = orphans.get(cause := lost.popleft())
        for entry, span in users[cause]:
            if entry.template is None:
                continue
            if loss and (loss.level > stack.level[entry] or _is_bystander(entry, loss, stack)):
                _orphan(entry, span, loss, stack, orphans)
            elif loss:
                entry.refuse(span, f"{span.excerpt} is left out, for lack of what it names")
            elif skip_bad:
                message = f"{entry.name} is skipped along with {cause.name}"
                entry.report.warn_of_loss(span, message, tell_players=True)
            entry.template = None
            lost.append(entry)


def _is_bystander(entry: Entry, loss: Loss, stack: LayerStack) -> bool:
    """Says whether an entry is in one loose file, and the other is what caused a loss."""
    return entry.kind is not loss.kind and stack.is_loose(stack.level[entry])


def _needs(entry: Entry) -> Iterator[tuple[EntryKind, str, Span]]:
    """Yields the entries that one names, and the effect that its TYPE stands for."""
    yield from ((kind, mention.name, span) for kind, mention, span in names_in(entry))
    if isinstance(template := entry.template, ObjectTemplate) and template.effect_of_use:
        yield EFFECTS, template.effect_of_use, entry.spans["TYPE"]
