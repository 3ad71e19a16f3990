"""Makes sentences of events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from opal.content.model.pack import Content
from opal.content.model.vocabulary import Ability
from opal.core.english import SOMETHING, capitalize, count_noun, join_words
from opal.core.geometry.cave_graph import BATS_HINT, PIT_HINT
from opal.engine import events as ev
from opal.engine.english import effect_title, is_status, the
from opal.engine.events import Event
from opal.engine.knowledge.view import View
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.ui.glyphs import ALARM, BAD, GOOD, HINT, NEWS, WARNING
from opal.ui.keymap import Keymap
from opal.ui.text import phrases
from opal.ui.text.messages import combat, item_actions
from opal.ui.text.messages.combat import Attack
from opal.ui.text.messages.refusals import refusal, remedy
from opal.ui.text.phrases import an, floor

# A status that lends one of these is told in its words: as it begins, and as it ends.
_OWN_CHANGES = {
    Ability.SLEEP: ("You fall asleep!", "You wake."),
    Ability.TELE: ("You sense every creature on this floor.", "Your sense of others fades."),
}
_NPC_CHANGES = {
    Ability.SLEEP: ("falls asleep.", "wakes."),
    Ability.TELE: ("has your scent.", "loses your scent."),
}


def narrate(
    content: Content, events: Sequence[Event], keymap: Keymap, view: View | None = None
) -> list[Span]:
    """Returns the messages for some events, in order.

    One NPC's blows are told together, and any other sentence once, with how often it came.
    Given the `view` that they led to, the messages also advise keys of the map that would work.
    """
    volleys: dict[Attack, dict[int, list[int | None]]] = {}
    told: list[Span | Attack] = []
    events = [_without_hidden_cause(content, event) for event in events]
    crowds = combat.crowds(content, events)
    for event in events:
        if isinstance(event, ev.Harmed) and combat.is_incidental(event) and event.cause in crowds:
            told += filter(None, [crowds[event.cause]])
            crowds[event.cause] = None
        elif isinstance(event, ev.Hurt):
            if (attack := Attack(event.npc, event.effect)) not in volleys:
                told.append(attack)
            volleys.setdefault(attack, {}).setdefault(event.who, []).append(event.damage)
        else:
            told += _sentences(content, event, keymap, view)
    counts = Counter(
        sentence
        for each in told
        for sentence in (
            combat.volleys(content, each, volleys[each]) if isinstance(each, Attack) else [each]
        )
    )
    return [(phrases.tallied(words, n), style) for (words, style), n in counts.items()]


def _without_hidden_cause(content: Content, event: Event) -> Event:
    if not isinstance(event, ev.Harmed | ev.Healed | ev.StatusChanged | ev.Affected):
        return event
    is_hidden = is_status(content, event.cause) and content.status[event.cause].hidden
    return replace(event, cause=SOMETHING) if is_hidden else event


def _with_cause(sentence: str, cause: str) -> str:
    return f"{sentence[:-1]} ({cause}){sentence[-1]}" if cause and sentence else sentence


def _change(content: Content, event: ev.StatusChanged) -> Iterator[Span]:
    status, npc = content.status[event.status], event.npc
    usual = f"{'is' if npc else 'You are'} {'' if event.began else 'no longer '}{status.name}."
    table = _NPC_CHANGES if npc else _OWN_CHANGES
    special = (words for ability, words in table.items() if ability in status.abilities)
    words = next(special, (usual, usual))[not event.began]
    if not (status.hidden or status.quiet):
        yield f"{capitalize(the(npc))} {words}" if npc else _with_cause(words, event.cause), WARNING


def _sentences(content: Content, event: Event, keymap: Keymap, view: View | None) -> Iterator[Span]:
    match event:
        case ev.Refused(reason, tile):
            yield refusal(reason, content, keymap, tile)
            if view and (words := remedy(reason, view, keymap)):
                yield words, PLAIN
        case ev.Attacked(npc, None):
            yield f"You miss {the(npc)}.", DIM
        case ev.Attacked(npc, damage, killed):
            yield (
                (f"You {content.game.kill} {the(npc)}.", BOLD)
                if killed
                else (f"You hit {the(npc)} for {damage}.", PLAIN)
            )
        case ev.Healed(npc, amount, cause):
            yield (
                (f"{capitalize(the(npc))} heals {amount}.", WARNING)
                if npc
                else (_with_cause(f"You heal {amount}.", cause), GOOD)
            )
        case ev.Handled():
            yield item_actions.sentence(content, event, keymap, view)
            if view and (words := item_actions.advice_underfoot(view, event, keymap)):
                yield words, HINT
        case ev.Harmed():
            yield combat.harm(content, event)
        case ev.StatusChanged():
            yield from _change(content, event)
        case ev.Woke(npc):
            yield f"{capitalize(the(npc))} wakes.", WARNING
        case ev.Affected(npc, _, words, cause):
            yield (
                (f"{capitalize(the(npc))} {words}", WARNING)
                if npc
                else (_with_cause(words, cause), PLAIN)
            )
        case ev.Said(words):
            yield words, WARNING
        case ev.Noticed(tile):
            if line := phrases.first_paragraph(tile.description):
                yield f"{capitalize(tile.name)}: {line}", NEWS
        case ev.Marked(npc, effect, on_player):
            who = f"{capitalize(the(npc))} readies" if npc else "You ready"
            advice = " Get off the marked cells!" * on_player
            yield f"{who} {effect_title(effect)}.{advice}", ALARM if on_player else WARNING
        case ev.Sensed(bats, draft, smell):
            yield from [(BATS_HINT, HINT)] * bats + [(PIT_HINT, HINT)] * draft
            if smell:
                yield f"I smell {an(smell)}!", HINT
        case ev.Fell(damage):
            yield f"The floor gives way! The fall costs you {damage}.", BAD
        case ev.Snatched():
            yield "Bats seize you, and drop you in another cave.", WARNING
        case ev.Arrived(depth, followers, hinted, region):
            yield f"You reach {floor(content, depth)}.", BOLD
            if followers:  # As an alarm, it is never among the lines that are left out.
                kinds = Counter(map(the, followers)).items()
                names = capitalize(join_words([phrases.tallied(name, n) for name, n in kinds]))
                yield f"{names} {'follows' if len(followers) == 1 else 'follow'} you.", ALARM
            if region and region.description:
                yield phrases.one_line(region.description), PLAIN
            if hinted:
                yield "These dark caves are a lair. Hints tell what is one tunnel away.", WARNING
        case ev.Shortfall(of_npcs, wanted, placed):
            asked = count_noun(wanted, "NPC" if of_npcs else "object")
            yield f"Only {placed} of {asked} here: no more entries or cells fit.", WARNING
        case ev.Outcome(won):
            loss = f"You {content.game.die}.", ALARM
            yield ("You win!", GOOD._replace(bold=True)) if won else loss
        case ev.Flew() | ev.Hurt():
            pass
        case _:
            assert_never(event)
