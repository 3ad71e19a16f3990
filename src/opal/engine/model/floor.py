"""One floor: its terrain, what is on it, and what the player remembers of it."""

from dataclasses import dataclass, field

from opal.content.model.templates import ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.copying import shallow
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import DistanceMap
from opal.core.rng import Rng
from opal.engine.model.actor import Actor
from opal.engine.model.item import Item
from opal.engine.model.npc_index import NpcIndex
from opal.engine.model.scheduler import Scheduler
from opal.engine.model.stats import Mobility
from opal.engine.model.terrain import DIG_RATE, TerrainMap
from opal.engine.model.tiles import cells_by_cost, sorted_by_rank

_MOST_WAYS = 16
_STAND = TileTriggerEvent.STAND  # Looking up an enum's member is slow.


@dataclass(frozen=True, slots=True)
class Glimpse:
    """A pile as it looks from a distance."""

    top: ObjectTemplate
    count: int
    visited: bool  # The player has stood on it.
    price: int | None = None  # Of the top object, if it is for sale.
    choice: bool = False  # Taking the top object removes others.
    declined: bool = False  # The player has dropped all of it, or would not take it unasked.


@dataclass(slots=True)
class Memory:
    """What the player remembers of one floor."""

    known: Cells = grid.NOWHERE
    open: Cells = grid.NOWHERE
    piles: dict[Cell, Glimpse] = field(default_factory=dict)
    tiles: dict[TileTemplate, Cells] = field(default_factory=dict)  # It is never changed in place.
    entered: frozenset[int] = frozenset()  # The places whose hints the player has had.


@dataclass(slots=True)
class Floor:
    """One floor of the dungeon, with its NPCs, its objects and the order of its turns."""

    terrain: TerrainMap
    region: str
    npcs: dict[int, Actor] = field(default_factory=dict)
    piles: dict[Cell, tuple[Item, ...]] = field(default_factory=dict)
    visited_piles: Cells = (
        grid.NOWHERE
    )  # Piles that the player has stood on since anything new landed.
    changed_piles: Cells = (
        grid.NOWHERE
    )  # Where a pile has changed since the player last saw the cell.
    scheduler: Scheduler = field(default_factory=Scheduler)
    memory: Memory = field(default_factory=Memory)
    fallen: list[Actor] = field(default_factory=list)  # They land when the player comes below.

    npc_at: dict[Cell, Actor] = field(init=False)
    npc_index: NpcIndex = field(init=False, compare=False)
    # More than one world may hold it, so each must play on a copy.
    shared: bool = field(init=False, default=False, compare=False)
    _ways: dict[tuple[Mobility, Cell, Cells], DistanceMap] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.npc_at = {npc.cell: npc for npc in self.npcs.values()}
        self._ways = {}
        self.reindex()

    def reindex(self) -> None:
        """Forgets what followed from who is here."""
        self.npc_index = NpcIndex(self.npcs)

    def copy(self) -> "Floor":
        """Returns a floor that is the same now, and changes apart from this one."""
        memory, scheduler = shallow(self.memory), shallow(self.scheduler)
        memory.piles, scheduler.heap = memory.piles.copy(), scheduler.heap.copy()
        return Floor(
            self.terrain.copy(),
            self.region,
            {id: npc.copy() for id, npc in self.npcs.items()},
            self.piles.copy(),
            self.visited_piles,
            self.changed_piles,
            scheduler,
            memory,
            [npc.copy() for npc in self.fallen],
        )

    def add(self, npc: Actor) -> None:
        """Puts an NPC on the floor, in the cell that it names, and queues its first turn."""
        self.npcs[npc.id] = self.npc_at[npc.cell] = npc
        self.reindex()
        self.scheduler.add(npc.id, npc.speed)

    def set_side(self, npc: Actor, side: str) -> None:
        """Puts an NPC of this floor on a side."""
        npc.side = side
        self.reindex()

    def remove(self, npc: Actor) -> None:
        """Takes an NPC off the floor, and out of the queue of turns."""
        del self.npcs[npc.id], self.npc_at[npc.cell]
        self.reindex()
        self.scheduler.remove(npc.id)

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

    def glimpses(self, cells: Cells) -> dict[Cell, Glimpse]:
        """Returns how each pile within some cells looks from a distance."""
        return {cell: self._glimpse(cell) for cell in self.piles if grid.has(cells, cell)}

    def _glimpse(self, cell: Cell) -> Glimpse:
        pile, trodden = self.piles[cell], grid.has(self.visited_piles, cell)
        top, declined = pile[-1], all(item.dropped or item.on_offer for item in pile)
        price = top.value if top.sale else None
        return Glimpse(top.template, len(pile), trodden, price, top.lot != 0, declined)

    def has_changes_in(self, seen: Cells) -> bool:
        """Says whether the player's memory of some cells may be out of date."""
        return seen & self.terrain.remembered != seen or bool(seen & self.changed_piles)

    def remember(self, seen: Cells) -> None:
        """Commits some cells to the player's memory, with the rock that borders them."""
        memory = self.memory
        if fresh := seen & self.terrain.open & ~memory.open:
            memory.open |= fresh
            memory.known |= self.terrain.with_walls(fresh)
        if changed := seen & self.changed_piles:
            self.changed_piles ^= changed
            for cell in grid.members(changed):
                memory.piles.pop(cell, None)
            memory.piles |= self.glimpses(changed)
        if (tiles := self.terrain.tiles.cells) or memory.tiles:
            known = {tile: cells & ~seen for tile, cells in memory.tiles.items()}
            for tile, cells in tiles.items():
                if cells & seen:
                    known[tile] = known.get(tile, grid.NOWHERE) | cells & seen
            if known != memory.tiles:
                memory.tiles = sorted_by_rank(known)

    def mark_visited(self, cell: Cell) -> None:
        """Notes that the player has stood on the pile in a cell."""
        self.visited_piles |= grid.only(cell)
        self.changed_piles |= grid.only(cell)

    def dig(self, cell: Cell, amount: int = DIG_RATE) -> None:
        """Wears down the rock in a cell, and forgets the distances that this outdates."""
        self.terrain.dig(cell, amount)
        opened = self.terrain.hardness[cell] == 0
        self._ways = {} if opened else {k: w for k, w in self._ways.items() if not k[0].tunnels}

    def put_tile(self, tile: TileTemplate, cells: Cells, rng: Rng, *, flows: bool = True) -> None:
        """Puts a tile in some cells, and gives it its turns if it needs any."""
        self.terrain.put(tile, cells, rng, flows=flows)
        self._ways = {}
        if tile.takes_turns and cells:
            self.scheduler.add_tiles()

    def remove_tile(self, tile: TileTemplate, cells: Cells) -> None:
        """Takes one kind of tile off some cells."""
        self.terrain.remove(tile, cells)
        self._ways = {}

    def tiles_only_wait(self, player: Cell) -> bool:
        """Says whether the tiles have nothing to do but to wait for someone to stand in one."""
        terrain = self.terrain
        if terrain.active or terrain.tiles.expiries or terrain.tiles.flows:
            return False
        waiting = grid.as_frozenset(terrain.event_cells.get(_STAND, grid.NOWHERE))
        return bool(waiting) and player not in waiting and waiting.isdisjoint(self.npc_at)

    def vacant(self, player: Cell) -> Cells:
        """Returns the firm cells that have nobody in them."""
        return self.terrain.standable & ~grid.set_of([player, *self.npc_at])

    def nearest(self, start: Cell, among: Cells) -> Cell | None:
        """Returns the closest of some cells, or None if there are none.

        Distance is on foot if any can be walked to, or else through the rock.
        """
        for passable in (self.terrain.open & ~self.terrain.blocks_walk, grid.INTERIOR):
            if found := DistanceMap(grid.only(start), [passable]).nearest(among):
                return grid.first(found)
        return None

    def distances_to(self, goal: Cell, gait: Mobility, barred: Cells) -> DistanceMap:
        """Returns distances that all NPCs who move alike share, until the terrain changes."""
        ways = self._ways.get((gait, goal, barred))
        if ways is None:
            terrain = self.terrain
            if gait.passes:
                costs = [grid.union(terrain.by_dig_cost)]
            elif gait.tunnels:
                costs = terrain.by_dig_cost
            else:
                costs = cells_by_cost(terrain.tiles.cells, gait, terrain.open)
            if len(self._ways) >= _MOST_WAYS:
                self._ways.clear()
            ways = DistanceMap(grid.only(goal), [cells & ~barred for cells in costs])
            self._ways[gait, goal, barred] = ways
        return ways
