"""The value of each carried object now, estimated from the view alone."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from opal.content.model.templates import EffectTemplate
from opal.core.geometry.grid import Cell
from opal.engine.actions import Throw, Use
from opal.engine.effects import item_effects, targeting
from opal.engine.effects.heuristics import estimate_effect
from opal.engine.effects.step_handler import Scenario, item_power
from opal.engine.knowledge.view import View
from opal.engine.model.actor import Power
from opal.engine.model.item import Item


class ItemOption(NamedTuple):
    """One way to use a carried object now, and what it is estimated to be worth."""

    worth: float
    command: Use | Throw
    item: Item


def ready_effect(view: View, item: Item) -> EffectTemplate | None:
    """Returns the effect that an object would have, unless the player can't use it now."""
    effect = item_effects.use_effect(view.content, item.template)
    return None if not effect or view.situation.check_ready(effect) else effect


def use_options(view: View, but: Container[int] = ()) -> Iterator[ItemOption]:
    """Yields each use of a carried object that has an effect, and a wand's at each NPC in sight.

    `but` holds indices in the pack to pass over.
    """
    for index, item in view.kit.carried.items():
        if index in but or not (effect := ready_effect(view, item)):
            continue
        scenario = scenario_in_sight(view, item_power(item))
        cells: list[Cell | None] = [view.cell]
        if is_aimed := item_effects.is_aimed(view.content, item.template):
            in_sight = view.situation.targets()
            cells = [
                cell
                for cell in in_sight
                if targeting.can_aim(effect, view, view.cell, cell, view.moves)
            ]
        elif effect.aimed:
            actors = scenario.actors
            cells = [
                targeting.nearest_target(
                    effect, view, view.player, actors, view.in_sight, view.moves
                )
            ]
        for cell in filter(None, cells):
            value = estimate_effect(scenario, effect, cell)
            yield ItemOption(value, Use(index, cell if is_aimed else None), item)


def throw_options(
    view: View, cells: Sequence[Cell], but: Container[int] = ()
) -> Iterator[ItemOption]:
    """Yields each throw at some cells of a carried object that has an effect."""
    for index, item in view.kit.carried.items():
        effect = item_effects.throw_effect(view.content, item.template)
        if index in but or not effect.steps:
            continue
        scenario = scenario_in_sight(view, item_power(item))
        for throw in (Throw(index, cell) for cell in cells):
            if not view.refusal(throw):
                yield ItemOption(estimate_effect(scenario, effect, throw.target), throw, item)


def scenario_in_sight(view: View, power: Power) -> Scenario:
    """Returns what the player knows when weighing an effect."""
    actors = [view.player, *view.npcs_in_sight]
    return Scenario(view.content, view.player, power, actors, view, view.open)
