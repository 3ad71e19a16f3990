"""The screen as a picture, for a program to show or record."""

from functools import lru_cache
from typing import TYPE_CHECKING

from rich.color import Color as TerminalColor
from rich.color import blend_rgb
from rich.color_triplet import ColorTriplet

from opal.engine.knowledge.view import View
from opal.terminal.frame import Style
from opal.terminal.layout import FULL_SIZE
from opal.terminal.painters.ascii_fallback import to_ascii
from opal.terminal.themes import DEFAULT_COLOR, resolve_style
from opal.ui import glyphs
from opal.ui.draw.plain_text import map_and_status

if TYPE_CHECKING:  # Pillow is an extra, and `from opal import *` must work without it.
    from PIL.Image import Image

_CELL_WIDTH, _CELL_HEIGHT = 8, 12  # In pixels. Video encoders want even sizes.
_TEXT, _BACKGROUND = ColorTriplet(228, 228, 228), ColorTriplet(0, 0, 0)
# The font has only letters, so a block is a plain cell with this share of its colour.
_BLOCKS = {glyphs.WALL: 0.35, glyphs.BEDROCK: 0.55, "█": 1.0}
_DIMMED = 0.6


def render_image(view: View) -> "Image":
    """Returns the map and the two status rows in colour, as an RGB image of 640 by 276 pixels."""
    try:
        from PIL import Image
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "a picture needs Pillow, which comes with opal's extra [gym]", name=error.name
        ) from error

    rows = map_and_status(view)
    image = Image.new("RGB", (FULL_SIZE.width * _CELL_WIDTH, len(rows) * _CELL_HEIGHT))
    for y, row in enumerate(rows):
        for x, (char, style) in enumerate(row):
            image.paste(_cell_image(char, style), (x * _CELL_WIDTH, y * _CELL_HEIGHT))
    return image


@lru_cache(maxsize=1024)
def _cell_image(char: str, style: Style) -> "Image":
    from PIL import Image, ImageDraw, ImageFont

    color, background = _colors(style)
    if char in _BLOCKS:
        char, background = " ", blend_rgb(background, color, _BLOCKS[char])
    else:
        char = style.ascii_char or to_ascii(char)
    cell = Image.new("RGB", (_CELL_WIDTH, _CELL_HEIGHT), background)
    ImageDraw.Draw(cell).text((1, 0), char, color, ImageFont.load_default_imagefont())
    return cell


def _colors(style: Style) -> tuple[ColorTriplet, ColorTriplet]:
    """Returns the colours of a style's text and background, as the dark theme has them."""
    resolved = resolve_style(style, "dark", 256)
    color, background = _rgb(resolved.foreground, _TEXT), _rgb(resolved.background, _BACKGROUND)
    if resolved.dim:
        color = blend_rgb(background, color, _DIMMED)
    return (background, color) if resolved.reverse else (color, background)


def _rgb(number: int, default: ColorTriplet) -> ColorTriplet:
    return default if number == DEFAULT_COLOR else TerminalColor.from_ansi(number).get_truecolor()
