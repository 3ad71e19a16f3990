"""The tiles that would win the game, as far as the player knows of them."""

from opal.content import errands
from opal.content.templates import TileTemplate
from opal.core import grid
from opal.core.grid import Cells
from opal.engine.knowledge.view import View


def is_open(view: View, tile: TileTemplate) -> bool:
    """Says whether the player has all that a tile needs."""
    return not tile.needs or view.kit.find(tile.needs) is not None


def known(view: View) -> Cells:
    """Returns the cells of this floor that the player could win by walking into."""
    return grid.union(c for tile, c in view.last_seen.items() if tile.wins and is_open(view, tile))


def approaches(view: View) -> Cells:
    """Returns where a walk to the `known` cells ends: in them, or beside those that are solid."""
    cells = known(view)
    solid = cells & view.lie.walls
    return cells & ~solid | grid.spread(solid) & view.open & ~view.lie.shunned


def awaiting(view: View) -> TileTemplate | None:
    """Returns the tile to which the player is to bring a prize that they have."""
    content = view.content
    wanting = (t for t in content.exits if view.kit.prizes and errands.prize_for(content, t))
    return next((tile for tile in wanting if is_open(view, tile)), None)


def lies_above(view: View) -> bool:
    """Says whether the player has a prize, and is to take it upstairs."""
    tile = awaiting(view)
    return bool(tile and view.depth > (errands.floor_of(view.content, tile) or view.depth))
