"""One floor: its terrain, its NPCs and piles of objects, and the player's memory of it."""

from dataclasses import dataclass, field, replace

from opal.content.model.templates import ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.moves import EIGHT_WAY, Moves
from opal.core.geometry.pathfinding import DistanceMap
from opal.core.rng import Rng
from opal.engine.model.actor import Actor, sides_are_hostile
from opal.engine.model.item import Item
from opal.engine.model.map.terrain import DIG_RATE, TerrainMap
from opal.engine.model.map.tiles import Passability, cells_by_cost, sorted_by_rank, tiles_within
from opal.engine.model.scheduler import Scheduler
from opal.engine.model.stats import Mobility, Walker

_MAX_DISTANCE_MAPS = 16


@dataclass(frozen=True)
class Glimpse:
    """A pile of objects as it looks from a distance."""

    top: ObjectTemplate
    count: int
    visited: bool  # The player has stood on it.
    price: int | None = None  # Of the top object, if it is for sale.
    choice: bool = False  # Taking the top object removes others.
    declined: bool = False  # The player has dropped all of it, or would not take it unasked.


@dataclass(slots=True)
class Memory:
    """The player's memory of one floor."""

    known: Cells = NOWHERE
    open: Cells = NOWHERE
    piles: dict[Cell, Glimpse] = field(default_factory=dict)
    tiles: dict[TileTemplate, Cells] = field(default_factory=dict)  # Never changed in place.
    entered: frozenset[int] = frozenset()  # The caves of a lair whose hints the player has had.


@dataclass
class Floor:
    """One floor of the dungeon, with its NPCs, its objects and the order of its turns."""

    terrain: TerrainMap
    region: str
    npcs: dict[int, Actor] = field(default_factory=dict)
    piles: dict[Cell, tuple[Item, ...]] = field(default_factory=dict)
    visited_piles: Cells = NOWHERE  # Stood on by the player since anything new landed there.
    changed_piles: Cells = NOWHERE  # Changed since the player last saw the cell.
    scheduler: Scheduler = field(default_factory=Scheduler)
    memory: Memory = field(default_factory=Memory)
    fallen: list[Actor] = field(default_factory=list)  # They land when the player comes below.

    def __post_init__(self) -> None:
        self.npc_at = {npc.cell: npc for npc in self.npcs.values()}
        self.shared = False  # True once a fork holds it too. Each must then play on a copy.
        # Of the remembered tiles, as far as they are asked for.
        self.known_passabilities: dict[Walker | None, Passability] = {}
        self._foes: dict[str, list[Actor]] = {}
        self._distance_maps: dict[tuple[Mobility, Cell, Cells, Moves], DistanceMap] = {}

    def copy(self) -> "Floor":
        """Returns a copy that changes apart from this floor."""
        return replace(
            self,
            terrain=self.terrain.copy(),
            npcs={npc.id: npc.copy() for npc in self.npcs.values()},
            piles=self.piles.copy(),
            scheduler=self.scheduler.copy(),
            memory=replace(self.memory, piles=self.memory.piles.copy()),
            fallen=[npc.copy() for npc in self.fallen],
        )

    def add(self, npc: Actor) -> None:
        """Puts an NPC on the floor, in the cell that it names, and queues its first turn."""
        self.npcs[npc.id] = self.npc_at[npc.cell] = npc
        self._foes.clear()
        self.scheduler.add(npc.id, npc.speed)
        if npc.disguise:
            self.changed_piles |= grid.only(npc.cell)

    def remove(self, npc: Actor) -> None:
        """Takes an NPC off the floor, and out of the queue of turns."""
        del self.npcs[npc.id], self.npc_at[npc.cell]
        self._foes.clear()
        self.scheduler.remove(npc.id)
        if npc.disguise:
            self.changed_piles |= grid.only(npc.cell)

    def set_side(self, npc: Actor, side: str) -> None:
        """Puts an NPC of this floor on a side."""
        npc.side = side
        self._foes.clear()

    def foes_of(self, side: str) -> list[Actor]:
        """Returns the NPCs that are hostile to a side."""
        if side not in self._foes:
            self._foes[side] = [n for n in self.npcs.values() if sides_are_hostile(side, n.side)]
        return self._foes[side]

    def add_items(self, cell: Cell, items: tuple[Item, ...]) -> None:
        """Lays objects on top of the pile in a cell."""
        self.piles[cell] = (*self.piles.get(cell, ()), *items)
        self.visited_piles &= ~grid.only(cell)
        self.changed_piles |= grid.only(cell)

    def remove_item(self, cell: Cell, item: Item) -> None:
        """Takes one object out of the pile in a cell."""
        self.changed_piles |= grid.only(cell)
        if rest := tuple(other for other in self.piles[cell] if other.id != item.id):
            self.piles[cell] = rest
        else:
            del self.piles[cell]

    def mark_visited(self, cell: Cell) -> None:
        """Notes that the player has stood on the pile in a cell."""
        self.visited_piles |= grid.only(cell)
        self.changed_piles |= grid.only(cell)

    def glimpses(self, cells: Cells) -> dict[Cell, Glimpse]:
        """Returns how each pile within some cells looks from a distance, and each disguise."""
        glimpses = {cell: self._glimpse(cell) for cell in self.piles if grid.has(cells, cell)}
        for cell, npc in self.npc_at.items():
            if npc.disguise and grid.has(cells, cell):
                glimpses[cell] = Glimpse(npc.disguise, 1 + len(self.piles.get(cell, ())), False)
        return glimpses

    def detect(self, of_type: ObjectType) -> int:
        """Commits to memory each object of a type, and no more of the floor. Returns how many."""
        found = {
            cell: Glimpse(item.template, 1, visited=False)
            for cell, pile in self.piles.items()
            for item in pile
            if item.type is of_type
        }
        for cell, npc in self.npc_at.items():
            if npc.disguise and npc.disguise.type is of_type:
                found[cell] = Glimpse(npc.disguise, 1, visited=False)
        self.memory.piles |= {
            cell: glimpse for cell, glimpse in found.items() if grid.has(self.changed_piles, cell)
        }
        return len(found)

    def _glimpse(self, cell: Cell) -> Glimpse:
        pile, top = self.piles[cell], self.piles[cell][-1]
        return Glimpse(
            top.template,
            count=len(pile),
            visited=grid.has(self.visited_piles, cell),
            price=top.value if top.sale else None,
            choice=top.lot != 0,
            declined=all(item.dropped or item.on_offer for item in pile),
        )

    def changes_in(self, seen: Cells) -> Cells:
        """Returns those of some cells of which the player's memory may be out of date."""
        return seen & (~self.terrain.remembered | self.changed_piles)

    def remember(self, seen: Cells) -> None:
        """Commits some cells to the player's memory, with the rock that borders them."""
        memory = self.memory
        if new_floor := seen & self.terrain.open & ~memory.open:
            memory.open |= new_floor
            memory.known |= self.terrain.with_walls(new_floor)
        if changed := seen & self.changed_piles:
            self.changed_piles ^= changed
            for cell in grid.members(changed):
                memory.piles.pop(cell, None)
            memory.piles |= self.glimpses(changed)
        seen_tiles = tiles_within(self.terrain.tiles.cells, seen)
        if seen_tiles != tiles_within(memory.tiles, seen):
            tiles = tiles_within(memory.tiles, ~seen)
            for tile, cells in seen_tiles.items():
                tiles[tile] = tiles.get(tile, NOWHERE) | cells
            memory.tiles, self.known_passabilities = sorted_by_rank(tiles), {}

    def dig(self, cell: Cell, amount: int = DIG_RATE) -> None:
        """Wears down the rock in a cell."""
        self.terrain.dig(cell, amount)
        self._distance_maps.clear()

    def put_tile(self, tile: TileTemplate, cells: Cells, rng: Rng, *, flows: bool = True) -> None:
        """Puts a tile in some cells, and queues the tiles' turn if it needs one."""
        self.terrain.put(tile, cells, rng, flows=flows)
        self._distance_maps.clear()
        if tile.takes_turns and cells:
            self.scheduler.add_tiles()

    def hide_new_tiles(self) -> None:
        """Hides the HIDDEN tiles of a new floor. No cell with an object or an NPC turns to rock."""
        self.terrain.hide_tiles(spared=grid.set_of([*self.piles, *self.npc_at]))

    def hide_tile(self, tile: TileTemplate, cells: Cells) -> None:
        """Puts a hidden tile, which must not be solid, in some cells."""
        self.terrain.hide(tile, cells)
        self._distance_maps.clear()
        if tile.takes_turns and cells:
            self.scheduler.add_tiles()

    def show_tile(self, tile: TileTemplate, cells: Cells) -> None:
        """Shows a tile in those of some cells in which it is hidden."""
        if cells := cells & self.terrain.tiles.hidden.get(tile, NOWHERE):
            self.terrain.show(tile, cells)
            self._distance_maps.clear()

    def remove_tile(self, tile: TileTemplate, cells: Cells) -> None:
        """Takes one kind of tile off some cells."""
        self.terrain.remove(tile, cells)
        self._distance_maps.clear()

    def vacant(self, player: Cell) -> Cells:
        """Returns the standable cells that have nobody in them."""
        return self.terrain.standable & ~grid.set_of([player, *self.npc_at])

    def nearest(self, start: Cell, among: Cells, moves: Moves = EIGHT_WAY) -> Cell | None:
        """Returns the closest of some cells: on foot if possible, or else through the rock."""
        for passable in (self.terrain.open & ~self.terrain.blocks_walk, grid.INTERIOR):
            if found := DistanceMap(grid.only(start), [passable], moves).nearest(among):
                return grid.first(found)
        return None

    def distances_to(
        self, goal: Cell, mobility: Mobility, avoided: Cells, moves: Moves
    ) -> DistanceMap:
        """Returns a Dijkstra map, which NPCs that move alike share until the terrain changes."""
        key, terrain = (mobility, goal, avoided, moves), self.terrain
        if key not in self._distance_maps:
            if mobility.passes:
                costs = [grid.union(terrain.by_dig_cost)]
            elif mobility.tunnels:
                costs = terrain.by_dig_cost
            else:
                costs = cells_by_cost(terrain.tiles.cells, mobility, terrain.open)
            if len(self._distance_maps) >= _MAX_DISTANCE_MAPS:
                self._distance_maps.clear()
            costs = [cells & ~avoided for cells in costs]
            self._distance_maps[key] = DistanceMap(grid.only(goal), costs, moves)
        return self._distance_maps[key]
