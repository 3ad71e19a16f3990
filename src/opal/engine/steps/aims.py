"""Which cells an effect touches, and who in them. Rules, estimates and screens all ask here."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from opal.content.steps import Step
from opal.content.templates import EffectTemplate
from opal.content.words import Shape, Whom
from opal.core import grid, sight
from opal.core.grid import Cell, Cells
from opal.engine.model.actors import Figure, hostile
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import BASE_SIGHT, FARTHEST_SIGHT
from opal.engine.model.terrain import Cover
from opal.engine.rules.blows import flight
from opal.engine.steps.action import Target

AnyFigure = TypeVar("AnyFigure", bound=Figure)

USUAL_RANGE = BASE_SIGHT  # So that no NPC strikes from beyond a player who has no light.
_THROWN = (Shape.SHOT, Shape.BALL)
_POINTED = (Shape.BEAM, Shape.CONE)  # Their target only gives a direction.


class Area(NamedTuple):
    """Where an effect goes: the path that it flies, where it lands, and the cells it fills."""

    path: list[Cell]  # What it flies along first.
    centre: Cell
    cells: Cells


def range_of(effect: EffectTemplate) -> int:
    """Returns how far an aimed effect reaches, or is used from by an NPC."""
    return 1 if effect.aim.shape is Shape.TOUCH else effect.range or USUAL_RANGE


def in_range(effect: EffectTemplate, start: Cell, target: Cell) -> bool:
    """Says whether a cell is within the range of an effect."""
    return sight.within(range_of(effect), *grid.offset(start, target))


def can_aim(effect: EffectTemplate, cover: Cover, start: Cell, target: Cell) -> bool:
    """Says whether an effect may be aimed at a cell. With no RANGE, what is thrown has no limit."""
    shape = effect.aim.shape
    if shape in _POINTED or (shape in _THROWN and effect.range is None):
        return True
    walls = cover.blocks_shot | cover.blocks_sight
    in_view = shape is not Shape.SPOT or sight.in_line(walls, start, target)
    return in_view and in_range(effect, start, target)


def area_of(
    effect: EffectTemplate,
    cover: Cover,
    figures: Sequence[Figure],
    start: Cell,
    target: Cell,
    seeing: int,
) -> Area:
    """Works out where an effect goes from one cell toward another. `seeing` is the user's sight."""
    aim, rock = effect.aim, cover.blocks_shot
    match aim.shape:
        case Shape.SELF:
            return Area([], start, grid.only(start))
        case Shape.TOUCH:
            return Area([], target, grid.only(target))
        case Shape.SIGHT:
            radius = min(FARTHEST_SIGHT, effect.range or seeing)
            return Area([], start, sight.field_of_view(rock | cover.blocks_sight, start, radius))
        case Shape.BURST:
            return Area([], start, _round(effect, rock, start))
        case Shape.SPOT:
            return Area([], target, _round(effect, rock, target))
        case Shape.CONE:
            return Area([], start, _cone(effect, rock, start, target))
        case Shape.BEAM:
            path = _beam(effect, cover, start, target)
            return Area(path, target if target in path else [start, *path][-1], grid.set_of(path))
        case Shape.SHOT | Shape.BALL:
            occupied = {figure.cell for figure in figures}
            path = flight(rock, occupied, start, target) if target != start else []
            centre = path[-1] if path else start
            if aim.shape is Shape.SHOT:
                return Area(path, centre, grid.only(centre))
            if path and not aim.through and centre not in occupied and grid.has(rock, centre):
                centre = [start, *path][-2]
            return Area(path, centre, _round(effect, rock, centre))


def is_clear(effect: EffectTemplate, area: Area, target: Cell) -> bool:
    """Says whether an effect that is thrown gets to its target."""
    return effect.aim.shape not in _THROWN or area.centre == target


def _round(effect: EffectTemplate, rock: Cells, centre: Cell) -> Cells:
    """An area that goes through rock is a square, and any other is a circle."""
    if effect.aim.through or not effect.aim.radius:
        return grid.around(grid.only(centre), effect.aim.radius)
    return sight.field_of_view(rock, centre, effect.aim.radius)


def _beam(effect: EffectTemplate, cover: Cover, start: Cell, target: Cell) -> list[Cell]:
    """A beam takes the line along which its target is seen, and goes on to rock or into a tile."""
    ray, walls = sight.ray(start, target, range_of(effect)), cover.blocks_shot
    if effect.aim.through:
        return ray
    line = sight.line(walls, start, target)[: len(ray)]
    line += ray[len(line) :]
    clear = len([*takewhile(lambda cell: not grid.has(walls, cell), line)])
    return line[: clear + any(not grid.has(cover.rock, cell) for cell in line[clear:][:1])]


def _cone(effect: EffectTemplate, rock: Cells, start: Cell, target: Cell) -> Cells:
    """A cone is a quarter of a circle."""
    ax, ay = grid.offset(start, target)

    def is_ahead(cell: Cell) -> bool:
        dx, dy = grid.offset(start, cell)
        along = ax * dx + ay * dy
        return along > 0 and 2 * along**2 >= (ax * ax + ay * ay) * (dx * dx + dy * dy)

    radius = min(FARTHEST_SIGHT, range_of(effect))
    circle = sight.field_of_view(grid.EDGE if effect.aim.through else rock, start, radius)
    return grid.set_of(filter(is_ahead, grid.members(circle & grid.INTERIOR)))


def touches(effect: EffectTemplate, user: Figure, other: Figure) -> bool:
    """Says whether an effect does anything to someone who is in its cells."""
    shape = effect.aim.shape
    if shape is Shape.SELF:
        return user.id in (other.id, TILES_ID)
    if effect.whom is Whom.ALL:
        return other.id != user.id or shape not in (Shape.BURST, Shape.SIGHT)
    return hostile(user, other) == (effect.whom is Whom.FOES)


def target_in(
    effect: EffectTemplate, centre: Cell, cells: Cells, user: Figure, figures: Sequence[AnyFigure]
) -> Target[AnyFigure]:
    """Finds who an effect falls on. One that takes in all in sight goes nearest first."""
    found = [each for each in figures if grid.has(cells, each.cell) and touches(effect, user, each)]
    if effect.aim.shape is Shape.SIGHT:
        found.sort(key=lambda each: grid.squared_distance(each.cell, centre))
    return Target(centre, cells, found, radiates=effect.aim.shape is not Shape.BEAM)


def on(figure: AnyFigure) -> Target[AnyFigure]:
    """Returns the target that is one actor."""
    return Target(figure.cell, grid.only(figure.cell), (figure,))


def within(centre: Cell, cells: Cells, figures: Sequence[AnyFigure]) -> Target[AnyFigure]:
    """Returns the target that is some cells, and everyone in them."""
    return Target(centre, cells, [each for each in figures if grid.has(cells, each.cell)])


def turned(
    step: Step, user: AnyFigure, cells: Cells, figures: Sequence[AnyFigure]
) -> Target[AnyFigure]:
    """Returns where a step with SELF or NEARBY falls. Only a tile has `cells` to give."""
    if step.nearby:
        return within(user.cell, grid.surrounding(cells or grid.only(user.cell)), figures)
    return (
        within(user.cell, cells or grid.only(user.cell), figures)
        if user.id == TILES_ID
        else on(user)
    )


def nearest_mark(
    effect: EffectTemplate, cover: Cover, user: Figure, figures: Sequence[Figure], seen: Cells
) -> Cell | None:
    """Picks a cell for an effect that nobody aims: that of the nearest who is meant to get it."""
    friendly = effect.whom is Whom.FRIENDS
    cells = [
        each.cell
        for each in figures
        if each.cell != user.cell and hostile(user, each) != friendly
        if grid.has(seen, each.cell) and can_aim(effect, cover, user.cell, each.cell)
    ]
    return min(cells, key=lambda cell: grid.squared_distance(cell, user.cell), default=None)
