"""Messages for damage, with many hits in one turn summed up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate
from opal.core.english import capitalize, join_words
from opal.engine.events import Event, Harmed, Hurt
from opal.engine.knowledge.view import View
from opal.engine.name_forms import effect_title, is_plural, is_status, the, the_cause, third_person
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.ui.glyphs import BAD
from opal.ui.text.phrases import subject, times

_MAX_LISTED = 2  # Attackers or victims that are told of one by one. More are summed up.


def summaries(content: Content, events: Sequence[Event]) -> dict[int, list[Span]]:
    """Returns the messages that replace those of some events, by each event's index.

    The attacks of one kind of NPC on the player are told together, at the first of them. So are
    the wounds that one cause deals to a crowd, if it is no NPC and they are not fatal.
    """
    attacks: dict[tuple[ActorTemplate, str | None], dict[int, Hurt]] = defaultdict(dict)
    victims: dict[str, dict[int, ActorTemplate]] = defaultdict(dict)
    for index, event in enumerate(events):
        if isinstance(event, Hurt):
            attacks[event.npc, event.effect][index] = event
        elif isinstance(event, Harmed) and event.npc and not (event.killed or event.attacker):
            victims[event.cause][index] = event.npc
    messages = {}
    for (npc, effect), hits in attacks.items():
        messages[min(hits)] = _attacks_on_player(content, npc, effect, hits.values())
    for cause, npcs in victims.items():
        if cause and len(npcs) > _MAX_LISTED:
            messages |= {index: [] for index in npcs}
            messages[min(npcs)] = [(_crowd_wounded(content, cause, [*npcs.values()]), PLAIN)]
    return messages


def _crowd_wounded(content: Content, cause: str, npcs: Sequence[ActorTemplate]) -> str:
    kinds = [*dict.fromkeys(map(the, dict.fromkeys(npcs)))]
    who = join_words(kinds) if len(kinds) <= _MAX_LISTED else f"{kinds[0]} and others"
    what = the_cause(content, cause)
    if _hurts_its_bearer(content, cause):
        return capitalize(f"{who} (x{len(npcs)}) take damage while {what}.")
    return capitalize(f"{what} {'hurt' if is_plural(what) else 'hurts'} {who} (x{len(npcs)}).")


def _attacks_on_player(
    content: Content, npc: ActorTemplate, effect: str | None, events: Iterable[Hurt]
) -> list[Span]:
    """Returns a message for each attacker of one kind, or one for them all if they are many."""
    by_attacker: dict[int, list[int | None]] = defaultdict(list)
    for event in events:
        by_attacker[event.who].append(event.damage)
    first, *others = by_attacker.values()
    if len(by_attacker) > _MAX_LISTED:
        total = sum(damage or 0 for blows in by_attacker.values() for damage in blows)
        return [(f"{subject(npc)} and {len(others)} more like it attack you, for {total}.", BAD)]
    another = capitalize(_another(npc))
    attackers = [(subject(npc), first), *((another, blows) for blows in others)]
    return [_blows(content, name, effect, blows) for name, blows in attackers]


def _another(npc: ActorTemplate) -> str:
    return f"another {the(npc).removeprefix('the ')}"


def _blows(content: Content, name: str, effect: str | None, blows: list[int | None]) -> Span:
    """Returns the message for one NPC's blows at the player. A miss is None."""
    verb = content.effect[effect].verb if effect else "hits"
    if effect and not verb:
        name, verb = f"{name}'s {effect_title(effect)}", "hits"
    hits = [damage for damage in blows if damage is not None]
    if not hits:
        return f"{name} misses you." if verb == "hits" else f"{name} {verb} and misses you.", DIM
    if not any(hits):
        return f"{name} {verb} you, and does no harm.", DIM
    if len(hits) > 1:
        return f"{name} {verb} you {times(len(hits))}, for {sum(hits)}.", BAD
    return f"{name} {verb} you for {hits[0]}.", BAD


def harm_message(content: Content, event: Harmed) -> Span:
    """Returns the message for any damage but the player's attack and an NPC's on the player."""
    amount = f"{event.damage} {event.element} damage" if event.element else event.damage
    names_cause = event.cause and (event.killed or event.cause.casefold() != event.element)
    cause = f" ({event.cause})" if names_cause else ""
    if event.npc is None:
        return f"You take {amount}{cause}.", BAD
    if event.attacker:
        victim = _another(event.npc) if event.attacker is event.npc else the(event.npc)
        if event.killed:
            return f"{subject(event.attacker)} {third_person(content.game.kill)} {victim}.", PLAIN
        return f"{subject(event.attacker)} hits {victim} for {event.damage}.", PLAIN
    if any(event.cause == player.name for player in content.setting.players):
        amount, cause = f"{amount} more", " (your talent)"
    elif event.cause == event.npc.name:  # The NPC did this to itself.
        cause = ""
    elif event.killed and event.cause:
        cause = f" ({_cause_of_death(content, event)})"
    if event.killed:
        return f"{subject(event.npc)} {third_person(content.game.die)}{cause}.", BOLD
    return f"{subject(event.npc)} takes {amount}{cause}.", PLAIN


def _cause_of_death(content: Content, event: Harmed) -> str:
    """Names what killed an NPC, with the element if the name alone could mislead."""
    element = "" if event.element in event.cause.casefold().split() else event.element
    if _hurts_its_bearer(content, event.cause):
        return f"{element}, while {event.cause}".removeprefix(", ")
    return f"{element}, from {the_cause(content, event.cause)}" if element else event.cause


def _hurts_its_bearer(content: Content, cause: str) -> bool:
    """Says whether a cause is a status such as `burning`, and not one that strikes at others."""
    if not is_status(content, cause):
        return False
    status = content.status.find(cause)
    return not status or any(
        step.verb == "DAMAGE" and trigger.falls_on_bearer(step)
        for trigger in status.triggers
        for step in trigger.steps
    )


def own_spark(view: View, event: Harmed) -> str:
    """Explains harm from a tile that reacts to something which the player gives off."""
    if event.npc or not (tile := view.content.tile.find(event.cause)):
        return ""
    for element in view.stats.emitted_elements:
        if element in tile.triggers_by_event:
            return f"The {element} that you carry sets off {the(tile)} at a touch."
    return ""
