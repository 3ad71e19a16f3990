"""Draws the map."""

from opal.core import grid
from opal.core.grid import AREA, WIDTH
from opal.engine.view import View
from opal.terminal.frame import BLANK, BOLD, DIM, Glyph, Style
from opal.ui import looks


def terrain_cells(view: View) -> list[Glyph]:
    """A glyph for each cell: blank if never seen, dim if remembered, bright if in sight."""
    cells = [BLANK] * AREA
    tint = looks.tint(view.depth)
    for char, where, lit, remembered in (
        (looks.WALL, view.known & ~view.open, Style(tint), DIM),
        (looks.CORRIDOR, view.open & ~view.rooms, BOLD, DIM),
        (looks.ROOM, view.rooms, BOLD, DIM),
        (looks.PIT, view.pits, looks.ALARM, looks.BAD),
        (looks.UP, view.ups, BOLD, Style()),
        (looks.DOWN, view.downs, BOLD, Style()),
        (looks.ROOM, view.doubtful & view.open & ~view.pits, looks.WARNING, looks.WARNING),
    ):
        for part, glyph in ((view.in_sight, (char, lit)), (~view.in_sight, (char, remembered))):
            for cell in grid.members(where & part):
                cells[cell] = glyph
    return cells


def map_cells(view: View) -> list[Glyph]:
    cells = terrain_cells(view)
    for cell, pile in view.piles.items():
        if grid.has(view.in_sight, cell):
            cells[cell] = looks.pile_glyph(pile, view.turn)
        else:
            char, style = looks.pile_glyph(pile)
            cells[cell] = char, Style(style.color, dim=True)
    for npc in view.npcs:
        cells[npc.cell] = looks.npc_glyph(npc.template, view.turn)
    cells[view.cell] = looks.PLAYER
    return cells


def map_rows(cells: list[Glyph]) -> list[list[Glyph]]:
    return [cells[start : start + WIDTH] for start in range(0, AREA, WIDTH)]
