"""Explains a tile in plain English: what it stops, what it costs, and what sets it off."""

from collections.abc import Iterator

from opal.content.pack import Content
from opal.content.steps import Trigger
from opal.content.templates import TileTemplate
from opal.content.words import BY_ACTOR, Blocked, Contact, ObjectType, Occasion
from opal.core.text import counted, listed
from opal.engine.steps.voice import IT, YOU, Noun, Voice, one
from opal.ui.text.entries import EACH_TURN, trigger_sentence
from opal.ui.text.wording import turns

_BLOCKED = {
    Blocked.WALK: "the way",
    Blocked.SIGHT: "sight",
    Blocked.SHOT: "shots",
    Blocked.AIR: "whatever spreads",
}
_OPENINGS: dict[str, str] = {
    Contact.ENTER: "When you enter it",
    Contact.STAND: f"{EACH_TURN} that you are in it",
    Contact.BUMP: "When you walk into it",
    Contact.CLOSE: "When you close it",
    Contact.DIG: "When it is dug",
    Occasion.TURN: EACH_TURN,
}
_OCCUPANT = Noun("anyone in it")


def tile_text(content: Content, tile: TileTemplate) -> list[str]:
    """Returns sentences about all that a tile does."""
    triggers = filter(None, (_trigger_text(content, trigger) for trigger in tile.triggers))
    return [*_facts(content, tile), *triggers] or ["It does nothing by itself."]


def _facts(content: Content, tile: TileTemplate) -> Iterator[str]:
    if tile.blocks:
        yield f"It blocks {listed([w for what, w in _BLOCKED.items() if what in tile.blocks])}."
    if tile.cost > 1:
        times = "twice" if tile.cost == 2 else f"{tile.cost} times"
        yield f"A step onto it takes {times} as long."
    if not tile.airborne and (tile.cost > 1 or {Contact.ENTER, Contact.STAND} & {*tile.on}):
        yield f"It does nothing to those who fly{' or swim' * tile.liquid}."
    if tile.light:
        yield f"It lights all within {counted(tile.light, 'cell')}."
    if tile.spread:
        yield f"It spreads a cell a turn, for {counted(tile.spread, 'cell')}."
    if lasts := tile.lasts:
        leaves = f", and leaves {content.tile[tile.then].name}" if tile.then else ""
        yield f"It lasts {turns(max(1, lasts.least), max(1, lasts.most))}{leaves}."
    if tile.needs:
        key = content.obj.find(tile.needs)
        used_up = ", which is used up" * bool(key and key.type is ObjectType.KEY)
        yield f"It needs {one(key or tile.needs)}{used_up}."


def _trigger_text(content: Content, trigger: Trigger) -> str:
    target = YOU if trigger.event in BY_ACTOR else _OCCUPANT
    opening = _OPENINGS.get(trigger.event, f"When {trigger.event} touches it")
    return trigger_sentence(opening, Voice(content, IT, target, occupant=_OCCUPANT), trigger)
