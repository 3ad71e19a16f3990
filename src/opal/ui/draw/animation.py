"""The animation of a command: first shots fly and tiles roll, then blasts spread and hits flash.

It is worked out from the events and the views before and after, and drawn only on cells in sight.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from opal.content.model.templates import Glow, TileTemplate
from opal.core.color import Color
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.events import Attacked, Event, Flew, Handled, Handling, Harmed, Hurt
from opal.engine.knowledge.view import View
from opal.terminal.frame import BOLD, Glyph, Row, Style
from opal.ui import glyphs
from opal.ui.draw.glow import lit_rows

FRAME_DELAY = 0.024
MAX_FRAMES = 7  # With the time to draw them, these fit in a fifth of a second.
_BLAST_FRAMES, _FLASH_FRAMES = 4, 2
_LEAST_FLARE = 3  # Cells.
_SPARK, _EMBER = "*", "+"
_WOUND = Glow(Color.RED, 1)


@dataclass
class AnimationFrame:
    """The map of a view, with some more glyphs and glows."""

    view: View
    marks: dict[Cell, Glyph] = field(default_factory=dict)
    glows: list[tuple[Glow, Cells]] = field(default_factory=list)

    def add(self, cells: Cells, glyph: Glyph, glow: Glow | None = None) -> None:
        """Draws a glyph on those of some cells that are in sight."""
        cells &= self.view.in_sight
        self.marks |= dict.fromkeys(grid.members(cells), glyph)
        if glow:
            self.glows.append((glow, cells))

    def rows(self) -> list[Row]:
        return lit_rows(self.view, self.marks, self.glows)


class _Flight(NamedTuple):
    """Something that crosses some cells."""

    path: Sequence[Cell]
    glyph: Glyph
    glow: Glow | None = None  # What glows also leaves a trail.


def animate(events: Sequence[Event], before: View, after: View) -> list[AnimationFrame]:
    """Returns the frames that show a command. If nothing flew, burst or was hit, there are none."""
    if before.depth != after.depth:
        return []
    flown = [event for event in events if isinstance(event, Flew)]
    blasts = [(_color(after, each), grid.set_of(each.cells)) for each in flown if each.burst]
    blasts += (flares := _flares(before, after))
    flash = _flash(events, before, after)
    if not (flown or blasts):
        return [flash] * _FLASH_FRAMES if flash.marks else []
    stage = _stage(flown, before, after)
    flights = [*_flights(events, stage)]
    spare = MAX_FRAMES - bool(flash.marks)
    starts = grid.set_of(flight.path[-1] for flight in flights) or _ignition(flares, stage)
    ending = _blast_frames(blasts, starts, stage, _BLAST_FRAMES if flights else spare)
    frames = [
        *_flight_frames(flights, stage, spare - len(ending)),
        *ending,
        *[flash] * _FLASH_FRAMES,
    ]
    return [frame for frame in frames if frame.marks][:MAX_FRAMES]


def _stage(flown: Sequence[Flew], before: View, after: View) -> View:
    """Returns things as they were, less any tile that rolls. A player's step shows at once."""
    tiles = dict(before.remembered_tiles)
    for tile in {each.tile for each in flown if each.tile in tiles}:
        tiles[tile] &= after.remembered_tiles.get(tile, NOWHERE)
    if before.cell == after.cell:
        return replace(before, remembered_tiles=tiles)
    for tile, cells in after.remembered_tiles.items():
        tiles[tile] = tiles.get(tile, NOWHERE) | cells & ~before.in_sight
    return replace(after, remembered_tiles=tiles)


def _color(view: View, event: Flew) -> Color:
    return view.content.effect[event.effect].colors[0] if event.effect else Color.WHITE


def _flights(events: Sequence[Event], view: View) -> Iterator[_Flight]:
    """Yields all that flew or rolled in sight, each looking like what it is."""
    thrown = None
    for event in events:
        if isinstance(event, Handled) and event.handling is Handling.THROWN:
            thrown = glyphs.object_glyph(event.item.template)
        if not isinstance(event, Flew) or event.burst:
            continue
        if not (path := [cell for cell in event.cells if grid.has(view.in_sight, cell)]):
            continue
        if event.tile:
            yield _Flight(path, glyphs.tile_glyph(event.tile))
        elif thrown:
            yield _Flight(path, thrown)
        elif event.effect:
            color = _color(view, event)
            yield _Flight(path, (_SPARK, Style(color, bold=True)), Glow(color, 1))
        else:
            yield _Flight(path, (_streak(*grid.offset(path[0], path[-1])), BOLD))
        thrown = None


def _streak(across: int, down: int) -> str:
    """Returns the character for a shot that goes some way."""
    if abs(across) > 2 * abs(down):
        return "-"
    if abs(down) > 2 * abs(across):
        return "|"
    return "*" if not across else "\\" if across * down > 0 else "/"


def _flight_frames(flights: Sequence[_Flight], stage: View, limit: int) -> list[AnimationFrame]:
    """Shows all flights at once. A long one crosses several cells in each frame."""
    count = min(limit, max((len(flight.path) for flight in flights), default=0))
    frames = [AnimationFrame(stage) for _ in range(count)]
    for path, glyph, glow in flights:
        for frame, crossed in zip(frames, _shares(len(path), count), strict=True):
            head = crossed.stop - 1
            if glow:
                trail = grid.set_of(path[max(0, crossed.start - 1) : head])
                frame.add(trail, (_EMBER, Style(glow.color)))
            frame.add(grid.only(path[head]), glyph, glow)
    return frames


def _shares(steps: int, frames: int) -> list[slice]:
    """Shares some steps out among frames, so that each shows at least one."""
    return [slice(n * steps // frames, -(-(n + 1) * steps // frames)) for n in range(frames)]


def _flames(view: View) -> dict[TileTemplate, Cells]:
    """Returns the tiles in the air that give light."""
    return {tile: cells for tile, cells in view.tiles.items() if tile.airborne and tile.light}


def _flares(before: View, after: View) -> list[tuple[Color, Cells]]:
    """Returns where flames have run further than they creep in a turn, as through gas or dust."""
    old = grid.union(_flames(before).values())
    far = before.in_sight & ~grid.spread(old)
    return [
        (tile.colors[0], cells & before.in_sight & ~old)
        for tile, cells in _flames(after).items()
        if grid.size(cells & far) >= _LEAST_FLARE
    ]


def _ignition(flares: Sequence[tuple[Color, Cells]], stage: View) -> Cells:
    """Returns where some flares seem to have begun: beside a flame, or else beside the player."""
    area, flames = grid.union(cells for _, cells in flares), grid.union(_flames(stage).values())
    return grid.spread(flames) & area or grid.neighbourhood(stage.cell) & area


def _blast_frames(
    blasts: Sequence[tuple[Color, Cells]], starts: Cells, stage: View, count: int
) -> list[AnimationFrame]:
    """Shows a white-hot front that crosses the blasts, and leaves their colour behind it."""
    area = grid.union(cells for _, cells in blasts) & stage.in_sight
    waves = [*_waves(area, starts)]
    frames = [AnimationFrame(stage) for _ in range(min(count, len(waves) + 1) if waves else 0)]
    for frame, share in zip(frames, _shares(len(waves) + 1, len(frames)), strict=True):
        behind, front = grid.union(waves[: share.start]), grid.union(waves[share])
        for color, cells in blasts:
            hot = _white_hot(color)
            frame.add(cells & behind, (_EMBER, Style(color, bold=True)), Glow(color, 1))
            frame.add(cells & front, (_SPARK, Style(hot, reverse=True)), Glow(color, 2))
    return frames


def _white_hot(color: Color) -> Color:
    red, green, blue = (min(255, 2 * part + 70) for part in color.rgb)
    return Color.from_rgb((red, green, blue))


def _waves(area: Cells, starts: Cells) -> Iterator[Cells]:
    """Yields an area ring by ring, from some cells or else from its middle. They jump any gap."""
    if area and not starts:
        left, top, width, height = grid.bounds(area)
        starts = grid.only(grid.cell_at(left + width // 2, top + height // 2))
    reached = starts
    while area:
        if front := reached & area:
            yield front
            area &= ~front
            reached = front
        reached = grid.spread(reached) & grid.EVERYWHERE


def _flash(events: Sequence[Event], before: View, after: View) -> AnimationFrame:
    """Marks everyone in sight who lost HP, where they now stand or else where they fell."""
    is_player_hit, hit, killed = False, set[int](), set[int]()
    for event in events:
        match event:
            case Hurt() | Harmed(npc=None) if event.damage:
                is_player_hit = True
            case Attacked() | Harmed() if event.damage:
                (killed if event.killed else hit).add(event.who)
    frame = AnimationFrame(after)
    fallen = {npc.id: npc for npc in before.npcs if npc.id in killed}
    standing = {npc.id: npc for npc in after.npcs if npc.id in hit}
    for npc in (fallen | standing).values():
        frame.add(grid.only(npc.cell) & ~after.marks, (npc.template.glyph, Style(reverse=True)))
    if is_player_hit:  # On a mark or in harm, they are red already.
        cell = grid.only(after.cell) & ~(after.marks | after.dangerous_cells)
        frame.add(cell, (glyphs.PLAYER, glyphs.ALARM), _WOUND)
    return frame
