"""The allies and calm NPCs whom a shot, a throw or the use of an object would harm."""

from opal.content.steps import CALL
from opal.content.templates import Aim, EffectTemplate
from opal.content.words import Shape
from opal.core.grid import Cell
from opal.engine.commands import Fire, Throw, Use
from opal.engine.knowledge.forecast import wounds
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actors import Power
from opal.engine.steps import aims, effects, throwing, using
from opal.engine.steps.action import NO_POWER, Outlook, regard

A_SHOT = EffectTemplate(name="shot", steps=(), aim=Aim(Shape.SHOT))
_AFTERMATH = 2  # Turns of the tiles that a command stirs.
_TRIFLE = 0.002  # As an estimate: more than a touch that does no damage.


def bystanders(view: View, command: Use | Fire | Throw) -> list[Sighting]:
    """Returns those whom a command would harm. A calm NPC that it is aimed at is no bystander."""
    spared = [npc for npc in view.npcs if npc.ally or (npc.calm and npc.cell != command.target)]
    effect, power = _effect_of(view, command)
    if not spared or effect is None or (cell := _target(view, command, effect)) is None:
        return []
    area = aims.area_of(effect, view, view.npcs, view.cell, cell, view.stats.sight)
    touched = aims.target_in(effect, area.centre, area.cells, view.player, spared).actors
    lost = wounds(view, command, _AFTERMATH)  # To triggers and tiles as well.
    return [
        npc
        for npc in spared
        if lost[npc.id] > 0 or (npc in touched and _harms(view, effect, power, npc))
    ]


def _effect_of(view: View, command: Use | Fire | Throw) -> tuple[EffectTemplate | None, Power]:
    if isinstance(command, Fire):
        return A_SHOT, NO_POWER
    item = view.kit.pack[command.index][0]
    find = throwing.flight_of if isinstance(command, Throw) else using.effect_of
    return find(view.content, item.template), effects.power_of(item)


def _target(view: View, command: Use | Fire | Throw, effect: EffectTemplate) -> Cell | None:
    if not effect.aimed:
        return view.cell
    if command.target is None:
        return aims.nearest_mark(effect, view, view.player, view.npcs, view.in_sight)
    can_aim = command.target != view.cell and aims.can_aim(effect, view, view.cell, command.target)
    return command.target if can_aim else None


def _harms(view: View, effect: EffectTemplate, power: Power, npc: Sighting) -> bool:
    """Says whether an NPC would be the worse for an effect. One that has no steps is a blow."""
    steps = [
        step
        for step in effect.steps
        if (step.syntax.on_actor or step.verb in ("PLACE", CALL))
        and not (step.on_self or step.nearby)
    ]
    outlook = Outlook(view.content, view.player, power, [npc], view, view.open)
    gain = regard(view.player, npc) * effects.weigh_steps(outlook, steps, aims.on(npc))
    return not effect.steps or gain < -_TRIFLE
