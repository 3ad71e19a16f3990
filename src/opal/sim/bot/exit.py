"""How the bot wins a game that ends at a tile, and not with a boss."""

from opal.content.model.templates import TileTemplate
from opal.engine.knowledge import exits
from opal.engine.knowledge.view import View


class Homing:
    """Remembers the floors of one game on which it has seen a tile that wins."""

    def __init__(self) -> None:
        self._seen: dict[tuple[int, TileTemplate], None] = {}  # In the order of their finding.

    def floor_to_win_on(self, view: View) -> int | None:
        """Returns the nearest floor with such a tile for which it has all that is needed."""
        self._seen |= {(view.depth, tile): None for tile in view.remembered_tiles if tile.wins_game}
        floors = [depth for depth, tile in self._seen if exits.is_unlocked(view, tile)]
        if not floors and exits.exit_is_above(view):  # It left that floor without finding the tile.
            return view.depth - 1
        return min(floors, key=lambda depth: abs(depth - view.depth), default=None)
