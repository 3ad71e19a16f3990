"""The option `--spawn`, which puts an entry into a running game for its author to try."""

from opal.content.model.pack import Content
from opal.content.model.templates import (
    NamedTemplate,
    NpcTemplate,
    ObjectTemplate,
    StatusTemplate,
    TileTemplate,
)
from opal.core.errors import OpalError
from opal.core.geometry import grid
from opal.engine import turn_loop
from opal.engine.model.run_record import RunKind
from opal.engine.model.world import World
from opal.engine.rules import movement, statuses
from opal.engine.rules.spawn import claim_unique, make_item, make_npc
from opal.engine.tiles import placement, safe_cells

_SPAWNED_TURNS = 20  # Of a status.


Spawnable = NpcTemplate | ObjectTemplate | TileTemplate | StatusTemplate


def spawnables(content: Content) -> list[Spawnable]:
    """Returns the entries that `spawn` takes."""
    return [*content.npcs, *content.objects, *content.tiles, *content.statuses]


def spawn(world: World, wanted: NamedTemplate) -> None:
    """Puts an NPC, an object or a tile in the nearest empty cell, or gives the player a status.

    It makes even what is unique and already out.
    """
    # A save names a template by its place in the content, so an equal one won't do.
    template = next((each for each in spawnables(world.content) if each == wanted), None)
    if template is None:
        raise ValueError(f"spawn takes an entry of this game's content, not {wanted!r:.80}")
    floor = world.floor
    empty = world.vacant & ~grid.set_of(floor.piles) & ~safe_cells.floor_passability(world).harmful
    if isinstance(template, StatusTemplate):
        statuses.give(world, world.player, template.name, _SPAWNED_TURNS)
    elif isinstance(template, TileTemplate):
        _spawn_tile(world, template, empty & ~floor.terrain.tiles.of(template))
    else:
        cell = _nearest(world, empty, template)
        claim_unique(world, template)
        if isinstance(template, NpcTemplate):
            movement.enter(world, make_npc(world, template, cell), cell, from_afar=True)
        else:
            floor.add_items(cell, (make_item(world, template),))
    world.run_kind = RunKind.DEBUG
    turn_loop.resolve_pending(world)
    turn_loop.finish_command(world)


def _spawn_tile(world: World, tile: TileTemplate, empty: grid.Cells) -> None:
    """Tries each cell from the nearest, since no tile is laid on stairs or across the only way."""
    while True:
        cell = _nearest(world, empty, tile)
        placement.place_tile(world, tile, grid.only(cell))
        if grid.has(world.floor.terrain.tiles.of(tile), cell):
            return
        empty &= ~grid.only(cell)


def _nearest(world: World, empty: grid.Cells, wanted: NamedTemplate) -> grid.Cell:
    cell = world.floor.nearest(world.player.cell, empty, world.moves)
    if cell is None:
        raise OpalError(f"there is no free cell for {wanted.name}.", advice="Lower -n or -o.")
    return cell
