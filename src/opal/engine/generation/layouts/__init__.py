"""The layouts that a floor can have. Each has a module, and a row in LAYOUTS."""

from collections.abc import Callable
from typing import NamedTuple

from opal.content.model.vocabulary import Layout
from opal.core.geometry.grid import Cells
from opal.core.rng import Rng
from opal.engine.generation.layouts import caves, galleries, halls, lair, maze, room_grid, rooms
from opal.engine.generation.layouts.corridors import LayoutRequest
from opal.engine.model.map.terrain import TerrainMap


class LayoutGenerator(NamedTuple):
    """The function that carves one layout, and how vaults and doors fit into it."""

    carve: Callable[[Rng, LayoutRequest], TerrainMap]
    allows_vaults: bool = True
    plots: tuple[Cells, ...] = ()  # A vault that fits in one of these goes there.
    door_spacing: int = 2  # Of two doorways within so many cells, only one may have a door.


LAYOUTS = {
    Layout.ROOMS: LayoutGenerator(rooms.carve),
    Layout.CAVES: LayoutGenerator(caves.carve),
    Layout.GALLERIES: LayoutGenerator(galleries.carve),
    Layout.HALLS: LayoutGenerator(halls.carve),
    Layout.GRID: LayoutGenerator(room_grid.carve, plots=room_grid.PLOTS, door_spacing=0),
    Layout.MAZE: LayoutGenerator(maze.carve),
    Layout.LAIR: LayoutGenerator(lair.carve, allows_vaults=False),
}
