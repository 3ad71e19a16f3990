"""Lighting: the player's field of view, by their own light, by glowing tiles and in lit rooms."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from opal.core.geometry import grid, sight
from opal.core.geometry.grid import NOWHERE, Cell, Cells


class LightSource(NamedTuple):
    """The cells of one kind of tile that gives light, and how far the light reaches."""

    radius: int
    cells: Cells


class FieldOfView(NamedTuple):
    """The cells that are seen from one cell."""

    seen: Cells
    outline: Cells  # Those of them that are open, and the rock that borders those.


@dataclass(frozen=True)
class Lighting:
    """The walls and lights of a floor at one time, and the fields of view worked out for them."""

    opaque: Cells
    open: Cells
    lights: tuple[LightSource, ...]
    rooms: tuple[Cells, ...]  # Those that are lit.
    _fields: dict[tuple[Cell, int, bool], FieldOfView] = field(default_factory=dict, compare=False)

    def field_of_view(self, eye: Cell, radius: int, blinded: bool) -> FieldOfView:
        """Returns the cells in line with an eye that are within a radius, or else are lit.

        It adds all of a lit room that the eye is in, unless that is blinded.
        """
        if (fov := self._fields.get((eye, radius, blinded))) is None:
            seen = sight.field_of_view(self.opaque, eye, radius)
            if self.lights:
                far_lit = self._lit & ~sight.circle(eye, radius)
                seen |= sight.visible_among(self.opaque, eye, far_lit)
            if self.rooms and not blinded:
                seen |= self.lit_room(eye)
            floor = seen & self.open
            outline = floor | grid.spread(floor) & grid.EVERYWHERE & ~self.open
            fov = self._fields[eye, radius, blinded] = FieldOfView(seen, outline)
        return fov

    def lit_room(self, eye: Cell) -> Cells:
        """Returns the lit room that an eye is in or at a doorway of, with its walls and doorways.

        The room's own corners and pillars hide none of it, but a tile in it that blocks sight does.
        """
        seen = NOWHERE
        for room in self.rooms:
            if grid.has(grid.spread_straight(room), eye):
                whole = grid.spread(room)
                if screens := room & self.opaque & self.open:
                    whole = sight.visible_among(screens | grid.EDGE, eye, whole)
                seen |= whole
        return seen

    @cached_property
    def _lit(self) -> Cells:
        return grid.union(map(self._lit_by, self.lights))

    def _lit_by(self, light: LightSource) -> Cells:
        lit = light.cells
        for _ in range(light.radius):
            lit |= grid.spread(lit & ~self.opaque | light.cells) & self.open
        return lit
