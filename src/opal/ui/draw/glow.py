"""Lights the map: the player's lamp, and all that glows in sight.

It reads only the view, and only cells in sight give or get light. Each takes the strongest light
that reaches it, since a terminal has too few dark colours to show a blend.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from opal.content.model.templates import Glow
from opal.core.color import Color, mix, scale
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import Slot
from opal.terminal.frame import Glyph, Row
from opal.ui import glyphs
from opal.ui.draw.map import as_rows, map_glyphs
from opal.ui.text.describe.traits import visible_statuses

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
    shed = [*_lamplight(view)]
    for glow, cells in (*_glows_in(view), *glows):
        if glow and cells & view.in_sight:
            shed += _glowlight(view, glow, cells)
    unlit = view.in_sight
    for light, cells in sorted(shed, key=lambda each: _brightness(each[0]), reverse=True):
        for cell in grid.members(cells & unlit):
            canvas[cell] = _lit(canvas[cell], light)
        unlit &= ~cells
    return as_rows(canvas)


def _brightness(light: Light) -> float:
    return light.strength * max(light.color.rgb)


def _lamplight(view: View) -> Iterator[tuple[Light, Cells]]:
    """Yields the light by which the player sees, which fades toward the edge of their sight."""
    lamp = view.kit.worn[Slot.LIGHT]
    glow = (lamp and lamp.template.glow) or view.player.template.glow
    color = glow.color if glow else Color.WHITE
    yield Light(_DIMMEST, color), view.in_sight
    for share, strength in _LAMP_RINGS:
        yield Light(strength, color), sight.circle(view.cell, int(share * view.stats.sight))
    yield Light(_LAMP_RINGS[0][1], color), view.lit


def _glows_in(view: View) -> Iterator[tuple[Glow | None, Cells]]:
    """Yields the glow of each tile, object, NPC and status that the player knows of, and where."""
    yield from ((tile.glow, cells) for tile, cells in view.tiles.items())
    yield from ((pile.top.glow, grid.only(cell)) for cell, pile in view.piles.items())
    here, lamp = grid.only(view.cell), view.kit.worn[Slot.LIGHT]
    yield from ((item.template.glow, here) for item in view.kit.equipped() if item is not lamp)
    bearers = defaultdict(lambda: NOWHERE, dict.fromkeys(view.stats.statuses, here))
    for npc in view.npcs_in_sight:
        yield npc.template.glow, grid.only(npc.cell)
        for name in npc.statuses:
            bearers[name] |= grid.only(npc.cell)
    yield from ((each.glow, bearers[each.name]) for each in visible_statuses(view.content, bearers))


def _glowlight(view: View, glow: Glow, cells: Cells) -> Iterator[tuple[Light, Cells]]:
    """Yields each ring of light round the cells of a glow that are in sight."""
    ring, reached, clear = cells & view.in_sight, NOWHERE, view.in_sight & ~view.blocks_sight
    for distance in range(glow.radius + 1):
        yield Light(1 - distance / (glow.radius + 1), glow.color), ring
        reached |= ring
        # Steps that are by turns diagonal and straight make the rings round.
        spread = grid.spread_straight if distance % 2 else grid.spread
        ring = spread(ring & clear if distance else ring) & view.in_sight & ~reached


@lru_cache(maxsize=4096)
def _lit(glyph: Glyph, light: Light) -> Glyph:
    """Returns a glyph as it looks in a light. A mark, and a tile's own background, don't change."""
    (char, style), strength, color = glyph, light.strength, light.color.rgb
    if style == glyphs.MARKED or style.background:
        return glyph
    wash, tint = scale(color, _WASH * strength), style.tint
    if tint:
        if char in glyphs.ROCK and style.color and strength > _DIMMEST:
            wash = scale(mix(style.color.rgb, color, strength**2), _ROCK_WASH)
        tint = Color.from_rgb(scale(mix(tint.rgb, color, strength**2), min(1, 0.5 + strength)))
    return char, style._replace(background=Color.from_rgb(wash), tint=tint)
