"""Scenes that are drawn as in `scenes`, but with the entries of a whole pack."""

from dataclasses import replace

import opal
from opal.core import grid
from opal.core.rng import Rng
from opal.engine.knowledge.view import observe
from opal.engine.model.actors import Actor
from opal.engine.model.items import Item
from opal.engine.model.scheduler import Scheduler
from opal.engine.model.world import World
from tests.support.scenes import at, drawn, scene

HP = 5000  # Enough to outlast any test.


def staged(made, drawing, legend, *, worn=(), pack=(), character=None):
    """The legend gives symbols their templates. The player has only what is listed."""
    rows = drawn(drawing).splitlines()
    plan = scene("\n".join("".join(c if c in " @<>" else "." for c in row) for row in rows)).world
    floor = replace(plan.floor, region=made.setting.regions[0].name, scheduler=Scheduler())
    player = Actor(0, made.player(character), plan.player.cell, HP, 10, side="player")
    world = World(made, "mine", Rng("mine", "play"), player)
    world.npc_count = world.object_count = 0
    for cell, char in ((at(x, y), c) for y, row in enumerate(rows) for x, c in enumerate(row)):
        match legend.get(char):
            case opal.TileTemplate() as tile:
                floor.put_tile(tile, grid.only(cell), world.rng)
            case opal.NpcTemplate() as npc:
                floor.add(Actor.roll(world.new_id(), npc, cell, made, world.rng))
            case opal.ObjectTemplate() as thing:
                floor.put(cell, (Item.roll(world.new_id(), thing, world.rng),))
    for name in worn:
        item = Item.roll(world.new_id(), made.obj[name], world.rng)
        player.kit = player.kit.with_worn(player.kit.slot_for(item), item)
    for index, name in enumerate(pack):
        item = Item.roll(world.new_id(), made.obj[name], world.rng)
        player.kit = player.kit.with_stack(index, (item,))
    player.refresh(made)
    world.floors += [floor]
    world.entrance = player.cell
    world.go_to_floor(1)
    observe(world)
    return opal.Game.of(world)
