"""A floor whose terrain is finished, while it is being filled and checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from opal.content.model.dependencies import is_way_to_win
from opal.content.model.pack import Content
from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import EntityTemplate, NpcTemplate, ObjectTemplate, TileTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import reachable, rings
from opal.core.rng import Rng
from opal.engine.generation.floor_spec import FloorSpec
from opal.engine.model.actor import Actor
from opal.engine.model.floor import Floor
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.model.world import World
from opal.engine.tiles.classify import classify_cells

MIN_OPEN_AREA = 40  # Cells outside vaults. With fewer, a vault is the floor, and is filled as one.


class Ground(NamedTuple):
    """The cells of a new floor, by what can be done there with no guess and no harm."""

    walkable: Cells  # If doors are opened, but for hidden ones.
    unlockable: Cells  # Those, and the locks.
    safe: Cells  # Can be stood on.
    spots: Cells  # The safe cells in which the generator puts things, unless it runs out.


def passes_for_rock(tile: TileTemplate) -> bool:
    """Says whether a tile is rock to a player who hasn't found it, and so to the generator."""
    return tile.hidden and tile.solid


def false_rock(terrain: TerrainMap) -> Cells:
    """Returns the cells of a new floor whose tiles pass for rock."""
    return grid.union(cells for tile, cells in terrain.tiles.cells.items() if passes_for_rock(tile))


def ground_of(content: Content, terrain: TerrainMap) -> Ground:
    """Classifies the cells of a new floor."""
    tiles = classify_cells(content, terrain.tiles.cells)
    known = terrain.open & ~terrain.secrets.unprovable & ~false_rock(terrain)
    walkable, safe = known & ~tiles.avoided, terrain.standable & ~tiles.harmful
    outside = safe & ~grid.union(cells for _, cells in terrain.vaults)
    spots = outside if grid.size(outside) >= MIN_OPEN_AREA else safe
    return Ground(walkable, walkable | known & tiles.locks & ~tiles.harmful, safe, spots)


@dataclass(frozen=True)
class Draft:
    """A new floor that is not yet in its world, with all that the later stages need to know."""

    world: World
    spec: FloorSpec
    floor: Floor
    entrances: Cells  # Where the player may arrive.
    ground: Ground

    @cached_property
    def by_distance(self) -> list[Cells]:
        """The cells at each distance from the entrances, on foot and with every lock open."""
        return [*rings(self.entrances, [self.ground.unlockable], self.world.moves)]

    @cached_property
    def joined(self) -> Cells:
        """The cells that can be reached from the entrances, with no hidden door."""
        return grid.union(self.by_distance)

    @cached_property
    def _joined_if_found(self) -> Cells:
        hidden = false_rock(self.floor.terrain)
        passable = self.ground.unlockable | hidden
        return reachable(self.joined, passable, self.world.moves) if hidden else self.joined

    def area_for(self, template: EntityTemplate) -> Cells:
        """Returns where an entity may go. Only what can be missed goes behind a hidden door."""
        content = self.world.content
        if self._joined_if_found == self.joined or template.always:
            return self.joined
        is_key = isinstance(template, ObjectTemplate) and content.is_key(template)
        return self.joined if is_key or is_way_to_win(content, template) else self._joined_if_found

    def add_npc(self, template: NpcTemplate, cell: Cell, rng: Rng) -> Actor:
        """Rolls an NPC, and puts it on the floor."""
        npc = Actor.roll(self.world.new_id(), template, cell, self.world.content, rng)
        self.floor.add(npc)
        return npc

    def entities(self) -> Iterator[tuple[EntityTemplate, Cell]]:
        """Yields the template and the cell of each NPC, and then of each object."""
        yield from ((npc.template, npc.cell) for npc in self.floor.npcs.values())
        yield from ((i.template, cell) for cell, pile in self.floor.piles.items() for i in pile)

    @cached_property
    def object_pool(self) -> list[int]:
        """The indices of the objects that suit the floor, and are not withheld."""
        content, spec = self.world.content, self.spec
        pool = spawn_pool(content.objects, spec.depth, spec.region.name)
        return [index for index in pool if index not in spec.withheld_objects]
