"""Prints the messages that appear outside any game screen."""

import contextlib
import shutil
import sys
from collections.abc import Iterable

from opal.core.text import printable, wrap
from opal.core.version import __version__

VERSION_LINE = f"opal {__version__}"


def say(*lines: str) -> None:
    """Prints lines to standard output, with no control characters. It never raises."""
    with contextlib.suppress(OSError):  # The terminal may be gone.
        print(*map(printable, lines), sep="\n", flush=True)


def wrap_to_terminal(paragraphs: Iterable[str]) -> list[str]:
    """Breaks prose between words, where the terminal would break it anywhere."""
    columns = shutil.get_terminal_size().columns
    return [line for paragraph in paragraphs for line in wrap(paragraph, columns)]


def print_error(*lines: str) -> None:
    """Prints lines to standard error, each after the program's name. It never raises."""
    with contextlib.suppress(OSError):
        for line in lines:
            print(f"opal: {printable(line)}", file=sys.stderr)


def print_problems(*problems: object) -> None:
    """Prints problems of description files, which are printable already, to standard error."""
    with contextlib.suppress(OSError):
        for problem in problems:
            print(problem, file=sys.stderr)
