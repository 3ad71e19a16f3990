"""Introductions: a vault's story when it is entered, and the tiles that wait for their moment."""

from collections.abc import Iterable

from opal.content.model.templates import TileTemplate
from opal.core.geometry import grid
from opal.engine.events import Event, Noticed
from opal.engine.knowledge.view import View
from opal.ui.text.phrases import first_paragraph


class Introductions:
    """The vaults that the player has been told of, and the tiles that they are yet to be.

    A game that opens in a vault with a story tells only that. Each tile in sight is then
    introduced when the player comes beside it, or sees it from outside any vault.
    """

    def __init__(self) -> None:
        self.stories_told = 0
        self._told: set[str] = set()
        self._waiting: list[TileTemplate] = []

    def story(self, view: View) -> str:
        """Returns the DESC of the vault that the player is in, the first time that it is asked."""
        if not view.vault or view.vault.name in self._told:
            return ""
        self._told.add(view.vault.name)
        self.stories_told += bool(view.vault.description)
        return first_paragraph(view.vault.description)

    def hold_back(self, events: Iterable[Event]) -> list[Event]:
        """Keeps the first sights of tiles for later, and returns the other events."""
        others: list[Event] = []
        for event in events:
            if isinstance(event, Noticed):
                self._waiting.append(event.tile)
            else:
                others.append(event)
        return others

    def due(self, view: View) -> list[Noticed]:
        """Returns the first sights that were held back, and whose moment has come."""
        near = grid.neighbourhood(view.cell) if view.vault else view.in_sight
        due = [tile for tile in self._waiting if view.tiles.get(tile, grid.NOWHERE) & near]
        self._waiting = [tile for tile in self._waiting if tile not in due]
        return [*map(Noticed, due)]
