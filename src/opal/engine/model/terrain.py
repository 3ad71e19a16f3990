"""The rock, rooms, corridors, stairs and tiles of one floor."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol, Self

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Blockable, TriggerEvent
from opal.core.copying import shallow
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.rng import Rng
from opal.engine.model.lighting import FieldOfView, Lighting, LightSource, lighting_of
from opal.engine.model.secrets import NO_SECRETS, Secrets
from opal.engine.model.tiles import Tiles

BORDER = 255  # The hardness of the border, and of any other rock that nothing digs or passes.
DIG_RATE = 85  # Hardness that a tunneller removes in a turn.
_BLOCKED, _TURN = tuple(Blockable), TriggerEvent.TURN


def by_dig_cost(hardness: bytearray) -> list[Cells]:
    """Sorts the cells that can be entered, by whether a tunneller takes one turn, two or three."""
    softest = range(0, BORDER, DIG_RATE)
    return [grid.cells_where(hardness, range(least, least + DIG_RATE)) for least in softest]


class Obstacles(Protocol):
    """What is in the way of an effect: on the terrain itself, or as far as the player knows."""

    @property
    def rock(self) -> Cells: ...
    @property
    def blocks_sight(self) -> Cells: ...
    @property
    def blocks_shot(self) -> Cells: ...


@dataclass(slots=True)
class TerrainMap:
    """The shape of a floor: the hardness and tiles of each cell, and the sets that follow."""

    hardness: bytearray  # 0 for open cells, 1 to 254 for rock.
    rooms: Cells  # Open cells outside rooms are corridor.
    ups: tuple[Cell, ...] = ()
    downs: tuple[Cell, ...] = ()
    secrets: Secrets = NO_SECRETS
    tiles: Tiles = field(default_factory=Tiles)
    vaults: tuple[tuple[str, Cells], ...] = ()  # The name of each, and the cells that it draws.

    open: Cells = field(init=False)  # All that isn't rock, whatever its tiles.
    rock: Cells = field(init=False)  # The border too.
    bedrock: Cells = field(init=False)  # Rock within the border that is as hard as that.
    by_dig_cost: list[Cells] = field(init=False)  # All but the border and bedrock.
    # Each of these is the rock, and the tiles that block that.
    blocks_walk: Cells = field(init=False)
    blocks_sight: Cells = field(init=False)
    blocks_shot: Cells = field(init=False)
    blocks_air: Cells = field(init=False)
    event_cells: Mapping[str, Cells] = field(
        init=False, compare=False
    )  # Where each event is answered.
    near_active_tiles: Cells = field(
        init=False, compare=False
    )  # In or beside a tile that acts or changes.
    slow: Cells = field(init=False, compare=False)  # Where a tile has a COST.
    # The tiles that act in each of their turns.
    active: tuple[tuple[TileTemplate, Cells], ...] = field(init=False, compare=False)
    remembered: Cells = field(init=False, compare=False)  # By the player, since it last changed.
    # `lines[one][other]` says whether nothing that blocks sight is between two cells.
    line_of_sight: Mapping[Cell, Mapping[Cell, bool]] = field(init=False, compare=False, repr=False)
    _lighting: Lighting = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.open = grid.cells_where(self.hardness, range(1))
        self.rock = grid.EVERYWHERE & ~self.open
        self.by_dig_cost = by_dig_cost(self.hardness)
        self.bedrock = grid.INTERIOR & ~grid.union(self.by_dig_cost)
        self._survey()

    def copy(self) -> Self:
        """Returns a terrain that is the same now, and changes apart from this one."""
        copy = shallow(self)
        copy.hardness, copy.by_dig_cost = self.hardness.copy(), self.by_dig_cost.copy()
        copy.tiles = self.tiles.copy()
        return copy

    def _survey(self) -> None:
        """Works out again what follows from the rock and the tiles together."""
        blocks, lamps = dict.fromkeys(_BLOCKED, self.rock), []
        heeded: dict[str, Cells] = {}
        self.event_cells, self.slow, self.active, self.remembered = heeded, NOWHERE, (), NOWHERE
        self.near_active_tiles = NOWHERE
        for tile, cells in self.tiles.cells.items():
            for event in tile.triggers_by_event:
                heeded[event] = heeded.get(event, NOWHERE) | cells
            if _TURN in tile.triggers_by_event:
                self.active += ((tile, cells),)
            if tile.triggers_by_event or tile.then:
                self.near_active_tiles |= (
                    grid.spread(cells) if _TURN in tile.triggers_by_event else cells
                )
            if tile.cost > 1:
                self.slow |= cells
            for what in tile.blocks:
                blocks[what] |= cells
            if tile.light:
                lamps.append(LightSource(tile.light, cells))
        self.blocks_walk, self.blocks_sight, self.blocks_shot, self.blocks_air = blocks.values()
        self._lighting = lighting_of(self.blocks_sight, self.open, tuple(lamps))
        self.line_of_sight = self._lighting.lines

    @property
    def standable(self) -> Cells:
        """Cells on which the player can stay, though their tiles may hurt."""
        return self.open & ~(self.blocks_walk | self.secrets.hazards)

    @property
    def stairs(self) -> Cells:
        return grid.set_of(self.ups + self.downs)

    @property
    def is_bare(self) -> bool:
        """Whether it has no tile and no vault, and so nothing but rock can shut anyone in."""
        return not (self.tiles.cells or self.vaults)

    def dig(self, cell: Cell, amount: int = DIG_RATE) -> None:
        """Takes some hardness off a cell, which opens at 0. The border never gives way."""
        before = self.hardness[cell]
        if before in (0, BORDER):
            return
        after = self.hardness[cell] = max(0, before - amount)
        self.by_dig_cost[before // DIG_RATE] &= ~grid.only(cell)
        self.by_dig_cost[after // DIG_RATE] |= grid.only(cell)
        if after == 0:
            self.open |= grid.only(cell)
            self.rock &= ~grid.only(cell)
            self._survey()

    def put(self, tile: TileTemplate, cells: Cells, rng: Rng, *, flows: bool = True) -> None:
        """Puts a tile in some open cells, from which it spreads unless it is doing so already."""
        if not cells:
            return
        if Blockable.AIR in tile.blocks and not tile.airborne:
            self.tiles.clear(cells, airborne=True)
        self.tiles.put(tile, cells, rng)
        if tile.spread and flows:
            self.tiles.start_flow(tile, cells)
        self._survey()

    def remove(self, tile: TileTemplate, cells: Cells) -> None:
        """Takes one kind of tile off some cells."""
        self.tiles.clear(cells & self.tiles.of(tile), tile.airborne)
        self._survey()

    def vault_area(self, cell: Cell) -> Cells:
        """Returns the cells of the vault that a cell is in or, if it is in none, those of none."""
        vaults = [cells for _, cells in self.vaults]
        own = (cells for cells in vaults if grid.has(cells, cell))
        return next(own, grid.EVERYWHERE & ~grid.union(vaults))

    def with_walls(self, cells: Cells) -> Cells:
        """Returns those of some cells that are open, and the rock that borders them."""
        cells &= self.open
        return cells | grid.spread(cells) & self.rock

    def seen_from(self, eye: Cell, radius: int) -> Cells:
        """Returns the cells that can be seen from one, out to a radius."""
        return lighting_of(self.blocks_sight, self.open, ()).scene(eye, radius).seen

    def dimmed(self, radius: int) -> int:
        """Returns how far a light carries here, which is less on a dark floor."""
        darkness = self.secrets.darkness
        return max(1, radius - darkness) if darkness else radius

    def field_of_view(self, eye: Cell, light: int) -> FieldOfView:
        """Returns what is seen by a light in a cell, and by that of tiles at any distance."""
        return self._lighting.scene(eye, self.dimmed(light) if self.secrets.darkness else light)
