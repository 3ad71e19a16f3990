"""Whatever the script of a name, nothing else on the screen shifts or is left behind."""

import ctypes
import locale
import platform
import re
import shutil
import subprocess
import sys
import unicodedata

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

import opal
from opal.content.pack_paths import bundled_packs
from opal.core import text
from opal.hunt.match import Match
from opal.terminal.frame import PLAIN, Frame, Size
from opal.terminal.painters.ansi import AnsiPainter
from opal.ui.glyphs import object_symbol
from tests.support.scenes import content, scene
from tests.support.sessions import Seat
from tests.support.terminal import ESC, ESCAPE, OPAL

NAMES = {
    "spacing marks": "काला नाग राजा",
    "tamil": "கொடிய பாம்பு",
    "flags": "\U0001f1eb\U0001f1f7\U0001f1ef\U0001f1f5\U0001f1eb",
    "joined emoji": "👨\u200d👩\u200d👧 👍🏽 👩\u200d",
    "variation selectors": "❤\ufe0f☠\ufe0f1\ufe0f\u20e3⌚\ufe0e",
    "jamo": "\u1112\u119e\u11ab\u3164\u1161",
    "unassigned": "a\u0378\U0003fff0\U000e0080b",
    "accents": "z" + "\u0301\u0316" * 8 + "o",
    "newly wide": "☰\u3248\u4dc0",
}
# Two terminals that disagree with the C library, one in each direction.
RULERS = {
    "narrow": lambda char: int(unicodedata.category(char)[0] not in "MC"),
    "wide": lambda char: 2 if char in "☰" else text.char_width(char),
}


def measure_with(monkeypatch, ruler):
    """Makes pyte a terminal with its own idea of widths."""
    monkeypatch.setattr(pyte.screens, "wcwidth", RULERS[ruler])
    draw = pyte.Screen.draw
    # It would drop all that follows a character of no width.
    monkeypatch.setattr(pyte.Screen, "draw", lambda self, data: [draw(self, c) for c in data])


def misplaced(screen, frame):
    """The cells, other than those of a name and the one after it, that differ from the frame."""
    return [
        (x, y)
        for y, row in enumerate(frame.rows)
        for x, (char, _) in enumerate(row)
        if all(re.fullmatch("[ -~─-▼]", each) for each, _ in row[max(0, x - 1) : x + 1])
        and screen.buffer[y][x].data[:1] != char
    ]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other C libraries differ")
def test_widths_are_those_of_the_c_library():
    before = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    wcwidth = ctypes.CDLL(None).wcwidth
    theirs = {chr(code): wcwidth(code) for code in range(0x20000) if chr(code).isprintable()}
    locale.setlocale(locale.LC_CTYPE, before)
    different = [char for char in theirs if theirs[char] not in (-1, text.char_width(char))]
    # Unicode 16 widened some symbols and moved a mark, and Python may be on either side of that.
    assert [c for c in different if unicodedata.category(c) not in ("So", "No")] in (
        [],
        ["\U0001171e"],
    )
    assert len(different) < 150 and text.width("काला नाग राजा") == 13


@pytest.mark.parametrize(
    ("words", "columns"),
    [
        ("का漢", ["क", "ा", "漢", ""]),
        ("\U0001f1eb\U0001f1f7", ["F", "R"]),
        ("❤\ufe0f", ["❤"]),
        ("\u1112\u119e\u11ab", ["\u1112\u119e\u11ab", ""]),
        ("\u0378\uffff", ["?", "?"]),
        ("\u0301z" + "\u0301" * 100_000, ["z" + "\u0301" * 4]),
    ],
    ids=["marks", "flag", "selector", "jamo", "unassigned", "accents"],
)
def test_what_each_column_shows(words, columns):
    frame = Frame(Size(len(columns), 1))
    assert frame.write(0, 0, words) == text.width(words) == len(columns)
    assert [char for char, _ in frame.rows[0]] == columns


def test_what_is_taken_for_narrow_everywhere_fills_one_column():
    assert [char for char in text.NARROW_EVERYWHERE if not text.is_single_column(char)] == []


@pytest.mark.parametrize("pack", bundled_packs())
def test_no_symbol_of_a_bundled_game_has_its_row_erased_and_written_whole(pack):
    game = opal.load_content(pack=pack)
    symbols = [each.glyph for each in (*game.npcs, *game.tiles)]
    assert text.NARROW_EVERYWHERE.issuperset([*symbols, *map(object_symbol, game.objects)])


def test_escapes_count_toward_the_room_of_a_line():
    frame = Frame(Size(20, 1))
    frame.write_line(0, 0, [("a\u200b\u200b", PLAIN)], 6)
    assert str(frame) == "a\\u..."


@pytest.mark.parametrize("symbol", "ा\u0301\u1161漢\U0001f1eb\u0378")
def test_a_symbol_that_cannot_fill_one_cell_alone_gives_way_to_a_letter(symbol):
    assert content(g=f"NAME राजा; SYMB {symbol}").npcs[0].glyph == "र"


def test_a_hunters_name_keeps_its_marks_within_nine_columns():
    match = Match("1", bots=0)
    wanted = ["क्षत्रिय", "काला नाग राजा", "z" + "\u0316" * 99, "\u0301", "❤", "❤\ufe0f"]
    assert [match.seat(name).name for name in wanted] == [
        *("क्षत्रिय", "काला नाग ", "z" + "\u0316" * 4, "player", "❤", "❤2"),
    ]


@pytest.mark.parametrize("ruler", RULERS)
def test_ansi_text_keeps_the_rest_in_place_on_any_terminal(monkeypatch, ruler):
    measure_with(monkeypatch, ruler)
    words = st.sampled_from([*NAMES.values(), "│ab│", "  ", "x" * 20])
    writes = st.lists(st.tuples(st.integers(-3, 20), st.integers(0, 1), words), max_size=4)

    @given(st.lists(writes, min_size=2, max_size=4))
    def check(frames):
        painter, screen = AnsiPainter(), pyte.Screen(50, 2)
        for each in frames:
            frame = Frame(Size(50, 2))
            for write in each:
                frame.write(*write)
            pyte.Stream(screen).feed(painter.paint(frame, frame.size))
            assert misplaced(screen, frame) == []

    check()


def crowd():
    entries = {
        letter: f"NAME {name}; SYMB {name[0]}; SPEED 1; DAM 0"
        for letter, name in zip("abcdefghi", NAMES.values(), strict=True)
    }
    return scene("abcd.\ne.@..\nfghi.", **entries)


@pytest.mark.parametrize("ruler", RULERS)
def test_curses_keeps_the_rest_in_place_on_any_terminal(start, home, monkeypatch, ruler):
    measure_with(monkeypatch, ruler)
    opal.save(crowd(), home / "dungeon")
    terminal, seat = start("-l"), Seat(crowd())
    for typed, key in [("m", "m"), ("j", "j"), (ESC, "Escape"), ("C", "C"), (ESC, "Escape")]:
        terminal.wait_until(lambda: b"Turn" in terminal.output).send(typed)
        frame = seat.press(key).frame
        terminal.wait_until(lambda frame=frame: not misplaced(terminal.screen, frame))
    for whole in ("काला", "\u1112\u119e\u11ab", "👨\u200d👩\u200d👧"):
        assert whole.encode() in terminal.output


def test_a_character_that_curses_measures_otherwise_is_replaced(start, home):
    opal.save(scene("@g", g="NAME aԱb"), home / "dungeon")
    wider = "import unicodedata; unicodedata.east_asian_width = lambda c: 'NW'[c == 'Ա']"
    start("-l", prelude=wider).wait_for("Turn").press("m", "a??b")


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_tmux_shows_the_map_as_it_was_after_a_list_of_names(start, home):
    opal.save(crowd(), home / "dungeon")
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", "socket"]
    terminal = start("new", *OPAL, "-l", program=tmux, size=(80, 25))

    def pane():
        return subprocess.run([*tmux, "capture-pane", "-p"], capture_output=True).stdout.decode()

    try:
        terminal.wait_until(lambda: "Turn 0" in pane()).send("i")
        terminal.wait_until(lambda: "Carry list" in pane()).send(ESCAPE)
        terminal.wait_until(lambda: "Carry list" not in pane())
        before = pane()
        terminal.send("m").wait_until(lambda: "Esc closes" in pane())
        (row,) = (row for row in pane().splitlines() if "काला नाग राजा" in row)
        top = next(row for row in pane().splitlines() if "┌" in row)
        assert row.rindex("│") == top.index("┐")
        terminal.send(ESCAPE).wait_until(lambda: pane() == before)
    finally:
        subprocess.run([*tmux, "kill-server"], check=True)


def test_other_scripts_load_no_more_modules_than_ascii():
    script = (
        "import sys; from opal.terminal.frame import Frame, Size; known = {*sys.modules};"
        f"Frame(Size(80, 1)).write(0, 0, {''.join(NAMES.values())!a});"
        "print({*sys.modules} - known)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
