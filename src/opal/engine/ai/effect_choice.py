"""Which of its effects an NPC uses, and at whom. The steps' estimates decide."""

from collections.abc import Iterator
from heapq import nlargest

from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import AimShape, EffectUser, TargetFilter
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.effects import apply, targeting
from opal.engine.effects.heuristics import estimate_effect
from opal.engine.effects.step_handler import Cast, Scenario
from opal.engine.model.actor import Actor, Power, hostile
from opal.engine.model.stats import MAX_SIGHT
from opal.engine.model.world import World
from opal.engine.rules.damage import DamageSource

_EFFECT_CHANCE = 1 / 4  # In a turn, for those that have no COOLDOWN to hold them back.
_MOST_FRIENDS = 8  # That are weighed as targets, or a swarm of healers would take for ever.


def try_effects(world: World, npc: Actor, foe: Actor) -> bool:
    """Uses the effect that would help most against a foe in sight. Says whether any would."""
    content, terrain = world.content, world.floor.terrain
    forms = [
        (name, f) for name in npc.template.effects for f in content.forms(name, EffectUser.NPC)
    ]
    inclined = not all(form.cooldown for _, form in forms) and world.rng.chance(_EFFECT_CHANCE)
    ready = [
        (name, form)
        for name, form in forms
        if (form.name not in npc.cooldowns if form.cooldown else inclined)
    ]
    if not ready:
        return False
    power = Power(npc.stats.damage)
    outlook = Scenario(content, npc, power, world.actors, terrain, terrain.standable)
    best, choice = 0.0, None
    for name, form in ready:
        for cell in _marks(world, npc, foe, form):
            if (worth := estimate_effect(outlook, form, cell)) > best:
                best, choice = worth, (content.effect[name].name, form, cell)
    if choice:
        title, form, cell = choice
        source = DamageSource(npc.template.name, npc, title, attack=True)
        apply.cast_effect(world, Cast(npc, power, source), form, cell)
    return choice is not None


def _marks(world: World, npc: Actor, foe: Actor, effect: EffectTemplate) -> Iterator[Cell]:
    """Yields the cells worth aiming at: its foe's, or for an effect meant for friends, theirs."""
    if not effect.aimed:
        if effect.range is None or targeting.in_range(effect, npc.cell, foe.cell):
            yield npc.cell
    elif effect.whom is not TargetFilter.FRIENDS:
        if targeting.in_range(effect, npc.cell, foe.cell):
            yield foe.cell
    else:
        near = world.floor.terrain.seen_from(npc.cell, min(MAX_SIGHT, targeting.range_of(effect)))
        needs_other = effect.aim.shape in (AimShape.SHOT, AimShape.BEAM, AimShape.CONE)
        friends = (
            other
            for other in world.actors
            if grid.has(near, other.cell) and not hostile(npc, other)
            if other is not npc or not needs_other
        )
        neediest = nlargest(_MOST_FRIENDS, friends, key=lambda other: other.wounds / other.max_hp)
        yield from (other.cell for other in neediest)
