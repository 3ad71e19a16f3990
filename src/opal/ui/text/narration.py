"""Makes sentences of events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from opal.content.pack import Content
from opal.content.templates import ActorTemplate, TileTemplate
from opal.content.words import Ability, ObjectType
from opal.core.caves import BATS_HINT, PIT_HINT
from opal.core.text import capital, counted, listed
from opal.engine import events as ev
from opal.engine.events import Event, Handling, Reason
from opal.engine.model.kit import SLOTS_FOR
from opal.engine.steps.throwing import is_hurled
from opal.engine.steps.voice import conjugated, is_plural, one, titled
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.ui.glyphs import ALARM, BAD, GOOD, HINT, NEWS, WARNING
from opal.ui.keymap import Action, Keymap
from opal.ui.text import wording
from opal.ui.text.goals import goal
from opal.ui.text.object_facts import summary
from opal.ui.text.wording import an, floor, terms, the, times

# In braces: an action, for its key; the tile at fault; a verb to agree with it; or what it needs.
_REFUSALS = {
    Reason.GAME_OVER: "The game is over.",
    Reason.ROCK: "Solid rock is in the way.",
    Reason.OCCUPIED: "There is no room there.",
    Reason.NO_STAIRS_DOWN: "You know of no stairs down from here.",
    Reason.NO_STAIRS_UP: "You know of no stairs up from here.",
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
    Reason.STOPPED: "You can't do that just now: {CHARACTER} says why, and {REST} waits.",
    Reason.NOT_READY: "Its effect is not ready again yet.",
    Reason.NO_SETTING: "A gem needs something worn that has room for it.",
    Reason.BLOCKED: "The {tile} {is} in the way.",
    Reason.LOCKED: "The {tile} {needs} {key}.",
    Reason.NOTHING_TO_CLOSE: "There is nothing beside you to close.",
    Reason.IN_THE_WAY: "Something is in the way of the {tile}.",
    Reason.TOO_DEAR: "You have too little gold for that.",
    Reason.NEEDED: "You may need that to get through a lock. {DROP} drops it.",
}
_TOLD_APART = 2  # Wounds to NPCs from one cause, in one turn. More are summed up.
_VERBS = {ObjectType.FLASK: "drink", ObjectType.FOOD: "eat", ObjectType.WAND: "point"}
_OWN_HANDLING = {
    Handling.PASSED: "You stand over {}.",
    Handling.UNLOCKED: "You use {}.",
    Handling.THROWN: "You throw {}.",
    Handling.DROPPED: "You drop {}.",
    Handling.DESTROYED: "You destroy {}.",
    Handling.WORN: "You equip {}.",
    Handling.SPENT: "You have used up {}.",
}
_NPC_HANDLING = {
    Handling.PICKED_UP: "picks up",
    Handling.DROPPED: "drops",
    Handling.STOLEN: "steals",
    Handling.DESTROYED: "destroys",
}
# A status that lends one of these is told in its words: as it begins, and as it ends.
_OWN_CHANGES = {
    Ability.SLEEP: ("You fall asleep!", "You wake."),
    Ability.TELE: ("You sense every creature on this floor.", "Your sense of others fades."),
}
_NPC_CHANGES = {
    Ability.SLEEP: ("falls asleep.", "wakes."),
    Ability.TELE: ("has your scent.", "loses your scent."),
}


def refusal(reason: Reason, keymap: Keymap, tile: TileTemplate | None = None) -> Span:
    """Returns the message that says why a command is impossible."""
    words = {action.name: keymap.key(action) for action in Action}
    words["tile"] = tile.name.removeprefix("the ") if tile else "door"
    words["is"], words["needs"] = ("are", "need") if is_plural(words["tile"]) else ("is", "needs")
    words["key"] = one(tile.needs if tile and tile.needs else "key")
    return _REFUSALS[reason].format_map(words), PLAIN


class _Kind(NamedTuple):
    """A kind of attack on the player."""

    npc: ActorTemplate
    effect: str | None


def narrate(content: Content, events: Sequence[Event], keymap: Keymap) -> list[Span]:
    """One NPC's blows are told together, and any other sentence once, with how often."""
    volleys: dict[_Kind, dict[int, list[int | None]]] = {}
    told: list[Span | _Kind] = []
    crowds = _crowds(content, events)
    for event in events:
        if isinstance(event, ev.Harmed) and _is_in_passing(event) and event.cause in crowds:
            told += filter(None, [crowds[event.cause]])
            crowds[event.cause] = None
        elif isinstance(event, ev.Hurt):
            if (kind := _Kind(event.npc, event.effect)) not in volleys:
                told.append(kind)
            volleys.setdefault(kind, {}).setdefault(event.who, []).append(event.damage)
        else:
            told += _sentences(content, event, keymap)
    counts = Counter(
        sentence
        for each in told
        for sentence in (
            _volleys(content, each, volleys[each]) if isinstance(each, _Kind) else [each]
        )
    )
    return [(words if n == 1 else f"{words} (x{n})", style) for (words, style), n in counts.items()]


def _is_in_passing(event: ev.Harmed) -> bool:
    return event.npc is not None and not (event.killed or event.attacker)


def _crowds(content: Content, events: Sequence[Event]) -> dict[str, Span | None]:
    """Words as one sentence the wounds that any one cause has dealt to many NPCs."""
    victims: dict[str, list[ActorTemplate]] = {}
    for event in events:
        if isinstance(event, ev.Harmed) and event.npc and _is_in_passing(event):
            victims.setdefault(event.cause, []).append(event.npc)
    sentences: dict[str, Span | None] = {}
    for cause, npcs in victims.items():
        if len(npcs) > _TOLD_APART:
            kinds = [*{npc.name: npc for npc in npcs}.values()]
            few = len(kinds) <= _TOLD_APART
            who = listed([*map(the, kinds)]) if few else f"{the(kinds[0])} and others"
            what = wording.cause(content, cause)
            if wording.is_status(content, cause):
                words = f"{who} (x{len(npcs)}) take damage while {what}."
            else:
                words = f"{what} hurt{'s' * (not is_plural(what))} {who} (x{len(npcs)})."
            sentences[cause] = capital(words), PLAIN
    return sentences


def _volleys(content: Content, kind: _Kind, blows: dict[int, list[int | None]]) -> list[Span]:
    """Tells each NPC's blows apart, unless there is a crowd of them."""
    name = the(kind.npc)
    if len(blows) > _TOLD_APART:
        total = sum(damage or 0 for each in blows.values() for damage in each)
        return [
            (f"{capital(name)} and {len(blows) - 1} more like it attack you, for {total}.", BAD)
        ]
    names = [capital(name), *[f"Another {name.removeprefix('the ')}"] * (len(blows) - 1)]
    return [_volley(content, n, kind.effect, b) for n, b in zip(names, blows.values(), strict=True)]


def _volley(content: Content, name: str, used: str | None, blows: list[int | None]) -> Span:
    verb = content.effect[used].verb if used else "hits"
    if used and not verb:
        name, verb = f"{name}'s {titled(used)}", "hits"
    hits = [damage for damage in blows if damage is not None]
    if not hits:
        return f"{name} {f'{verb} and ' * (verb != 'hits')}misses you.", DIM
    if not any(hits):
        return f"{name} {verb} you, and does no harm.", DIM
    if len(hits) > 1:
        often = "twice" if len(hits) == 2 else f"{len(hits)} times"
        return f"{name} {verb} you {often}, for {sum(hits)}.", BAD
    return f"{name} {verb} you for {hits[0]}.", BAD


def _harm(content: Content, event: ev.Harmed) -> Span:
    amount = f"{event.damage} {event.element} damage" if event.element else event.damage
    cause = f" ({event.cause})" * (event.killed or event.cause.casefold() != event.element)
    if event.npc is None:
        return f"You take {amount}{cause}.", BAD
    if any(event.cause == player.name for player in content.setting.players):
        amount, cause = f"{amount} more", " (your knack)"
    victim, kills, dies = the(event.npc), *map(conjugated, (content.game.kill, content.game.die))
    if event.attacker:
        deed = f"{kills} {victim}" if event.killed else f"hits {victim} for {event.damage}"
        return f"{capital(the(event.attacker))} {deed}.", PLAIN
    fate = dies if event.killed else f"takes {amount}"
    return f"{capital(victim)} {fate}{cause}.", BOLD if event.killed else PLAIN


def _with_cause(sentence: str, cause: str) -> str:
    return f"{sentence[:-1]} ({cause}){sentence[-1]}" if cause and sentence else sentence


def _change(content: Content, event: ev.StatusChanged) -> Iterator[Span]:
    status, npc = content.status[event.status], event.npc
    usual = f"{'is' if npc else 'You are'} {'' if event.began else 'no longer '}{status.name}."
    table = _NPC_CHANGES if npc else _OWN_CHANGES
    special = (words for ability, words in table.items() if ability in status.abilities)
    words = next(special, (usual, usual))[not event.began]
    if not (status.hidden or status.quiet):
        yield f"{capital(the(npc))} {words}" if npc else _with_cause(words, event.cause), WARNING


def _sentences(content: Content, event: Event, keymap: Keymap) -> Iterator[Span]:
    match event:
        case ev.Refused(reason, tile):
            yield refusal(reason, keymap, tile)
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
                (f"{capital(the(npc))} heals {amount}.", WARNING)
                if npc
                else (_with_cause(f"You heal {amount}.", cause), GOOD)
            )
        case ev.Handled(npc, handling, stack) if npc:
            name = the(stack[0].template)
            yield f"{capital(the(npc))} {_NPC_HANDLING[handling]} {name}.", WARNING
        case ev.Handled():
            yield (
                _own_handling(content, event, keymap),
                WARNING if event.handling is Handling.LEFT else PLAIN,
            )
        case ev.Harmed():
            yield _harm(content, event)
        case ev.StatusChanged():
            yield from _change(content, event)
        case ev.Woke(npc):
            yield f"{capital(the(npc))} wakes.", WARNING
        case ev.Affected(npc, _, words, cause):
            yield (
                (f"{capital(the(npc))} {words}", WARNING)
                if npc
                else (_with_cause(words, cause), PLAIN)
            )
        case ev.Said(words):
            yield words, WARNING
        case ev.Noticed(tile):
            if line := tile.description.partition("\n\n")[0]:
                yield f"{capital(tile.name)}: {' '.join(line.split())}", NEWS
        case ev.Marked(npc, effect, on_player):
            who = f"{capital(the(npc))} readies" if npc else "You ready"
            advice = " Get off the marked cells!" * on_player
            yield f"{who} {titled(effect)}.{advice}", ALARM if on_player else WARNING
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
                names = capital(listed([name + f" (x{n})" * (n > 1) for name, n in kinds]))
                yield f"{names} {'follows' if len(followers) == 1 else 'follow'} you.", ALARM
            yield from (
                [(" ".join(region.description.split()), PLAIN)]
                if region and region.description
                else ()
            )
            if hinted:
                yield "These dark caves are a lair. Hints tell what is one tunnel away.", WARNING
        case ev.Shortfall(of_npcs, wanted, placed):
            asked = counted(wanted, "NPC" if of_npcs else "object")
            yield f"Only {placed} of {asked} here: no more entries or cells fit.", WARNING
        case ev.Outcome(won):
            loss = f"You {content.game.die}.", ALARM
            yield ("You win!", GOOD._replace(bold=True)) if won else loss
        case ev.Flew() | ev.Hurt():
            pass
        case _:
            assert_never(event)


def _own_handling(content: Content, event: ev.Handled, keymap: Keymap) -> str:
    item = event.item
    name, several = the(item.template), is_plural(item.template.name)
    match event.handling:
        case Handling.PICKED_UP if item.type is ObjectType.KEY:
            return f"You pick up {name}."
        case Handling.PICKED_UP if item.type is ObjectType.PRIZE:
            return f"You have {name}! {goal(content, [item.template])}"
        case Handling.OFFERED if item.type is ObjectType.PRIZE and not item.has_terms:
            return f"Here is {name}. {keymap.key(Action.PICK_UP)} takes it, for good."
        case Handling.OFFERED:
            offer = terms(item.value if item.sale else None, item.lot != 0)
            numbers = f" ({words})" if (words := summary(content, item)) else ""
            take = f"Press {keymap.key(Action.PICK_UP)} to take it."
            ware = one(item.template.name) if several else name
            return f"Here is {ware}{numbers}. {offer} {take}"
        case Handling.BOUGHT:
            return f"You pay {item.value} gold."
        case Handling.FORGONE:
            return f"The {'others are' if event.stack[1:] else 'other is'} gone."
        case Handling.SET:
            return f"You set {name} in {the(event.stack[1].template)}."
        case Handling.BECAME:
            new = one(event.stack[1].template.name)
            return f"{capital(name)} turn{'s' * (not several)} into {new}."
        case Handling.PICKED_UP if event.index is None:
            return f"You pick up {name}, worth {item.value}."
        case Handling.PICKED_UP:
            hint = ""
            if item.type in SLOTS_FOR:
                hint = f"; {keymap.key(Action.FILL if event.bare else Action.WEAR)} wears it"
            elif item.type is ObjectType.GEM:
                hint = f"; {keymap.key(Action.WEAR)} sets it"
            return f"You pick up {name}{times(event.stack)} (slot {event.index}{hint})."
        case Handling.LEFT:
            numbers = f" ({words})" if (words := summary(content, item)) else ""
            swap = f"{keymap.key(Action.SWAP)} swaps it for something"
            if event.bare:
                swap = f"{keymap.key(Action.FILL)} wears it"
            return f"Your pack is too full for {name}{numbers}: {swap}."
        case Handling.USED if item.type is ObjectType.BOOK and (words := summary(content, item)):
            return f"You read {name}: {words}, for good."
        case Handling.TAKEN_OFF:
            return f"You take off {name} (slot {event.index})."
        case Handling.USED if is_hurled(content, item.template):
            return f"You hurl {name}."
        case Handling.USED:
            return f"You {_VERBS.get(item.type, 'read')} {name}."
        case Handling.SPENT | Handling.THROWN:
            return _OWN_HANDLING[event.handling].format(name)
    return _OWN_HANDLING[event.handling].format(name + times(event.stack))
