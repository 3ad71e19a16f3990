"""Screens in which the movement keys steer a cursor over the map."""

from collections.abc import Callable
from functools import partial

from opal.content.model.templates import EffectTemplate, TileTemplate
from opal.content.model.vocabulary import TargetFilter
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions import Fire, Teleport, Throw, Use
from opal.engine.effects import targeting
from opal.engine.knowledge import travel
from opal.engine.knowledge.forecast import Forecast, forecast
from opal.engine.knowledge.friendly_fire import SHOT_EFFECT, bystanders
from opal.engine.knowledge.view import View
from opal.terminal import keys
from opal.terminal.frame import BOLD, DIM, PLAIN, Span
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action
from opal.ui.modes import prompts
from opal.ui.modes.auto_walk import NO_WAY, WalkMode
from opal.ui.modes.pager import about_cell
from opal.ui.session import Mode, Session
from opal.ui.text.describe import cells as cell_facts

_SELECT = ("t", "g", keys.ENTER)
_LEAP = 5  # Cells, with Shift.


def _nearest_tiles(view: View, suits: Callable[[TileTemplate], object] = bool) -> list[Cell]:
    """Returns the nearest cell in sight of each of some kinds of tile, other than the player's."""
    seen, near = view.in_sight & ~grid.only(view.cell), partial(grid.squared_distance, view.cell)
    kinds = (grid.members(cells & seen) for tile, cells in view.tiles.items() if suits(tile))
    return sorted((min(cells, key=near) for cells in kinds if cells), key=near)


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
        """Returns the places that Tab visits."""
        return [npc.cell for npc in self.session.view.npcs]

    def landmarks(self) -> list[Cell]:
        """Returns the down stairs, then the piles from the nearest, and then the up stairs."""
        view = self.session.view
        piles = sorted(view.piles, key=lambda cell: grid.squared_distance(cell, view.cell))
        return [*grid.members(view.downs), *piles, *grid.members(view.ups)]

    def select(self) -> None:
        """Acts on the cell under the cursor."""
        raise NotImplementedError

    def press(self, key: Key) -> None:
        keymap = self.session.keymap
        if direction := keymap.direction(key) or keymap.run_direction(key):
            for _ in range(1 if keymap.direction(key) else _LEAP):
                self.cell += direction.delta * grid.is_interior(self.cell + direction.delta)
        elif key == keys.TAB:
            self.next_target()
        elif (stairs := self._stairs(keymap.action(key))) is not None:
            self.cell = stairs
        elif key in _SELECT or (self.opener and keymap.action(key) is self.opener):
            self.select()
        elif keymap.closes(key):
            self.session.close()

    def click(self, spot: ClickTarget, right: bool) -> None:
        """Chooses the cell that is clicked. If that would hurt the player, it first warns."""
        if right or spot.cell is None:
            self.session.close()
            return
        was_there, self.cell = self.cell == spot.cell, spot.cell
        if was_there or all(style != glyphs.ALARM for _, style in self.prompt()):
            self.select()

    def _stairs(self, action: Action | None) -> Cell | None:
        view = self.session.view
        ups = view.ups if action is Action.ASCEND else grid.NOWHERE
        cells = view.downs if action is Action.DESCEND else ups
        return min(
            grid.members(cells), key=lambda cell: grid.distance(cell, view.cell), default=None
        )

    def next_target(self) -> None:
        """Moves the cursor to the next of the targets, and from the last to the first."""
        if targets := [*dict.fromkeys(self.targets())]:
            after = targets.index(self.cell) + 1 if self.cell in targets else 0
            self.cell = targets[after % len(targets)]

    def draw(self, screen: Screen) -> None:
        screen.mark(self.cell)

    def prompt(self) -> list[Span]:
        hint = f"Tab next, Enter {self.verb}, Esc cancels"
        if self.cell == self.session.view.cell:
            return [
                (f"{self.title}:", BOLD),
                (f"move the cursor. {self.opening_hint()}Esc cancels", DIM),
            ]
        here = cell_facts.summary(self.session.view, self.cell)
        return [(f"{self.title}:", BOLD), (f"{here}.", PLAIN), (hint, DIM)]

    def opening_hint(self) -> str:
        """Returns the rest of the hint while the cursor is still on the player."""
        return "Tab finds a target, " if self.targets() else ""


class LookMode(CursorMode):
    """Describes whatever is in the chosen cell."""

    title, verb, opener = "Look", "inspects", Action.LOOK

    def opening_hint(self) -> str:
        return (
            "Enter inspects the nearest, Tab next, "
            if self.session.view.npcs
            else super().opening_hint()
        )

    def targets(self) -> list[Cell]:
        """Returns the NPCs, the nearest of each kind of tile in sight, and then the landmarks."""
        return [*super().targets(), *_nearest_tiles(self.session.view), *self.landmarks()]

    def _waking(self) -> grid.Cells:
        view = self.session.view
        return grid.union(view.waking_cells(npc) for npc in view.npcs if npc.cell == self.cell)

    def draw(self, screen: Screen) -> None:
        for cell in grid.members(self._waking() | grid.only(self.cell)):
            screen.mark(cell)

    def prompt(self) -> list[Span]:
        warning = [("A step in the highlighted cells wakes it.", glyphs.WARNING)]
        return warning * bool(self._waking() & ~grid.only(self.cell)) + super().prompt()

    def select(self) -> None:
        session, view = self.session, self.session.view
        if self.cell == view.cell and view.npcs:
            self.next_target()
        session.close()
        session.open(about_cell(session, self.cell))


class TravelMode(CursorMode):
    """Starts a walk to the chosen cell."""

    title, verb, opener = "Travel", "goes", Action.TRAVEL

    def targets(self) -> list[Cell]:
        return self.landmarks()

    def select(self) -> None:
        if not grid.has(self.session.view.open, self.cell):
            self.session.say(NO_WAY)
            return
        self.session.close()
        WalkMode(self.session, travel.Travel(grid.only(self.cell))).start()


class TeleportMode(CursorMode):
    """Teleports the player to the chosen cell, for debugging."""

    title, verb = "Teleport", "goes, r random"

    def opening_hint(self) -> str:
        return "r picks at random, "

    def targets(self) -> list[Cell]:
        return self.landmarks()

    def press(self, key: Key) -> None:
        if key == "r":
            self._go(None)
        else:
            super().press(key)

    def select(self) -> None:
        self._go(self.cell)

    def _go(self, target: Cell | None) -> None:
        if self.session.play(Teleport(target)):
            self.session.close()


class TargetMode(CursorMode):
    """Aims a shot, a throw or a wand, and shows all that it would touch and set off."""

    title, verb = "Aim", "fires"

    def __init__(
        self,
        session: Session,
        opener: Action,
        command: Callable[[Cell], Use | Fire | Throw],
        effect: EffectTemplate | None = None,
    ) -> None:
        super().__init__(session)
        self.opener = opener
        self._command = command
        if isinstance(command(self.cell), Throw):
            self.verb = "throws"
        self._effect = effect or SHOT_EFFECT
        self._forecasts: dict[Cell, Forecast] = {}
        calm = {npc.cell for npc in session.view.npcs if npc.calm and not npc.ally}
        exposed = (cell for cell in self._npcs() if cell not in calm and self._is_exposed(cell))
        self.cell = next(exposed, self.cell)

    def _is_exposed(self, cell: Cell) -> bool:
        """Says whether an NPC is in sight, or would be reached though it isn't."""
        view, effect = self.session.view, self._effect
        if any(npc.cell == cell for npc in view.npcs_in_sight):
            return True
        area = targeting.area_of(effect, view, view.npcs, view.cell, cell, view.stats.sight)
        is_known = effect.aim.through or not grid.set_of(area.path[:-1]) & ~view.known
        return (
            is_known
            and grid.has(area.cells, cell)
            and targeting.can_aim(effect, view, view.cell, cell)
        )

    def _npcs(self) -> list[Cell]:
        view, effect = self.session.view, self._effect
        cells = [npc.cell for npc in view.npcs if npc.ally == (effect.whom is TargetFilter.FRIENDS)]
        return sorted(cells, key=lambda cell: not targeting.can_aim(effect, view, view.cell, cell))

    def targets(self) -> list[Cell]:
        """Returns the NPCs, those in range first, and the nearest of each tile that may answer."""
        dealt = {step.element for step in self._effect.steps} - {""}

        def may_answer(tile: TileTemplate) -> bool:
            elements = {trigger.element for trigger in tile.triggers} - {""}
            return bool(elements & dealt if dealt else elements)

        return self._npcs() + _nearest_tiles(self.session.view, may_answer)

    def select(self) -> None:
        prompts.play_aimed(self.session, self._command(self.cell))

    def _area(self) -> targeting.Area | None:
        view, effect = self.session.view, self._effect
        if self.cell == view.cell or not targeting.can_aim(effect, view, view.cell, self.cell):
            return None
        return targeting.area_of(effect, view, view.npcs, view.cell, self.cell, view.stats.sight)

    def _forecast(self) -> Forecast:
        if self.cell not in self._forecasts:
            self._forecasts[self.cell] = forecast(self.session.view, self._command(self.cell))
        return self._forecasts[self.cell]

    def draw(self, screen: Screen) -> None:
        view = self.session.view
        if area := self._area():
            touched = area.cells | grid.set_of(area.path)
            for cell in grid.members(grid.union(self._forecast()) & ~touched):
                screen.mark(cell)
            actors = grid.set_of([view.cell, *(npc.cell for npc in view.npcs)])
            empty = touched & ~actors & ~grid.only(self.cell)
            for cell in grid.members(empty if self._effect.aim.through else empty & ~view.rock):
                screen.mark(cell, ("*", DIM))
            for cell in grid.members(area.cells & actors):
                screen.mark(cell)
        screen.mark(self.cell)

    def prompt(self) -> list[Span]:
        return [*filter(None, [self._warning()]), *super().prompt()]

    def _warning(self) -> Span | None:
        view, area = self.session.view, self._area()
        if area is None:
            # A refusal that is on screen has said so already.
            is_news = self.cell != view.cell and not self.session.log.on_screen
            return ("Out of range.", glyphs.WARNING) if is_news else None
        if self._effect.whom is TargetFilter.ALL and grid.has(area.cells, view.cell):
            return "It would touch you too!", glyphs.ALARM
        now, later = self._forecast()
        if grid.has(now | later, view.cell):
            when = "at once" if grid.has(now, view.cell) else "as it spreads"
            return f"What it sets off would reach you {when}!", glyphs.ALARM
        if harmed := bystanders(view, self._command(self.cell)):
            return prompts.stray_hit(view, harmed, self.cell), glyphs.ALARM
        first = [npc for npc in view.npcs if npc.cell == area.centre]
        if first and not targeting.reaches_target(self._effect, area, self.cell):
            return prompts.stray_hit(view, first, self.cell), glyphs.WARNING
        if (now | later) & ~area.cells:
            return "It would spread to the highlighted cells.", glyphs.WARNING
        return None
