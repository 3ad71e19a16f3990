"""Friendly fire: the allies and calm NPCs that a shot, a throw or a wand or scroll would harm."""

from opal.content.model.steps import CALL
from opal.content.model.templates import Aim, EffectTemplate
from opal.content.model.vocabulary import AimShape
from opal.core.geometry.grid import Cell
from opal.engine.actions import Fire, Throw, Use, UseSkill
from opal.engine.effects import item_effects, targeting
from opal.engine.effects.heuristics import NEGLIGIBLE_HARM, estimate_steps
from opal.engine.effects.item_effects import throw_effect
from opal.engine.effects.step_handler import NO_POWER, Scenario, attitude, item_power, skill_power
from opal.engine.knowledge.forecast import expected_damage
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import Power

SHOT_EFFECT = EffectTemplate(name="shot", steps=(), aim=Aim(AimShape.SHOT))
_TILE_TURNS = 2  # Turns of the tiles that a command affects.


def bystanders(view: View, command: Use | UseSkill | Fire | Throw) -> list[Sighting]:
    """Returns those whom a command would harm. A calm NPC that it is aimed at is no bystander."""
    friendly = [npc for npc in view.npcs if npc.ally or (npc.calm and npc.cell != command.target)]
    effect, power = _effect_of(view, command)
    if not friendly or effect is None or (cell := _target(view, command, effect)) is None:
        return []
    area = targeting.area_of(
        effect, view, view.npcs, view.cell, cell, view.stats.sight, view.stats.blinded
    )
    touched = targeting.effect_target(effect, area.centre, area.cells, view.player, friendly).actors
    lost = expected_damage(view, command, _TILE_TURNS)  # To triggers and tiles as well.
    return [
        npc
        for npc in friendly
        if lost[npc.id] > 0 or (npc in touched and _harms(view, effect, power, npc))
    ]


def _effect_of(
    view: View, command: Use | UseSkill | Fire | Throw
) -> tuple[EffectTemplate | None, Power]:
    if isinstance(command, Fire):
        return SHOT_EFFECT, NO_POWER
    if isinstance(command, UseSkill):
        effect = view.content.effect[command.name]
        return effect, skill_power(view.stats, effect.name)
    item = view.kit.pack[command.index][0]
    find = throw_effect if isinstance(command, Throw) else item_effects.use_effect
    return find(view.content, item.template), item_power(item)


def _target(
    view: View, command: Use | UseSkill | Fire | Throw, effect: EffectTemplate
) -> Cell | None:
    if not effect.aimed:
        return view.cell
    if command.target is None:
        return targeting.nearest_target(
            effect, view, view.player, view.npcs, view.in_sight, view.moves
        )
    can_aim = command.target != view.cell and targeting.can_aim(
        effect, view, view.cell, command.target, view.moves
    )
    return command.target if can_aim else None


def _harms(view: View, effect: EffectTemplate, power: Power, npc: Sighting) -> bool:
    """Says whether an NPC would be the worse for an effect. One with no steps is a missile."""
    steps = [
        step
        for step in effect.steps
        if (step.syntax.needs_actor or step.verb in ("PLACE", "RANDOM", CALL))
        and not (step.on_self or step.nearby)
    ]
    scenario = Scenario(view.content, view.player, power, [npc], view, view.open)
    gain = attitude(view.player, npc) * estimate_steps(scenario, steps, targeting.actor_target(npc))
    return not effect.steps or gain < -NEGLIGIBLE_HARM
