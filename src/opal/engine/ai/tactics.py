"""Which of its effects an NPC uses, and at whom. The steps' estimates decide."""

from collections.abc import Iterator
from heapq import nlargest

from opal.content.templates import EffectTemplate
from opal.content.words import Shape, Whom, Wielder
from opal.core import grid
from opal.core.grid import Cell
from opal.engine.model.actors import Actor, Power, hostile
from opal.engine.model.stats import FARTHEST_SIGHT
from opal.engine.model.world import World
from opal.engine.rules.damage import Source
from opal.engine.steps import aims, effects
from opal.engine.steps.action import Cast, Outlook

_EFFECT_CHANCE = 1 / 4  # In a turn, for those that have no COOLDOWN to hold them back.
_MOST_FRIENDS = 8  # That are weighed as targets, or a swarm of healers would take for ever.


def try_effects(world: World, npc: Actor, foe: Actor) -> bool:
    """Uses the effect that would help most against a foe in sight. Says whether any would."""
    content, terrain = world.content, world.floor.terrain
    forms = [(name, f) for name in npc.template.effects for f in content.forms(name, Wielder.NPC)]
    inclined = not all(form.cooldown for _, form in forms) and world.rng.chance(_EFFECT_CHANCE)
    ready = [
        (name, form)
        for name, form in forms
        if (form.name not in npc.cooldowns if form.cooldown else inclined)
    ]
    if not ready:
        return False
    power = Power(npc.stats.damage)
    outlook = Outlook(content, npc, power, world.actors, terrain, terrain.firm)
    best, choice = 0.0, None
    for name, form in ready:
        for cell in _marks(world, npc, foe, form):
            if (worth := effects.weigh(outlook, form, cell)) > best:
                best, choice = worth, (content.effect[name].name, form, cell)
    if choice:
        title, form, cell = choice
        source = Source(npc.template.name, npc, title, attack=True)
        effects.use(world, Cast(npc, power, source), form, cell)
    return choice is not None


def _marks(world: World, npc: Actor, foe: Actor, effect: EffectTemplate) -> Iterator[Cell]:
    """Yields the cells worth aiming at: its foe's, or for an effect meant for friends, theirs."""
    if not effect.aimed:
        if effect.range is None or aims.in_range(effect, npc.cell, foe.cell):
            yield npc.cell
    elif effect.whom is not Whom.FRIENDS:
        if aims.in_range(effect, npc.cell, foe.cell):
            yield foe.cell
    else:
        near = world.floor.terrain.seen_from(npc.cell, min(FARTHEST_SIGHT, aims.range_of(effect)))
        needs_other = effect.aim.shape in (Shape.SHOT, Shape.BEAM, Shape.CONE)
        friends = (
            other
            for other in world.actors
            if grid.has(near, other.cell) and not hostile(npc, other)
            if other is not npc or not needs_other
        )
        neediest = nlargest(_MOST_FRIENDS, friends, key=lambda other: other.wounds / other.max_hp)
        yield from (other.cell for other in neediest)
