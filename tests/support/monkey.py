"""A player that tries anything, with enough sense to get off the first floor."""

import random

from opal.content.words import Contact
from opal.core import grid
from opal.core.grid import Direction
from opal.engine import commands
from opal.engine.knowledge.travel import step_to, unexplored, way_to
from opal.engine.model.kit import Slot


def monkey_command(view, seed):
    """A function of the view and the seed alone, so that two copies of a game get the same one."""
    chance = random.Random(seed)
    index = chance.randrange(-1, 11)
    target = view.npcs[0].cell if view.npcs else chance.randrange(grid.AREA)
    if chance.random() < 0.55:
        if grid.has(view.downs, view.cell) and chance.random() < 0.7:
            return commands.Descend()
        if steps := way_to(view, view.downs or unexplored(view)):
            return step_to(view, steps[0])
    doors = grid.union(cells for tile, cells in view.tiles.items() if Contact.CLOSE in tile.on)
    shut = [each for each in Direction if grid.has(doors, view.cell + each.step)]
    if shut and chance.random() < 0.3:
        return commands.Close(chance.choice(shut))
    return chance.choice(
        [
            *[commands.Move(chance.choice([*Direction]))] * 4,
            commands.Close(chance.choice([*Direction])),
            commands.Rest(),
            commands.Ascend(),
            commands.Descend(),
            commands.Wear(index, chance.choice([None, *Slot])),
            commands.Wear(index),
            commands.TakeOff(chance.choice([*Slot])),
            commands.Drop(index),
            commands.Destroy(index),
            commands.PickUp(chance.randrange(2)),
            commands.Use(index, target),
            commands.Fire(target),
            commands.Throw(index, target),
            commands.Teleport(),
        ]
    )
