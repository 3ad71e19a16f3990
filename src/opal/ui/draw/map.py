"""Draws the map: the terrain, then tiles, then objects, NPCs and the player."""

from functools import cache, lru_cache

from opal.core.color import Color, mix, scale
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.engine.knowledge.view import View
from opal.terminal.frame import BLANK, BOLD, PLAIN, Glyph, Row, Style
from opal.ui import glyphs

_FLICKER_TURNS = 4  # For which a cell of a tile with several colours keeps one.
_MAX_SHADES = 6  # Of a tile, or of a region's rock.
_PHASES = [cell * cell * 2654435761 >> 13 for cell in range(grid.AREA)]  # A hash of each cell.
_DOUBTFUL = glyphs.WARNING._replace(background=Color.BROWN)  # Yellow alone looks like lamplight.
_DARKNESS = Color("#000000")
_GLOOM, _FADING = (64, 68, 112), 0.5  # The colour toward which what is remembered fades; how far.
_OLD_ROCK = 0.68  # The brightness of remembered rock, which keeps the hue of its region.


def terrain_rows(view: View) -> list[Row]:
    """Draws the terrain: blank where never seen, dim where remembered, and bright in sight."""
    return as_rows(_terrain(view))


def map_rows(view: View) -> list[Row]:
    """Draws the terrain and everything on it, before any light falls on it."""
    return as_rows(map_glyphs(view))


def map_glyphs(view: View) -> list[Glyph]:
    """Returns what shows in each cell. Bare rock and floor have a tint, for light to change."""
    canvas = _terrain(view)
    # A temporary hazard hides objects and stairs, since the player must notice it. A lasting one
    # has had time to be noticed, and may guard a prize.
    obscured = view.dangerous_cells & view.passability.temporary
    _draw_tiles(canvas, view, obscured)
    for cell, (char, style) in _occupants(view, obscured).items():
        if not grid.has(view.in_sight, cell):
            char, style = _out_of_sight((char, style))
        elif style != glyphs.MARKED and not style.background:
            style = style._replace(background=canvas[cell][1].background)
        canvas[cell] = char, style
    for cell in view.marked:  # In reverse video, which needs no colour.
        canvas[cell] = canvas[cell][0], glyphs.MARKED
    return canvas


def _terrain(view: View) -> list[Glyph]:
    """Returns a glyph for each cell of the map."""
    canvas, region = [_out_of_sight(BLANK)] * grid.AREA, view.region
    rock, rocks = view.known & ~view.open, region.colors[:_MAX_SHADES]
    ground = region.ground or Color.WHITE
    bare, old_bare = Style(bold=True, tint=ground), Style(dim=True, tint=ground)
    stone, old_stone = Style(rocks[0], tint=rocks[0]), Style(dim=True, tint=rocks[0])
    grid.fill_list(canvas, rock, _out_of_sight((glyphs.WALL, old_stone)))
    for color, patches in zip(rocks, _patches(len(rocks)), strict=True):
        shade = glyphs.WALL, Style(rocks[0], tint=color)
        grid.fill_list(canvas, rock & patches & view.in_sight, shade)
    for char, cells, lit, remembered in (
        (glyphs.BEDROCK, view.known & view.bedrock, stone, old_stone),
        (glyphs.CORRIDOR, view.open & ~view.rooms, bare, old_bare),
        (glyphs.ROOM, view.rooms, bare, old_bare),
        (glyphs.ROOM, view.doubtful & view.open, _DOUBTFUL, _DOUBTFUL),
        (glyphs.PIT, view.pits, glyphs.ALARM, glyphs.BAD),
        (glyphs.UP, view.ups, BOLD, PLAIN),
        (glyphs.DOWN, view.downs, BOLD, PLAIN),
    ):
        grid.fill_list(canvas, cells & view.in_sight, (char, lit))
        grid.fill_list(canvas, cells & ~view.in_sight, _out_of_sight((char, remembered)))
    return canvas


@lru_cache(maxsize=1024)
def _out_of_sight(glyph: Glyph) -> Glyph:
    """Returns a glyph on darkness. One that is dim, as what is remembered is, fades as well."""
    char, style = glyph
    tint = None
    if style.dim and (color := style.tint or style.color):
        is_rock = style.tint and char in glyphs.ROCK
        faded = scale(color.rgb, _OLD_ROCK) if is_rock else mix(color.rgb, _GLOOM, _FADING)
        tint = Color.from_rgb(faded)
    return char, style._replace(background=style.background or _DARKNESS, tint=tint)


@cache
def _patches(count: int) -> list[Cells]:
    """Deals the cells of the map into some sets, as if at random."""
    return [
        grid.set_of(cell for cell, phase in enumerate(_PHASES) if phase % count == number)
        for number in range(count)
    ]


def _draw_tiles(canvas: list[Glyph], view: View, obscured: Cells) -> None:
    """Draws the ground and then the air. Solid tiles, and stairs not `obscured`, show through."""
    solid = grid.union(cells for tile, cells in view.tiles.items() if tile.solid)
    stairs = (view.ups | view.downs) & ~obscured
    for tile in sorted(view.tiles, key=lambda tile: tile.airborne):
        cells = view.tiles[tile] & ~(stairs if tile.solid else stairs | solid)
        remembered = _out_of_sight(glyphs.tile_glyph(tile, in_sight=False))
        grid.fill_list(canvas, cells & ~view.in_sight, remembered)
        if seen := grid.members(cells & view.in_sight):
            shades = [glyphs.tile_glyph(tile, color) for color in tile.colors[:_MAX_SHADES]]
            for cell in seen:
                canvas[cell] = shades[(_PHASES[cell] + view.turn) // _FLICKER_TURNS % len(shades)]


def _occupants(view: View, obscured: Cells) -> dict[Cell, Glyph]:
    """Returns the glyph of the topmost object or actor in each cell that shows one."""
    found = {
        cell: glyphs.pile_glyph(pile, view.turn, in_sight=grid.has(view.in_sight, cell))
        for cell, pile in view.piles.items()
        if not grid.has(obscured, cell)
    }
    found |= {npc.cell: glyphs.sighting_glyph(npc, view.turn) for npc in view.npcs}
    in_danger = grid.has(view.dangerous_cells, view.cell)
    found[view.cell] = glyphs.PLAYER, glyphs.MARKED if in_danger else BOLD
    return found


def as_rows(canvas: list[Glyph]) -> list[Row]:
    """Cuts a glyph for each cell into the rows of the map."""
    cells = tuple(canvas)
    return [cells[start : start + grid.WIDTH] for start in range(0, grid.AREA, grid.WIDTH)]
