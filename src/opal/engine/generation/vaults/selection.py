"""Chooses the vaults of a floor: those that ALWAYS sends to it, and then some at random."""

from collections.abc import Container, Sequence

from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import EntityTemplate, VaultTemplate
from opal.content.model.vocabulary import LegendKind
from opal.core.geometry.grid import Cells
from opal.core.rng import Rng
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.vaults import contents, placement, tight_fit
from opal.engine.generation.vaults.contents import PlacedVault
from opal.engine.model.world import World
from opal.engine.rules.spawn import named_template

MAX_VAULTS = 10  # That are drawn for a floor.
_MAX_DRAWS = 3 * MAX_VAULTS


def choose_vaults(
    world: World, spec: FloorSpec, banned: Container[str], plots: Sequence[Cells], rng: Rng
) -> list[PlacedVault]:
    """Places the required vaults and, unless they are packed, as many as the region rolls."""
    if spec.packed:
        sites = tight_fit.pack_vaults(world.content, spec.vaults, rng)
        chosen = [contents.resolve_legend(site, rng) for site in sites]
    else:
        chosen = []
        for vault in placement.largest_first(spec.vaults):
            if not (placed := _place(vault, chosen, plots, rng)):
                raise AttemptError(vault.name, placement.NO_ROOM)
            chosen.append(placed)
        wanted = min(MAX_VAULTS, spec.region.vaults.roll(rng))
        pool = _pool(world, spec, banned) if len(chosen) < wanted else []
        for _ in range(_MAX_DRAWS):
            if not pool or len(chosen) >= wanted:
                break
            vault = rng.weighted(pool, [each.spawn_weight for each in pool])
            pool.remove(vault)
            placed = _place(vault, chosen, plots, rng)
            if placed and _fit_counts(world, spec, [*chosen, placed]):
                chosen.append(placed)
    world.used_vaults += [world.content.setting.vaults.index(each.site.vault) for each in chosen]
    return chosen


def _place(
    vault: VaultTemplate, others: list[PlacedVault], plots: Sequence[Cells], rng: Rng
) -> PlacedVault | None:
    site = placement.find_site(vault, [other.site for other in others], plots, rng)
    return contents.resolve_legend(site, rng) if site else None


def _pool(world: World, spec: FloorSpec, banned: Container[str]) -> list[VaultTemplate]:
    """Returns the vaults that may be drawn. All that they name must exist, and be available."""
    content, vaults = world.content, world.content.setting.vaults
    taken: list[EntityTemplate | None] = [None]
    taken += [content.npcs[i] for i in (*world.unique_npcs_made, *spec.withheld_npcs)]
    taken += [content.objects[i] for i in (*world.unique_objects_made, *spec.withheld_objects)]

    def can_be_filled(vault: VaultTemplate) -> bool:
        return all(
            option.is_random or named_template(content, option) not in taken
            for option in vault.legend_options
            if option.kind is not LegendKind.TILE
        )

    spent = {*world.used_vaults, *spec.withheld_vaults}
    pool = (vaults[i] for i in spawn_pool(vaults, spec.depth, spec.region.name) if i not in spent)
    return [v for v in pool if v not in spec.vaults and v.name not in banned and can_be_filled(v)]


def _fit_counts(world: World, spec: FloorSpec, vaults: list[PlacedVault]) -> bool:
    """Says whether -n and -o leave room for some vaults, and for all else that is required."""
    content = world.content
    for kind, limit, required in (
        (LegendKind.NPC, world.npc_count, [content.npcs[i] for i in spec.required_npcs]),
        (LegendKind.OBJ, world.object_count, [content.objects[i] for i in spec.required_objects]),
    ):
        spawns = [each for each in contents.spawns_of(vaults, kind) if each.is_counted(content)]
        named = [named_template(content, spawn.option) for spawn in spawns]
        elsewhere = sum(not (each.unique and each in named) for each in required)
        if spawns and limit is not None and len(spawns) + elsewhere > limit:
            return False
    return True
