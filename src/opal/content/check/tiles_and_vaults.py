"""Finds what can't work in a tile or a vault, and the fields that do nothing for one."""

from collections.abc import Iterator, Sequence

from opal.content.link.layers import LayerStack
from opal.content.model import vault_map, vocabulary
from opal.content.model.templates import LegendLine, ObjectTemplate, TileTemplate, VaultTemplate
from opal.content.model.vocabulary import Blockable, LegendKind, ObjectType, Offer, TileTriggerEvent
from opal.content.parse.entries import Entry
from opal.content.parse.readers.map_rows import span_of_symbol
from opal.content.problems import Span


def check_entry(entry: Entry) -> None:
    """Reports what is wrong with a tile or a vault, whatever else the pack holds."""
    if isinstance(entry.template, TileTemplate):
        for key, message in _tile_warnings(entry.template):
            entry.report.warn(entry.spans[key], message)
    elif isinstance(entry.template, VaultTemplate):
        rows = entry.template.rows
        check_map(entry, rows, entry.template.legend)
        if entry.template and set("".join(rows)).isdisjoint(vault_map.ENTRANCES):
            way_in, solid = vault_map.WAY_IN, vault_map.SOLID
            advice = f"draw a way in as {way_in}, and walls as spaces or {solid}"
            entry.report.warn(entry.spans["MAP"], f"only digging can get into this vault; {advice}")


def check_links(entry: Entry, stack: LayerStack) -> None:
    """Reports what is wrong with a tile or a vault, given the entries that it names."""
    if isinstance(entry.template, TileTemplate):
        _check_lock(entry, entry.template, stack)
    elif isinstance(entry.template, VaultTemplate):
        _check_seals(entry, entry.template, stack)
    _check_prices(entry, stack)


def _tile_warnings(tile: TileTemplate) -> Iterator[tuple[str, str]]:
    """Yields a keyword and a warning for each field of a tile that does nothing."""
    answers_bump = TileTriggerEvent.BUMP in tile.triggers_by_event
    if tile.then and tile.lasts is None:
        yield "THEN", "THEN does nothing on a tile that never goes; add, say, LASTS 5"
    if tile.dry and (tile.cost == 1 or tile.airborne):
        yield "DRY", "DRY does nothing, unless a tile on the ground has a COST; delete it"
    if answers_bump and not tile.solid:
        yield "ON", "only a tile that is in the way gets a BUMP; add BLOCKS WALK"
    if tile.needs and not answers_bump:
        lack = "a line" if tile.solid else "BLOCKS WALK and a line"
        yield "NEEDS", f"NEEDS does nothing without {lack} such as ON BUMP: BECOME open door"


def _check_lock(entry: Entry, tile: TileTemplate, stack: LayerStack) -> None:
    """Refuses a lock that could leave the player without the key to another."""
    key, bump = stack.template(ObjectTemplate, tile.needs), TileTriggerEvent.BUMP
    if not (key and bump in tile.triggers_by_event):
        return
    opens = any(step.verb == "BECOME" and not step.nearby for step in tile.sure_steps(bump))
    if key.type is ObjectType.KEY and not opens:
        advice = "add a line such as ON BUMP: BECOME open door"
        entry.refuse(entry.spans["NEEDS"], f"this could use up key after key; {advice}")
    elif key.type in (*vocabulary.USABLE_TYPES, ObjectType.AMMUNITION, ObjectType.GOLD):
        advice = "name a KEY, or something to wear"
        entry.refuse(entry.spans["NEEDS"], f"{key.name} could be spent before then; {advice}")


def check_map(entry: Entry, rows: Sequence[str], legend: Sequence[LegendLine]) -> None:
    """Reports what is wrong with the symbols of a MAP, or with its WHERE lines."""
    for x, y, message in vault_map.symbol_errors(rows, legend):
        entry.refuse(_span_in_map(entry, x, y, rows), message)
    in_map, with_npc = set("".join(rows)), set()
    for line, span in ((value[0], span) for key, value, span in entry.lines if key == "WHERE"):
        has_npc = any(option.kind is LegendKind.NPC for option in line.options)
        if has_npc and line.symbol in with_npc:
            entry.refuse(span, f"{line.symbol} has an NPC already, and a cell holds one; use OR")
        elif line.symbol not in in_map and "WHERE" not in entry.inherited:
            entry.report.warn(span.part(0, 1), f"the MAP has no {line.symbol}; delete this line")
        if has_npc:
            with_npc.add(line.symbol)


def _span_in_map(entry: Entry, x: int, y: int, rows: Sequence[str]) -> Span:
    """Returns the place of a symbol, or that of the LIKE line if the map is another entry's."""
    keyword = entry.spans["MAP"]
    if "MAP" in entry.inherited:
        return keyword
    return span_of_symbol(keyword, x, y, rows, entry.report)


def _check_seals(entry: Entry, vault: VaultTemplate, stack: LayerStack) -> None:
    """Warns of an object behind a lock or an airtight tile that can be stepped round."""
    if any(game.values.get("moves") == 4 for game in stack.game_with("MOVES")):
        return
    seals, furniture, loot = set[str](), set[str](), set[str]()
    for line in vault.legend:
        option = line.options[0]
        tile = stack.template(TileTemplate, option.name) if option.kind is LegendKind.TILE else None
        if option.kind is LegendKind.OBJ:
            loot.add(line.symbol)
        elif tile and tile.solid:
            (seals if tile.needs or Blockable.AIR in tile.blocks else furniture).add(line.symbol)
    leaks = vault_map.diagonal_leaks(vault.rows, seals, furniture) if seals and loot else ()
    if exposed := [(x, y) for x, y in leaks if vault.rows[y][x] in loot]:
        span = _span_in_map(entry, *min(exposed), vault.rows)
        message = "a diagonal step gets round the tiles that shut this in; fill the corner with X"
        entry.report.warn(span, message)


def _check_prices(entry: Entry, stack: LayerStack) -> None:
    for key, value, span in entry.lines:
        for option in value[0].options if key == "WHERE" and Offer.SALE in value[0].offers else ():
            ware = None if option.is_random else stack.template(ObjectTemplate, option.name)
            if ware and not ware.value:
                entry.report.warn(span, f"{ware.name} would cost nothing; give it a VAL")
