"""Casts effects, fires actors' triggers, and counts down cooldowns and wind-ups."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from opal.content.model.steps import Step
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import (
    PLAYER_SIDE,
    TWO_ACTOR_EVENTS,
    AimShape,
    StoppableAction,
    TargetFilter,
    TriggerEvent,
)
from opal.core.english import count_noun
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.engine.effects import targeting
from opal.engine.effects.step_handler import Cast, Scenario, handler_for, item_power, with_counts
from opal.engine.effects.targeting import Area, Target
from opal.engine.events import Marked
from opal.engine.model.actor import Actor, Power, Windup, event_subject
from opal.engine.model.world import QueuedTrigger, World
from opal.engine.rules import counters, tracing
from opal.engine.rules.damage import DamageSource
from opal.engine.rules.perception.hiding import unmask
from opal.engine.rules.triggers import MAX_STEPS, trace_trigger

_NO_BURST = (AimShape.SELF, AimShape.TOUCH, AimShape.SHOT, AimShape.BEAM, AimShape.SIGHT)
_ONLY_FOR_PLAYER = ("LOSE", "SAY", "WIN")  # Among the steps of a counter, which every actor has.


def apply_steps(world: World, cast: Cast, steps: Iterable[Step], target: Target[Actor]) -> None:
    """Applies steps in order, each to all of its target before the next."""
    for step in steps:
        counted = partial(world.count_of, cast.user) if step.reads_counter else None
        handler, step_target = handler_for(with_counts(step, counted) if counted else step), target
        if step.on_killer:
            if not cast.killer:
                if world.trace:
                    tracing.note(world, f"{step}: there is no killer").depth += 1
                continue
            step_target = targeting.actor_target(cast.killer)
        if step.on_self or step.nearby:
            step_target = targeting.redirected_target(step, cast.user, cast.cells, world.actors)
        if (step.nearby or cast.tile) and handler.affects_actors(cast.power):
            world.affected_cells |= step_target.cells
        world.steps_taken += len(step_target.actors) or 1
        if not world.trace:
            handler.apply(world, cast, step_target)
            continue
        with tracing.step_noted(world, step, handler.rolls, cast.user, step_target.actors):
            handler.apply(world, cast, step_target)


def scenario_of(world: World, user: Actor, power: Power) -> Scenario:
    """Returns what an actor knows when it weighs or aims an effect."""
    terrain, actors = world.floor.terrain, world.actors
    if user.side == PLAYER_SIDE and world.content.hides_npcs:
        actors = [actor for actor in actors if not world.is_concealed(actor)]
    return Scenario(world.content, user, power, actors, terrain, terrain.standable)


def is_ready(world: World, user: Actor, effect: EffectTemplate) -> bool:
    """Says whether an effect has cooled down for an actor, who can also pay for it."""
    is_paid_for = not effect.costs or counters.can_pay(world, user, effect)
    return is_paid_for and effect.name not in user.cooldowns


def unreadiness(user: Actor, effect: EffectTemplate) -> str:
    """Says, for the trace, why an effect is not ready."""
    turns = user.cooldowns.get(effect.name)
    return f"cools down for {count_noun(turns, 'turn')}" if turns else "costs too much"


def cast_effect(world: World, cast: Cast, effect: EffectTemplate, target: Cell) -> None:
    """Sends an effect toward a cell. With a WINDUP, it only marks where it will land."""
    user, title = cast.user, cast.source.effect or effect.name
    terrain, sight_radius = world.floor.terrain, world.sight_radius(user)
    area = targeting.area_of(
        effect, terrain, world.actors, user.cell, target, sight_radius, user.stats.blinded
    )
    if effect.local:
        area = area._replace(cells=area.cells & terrain.vault_area(user.cell))
    unmask(world, user)
    if effect.costs:
        counters.pay(world, user, effect)
    if effect.cooldown:
        user.cooldowns[effect.name] = effect.cooldown + 1  # The turn of its use is counted off too.
    if effect.windup:
        _wind_up(world, cast, effect, title, area)
    else:
        world.tell_projectile(area.path, title or None)
        _land(world, cast, effect, area.centre, area.cells)


def _wind_up(world: World, cast: Cast, effect: EffectTemplate, title: str, area: Area) -> None:
    """Marks the cells of an effect, unless its user can't act or is winding it up already."""
    user, player = cast.user, world.player
    is_able = world.is_here(user) and StoppableAction.USE not in user.stats.stops
    if not is_able or any(windup.effect == effect.name for windup in user.windups):
        return
    cells = _shown_cells(world, effect, area.cells)
    turns = effect.windup + 1 if user.id == world.acting else effect.windup  # As for a cooldown.
    windup = Windup(effect.name, title, cast.power, area.centre, cells, turns, world.player_moves)
    user.windups += (windup,)
    on_player = grid.has(cells, player.cell) and targeting.can_affect(effect, user, player)
    marked = Marked(event_subject(user), title, on_player)
    world.tell(marked, about=None if on_player else user, by=user)


def _shown_cells(world: World, effect: EffectTemplate, cells: Cells) -> Cells:
    """Leaves the rock out of an effect's cells, unless it digs."""
    digs = any(handler_for(step).digs for step in effect.steps)
    return cells if digs else cells & world.floor.terrain.open


def _land(world: World, cast: Cast, effect: EffectTemplate, centre: Cell, cells: Cells) -> None:
    aim = effect.aim
    if effect.windup or (aim.shape not in _NO_BURST and (aim.radius or aim.shape is AimShape.CONE)):
        shown = grid.members(_shown_cells(world, effect, cells))
        world.tell_projectile(shown, cast.source.effect, burst=True)
    if aim.shape is not AimShape.SELF:
        spares_player = not targeting.can_affect(effect, cast.user, world.player)
        world.affected_cells |= cells & ~grid.only(world.player.cell) if spares_player else cells
    target = targeting.effect_target(effect, centre, cells, cast.user, world.actors)
    if world.trace:
        name = effect.name or cast.source.cause
        whom = "" if effect.whom is TargetFilter.ALL else f" and WHOM {effect.whom}"
        user = tracing.who(world, cast.user)
        tracing.note(world, f"{user}: {name} lands, with AIM {aim}{whom}", effect)
    apply_steps(world, cast, effect.steps, target)


def tick_timers(world: World, user: Actor) -> None:
    """Counts a turn off an actor's cooldowns and wind-ups, and lands those whose time has come."""
    if user.cooldowns:
        user.cooldowns = {name: turns - 1 for name, turns in user.cooldowns.items() if turns > 1}
    if not user.windups:
        return
    windups = [replace(each, turns=max(0, each.turns - 1)) for each in user.windups]
    due = [each for each in windups if not each.turns and each.player_moves < world.player_moves]
    user.windups = tuple(each for each in windups if each not in due)
    for windup in due:
        cause = windup.title if user is world.player else user.template.name
        cast = Cast(user, windup.power, DamageSource(cause, user, windup.title, attack=True))
        _land(world, cast, world.content.effect[windup.effect], windup.centre, windup.cells)


def fire_trigger(world: World, queued: QueuedTrigger) -> None:
    """Applies the steps of an actor's trigger that has come to the head of the queue."""
    active, bearer, other, depth = queued
    event, steps = active.trigger.event, active.trigger.steps
    why_not = tracing.OVER_LIMIT if world.steps_taken >= MAX_STEPS else ""
    if not (world.is_here(bearer) or event == TriggerEvent.DEATH or active.trigger.element):
        why_not = "its bearer is gone by now"
    if world.trace:
        trace_trigger(world, active, bearer, why_not)
    if why_not:
        return
    if event not in TWO_ACTOR_EVENTS:
        target = targeting.actor_target(bearer)
    elif other:
        target = targeting.actor_target(other)
    else:  # Damage from a status or a fall has no attacker.
        target = Target(bearer.cell, grid.only(bearer.cell), ())
    if other and other.summoned and event == TriggerEvent.KILL:
        steps = tuple(step for step in steps if not handler_for(step).is_reward)
    if bearer.summoned and event == TriggerEvent.DEATH:
        steps = tuple(s for s in steps if not (s.on_killer and handler_for(s).is_reward))
    if active.trigger.levels and bearer is not world.player:
        steps = tuple(step for step in steps if step.verb not in _ONLY_FOR_PLAYER)
    power = item_power(active.item) if active.item else Power(bearer.stats.damage)
    cast = Cast(bearer, power, DamageSource(active.owner.name, bearer), active, killer=other)
    world.trigger_depth = depth
    apply_steps(world, cast, steps, target)
    world.trigger_depth = 0
