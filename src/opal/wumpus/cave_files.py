"""Caves that players write: one line a room, with its number and then where its tunnels lead."""

import re
from pathlib import Path

from opal.content.parse.encoding import read_text
from opal.core.errors import OpalError, os_reason
from opal.core.geometry.cave_graph import Cave, distances
from opal.core.text import clip
from opal.wumpus.cave_layouts import LAYOUTS, MAX_ROOMS

_MAX_BYTES = 1024 * 1024


class CaveError(OpalError):
    """A cave file can't be played."""


def read_cave(path: Path) -> Cave:
    """Reads a cave in which every room leads to every other, or raises CaveError."""
    try:
        source = read_text(path, _MAX_BYTES)
    except OSError as error:
        names = ", ".join([*LAYOUTS, "random"])
        message = f"can't read {path}: {os_reason(error)}. Name a file, or {names}."
        raise CaveError(message) from error
    except ValueError as error:
        raise CaveError(f"{path}: {error}") from error

    cave: dict[int, list[int]] = {}
    lines: dict[int, int] = {}
    for number, line in enumerate(source.split("\n"), 1):
        words = re.findall(r"[^\s,;:\x1a]+", line.partition("#")[0].replace("->", " "))
        if not words:
            continue
        if problem := _add_room(cave, words):
            raise CaveError(f"{path}:{number}: {problem}")
        lines[int(words[0])] = number
    if not cave:
        raise CaveError(f"{path}:1: there are no rooms; write a line for each, such as 1 2 3")
    if bad := _first_bad_room(cave):
        raise CaveError(f"{path}:{lines[bad[0]]}: {bad[1]}")
    return cave


def _add_room(cave: dict[int, list[int]], words: list[str]) -> str | None:
    """Adds the room of one line to a cave, or returns the problem with it."""
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word):
            return f"{clip(word, 20)} is not a room number; start a comment with #"
    room, *tunnels = map(int, words)
    if room in cave:
        return f"room {room} already has a line"
    if len(cave) == MAX_ROOMS:
        return f"the cave is over the limit of {MAX_ROOMS} rooms"
    if not tunnels:
        return f"room {room} has no tunnels; list where they lead after its number"
    if room in tunnels:
        return f"room {room} has a tunnel to itself"
    cave[room] = sorted(set(tunnels))
    return None


def _first_bad_room(cave: Cave) -> tuple[int, str] | None:
    """Returns a room that leads nowhere or is cut off, with the problem."""
    for room, tunnels in cave.items():
        if missing := [other for other in tunnels if other not in cave]:
            return room, f"room {room} leads to room {missing[0]}, which has no line"
    first = next(iter(cave))
    onward = distances(cave, [first])
    back = distances({room: [r for r in cave if room in cave[r]] for room in cave}, [first])
    for room in cave:
        if room not in onward or room not in back:
            start, end = (room, first) if room in onward else (first, room)
            return room, f"no way leads from room {start} to room {end}"
    return None
