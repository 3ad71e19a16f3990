"""Finds what can't work in a tile or a vault, and fields that do nothing for one."""

from collections import Counter
from collections.abc import Iterator

from opal.content.check.effect_cycles import Finder
from opal.content.model import vault_map
from opal.content.model.steps import ConditionKind, Trigger, UserStat
from opal.content.model.templates import ObjectTemplate, TileTemplate, VaultTemplate
from opal.content.model.vocabulary import (
    TILE_EVENTS_WITH_ACTOR,
    USABLE_TYPES,
    Blockable,
    LegendKind,
    ObjectType,
    Offer,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.content.parse.entries import Entry
from opal.content.parse.fields import OBJECTS, TILES
from opal.content.parse.map_rows import span_of_symbol
from opal.core.english import join_words

EVENTS_OF_TILES = (*TileTriggerEvent, TriggerEvent.TURN)
_NEED_A_BODY = ("LEAP", "SHOOT", "STEAL", "SWAP", "TAME")
_OF_AN_ACTOR = (ConditionKind.BELOW, ConditionKind.IF, ConditionKind.IF_TARGET)


def check_entry(entry: Entry) -> None:
    """Reports what is wrong with an entry's use of floors, whatever else the pack holds."""
    for key, value, place in entry.lines:
        if key == "ON" and (fault := _fault_in_trigger(entry, value[0])):
            entry.refuse(place, fault)
    if isinstance(entry.template, TileTemplate):
        for key, message in _idle_fields(entry.template):
            entry.report.warn(entry.spans[key], message)
    elif isinstance(entry.template, VaultTemplate):
        _check_vault(entry, entry.template)


def _fault_in_trigger(entry: Entry, trigger: Trigger) -> str | None:
    (step,), event = trigger.steps, trigger.event
    if entry.kind is not TILES:
        if event in TileTriggerEvent.__members__:
            return f"only a tile has ON {event}; try ON TURN, with IN and a tile"
        return None
    if not trigger.element and event not in EVENTS_OF_TILES:
        return f"a tile has no ON {event}; use {join_words([*EVENTS_OF_TILES, 'an element'], 'or')}"
    if step.verb in _NEED_A_BODY:
        return f"a tile can't {step.verb}; only the player or an NPC can"
    if step.amount == (UserStat.DAM,):
        return "a tile has no DAM; write a number"
    for condition in trigger.conditions:
        if condition.kind in _OF_AN_ACTOR and event not in TILE_EVENTS_WITH_ACTOR:
            return f"{condition.kind} is about an actor, and ON {event} has none; use ON STAND"
    return None


def _idle_fields(tile: TileTemplate) -> Iterator[tuple[str, str]]:
    if tile.then and tile.lasts is None:
        yield "THEN", "THEN does nothing on a tile that never goes; add, say, LASTS 5"
    if tile.dry and (tile.cost == 1 or tile.airborne):
        yield "DRY", "DRY does nothing, unless a tile on the ground has a COST; delete it"
    if TileTriggerEvent.BUMP in tile.triggers_by_event and not tile.solid:
        yield "ON", "only a tile that is in the way gets a BUMP; add BLOCKS WALK"
    if tile.needs and TileTriggerEvent.BUMP not in tile.triggers_by_event:
        lines = "BLOCKS WALK and " * (not tile.solid) + "a line such as ON BUMP: BECOME open door"
        yield "NEEDS", f"NEEDS does nothing without {lines}"


def _check_vault(entry: Entry, vault: VaultTemplate) -> None:
    for x, y, message in vault_map.symbol_errors(vault.rows, vault.legend):
        entry.refuse(span_of_symbol(entry.spans["MAP"], x, y, vault.rows, entry.report), message)
    drawn, npcs = set("".join(vault.rows)), Counter[str]()
    if entry.template and drawn.isdisjoint(vault_map.ENTRANCES):
        advice = f"draw a way in as {vault_map.WAY_IN}, and walls as spaces or {vault_map.SOLID}"
        entry.report.warn(entry.spans["MAP"], f"only digging can get into this vault; {advice}")
    for key, value, place in entry.lines:
        if key != "WHERE":
            continue
        symbol = value[0].symbol
        npcs[symbol] += any(each.kind is LegendKind.NPC for each in value[0].options)
        if npcs[symbol] > 1:
            entry.refuse(place, f"{symbol} has an NPC already, and a cell holds one; use OR")
            npcs[symbol] = 1
        elif symbol not in drawn:
            entry.report.warn(place.part(0, 1), f"the MAP has no {symbol}; delete this line")


def check_links(entry: Entry, find: Finder) -> None:
    """Reports what is wrong with the objects that a tile or a vault names."""
    if (
        isinstance(tile := entry.template, TileTemplate)
        and TileTriggerEvent.BUMP in tile.triggers_by_event
    ):
        _check_lock(entry, tile, find)
    elif isinstance(vault := entry.template, VaultTemplate):
        _check_seals(entry, vault, find)
    for key, value, place in entry.lines:
        sold = value[0].options if key == "WHERE" and Offer.SALE in value[0].offers else ()
        for ware in filter(None, (find(OBJECTS, each.name) for each in sold if not each.is_random)):
            if isinstance(ware.template, ObjectTemplate) and not ware.template.value:
                entry.report.warn(place, f"{ware.name} would cost nothing; give it a VAL")


def _check_seals(entry: Entry, vault: VaultTemplate, find: Finder) -> None:
    """Warns of an object behind a lock or an airtight tile that can be stepped round."""
    seals, furniture, loot = set[str](), set[str](), set[str]()
    for meaning in vault.legend:
        filling = meaning.options[0]
        found = find(TILES, filling.name) if filling.kind is LegendKind.TILE else None
        if filling.kind is LegendKind.OBJ:
            loot.add(meaning.symbol)
        elif found and isinstance(tile := found.template, TileTemplate) and tile.solid:
            (seals if tile.needs or Blockable.AIR in tile.blocks else furniture).add(meaning.symbol)
    leaks = vault_map.diagonal_leaks(vault.rows, seals, furniture) if seals and loot else ()
    if places := [(x, y) for x, y in leaks if vault.rows[y][x] in loot]:
        entry.report.warn(
            span_of_symbol(entry.spans["MAP"], *min(places), vault.rows, entry.report),
            "a diagonal step gets round the tiles that shut this in; fill the corner with X",
        )


def _check_lock(entry: Entry, tile: TileTemplate, find: Finder) -> None:
    """Refuses a lock that could leave the player without the key to another."""
    found = find(OBJECTS, tile.needs)
    if not (found and isinstance(key := found.template, ObjectTemplate)):
        return
    sure = (t for t in tile.triggers_by_event[TileTriggerEvent.BUMP] if t.always_fires)
    changes = any(step.verb == "BECOME" and not step.nearby for t in sure for step in t.steps)
    if key.type is ObjectType.KEY and not changes:
        advice = "add a line such as ON BUMP: BECOME open door"
        entry.refuse(entry.spans["NEEDS"], f"this could use up key after key; {advice}")
    elif key.type in USABLE_TYPES or key.type in (ObjectType.AMMUNITION, ObjectType.GOLD):
        advice = "name a KEY, or something to wear"
        entry.refuse(entry.spans["NEEDS"], f"{key.name} could be spent before then; {advice}")
