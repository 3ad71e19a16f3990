"""Draws the map, as rows of glyphs."""

from collections.abc import Iterator
from functools import cache

from opal.core.color import Color
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.engine.knowledge.view import View
from opal.terminal.frame import BOLD, DIM, PLAIN, Row, Style
from opal.ui import glyphs
from opal.ui.draw.layers import EMPTY, Layer

_STEADY = 4  # Turns for which a cell of a tile with several colours keeps one.
_MOST_SHADES = 6

_latest = EMPTY  # Any picture would do to start the next from, but the latest is the quickest.


def terrain_rows(view: View) -> list[Row]:
    """Draws the terrain: blank where never seen, dim where remembered, and bright in sight."""
    return EMPTY.redrawn([*_terrain_layers(view)]).rows


def _terrain_layers(view: View) -> Iterator[Layer]:
    rock, unseen = Style(view.region.colors[0]), ~view.in_sight
    for char, where, lit, remembered in (
        (glyphs.WALL, view.known & ~view.open, rock, DIM),
        (glyphs.BEDROCK, view.known & view.bedrock, rock, DIM),
        (glyphs.CORRIDOR, view.open & ~view.rooms, BOLD, DIM),
        (glyphs.ROOM, view.rooms, BOLD, DIM),
        (glyphs.ROOM, view.doubtful & view.open, glyphs.WARNING, glyphs.WARNING),
        (glyphs.PIT, view.pits, glyphs.ALARM, glyphs.BAD),
        (glyphs.UP, view.ups, BOLD, PLAIN),
        (glyphs.DOWN, view.downs, BOLD, PLAIN),
    ):
        if where:
            yield (char, lit), where & view.in_sight
            yield (char, remembered), where & unseen


@cache
def _phases(period: int) -> list[Cells]:
    """Scatters the cells of the map evenly among the beats of a period."""
    phases = [grid.NOWHERE] * period
    for cell in range(grid.AREA):
        phases[cell * cell * 2654435761 // 2**13 % period] |= grid.only(cell)
    return phases


@cache
def _flicker(shades: int, beat: int) -> list[Cells]:
    """Shares out the map among some colours, so that a few cells change at each beat."""
    period = _STEADY * shades
    phases = [_phases(period)[(phase - beat) % period] for phase in range(period)]
    return [grid.union(phases[start : start + _STEADY]) for start in range(0, period, _STEADY)]


def _tile_layers(view: View, veiled: Cells) -> Iterator[Layer]:
    """Yields each look that tiles have, the ground first.

    What is solid shows through, and so do stairs that aren't `veiled`.
    """
    tiles = view.tiles.items()
    solid = grid.union(cells for tile, cells in tiles if tile.solid)
    stairs = (view.ups | view.downs) & ~veiled
    for tile, cells in sorted(tiles, key=lambda pair: pair[0].airborne):
        cells &= ~(stairs | (grid.NOWHERE if tile.solid else solid))
        if remembered := cells & ~view.in_sight:
            yield glyphs.tile_glyph(tile, in_sight=False), remembered
        if seen := cells & view.in_sight:
            shades = min(len(tile.colors), _MOST_SHADES)
            beat = view.turn % (_STEADY * shades)
            for shade, share in enumerate(_flicker(shades, beat) if shades > 1 else [seen]):
                yield glyphs.tile_glyph(tile, shade), seen & share


@cache
def _against(style: Style, back: Color) -> Style:
    return style._replace(background=back)


def map_rows(view: View) -> list[Row]:
    """Draws the terrain with the tiles, the objects, the NPCs and the player on it."""
    global _latest
    things, perils = {}, view.dangerous_cells if view.remembered_tiles else grid.NOWHERE
    # A danger that has just come must show. One that lasts has had time to, and may guard a prize.
    veiled = perils and perils & view.passability.temporary
    for cell, pile in view.piles.items():
        if grid.has(veiled, cell):
            continue
        if grid.has(view.in_sight, cell):
            things[cell] = glyphs.pile_glyph(pile, view.turn)
        else:
            char, style = glyphs.pile_glyph(pile)
            things[cell] = char, Style(style.color, dim=True)
    things |= {npc.cell: glyphs.sighting_glyph(npc, view.turn) for npc in view.npcs}
    things[view.cell] = glyphs.IMPERILLED if grid.has(perils, view.cell) else glyphs.PLAYER
    _latest = picture = _latest.redrawn([*_terrain_layers(view), *_tile_layers(view, veiled)])
    rows = picture.rows.copy()
    for cell in view.marked:  # In reverse video, which needs no colour.
        x, y = grid.xy(cell)
        things[cell] = things.get(cell, rows[y][x])[0], glyphs.MARKED
    for cell, glyph in things.items():
        x, y = grid.xy(cell)
        if (back := rows[y][x][1].background) and not (
            glyph[1].background or glyph[1] is glyphs.MARKED
        ):
            glyph = glyph[0], _against(glyph[1], back)
        rows[y] = (*rows[y][:x], glyph, *rows[y][x + 1 :])
    return rows
