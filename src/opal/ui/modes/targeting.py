"""Targeting: aiming a shot, a throw, a wand or a skill, with a preview of what it would hit."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from opal.content.model.templates import EffectTemplate, TileTemplate
from opal.content.model.vocabulary import TargetFilter
from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.engine.actions import Fire, Throw, Use, UseSkill
from opal.engine.effects.targeting import Area, area_of, can_aim, reaches_target
from opal.engine.events import Reason
from opal.engine.knowledge.forecast import forecast
from opal.engine.knowledge.friendly_fire import SHOT_EFFECT, bystanders
from opal.engine.name_forms import effect_title
from opal.terminal.frame import DIM, Span
from opal.ui.draw.screen import Screen
from opal.ui.glyphs import ALARM, WARNING
from opal.ui.keymap import Action
from opal.ui.modes.cursor import CursorMode
from opal.ui.modes.prompts import fire_or_confirm, friendly_fire_prompt, stray_hit_warning
from opal.ui.session import Session
from opal.ui.text.describe import skills
from opal.ui.text.describe.cells import npc_at


class _Preview(NamedTuple):
    area: Area
    spread: Cells  # All that it would set off, at once or later.
    warning: Span | None


class TargetMode(CursorMode):
    """Asks where to aim. `command_at` makes the command for a cell."""

    title = "Aim"

    def __init__(
        self,
        session: Session,
        opener: Action,
        command_at: Callable[[Cell], Use | UseSkill | Fire | Throw],
        effect: EffectTemplate | None = None,
    ) -> None:
        super().__init__(session)
        self.opener = opener
        self.verb = "throws" if isinstance(command_at(self.cell), Throw) else "fires"
        self._view = session.view  # No time passes while the player aims.
        self._command_at = command_at
        self._effect = effect or SHOT_EFFECT
        self._preview_at = cache(self._make_preview)
        calm = {npc.cell for npc in self._view.npcs if npc.calm and not npc.ally}
        exposed = (cell for cell in self._npcs() if cell not in calm and self._is_exposed(cell))
        self.cell = next(exposed, self.cell)

    def _can_aim(self, cell: Cell) -> bool:
        return can_aim(self._effect, self._view, self._view.cell, cell, self._view.moves)

    def _area(self, cell: Cell) -> Area:
        view = self._view
        return area_of(self._effect, view, view.npcs, view.cell, cell, view.stats.sight)

    def _is_exposed(self, cell: Cell) -> bool:
        """Says whether the NPC in a cell is in sight, or would be reached though it isn't."""
        if any(npc.cell == cell for npc in self._view.npcs_in_sight):
            return True
        area = self._area(cell)
        is_known = self._effect.aim.through or not grid.set_of(area.path[:-1]) & ~self._view.known
        return is_known and grid.has(area.cells, cell) and self._can_aim(cell)

    def _npcs(self) -> list[Cell]:
        """Returns the cells of the NPCs that the effect is meant for, those in range first."""
        for_allies = self._effect.whom is TargetFilter.FRIENDS
        cells = [npc.cell for npc in self._view.npcs if npc.ally == for_allies]
        return sorted(cells, key=lambda cell: not self._can_aim(cell))

    def targets(self) -> list[Cell]:
        return self._npcs() + self.nearest_of_each(filter(self._may_set_off, self._view.tiles))

    def _may_set_off(self, tile: TileTemplate) -> bool:
        dealt = {step.element for step in self._effect.steps if step.element}
        answered = {trigger.element for trigger in tile.triggers if trigger.element}
        return bool(answered & dealt if dealt else answered)

    def select(self) -> None:
        fire_or_confirm(self.session, self._command_at(self.cell))

    def _make_preview(self, cell: Cell) -> _Preview | None:
        """Works out what aiming at a cell would do, or returns None if it can't be aimed at."""
        if cell == self._view.cell or not self._can_aim(cell):
            return None
        area = self._area(cell)
        now, later = forecast(self._view, self._command_at(cell))
        return _Preview(area, now | later, self._warning(cell, area, now, later))

    def _warning(self, cell: Cell, area: Area, now: Cells, later: Cells) -> Span | None:
        view = self._view
        if self._effect.whom is TargetFilter.ALL and grid.has(area.cells, view.cell):
            return "It would touch you too!", ALARM
        if grid.has(now | later, view.cell):
            when = "at once" if grid.has(now, view.cell) else "as it spreads"
            return f"What it sets off would reach you {when}!", ALARM
        if harmed := bystanders(view, self._command_at(cell)):
            return stray_hit_warning(view, harmed, cell), ALARM
        if (first := npc_at(view, area.centre)) and not reaches_target(self._effect, area, cell):
            return stray_hit_warning(view, [first], cell), WARNING
        if cell not in area.path and not grid.has(area.cells, cell):
            return "It would be stopped short of there.", WARNING
        if (now | later) & ~area.cells:
            return "It would spread to the highlighted cells.", WARNING
        return None

    def draw(self, screen: Screen) -> None:
        if preview := self._preview_at(self.cell):
            view, area = self._view, preview.area
            touched = area.cells | grid.set_of(area.path)
            actors = grid.set_of([view.cell, *(npc.cell for npc in view.npcs)])
            empty = touched & ~actors & ~grid.only(self.cell)
            for cell in grid.members(empty if self._effect.aim.through else empty & ~view.rock):
                screen.mark(cell, ("*", DIM))
            for cell in grid.members((preview.spread & ~touched) | (area.cells & actors)):
                screen.mark(cell)
        screen.mark(self.cell)

    def prompt(self) -> list[Span]:
        preview = self._preview_at(self.cell)
        if preview and preview.warning:
            return [preview.warning, *super().prompt()]
        # If there is a message on screen, it is a refusal that says this already.
        if not preview and self.cell != self._view.cell and not self.session.log.on_screen:
            return [("Out of range.", WARNING), *super().prompt()]
        return super().prompt()


def use_skill(session: Session, name: str) -> None:
    """Uses a skill from the map, after asking for a target if it needs one."""
    command, effect = UseSkill(name), session.view.content.effect[name]
    refused = session.view.refusal(command)
    if refused and refused.reason is Reason.NO_TARGET:
        session.open(TargetMode(session, Action.SKILLS, partial(UseSkill, name), effect))
    elif refused:
        session.tell([refused])
        terms = skills.summary(session.view, name)
        if terms and refused.reason in (Reason.CANNOT_PAY, Reason.NOT_READY):
            session.say(f"{capitalize(effect_title(name))}: {terms}.")
    elif prompt := friendly_fire_prompt(session, command):
        session.open(prompt)
    else:
        session.play(command)
