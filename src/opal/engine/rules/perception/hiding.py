"""Hiding: how hidden tiles, and unseen or disguised NPCs, come to light.

A hidden tile is kept apart from the others, and a solid one is rock meanwhile. So no rule can give
it away, and NPCs know no more of it than the player does.
"""

from dataclasses import replace

from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.engine.events import Said
from opal.engine.model.actor import Actor
from opal.engine.model.world import World
from opal.engine.name_forms import a_or_an, the


def find_tiles(world: World, cells: Cells) -> None:
    """Shows the hidden tiles in some cells, marks them on the player's map, and tells of them."""
    floor = world.floor
    for tile, hidden in [*floor.terrain.tiles.hidden.items()]:
        if found := hidden & cells:
            floor.show_tile(tile, found)
            floor.remember(found)
            world.tell(Said(f"You find {a_or_an(tile)}."))


def unmask(world: World, npc: Actor) -> None:
    """Ends an NPC's disguise, if it has one."""
    if npc.disguise is None:
        return
    seemed = world.player.kit.looks.kind_as_known(npc.disguise)
    npc.disguise = None
    world.floor.changed_piles |= grid.only(npc.cell)
    _tell_of(world, npc, f"{capitalize(the(seemed))} is {a_or_an(npc.template)}!")


def show_npc(world: World, npc: Actor) -> None:
    """Ends an NPC's hiding, of either kind."""
    was_unseen = npc.disguise is None and world.is_concealed(npc)
    npc.hidden = False
    unmask(world, npc)
    if was_unseen:
        _tell_of(world, npc, f"{capitalize(a_or_an(npc.template))} comes into view.")


def _tell_of(world: World, npc: Actor, words: str) -> None:
    if world.can_see(npc) and not world.is_concealed(npc):
        world.glimpsed.add(npc.id)
        world.tell(Said(words))


def show_floor(world: World) -> None:
    """Ends all hiding on this floor, with nothing said."""
    floor = world.floor
    for tile, cells in [*floor.terrain.tiles.hidden.items()]:
        floor.show_tile(tile, cells)
        floor.remember(cells & floor.memory.known)
    for npc in floor.npcs.values():
        if npc.disguise:
            floor.changed_piles |= grid.only(npc.cell)
        npc.hidden, npc.disguise = False, None


def tell_all(world: World) -> None:
    """Lets the player know all that was hidden, at the end of the game."""
    show_floor(world)
    if world.content.hides_objects:
        kit = world.player.kit
        world.player.kit = replace(kit, looks=replace(kit.looks, all_told=True))
        world.player.refresh(world.content)
