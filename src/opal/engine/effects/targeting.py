"""Which cells an effect touches, and who in them. Rules, estimates and screens all ask here."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from opal.content.model.steps import Step
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import AimShape, TargetFilter
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.engine.effects.step_handler import Target
from opal.engine.model.actor import ActorLike, hostile
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import BASE_SIGHT, MAX_SIGHT
from opal.engine.model.terrain import Obstacles
from opal.engine.rules.combat import projectile_path

AnyActor = TypeVar("AnyActor", bound=ActorLike)

DEFAULT_RANGE = BASE_SIGHT  # So that no NPC strikes from beyond a player who has no light.
_THROWN = (AimShape.SHOT, AimShape.BALL)
_POINTED = (AimShape.BEAM, AimShape.CONE)  # Their target only gives a direction.


class Area(NamedTuple):
    """Where an effect goes: the path that it flies, where it lands, and the cells it fills."""

    path: list[Cell]  # What it flies along first.
    centre: Cell
    cells: Cells


def range_of(effect: EffectTemplate) -> int:
    """Returns how far an aimed effect reaches, or is used from by an NPC."""
    return 1 if effect.aim.shape is AimShape.TOUCH else effect.range or DEFAULT_RANGE


def in_range(effect: EffectTemplate, start: Cell, target: Cell) -> bool:
    """Says whether a cell is within the range of an effect."""
    return sight.in_circle(range_of(effect), *grid.offset(start, target))


def can_aim(effect: EffectTemplate, cover: Obstacles, start: Cell, target: Cell) -> bool:
    """Says whether an effect may be aimed at a cell. With no RANGE, what is thrown has no limit."""
    shape = effect.aim.shape
    if shape in _POINTED or (shape in _THROWN and effect.range is None):
        return True
    walls = cover.blocks_shot | cover.blocks_sight
    in_view = shape is not AimShape.SPOT or sight.in_line(walls, start, target)
    return in_view and in_range(effect, start, target)


def area_of(
    effect: EffectTemplate,
    cover: Obstacles,
    figures: Sequence[ActorLike],
    start: Cell,
    target: Cell,
    seeing: int,
) -> Area:
    """Works out where an effect goes from one cell toward another. `seeing` is the user's sight."""
    aim, rock = effect.aim, cover.blocks_shot
    match aim.shape:
        case AimShape.SELF:
            return Area([], start, grid.only(start))
        case AimShape.TOUCH:
            return Area([], target, grid.only(target))
        case AimShape.SIGHT:
            radius = min(MAX_SIGHT, effect.range or seeing)
            return Area([], start, sight.field_of_view(rock | cover.blocks_sight, start, radius))
        case AimShape.BURST:
            return Area([], start, _round(effect, rock, start))
        case AimShape.SPOT:
            return Area([], target, _round(effect, rock, target))
        case AimShape.CONE:
            return Area([], start, _cone(effect, rock, start, target))
        case AimShape.BEAM:
            path = _beam(effect, cover, start, target)
            return Area(path, target if target in path else [start, *path][-1], grid.set_of(path))
        case AimShape.SHOT | AimShape.BALL:
            occupied = {figure.cell for figure in figures}
            path = projectile_path(rock, occupied, start, target) if target != start else []
            centre = path[-1] if path else start
            if aim.shape is AimShape.SHOT:
                return Area(path, centre, grid.only(centre))
            if path and not aim.through and centre not in occupied and grid.has(rock, centre):
                centre = [start, *path][-2]
            return Area(path, centre, _round(effect, rock, centre))


def reaches_target(effect: EffectTemplate, area: Area, target: Cell) -> bool:
    """Says whether an effect that is thrown gets to its target."""
    return effect.aim.shape not in _THROWN or area.centre == target


def _round(effect: EffectTemplate, rock: Cells, centre: Cell) -> Cells:
    """An area that goes through rock is a square, and any other is a circle."""
    if effect.aim.through or not effect.aim.radius:
        return grid.spread_by(grid.only(centre), effect.aim.radius)
    return sight.field_of_view(rock, centre, effect.aim.radius)


def _beam(effect: EffectTemplate, cover: Obstacles, start: Cell, target: Cell) -> list[Cell]:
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

    radius = min(MAX_SIGHT, range_of(effect))
    circle = sight.field_of_view(grid.EDGE if effect.aim.through else rock, start, radius)
    return grid.set_of(filter(is_ahead, grid.members(circle & grid.INTERIOR)))


def can_affect(effect: EffectTemplate, user: ActorLike, other: ActorLike) -> bool:
    """Says whether an effect does anything to someone who is in its cells."""
    shape = effect.aim.shape
    if shape is AimShape.SELF:
        return user.id in (other.id, TILES_ID)
    if effect.whom is TargetFilter.ALL:
        return other.id != user.id or shape not in (AimShape.BURST, AimShape.SIGHT)
    return hostile(user, other) == (effect.whom is TargetFilter.FOES)


def effect_target(
    effect: EffectTemplate, centre: Cell, cells: Cells, user: ActorLike, figures: Sequence[AnyActor]
) -> Target[AnyActor]:
    """Finds who an effect falls on. One that takes in all in sight goes nearest first."""
    found = [
        each for each in figures if grid.has(cells, each.cell) and can_affect(effect, user, each)
    ]
    if effect.aim.shape is AimShape.SIGHT:
        found.sort(key=lambda each: grid.squared_distance(each.cell, centre))
    return Target(centre, cells, found, radiates=effect.aim.shape is not AimShape.BEAM)


def actor_target(figure: AnyActor) -> Target[AnyActor]:
    """Returns the target that is one actor."""
    return Target(figure.cell, grid.only(figure.cell), (figure,))


def cells_target(centre: Cell, cells: Cells, figures: Sequence[AnyActor]) -> Target[AnyActor]:
    """Returns the target that is some cells, and everyone in them."""
    return Target(centre, cells, [each for each in figures if grid.has(cells, each.cell)])


def redirected_target(
    step: Step, user: AnyActor, cells: Cells, figures: Sequence[AnyActor]
) -> Target[AnyActor]:
    """Returns where a step with SELF or NEARBY falls. Only a tile has `cells` to give."""
    if step.nearby:
        return cells_target(user.cell, grid.adjacent_to(cells or grid.only(user.cell)), figures)
    return (
        cells_target(user.cell, cells or grid.only(user.cell), figures)
        if user.id == TILES_ID
        else actor_target(user)
    )


def nearest_target(
    effect: EffectTemplate,
    cover: Obstacles,
    user: ActorLike,
    figures: Sequence[ActorLike],
    seen: Cells,
) -> Cell | None:
    """Picks a cell for an effect that nobody aims: that of the nearest who is meant to get it."""
    friendly = effect.whom is TargetFilter.FRIENDS
    cells = [
        each.cell
        for each in figures
        if each.cell != user.cell and hostile(user, each) != friendly
        if grid.has(seen, each.cell) and can_aim(effect, cover, user.cell, each.cell)
    ]
    return min(cells, key=lambda cell: grid.squared_distance(cell, user.cell), default=None)
