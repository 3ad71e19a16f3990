"""Draws the map, as rows of glyphs."""

from functools import lru_cache
from itertools import zip_longest

from opal.core import grid
from opal.core.color import Color
from opal.core.grid import HEIGHT, WIDTH, Cells
from opal.engine.knowledge.view import View
from opal.terminal.frame import BLANK, BOLD, DIM, PLAIN, Row, Style
from opal.ui import glyphs


def terrain_rows(view: View) -> list[Row]:
    """Draws the terrain: blank where never seen, dim where remembered, and bright in sight."""
    layers = (view.in_sight, view.known, view.open, view.rooms, view.doubtful & view.open)
    by_row = zip_longest(
        *map(grid.rows, (*layers, view.pits, view.ups, view.downs)), fillvalue=grid.NOWHERE
    )
    tint = view.region.colors[0]
    rows = [_terrain_row(tint, cells) for cells in by_row]
    return rows + [(BLANK,) * WIDTH] * (HEIGHT - len(rows))


@lru_cache(maxsize=256)  # Most rows are just as they were a turn ago.
def _terrain_row(tint: Color, layers: tuple[Cells, ...]) -> Row:
    in_sight, known, open_cells, rooms, doubtful, pits, ups, downs = layers
    row = [BLANK] * WIDTH
    for char, where, lit, remembered in (
        (glyphs.WALL, known & ~open_cells, Style(tint), DIM),
        (glyphs.CORRIDOR, open_cells & ~rooms, BOLD, DIM),
        (glyphs.ROOM, rooms, BOLD, DIM),
        (glyphs.ROOM, doubtful, glyphs.WARNING, glyphs.WARNING),
        (glyphs.PIT, pits, glyphs.ALARM, glyphs.BAD),
        (glyphs.UP, ups, BOLD, PLAIN),
        (glyphs.DOWN, downs, BOLD, PLAIN),
    ):
        for part, glyph in ((in_sight, (char, lit)), (~in_sight, (char, remembered))):
            for x in grid.members(where & part) if where else ():
                row[x] = glyph
    return tuple(row)


def map_rows(view: View) -> list[Row]:
    """Draws the terrain with the objects, the NPCs and the player on it."""
    things = {}
    for cell, pile in view.piles.items():
        if grid.has(view.in_sight, cell):
            things[cell] = glyphs.pile_glyph(pile, view.turn)
        else:
            char, style = glyphs.pile_glyph(pile)
            things[cell] = char, Style(style.color, dim=True)
    things |= {npc.cell: glyphs.npc_glyph(npc.template, view.turn) for npc in view.npcs}
    things[view.cell] = glyphs.PLAYER
    rows = terrain_rows(view)
    for cell in view.marked:  # In reverse video, which needs no colour.
        x, y = grid.xy(cell)
        things[cell] = things.get(cell, rows[y][x])[0], glyphs.MARKED
    for cell, glyph in things.items():
        x, y = grid.xy(cell)
        rows[y] = (*rows[y][:x], glyph, *rows[y][x + 1 :])
    return rows
