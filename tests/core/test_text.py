"""Text is wrapped by columns, and is safe to print."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opal.core import text


@given(st.text("ab 漢e\u0301", max_size=60), st.integers(2, 20))
def test_wrapping_keeps_every_letter_and_fits(words, columns):
    lines = text.wrap(words, columns)
    assert all(text.width(line) <= columns for line in lines)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")


@pytest.mark.parametrize(
    ("raw", "shown"),
    [("a\x1b[2J", r"a\x1b[2J"), ("\u202eabc", r"\u202eabc"), ("\udcff", r"\udcff"), ("é漢", "é漢")],
)
def test_control_characters_are_shown_as_escapes(raw, shown):
    assert text.printable(raw) == shown
