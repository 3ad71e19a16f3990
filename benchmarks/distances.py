"""A whole tunnelling distance map, beside tcod's Dijkstra in C."""

from functools import partial

import numpy
import tcod.path

from benchmarks.measuring import best_time, report
from opal.content.model.pack import Content
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import rings
from opal.core.rng import Rng
from opal.engine.generation.dungeon_plan import region_at
from opal.engine.generation.layouts.corridors import LayoutRequest
from opal.engine.generation.layouts.rooms import carve
from opal.engine.model.map.terrain import BORDER, DIG_RATE, TerrainMap


def by_rings(terrain: TerrainMap, start: int) -> list[int]:
    return [*rings(grid.only(start), terrain.by_dig_cost)]


def by_tcod(costs: numpy.ndarray, start: int) -> numpy.ndarray:
    distances = tcod.path.maxarray(costs.shape)
    distances.flat[start] = 0
    return tcod.path.dijkstra2d(distances, costs, 1, 1, out=distances)


def main() -> None:
    own = peer = 0.0
    for depth in range(1, 11):
        terrain = carve(
            Rng("moss", f"land {depth}"), LayoutRequest(region_at(Content(), "moss", depth))
        )
        start = grid.first(terrain.rooms)
        hardness = numpy.array(terrain.hardness, numpy.int32).reshape(grid.HEIGHT, grid.WIDTH)
        costs = numpy.where(hardness == BORDER, 0, 1 + hardness // DIG_RATE)
        theirs = by_tcod(costs, start).flat
        for distance, ring in enumerate(by_rings(terrain, start)):
            assert all(theirs[cell] == distance for cell in grid.members(ring))
        own += 100 * best_time(partial(by_rings, terrain, start), 200)
        peer += 100 * best_time(partial(by_tcod, costs, start), 200)
    measured = f"{own:.3f} ms, {peer / own:.2f} times as fast as dijkstra2d's {peer:.3f}"
    report("mean of ten floors", measured, "faster", own < peer)
