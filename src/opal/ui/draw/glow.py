"""Lights the map: the player's lamp, all that glows in sight, and the gloom of what is remembered.

It reads only the view, and only cells in sight give or get light. Each takes the strongest light
that reaches it, since a terminal has too few dark colours to show a blend.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from opal.content.model.templates import Glow
from opal.core.color import Color, Rgb, mix
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import Slot
from opal.terminal.frame import Glyph, Row, Style
from opal.ui import glyphs
from opal.ui.draw.map import as_rows, map_glyphs
from opal.ui.text.describe.traits import visible_statuses

_BLACK = (0, 0, 0)
_GLOOM, _FADING = (64, 68, 112), 0.5  # The colour toward which what is remembered fades; how far.
_MEMORY = 0.68  # The brightness of remembered rock, which keeps the hue of its region.
_WASH = 0.42  # The share of a light's colour that the ground takes, at full strength.
_ROCK_WASH = 0.48  # The share of lit rock's colour that fills its cell.
_DIMMEST = 0.2  # The strength of the lamp at the edge of sight, and of whatever shows beyond it.
_LAMP_RINGS = ((0.8, 0.3), (0.5, 0.42))  # Within a share of the player's sight, a strength.


class Light(NamedTuple):
    """The light that falls on a cell."""

    strength: float  # From 0 to 1.
    color: Color


def lit_rows(
    view: View, marks: Mapping[Cell, Glyph] = {}, glows: Iterable[tuple[Glow, Cells]] = ()
) -> list[Row]:
    """Draws the map in its light. An animation adds its own marks and glows."""
    canvas = map_glyphs(view)
    for cell, glyph in marks.items():
        canvas[cell] = glyph
    lights: list[Light | None] = [None] * grid.AREA
    shed = [*_lamplight(view), *_glowlight(view, [*_glows_in(view), *glows])]
    for light, cells in sorted(shed, key=lambda each: each[0].strength * max(each[0].color.rgb)):
        grid.fill_list(lights, cells & view.in_sight, light)
    return as_rows([*map(_lit, canvas, lights)])


def _lamplight(view: View) -> Iterator[tuple[Light, Cells]]:
    """Yields the light by which the player sees, which fades toward the edge of their sight."""
    lamp = view.kit.worn[Slot.LIGHT]
    glow = (lamp and lamp.template.glow) or view.player.template.glow
    color = glow.color if glow else Color.WHITE
    yield Light(_DIMMEST, color), view.in_sight
    for share, strength in _LAMP_RINGS:
        yield Light(strength, color), sight.circle(view.cell, int(share * view.stats.sight))
    yield Light(_LAMP_RINGS[0][1], color), view.lit


def _glows_in(view: View) -> Iterator[tuple[Glow, Cells]]:
    """Yields the glow of each tile, object, NPC and status that the player knows of, and where."""
    yield from ((tile.glow, cells) for tile, cells in view.tiles.items() if tile.glow)
    found = [(pile.top.glow, cell) for cell, pile in view.piles.items() if pile.top.glow]
    worn = [item for item in view.kit.equipped() if item is not view.kit.worn[Slot.LIGHT]]
    found += [(item.template.glow, view.cell) for item in worn if item.template.glow]
    found += [(npc.template.glow, npc.cell) for npc in view.npcs if npc.template.glow]
    for names, cell in (
        (view.stats.statuses, view.cell),
        *((n.statuses, n.cell) for n in view.npcs),
    ):
        found += [(each.glow, cell) for each in visible_statuses(view.content, names) if each.glow]
    yield from ((glow, grid.only(cell)) for glow, cell in found)


def _glowlight(view: View, glows: Iterable[tuple[Glow, Cells]]) -> Iterator[tuple[Light, Cells]]:
    """Yields each ring of light round the glows that are in sight. What blocks sight stops it."""
    clear = view.in_sight & ~view.blocks_sight
    for glow, cells in glows:
        ring, reached = cells & view.in_sight, NOWHERE
        for distance in range(glow.radius + 1 if ring else 0):
            yield Light(1 - distance / (glow.radius + 1), glow.color), ring
            reached |= ring
            source = ring & clear if distance else ring
            # Steps that are by turns diagonal and straight make the rings round.
            ring = (grid.spread_straight if distance % 2 else grid.spread)(source) & ~reached


@lru_cache(maxsize=4096)
def _lit(glyph: Glyph, light: Light | None) -> Glyph:
    """Returns a glyph as it looks in a light or, with none, out of sight."""
    char, style = glyph
    if style == glyphs.MARKED:
        return glyph
    is_rock = bool(style.tint) and char in (glyphs.WALL, glyphs.BEDROCK)
    wash, tint = _in_light(style, light, is_rock) if light else (_BLACK, _faded(style, is_rock))
    background = style.background or Color.from_rgb(wash)
    return char, style._replace(background=background, tint=tint and Color.from_rgb(tint))


def _in_light(style: Style, light: Light, is_rock: bool) -> tuple[Rgb, Rgb | None]:
    """Returns the background of a cell in a light, and the tint of bare rock or floor."""
    strength, color = light.strength, light.color.rgb
    wash = mix(_BLACK, color, _WASH * strength)
    if not style.tint:
        return wash, None
    if is_rock and style.color and strength > _DIMMEST:
        wash = mix(_BLACK, mix(style.color.rgb, color, strength**2), _ROCK_WASH)
    return wash, mix(_BLACK, mix(style.tint.rgb, color, strength**2), min(1, 0.5 + strength))


def _faded(style: Style, is_rock: bool) -> Rgb | None:
    """Returns the tint of something that is only remembered."""
    if not style.dim or not (color := style.tint or style.color):
        return None
    return mix(_BLACK, color.rgb, _MEMORY) if is_rock else mix(color.rgb, _GLOOM, _FADING)
