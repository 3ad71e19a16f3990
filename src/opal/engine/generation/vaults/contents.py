"""Puts into a vault the tiles, NPCs and objects that its legend calls for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import LegendOption, NpcTemplate, ObjectTemplate, VaultTemplate
from opal.content.model.vocabulary import ANY, RARE, SLOTLESS_TYPES, Ability, LegendKind, Offer
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.core.rng import Rng
from opal.engine.generation.draft import Draft
from opal.engine.generation.vaults.placement import VaultSite
from opal.engine.model.item import Item
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.rules.spawn import claim_unique, draw_template, named_template


class VaultSpawn(NamedTuple):
    """One thing that a vault is to have, with any OR settled."""

    cell: Cell
    option: LegendOption
    offers: frozenset[Offer]

    def is_counted(self, content: Content) -> bool:
        """Says whether it counts toward -n or -o. A key that is free for the taking doesn't."""
        template = named_template(content, self.option)
        is_key = isinstance(template, ObjectTemplate) and content.is_key(template)
        return bool(self.offers) or not is_key


class PlacedVault(NamedTuple):
    """A vault in its place, and all that it is to hold."""

    site: VaultSite
    spawns: list[VaultSpawn]


def resolve_legend(site: VaultSite, rng: Rng) -> PlacedVault:
    """Picks one of the legend's options for each cell of a vault."""
    spawns = [
        VaultSpawn(cell, rng.choice(line.options), line.offers)
        for line in site.vault.legend
        for cell in grid.members(site.cells(line.symbol))
    ]
    return PlacedVault(site, spawns)


def spawns_of(vaults: Sequence[PlacedVault], kind: LegendKind) -> list[VaultSpawn]:
    """Returns the spawns of one kind in some vaults."""
    return [spawn for vault in vaults for spawn in vault.spawns if spawn.option.kind is kind]


def named_in(content: Content, vault: VaultTemplate) -> Iterator[NpcTemplate | ObjectTemplate]:
    """Yields the NPCs and objects that a vault names."""
    return filter(None, (named_template(content, option) for option in vault.legend_options))


def add_tiles(
    content: Content, terrain: TerrainMap, vaults: Sequence[PlacedVault], rng: Rng
) -> None:
    """Adds the tiles of some vaults."""
    cells_by_name: dict[str, list[Cell]] = {}
    for spawn in spawns_of(vaults, LegendKind.TILE):
        cells_by_name.setdefault(spawn.option.name, []).append(spawn.cell)
    for name, cells in cells_by_name.items():
        terrain.put(content.tile[name], grid.set_of(cells), rng)


def add_npcs(draft: Draft, vaults: Sequence[PlacedVault], rng: Rng) -> None:
    """Adds the NPCs of some vaults, bosses first, and no more than -n leaves room for."""
    world, content, limit = draft.world, draft.world.content, draft.world.npc_count
    spawns = [(s, named_template(content, s.option)) for s in spawns_of(vaults, LegendKind.NPC)]
    spawns.sort(key=lambda pair: not (isinstance(pair[1], NpcTemplate) and pair[1].boss))
    for spawn, named in spawns:
        template = named or _draw_npc(draft, spawn.option, rng)
        if not isinstance(template, NpcTemplate):
            continue
        due = [content.npcs[i] for i in draft.spec.required_npcs if i not in world.unique_npcs_made]
        reserved = 0 if template.boss else sum(npc is not template or not npc.unique for npc in due)
        has_room = limit is None or len(draft.floor.npcs) + reserved < limit
        if has_room and claim_unique(world, template):
            npc = draft.add_npc(template, spawn.cell, rng)
            npc.dormant = Ability.SLEEP in template.abilities  # The design may depend on that.


def add_objects(draft: Draft, vaults: Sequence[PlacedVault], rng: Rng) -> int:
    """Adds the objects of some vaults, and returns how many count toward -o."""
    world, content, limit, count = draft.world, draft.world.content, draft.world.object_count, 0
    for vault in vaults:
        lot, names = world.new_id(), set[str]()
        for spawn in spawns_of([vault], LegendKind.OBJ):
            template = named_template(content, spawn.option) or _draw_item(draft, spawn, names, rng)
            is_counted = spawn.is_counted(content)
            reserved = sum(i not in world.unique_objects_made for i in draft.spec.required_objects)
            has_room = not is_counted or limit is None or count + reserved < limit
            if isinstance(template, ObjectTemplate) and has_room and claim_unique(world, template):
                item = Item.roll(world.new_id(), template, rng)
                sale, choice = Offer.SALE in spawn.offers, Offer.CHOICE in spawn.offers
                item = replace(item, sale=sale, lot=lot if choice else 0)
                draft.floor.add_items(spawn.cell, (item,))
                names.add(template.name)
                count += is_counted
    return count


def _draw_npc(draft: Draft, option: LegendOption, rng: Rng) -> NpcTemplate | None:
    """Draws an NPC that is no boss, nor a unique one that is made or kept for elsewhere."""
    spec, npcs = draft.spec, draft.world.content.npcs
    taken = {*draft.world.unique_npcs_made, *spec.withheld_npcs, *spec.required_npcs}
    indices = spawn_pool(npcs, spec.depth, spec.region.name)
    pool = [npcs[i] for i in indices if not (npcs[i].boss or (i in taken and npcs[i].unique))]
    return draw_template(option, pool, rng)


def _draw_item(draft: Draft, spawn: VaultSpawn, used: set[str], rng: Rng) -> ObjectTemplate | None:
    """Draws an object, with a name not yet `used` if it can. It offers no gold or keys unasked."""
    objects = draft.world.content.objects
    taken = {*draft.world.unique_objects_made, *draft.spec.required_objects}
    pool = [objects[i] for i in draft.object_pool if not (i in taken and objects[i].unique)]
    if spawn.offers and spawn.option.name.upper() in (ANY, RARE):
        pool = [each for each in pool if each.type not in SLOTLESS_TYPES]
    unused = [each for each in pool if each.name not in used]
    return draw_template(spawn.option, unused, rng) or draw_template(spawn.option, pool, rng)
