"""Modes in which the movement keys steer a cursor over the map: look, travel and teleport."""

from collections.abc import Iterable
from functools import partial

from opal.content.model.templates import TileTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.engine.actions import Teleport
from opal.engine.autopilot.travel import Travel
from opal.terminal import keys
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action
from opal.ui.modes.auto_walk import NO_WAY, start_walk
from opal.ui.modes.pager import cell_pager
from opal.ui.session import Mode, Session
from opal.ui.text.describe.cells import npc_at, summary

_SELECT_KEYS = ("t", "g", keys.ENTER)
_SHIFT_CELLS = 5  # How far the cursor moves with Shift.


class CursorMode(Mode):
    """A cursor on the map. A subclass says what choosing a cell does."""

    title = ""
    verb = ""
    opener: Action | None = None  # Its key selects too, so that a double press is quick.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cell = session.view.cell

    @property
    def focus(self) -> Cell:
        return self.cell

    def targets(self) -> list[Cell]:
        """Returns the cells that Tab visits: the down stairs, the piles and the up stairs."""
        view = self.session.view
        piles = sorted(view.piles, key=partial(grid.squared_distance, view.cell))
        return [*grid.members(view.downs), *piles, *grid.members(view.ups)]

    def nearest_of_each(self, tiles: Iterable[TileTemplate]) -> list[Cell]:
        """Returns the nearest cell in sight of each of some tiles, other than the player's."""
        view = self.session.view
        seen = view.in_sight & ~grid.only(view.cell)
        distance = partial(grid.squared_distance, view.cell)
        groups = (grid.members(view.tiles[tile] & seen) for tile in tiles)
        return sorted((min(cells, key=distance) for cells in groups if cells), key=distance)

    def select(self) -> None:
        """Acts on the cell under the cursor."""
        raise NotImplementedError

    def press(self, key: Key) -> None:
        view, keymap = self.session.view, self.session.keymap
        action = keymap.action(key)
        stairs = view.downs if action is Action.DESCEND else view.ups
        if direction := keymap.direction(key.removeprefix(keys.SHIFT)):
            for _ in range(_SHIFT_CELLS if key.startswith(keys.SHIFT) else 1):
                if grid.is_interior(self.cell + direction.delta):
                    self.cell += direction.delta
        elif key == keys.TAB:
            self.next_target()
        elif action in (Action.DESCEND, Action.ASCEND) and stairs:
            self.cell = min(grid.members(stairs), key=partial(grid.distance, view.cell))
        elif key in _SELECT_KEYS or (action and action is self.opener):
            self.select()
        elif keymap.closes(key):
            self.session.close()

    def click(self, target: ClickTarget, right: bool) -> None:
        """Chooses the cell that is clicked. If its prompt has an alarm, that takes two clicks."""
        if right or target.cell is None:
            self.session.close()
            return
        was_there, self.cell = self.cell == target.cell, target.cell
        if was_there or all(style != glyphs.ALARM for _, style in self.prompt()):
            self.select()

    def next_target(self) -> None:
        """Moves the cursor to the next of the targets, and from the last to the first."""
        if targets := [*dict.fromkeys(self.targets())]:
            after = targets.index(self.cell) + 1 if self.cell in targets else 0
            self.cell = targets[after % len(targets)]

    def draw(self, screen: Screen) -> None:
        screen.mark(self.cell)

    def prompt(self) -> list[Span]:
        title = f"{self.title}:", BOLD
        if self.cell == self.session.view.cell:
            return [title, (f"move the cursor. {self.opening_hint()}Esc cancels", DIM)]
        hint = f"Tab next, Enter {self.verb}, Esc cancels"
        return [title, (f"{summary(self.session.view, self.cell)}.", PLAIN), (hint, DIM)]

    def opening_hint(self) -> str:
        """Returns the rest of the hint while the cursor is still on the player."""
        return "Tab finds a target, " if self.targets() else ""


class LookMode(CursorMode):
    """Describes whatever is in the chosen cell."""

    title, verb, opener = "Look", "inspects", Action.LOOK

    def opening_hint(self) -> str:
        if self.session.view.npcs:
            return "Enter inspects the nearest, Tab next, "
        return super().opening_hint()

    def targets(self) -> list[Cell]:
        """Returns the NPCs, the nearest of each tile in sight, and then the stairs and piles."""
        view = self.session.view
        npcs = [npc.cell for npc in view.npcs]
        return npcs + self.nearest_of_each(view.tiles) + super().targets()

    def _waking_cells(self) -> Cells:
        """Returns the other cells in which a step would wake a sleeper under the cursor."""
        npc = npc_at(self.session.view, self.cell)
        return self.session.view.waking_cells(npc) & ~grid.only(self.cell) if npc else grid.NOWHERE

    def draw(self, screen: Screen) -> None:
        for cell in [*grid.members(self._waking_cells()), self.cell]:
            screen.mark(cell)

    def prompt(self) -> list[Span]:
        warning = "A step in the highlighted cells wakes it.", glyphs.WARNING
        return [warning, *super().prompt()] if self._waking_cells() else super().prompt()

    def select(self) -> None:
        session, view = self.session, self.session.view
        if self.cell == view.cell and view.npcs:
            self.next_target()
        session.replace(cell_pager(session, self.cell))


class TravelMode(CursorMode):
    """Starts a walk to the chosen cell."""

    title, verb, opener = "Travel", "goes", Action.TRAVEL

    def select(self) -> None:
        if not grid.has(self.session.view.open, self.cell):
            self.session.say(NO_WAY)
            return
        self.session.close()
        start_walk(self.session, Travel(grid.only(self.cell)))


class TeleportMode(CursorMode):
    """Teleports the player to the chosen cell, for debugging."""

    title, verb = "Teleport", "goes, r random"

    def opening_hint(self) -> str:
        return "r picks at random, "

    def press(self, key: Key) -> None:
        if key == "r":
            self._teleport(None)
        else:
            super().press(key)

    def select(self) -> None:
        self._teleport(self.cell)

    def _teleport(self, cell: Cell | None) -> None:
        if self.session.play(Teleport(cell)):
            self.session.close()
