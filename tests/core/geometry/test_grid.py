"""A set of cells fills just its own places in an array."""

from hypothesis import given, settings
from hypothesis import strategies as st

from opal.core.geometry import grid


@settings(max_examples=30)
@given(st.sets(st.integers(0, grid.AREA - 1)))
def test_bytes_are_set_in_just_the_cells_given(cells):
    before = [100 + cell % 150 for cell in range(grid.AREA)]
    values = bytearray(before)
    grid.fill(values, grid.set_of(cells), 7)
    assert [*values] == [7 if cell in cells else old for cell, old in enumerate(before)]


@settings(max_examples=30)
@given(st.sets(st.integers(0, grid.WIDTH - 1)))
def test_a_row_is_filled_in_just_the_cells_given(cells):
    row = [False] * grid.WIDTH
    grid.fill_list(row, grid.set_of(cells), True)
    assert row == [x in cells for x in range(grid.WIDTH)]
