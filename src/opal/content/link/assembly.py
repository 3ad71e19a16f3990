"""Makes `Content` of the entries in use, and fills in from the basics what they leave out."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple, cast

from opal.content.link.layers import LayerStack
from opal.content.link.references import references_in
from opal.content.model import templates
from opal.content.model.pack import Content, Setting
from opal.content.parse import fields
from opal.content.parse.entries import Entry


class LinkedPack(NamedTuple):
    """The content of a pack, with the entries behind it."""

    content: Content
    entries: list[Entry]  # Those that it is made of, less the stock that nothing uses.


def assemble(stack: LayerStack, title: str) -> LinkedPack:
    """Makes content of the entries that are in use. `title` names a game that has no GAME."""
    entries = [each for each in stack.entries() if each.template and each not in stack.fallbacks]
    kinds = {entry.kind.key for entry in entries}
    entries += [entry for entry in stack.fallbacks if entry.kind.key not in kinds]
    games = [game for game in stack.game_with("ON") if game.template]
    unused = _unused_stock(entries + games, stack)
    by_kind: defaultdict[str, list[Any]] = defaultdict(list)
    # A pack's own entries keep their places, and it gains no object that it can never have.
    for entry in sorted(entries, key=lambda entry: entry in stack.stock):
        if not (entry.kind is fields.OBJECTS and entry in unused):
            _respell_effect(entry, stack)
            by_kind[entry.kind.key].append(_with_defaults(entry, stack))
    game = _merged_game(stack, title)
    symbols = {each.tag: each.name for each in game.symbols}
    objects = [
        replace(each, symbol=symbols[each.type]) if each.type in symbols else each
        for each in by_kind["obj"]
    ]
    setting = Setting(
        game=game,
        players=tuple(by_kind["player"]),
        statuses=tuple(by_kind["status"]),
        effects=tuple(by_kind["effect"]),
        regions=tuple(by_kind["region"]),
        tiles=tuple(replace(tile, rank=rank) for rank, tile in enumerate(by_kind["tile"])),
        vaults=tuple(by_kind["vault"]),
        counters=tuple(by_kind["counter"]),
        modes=tuple(by_kind["mode"]),
    )
    content = Content(tuple(by_kind["npc"]), tuple(objects), setting)
    return LinkedPack(content, [entry for entry in entries + games if entry not in unused])


def _unused_stock(entries: list[Entry], stack: LayerStack) -> set[Entry]:
    """Returns the basics' tiles and objects to which no other entry leads."""
    unused = stack.stock.copy()
    used = [entry for entry in entries if entry not in unused]
    for entry in used:
        named = [stack.find(kind, name) for kind, name, _ in references_in(entry)]
        for found in [*named, _door_of(entry, stack)]:
            if found in unused:
                unused.remove(found)
                used.append(found)
    return unused


def _door_of(region: Entry, stack: LayerStack) -> Entry | None:
    """Returns the tile of a region's first kind of door: its own, or else the basics' region's."""
    if not (first := region.values.get("doors", [None])[0]):
        return None
    name = first.name or stack.fallback(fields.REGIONS).values["doors"][0].name
    return stack.find(fields.TILES, name)


def _respell_effect(entry: Entry, stack: LayerStack) -> None:
    """Spells `effect` as the effect's own entry does, since programs compare it with that."""
    if isinstance(template := entry.template, templates.EntityTemplate) and template.effect:
        effect = stack.find(fields.EFFECTS, template.effect)
        if effect and effect.name != template.effect:
            entry.template = replace(template, effect=effect.name)


def _with_defaults(entry: Entry, stack: LayerStack) -> templates.NamedTemplate | None:
    """Returns an entry's template, with the basics' door for a region and numbers for a player."""
    # Both are built from values, since a game needs the basics' own even if they are out of use.
    if entry.kind is fields.REGIONS:
        first, *others = entry.values.get("doors", [templates.DoorChance()])
        door = _door_of(entry, stack)
        first = replace(first, name=door.name) if door and door.template else templates.DoorChance()
        return fields.REGIONS.build(entry.values | {"doors": (first, *others)})
    if entry.kind is fields.PLAYERS:
        usual = stack.fallback(fields.PLAYERS).values
        return fields.PLAYERS.build(usual | {"description": ""} | entry.values)
    return entry.template


def _merged_game(stack: LayerStack, title: str) -> templates.GameTemplate:
    basic, *others = stack.games
    values: dict[str, Any] = basic.values | {"name": title, "description": ""}
    for game in others:
        # One that is skipped still has its name, so that its scores aren't taken for its base's.
        values |= game.values if game.template else {"name": game.name or title}
    for keyword in ("ON", "LOOKS"):  # Only those in force have been checked.
        if not all(game.template for game in stack.game_with(keyword)):
            values.pop(fields.GAMES.fields[keyword].attribute, None)
    merged = fields.GAMES.build(values | {"base": "", "removals": ()})
    return cast(templates.GameTemplate, merged)
