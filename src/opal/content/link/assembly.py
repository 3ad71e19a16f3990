"""Makes content of linked entries, and fills in what they leave out from the basics."""

from dataclasses import replace
from typing import Any, NamedTuple

from opal.content.check.names import names_in
from opal.content.link.layers import FALLBACKS, LayerStack
from opal.content.model.pack import Content, Setting
from opal.content.model.templates import (
    DoorChance,
    EntityTemplate,
    GameTemplate,
    NamedTemplate,
    RegionTemplate,
)
from opal.content.parse.entries import Entry
from opal.content.parse.fields import (
    EFFECTS,
    KINDS,
    NPCS,
    OBJECTS,
    PLAYERS,
    REGIONS,
    STATUSES,
    TILES,
    VAULTS,
)


class LinkedPack(NamedTuple):
    """The content of a pack, with the entries behind it."""

    content: Content
    entries: list[Entry]  # Those that it is made of, less the stock that nothing uses.


def assemble(stack: LayerStack, title: str) -> LinkedPack:
    """Makes content of the entries that are in use. `title` names a game that has no GAME."""
    entries = [e for e in stack.entries() if e.template and e not in stack.fallbacks]
    lacking = [kind for kind in FALLBACKS if not any(entry.kind is kind for entry in entries)]
    entries += [entry for entry in stack.fallbacks if entry.kind in lacking]
    unused = _unused_stock(entries, stack)
    made: dict[str, Any] = {kind.key: [] for kind in KINDS}
    # A pack's own entries keep their places, and it gains no object that it can never have.
    for entry in sorted(entries, key=stack.stock.__contains__):
        if entry.kind is OBJECTS and entry in unused:
            continue
        _respell_effect(entry, stack)
        made[entry.kind.key].append(_filled_in(entry, stack))
    made[TILES.key] = [replace(tile, rank=rank) for rank, tile in enumerate(made[TILES.key])]
    others = (
        tuple(made[kind.key]) for kind in (PLAYERS, STATUSES, EFFECTS, REGIONS, TILES, VAULTS)
    )
    setting = Setting(_game(stack, title), *others)
    content = Content(made[NPCS.key], made[OBJECTS.key], setting)
    return LinkedPack(content, [entry for entry in entries if entry not in unused])


def _unused_stock(entries: list[Entry], stack: LayerStack) -> set[Entry]:
    """Returns the basics' tiles and objects to which no other entry leads."""
    unused = stack.stock.copy()
    users = [entry for entry in entries if entry not in unused]
    for entry in users:
        named = [stack.find(kind, mention.name) for kind, mention, _ in names_in(entry)]
        for found in filter(None, [*named, _door_of(entry, stack)]):
            if found in unused:
                unused.remove(found)
                users.append(found)
    return unused


def _door_of(region: Entry, stack: LayerStack) -> Entry | None:
    """Returns the tile for a region's doorways: its own, or else that of the basics' region."""
    if not (doors := region.values.get("doors")):
        return None
    usual = next(each for each in stack.fallbacks if each.kind is REGIONS)
    return stack.find(TILES, doors.name or usual.values["doors"].name)


def _respell_effect(entry: Entry, stack: LayerStack) -> None:
    """Programs compare `effect` with a name, so it is spelled as its own entry spells it."""
    if isinstance(template := entry.template, EntityTemplate) and template.effect:
        effect = stack.find(EFFECTS, template.effect)
        if effect and effect.name != template.effect:
            entry.template = replace(template, effect=effect.name)


def _filled_in(entry: Entry, stack: LayerStack) -> NamedTemplate | None:
    if isinstance(region := entry.template, RegionTemplate):
        door = _door_of(entry, stack)
        doors = (
            DoorChance(region.doors.share, door.name) if door and door.template else DoorChance()
        )
        return replace(region, doors=doors)
    if entry.kind is not PLAYERS:
        return entry.template
    usual = next(each for each in stack.fallbacks if each.kind is PLAYERS)
    return PLAYERS.build(usual.values | {"description": ""} | entry.values)


def _game(stack: LayerStack, title: str) -> GameTemplate:
    basic, *others = stack.games
    given: dict[str, Any] = basic.values | {"name": title, "description": ""}
    for game in others:
        # One that is skipped still has its name, so that its scores aren't taken for its base's.
        given |= game.values if game.template else {"name": game.name or title}
    return replace(GameTemplate(**given), base="", removals=())
