"""Tells of blows and other harm, and sums them up where there are many."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate
from opal.core.english import capitalize, join_words
from opal.engine import events as ev
from opal.engine.english import effect_title, is_plural, is_status, the, the_cause, third_person
from opal.engine.events import Event
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.ui.glyphs import BAD

_TOLD_APART = 2  # Wounds to NPCs from one cause, in one turn. More are summed up.


class Attack(NamedTuple):
    """A kind of attack on the player: by what sort of NPC, and with which effect if any."""

    npc: ActorTemplate
    effect: str | None


def is_incidental(event: ev.Harmed) -> bool:
    """Says whether an NPC was hurt, and not killed, by something other than an NPC."""
    return event.npc is not None and not (event.killed or event.attacker)


def crowds(content: Content, events: Sequence[Event]) -> dict[str, Span | None]:
    """Words as one sentence the wounds that any one cause has dealt to many NPCs."""
    victims: dict[str, list[ActorTemplate]] = {}
    for event in events:
        if isinstance(event, ev.Harmed) and event.npc and is_incidental(event):
            victims.setdefault(event.cause, []).append(event.npc)
    sentences: dict[str, Span | None] = {}
    for cause, npcs in victims.items():
        if len(npcs) > _TOLD_APART:
            kinds = [*{npc.name: npc for npc in npcs}.values()]
            few = len(kinds) <= _TOLD_APART
            who = join_words([*map(the, kinds)]) if few else f"{the(kinds[0])} and others"
            what = the_cause(content, cause)
            if is_status(content, cause):
                words = f"{who} (x{len(npcs)}) take damage while {what}."
            else:
                words = f"{what} hurt{'s' * (not is_plural(what))} {who} (x{len(npcs)})."
            sentences[cause] = capitalize(words), PLAIN
    return sentences


def volleys(content: Content, attack: Attack, blows: dict[int, list[int | None]]) -> list[Span]:
    """Tells each NPC's blows apart, unless there is a crowd of them."""
    name = the(attack.npc)
    if len(blows) > _TOLD_APART:
        total = sum(damage or 0 for each in blows.values() for damage in each)
        return [
            (f"{capitalize(name)} and {len(blows) - 1} more like it attack you, for {total}.", BAD)
        ]
    names = [capitalize(name), *[f"Another {name.removeprefix('the ')}"] * (len(blows) - 1)]
    return [
        _volley(content, n, attack.effect, b) for n, b in zip(names, blows.values(), strict=True)
    ]


def _volley(content: Content, name: str, used: str | None, blows: list[int | None]) -> Span:
    verb = content.effect[used].verb if used else "hits"
    if used and not verb:
        name, verb = f"{name}'s {effect_title(used)}", "hits"
    hits = [damage for damage in blows if damage is not None]
    if not hits:
        return f"{name} {f'{verb} and ' * (verb != 'hits')}misses you.", DIM
    if not any(hits):
        return f"{name} {verb} you, and does no harm.", DIM
    if len(hits) > 1:
        often = "twice" if len(hits) == 2 else f"{len(hits)} times"
        return f"{name} {verb} you {often}, for {sum(hits)}.", BAD
    return f"{name} {verb} you for {hits[0]}.", BAD


def harm(content: Content, event: ev.Harmed) -> Span:
    """Words any harm but the player's attack and an NPC's on the player."""
    amount = f"{event.damage} {event.element} damage" if event.element else event.damage
    cause = f" ({event.cause})" * (event.killed or event.cause.casefold() != event.element)
    if event.npc is None:
        return f"You take {amount}{cause}.", BAD
    if any(event.cause == player.name for player in content.setting.players):
        amount, cause = f"{amount} more", " (your knack)"
    elif event.cause == event.npc.name:  # It did this to itself.
        cause = ""
    victim, kills, dies = the(event.npc), *map(third_person, (content.game.kill, content.game.die))
    if event.attacker:
        deed = f"{kills} {victim}" if event.killed else f"hits {victim} for {event.damage}"
        return f"{capitalize(the(event.attacker))} {deed}.", PLAIN
    fate = dies if event.killed else f"takes {amount}"
    return f"{capitalize(victim)} {fate}{cause}.", BOLD if event.killed else PLAIN
