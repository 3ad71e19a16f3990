"""A player that tries anything, with enough sense to get off the first floor."""

import random

from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.engine import actions
from opal.engine.autopilot.routes import move_to, path_to, unexplored
from opal.engine.model.inventory import Slot


def monkey_command(view, seed):
    """A function of the view and the seed alone, so that two copies of a game get the same one."""
    chance = random.Random(seed)
    index = chance.randrange(-1, len(view.kit.pack) + 1)
    target = view.npcs[0].cell if view.npcs else chance.randrange(grid.AREA)
    if view.choices and chance.random() < 0.8:
        return actions.Choose(chance.randrange(len(view.choices) + 1))
    if view.skills and chance.random() < 0.1:
        return actions.UseSkill(chance.choice([*view.skills]), chance.choice([target, None]))
    if chance.random() < 0.55:
        if grid.has(view.downs, view.cell) and chance.random() < 0.7:
            return actions.Descend()
        if steps := path_to(view, view.downs or unexplored(view)):
            return move_to(view, steps[0])
    doors = grid.union(
        cells
        for tile, cells in view.tiles.items()
        if TileTriggerEvent.CLOSE in tile.triggers_by_event
    )
    shut = [each for each in Direction if grid.has(doors, view.cell + each.delta)]
    if shut and chance.random() < 0.3:
        return actions.Close(chance.choice(shut))
    return chance.choice(
        [
            *[actions.Move(chance.choice([*Direction]))] * 4,
            actions.Close(chance.choice([*Direction])),
            actions.Rest(),
            actions.Ascend(),
            actions.Descend(),
            actions.Wear(index, chance.choice([None, *Slot])),
            actions.Wear(index),
            actions.TakeOff(chance.choice([*Slot])),
            actions.Drop(index),
            actions.Destroy(index),
            actions.PickUp(chance.randrange(2)),
            actions.Use(index, target),
            actions.Fire(target),
            actions.Throw(index, target),
            actions.Teleport(),
        ]
    )
