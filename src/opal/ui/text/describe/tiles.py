"""Describes tiles: what they block, what they cost to cross, and their triggers."""

from collections.abc import Iterator

from opal.content.model.pack import Content
from opal.content.model.steps import Trigger
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import (
    TILE_EVENTS_WITH_ACTOR,
    Blockable,
    ObjectType,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.core.english import count_noun, join_words
from opal.engine.effects.describe import IT, YOU, Noun, Phrasing
from opal.engine.name_forms import a_or_an
from opal.ui.text.describe.effects import EACH_TURN, trigger_sentence
from opal.ui.text.phrases import duration, times

_BLOCKED = {
    Blockable.WALK: "the way",
    Blockable.SIGHT: "sight",
    Blockable.SHOT: "shots",
    Blockable.AIR: "whatever spreads",
}
_OPENINGS: dict[str, str] = {
    TileTriggerEvent.ENTER: "When you enter it",
    TileTriggerEvent.STAND: f"{EACH_TURN} that you are in it",
    TileTriggerEvent.BUMP: "When you walk into it",
    TileTriggerEvent.CLOSE: "When you close it",
    TileTriggerEvent.DIG: "When it is dug",
    TriggerEvent.TURN: EACH_TURN,
}
INERT = "It does nothing by itself."
_OCCUPANT = Noun("anyone in it")


def tile_text(content: Content, tile: TileTemplate) -> str:
    """Returns a paragraph on all that a tile does."""
    triggers = filter(None, (_trigger_text(content, trigger) for trigger in tile.triggers))
    return " ".join([*_facts(content, tile), *triggers]) or INERT


def _facts(content: Content, tile: TileTemplate) -> Iterator[str]:
    if tile.hidden:
        guise, until = ("rock", "dug") if tile.solid else ("floor", "set off")
        yield f"It passes for {guise} until it is shown or {until}."
    if tile.blocks:
        yield f"It blocks {join_words([w for what, w in _BLOCKED.items() if what in tile.blocks])}."
    if tile.cost > 1:
        yield f"A step onto it takes {times(tile.cost)} as long."
    acts_on_walkers = {TileTriggerEvent.ENTER, TileTriggerEvent.STAND} & {*tile.triggers_by_event}
    if not tile.airborne and (tile.cost > 1 or acts_on_walkers):
        yield f"It does nothing to those who fly{' or swim' if tile.liquid else ''}."
    if tile.light:
        yield f"It lights all within {count_noun(tile.light, 'cell')}."
    if tile.spread:
        yield f"It spreads a cell a turn, for {count_noun(tile.spread, 'cell')}."
    if lasts := tile.lasts:
        leaves = f", and leaves {content.tile[tile.then].name}" if tile.then else ""
        yield f"It lasts {duration(max(1, lasts.least), max(1, lasts.most))}{leaves}."
    if tile.needs:
        key = content.obj.find(tile.needs)
        used_up = ", which is used up" if key and key.type is ObjectType.KEY else ""
        yield f"It needs {a_or_an(key or tile.needs)}{used_up}."


def _trigger_text(content: Content, trigger: Trigger) -> str:
    target = YOU if trigger.event in TILE_EVENTS_WITH_ACTOR else _OCCUPANT
    opening = _OPENINGS.get(trigger.event, f"When {trigger.event} touches it")
    return trigger_sentence(opening, Phrasing(content, IT, target, occupant=_OCCUPANT), trigger)
