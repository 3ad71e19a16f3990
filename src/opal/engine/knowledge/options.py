"""What using or throwing each carried object would do now, by estimates from the view alone."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from opal.content.templates import EffectTemplate
from opal.content.words import Deed
from opal.core.grid import Cell
from opal.engine.commands import Throw, Use
from opal.engine.knowledge.view import View
from opal.engine.model.items import Item
from opal.engine.steps import aims, effects, throwing, using
from opal.engine.steps.action import Outlook


class Option(NamedTuple):
    """One way to use a carried object now, and what it is estimated to be worth."""

    worth: float
    command: Use | Throw
    item: Item


def ready_effect(view: View, item: Item) -> EffectTemplate | None:
    """Returns the effect that an object would have, unless the player can't use it now."""
    effect = using.effect_of(view.content, item.template)
    waiting = effect and (effect.name in view.cooldowns or effect.name in view.winding_up)
    return None if waiting or Deed.USE in view.stats.stops else effect


def options(view: View, but: Container[int] = ()) -> Iterator[Option]:
    """Yields each use of a carried object that has an effect, a wand's at each NPC in sight.

    `but` holds places in the pack to pass over.
    """
    player, npcs = view.player, view.npcs_in_sight
    figures = [player, *npcs]
    for index, stack in enumerate(view.kit.pack):
        if not stack or index in but or not (effect := ready_effect(view, item := stack[0])):
            continue
        outlook = Outlook(view.content, player, effects.power_of(item), figures, view, view.open)
        cells: list[Cell | None] = [view.cell]
        if pointed := using.is_aimed(view.content, item.template):
            cells = [npc.cell for npc in npcs if aims.can_aim(effect, view, view.cell, npc.cell)]
        elif effect.aimed:
            cells = [aims.nearest_mark(effect, view, player, figures, view.in_sight)]
        for cell in filter(None, cells):
            worth = effects.weigh(outlook, effect, cell)
            yield Option(worth, Use(index, cell if pointed else None), item)


def throws(view: View, cells: Sequence[Cell], but: Container[int] = ()) -> Iterator[Option]:
    """Yields each throw at some cells of a carried object that does more than strike."""
    player = view.player
    figures = [player, *view.npcs_in_sight]
    for index, stack in enumerate(view.kit.pack) if Deed.ATTACK not in view.stats.stops else ():
        if not stack or index in but or view.content.is_key((item := stack[0]).template):
            continue
        flight = throwing.flight_of(view.content, item.template)
        if not flight.steps:
            continue
        outlook = Outlook(view.content, player, effects.power_of(item), figures, view, view.open)
        for cell in cells:
            if cell != view.cell and aims.can_aim(flight, view, view.cell, cell):
                yield Option(effects.weigh(outlook, flight, cell), Throw(index, cell), item)
