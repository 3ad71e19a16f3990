"""The cells and actors that an effect reaches. Rules, estimates and screens all use this."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from opal.content.model.steps import Step
from opal.content.model.templates import BASE_SIGHT, EffectTemplate
from opal.content.model.vocabulary import AimShape, TargetFilter
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.moves import EIGHT_WAY, Moves
from opal.engine.model.actor import ActorLike, hostile
from opal.engine.model.map.terrain import Obstacles
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import MAX_SIGHT
from opal.engine.rules.combat import projectile_path

AnyActor = TypeVar("AnyActor", bound=ActorLike)
_Actor_co = TypeVar("_Actor_co", bound=ActorLike, covariant=True)

DEFAULT_RANGE = BASE_SIGHT  # So that no NPC strikes from beyond a player who has no light.
_PROJECTILES = (AimShape.SHOT, AimShape.BALL)
_DIRECTIONAL = (AimShape.BEAM, AimShape.CONE)  # Their target only gives a direction.


class Area(NamedTuple):
    """The path that an effect flies, the cell where it lands, and the cells that it fills."""

    path: list[Cell]
    centre: Cell
    cells: Cells


class Target(NamedTuple, Generic[_Actor_co]):
    """The cells and actors to which a step is applied."""

    centre: Cell
    cells: Cells
    actors: Sequence[_Actor_co]
    radiates: bool = True  # False for a beam, which comes from its user and not from its centre.


def range_of(effect: EffectTemplate) -> int:
    """Returns how far an aimed effect reaches, or is used from by an NPC."""
    return 1 if effect.aim.shape is AimShape.TOUCH else effect.range or DEFAULT_RANGE


def in_range(effect: EffectTemplate, start: Cell, target: Cell, moves: Moves) -> bool:
    """Says whether a cell is within the range of an effect. A TOUCH reaches as a blow does."""
    if effect.aim.shape is AimShape.TOUCH:
        return moves.distance(start, target) <= 1
    return sight.in_circle(range_of(effect), *grid.offset(start, target))


def can_aim(
    effect: EffectTemplate,
    obstacles: Obstacles,
    start: Cell,
    target: Cell,
    moves: Moves = EIGHT_WAY,
) -> bool:
    """Says whether an effect may be aimed at a cell. A projectile with no RANGE has no limit."""
    shape = effect.aim.shape
    if shape in _DIRECTIONAL or (shape in _PROJECTILES and effect.range is None):
        return True
    walls = obstacles.blocks_shot | obstacles.blocks_sight
    in_view = shape is not AimShape.SPOT or sight.in_line(walls, start, target)
    return in_view and in_range(effect, start, target, moves)


def area_of(
    effect: EffectTemplate,
    obstacles: Obstacles,
    actors: Sequence[ActorLike],
    start: Cell,
    target: Cell,
    sight_radius: int,
    blinded: bool = False,
) -> Area:
    """Works out where an effect goes when it is aimed from one cell toward another."""
    aim, rock = effect.aim, obstacles.blocks_shot
    match aim.shape:
        case AimShape.SELF:
            return Area([], start, grid.only(start))
        case AimShape.TOUCH:
            return Area([], target, grid.only(target))
        case AimShape.SIGHT:
            radius = min(MAX_SIGHT, effect.range or sight_radius)
            walls = rock | obstacles.blocks_sight
            seen = sight.field_of_view(walls, start, radius)
            if not (effect.range or blinded):
                seen |= sight.visible_among(walls, start, obstacles.lit_room(start) & ~seen)
            return Area([], start, seen)
        case AimShape.BURST:
            return Area([], start, _ball(effect, rock, start))
        case AimShape.SPOT:
            return Area([], target, _ball(effect, rock, target))
        case AimShape.CONE:
            return Area([], start, _cone(effect, rock, start, target))
        case AimShape.BEAM:
            path = _beam(effect, obstacles, start, target)
            return Area(path, target if target in path else [start, *path][-1], grid.set_of(path))
        case AimShape.SHOT | AimShape.BALL:
            occupied = {actor.cell for actor in actors}
            path = projectile_path(rock, occupied, start, target) if target != start else []
            centre = path[-1] if path else start
            if aim.shape is AimShape.SHOT:
                return Area(path, centre, grid.only(centre))
            if path and not aim.through and centre not in occupied and grid.has(rock, centre):
                centre = [start, *path][-2]
            return Area(path, centre, _ball(effect, rock, centre))


def reaches_target(effect: EffectTemplate, area: Area, target: Cell) -> bool:
    """Says whether an effect gets to its target, which a blocked projectile does not."""
    return effect.aim.shape not in _PROJECTILES or area.centre == target


def _ball(effect: EffectTemplate, rock: Cells, centre: Cell) -> Cells:
    """Returns a circle or, for an effect that goes THROUGH rock, a square."""
    if effect.aim.through or not effect.aim.radius:
        return grid.spread_by(grid.only(centre), effect.aim.radius)
    return sight.field_of_view(rock, centre, effect.aim.radius)


def _beam(effect: EffectTemplate, obstacles: Obstacles, start: Cell, target: Cell) -> list[Cell]:
    """Returns the line of sight to a target, carried on up to rock or into a blocking tile."""
    ray, walls = sight.ray(start, target, range_of(effect)), obstacles.blocks_shot
    if effect.aim.through:
        return ray
    line = sight.line(walls, start, target)[: len(ray)]
    line += ray[len(line) :]
    for index, cell in enumerate(line):
        if grid.has(walls, cell):
            return line[:index] if grid.has(obstacles.rock, cell) else line[: index + 1]
    return line


def _cone(effect: EffectTemplate, rock: Cells, start: Cell, target: Cell) -> Cells:
    """Returns the quarter of a circle that faces a target."""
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
    effect: EffectTemplate, centre: Cell, cells: Cells, user: ActorLike, actors: Sequence[AnyActor]
) -> Target[AnyActor]:
    """Returns an effect's cells with those whom it affects: for SIGHT, the nearest first."""
    inside = cells_target(centre, cells, actors).actors
    found = [actor for actor in inside if can_affect(effect, user, actor)]
    if effect.aim.shape is AimShape.SIGHT:
        found.sort(key=lambda each: grid.squared_distance(each.cell, centre))
    return Target(centre, cells, found, radiates=effect.aim.shape is not AimShape.BEAM)


def actor_target(actor: AnyActor) -> Target[AnyActor]:
    """Returns the target that is one actor."""
    return Target(actor.cell, grid.only(actor.cell), (actor,))


def cells_target(centre: Cell, cells: Cells, actors: Sequence[AnyActor]) -> Target[AnyActor]:
    """Returns the target that is some cells, and everyone in them."""
    return Target(centre, cells, [each for each in actors if grid.has(cells, each.cell)])


def redirected_target(
    step: Step, user: AnyActor, cells: Cells, actors: Sequence[AnyActor]
) -> Target[AnyActor]:
    """Returns the target of a step with SELF or NEARBY. Only a tile has `cells` to give."""
    cells = cells or grid.only(user.cell)
    if step.nearby:
        return cells_target(user.cell, grid.adjacent_to(cells), actors)
    return cells_target(user.cell, cells, actors) if user.id == TILES_ID else actor_target(user)


def nearest_target(
    effect: EffectTemplate,
    obstacles: Obstacles,
    user: ActorLike,
    actors: Sequence[ActorLike],
    seen: Cells,
    moves: Moves,
) -> Cell | None:
    """Aims an effect automatically: at the nearest foe in sight or, for FRIENDS, friend."""
    friendly = effect.whom is TargetFilter.FRIENDS
    cells = [
        each.cell
        for each in actors
        if each.cell != user.cell and hostile(user, each) != friendly
        if grid.has(seen, each.cell) and can_aim(effect, obstacles, user.cell, each.cell, moves)
    ]
    return min(cells, key=lambda cell: grid.squared_distance(cell, user.cell), default=None)
