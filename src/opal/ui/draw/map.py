"""Draws the map, as rows of glyphs."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import zip_longest

from opal.core import grid
from opal.core.color import Color
from opal.core.grid import HEIGHT, WIDTH, Cells
from opal.engine.knowledge.view import View
from opal.terminal.frame import BLANK, BOLD, DIM, PLAIN, Glyph, Row, Style
from opal.ui import glyphs

_STEADY = 4  # Turns for which a cell of a tile with several colours keeps one.
_MOST_SHADES = 6


def terrain_rows(view: View) -> list[Row]:
    """Draws the terrain: blank where never seen, dim where remembered, and bright in sight."""
    layers = (view.in_sight, view.known, view.open, view.rooms, view.doubtful & view.open)
    by_row = zip_longest(
        *map(grid.rows, (*layers, view.bedrock, view.pits, view.ups, view.downs)),
        fillvalue=grid.NOWHERE,
    )
    tint = view.region.colors[0]
    rows = [_terrain_row(tint, cells) for cells in by_row]
    return rows + [(BLANK,) * WIDTH] * (HEIGHT - len(rows))


@cache
def _glyph(char: str, style: Style) -> Glyph:
    """Returns one shared glyph, since frames compare quickest where they hold the very same."""
    return char, style


@lru_cache(maxsize=256)  # Most rows are just as they were a turn ago.
def _terrain_row(tint: Color, layers: tuple[Cells, ...]) -> Row:
    in_sight, known, open_cells, rooms, doubtful, bedrock, pits, ups, downs = layers
    row, rock = [BLANK] * WIDTH, Style(tint)
    for char, where, lit, remembered in (
        (glyphs.WALL, known & ~open_cells, rock, DIM),
        (glyphs.BEDROCK, known & bedrock, rock, DIM),
        (glyphs.CORRIDOR, open_cells & ~rooms, BOLD, DIM),
        (glyphs.ROOM, rooms, BOLD, DIM),
        (glyphs.ROOM, doubtful, glyphs.WARNING, glyphs.WARNING),
        (glyphs.PIT, pits, glyphs.ALARM, glyphs.BAD),
        (glyphs.UP, ups, BOLD, PLAIN),
        (glyphs.DOWN, downs, BOLD, PLAIN),
    ):
        if where:
            grid.fill_row(row, where & in_sight, _glyph(char, lit))
            grid.fill_row(row, where & ~in_sight, _glyph(char, remembered))
    return tuple(row)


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


def _tile_layers(view: View, veiled: Cells) -> Iterator[tuple[Glyph, Cells]]:
    """Yields each look that tiles have, the ground first.

    What is solid shows through, and so do stairs that aren't `veiled`.
    """
    tiles = view.tiles.items()
    solid = grid.union(cells for tile, cells in tiles if tile.solid)
    stairs = (view.ups | view.downs) & ~veiled
    for tile, cells in sorted(tiles, key=lambda pair: pair[0].airborne):
        cells &= ~(stairs | (grid.NOWHERE if tile.solid else solid))
        yield glyphs.tile_glyph(tile, in_sight=False), cells & ~view.in_sight
        shades = min(len(tile.colors), _MOST_SHADES)
        beat = view.turn % (_STEADY * shades)
        for shade, share in enumerate(_flicker(shades, beat) if shades > 1 else [cells]):
            yield glyphs.tile_glyph(tile, shade), cells & view.in_sight & share


def _with_tiles(rows: list[Row], view: View, veiled: Cells) -> list[Row]:
    drawn: dict[int, list[Glyph]] = {}
    for glyph, cells in _tile_layers(view, veiled):
        for cell in grid.members(cells):
            y = cell // WIDTH
            (drawn.get(y) or drawn.setdefault(y, [*rows[y]]))[cell % WIDTH] = glyph
    return [tuple(drawn[y]) if y in drawn else row for y, row in enumerate(rows)]


@cache
def _against(style: Style, back: Color) -> Style:
    return style._replace(back=back)


def map_rows(view: View) -> list[Row]:
    """Draws the terrain with the tiles, the objects, the NPCs and the player on it."""
    things, perils = {}, view.perils if view.last_seen else grid.NOWHERE
    # A danger that has just come must show. One that lasts has had time to, and may guard a prize.
    veiled = perils and perils & view.lie.passing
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
    rows = _with_tiles(terrain_rows(view), view, veiled) if view.last_seen else terrain_rows(view)
    for cell in view.marked:  # In reverse video, which needs no colour.
        x, y = grid.xy(cell)
        things[cell] = things.get(cell, rows[y][x])[0], glyphs.MARKED
    for cell, glyph in things.items():
        x, y = grid.xy(cell)
        if (back := rows[y][x][1].back) and not (glyph[1].back or glyph[1] is glyphs.MARKED):
            glyph = glyph[0], _against(glyph[1], back)
        rows[y] = (*rows[y][:x], glyph, *rows[y][x + 1 :])
    return rows
