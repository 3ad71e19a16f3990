"""Turns the engine's events into messages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import assert_never

from opal.content.model.pack import Content
from opal.content.model.templates import EntityTemplate, TriggerOwner
from opal.content.model.vocabulary import Ability
from opal.core.cache import per_content
from opal.core.english import SOMETHING, capitalize, count_noun, join_words
from opal.core.geometry.cave_graph import BATS_HINT, PIT_HINT
from opal.engine import events as ev
from opal.engine.effects.choices import lasting_gifts
from opal.engine.events import Event
from opal.engine.knowledge.view import View
from opal.engine.name_forms import a_or_an, effect_title, is_countable, is_status, the
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.ui.glyphs import ALARM, BAD, GOOD, HINT, NEWS, VICTORY, WARNING
from opal.ui.keymap import Keymap
from opal.ui.text.describe.skills import skill_keys
from opal.ui.text.describe.traits import heals_steadily
from opal.ui.text.messages import combat, item_actions
from opal.ui.text.messages.refusals import refusal_text, remedy
from opal.ui.text.phrases import (
    as_sentence,
    first_paragraph,
    floor_name,
    is_rule,
    one_line,
    subject,
    with_count,
)

# A status that grants one of these abilities has its own messages, for its start and its end.
_PLAYER_STATUS_MESSAGES = {
    Ability.SLEEP: ("You fall asleep!", "You wake."),
    Ability.TELE: ("You sense every creature on this floor.", "Your sense of others fades."),
}
_NPC_STATUS_MESSAGES = {
    Ability.SLEEP: ("falls asleep.", "wakes."),
    Ability.TELE: ("has your scent.", "loses your scent."),
}


def narrate(
    content: Content, events: Sequence[Event], keymap: Keymap, view: View | None = None
) -> list[Span]:
    """Returns the messages for some events, in order. A repeat comes once, and news has a count.

    Given the `view` that they led to, the messages also advise keys of the map that would work.
    """
    events = item_actions.as_they_seemed(events)
    noticed = (event for event in events if not _is_steady_healing(content, event))
    events = [_without_hidden_cause(content, event) for event in noticed]
    summaries = combat.summaries(content, events)
    told = (
        summaries.get(index, _messages(content, event, keymap, view))
        for index, event in enumerate(events)
    )
    counts = Counter(chain(*told, _new_skill_keys(events, keymap, view) if view else ()))
    return [
        (words if style == HINT else with_count(words, count), style)
        for (words, style), count in counts.items()
    ]


def _new_skill_keys(events: Sequence[Event], keymap: Keymap, view: View) -> Iterator[Span]:
    """Gives the key of each skill that a choice has taught, if it could be used now."""
    if view.choices or view.stats.stops:
        return
    unready = {*view.unaffordable, *view.cooldowns}
    for chosen in (view.content.effect[e.effect] for e in events if isinstance(e, ev.Chose)):
        for name in lasting_gifts(view.content, chosen).skills:
            if name not in unready and (key := skill_keys(view, keymap).get(name)):
                yield f"Press {key} for {effect_title(name)}.", HINT


def _messages(content: Content, event: Event, keymap: Keymap, view: View | None) -> Iterator[Span]:
    match event:
        case ev.Refused(reason, tile):
            yield refusal_text(reason, content, keymap, tile), PLAIN
            if view and (words := remedy(reason, view, keymap)):
                yield words, PLAIN
        case ev.Attacked(npc, None):
            yield f"You miss {the(npc)}.", DIM
        case ev.Attacked(npc, _, killed) if killed:
            yield f"You {content.game.kill} {the(npc)}.", BOLD
        case ev.Attacked(npc, damage):
            yield f"You hit {the(npc)} for {damage}.", PLAIN
        case ev.Healed(npc, amount) if npc:
            yield f"{subject(npc)} heals {amount}.", WARNING
        case ev.Healed(_, amount, cause):
            yield _with_cause(f"You heal {amount}.", cause), GOOD
        case ev.Handled():
            yield item_actions.message(content, event, keymap, view)
            if view and (words := item_actions.other_choices(view, event)):
                yield words, PLAIN
            if view and (words := item_actions.advice_underfoot(view, event, keymap)):
                yield words, HINT
        case ev.Identified():
            yield from item_actions.identified_messages(event)
        case ev.UsedSkill(effect):
            yield f"You use {effect_title(effect)}.", PLAIN
        case ev.Chose(effect):
            steps = content.effect[effect].steps  # LEARN would tell of a skill of the same name.
            if any((s.verb, s.name.casefold()) != ("LEARN", effect.casefold()) for s in steps):
                yield f"You choose {effect_title(effect)}.", BOLD
        case ev.Harmed():
            yield combat.harm_message(content, event)
            if view and (words := combat.own_spark(view, event)):
                yield words, WARNING
        case ev.StatusChanged():
            yield from _status_change(content, event)
        case ev.Woke(npc):
            yield f"{subject(npc)} wakes.", WARNING
        case ev.Affected(npc, _, words) if npc:
            yield f"{subject(npc)} {words}", WARNING
        case ev.Affected(_, _, words, cause):
            yield _with_cause(words, cause), PLAIN
        case ev.Said(words):
            yield words, WARNING
        case ev.Noticed(tile):
            if line := first_paragraph(tile.description):
                yield f"{capitalize(tile.name)}: {line}", NEWS
        case ev.Marked(npc, effect, on_player):
            who = f"{subject(npc)} readies" if npc else "You ready"
            words = f"{who} {effect_title(effect)}."
            yield (f"{words} Get off the marked cells!", ALARM) if on_player else (words, WARNING)
        case ev.Sensed(bats, draft, smell):
            if bats:
                yield BATS_HINT, HINT
            if draft:
                yield PIT_HINT, HINT
            if smell:
                yield f"I smell {_as_in_wumpus(smell)}!", HINT
        case ev.Fell(damage):
            yield f"The floor gives way! The fall costs you {damage}.", BAD
        case ev.Snatched():
            yield "Bats seize you, and drop you in another cave.", WARNING
        case ev.Arrived(depth, followers, hinted, region):
            yield f"You reach {floor_name(content, depth)}.", BOLD
            if followers:  # As an alarm, it is never among the lines that are left out.
                kinds = Counter(map(the, followers)).items()
                names = capitalize(join_words([with_count(name, n) for name, n in kinds]))
                yield f"{names} {'follows' if len(followers) == 1 else 'follow'} you.", ALARM
            if region and region.description:
                yield one_line(region.description), PLAIN
            if hinted:
                yield "These dark caves are a lair. Hints tell what is one tunnel away.", WARNING
        case ev.Shortfall(of_npcs, wanted, placed):
            asked = count_noun(wanted, "NPC" if of_npcs else "object")
            yield f"Only {placed} of {asked} here: no more entries or cells fit.", WARNING
        case ev.Outcome() if event.verbatim:
            yield as_sentence(event.cause), ALARM
        case ev.Outcome(won):
            yield ("You win!", VICTORY) if won else (f"You {content.game.die}.", ALARM)
        case ev.Flew() | ev.Hurt():
            pass  # The first is animated, and the second is in `combat.summaries`.
        case _:
            assert_never(event)


def _is_steady_healing(content: Content, event: Event) -> bool:
    """Says whether someone has regained HP as time passes, which their HP show enough."""
    return isinstance(event, ev.Healed) and event.cause in _steady_healers(content)


@per_content
def _steady_healers(content: Content) -> set[str]:
    owners: list[TriggerOwner] = [
        content.game,
        *content.setting.players,
        *content.npcs,
        *content.objects,
        *content.statuses,
    ]
    return {each.name for each in owners if heals_steadily(content, each)}


def _without_hidden_cause(content: Content, event: Event) -> Event:
    if not isinstance(event, ev.Harmed | ev.Healed | ev.StatusChanged | ev.Affected):
        return event
    if is_rule(content, event.cause):
        return replace(event, cause="")
    is_hidden = is_status(content, event.cause) and content.status[event.cause].hidden
    return replace(event, cause=SOMETHING) if is_hidden else event


def _with_cause(sentence: str, cause: str) -> str:
    return f"{sentence[:-1]} ({cause}){sentence[-1]}" if cause and sentence else sentence


def _status_change(content: Content, event: ev.StatusChanged) -> Iterator[Span]:
    status, npc = content.status[event.status], event.npc
    verb, table = ("is", _NPC_STATUS_MESSAGES) if npc else ("You are", _PLAYER_STATUS_MESSAGES)
    special = (pair for ability, pair in table.items() if ability in status.abilities)
    start, end = next(special, (f"{verb} {status.name}.", f"{verb} no longer {status.name}."))
    words = start if event.began else end
    frees = status.stops or {*table, Ability.CALM} & {*status.abilities}
    is_news = not npc or (not event.ally and (event.began or frees))
    if is_news and not (status.hidden or status.quiet):
        yield f"{subject(npc)} {words}" if npc else _with_cause(words, event.cause), WARNING


def _as_in_wumpus(npc: EntityTemplate) -> str:
    """Names an NPC in the form `a Wumpus`, as the old game does."""
    name = the(npc)
    if npc.unique or not name.startswith("the "):
        return name
    noun = capitalize(name.removeprefix("the "))
    return a_or_an(noun) if is_countable(noun) else noun
