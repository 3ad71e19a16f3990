"""The map of one floor: its rock, rooms, corridors, stairs and tiles."""

from copy import copy
from dataclasses import dataclass, field
from typing import Protocol, Self

from opal.content.model.pack import Content
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Blockable, TriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.moves import MOVES_BY_COUNT, Moves
from opal.core.rng import Rng
from opal.engine.model.map.lighting import FieldOfView, Lighting, LightSource
from opal.engine.model.map.secrets import NO_SECRETS, Secrets
from opal.engine.model.map.tiles import Passability, Tiles, blocking
from opal.engine.model.stats import Walker

BORDER = 255  # The hardness of the border, and of bedrock, which nothing digs or passes.
DIG_RATE = 85  # The hardness that a tunneller removes in a turn.
_MAX_OLD_LIGHTINGS = 3


def moves_of(content: Content) -> Moves:
    """Returns the directions in which everyone in a game steps and strikes."""
    return MOVES_BY_COUNT[content.game.moves]


def by_dig_cost(hardness: bytearray) -> list[Cells]:
    """Sorts the cells that can be entered, by whether a tunneller takes one turn, two or three."""
    starts = range(0, BORDER, DIG_RATE)
    return [grid.cells_where(hardness, range(start, start + DIG_RATE)) for start in starts]


class Obstacles(Protocol):
    """The cells that are in the way of an effect: in truth, or as far as the player knows."""

    @property
    def rock(self) -> Cells: ...
    @property
    def blocks_sight(self) -> Cells: ...
    @property
    def blocks_shot(self) -> Cells: ...

    def lit_room(self, eye: Cell) -> Cells:
        """Returns the cells that a lit room shows to an eye."""


class TerrainLike(Obstacles, Protocol):
    """A map as the rules of movement and noise need it: a `TerrainMap`, or the player's `View`."""

    @property
    def open(self) -> Cells: ...
    @property
    def bedrock(self) -> Cells: ...
    @property
    def pits(self) -> Cells: ...
    @property
    def blocks_walk(self) -> Cells: ...
    @property
    def blocks_air(self) -> Cells: ...


@dataclass
class TerrainMap:
    """The hardness and tiles of each cell of a floor, and the sets of cells that follow.

    Change the hardness and the tiles only through its methods, which keep those sets true.
    """

    hardness: bytearray  # 0 for open cells, 1 to 254 for rock.
    rooms: Cells  # Open cells outside rooms are corridor.
    ups: tuple[Cell, ...] = ()
    downs: tuple[Cell, ...] = ()
    secrets: Secrets = NO_SECRETS
    tiles: Tiles = field(default_factory=Tiles)
    vaults: tuple[tuple[str, Cells], ...] = ()  # The name of each, and the cells that it draws.
    lit_rooms: tuple[Cells, ...] = ()  # The floor of each room that is seen whole from inside.

    def __post_init__(self) -> None:
        self.open = grid.cells_where(self.hardness, range(1))  # All but rock, whatever its tiles.
        self.rock = grid.EVERYWHERE & ~self.open  # The border too.
        self.by_dig_cost = by_dig_cost(self.hardness)
        self.bedrock = grid.INTERIOR & ~grid.union(self.by_dig_cost)
        self.remembered = NOWHERE  # The cells that the player has seen since they last changed.
        self._recent_lightings: tuple[Lighting, ...] = ()
        self._update(NOWHERE)

    def _update(self, changed: Cells) -> None:
        """Works out again the sets that follow from the rock and the tiles together."""
        tiles = self.tiles.cells
        self.remembered &= ~changed
        self.passabilities: dict[Walker | None, Passability] = {}  # As far as they are asked for.
        self._lighting: Lighting | None = None  # Likewise.
        self.blocks_walk = self.rock | blocking(tiles, Blockable.WALK)
        self.blocks_sight = self.rock | blocking(tiles, Blockable.SIGHT)
        self.blocks_shot = self.rock | blocking(tiles, Blockable.SHOT)
        self.blocks_air = self.rock | blocking(tiles, Blockable.AIR)
        self.event_cells: dict[str, Cells] = {}  # The cells whose tiles react to each event.
        self.active: list[tuple[TileTemplate, Cells]] = []  # The tiles that have ON TURN.
        # The cells in a tile that reacts or changes, and those beside an active one.
        self.near_active_tiles = NOWHERE
        self.slow = NOWHERE  # The cells whose tiles have a COST.
        for tile, cells in self.tiles.with_hidden.items():
            for event in tile.triggers_by_event:
                self.event_cells[event] = self.event_cells.get(event, NOWHERE) | cells
            if TriggerEvent.TURN in tile.triggers_by_event:
                self.active.append((tile, cells))
        for tile, cells in tiles.items():
            if tile.cost > 1:
                self.slow |= cells
            if TriggerEvent.TURN in tile.triggers_by_event:
                self.near_active_tiles |= grid.spread(cells)
            elif tile.triggers_by_event or tile.then:
                self.near_active_tiles |= cells

    def _relight(self) -> Lighting:
        """Works out the lighting, or reuses a recent one that is the same, as for a door."""
        tiles, recent = self.tiles.cells.items(), self._recent_lightings
        lights = tuple([LightSource(tile.light, cells) for tile, cells in tiles if tile.light])
        wanted = Lighting(self.blocks_sight, self.open, lights, self.lit_rooms)
        self._lighting = lighting = next((each for each in recent if each == wanted), wanted)
        others = [each for each in recent if each is not lighting]
        self._recent_lightings = (lighting, *others[:_MAX_OLD_LIGHTINGS])
        return lighting

    def copy(self) -> Self:
        """Returns a copy that changes apart from this map."""
        twin = copy(self)
        twin.hardness, twin.by_dig_cost = self.hardness.copy(), self.by_dig_cost.copy()
        twin.tiles, twin.passabilities = self.tiles.copy(), self.passabilities.copy()
        return twin

    @property
    def pits(self) -> Cells:
        """The hidden pits of a lair."""
        return self.secrets.pit_cells

    @property
    def standable(self) -> Cells:
        """The cells in which the player can stay, though their tiles may hurt."""
        return self.open & ~(self.blocks_walk | self.secrets.hazards)

    @property
    def stairs(self) -> Cells:
        return grid.set_of(self.ups + self.downs)

    @property
    def is_bare(self) -> bool:
        """Whether the floor has no tile and no vault, so that only rock can shut anyone in."""
        return not (self.tiles.cells or self.vaults)

    def dig(self, cell: Cell, amount: int = DIG_RATE) -> None:
        """Takes some hardness off a cell, which opens at 0. The border never gives way."""
        before = self.hardness[cell]
        if before in (0, BORDER):
            return
        self._set_hardness(cell, max(0, before - amount))
        if not self.hardness[cell]:
            for tile, cells in self.tiles.hidden.items():  # A secret door has been dug out.
                if grid.has(cells, cell):
                    self.tiles.show(tile, grid.only(cell))
            self._update(grid.only(cell))

    def _set_hardness(self, cell: Cell, hardness: int) -> None:
        only = grid.only(cell)
        self.hardness[cell] = hardness
        self.by_dig_cost = [
            cells | only if cost == hardness // DIG_RATE else cells & ~only
            for cost, cells in enumerate(self.by_dig_cost)
        ]
        self.open = self.open & ~only if hardness else self.open | only
        self.rock = grid.EVERYWHERE & ~self.open
        self.bedrock = self.bedrock | only if hardness == BORDER else self.bedrock & ~only

    def hide_tiles(self, spared: Cells = NOWHERE) -> None:
        """Hides the HIDDEN tiles of a new floor, but for solid ones in the `spared` cells."""
        for tile in [tile for tile in self.tiles.cells if tile.hidden]:
            cells = self.tiles.of(tile)  # A solid one may have turned some of them to rock by now.
            self.hide(tile, cells & ~spared if tile.solid else cells)

    def hide(self, tile: TileTemplate, cells: Cells) -> None:
        """Puts a hidden tile in some open cells. A solid one turns to rock like that beside it."""
        if tile.solid:
            self.tiles.clear(cells, not tile.airborne)
            for cell in grid.members(cells):
                beside = (self.hardness[cell + way.delta] for way in grid.CARDINALS)
                self._set_hardness(cell, min(filter(None, beside), default=DIG_RATE))
        self.tiles.hide(tile, cells)
        self._update(cells)

    def show(self, tile: TileTemplate, cells: Cells) -> None:
        """Shows a hidden tile in some of its cells."""
        for cell in grid.members(cells & self.rock):
            self._set_hardness(cell, 0)
        self.tiles.show(tile, cells)
        self._update(cells)

    def put(self, tile: TileTemplate, cells: Cells, rng: Rng, *, flows: bool = True) -> None:
        """Puts a tile in some open cells. If it `flows`, a tile with SPREAD starts to spread."""
        if not cells:
            return
        before = self.tiles.cells.copy(), self.tiles.hidden
        if Blockable.AIR in tile.blocks and not tile.airborne:
            self.tiles.clear(cells, airborne=True)
        self.tiles.put(tile, cells, rng)
        if tile.spread and flows:
            self.tiles.start_flow(tile, cells)
        if (self.tiles.cells, self.tiles.hidden) != before:  # It may only have been renewed.
            self._update(cells)

    def remove(self, tile: TileTemplate, cells: Cells) -> None:
        """Takes one kind of tile off some cells."""
        self.tiles.clear(cells & self.tiles.of(tile), tile.airborne)
        self._update(cells)

    def light_rooms(self, rooms: tuple[Cells, ...]) -> None:
        """Makes some rooms the ones that are lit."""
        self.lit_rooms, self._lighting = rooms, None

    def vault_area(self, cell: Cell) -> Cells:
        """Returns the cells of the vault that a cell is in, or else all that are in no vault."""
        vaults = [cells for _, cells in self.vaults]
        own = (cells for cells in vaults if grid.has(cells, cell))
        return next(own, grid.EVERYWHERE & ~grid.union(vaults))

    def with_walls(self, cells: Cells) -> Cells:
        """Returns those of some cells that are open, and the rock that borders them."""
        cells &= self.open
        return cells | grid.spread(cells) & self.rock

    def dimmed(self, radius: int) -> int:
        """Returns how far a light carries here, which is less on a dark floor."""
        return max(1, radius - self.secrets.darkness)

    def field_of_view(self, eye: Cell, light: int, blinded: bool = False) -> FieldOfView:
        """Returns the cells seen from one cell: by a light there, by tiles, and in a lit room."""
        radius = self.dimmed(light) if self.secrets.darkness else light
        return (self._lighting or self._relight()).field_of_view(eye, radius, blinded)

    def lit_room(self, eye: Cell) -> Cells:
        """Returns the cells that a lit room shows to an eye in it, or in one of its doorways."""
        return (self._lighting or self._relight()).lit_room(eye)
