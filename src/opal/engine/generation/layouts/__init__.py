"""The layouts that a floor can have. Each has a module, and a row in LAYOUTS."""

from collections.abc import Callable
from typing import NamedTuple

from opal.content.model.vocabulary import Layout
from opal.core.rng import Rng
from opal.engine.generation.layouts import caves, galleries, halls, lair, rooms
from opal.engine.generation.layouts.corridors import LayoutRequest
from opal.engine.model.terrain import TerrainMap


class LayoutGenerator(NamedTuple):
    """The function that carves one layout, and whether that can leave room for vaults."""

    carve: Callable[[Rng, LayoutRequest], TerrainMap]
    allows_vaults: bool = True


LAYOUTS = {
    Layout.ROOMS: LayoutGenerator(rooms.carve),
    Layout.CAVES: LayoutGenerator(caves.carve),
    Layout.GALLERIES: LayoutGenerator(galleries.carve),
    Layout.HALLS: LayoutGenerator(halls.carve),
    Layout.LAIR: LayoutGenerator(lair.carve, allows_vaults=False),
}
