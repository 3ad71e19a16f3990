"""The base class of commands, and the situation against which they are checked."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from opal.content.model.pack import Content
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import StoppableAction
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.integers import coerce_int_fields
from opal.engine.events import Reason, Refused
from opal.engine.model.actor import Combatant, survives
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Stack
from opal.engine.model.terrain import Obstacles, TerrainLike
from opal.engine.model.tiles import TileMap
from opal.engine.model.world import World


class _KnownObstacles(NamedTuple):
    rock: Cells
    blocks_sight: Cells
    blocks_shot: Cells


@dataclass(slots=True, kw_only=True)
class Situation:
    """The facts that decide whether a command is allowed.

    `Game.play` takes them from the world, and `View.situation` from what the player knows.
    """

    content: Content
    depth: int
    at_bottom: bool
    on_upstairs: bool
    on_downstairs: bool
    player: Combatant
    kit: Kit
    busy_effects: Container[str]  # The player's effects that are cooling down or winding up.
    terrain: TerrainLike
    tiles: TileMap
    npc_at: Mapping[Cell, Combatant]
    in_sight: Cells  # The rules ask this only about the cells of actors.
    certain: Cells  # Any other cell may hold an obstacle that `terrain` doesn't show.
    piles: Container[Cell]
    underfoot: Stack

    @classmethod
    def of(cls, world: World) -> Self:
        """Returns the true situation in a world."""
        player, floor, terrain = world.player, world.floor, world.floor.terrain
        return cls(
            content=world.content,
            depth=world.depth,
            at_bottom=not terrain.downs,
            on_upstairs=player.cell in terrain.ups,
            on_downstairs=player.cell in terrain.downs,
            player=player,
            kit=player.kit,
            busy_effects=[*player.cooldowns, *player.winding_up],
            terrain=terrain,
            tiles=terrain.tiles.cells,
            npc_at=floor.npc_at,
            in_sight=world.sight,
            certain=grid.EVERYWHERE,
            piles=floor.piles,
            underfoot=floor.piles.get(player.cell, ()),
        )

    @property
    def obstacles(self) -> Obstacles:
        """The obstacles to an effect. Every cell that isn't certain counts as one."""
        terrain, unsure = self.terrain, grid.EVERYWHERE & ~self.certain
        return _KnownObstacles(
            terrain.rock | unsure, terrain.blocks_sight | unsure, terrain.blocks_shot | unsure
        )

    @property
    def targets(self) -> list[Cell]:
        """The cells of the NPCs in sight."""
        return [cell for cell in self.npc_at if grid.has(self.in_sight, cell)]

    def check_free_to(self, action: StoppableAction) -> Refused | None:
        """Refuses an action that a status of the player's stops."""
        return Refused(Reason.STOPPED) if action in self.player.stats.stops else None

    def check_ready(self, effect: EffectTemplate | None) -> Refused | None:
        """Refuses the use of an object while that is stopped, or while its effect is busy."""
        is_busy = effect and effect.name in self.busy_effects
        stopped = self.check_free_to(StoppableAction.USE)
        return stopped or (Refused(Reason.NOT_READY) if is_busy else None)

    def check_survives(self, defence_change: int) -> Refused | None:
        """Refuses a change of gear that would leave the player no HP."""
        return None if survives(self.player, defence_change) else Refused(Reason.WOULD_KILL)

    def is_target(self, cell: Cell) -> bool:
        """Says whether a cell is on the map and not the player's own, and so can be aimed at."""
        return cell != self.player.cell and grid.is_interior(cell)


class Command(ABC):
    """Something that the player does. A subclass is a frozen dataclass of its arguments."""

    __slots__ = ()
    takes_turn: ClassVar[bool] = True

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        """Returns the commands of this kind that `legal_commands` should check."""
        return ()

    def check(self, situation: Situation) -> Refused | None:
        """Returns the reason why this command is impossible, or None if it is allowed."""
        return None

    @abstractmethod
    def perform(self, world: World) -> None:
        """Carries out a command that has passed its check. The caller then passes the time."""


def require_type(value: object, kind: type) -> None:
    """Raises TypeError for an argument of a command that is not of the right class."""
    if not isinstance(value, kind):
        raise TypeError(f"this command takes an opal.{kind.__name__}, not {value!r}")


def require_index(command: Command, name: str = "index") -> None:
    """Makes an argument of a command a plain int, or raises TypeError."""
    coerce_int_fields(command, name)
    if not isinstance(value := getattr(command, name), int):
        raise TypeError(f"{name} is the number of a place, from 0, not {value!r:.60}")
