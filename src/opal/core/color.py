"""Colours, named or exact. A theme decides what each looks like."""

import re
from enum import StrEnum
from typing import Self, TypeAlias

Rgb: TypeAlias = tuple[int, int, int]  # Red, green and blue, each from 0 to 255.

_EXACT = re.compile("#[0-9a-fA-F]{6}")


class Color(StrEnum):
    """A colour that a description may give: one of these, or an exact one, as `Color("#ff8800")`.

    A colour is equal to its text. Exact ones are not listed among the members.
    """

    BLACK = "BLACK"
    BLUE = "BLUE"
    BROWN = "BROWN"
    CYAN = "CYAN"
    GRAY = "GRAY"
    GREEN = "GREEN"
    MAGENTA = "MAGENTA"
    ORANGE = "ORANGE"
    PINK = "PINK"
    PURPLE = "PURPLE"
    RED = "RED"
    WHITE = "WHITE"
    YELLOW = "YELLOW"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str) or not _EXACT.fullmatch(value):
            return None
        exact = str.__new__(cls, value.lower())
        exact._name_ = exact._value_ = value.lower()
        return exact

    def __reduce_ex__(self, _: object) -> tuple[type[Self], tuple[str]]:
        """Pickles a colour by its text, where some Pythons would look for a member of its name."""
        return type(self), (self.value,)

    @classmethod
    def from_rgb(cls, rgb: Rgb) -> Self:
        """Returns the exact colour with that much red, green and blue."""
        return cls(f"#{bytes(rgb).hex()}")

    @property
    def is_exact(self) -> bool:
        return self not in _NAMED

    @property
    def rgb(self) -> Rgb:
        """Its red, green and blue. A named colour has these wherever it is mixed with another."""
        red, green, blue = bytes.fromhex(_NAMED.get(self, self)[1:])
        return red, green, blue


_NAMED = {
    Color.BLACK: "#6c6c6c",  # Such as can be seen on black.
    Color.BLUE: "#3070ff",
    Color.BROWN: "#e08c30",
    Color.CYAN: "#00d8e8",
    Color.GRAY: "#a8a8a8",
    Color.GREEN: "#30e030",
    Color.MAGENTA: "#ff20ff",
    Color.ORANGE: "#ff7000",
    Color.PINK: "#ff90c8",
    Color.PURPLE: "#9850ff",
    Color.RED: "#ff2818",
    Color.WHITE: "#e8e8e8",
    Color.YELLOW: "#ffe030",
}


def mix(one: Rgb, other: Rgb, share: float) -> Rgb:
    """Returns a colour that lies a share of the way from one to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def scale(rgb: Rgb, brightness: float) -> Rgb:
    """Returns a colour with only a share of its brightness."""
    return mix((0, 0, 0), rgb, brightness)
