"""Warnings about how the entries of a file fit together."""

from collections.abc import Iterator, Sequence

from opal.content.entries import Entry
from opal.content.fields import NPCS, Kind
from opal.content.problems import Report, Span
from opal.content.templates import Depth, NpcTemplate, bottom_floor


def review(entries: Sequence[Entry], kind: Kind, header: Span, report: Report) -> None:
    _repeated_names(entries, report)
    if report.errors:
        return  # A broken entry may be the very one that seems to be lacking.
    templates = [entry.template for entry in entries if entry.template]
    if not templates:
        report.warn(header, f"the file has no entries, so the game has no {kind.noun}s")
        return
    bottom = bottom_floor([template for template in templates if isinstance(template, NpcTemplate)])
    if kind.key == NPCS.key and bottom is None:
        report.warn(header, "no NPC has ABIL BOSS, so the game can't be won")
    for entry in entries if bottom else ():
        if entry.template and entry.template.depth.first > (bottom or 0):
            message = f"this never appears: the deepest floor is {bottom}, where the boss is"
            report.warn(entry.places["DEPTH"], message)
    for gap in _gaps([template.depth for template in templates]):
        if bottom is None or gap.first <= bottom:
            floors = "floor" if gap.first == gap.last else "floors"
            report.warn(header, f"no {kind.noun} can appear on {floors} {gap}; widen a DEPTH")


def _repeated_names(entries: Sequence[Entry], report: Report) -> None:
    lines: dict[str, int] = {}
    for entry in entries:
        name = entry.places.get("NAME")
        if name and name.text:
            line = lines.setdefault(name.text.casefold(), name.line)
            if line != name.line:
                message = f"two entries are named {name.quoted}; the first is on line {line}"
                report.warn(name, message)


def _gaps(depths: list[Depth]) -> Iterator[Depth]:
    covered = 0
    for depth in sorted(depths, key=lambda depth: depth.first):
        if depth.first > covered + 1:
            yield Depth(covered + 1, depth.first - 1)
        if depth.last is None:
            return
        covered = max(covered, depth.last)
