"""The screen as a picture, for a program to show or record."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from opal.core.color import Rgb, mix
from opal.engine.knowledge.view import View
from opal.terminal import xterm_colors
from opal.terminal.frame import Glyph
from opal.terminal.layout import FULL_SIZE
from opal.terminal.painters.ascii_fallback import to_ascii
from opal.terminal.themes import resolve_style
from opal.ui import glyphs
from opal.ui.draw.glow import lit_rows
from opal.ui.draw.plain_text import status_cells

if TYPE_CHECKING:  # Pillow is an extra, and `from opal import *` must work without it.
    from PIL.Image import Image

_CELL_WIDTH, _CELL_HEIGHT = 8, 12  # In pixels. Video encoders want even sizes.
# A block is drawn as a plain cell, with this share of its colour.
BLOCKS = {glyphs.WALL: 0.3, glyphs.BEDROCK: 0.5, "█": 1.0}
_DIMMED = 0.6
_BASIC = {n: (205 * (n & 1), 205 * (n >> 1 & 1), 205 * (n >> 2)) for n in range(8)}
_RGB = _BASIC | xterm_colors.RGB


class Page(NamedTuple):
    """A terminal's own colours."""

    text: Rgb
    background: Rgb


DARK = Page((228, 228, 228), (0, 0, 0))


def render_image(view: View) -> "Image":
    """Returns the map and the two status rows in colour, as an RGB image of 640 by 276 pixels."""
    try:
        from PIL import Image
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "a picture needs Pillow, which comes with opal's extra [gym]", name=error.name
        ) from error

    status = status_cells(view)
    rows = [*lit_rows(view), *status]
    image = Image.new("RGB", (FULL_SIZE.width * _CELL_WIDTH, len(rows) * _CELL_HEIGHT))
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            image.paste(_cell_image(glyph), (x * _CELL_WIDTH, y * _CELL_HEIGHT))
    return image


@lru_cache(maxsize=1024)
def _cell_image(glyph: Glyph) -> "Image":
    from PIL import Image, ImageDraw, ImageFont

    (char, style), (color, background) = glyph, cell_colors(glyph, "dark", 256, DARK)
    cell = Image.new("RGB", (_CELL_WIDTH, _CELL_HEIGHT), background)
    if char not in BLOCKS:
        char = style.ascii_char or to_ascii(char)  # The font has only ASCII.
        ImageDraw.Draw(cell).text((1, 0), char, color, ImageFont.load_default_imagefont())
    return cell


def cell_colors(glyph: Glyph, theme: str, colors: int, page: Page) -> tuple[Rgb, Rgb]:
    """Returns the colours that a terminal gives a cell's text and its background."""
    char, style = glyph
    shown = resolve_style(style, theme, colors)
    ink = _RGB.get(shown.foreground, page.text)
    background = _RGB.get(shown.background, page.background)
    if shown.dim:
        ink = mix(background, ink, _DIMMED)
    if shown.reverse:
        ink, background = background, ink
    return ink, mix(background, ink, BLOCKS.get(char, 0))
