"""Exact colours and backgrounds, in each theme and through both painters."""

import sys
from itertools import product

import pyte
import pytest

from opal.core.color import Color
from opal.terminal.frame import Frame, Size, Style
from opal.terminal.painters.ansi import AnsiPainter
from opal.terminal.themes import DEFAULT_COLOR, THEMES, resolve_style
from opal.terminal.xterm_colors import BLACK, RGB, WHITE, luminance
from opal.ui.glyphs import MARKED
from tests.support.terminal import Terminal

COLORED = [name for name in THEMES if THEMES[name]]
EXACT = [Color.from_rgb(rgb) for rgb in product((0, 100, 255), repeat=3)]
COLORS = [*EXACT, *Color]


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def shades(theme):
    """One colour for each background that a theme shows."""
    return {resolve_style(Style(background=c), theme, 256).background: c for c in COLORS}


@pytest.mark.parametrize("theme", COLORED)
def test_any_colour_can_be_read_on_any_background(theme):
    for back, color in product(shades(theme).values(), [None, *COLORS]):
        for dim, least in ((False, 3), (True, 2.2)):
            shown = resolve_style(Style(color, dim=dim, background=back), theme, 256)
            assert contrast(shown.foreground, shown.background) >= least and not shown.dim


@pytest.mark.parametrize(
    ("theme", "pages"),
    [
        ("default", (BLACK, WHITE)),
        ("colour-blind", (BLACK, WHITE)),
        ("dark", (BLACK,)),
        ("light", (WHITE,)),
    ],
)
def test_an_exact_colour_can_be_read_on_the_terminals_own_background(theme, pages):
    for color, page in product(EXACT, pages):
        assert contrast(resolve_style(Style(color), theme, 256).foreground, page) >= 3


@pytest.mark.parametrize("theme", COLORED)
def test_highlights_and_marks_stand_out_from_every_background(theme):
    mark = resolve_style(MARKED, theme, 256).foreground
    for shade, back in shades(theme).items():
        assert max(abs(a - b) for a, b in zip(RGB[mark], RGB[shade], strict=True)) >= 80
        for color in (None, *COLORS):
            shown = resolve_style(Style(color, reverse=True, background=back), theme, 256)
            assert shown.reverse and contrast(shown.foreground, shade) >= 3


@pytest.mark.parametrize(
    ("text", "number"),
    [("#c02010", 1), ("#40c060", 2), ("#e89030", 3), ("#2040c0", 4), ("#b050f8", 5)],
)
def test_with_few_colours_an_exact_one_keeps_its_hue_and_light_is_left_out(text, number):
    style = Style(Color(text), background=Color(text), tint=Color("#ffffff"))
    for colors in (8, 16):
        ink = 12 if (number, colors) == (4, 16) else number  # Blue is bright where it can be.
        assert resolve_style(style, "default", colors) == (ink, False, False, False, -1)
    assert resolve_style(style, "mono", 256).foreground == DEFAULT_COLOR


def test_with_few_colours_black_and_white_are_the_terminals_own_text():
    for text in ("#000000", "#808088", "#ffffff"):
        assert resolve_style(Style(Color(text)), "default", 8).foreground == DEFAULT_COLOR


def test_the_colour_blind_theme_parts_exact_red_from_green_by_blue():
    styles = (Style(Color(text)) for text in ("#ff0000", "#00c000"))
    red, green = (RGB[resolve_style(s, "colour-blind", 256).foreground] for s in styles)
    assert green[2] - red[2] > 100


def swatches(page):
    """A frame with some 200 pairs of colours, or for page 2 far more than curses has."""
    backs = [*shades("dark").values()]
    backs = backs if page == 2 else backs[page::2][:6]
    frame = Frame(Size(80, 24))
    for (y, back), (x, color) in product(enumerate(backs), enumerate(COLORS)):
        frame.write(x, y, "x", Style(color, background=back))
    frame.write(0, 23, f"page {page}", MARKED)
    return frame


PAINT = """
from opal.terminal.console import open_console
from tests.terminal.test_themes import swatches
with open_console("dark") as console:
    console.paint(swatches(0))
    while True:
        console.paint(swatches(int(console.read())))
"""


def looks(screen, rows):
    cells = (screen.buffer[y][x] for y in rows for x in range(len(COLORS)))
    return [(cell.data, cell.fg, cell.bg, cell.reverse) for cell in cells]


def test_curses_shows_what_ansi_does_however_many_pairs_have_been_used(pytestconfig):
    path = f"import sys; sys.path.insert(0, {str(pytestconfig.rootpath)!r})"
    with Terminal([sys.executable, "-c", path + PAINT], TERM="screen-256color") as terminal:
        terminal.wait_for("page 0")
        for page in (1, 0, 2, 1):
            terminal.press(str(page), f"page {page}")
            screen, frame = pyte.Screen(80, 24), swatches(page)
            pyte.Stream(screen).feed(AnsiPainter("dark").paint(frame, frame.size))
            if page == 2:  # What has no pair left is shown in the basic colours.
                assert terminal.rows == str(frame).split("\n")
                assert (terminal.cell(0, 23).fg, terminal.cell(0, 23).reverse) == ("red", True)
            else:
                assert looks(terminal.screen, range(24)) == looks(screen, range(24))


def test_blue_is_bright_where_there_are_sixteen_colours_and_the_page_may_be_black():
    cases = ("dark", 16), ("default", 16), ("light", 16), ("dark", 8)
    assert [resolve_style(Style(Color.BLUE), *case).foreground for case in cases] == [12, 12, 4, 4]
