"""The tiles that would win the game, as far as the player knows of them."""

from opal.content.model import quest
from opal.content.model.templates import TileTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.engine.knowledge.view import View


def is_unlocked(view: View, tile: TileTemplate) -> bool:
    """Says whether the player has all that a tile needs."""
    return not tile.needs or view.kit.find(tile.needs) is not None


def known_exits(view: View) -> Cells:
    """Returns the cells of this floor that the player could win by walking into."""
    return grid.union(
        c for tile, c in view.remembered_tiles.items() if tile.wins_game and is_unlocked(view, tile)
    )


def exit_approaches(view: View) -> Cells:
    """Returns where a walk to an exit ends: in its cell, or beside it if it is solid."""
    cells = known_exits(view)
    solid = cells & view.passability.walls
    return cells & ~solid | view.moves.spread(solid) & view.open & ~view.passability.avoided


def prize_exit(view: View) -> TileTemplate | None:
    """Returns the tile to which the player is to bring a prize that they have."""
    content = view.content
    wanting = (t for t in content.exits if view.kit.prizes and quest.prize_for(content, t))
    return next((tile for tile in wanting if is_unlocked(view, tile)), None)


def exit_is_above(view: View) -> bool:
    """Says whether the player has a prize, and is to take it upstairs."""
    tile = prize_exit(view)
    return bool(tile and view.depth > (quest.guaranteed_floor(view.content, tile) or view.depth))
