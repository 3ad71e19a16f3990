"""What can be seen from each cell, given what blocks sight and what gives light."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.sight import Sightlines, field_of_view, visible_among


class LightSource(NamedTuple):
    """The cells of one kind of tile, and how far its light reaches."""

    reach: int
    cells: Cells


class FieldOfView(NamedTuple):
    """What one eye takes in."""

    seen: Cells
    outline: Cells  # Those of them that are open, and the rock that borders those.


class _Lines(dict[Cell, Sightlines]):
    """By eye. NPCs that stand still ask about the same lines on turn after turn."""

    def __init__(self, opaque: Cells) -> None:
        self._opaque = opaque

    def __missing__(self, eye: Cell) -> Sightlines:
        lines = self[eye] = Sightlines()
        lines.rock, lines.eye = self._opaque, eye
        return lines


class Lighting:
    """The views under one set of conditions, each worked out when it is first asked for."""

    def __init__(self, opaque: Cells, open_cells: Cells, lamps: tuple[LightSource, ...]) -> None:
        self._opaque, self._open, self._lamps = opaque, open_cells, lamps
        self.lines = _Lines(opaque)
        self._scenes: dict[tuple[Cell, int], FieldOfView] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A copy need not hold the views."""
        return Lighting, (self._opaque, self._open, self._lamps)

    def scene(self, eye: Cell, radius: int) -> FieldOfView:
        """Returns what is seen by a light in a cell, and by that of the lamps at any distance."""
        scene = self._scenes.get((eye, radius))
        if scene is None:
            if self._lamps:
                seen = lighting_of(self._opaque, self._open, ()).scene(eye, radius).seen
                seen |= visible_among(self._opaque, eye, self._lit & ~seen)
            else:
                seen = field_of_view(self._opaque, eye, radius)
            floor = seen & self._open
            outline = floor | grid.spread(floor) & grid.EVERYWHERE & ~self._open
            scene = self._scenes[eye, radius] = FieldOfView(seen, outline)
        return scene

    @cached_property
    def _lit(self) -> Cells:
        return grid.union(map(self._lit_by, self._lamps))

    def _lit_by(self, lamp: LightSource) -> Cells:
        lit = lamp.cells
        for _ in range(lamp.reach):
            lit |= grid.spread(lit & ~self._opaque | lamp.cells) & self._open
        return lit


# A door that is shut and opened again finds its views still there, as does a fork.
lighting_of = lru_cache(maxsize=32)(Lighting)
