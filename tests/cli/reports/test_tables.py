"""Tables on the consoles that they are printed to."""

import re

import pytest

LEGACY_CONSOLE = "import rich.console; rich.console.detect_legacy_windows = lambda: True"
ASCII_CONSOLE = "import sys; sys.stdout.reconfigure(encoding='ascii')"


def test_a_legacy_windows_console_is_sent_no_escapes(start):
    legacy = start("list", "pony", "--pack=classic", prelude=LEGACY_CONSOLE)
    usual = start("list", "pony", "--pack=classic")
    assert legacy.finish() == usual.finish() == 0
    assert b"greatest" in legacy.output and b"\x1b" not in legacy.output
    assert b"\x1b[1m" in usual.output


@pytest.mark.parametrize("columns", [60, 80, 100])
def test_a_roll_stays_on_the_line_of_its_name(start, columns):
    terminal = start("list", "--pack=classic", size=(columns, 24))
    assert terminal.finish() == 0
    after_names = re.findall(r"\b(?:HP|DAM|SPEED)\b(..?)", terminal.output.decode())
    assert len(after_names) > 50
    assert [text for text in after_names if not re.fullmatch("\xa0[-0-9]", text)] == []


def test_an_ascii_console_gets_plain_spaces(start):
    terminal = start("list", "npcs", "--pack=classic", prelude=ASCII_CONSOLE)
    assert terminal.finish() == 0
    assert b"HP " in terminal.output and b"?" not in terminal.output
