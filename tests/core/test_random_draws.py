"""Dice and named random streams."""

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
