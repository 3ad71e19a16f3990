import pytest
from hypothesis import given
from hypothesis import strategies as st

from opal.core import text
from opal.core.cache import recall_last
from opal.core.dice import Dice
from opal.core.rng import Rng


def test_dice_roll_their_whole_range_and_nothing_else():
    rng, dice = Rng("1", "dice"), Dice(3, 2, 4)
    assert {dice.roll(rng) for _ in range(500)} == set(range(5, 12))
    assert (dice.least, dice.mean, dice.most) == (5, 8, 11)


def test_a_die_with_no_sides_rolls_nothing():
    assert Dice(0, 1, 0).roll(Rng("1", "dice")) == Dice(0, 1, 0).most == 0


def test_streams_differ_by_name_and_resume_from_bytes():
    one, other = Rng("moss", "play"), Rng("moss", "land 1")
    assert one.fraction() != other.fraction()
    copy = Rng.from_bytes(one.to_bytes())
    assert [copy.below(1000) for _ in range(9)] == [one.below(1000) for _ in range(9)]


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


def test_the_last_result_is_recalled_only_for_the_very_same_arguments():
    copy_of, one, equal = recall_last(list), [1], [1]
    first = copy_of(one)
    assert copy_of(one) is first and copy_of(equal) is not first
    assert copy_of([2]) == [2]
