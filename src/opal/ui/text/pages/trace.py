"""The lines of a trace as text, each with the file and the line that it comes from."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from opal.engine.model.trace import TraceLine

if TYPE_CHECKING:
    from opal.content.load.source_map import SourceMap


def trace_lines(lines: Iterable[TraceLine], sources: "SourceMap") -> list[str]:
    """Writes a trace, with a heading for each turn, and steps set in below their trigger."""
    texts, turn = [], None
    for line in lines:
        if line.turn != turn:
            texts.append(f"turn {(turn := line.turn)}")
        place = sources.place(line.owner, line.trigger) if line.owner else None
        source = f"{_short_path(place[0])}:{place[1]}: " if place else ""
        texts.append(f"{'  ' * (line.depth + 1)}{source}{line.text}")
    return texts


def _short_path(path: str) -> Path:
    """Returns a file's name after that of its folder, since many packs have a world_desc."""
    return Path(*Path(path).parts[-2:])
