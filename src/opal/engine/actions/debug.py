"""The commands of a debug game, which is not ranked."""

from dataclasses import dataclass

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions.command import Command, Situation
from opal.engine.events import Reason, Refused
from opal.engine.model.run_record import RunKind
from opal.engine.model.world import World
from opal.engine.rules import movement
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
