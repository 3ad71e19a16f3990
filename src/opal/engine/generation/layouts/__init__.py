"""The shapes that a whole floor can have, each in a module of its own."""

from collections.abc import Callable
from typing import NamedTuple

from opal.content.words import Layout
from opal.core.rng import Rng
from opal.engine.generation.digging import Order
from opal.engine.generation.layouts import caves, galleries, halls, lair, rooms
from opal.engine.model.terrain import Terrain


class Plan(NamedTuple):
    """How to make one layout."""

    carve: Callable[[Rng, Order], Terrain]
    roomy: bool = True  # It can make room for vaults.


LAYOUTS = {
    Layout.ROOMS: Plan(rooms.carve),
    Layout.CAVES: Plan(caves.carve),
    Layout.GALLERIES: Plan(galleries.carve),
    Layout.HALLS: Plan(halls.carve),
    Layout.LAIR: Plan(lair.carve, roomy=False),
}
