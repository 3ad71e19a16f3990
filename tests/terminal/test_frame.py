"""Frames, the differences between them, and the colours that they are painted in."""

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from opal.core import text
from opal.core.color import Color
from opal.terminal.frame import BOLD, PLAIN, Frame, Size, Style
from opal.terminal.painters.ansi import AnsiPainter
from opal.terminal.themes import DEFAULT_COLOR, resolve_style

writes = st.lists(
    st.tuples(
        st.integers(-3, 10),
        st.integers(-1, 2),
        st.text("ab 漢\x1b", max_size=6),
        st.sampled_from([PLAIN, BOLD]),
    )
)


@given(st.lists(writes, max_size=3))
def test_rows_stay_aligned_and_differences_rebuild_the_frame(frames):
    painter, screen = AnsiPainter(), pyte.Screen(10, 2)
    stream = pyte.Stream(screen)
    for each in frames:
        frame = Frame(Size(10, 2))
        for write in each:
            frame.write(*write)
        stream.feed(painter.paint(frame, frame.size))
        for y, row in enumerate(frame.rows):
            assert text.width("".join(char for char, _ in row)) == 10
            assert [screen.buffer[y][x].data for x in range(10)] == [char for char, _ in row]


def test_a_frame_is_painted_in_the_middle_and_its_copies_stay_as_they_are():
    frame, painter, screen = Frame(Size(2, 1)), AnsiPainter(), pyte.Screen(6, 3)
    before = frame.copy()
    frame.write(0, 0, "ab")
    pyte.Stream(screen).feed(painter.paint(frame, Size(6, 3)))
    assert (screen.display[1], str(before)) == ("  ab  ", "")
    assert not painter.paint(frame.copy(), Size(6, 3)) and painter.paint(frame, Size(8, 3))


def luminance(number):
    if number >= 232:
        levels = [8 + 10 * (number - 232)] * 3
    else:
        levels = [(number - 16) // place % 6 for place in (36, 6, 1)]
        levels = [level and 55 + 40 * level for level in levels]
    linear = [((level / 255 + 0.055) / 1.055) ** 2.4 for level in levels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(
    ("theme", "backgrounds"),
    [("default", (0, 1)), ("colour-blind", (0, 1)), ("dark", (0,)), ("light", (1,))],
)
def test_every_colour_stands_out_from_the_background(theme, backgrounds):
    assert resolve_style(Style(Color.WHITE), theme, 256).foreground == DEFAULT_COLOR
    for color in {*Color} - {Color.WHITE}:
        number = resolve_style(Style(color), theme, 256).foreground
        assert number >= 16, "only these are the same on every terminal"
        for background in backgrounds:
            darker, lighter = sorted([luminance(number), background])
            assert (lighter + 0.05) / (darker + 0.05) > 2.2, color


def test_eight_colours_avoid_black_white_and_bright_yellow():
    inks = [resolve_style(Style(color, bold=True), "default", 8) for color in Color]
    assert {each.foreground for each in inks} == {DEFAULT_COLOR, 1, 2, 3, 4, 5, 6}
    assert not [each for each in inks if each.foreground == 3 and each.bold]
