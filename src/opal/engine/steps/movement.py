"""PUSH, PULL, TELEPORT, SWAP, LEAP, FALL and ROLL.

Actors are moved with `enter`, and so meet whatever is where they land.
"""

from itertools import takewhile

from opal.core.dice import Dice
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario, StepHandler, attitude
from opal.engine.effects.targeting import Target
from opal.engine.model.actor import Actor, ActorLike, badly_hurt, hostile
from opal.engine.model.map.terrain import moves_of
from opal.engine.model.world import Fall, World
from opal.engine.rules import movement
from opal.engine.rules.damage import damage
from opal.engine.tiles import placement, safe_cells

MAX_ROLL = 20  # Cells.
_COLLISION = "a collision"
_COLLISION_DIE, _MAX_COLLISION_DICE = 6, 5  # One is rolled for each cell that was still to go.
_NUDGE_VALUE, _LEAP_VALUE, _FALL_VALUE = 0.02, 0.1, 0.4
_ESCAPE_VALUE, _BANISH_VALUE = 0.3, 0.15  # Of teleporting a friend or a foe out of a losing fight.


class PushStep(StepHandler, verb="PUSH"):
    """Pushes each actor away from the target's centre or, if it is at the centre, from the user."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        centre = target.centre if target.radiates else cast.user.cell
        farthest_first = sorted(target.actors, key=lambda a: -grid.squared_distance(a.cell, centre))
        for actor in farthest_first:
            origin = cast.user.cell if actor.cell == centre else centre
            if world.is_here(actor) and origin != actor.cell:
                length = min(grid.WIDTH, self.roll(cast.power, world.rng))
                path = _line_beyond(origin, actor.cell, length)
                _slide(world, cast, actor, path, length, "pushed back")

    def describe(self, phrasing: Phrasing) -> Clause:
        distance = self.amount_text(phrasing, "cell", "cells")
        return phrasing.target.does("be", f"pushed back {distance}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        harm = _NUDGE_VALUE * min(_MAX_COLLISION_DICE, self.mean(scenario.power))
        return -harm * sum(attitude(scenario.user, each) for each in target.actors)


class PullStep(ActorStep, verb="PULL"):
    """Pulls each actor toward the user."""

    batchable = False

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if actor.cell != cast.user.cell:
            line = sight.line(world.floor.terrain.blocks_walk, actor.cell, cast.user.cell)[:-1]
            path = line[: self.roll(cast.power, world.rng)]
            _slide(world, cast, actor, path, len(path), "pulled closer")

    def describe(self, phrasing: Phrasing) -> Clause:
        distance = self.amount_text(phrasing, "cell", "cells")
        return phrasing.target.does("be", f"pulled {distance} closer")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        return -_NUDGE_VALUE if grid.distance(scenario.user.cell, actor.cell) > 1 else 0


def _line_beyond(origin: Cell, cell: Cell, length: int) -> list[Cell]:
    """Returns the cells that carry on the line from `origin` through `cell`."""
    behind = grid.distance(origin, cell)
    return sight.ray(origin, cell, behind + length)[behind:]


def _slide(world: World, cast: Cast, actor: Actor, path: list[Cell], length: int, how: str) -> None:
    """Moves an actor along a path. If it is stopped short, it and whoever stops it are hurt."""
    moved = 0
    for cell in path:
        if not movement.can_stand(world.floor.terrain, actor, cell) or world.actor_at(cell):
            break
        moved += 1
    escapable = safe_cells.escapable_cells(world, actor)
    while moved and not grid.has(escapable, path[moved - 1]):  # It lands short of a sealed place.
        moved = length = moved - 1
    if moved:
        cast.tell_affected(world, actor, f"You are {how}.", f"is {how}.")
        movement.enter(world, actor, path[moved - 1])
    if moved < length:
        blocker = world.actor_at(path[moved]) if moved < len(path) else None
        amount = Dice(0, min(_MAX_COLLISION_DICE, length - moved), _COLLISION_DIE).roll(world.rng)
        for victim in filter(None, (actor, blocker)):
            damage(world, victim, amount, "", cast.source._replace(cause=_COLLISION, attack=False))


class TeleportStep(ActorStep, verb="TELEPORT"):
    """Moves each actor to a random cell: one within the amount or, with none, a far one."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if self.step.amount:
            radius = min(grid.WIDTH, self.roll(cast.power, world.rng))
            anywhere = actor is not world.player and world.floor.terrain.is_bare
            near = world.vacant if anywhere else safe_cells.teleport_cells(world)
            near &= grid.spread_by(grid.only(actor.cell), radius)
            cell = grid.random_cell(near, world.rng) if near else None
        else:
            cell = safe_cells.far_cell(world)
        if cell is not None:
            _jump(world, cast, actor, cell, "You are somewhere else.", "blinks.")

    def describe(self, phrasing: Phrasing) -> Clause:
        if not self.step.amount:
            return phrasing.target.does("be", "carried far across the floor")
        distance = self.amount_text(phrasing, "cell", "cells")
        return phrasing.target.does("be", f"carried up to {distance} away")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        """Values breaking off a fight, which suits the side that is losing it."""
        if not hostile(scenario.user, actor):
            return _ESCAPE_VALUE if badly_hurt(actor) else 0
        return -(_BANISH_VALUE if badly_hurt(scenario.user) else _NUDGE_VALUE / 2)


def _jump(world: World, cast: Cast, actor: Actor, cell: Cell, you: str, it: str) -> None:
    """Moves an actor instantly. The player is told if either end of the jump is in sight."""
    was_seen = world.can_see(actor)
    movement.enter(world, actor, cell)
    if was_seen or world.can_see(actor):
        world.tell_if_known(cast.affected_event(actor, you, it), about=actor, by=cast.user)


class SwapStep(StepHandler, verb="SWAP"):
    """Makes the user trade places with the first other actor of the target."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        user, terrain = cast.user, world.floor.terrain
        other = next((a for a in target.actors if a is not user and world.is_here(a)), None)
        if not (other and world.is_here(user) and movement.can_swap(terrain, user, other)):
            return
        user_can_leave = grid.has(safe_cells.escapable_cells(world, user), other.cell)
        if user_can_leave and grid.has(safe_cells.escapable_cells(world, other), user.cell):
            cast.tell_affected(world, user, "You trade places.", "trades places.")
            movement.enter(world, user, other.cell)

    def describe(self, phrasing: Phrasing) -> Clause:
        return phrasing.user.does("trade", f"places with {phrasing.target.words}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return _NUDGE_VALUE if any(each.id != scenario.user.id for each in target.actors) else 0


class LeapStep(StepHandler, verb="LEAP"):
    """Puts the user on the target's cell or, if that is taken, beside it."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        vacant = world.vacant & safe_cells.escapable_cells(world, cast.user)
        centre = grid.only(target.centre)
        room = centre & vacant or world.moves.spread(centre) & vacant
        if world.is_here(cast.user) and room:
            cell = grid.random_cell(room, world.rng)
            _jump(world, cast, cast.user, cell, "You leap.", "closes in.")

    def describe(self, phrasing: Phrasing) -> Clause:
        return phrasing.user.does("leap", "there")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        user, taken = scenario.user, grid.set_of(each.cell for each in scenario.actors)
        landing = moves_of(scenario.content).spread(grid.only(target.centre))
        room = landing & scenario.standable & ~taken
        saves_time = grid.distance(user.cell, target.centre) > 2
        return _LEAP_VALUE if room and saves_time and not badly_hurt(user) else 0


class FallStep(ActorStep, verb="FALL"):
    """Drops each actor to the next floor, if there is one, with any damage that the step gives."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        is_falling = actor is world.player and world.fall is not None
        if actor.stats.mobility.clings or world.depth == world.content.bottom or is_falling:
            return
        cast.tell_affected(world, actor, "You fall!", "falls out of sight.")
        damage(world, actor, self.roll(cast.power, world.rng, actor.max_hp), "", cast.source)
        if actor is world.player:
            world.fall = Fall()
        elif world.is_here(actor):
            world.floor.remove(actor)
            world.floor.fallen.append(actor)

    def describe(self, phrasing: Phrasing) -> Clause:
        hurt = f", for {self.amount_text(phrasing)} damage" if self.step.amount else ""
        return phrasing.target.does("fall", f"to the next floor{hurt}")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        hurt = self.mean(scenario.power, actor.max_hp) / max(1, actor.hp)
        return 0 if actor.stats.mobility.clings else -min(1, _FALL_VALUE + hurt)


class RollStep(StepHandler, verb="ROLL"):
    """Sends a tile away from whoever shoved it, to hurt the first that it meets and stop there."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        tile, start, terrain = cast.tile, cast.user.cell, world.floor.terrain
        if not tile or target.centre == start or not grid.has(terrain.tiles.of(tile), start):
            return
        line, vacant = _line_beyond(target.centre, start, MAX_ROLL), world.vacant
        path = [*takewhile(lambda cell: grid.has(vacant, cell), line)]
        if path:
            world.tell_projectile(path, tile=tile)
            placement.change_tile(world, tile, grid.only(start), None)
            for end in (*reversed(path), start):  # It can't rest on stairs, or shut the only way.
                placement.place_tile(world, tile, grid.only(end))
                if grid.has(terrain.tiles.of(tile), end):
                    break
        if len(path) < len(line) and (struck := world.actor_at(line[len(path)])):
            damage(world, struck, self.roll(cast.power, world.rng, struck.max_hp), "", cast.source)

    def describe(self, phrasing: Phrasing) -> Clause:
        harm = f"{self.amount_text(phrasing)} damage to whoever stops it"
        return phrasing.user.does("roll", f"away, up to {MAX_ROLL} cells, with {harm}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return 0  # The target is whoever shoved the tile, and it rolls away from them.
