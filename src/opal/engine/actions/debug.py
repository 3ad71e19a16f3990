"""The commands of a debug game, which is not ranked."""

from dataclasses import dataclass, replace

from opal.content.model.dependencies import has_names_of
from opal.content.model.steps import Step
from opal.core.english import SOMETHING
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions.command import Command, Situation
from opal.engine.effects import apply, targeting
from opal.engine.effects.step_handler import Cast
from opal.engine.events import Reason, Refused
from opal.engine.model.actor import Power
from opal.engine.model.run_record import RunKind
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.rules import movement, tracing
from opal.engine.rules.damage import DamageSource
from opal.engine.tiles import safe_cells


@dataclass(frozen=True)
class ToggleFog(Command):
    """See the whole floor, or stop seeing it."""

    takes_turn = False

    def perform(self, world: World, situation: Situation) -> None:
        world.run_kind, world.fog = RunKind.DEBUG, not world.fog


@dataclass(frozen=True)
class Teleport(Command):
    """Go to a cell, or to a random one."""

    takes_turn = False

    target: Cell | None = None

    def check(self, situation: Situation) -> Refused | None:
        cell, terrain = self.target, situation.terrain
        if cell is None:
            return None
        if cell in situation.npc_at:
            return Refused(Reason.OCCUPIED)
        if not grid.is_interior(cell) or not grid.has(terrain.open, cell):
            return Refused(Reason.ROCK)
        mobility = situation.player.stats.mobility
        tile = movement.blocking_tile(situation.tiles, mobility, cell)
        return Refused(Reason.BLOCKED, tile) if tile else None

    def perform(self, world: World, situation: Situation) -> None:
        cell = safe_cells.far_cell(world) if self.target is None else self.target
        if cell is None:
            world.tell(Refused(Reason.OCCUPIED))
            return
        world.run_kind = RunKind.DEBUG
        movement.enter(world, world.player, cell)


@dataclass(frozen=True)
class Do(Command):
    """Take any step, at a cell or else on oneself.

    With `own_side`, the NPCs that it summons are of their own side, and not the player's.
    """

    takes_turn = False

    step: Step
    target: Cell | None = None
    own_side: bool = False

    def check(self, situation: Situation) -> Refused | None:
        if self.target is not None and not grid.is_interior(self.target):
            return Refused(Reason.NO_TARGET)
        return None if has_names_of(situation.content, self.step) else Refused(Reason.NOT_USABLE)

    def perform(self, world: World, situation: Situation) -> None:
        world.run_kind, world.acting = RunKind.DEBUG, None
        player = user = world.player
        cell = player.cell if self.target is None else self.target
        if self.own_side and self.step.verb == "SUMMON":
            user = replace(player, id=TILES_ID)  # A tile's summons keep their sides.
            user.stats = player.stats
        cast = Cast(user, Power(player.stats.damage), DamageSource(SOMETHING, player, attack=True))
        target = targeting.cells_target(cell, grid.only(cell), world.actors)
        if world.trace:
            tracing.note(world, "you take a step of your own")
        apply.apply_steps(world, cast, [self.step], target)
