"""Steps that move actors. Each goes by `enter`, and so meets whatever is where it lands."""

from itertools import takewhile

from opal.core.dice import Dice
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import (
    ActorStep,
    Cast,
    Scenario,
    StepHandler,
    Target,
    affected_event,
    attitude,
    tell_affected,
)
from opal.engine.model.actor import Actor, ActorLike, badly_hurt, hostile
from opal.engine.model.world import Fall, World
from opal.engine.rules import movement
from opal.engine.rules.damage import damage
from opal.engine.tiles import placement, safe_cells

COLLISION = "a collision"
MAX_ROLL = 20  # Cells.
_HARDEST_KNOCK = 5  # Dice. A collision rolls one for each cell that was still to go.
_KNOCK_SIDES = 6
_ESCAPE, _RIDDANCE, _POUNCE, _NUDGE, _A_FALL = 0.3, 0.15, 0.1, 0.02, 0.4


class PushStep(StepHandler, verb="PUSH"):
    """Pushes each actor back in a straight line."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        """Pushes each away from the centre of the cells or, at the centre, from the user."""
        origin = target.centre if target.radiates else cast.user.cell
        outward = sorted(target.actors, key=lambda each: -grid.squared_distance(each.cell, origin))
        for actor in outward:
            if world.is_here(actor):
                away = cast.user.cell if actor.cell == origin else origin
                self._shove(world, cast, actor, away)

    def _shove(self, world: World, cast: Cast, actor: Actor, away: Cell) -> None:
        if away == actor.cell:
            return
        length, behind = (
            min(grid.WIDTH, self.roll(cast.power, world.rng)),
            grid.distance(away, actor.cell),
        )
        path = sight.ray(away, actor.cell, behind + length)[behind:]
        _drag(world, cast, actor, path, length, "pushed back")

    def describe(self, voice: Phrasing) -> Clause:
        return voice.target.does("be", f"pushed back {self.amount_text(voice, 'cell', 'cells')}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        harm = _NUDGE * min(_HARDEST_KNOCK, self.mean(outlook.power))
        return -harm * sum(attitude(outlook.user, each) for each in target.actors)


class PullStep(ActorStep, verb="PULL"):
    """Pulls each actor toward the user."""

    batchable = False

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if actor.cell != cast.user.cell:
            line = sight.line(world.floor.terrain.blocks_walk, actor.cell, cast.user.cell)[:-1]
            path = line[: self.roll(cast.power, world.rng)]
            _drag(world, cast, actor, path, len(path), "pulled closer")

    def describe(self, voice: Phrasing) -> Clause:
        return voice.target.does("be", f"pulled {self.amount_text(voice, 'cell', 'cells')} closer")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        return -_NUDGE * (grid.distance(outlook.user.cell, figure.cell) > 1)


def _drag(world: World, cast: Cast, actor: Actor, path: list[Cell], length: int, how: str) -> None:
    """Moves an actor along a path. If it stops short, it and whoever is in the way are hurt."""
    gone = 0
    while gone < len(path) and _is_free(world, actor, path[gone]):
        gone += 1
    unsealed = safe_cells.escapable_cells(world, actor)
    while gone and not grid.has(unsealed, path[gone - 1]):  # It comes down short, in the moat.
        gone = length = gone - 1
    if gone:
        tell_affected(world, cast, actor, f"You are {how}.", f"is {how}.")
        movement.enter(world, actor, path[gone - 1])
    if gone < length:
        obstacle = world.actor_at(path[gone]) if gone < len(path) else None
        knock = Dice(0, min(_HARDEST_KNOCK, length - gone), _KNOCK_SIDES).roll(world.rng)
        for each in filter(None, (actor, obstacle)):
            damage(world, each, knock, "", cast.source._replace(cause=COLLISION, attack=False))


def _is_free(world: World, actor: Actor, cell: Cell) -> bool:
    return movement.can_stand(world, actor, cell) and not world.actor_at(cell)


class TeleportStep(ActorStep, verb="TELEPORT"):
    """Moves each actor to a random cell: one within the amount or, with none, a far one."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if self.step.amount:
            steps = min(grid.WIDTH, self.roll(cast.power, world.rng))
            is_free = actor is not world.player and world.floor.terrain.is_bare
            near = world.vacant if is_free else safe_cells.teleport_cells(world)
            near &= grid.spread_by(grid.only(actor.cell), steps)
            cell = grid.random_cell(near, world.rng) if near else None
        else:
            cell = safe_cells.far_cell(world)
        if cell is not None:
            _blink(world, cast, actor, cell)

    def describe(self, voice: Phrasing) -> Clause:
        near = f"up to {self.amount_text(voice, 'cell', 'cells')} away" if self.step.amount else ""
        return voice.target.does("be", f"carried {near or 'far across the floor'}")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        """Values the parting of two who are fighting, which suits the one that is losing."""
        if not hostile(outlook.user, figure):
            return _ESCAPE * badly_hurt(figure)
        return -(_RIDDANCE if badly_hurt(outlook.user) else _NUDGE / 2)


def _blink(world: World, cast: Cast, actor: Actor, cell: Cell) -> None:
    """Moves an actor at a stroke. The player is told if either end of the jump is in sight."""
    was_shown = world.can_see(actor)
    movement.enter(world, actor, cell)
    if was_shown or world.can_see(actor):
        blink = affected_event(cast, actor, "You are somewhere else.", "blinks.")
        world.tell_if_known(blink, about=actor, by=cast.user)


class SwapStep(StepHandler, verb="SWAP"):
    """Makes the user trade places with the first other actor of the target."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        user = cast.user
        others = [each for each in target.actors if each is not user and world.is_here(each)]
        if not (others and world.is_here(user) and movement.can_swap(world, user, others[0])):
            return
        pairs = (user, others[0]), (others[0], user)
        if all(
            grid.has(safe_cells.escapable_cells(world, one), other.cell) for one, other in pairs
        ):
            tell_affected(world, cast, user, "You trade places.", "trades places.")
            movement.enter(world, user, others[0].cell)

    def describe(self, voice: Phrasing) -> Clause:
        return voice.user.does("trade", f"places with {voice.target.words}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        return _NUDGE * any(each.id != outlook.user.id for each in target.actors)


class LeapStep(StepHandler, verb="LEAP"):
    """Puts the user on the target's cell or, if that is taken, beside it."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        vacant = world.vacant & safe_cells.escapable_cells(world, cast.user)
        centre = grid.only(target.centre)
        if world.is_here(cast.user) and (room := centre & vacant or grid.spread(centre) & vacant):
            _blink(world, cast, cast.user, grid.random_cell(room, world.rng))

    def describe(self, voice: Phrasing) -> Clause:
        return voice.user.does("leap", "there")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        user, taken = outlook.user, grid.set_of(each.cell for each in outlook.actors)
        room = grid.spread(grid.only(target.centre)) & outlook.standable & ~taken
        saves_time = grid.distance(user.cell, target.centre) > 2
        return _POUNCE * bool(room and saves_time and not badly_hurt(user))


class FallStep(ActorStep, verb="FALL"):
    """Drops each actor to the next floor, if there is one, with any damage that the step gives."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        is_falling = actor is world.player and world.fall is not None
        if actor.stats.mobility.clings or world.depth == world.content.bottom or is_falling:
            return
        tell_affected(world, cast, actor, "You fall!", "falls out of sight.")
        damage(world, actor, self.roll(cast.power, world.rng, actor.max_hp), "", cast.source)
        if actor is world.player:
            world.fall = Fall()
        elif world.is_here(actor):
            world.floor.remove(actor)
            world.floor.fallen.append(actor)

    def describe(self, voice: Phrasing) -> Clause:
        hurt = f", for {self.amount_text(voice)} damage" if self.step.amount else ""
        return voice.target.does("fall", f"to the next floor{hurt}")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        hurt = self.mean(outlook.power, figure.max_hp) / max(1, figure.hp)
        return 0 if figure.stats.mobility.clings else -min(1, _A_FALL + hurt)


class RollStep(StepHandler, verb="ROLL"):
    """Sends a tile away from whoever shoved it, to hurt the first that it meets and stop there."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        start, terrain = cast.user.cell, world.floor.terrain
        if (
            not cast.tile
            or target.centre == start
            or not grid.has(terrain.tiles.of(cast.tile), start)
        ):
            return
        behind = grid.distance(target.centre, start)
        line = sight.ray(target.centre, start, behind + MAX_ROLL)[behind:]
        path = [
            *takewhile(lambda c: grid.has(terrain.standable, c) and not world.actor_at(c), line)
        ]
        if path:
            world.tell_projectile(path)
            placement.change_tile(world, cast.tile, grid.only(start), None)
            for end in (*reversed(path), start):  # It can't rest on stairs, or shut the only way.
                placement.place_tile(world, cast.tile, grid.only(end))
                if grid.has(terrain.tiles.of(cast.tile), end):
                    break
        if struck := next(map(world.actor_at, line[len(path) :]), None):
            damage(world, struck, self.roll(cast.power, world.rng, struck.max_hp), "", cast.source)

    def describe(self, voice: Phrasing) -> Clause:
        harm = f"{self.amount_text(voice)} damage to whoever stops it"
        return voice.user.does("roll", f"away, up to {MAX_ROLL} cells, with {harm}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        """It rolls away from the one whom it falls on."""
        return 0
