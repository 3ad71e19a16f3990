"""Named and exact colours."""

import copy
import pickle

import pytest

from opal.core.color import Color
from opal.storage.codec import CODEC


def test_an_exact_colour_is_its_text_in_small_letters():
    orange = Color("#FF8800")
    assert orange == "#ff8800" == Color.from_rgb((255, 136, 0))
    assert orange.rgb == (255, 136, 0) and orange.is_exact and not Color.ORANGE.is_exact
    assert orange not in list(Color)


@pytest.mark.parametrize("text", ["#f80", "#ff88001", "#ff880g", "ff8800", "#ff8800\n", "red", 7])
def test_other_text_is_no_colour(text):
    with pytest.raises(ValueError, match="not a valid Color"):
        Color(text)


@pytest.mark.parametrize("color", [Color.RED, Color("#102030")])
def test_a_colour_can_be_stored_copied_and_sent_to_another_process(color):
    stored = CODEC.encode(Color, color)
    assert type(stored) is str
    for same in (
        CODEC.decode(Color, stored),
        copy.deepcopy(color),
        pickle.loads(pickle.dumps(color)),
    ):
        assert (same, same.rgb) == (color, color.rgb)
