"""Threat assessment: which of the NPCs in a view could do the player harm."""

from opal.content.model.pack import Content
from opal.content.model.steps import Step
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import AimShape, EffectUser, TargetFilter, TriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.core.geometry.pathfinding import route
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import effects_of, flees

_MAX_THREAT_DISTANCE = 12
_HARMLESS_VERBS = ("CURE", "DROP", "HEAL", "REVEAL", "SAY", "SHOW", "UNCURSE")


def harmful_effects(view: View, npc: Sighting) -> list[EffectTemplate]:
    """Returns those of an NPC's effects that do more than heal or strengthen its own side."""
    each_turn = (active.trigger for active in npc.stats.triggers.get(TriggerEvent.TURN, ()))
    steps = (step for trigger in each_turn for step in trigger.steps)
    called = (name for step in steps for name in view.content.called_by(step))
    names = (*effects_of(npc), *called)
    return [form for name in names for form in _harmful_forms(view.content, name)]


@per_content
def _harmful_forms(content: Content, name: str) -> list[EffectTemplate]:
    forms = content.forms(name, EffectUser.NPC)
    return [form for form in forms if not all(_is_harmless(form, step) for step in form.steps)]


def _is_harmless(effect: EffectTemplate, step: Step) -> bool:
    on_friends = (
        step.on_self or effect.aim.shape is AimShape.SELF or effect.whom is TargetFilter.FRIENDS
    )
    is_boon = step.verb in ("ADD", "GIVE", "LEARN", "SET", "VANISH")
    return step.verb in _HARMLESS_VERBS or (is_boon and on_friends and not step.nearby)


def _could_reach_melee(view: View, npc: Sighting, ground: Cells) -> bool:
    """Says whether an NPC has a melee attack, and a way to the player over some cells."""
    mobility = npc.stats.mobility
    if not (npc.stats.triggers or npc.stats.damage.most > 0 or harmful_effects(view, npc)):
        return False
    passable = ground & ~(view.passability.walls | view.passability.locks)
    if mobility.passes or mobility.tunnels:
        return True
    return bool(route(npc.cell, grid.only(view.cell), passable, view.moves))


def could_harm(view: View, npc: Sighting) -> bool:
    """Says whether an NPC could ever hurt the player, if only by a way that hasn't been seen."""
    return bool(harmful_effects(view, npc)) or _could_reach_melee(
        view, npc, grid.INTERIOR & ~view.rock
    )


def threatens(view: View, npc: Sighting) -> bool:
    """Says whether an NPC may soon attack. One that shows far off, by some other light, won't."""
    is_far = grid.distance(view.cell, npc.cell) > max(_MAX_THREAT_DISTANCE, view.stats.sight)
    if npc.asleep or npc.peaceful or is_far:
        return False
    if any(effect.aim.shape is not AimShape.TOUCH for effect in harmful_effects(view, npc)):
        return True
    return not flees(npc) and _could_reach_melee(view, npc, view.open)
