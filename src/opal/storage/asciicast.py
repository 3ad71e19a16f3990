"""Writes the screens of a game as asciicast v2."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from opal.core.errors import os_reason
from opal.storage.files import SaveError, target_of, write_atomically
from opal.storage.journal.screens import ScreenUpdate
from opal.terminal.frame import Frame
from opal.terminal.layout import FULL_SIZE
from opal.terminal.painters.ansi import AnsiPainter

_SIGNATURE = b'{"version": 2'


def write_cast(updates: Sequence[ScreenUpdate], title: str, path: Path) -> None:
    """Writes a cast, over nothing but another cast. Raises SaveError."""
    try:
        target = target_of(path)
        _check_replaceable(target)
        text = "".join(f"{json.dumps(line)}\n" for line in _lines(updates, title))
        write_atomically(target, text.encode())
    except OSError as error:
        raise SaveError(f"can't write {path}: {os_reason(error)}. Name another file.") from error


def _check_replaceable(path: Path) -> None:
    if not path.exists():
        return
    with path.open("rb") as file:
        if not _SIGNATURE.startswith(file.read(len(_SIGNATURE))):
            raise OSError("it holds something other than a cast")


def _lines(updates: Sequence[ScreenUpdate], title: str) -> Iterator[object]:
    yield {"version": 2, "width": FULL_SIZE.width, "height": FULL_SIZE.height, "title": title}
    painter, screen, clock = AnsiPainter(), Frame(FULL_SIZE), 0.0
    for update in updates:
        screen = update.apply(screen)
        clock += update.delay
        if update.gap:
            yield [round(clock, 2), "m", f"gap {update.gap}"]
        yield [round(clock, 2), "o", painter.paint(screen, FULL_SIZE)]
