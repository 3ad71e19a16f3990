"""The colour themes, on terminals with 256 colours, 8, or none.

An exact colour is meant for a black background. A theme adapts it, and then picks the nearest that
can be read on whatever is behind it.
"""

import colorsys
from bisect import bisect
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from opal.core.color import Color, Rgb
from opal.terminal import xterm_colors
from opal.terminal.frame import Style
from opal.terminal.xterm_colors import BLACK, WHITE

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
_BRIGHT_BLUE = 12  # The basic one is all but invisible on black.
_FADED = 243
# Backgrounds are deep shades, or pale ones for the light theme, on which any of its colours shows.
_DEEP = _palette(232, 17, 58, 23, 237, 22, 53, 94, 89, 54, 52, 240, 58)
_PALE = _palette(250, 153, 180, 159, 253, 157, 219, 223, 225, 183, 217, 255, 229)
# No background comes near the brightness of a highlight, or the red of a blow about to land.
_DEEP_SHADES = (BLACK, 17, 18, 22, 23, 24, 52, 53, 54, 58, 94, *range(232, 241))
_DEEP_COLOR_BLIND = tuple(n for n in _DEEP_SHADES if n != _DEEP[Color.ORANGE])  # Its red is orange.
_PALE_SHADES = tuple(n for n in xterm_colors.RGB if xterm_colors.luminance(n) > 0.45 and n != WHITE)
_BRIGHTEST_DEEP = max(_DEEP_SHADES, key=xterm_colors.luminance)
_DARKEST_PALE = min(_PALE_SHADES, key=xterm_colors.luminance)
_PAGES = {"dark": (BLACK,), "light": (WHITE,)}  # The other themes may be shown on either.
_CONTRAST, _DIM_CONTRAST = 3.0, 2.2  # The least ratios of luminance between text and background.
# With eight colours, an exact one goes by its hue. These are the hues, in degrees, between names.
_HUE_LIMITS = (26, 70, 160, 215, 255, 335)
_HUES = (Color.RED, Color.YELLOW, Color.GREEN, Color.CYAN, Color.BLUE, Color.MAGENTA, Color.RED)
_LEAST_SATURATION = 0.2  # Of a colour that isn't taken for grey.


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
    color, bold, dim, reverse, background, _, tint = style
    if palette is None or colors < 8:
        return TerminalStyle(DEFAULT_COLOR, bold, dim, reverse)
    if colors < 256:
        basic = _BASIC_COLOR_BLIND if theme == "colour-blind" else _BASIC
        # Bold turns basic yellow into a bright one, which a light background swallows.
        foreground = basic[_named(color)] if color else DEFAULT_COLOR
        if foreground == basic[Color.BLUE] and colors >= 16 and theme != "light":
            foreground = _BRIGHT_BLUE
        return TerminalStyle(foreground, bold and foreground != basic[Color.YELLOW], dim, reverse)
    if background:
        return _on_background(style, background, theme)
    if (color := tint or color) is None:
        return TerminalStyle(_FADED if dim else DEFAULT_COLOR, bold, False, reverse)
    if color.is_exact:
        pages = _PAGES.get(theme, (BLACK, WHITE))
        return TerminalStyle(_readable(_ink(color, theme), pages, _CONTRAST), bold, dim, reverse)
    return TerminalStyle(palette[color], bold, dim, reverse)


def _on_background(style: Style, background: Color, theme: str) -> TerminalStyle:
    is_light, shade = theme == "light", _shade(background, theme)
    ink_theme = "dark" if theme == DEFAULT_THEME else theme  # What is behind it is known here.
    if style.reverse:  # A highlight must stand out from any background that is beside it.
        page, extreme = (WHITE, _DARKEST_PALE) if is_light else (BLACK, _BRIGHTEST_DEEP)
        ink = _readable(_ink(style.color or Color.WHITE, ink_theme), (page, extreme), _CONTRAST)
        return TerminalStyle(ink, style.bold, False, True, page)
    wanted = _ink(
        style.tint or style.color or (Color.BLACK if style.dim else Color.WHITE), ink_theme
    )
    ink = _readable(wanted, (shade,), _DIM_CONTRAST if style.dim else _CONTRAST)
    return TerminalStyle(ink, style.bold, False, False, shade)


def _named(color: Color) -> Color:
    """Returns the named colour that stands for any colour on a terminal with eight."""
    if not color.is_exact:
        return color
    hue, saturation, _ = colorsys.rgb_to_hsv(*color.rgb)
    return _HUES[bisect(_HUE_LIMITS, 360 * hue)] if saturation >= _LEAST_SATURATION else Color.GRAY


def _ink(color: Color, theme: str) -> Rgb:
    """Returns the colour that a theme would like text to have."""
    if not color.is_exact:
        number = (THEMES[theme] or {})[color]
        plain = BLACK if theme == "light" else WHITE
        return xterm_colors.RGB[plain if number == DEFAULT_COLOR else number]
    if theme != "light":
        return _for_eyes(color.rgb, theme)
    # What is bright on black is dark on white. The hue stays.
    red, green, blue = rgb = color.rgb
    shift = 255 - max(rgb) - min(rgb)
    return red + shift, green + shift, blue + shift


@cache
def _shade(color: Color, theme: str) -> int:
    """Returns the number of the colour that a theme gives a background."""
    if not color.is_exact:
        return (_PALE if theme == "light" else _DEEP)[color]
    if theme != "light":
        shades = _DEEP_COLOR_BLIND if theme == "colour-blind" else _DEEP_SHADES
        return xterm_colors.nearest(_for_eyes(color.rgb, theme), shades)
    if not (most := max(color.rgb)):
        return WHITE
    depth = 40 + most / 2.5  # Of the wash that stands for it on white, with a purer hue.
    red, green, blue = (round(255 - depth * min(1, 2 - 2 * part / most) ** 2) for part in color.rgb)
    return xterm_colors.nearest((red, green, blue), _PALE_SHADES)


def _for_eyes(rgb: Rgb, theme: str) -> Rgb:
    """Turns reds to orange and greens to blue-green, if the theme is the colour-blind one."""
    red, green, blue = rgb
    if theme != "colour-blind":
        return rgb
    return red, max(green, (red - blue) // 2), max(blue, green - red)


def _readable(rgb: Rgb, backgrounds: tuple[int, ...], contrast: float) -> int:
    return xterm_colors.nearest(rgb, xterm_colors.readable_on(backgrounds, contrast))
