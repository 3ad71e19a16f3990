"""Prints prose, pages and JSON, and formats the figures that several reports have."""

import json
from collections.abc import Iterable

from opal.cli.streams import writes_unicode
from opal.core.text import printable, wrap
from opal.terminal.frame import Line

PAGE_COLUMNS = 76  # The width of a printed story, verdict or entry.


def print_json(value: object) -> None:
    """Prints the object that --json asks for."""
    print(json.dumps(value, indent=2))


def print_prose(*paragraphs: str, columns: int = 79) -> None:
    """Prints some paragraphs, each wrapped."""
    for paragraph in paragraphs:
        print(*wrap(printable(paragraph), columns), sep="\n")


def print_lines(lines: Iterable[Line]) -> None:
    """Prints lines that were written for a screen, without their styles."""
    for line in lines:
        words = printable("".join(words for words, _ in line)).rstrip()
        print(words if writes_unicode() else words.replace("█", "#").replace("·", "."))


def describe_interval(low: float, high: float) -> str:
    """Describes the confidence interval of a rate."""
    return f"95% interval {low:.1%} to {high:.1%}"
