"""Chooses the vaults of a floor, and puts in each what its legend says."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.spawn_pools import matching_templates
from opal.content.model.templates import (
    EntityTemplate,
    LegendOption,
    NpcTemplate,
    ObjectTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import ANY, RARE, SLOTLESS_TYPES, Ability, LegendKind, Offer
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.core.rng import Rng
from opal.engine.generation import dungeon_plan
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.vaults import tight_fit
from opal.engine.generation.vaults.placement import VaultSite, find_site, is_whole_floor
from opal.engine.generation.vaults.selection import MAX_VAULTS
from opal.engine.model.actor import Actor
from opal.engine.model.floor import Floor
from opal.engine.model.item import Item
from opal.engine.model.terrain import TerrainMap
from opal.engine.model.world import World
from opal.engine.rules.spawn import claim_unique


class VaultSpawn(NamedTuple):
    """One thing that a vault is to have, with any OR settled."""

    cell: Cell
    filling: LegendOption
    offers: frozenset[Offer]


class PlacedVault(NamedTuple):
    """A vault in its place, and all that it is to hold."""

    site: VaultSite
    pieces: list[VaultSpawn]

    def of(self, kind: LegendKind) -> list[VaultSpawn]:
        """Returns the pieces of one kind."""
        return [piece for piece in self.pieces if piece.filling.kind is kind]


def choose(world: World, brief: FloorSpec, banned: Container[str], rng: Rng) -> list[PlacedVault]:
    """Places the vaults that are due and, unless they are packed, as many as the region rolls."""
    if brief.packed:
        chosen = [_furnish(site, rng) for site in tight_fit.pack(world.content, brief.vaults, rng)]
    else:
        chosen = _scatter(world, brief, banned, rng)
    world.used_vaults += [world.content.setting.vaults.index(each.site.vault) for each in chosen]
    return chosen


def _scatter(world: World, brief: FloorSpec, banned: Container[str], rng: Rng) -> list[PlacedVault]:
    content, chosen = world.content, list[PlacedVault]()
    for vault in sorted(brief.vaults, key=lambda each: -len("".join(each.rows))):
        if not (placed := _place(vault, chosen, rng)):
            raise AttemptError(
                vault.name, "there is no room for it and for a corridor to each way in"
            )
        chosen.append(placed)
    vaults, wanted = content.setting.vaults, min(MAX_VAULTS, brief.region.vaults.roll(rng))
    spent = {*world.used_vaults, *dungeon_plan.plan_dungeon(content, world.seed).passed_over}
    pool = [
        vaults[index]
        for index in (content.pool(vaults, brief.depth, brief.region.name) if wanted > 0 else ())
        if index not in spent and vaults[index] not in brief.vaults
        if vaults[index].name not in banned and _can_be_filled(world, brief, vaults[index])
    ]
    for _ in range(3 * MAX_VAULTS):
        if not pool or len(chosen) >= wanted:
            break
        pool.remove(vault := rng.weighted(pool, [each.spawn_weight for each in pool]))
        if (placed := _place(vault, chosen, rng)) and _is_within_counts(
            world, brief, [*chosen, placed]
        ):
            chosen.append(placed)
    return chosen


def _place(vault: VaultTemplate, others: Sequence[PlacedVault], rng: Rng) -> PlacedVault | None:
    sites = [each.site for each in others]
    if sites and any(map(is_whole_floor, [vault, sites[0].vault])):
        return None
    site = find_site(vault, sites, rng)
    return _furnish(site, rng) if site else None


def _furnish(site: VaultSite, rng: Rng) -> PlacedVault:
    pieces = [
        VaultSpawn(cell, rng.choice(meaning.options), meaning.offers)
        for meaning in site.vault.legend
        for cell in grid.members(site.cells(meaning.symbol))
    ]
    return PlacedVault(site, pieces)


def _named(content: Content, filling: LegendOption) -> NpcTemplate | ObjectTemplate | None:
    """Returns the entry that a filling names. A word in capitals for a draw is never a name."""
    if filling.kind is LegendKind.TILE or (filling.name.isupper() and filling.is_random):
        return None
    return (content.npc if filling.kind is LegendKind.NPC else content.obj).find(filling.name)


def named_in(content: Content, vault: VaultTemplate) -> Iterator[EntityTemplate]:
    """Yields the NPCs and objects that a vault names."""
    yield from filter(None, (_named(content, filling) for filling in vault.legend_options))


def _can_be_filled(world: World, brief: FloorSpec, vault: VaultTemplate) -> bool:
    """Says whether all that it names exists, and is not unique and out or spoken for."""
    content = world.content
    out = [content.npcs[index] for index in (*world.unique_npcs_made, *brief.withheld_npcs)]
    gone = [
        content.objects[index] for index in (*world.unique_objects_made, *brief.withheld_objects)
    ]
    return all(
        each.kind is LegendKind.TILE
        or each.is_random
        or _named(content, each) not in (None, *out, *gone)
        for each in vault.legend_options
    )


def _is_spare_key(content: Content, piece: VaultSpawn) -> bool:
    """A key that is free for the taking counts toward no limit."""
    template = _named(content, piece.filling)
    return isinstance(template, ObjectTemplate) and content.is_key(template) and not piece.offers


def _is_within_counts(world: World, brief: FloorSpec, vaults: Sequence[PlacedVault]) -> bool:
    """Says whether -n and -o leave room for some vaults, and for all else that the floor owes."""
    content = world.content
    groups: list[tuple[LegendKind, int | None, list[EntityTemplate]]] = [
        (LegendKind.NPC, world.npc_count, [content.npcs[index] for index in brief.required_npcs]),
        (
            LegendKind.OBJ,
            world.object_count,
            [content.objects[index] for index in brief.required_objects],
        ),
    ]
    for kind, limit, owed in groups:
        pieces = [p for vault in vaults for p in vault.of(kind) if not _is_spare_key(content, p)]
        named = [_named(content, piece.filling) for piece in pieces]
        elsewhere = sum(not (each.unique and each in named) for each in owed)
        if pieces and limit is not None and len(pieces) + elsewhere > limit:
            return False
    return True


def add_tiles(
    content: Content, terrain: TerrainMap, vaults: Sequence[PlacedVault], rng: Rng
) -> None:
    """Lays the tiles that some vaults draw."""
    by_name: dict[str, list[Cell]] = {}
    for piece in (piece for vault in vaults for piece in vault.of(LegendKind.TILE)):
        by_name.setdefault(piece.filling.name, []).append(piece.cell)
    for name, cells in by_name.items():
        terrain.put(content.tile[name], grid.set_of(cells), rng)


def add_npcs(
    world: World, floor: Floor, brief: FloorSpec, vaults: Sequence[PlacedVault], rng: Rng
) -> None:
    """Puts in the NPCs that some vaults draw, bosses first, and no more than -n leaves room for."""
    content, limit = world.content, world.npc_count
    pieces = [piece for vault in vaults for piece in vault.of(LegendKind.NPC)]
    pieces.sort(key=lambda piece: not getattr(_named(content, piece.filling), "boss", False))
    for cell, filling, _ in pieces:
        template = _named(content, filling) or _draw_npc(world, brief, filling, rng)
        if not isinstance(template, NpcTemplate):
            continue
        owed = [
            content.npcs[index]
            for index in brief.required_npcs
            if index not in world.unique_npcs_made
        ]
        spoken_for = 0 if template.boss else sum(e is not template or not e.unique for e in owed)
        if (limit is None or len(floor.npcs) + spoken_for < limit) and claim_unique(
            world, template
        ):
            npc = Actor.roll(world.new_id(), template, cell, content, rng)
            npc.dormant = Ability.SLEEP in template.abilities  # The scene may depend on that.
            floor.add(npc)


def add_objects(
    world: World, floor: Floor, brief: FloorSpec, vaults: Sequence[PlacedVault], rng: Rng
) -> int:
    """Puts in the objects that some vaults draw, and returns how many count toward -o."""
    content, limit, count = world.content, world.object_count, 0
    for vault in vaults:
        lot = world.new_id()
        drawn: list[EntityTemplate] = []
        for piece in vault.of(LegendKind.OBJ):
            template = _named(content, piece.filling) or _draw_object(
                world, brief, piece, drawn, rng
            )
            counts = not _is_spare_key(content, piece)
            owed = sum(index not in world.unique_objects_made for index in brief.required_objects)
            is_over = counts and limit is not None and count + owed >= limit
            if (
                isinstance(template, ObjectTemplate)
                and not is_over
                and claim_unique(world, template)
            ):
                item = Item.roll(world.new_id(), template, rng)
                sale, choice = Offer.SALE in piece.offers, Offer.CHOICE in piece.offers
                floor.add_items(piece.cell, (replace(item, sale=sale, lot=lot * choice),))
                drawn.append(template)
                count += counts
    return count


def _draw_npc(
    world: World, brief: FloorSpec, filling: LegendOption, rng: Rng
) -> EntityTemplate | None:
    npcs, kept = (
        world.content.npcs,
        {*world.unique_npcs_made, *brief.withheld_npcs, *brief.required_npcs},
    )
    fitting = world.content.pool(npcs, brief.depth, brief.region.name)
    pool = [npcs[i] for i in fitting if not (npcs[i].boss or (i in kept and npcs[i].unique))]
    return _draw(filling, pool, rng)


def _draw_object(
    world: World, brief: FloorSpec, piece: VaultSpawn, drawn: list[EntityTemplate], rng: Rng
) -> EntityTemplate | None:
    """A vault has no two alike while it can help it, and doesn't offer gold or keys unasked."""
    objects = world.content.objects
    kept = {*world.unique_objects_made, *brief.required_objects}
    fitting = world.content.pool(objects, brief.depth, brief.region.name)
    fitting = [index for index in fitting if index not in brief.withheld_objects]
    pool = [objects[i] for i in fitting if not (i in kept and objects[i].unique)]
    if piece.offers and piece.filling.name.upper() in (ANY, RARE):
        pool = [each for each in pool if each.type not in SLOTLESS_TYPES]
    taken = {each.name for each in drawn}
    fresh = [each for each in pool if each.name not in taken]
    return _draw(piece.filling, fresh, rng) or _draw(piece.filling, pool, rng)


def _draw(filling: LegendOption, pool: Sequence[EntityTemplate], rng: Rng) -> EntityTemplate | None:
    options = matching_templates(filling, pool)
    return rng.weighted(options, [each.spawn_weight for each in options]) if options else None
