"""What an author may do to a running game: make an entry to try, and go anywhere."""

from collections.abc import Sequence

from opal.content.templates import NpcTemplate, ObjectTemplate, Template
from opal.core import grid
from opal.core.errors import OpalError
from opal.engine import turns
from opal.engine.events import Reason, RefusedError
from opal.engine.knowledge.view import observe
from opal.engine.model.chronicle import Standing
from opal.engine.model.world import World
from opal.engine.rules import making, moving, tiles
from opal.engine.steps import footing


def spawn(world: World, wanted: Template) -> None:
    """Makes an NPC or an object in the nearest empty cell, even if it is unique and already out."""
    templates: Sequence[NpcTemplate | ObjectTemplate] = [
        *world.content.npcs,
        *world.content.objects,
    ]
    # A save names a template by its place in the content, so an equal one won't do.
    template = next((each for each in templates if each == wanted), None)
    if template is None:
        raise ValueError(f"spawn takes an entry of this game's content, not {wanted!r:.80}")
    floor = world.floor
    empty = world.vacant & ~grid.set_of(floor.piles) & ~footing.lie(world).harm
    cell = floor.nearest(world.player.cell, empty)
    if cell is None:
        raise OpalError(f"there is no free cell for {wanted.name}.", advice="Lower -n or -o.")
    world.standing = Standing.DEBUG
    making.claim(world, template)
    if isinstance(template, NpcTemplate):
        moving.enter(world, making.make_npc(world, template, cell), cell, from_afar=True)
    else:
        floor.put(cell, (making.make_item(world, template),))
    turns.settle(world)
    observe(world)


def teleport(world: World, target: grid.Cell | None) -> None:
    """Puts the player in a cell, or in a random one."""
    cell = footing.far_cell(world) if target is None else target
    if cell is None or cell in world.floor.npc_at:
        raise RefusedError(Reason.OCCUPIED)
    if not grid.is_interior(cell) or world.floor.terrain.hardness[cell]:
        raise RefusedError(Reason.ROCK)
    if tile := tiles.obstacle_at(world, world.player, cell):
        raise RefusedError(Reason.BLOCKED, tile)
    world.standing = Standing.DEBUG
    moving.enter(world, world.player, cell)


def toggle_fog(world: World) -> None:
    """Shows the whole floor, or stops showing it."""
    world.standing, world.fog = Standing.DEBUG, not world.fog
