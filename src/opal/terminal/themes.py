"""The colour themes, on terminals with 256 colours, 8, or none."""

from collections.abc import Mapping
from typing import NamedTuple

from opal.core.color import Color
from opal.terminal.frame import Style

DEFAULT_THEME = "default"
DEFAULT_COLOR = -1  # The terminal's own text colour, which suits its background.


def _palette(*numbers: int) -> Mapping[Color, int]:
    """Numbers BLACK BLUE BROWN CYAN GRAY GREEN MAGENTA ORANGE PINK PURPLE RED WHITE and YELLOW."""
    return dict(zip(Color, numbers, strict=True))


# The default keeps to middle tones, which show on dark and light backgrounds alike.
THEMES: Mapping[str, Mapping[Color, int] | None] = {
    "default": _palette(242, 33, 130, 37, 245, 34, 164, 202, 205, 99, 196, DEFAULT_COLOR, 172),
    "dark": _palette(242, 75, 137, 51, 248, 83, 201, 208, 218, 141, 203, DEFAULT_COLOR, 227),
    "light": _palette(235, 20, 94, 30, 242, 28, 127, 166, 162, 55, 160, DEFAULT_COLOR, 136),
    # Red and green become orange and blue-green, which stay apart for most eyes.
    "colour-blind": _palette(242, 26, 95, 39, 245, 36, 169, 172, 175, 99, 166, DEFAULT_COLOR, 142),
    "mono": None,
}
_BASIC = _palette(DEFAULT_COLOR, 4, 3, 6, DEFAULT_COLOR, 2, 5, 3, 5, 5, 1, DEFAULT_COLOR, 3)
_BASIC_COLOR_BLIND = {**_BASIC, Color.GREEN: 6}
_FADED = 243
# Backgrounds are deep shades, or pale ones for the light theme, on which any of its colours shows.
_DEEP = _palette(232, 17, 58, 23, 237, 22, 53, 94, 89, 54, 52, 240, 58)
_PALE = _palette(250, 153, 180, 159, 253, 157, 219, 223, 225, 183, 217, 255, 229)
_ON_DEEP, _ON_PALE = 231, 16  # For text that has no colour of its own.


class TerminalStyle(NamedTuple):
    """A style as one terminal shows it, with its own numbers for the colours."""

    foreground: int
    bold: bool
    dim: bool
    reverse: bool
    background: int = DEFAULT_COLOR


def resolve_style(style: Style, theme: str, colors: int) -> TerminalStyle:
    """Returns how a terminal with that many colours shows a style. Backgrounds need 256."""
    palette = THEMES[theme]
    color, bold, dim, reverse, background, _ = style
    if palette is None or colors < 8:
        return TerminalStyle(DEFAULT_COLOR, bold, dim, reverse)
    if colors < 256:
        basic = _BASIC_COLOR_BLIND if theme == "colour-blind" else _BASIC
        # Bold turns basic yellow into a bright one, which a light background swallows.
        foreground = basic[color] if color else DEFAULT_COLOR
        return TerminalStyle(foreground, bold and foreground != basic[Color.YELLOW], dim, reverse)
    foreground = palette[color] if color else DEFAULT_COLOR
    if background:
        shades, uncolored = (_PALE, _ON_PALE) if theme == "light" else (_DEEP, _ON_DEEP)
        foreground = uncolored if foreground == DEFAULT_COLOR else foreground
        return TerminalStyle(foreground, bold, dim, reverse, shades[background])
    if dim and color is None:
        return TerminalStyle(_FADED, bold, False, reverse)
    return TerminalStyle(foreground, bold, dim, reverse)
