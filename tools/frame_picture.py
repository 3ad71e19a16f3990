"""Draws a frame as a terminal would show it."""

from functools import cache

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from opal.terminal.frame import Frame
from opal.terminal.themes import DEFAULT_THEME
from opal.ui.draw.image import BLOCKS, DARK, Page, cell_colors

CELL = (10, 20)
MARGIN = 10


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    weight = "bold" if bold else "normal"
    return ImageFont.truetype(font_manager.findfont(f"DejaVu Sans Mono:weight={weight}"), 16)


def draw(
    frame: Frame, theme: str = DEFAULT_THEME, colors: int = 256, page: Page = DARK
) -> Image.Image:
    """Returns the picture of a frame, on a terminal whose own colours are those of `page`."""
    size = frame.width * CELL[0] + 2 * MARGIN, frame.height * CELL[1] + 2 * MARGIN
    image = Image.new("RGB", size, page.background)
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(frame.rows):
        for x, (char, style) in enumerate(row):
            ink, background = cell_colors((char, style), theme, colors, page)
            left, top = MARGIN + x * CELL[0], MARGIN + y * CELL[1]
            pen.rectangle((left, top, left + CELL[0] - 1, top + CELL[1] - 1), background)
            if char.strip() and char not in BLOCKS:
                pen.text((left, top), char, ink, _font(style.bold))
    return image
