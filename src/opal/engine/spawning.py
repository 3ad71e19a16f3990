"""Puts an entry beside the player, for an author to try."""

from opal.content.templates import NpcTemplate, ObjectTemplate, Template
from opal.core import grid
from opal.core.errors import OpalError
from opal.engine.actors import Npc
from opal.engine.items import Item
from opal.engine.view import observe
from opal.engine.world import World


def spawn(world: World, template: Template) -> None:
    floor, here = world.floor, world.player.cell
    cell = floor.nearest(here, floor.vacant(here) & ~grid.set_of(floor.piles))
    if cell is None:
        raise OpalError(f"there is no free cell for {template.name}; lower -n or -o")
    if isinstance(template, NpcTemplate):
        floor.add(Npc.roll(world.new_id(), template, cell, world.stream))
        index, met = world.content.npcs.index(template), world.met_npcs
    else:
        assert isinstance(template, ObjectTemplate)
        floor.put(cell, (Item.roll(world.new_id(), template, world.stream),))
        index, met = world.content.objects.index(template), world.met_objects
    if template.unique and index not in met:
        met.append(index)
    observe(world)
