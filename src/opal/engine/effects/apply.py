"""Effects and triggers as wholes: taking their steps, weighing them, and describing them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.steps import CALL, Step
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import (
    TWO_ACTOR_EVENTS,
    AimShape,
    EffectUser,
    StoppableAction,
    TriggerEvent,
)
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.engine.effects import targeting
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.heuristics import estimate_effect
from opal.engine.effects.step_handler import (
    Cast,
    Scenario,
    StepHandler,
    Target,
    handler_for,
    item_power,
)
from opal.engine.english import effect_title
from opal.engine.events import Marked
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike, Power, Windup, event_subject
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.terrain import Obstacles
from opal.engine.model.world import QueuedTrigger, World
from opal.engine.rules.damage import DamageSource
from opal.engine.rules.triggers import MAX_STEPS

_AROUND_USER = (AimShape.BALL, AimShape.SPOT)  # These can be aimed at their user's own cell.
_UNSHOWN = (AimShape.SELF, AimShape.TOUCH, AimShape.SHOT, AimShape.BEAM, AimShape.SIGHT)


def apply_steps(world: World, cast: Cast, steps: Iterable[Step], target: Target[Actor]) -> None:
    """Applies steps in order, each to all of its target before the next."""
    for step in steps:
        action, where = handler_for(step), target
        if step.on_self or step.nearby:
            where = targeting.redirected_target(step, cast.user, cast.cells, world.actors)
        if (step.nearby or cast.tile) and action.affects_actors(cast.power):
            world.affected_cells |= where.cells
        world.steps_taken += len(where.actors) or 1
        action.apply(world, cast, where)


def cast_effect(world: World, cast: Cast, effect: EffectTemplate, target: Cell) -> None:
    """Sends an effect toward a cell. With a WINDUP, it only marks where it will land."""
    user, title = cast.user, cast.source.effect or effect.name
    terrain, seeing = world.floor.terrain, world.sight_radius(user)
    area = targeting.area_of(effect, terrain, world.actors, user.cell, target, seeing)
    if effect.local:
        area = area._replace(cells=area.cells & terrain.vault_area(user.cell))
    if effect.cooldown:
        user.cooldowns[effect.name] = effect.cooldown + 1  # The turn of its use is counted off too.
    if not effect.windup:
        world.tell_projectile(area.path, title or None)
        _land(world, cast, effect, area.centre, area.cells)
    elif _can_wind_up(world, user, effect):
        cells = area.cells if _digs(effect) else area.cells & terrain.open
        turns = effect.windup + (user.id == world.acting)  # As for the cooldown, if it is its turn.
        windup = Windup(
            effect.name, title, cast.power, area.centre, cells, turns, world.player_moves
        )
        user.windups += (windup,)
        on_player = grid.has(cells, world.player.cell) and targeting.can_affect(
            effect, user, world.player
        )
        marked = Marked(event_subject(user), title, on_player)
        world.tell(marked, about=None if on_player else user, by=user)


def _can_wind_up(world: World, user: Actor, effect: EffectTemplate) -> bool:
    is_able = world.is_here(user) and StoppableAction.USE not in user.stats.stops
    return is_able and all(windup.effect != effect.name for windup in user.windups)


def _digs(effect: EffectTemplate) -> bool:
    return any(StepHandler.by_verb[step.verb].digs for step in effect.steps)


def _land(world: World, cast: Cast, effect: EffectTemplate, centre: Cell, cells: Cells) -> None:
    aim = effect.aim
    if effect.windup or (aim.shape not in _UNSHOWN and (aim.radius or aim.shape is AimShape.CONE)):
        shown = cells if _digs(effect) else cells & world.floor.terrain.open
        world.tell_projectile(grid.members(shown), cast.source.effect, burst=True)
    if aim.shape is not AimShape.SELF:
        spared = not targeting.can_affect(effect, cast.user, world.player)
        world.affected_cells |= cells & ~grid.only(world.player.cell) if spared else cells
    target = targeting.effect_target(effect, centre, cells, cast.user, world.actors)
    apply_steps(world, cast, effect.steps, target)


def tick_timers(world: World, user: Actor) -> None:
    """Counts a turn off an actor's cooldowns and wind-ups, and lands those whose time has come."""
    user.cooldowns = {name: turns - 1 for name, turns in user.cooldowns.items() if turns > 1}
    waiting = [replace(each, turns=max(0, each.turns - 1)) for each in user.windups]
    due = [each for each in waiting if not each.turns and each.player_moves < world.player_moves]
    user.windups = tuple(each for each in waiting if each not in due)
    for windup in due:
        cause = windup.title if user is world.player else user.template.name
        cast = Cast(user, windup.power, DamageSource(cause, user, windup.title, attack=True))
        _land(world, cast, world.content.effect[windup.effect], windup.centre, windup.cells)


def fire_trigger(world: World, firing: QueuedTrigger) -> None:
    """Takes the steps of a trigger that has come to the head of the queue."""
    hook, bearer, other, chain = firing
    trigger, event = hook.trigger, hook.trigger.event
    if world.steps_taken >= MAX_STEPS:
        return
    if not (world.is_here(bearer) or event == TriggerEvent.DEATH or trigger.element):
        return
    if event not in TWO_ACTOR_EVENTS:
        target = targeting.actor_target(bearer)
    else:  # What a status or a fall does has no attacker.
        target = (
            targeting.actor_target(other)
            if other
            else Target(bearer.cell, grid.only(bearer.cell), ())
        )
    power = item_power(hook.item) if hook.item else Power(bearer.stats.damage)
    steps = trigger.steps
    if other and other.summoned and event == TriggerEvent.KILL:
        steps = tuple(step for step in steps if not StepHandler.by_verb[step.verb].is_reward)
    world.trigger_depth = chain
    apply_steps(
        world, Cast(bearer, power, DamageSource(hook.carrier.name, bearer), hook), steps, target
    )
    world.trigger_depth = 0


class EffectStep(StepHandler, verb=CALL):
    """Aims another effect at the target, unless that effect is cooling down."""

    def _aimed(
        self,
        content: Content,
        user: ActorLike,
        figures: Sequence[ActorLike],
        cover: Obstacles,
        at: Cell,
    ) -> tuple[EffectTemplate, Cell | None]:
        effect = content.effect[self.step.name]
        if user.id == TILES_ID:
            underfoot = at == user.cell and any(each.cell == at for each in figures)
            if underfoot and effect.aim.shape in (AimShape.SHOT, AimShape.TOUCH):
                return effect, at
        elif user.id != PLAYER_ID or at != user.cell:
            wielder = EffectUser.WAND if user.id == PLAYER_ID else EffectUser.NPC
            effect = content.forms(effect.name, wielder)[0]
        if not effect.aimed or (at == user.cell and effect.aim.shape in _AROUND_USER):
            return effect, at
        if at == user.cell:
            seen = sight.field_of_view(cover.blocks_sight, at, user.stats.sight)
            return effect, targeting.nearest_target(effect, cover, user, figures, seen)
        return effect, at if targeting.can_aim(effect, cover, user.cell, at) else None

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        user, content, terrain = cast.user, world.content, world.floor.terrain
        effect, cell = self._aimed(content, user, world.actors, terrain, target.centre)
        if cell is not None and effect.name not in user.cooldowns:
            source = cast.source._replace(effect=content.effect[self.step.name].name)
            cast_effect(world, Cast(user, cast.power, source), effect, cell)

    def describe(self, voice: Phrasing) -> Clause:
        name = effect_title(voice.content.effect[self.step.name].name)
        aimed = f" at {voice.target.words}" * (voice.target not in (voice.user, voice.occupant))
        return voice.user.does("set", f"off {name}{aimed}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        content, user, figures = outlook.content, outlook.user, outlook.actors
        effect, cell = self._aimed(content, user, figures, outlook.obstacles, target.centre)
        return 0 if cell is None else estimate_effect(outlook._replace(tile=None), effect, cell)
