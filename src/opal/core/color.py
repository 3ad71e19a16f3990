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
    def rgb(self) -> Rgb | None:
        """The red, green and blue of an exact colour, or None for a named one."""
        if not self.startswith("#"):
            return None
        red, green, blue = bytes.fromhex(self[1:])
        return red, green, blue
