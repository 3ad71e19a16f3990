"""Colours by name. A theme decides what each looks like."""

from enum import StrEnum


class Color(StrEnum):
    """A colour that a description may name."""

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
