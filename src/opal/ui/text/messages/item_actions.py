"""Messages for picking up, wearing, using and dropping objects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.vocabulary import USABLE_TYPES, ObjectType
from opal.core.english import capitalize, with_the
from opal.engine.actions import PickUp, Wear
from opal.engine.actions.equipment import check_wearing
from opal.engine.effects.item_effects import is_bomb
from opal.engine.events import Event, Handled, Handling, Identified, Reason
from opal.engine.knowledge.view import View
from opal.engine.model.item import Item
from opal.engine.model.looks import UnknownObject
from opal.engine.name_forms import is_plural
from opal.terminal.frame import PLAIN, Span
from opal.ui.glyphs import ALARM, NEWS, WARNING
from opal.ui.keymap import Action, Keymap, pack_keys
from opal.ui.text.describe.objects import kind_summary, offer_terms, summary
from opal.ui.text.goals import goal
from opal.ui.text.phrases import an_item, stack_size, subject, the_item, use_verb

_PLAYER_MESSAGES = {
    Handling.PASSED: "You stand over {}.",
    Handling.UNLOCKED: "You use {}.",
    Handling.THROWN: "You throw {}.",
    Handling.DROPPED: "You drop {}.",
    Handling.DESTROYED: "You destroy {}.",
    Handling.WORN: "You equip {}.",
    Handling.SPENT: "You have used up {}.",
}
_NPC_VERBS = {
    Handling.PICKED_UP: "picks up",
    Handling.DROPPED: "drops",
    Handling.STOLEN: "steals",
    Handling.DESTROYED: "destroys",
}


def message(content: Content, event: Handled, keymap: Keymap, view: View | None) -> Span:
    """Returns the message for an object that was picked up, used, dropped or the like."""
    if event.npc:
        verb = _NPC_VERBS[event.handling]
        return f"{subject(event.npc)} {verb} {the_item(event.item)}.", WARNING
    style = WARNING if event.handling is Handling.LEFT else PLAIN
    return _player_message(content, event, keymap, view), style


def as_they_seemed(events: Sequence[Event]) -> list[Event]:
    """Returns events in which an object goes by its old name, up to the news of what it is.

    The news then has no need to give that name again.
    """
    told = [*events]
    news_at: dict[int, tuple[int, Identified]] = {}  # By the object's id.
    for index, event in reversed([*enumerate(events)]):
        if isinstance(event, Identified):
            news_at[event.item.id] = index, event
        elif isinstance(event, Handled) and event.item.id in news_at:
            later, news = news_at[event.item.id]
            told[index] = replace(event, stack=(_before(news), *event.stack[1:]))
            told[later] = replace(news, look="")
    return told


def _before(news: Identified) -> Item:
    item = news.item
    kind = UnknownObject(name=news.look, type=item.type) if news.look else item.template
    return replace(item, template=kind, identified=False)


def identified_messages(event: Identified) -> Iterator[Span]:
    """Yields the messages for learning the kind of an object, its plus and its curse."""
    item, who = event.item, capitalize(with_the(event.look)) if event.look else "It"
    yield f"{who} {'are' if is_plural(who) else 'is'} {an_item(item).removeprefix('some ')}.", NEWS
    if item.cursed:
        yield "It is cursed!", ALARM
    elif item.template.cursed and not item.template.plus:
        yield "It is not cursed.", PLAIN


def fits_bare_slot(view: View, item: Item) -> bool:
    """Says whether an object could be worn with nothing taken off, and without killing."""
    slot = view.kit.slot_for(item)
    return slot not in view.kit.equipment and not check_wearing(view.situation, item, slot)


def _how_to_try(view: View, item: Item, keymap: Keymap) -> str:
    """Advises the key that puts on a carried object, if it can be put on, or tries it."""
    if item.template.is_unknown and item.type in USABLE_TYPES:
        return f"; {keymap.key(Action.USE)} tries it"
    own = (c for c in Wear.candidates(view.situation) if view.kit.carried[c.index].id == item.id)
    if all(map(view.refusal, own)):
        return ""
    if item.type is ObjectType.GEM:
        return f"; {keymap.key(Action.WEAR)} sets it"
    return f"; {keymap.key(Action.FILL if fits_bare_slot(view, item) else Action.WEAR)} wears it"


def advice_underfoot(view: View, event: Handled, keymap: Keymap) -> str:
    """Says how to take an object that the player has stepped onto and is still standing on."""
    item = event.item
    if event.handling not in (Handling.LEFT, Handling.OFFERED) or item not in view.underfoot:
        return ""
    refused = view.refusal(PickUp(view.underfoot.index(item)))
    if refused and refused.reason is Reason.TOO_DEAR:
        return f"You have {view.kit.gold} gold."
    if not refused:
        for_good = ", for good" if item.type is ObjectType.PRIZE else ""
        return f"Press {keymap.key(Action.PICK_UP)} to take it{for_good}."
    if fits_bare_slot(view, item) and not item.on_offer:
        return f"{keymap.key(Action.FILL)} wears it."
    return f"{keymap.key(Action.SWAP)} swaps it for something."


def other_choices(view: View, event: Handled) -> str:
    """Names the known objects that could be had instead of one that has been stepped onto."""
    if event.handling is not Handling.OFFERED or event.item not in view.underfoot:
        return ""
    others = []
    for pile in (view.piles[cell] for cell in view.rivals):
        price = "" if pile.price is None else f" for {pile.price} gold"
        others.append(f"{pile.top.name} ({kind_summary(view.content, pile.top)}){price}")
    return f"Or: {'; '.join(others)}." if others else ""


def _summary_in_brackets(content: Content, item: Item) -> str:
    return f" ({words})" if (words := summary(content, item)) else ""


def _player_message(content: Content, event: Handled, keymap: Keymap, view: View | None) -> str:
    item = event.item
    name, plural = the_item(item), is_plural(item.template.name)
    place = "" if event.index is None else pack_keys(content)[event.index]
    match event.handling:
        case Handling.PICKED_UP if item.type is ObjectType.KEY:
            return f"You pick up {name}."
        case Handling.PICKED_UP if item.type is ObjectType.PRIZE:
            next_step = goal(content, [item.template]).replace(name, "them" if plural else "it", 1)
            return f"You have {name}! {next_step}"
        case Handling.OFFERED if item.type is ObjectType.PRIZE and not item.has_terms:
            return f"Here is {name}."
        case Handling.OFFERED:
            offered = an_item(item) if plural else name
            return f"Here is {offered}{_summary_in_brackets(content, item)}. {offer_terms(item)}"
        case Handling.BOUGHT:
            return f"You pay {item.value} gold."
        case Handling.FORGONE:
            return f"The {'others are' if len(event.stack) > 1 else 'other is'} gone."
        case Handling.SET:
            return f"You set {name} in {the_item(event.stack[1])}."
        case Handling.BECAME:
            verb = "turn" if plural else "turns"
            return f"{capitalize(name)} {verb} into {an_item(event.stack[1])}."
        case Handling.PICKED_UP if event.index is None:
            return f"You pick up {name}, worth {item.value}."
        case Handling.PICKED_UP:
            hint = _how_to_try(view, item, keymap) if view else ""
            return f"You pick up {name}{stack_size(event.stack)} (slot {place}{hint})."
        case Handling.LEFT:
            return f"Your pack is too full for {name}{_summary_in_brackets(content, item)}."
        case Handling.USED if item.type is ObjectType.BOOK and (words := summary(content, item)):
            return f"You read {name}: {words}, for good."
        case Handling.WORN if min(item.defence, item.speed) < 0:  # Its price may go unnoticed.
            return f"You equip {name}{_summary_in_brackets(content, item)}."
        case Handling.TAKEN_OFF:
            return f"You take off {name} (slot {place})."
        case Handling.USED if is_bomb(content, item.template):
            return f"You hurl {name}."
        case Handling.USED:
            return f"You {use_verb(content, item.template)} {name}."
        case Handling.SPENT | Handling.THROWN:
            return _PLAYER_MESSAGES[event.handling].format(name)
    return _PLAYER_MESSAGES[event.handling].format(name + stack_size(event.stack))
