"""The search by rings finds the distances that Dijkstra's algorithm does."""

import heapq

import pytest

from opal.content.model.pack import Content
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import rings, route
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import LayoutRequest
from opal.engine.generation.layouts.rooms import carve


def dijkstra(start, costs):
    best, queue = {}, [(0, start)]
    while queue:
        distance, cell = heapq.heappop(queue)
        if cell not in best:
            best[cell] = distance
            for other in grid.neighbours(cell):
                if other in costs:
                    heapq.heappush(queue, (distance + costs[other], other))
    return best


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("tunnelling", [False, True])
def test_rings_agree_with_a_plain_dijkstra(seed, tunnelling):
    terrain = carve(Rng(str(seed), "land"), LayoutRequest(Content().setting.regions[seed % 4]))
    start = grid.first(terrain.open)
    limit = 255 if tunnelling else 1
    costs = {cell: 1 + hard // 85 for cell, hard in enumerate(terrain.hardness) if hard < limit}
    by_cost = terrain.by_dig_cost if tunnelling else [terrain.open]
    found = {
        cell: distance
        for distance, ring in enumerate(rings(grid.only(start), by_cost))
        for cell in grid.members(ring)
    }
    assert found == dijkstra(start, costs)
    if not tunnelling:
        end = max(found, key=found.get)
        steps = route(start, grid.only(end), terrain.open)
        assert len(steps) == found[end]
        assert all(grid.distance(a, b) == 1 for a, b in zip([start, *steps], steps, strict=False))
