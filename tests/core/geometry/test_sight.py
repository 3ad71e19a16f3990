"""Fields of view, lines and rays agree with one another."""

import random

import pytest

from opal.core.geometry import grid, sight


def rubble(seed):
    chance = random.Random(seed)
    return grid.EDGE | grid.set_of(c for c in range(grid.AREA) if chance.random() < 0.2)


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


def test_lit_cells_are_visible_at_any_distance_if_they_are_in_line():
    rock = rubble(3)
    for eye in random.Random(2).sample(grid.members(grid.INTERIOR), 5):
        expected = [cell for cell in grid.members(grid.INTERIOR) if sight.in_line(rock, eye, cell)]
        assert grid.members(sight.visible_among(rock, eye, grid.INTERIOR)) == expected
