"""Puts an entry beside the player, for an author to try."""

from collections.abc import Sequence

from opal.content.templates import NpcTemplate, Template
from opal.core import grid
from opal.core.errors import OpalError
from opal.engine.knowledge.view import observe
from opal.engine.model.actors import Npc
from opal.engine.model.items import Item
from opal.engine.model.world import World


def spawn(world: World, wanted: Template) -> None:
    is_npc = isinstance(wanted, NpcTemplate)
    templates: Sequence[Template] = world.content.npcs if is_npc else world.content.objects
    if wanted not in templates:
        raise ValueError(f"spawn takes an entry of this game's content, not {wanted!r:.80}")
    index = templates.index(wanted)
    floor, here = world.floor, world.player.cell
    cell = floor.nearest(here, floor.vacant(here) & ~grid.set_of(floor.piles))
    if cell is None:
        raise OpalError(f"there is no free cell for {wanted.name}; lower -n or -o")
    # A save names a template by its place in the content, so an equal one won't do.
    if is_npc:
        floor.add(Npc.roll(world.new_id(), world.content.npcs[index], cell, world.stream))
    else:
        floor.put(cell, (Item.roll(world.new_id(), world.content.objects[index], world.stream),))
    met = world.met_npcs if is_npc else world.met_objects
    if wanted.unique and index not in met:
        met.append(index)
    observe(world)
