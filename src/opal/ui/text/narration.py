"""Makes sentences of events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from opal.content.templates import Effect, NpcTemplate, ObjectType
from opal.core.text import counted, listed
from opal.engine import events as ev
from opal.engine.events import Event, Handling, Reason
from opal.engine.model.actors import Status
from opal.engine.model.kit import SLOTS_FOR
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.ui.glyphs import ALARM, BAD, GOOD, HINT, WARNING
from opal.ui.keymap import Action, Keymap
from opal.ui.text.object_facts import summary
from opal.ui.text.wording import an, capital, the, times
from opal.wumpus.notes import Hazard

# A name in braces stands for the key of that action.
_REFUSALS = {
    Reason.GAME_OVER: "The game is over.",
    Reason.ROCK: "Solid rock is in the way.",
    Reason.OCCUPIED: "There is no room there.",
    Reason.NO_STAIRS_DOWN: "There are no stairs down here, and you know of none.",
    Reason.NO_STAIRS_UP: "There are no stairs up here, and you know of none.",
    Reason.BOTTOM: "This is the deepest floor: there is no way down.",
    Reason.NO_WAY_OUT: "The shaft above has fallen in: there is no way out.",
    Reason.EMPTY_SLOT: "That slot is empty.",
    Reason.NOT_WEARABLE: "That can't be worn. Press {USE} to use things.",
    Reason.NOT_USABLE: "That can't be used. Press {WEAR} to wear things, or {FIRE} to shoot.",
    Reason.PACK_FULL: "Your pack is full. Press {DROP} to drop something.",
    Reason.WOULD_KILL: "With your wounds, that change would kill you.",
    Reason.NOTHING_HERE: "There is nothing here to pick up.",
    Reason.NO_RANGED_WEAPON: "You have no ranged weapon equipped.",
    Reason.NO_AMMUNITION: "You have no ammunition.",
    Reason.NO_TARGET: "Aim away from yourself.",
    Reason.OUT_OF_RANGE: "That is out of range.",
    Reason.NOBODY_IN_SIGHT: "There is no NPC in sight.",
    Reason.UNHURT: "You are not hurt, so you keep it for later.",
}
_VERBS = {ObjectType.FLASK: "drink", ObjectType.FOOD: "eat", ObjectType.WAND: "point"}
_OWN_HANDLING = {
    Handling.PASSED: "You stand over {}.",
    Handling.DROPPED: "You drop {}.",
    Handling.DESTROYED: "You destroy {}.",
    Handling.WORN: "You equip {}.",
    Handling.SPENT: "You have used up {}.",
}
_NPC_HANDLING = {
    Handling.PICKED_UP: "picks up",
    Handling.DROPPED: "drops",
    Handling.DESTROYED: "destroys",
}
_OWN_STATUS = {
    (Status.ASLEEP, True): "You fall asleep!",
    (Status.ASLEEP, False): "You wake.",
    (Status.DETECTING, True): "You sense every creature on this floor.",
    (Status.DETECTING, False): "Your sense of other creatures fades.",
    (Status.HASTED, True): "You speed up.",
    (Status.HASTED, False): "Your haste wears off.",
    (Status.SLOWED, True): "You are slowed!",
    (Status.SLOWED, False): "You are no longer slowed.",
}
_NPC_STATUS = {
    (Status.ASLEEP, True): "falls asleep.",
    (Status.ASLEEP, False): "wakes.",
    (Status.DETECTING, True): "has your scent.",
    (Status.HASTED, True): "speeds up.",
    (Status.HASTED, False): "loses its haste.",
    (Status.SLOWED, True): "is slowed.",
    (Status.SLOWED, False): "is no longer slowed.",
}
_EFFECTS = {  # For the player, and for an NPC.
    Effect.DIG: ("The rock gives way.", "tears away the rock round you."),
    Effect.MAP: ("You know the shape of this floor.", "calls out: the whole floor knows the way!"),
    Effect.TELEPORT: ("You are somewhere else.", "blinks."),
}


def refusal(reason: Reason, keymap: Keymap) -> Span:
    return _REFUSALS[reason].format_map({a.name: keymap.key(a) for a in Action}), PLAIN


def narrate(events: Sequence[Event], keymap: Keymap) -> list[Span]:
    """Blows of one kind are told together, and any other sentence once, with how often."""
    volleys: dict[tuple[NpcTemplate, Effect | None], list[int | None]] = {}
    told: list[Span | tuple[NpcTemplate, Effect | None]] = []
    for event in events:
        if isinstance(event, ev.Hurt):
            if (event.npc, event.effect) not in volleys:
                told.append((event.npc, event.effect))
            volleys.setdefault((event.npc, event.effect), []).append(event.damage)
        else:
            told += _sentences(event, keymap)
    counts = Counter(
        _volley(*each, volleys[each]) if isinstance(each[0], NpcTemplate) else each for each in told
    )
    return [(words if n == 1 else f"{words} (x{n})", style) for (words, style), n in counts.items()]


def _volley(npc: NpcTemplate, effect: Effect | None, blows: list[int | None]) -> Span:
    name = capital(the(npc))
    hits = [damage for damage in blows if damage is not None]
    if not hits:
        return f"{name} {'shoots and ' if effect else ''}misses you.", DIM
    verb = "blasts" if effect is Effect.BLAST else "shoots" if effect else "hits"
    if len(hits) > 1:
        often = "twice" if len(hits) == 2 else f"{len(hits)} times"
        return f"{name} {verb} you {often}, for {sum(hits)}.", BAD
    return f"{name} {verb} you for {hits[0]}.", BAD


def _sentences(event: Event, keymap: Keymap) -> Iterator[Span]:
    match event:
        case ev.Refused(reason):
            yield refusal(reason, keymap)
        case ev.Attacked(npc, None):
            yield f"You miss {the(npc)}.", DIM
        case ev.Attacked(npc, damage, killed):
            yield (
                (f"You kill {the(npc)}.", BOLD)
                if killed
                else (f"You hit {the(npc)} for {damage}.", PLAIN)
            )
        case ev.Healed(npc, amount):
            yield (
                (f"{capital(the(npc))} heals {amount}.", WARNING)
                if npc
                else (f"You heal {amount}.", GOOD)
            )
        case ev.Handled(npc, handling, stack) if npc:
            name = the(stack[0].template)
            yield f"{capital(the(npc))} {_NPC_HANDLING[handling]} {name}.", WARNING
        case ev.Handled():
            yield (
                _own_handling(event, keymap),
                WARNING if event.handling is Handling.LEFT else PLAIN,
            )
        case ev.StatusChanged(npc, status, began):
            if words := (_NPC_STATUS if npc else _OWN_STATUS).get((status, began)):
                yield f"{capital(the(npc))} {words}" if npc else words, WARNING
        case ev.Affected(npc, effect):
            own, other = _EFFECTS[effect]
            yield (f"{capital(the(npc))} {other}", WARNING) if npc else (own, PLAIN)
        case ev.Sensed(bats, draft, smell):
            yield from [(Hazard.BATS.value, HINT)] * bats + [(Hazard.PIT.value, HINT)] * draft
            if smell:
                yield f"I smell {an(smell)}!", HINT
        case ev.Fell(damage):
            yield f"The floor gives way! The fall costs you {damage}.", BAD
        case ev.Snatched():
            yield "Bats seize you, and drop you in another cave.", WARNING
        case ev.Arrived(depth, followers, lair):
            yield f"You reach floor {depth}.", BOLD
            if lair:
                yield "These dark caves are a lair. Hints tell what is one tunnel away.", WARNING
            if followers:
                names = capital(listed([the(npc) for npc in followers]))
                yield f"{names} {'follows' if len(followers) == 1 else 'follow'} you.", WARNING
        case ev.Shortfall(of_npcs, wanted, placed):
            asked = counted(wanted, "NPC" if of_npcs else "object")
            yield f"Only {placed} of {asked} here: no more entries or cells fit.", WARNING
        case ev.Outcome(won):
            yield ("You win!", GOOD._replace(bold=True)) if won else ("You die.", ALARM)
        case ev.Flew() | ev.Hurt():
            pass
        case _:
            assert_never(event)


def _own_handling(event: ev.Handled, keymap: Keymap) -> str:
    item = event.item
    name = the(item.template)
    match event.handling:
        case Handling.PICKED_UP if event.index is None:
            return f"You pick up {name}, worth {item.value}."
        case Handling.PICKED_UP:
            hint = ""
            if item.type in SLOTS_FOR:
                hint = f"; {keymap.key(Action.WEAR)} wears it"
            return f"You pick up {name}{times(event.stack)} (slot {event.index}{hint})."
        case Handling.LEFT:
            numbers = f" ({summary(item)})" if summary(item) else ""
            swap = (
                f"{keymap.key(Action.DROP)} makes room, then {keymap.key(Action.PICK_UP)} takes it"
            )
            return f"Your pack is too full for {name}{numbers}: {swap}."
        case Handling.USED if item.type is ObjectType.BOOK and summary(item):
            return f"You read {name}: {summary(item)}, for good."
        case Handling.TAKEN_OFF:
            return f"You take off {name} (slot {event.index})."
        case Handling.USED:
            return f"You {_VERBS.get(item.type, 'read')} {name}."
        case Handling.SPENT:
            return _OWN_HANDLING[event.handling].format(name)
    return _OWN_HANDLING[event.handling].format(name + times(event.stack))
