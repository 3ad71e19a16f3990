"""An NPC's choice of an effect to use, and of its target. The steps' estimates decide."""

from heapq import nlargest

from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import AimShape, EffectUser, StoppableAction, TargetFilter
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell
from opal.engine.effects import apply, targeting
from opal.engine.effects.heuristics import estimate_effect
from opal.engine.effects.step_handler import Cast
from opal.engine.model.actor import Actor, Power, effects_of, hostile
from opal.engine.model.stats import MAX_SIGHT
from opal.engine.model.world import World
from opal.engine.rules import tracing
from opal.engine.rules.damage import DamageSource

_EFFECT_CHANCE = 1 / 4  # In a turn, for effects that have no COOLDOWN to hold them back.
_UNINCLINED = f"has no COOLDOWN, and so is only tried on {_EFFECT_CHANCE:.0%} of turns"
_MAX_FRIENDS = 8  # That are weighed as targets, or a swarm of healers would take for ever.


def try_effects(world: World, npc: Actor, foe: Actor) -> bool:
    """Uses the effect that would help most against a foe in sight. Says whether any would help."""
    if not (npc.template.effects or npc.stats.skills) or StoppableAction.USE in npc.stats.stops:
        return False
    if not (ready := _ready_effects(world, npc)):
        return False
    content, power = world.content, Power(npc.stats.damage)
    scenario = apply.scenario_of(world, npc, power)
    best_value, choice = 0.0, None
    for name, form in ready:
        cells = _targets(world, npc, foe, form)
        values = {cell: estimate_effect(scenario, form, cell) for cell in cells}
        for cell, value in values.items():
            if value > best_value:
                best_value, choice = value, (content.effect[name].name, form, cell)
        if world.trace:
            worth = f"is worth {max(values.values()):.3g}" if values else "has no target in range"
            _trace(world, npc, form, worth)
    if choice:
        name, form, cell = choice
        source = DamageSource(npc.template.name, npc, name, attack=True)
        apply.cast_effect(world, Cast(npc, power, source), form, cell)
    return choice is not None


def _ready_effects(world: World, npc: Actor) -> list[tuple[str, EffectTemplate]]:
    """Returns the forms of an NPC's effects that it may use in this turn, each after its name."""
    forms = [
        (name, form)
        for name in effects_of(npc)
        for form in world.content.forms(name, EffectUser.NPC)
    ]
    is_inclined = not all(form.cooldown for _, form in forms) and world.rng.chance(_EFFECT_CHANCE)
    ready = []
    for name, form in forms:
        is_ready = apply.is_ready(world, npc, form)
        if is_ready and (form.cooldown or is_inclined):
            ready.append((name, form))
        elif world.trace:
            _trace(world, npc, form, _UNINCLINED if is_ready else apply.unreadiness(npc, form))
    return ready


def _trace(world: World, npc: Actor, effect: EffectTemplate, finding: str) -> None:
    tracing.note(world, f"{tracing.who(world, npc)} weighs {effect.name}, which {finding}", effect)


def _targets(world: World, npc: Actor, foe: Actor, effect: EffectTemplate) -> list[Cell]:
    """Returns the cells worth aiming at: the foe's or, for an effect on FRIENDS, theirs."""
    is_in_range = targeting.in_range(effect, npc.cell, foe.cell, world.moves)
    if not effect.aimed:
        return [npc.cell] if effect.range is None or is_in_range else []
    if effect.whom is not TargetFilter.FRIENDS:
        return [foe.cell] if is_in_range else []
    seen = sight.field_of_view(
        world.floor.terrain.blocks_sight, npc.cell, min(MAX_SIGHT, targeting.range_of(effect))
    )
    if effect.aim.shape is AimShape.TOUCH:
        seen &= world.moves.spread(grid.only(npc.cell))
    leaves_user = effect.aim.shape in (AimShape.SHOT, AimShape.BEAM, AimShape.CONE)
    friends = (
        other
        for other in world.actors
        if grid.has(seen, other.cell) and not hostile(npc, other)
        if other is not npc or not leaves_user
    )
    most_hurt = nlargest(_MAX_FRIENDS, friends, key=lambda other: other.wounds / other.max_hp)
    return [other.cell for other in most_hurt]
