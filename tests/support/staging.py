"""Scenes that are drawn as in `scenes`, but with the entries of a whole pack."""

from dataclasses import replace

import opal
from opal.core.geometry import grid
from opal.core.rng import Rng
from opal.engine.model.actor import Actor
from opal.engine.model.scheduler import Scheduler
from opal.engine.model.world import World
from opal.engine.rules.spawn import make_item, make_npc
from tests.support.scenes import at, begun, drawn, scene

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
                floor.add(make_npc(world, npc, cell))
            case opal.ObjectTemplate() as thing:
                floor.add_items(cell, (make_item(world, thing),))
    return begun(world, floor, [made.obj[n] for n in worn], [made.obj[n] for n in pack])
