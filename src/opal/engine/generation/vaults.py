"""Chooses the vaults of a floor, and puts in each what its legend says."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from opal.content.pack import Content
from opal.content.pools import suited
from opal.content.templates import (
    Filling,
    NpcTemplate,
    ObjectTemplate,
    Template,
    VaultTemplate,
)
from opal.content.words import ANY, RARE, SLOTLESS, Ability, Filler, Offer
from opal.core import grid
from opal.core.grid import Cell
from opal.core.rng import Rng
from opal.engine.generation import packing, plan
from opal.engine.generation.brief import Brief, FlawError
from opal.engine.generation.siting import Site, find_site, is_whole_floor
from opal.engine.model.actors import Actor
from opal.engine.model.floor import Floor
from opal.engine.model.items import Item
from opal.engine.model.terrain import Terrain
from opal.engine.model.world import World
from opal.engine.rules.making import claim

MOST_VAULTS = 10  # That are drawn for a floor.


class Piece(NamedTuple):
    """One thing that a vault is to have, with any OR settled."""

    cell: Cell
    filling: Filling
    offers: frozenset[Offer]


class Furnished(NamedTuple):
    """A vault in its place, and all that it is to hold."""

    site: Site
    pieces: list[Piece]

    def of(self, kind: Filler) -> list[Piece]:
        """Returns the pieces of one kind."""
        return [piece for piece in self.pieces if piece.filling.kind is kind]


def choose(world: World, brief: Brief, banned: Container[str], rng: Rng) -> list[Furnished]:
    """Places the vaults that are due and, unless they are packed, as many as the region rolls."""
    if brief.packed:
        chosen = [_furnish(site, rng) for site in packing.pack(world.content, brief.vaults, rng)]
    else:
        chosen = _scatter(world, brief, banned, rng)
    world.met_vaults += [world.content.setting.vaults.index(each.site.vault) for each in chosen]
    return chosen


def _scatter(world: World, brief: Brief, banned: Container[str], rng: Rng) -> list[Furnished]:
    content, chosen = world.content, list[Furnished]()
    for vault in sorted(brief.vaults, key=lambda each: -len("".join(each.rows))):
        if not (placed := _place(vault, chosen, rng)):
            raise FlawError(vault.name, "there is no room for it and for a corridor to each way in")
        chosen.append(placed)
    vaults, wanted = content.setting.vaults, min(MOST_VAULTS, brief.region.vaults.roll(rng))
    spent = {*world.met_vaults, *plan.fate_of(content, world.seed).passed_over}
    pool = [
        vaults[index]
        for index in (content.pool(vaults, brief.depth, brief.region.name) if wanted > 0 else ())
        if index not in spent and vaults[index] not in brief.vaults
        if vaults[index].name not in banned and _can_be_filled(world, brief, vaults[index])
    ]
    for _ in range(3 * MOST_VAULTS):
        if not pool or len(chosen) >= wanted:
            break
        pool.remove(vault := rng.weighted(pool, [each.frequency for each in pool]))
        if (placed := _place(vault, chosen, rng)) and _is_within_counts(
            world, brief, [*chosen, placed]
        ):
            chosen.append(placed)
    return chosen


def _place(vault: VaultTemplate, others: Sequence[Furnished], rng: Rng) -> Furnished | None:
    sites = [each.site for each in others]
    if sites and any(map(is_whole_floor, [vault, sites[0].vault])):
        return None
    site = find_site(vault, sites, rng)
    return _furnish(site, rng) if site else None


def _furnish(site: Site, rng: Rng) -> Furnished:
    pieces = [
        Piece(cell, rng.choice(meaning.options), meaning.offers)
        for meaning in site.vault.legend
        for cell in grid.members(site.cells(meaning.symbol))
    ]
    return Furnished(site, pieces)


def _named(content: Content, filling: Filling) -> NpcTemplate | ObjectTemplate | None:
    """Returns the entry that a filling names. A word in capitals for a draw is never a name."""
    if filling.kind is Filler.TILE or (filling.name.isupper() and filling.is_drawn):
        return None
    return (content.npc if filling.kind is Filler.NPC else content.obj).find(filling.name)


def named_in(content: Content, vault: VaultTemplate) -> Iterator[Template]:
    """Yields the NPCs and objects that a vault names."""
    yield from filter(None, (_named(content, filling) for filling in vault.fillings))


def _can_be_filled(world: World, brief: Brief, vault: VaultTemplate) -> bool:
    """Says whether all that it names exists, and is not unique and out or spoken for."""
    content = world.content
    out = [content.npcs[index] for index in (*world.met_npcs, *brief.withheld_npcs)]
    gone = [content.objects[index] for index in (*world.met_objects, *brief.withheld_objects)]
    return all(
        each.kind is Filler.TILE
        or each.is_drawn
        or _named(content, each) not in (None, *out, *gone)
        for each in vault.fillings
    )


def _is_spare_key(content: Content, piece: Piece) -> bool:
    """A key that is free for the taking counts toward no limit."""
    template = _named(content, piece.filling)
    return isinstance(template, ObjectTemplate) and content.is_key(template) and not piece.offers


def _is_within_counts(world: World, brief: Brief, vaults: Sequence[Furnished]) -> bool:
    """Says whether -n and -o leave room for some vaults, and for all else that the floor owes."""
    content = world.content
    groups: list[tuple[Filler, int | None, list[Template]]] = [
        (Filler.NPC, world.npc_count, [content.npcs[index] for index in brief.owed_npcs]),
        (Filler.OBJ, world.object_count, [content.objects[index] for index in brief.owed_objects]),
    ]
    for kind, limit, owed in groups:
        pieces = [p for vault in vaults for p in vault.of(kind) if not _is_spare_key(content, p)]
        named = [_named(content, piece.filling) for piece in pieces]
        elsewhere = sum(not (each.unique and each in named) for each in owed)
        if pieces and limit is not None and len(pieces) + elsewhere > limit:
            return False
    return True


def add_tiles(content: Content, terrain: Terrain, vaults: Sequence[Furnished], rng: Rng) -> None:
    """Lays the tiles that some vaults draw."""
    by_name: dict[str, list[Cell]] = {}
    for piece in (piece for vault in vaults for piece in vault.of(Filler.TILE)):
        by_name.setdefault(piece.filling.name, []).append(piece.cell)
    for name, cells in by_name.items():
        terrain.put(content.tile[name], grid.set_of(cells), rng)


def add_npcs(
    world: World, floor: Floor, brief: Brief, vaults: Sequence[Furnished], rng: Rng
) -> None:
    """Puts in the NPCs that some vaults draw, bosses first, and no more than -n leaves room for."""
    content, limit = world.content, world.npc_count
    pieces = [piece for vault in vaults for piece in vault.of(Filler.NPC)]
    pieces.sort(key=lambda piece: not getattr(_named(content, piece.filling), "boss", False))
    for cell, filling, _ in pieces:
        template = _named(content, filling) or _draw_npc(world, brief, filling, rng)
        if not isinstance(template, NpcTemplate):
            continue
        owed = [content.npcs[index] for index in brief.owed_npcs if index not in world.met_npcs]
        spoken_for = 0 if template.boss else sum(e is not template or not e.unique for e in owed)
        if (limit is None or len(floor.npcs) + spoken_for < limit) and claim(world, template):
            npc = Actor.roll(world.new_id(), template, cell, content, rng)
            npc.dormant = Ability.SLEEP in template.abilities  # The scene may depend on that.
            floor.add(npc)


def add_objects(
    world: World, floor: Floor, brief: Brief, vaults: Sequence[Furnished], rng: Rng
) -> int:
    """Puts in the objects that some vaults draw, and returns how many count toward -o."""
    content, limit, count = world.content, world.object_count, 0
    for vault in vaults:
        lot = world.new_id()
        drawn: list[Template] = []
        for piece in vault.of(Filler.OBJ):
            template = _named(content, piece.filling) or _draw_object(
                world, brief, piece, drawn, rng
            )
            counts = not _is_spare_key(content, piece)
            owed = sum(index not in world.met_objects for index in brief.owed_objects)
            is_over = counts and limit is not None and count + owed >= limit
            if isinstance(template, ObjectTemplate) and not is_over and claim(world, template):
                item = Item.roll(world.new_id(), template, rng)
                sale, choice = Offer.SALE in piece.offers, Offer.CHOICE in piece.offers
                floor.put(piece.cell, (replace(item, sale=sale, lot=lot * choice),))
                drawn.append(template)
                count += counts
    return count


def _draw_npc(world: World, brief: Brief, filling: Filling, rng: Rng) -> Template | None:
    npcs, kept = world.content.npcs, {*world.met_npcs, *brief.withheld_npcs, *brief.owed_npcs}
    fitting = world.content.pool(npcs, brief.depth, brief.region.name)
    pool = [npcs[i] for i in fitting if not (npcs[i].boss or (i in kept and npcs[i].unique))]
    return _draw(filling, pool, rng)


def _draw_object(
    world: World, brief: Brief, piece: Piece, drawn: list[Template], rng: Rng
) -> Template | None:
    """A vault has no two alike while it can help it, and doesn't offer gold or keys unasked."""
    objects = world.content.objects
    kept = {*world.met_objects, *brief.owed_objects}
    fitting = world.content.pool(objects, brief.depth, brief.region.name)
    fitting = [index for index in fitting if index not in brief.withheld_objects]
    pool = [objects[i] for i in fitting if not (i in kept and objects[i].unique)]
    if piece.offers and piece.filling.name.upper() in (ANY, RARE):
        pool = [each for each in pool if each.type not in SLOTLESS]
    taken = {each.name for each in drawn}
    fresh = [each for each in pool if each.name not in taken]
    return _draw(piece.filling, fresh, rng) or _draw(piece.filling, pool, rng)


def _draw(filling: Filling, pool: Sequence[Template], rng: Rng) -> Template | None:
    options = suited(filling, pool)
    return rng.weighted(options, [each.frequency for each in options]) if options else None
