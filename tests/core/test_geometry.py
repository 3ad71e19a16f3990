import heapq
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opal.content.model.pack import Content
from opal.core.geometry import grid, sight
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


def rubble(seed):
    chance = random.Random(seed)
    return grid.EDGE | grid.set_of(c for c in range(grid.AREA) if chance.random() < 0.2)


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


@pytest.mark.parametrize("radius", [0, 1, 5, 20])
def test_field_of_view_is_the_cells_in_line_and_in_range(radius):
    rock = rubble(radius)
    corners = [grid.cell_at(x, y) for x in (1, 78) for y in (1, 19)]
    for eye in [*corners, *random.Random(1).sample(grid.members(grid.INTERIOR), 15)]:
        expected = [
            cell
            for cell in grid.members(grid.INTERIOR)
            if sight.in_circle(radius, *grid.offset(eye, cell)) and sight.in_line(rock, eye, cell)
        ]
        assert grid.members(sight.field_of_view(rock, eye, radius) & grid.INTERIOR) == expected


def test_sight_is_symmetric():
    rock = rubble(0)
    views = {cell: sight.field_of_view(rock, cell, 5) for cell in grid.members(grid.INTERIOR)}
    for eye, seen in views.items():
        assert all(grid.has(views[cell], eye) for cell in grid.members(seen & grid.INTERIOR))


def test_a_shot_can_follow_every_line_of_sight():
    rock, eye = rubble(2), grid.cell_at(40, 10)
    for cell in grid.members(sight.field_of_view(rock, eye, 9) & grid.INTERIOR & ~grid.only(eye)):
        *between, last = sight.line(rock, eye, cell)
        assert last == cell and not grid.set_of(between) & rock


def test_a_ray_stops_at_the_border():
    cells = sight.ray(grid.cell_at(75, 3), grid.cell_at(76, 3), 12)
    assert [grid.xy(cell) for cell in cells] == [(76, 3), (77, 3), (78, 3)]


@given(st.sets(st.integers(0, grid.AREA - 1)))
def test_bytes_are_set_in_just_the_cells_given(cells):
    before = [100 + cell % 150 for cell in range(grid.AREA)]
    values = bytearray(before)
    grid.fill(values, grid.set_of(cells), 7)
    assert [*values] == [7 if cell in cells else old for cell, old in enumerate(before)]


@given(st.sets(st.integers(0, grid.WIDTH - 1)))
def test_a_row_is_filled_in_just_the_cells_given(cells):
    row = [False] * grid.WIDTH
    grid.fill_list(row, grid.set_of(cells), True)
    assert row == [x in cells for x in range(grid.WIDTH)]
