"""The base class of commands, and the situation against which they are checked."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import ClassVar, Self

from opal.content.model.pack import Content
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import StoppableAction
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells, Direction
from opal.core.geometry.moves import Moves
from opal.core.numpy_integers import coerce_int_fields
from opal.engine.effects.choices import choice_names
from opal.engine.events import Reason, Refused
from opal.engine.model.actor import ActorLike, survives
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Stack
from opal.engine.model.map.terrain import Obstacles, TerrainLike
from opal.engine.model.map.tiles import TileMap
from opal.engine.model.world import World
from opal.engine.rules import counters
from opal.engine.rules.perception.identify import known_underfoot


class Situation(ABC):
    """The facts that decide whether a command is allowed.

    `Game.play` takes them from the world, and `View.situation` from what the player knows.
    Neither has anything that is hidden, or a refusal would give that away.
    """

    content: Content
    moves: Moves
    depth: int
    at_bottom: bool
    on_upstairs: bool
    on_downstairs: bool
    player: ActorLike
    kit: Kit
    busy_effects: Container[str]  # The player's effects that are cooling down or winding up.
    terrain: TerrainLike
    blocked: Cells  # Rock, solid tiles, and cells that aren't known.
    tiles: TileMap
    npc_at: Mapping[Cell, ActorLike]
    piles: Container[Cell]
    underfoot: Stack
    choices: Sequence[str]

    @abstractmethod
    def can_pay(self, effect: EffectTemplate) -> bool:
        """Says whether the player has what an effect costs."""

    @abstractmethod
    def cells_in_sight(self) -> Cells:
        """Returns the cells in which the player sees any actor that is there."""

    @abstractmethod
    def obstacles(self) -> Obstacles:
        """Returns the cells that may be in the way of an effect."""

    def targets(self) -> list[Cell]:
        """Returns the cells of the NPCs in sight."""
        if not self.npc_at:
            return []
        seen = self.cells_in_sight()
        return [cell for cell in self.npc_at if grid.has(seen, cell)]

    def check_free_to(self, action: StoppableAction) -> Refused | None:
        """Refuses an action that a status of the player's stops."""
        return Refused(Reason.STOPPED) if action in self.player.stats.stops else None

    def check_direction(self, direction: Direction) -> Refused | None:
        """Refuses a diagonal direction in a game that has none."""
        return None if direction in self.moves.directions else Refused(Reason.DIAGONAL)

    def check_ready(self, effect: EffectTemplate | None) -> Refused | None:
        """Refuses an object or a skill while its use is stopped, or its effect is busy or dear."""
        if stopped := self.check_free_to(StoppableAction.USE):
            return stopped
        if effect and effect.name in self.busy_effects:
            return Refused(Reason.NOT_READY)
        is_too_dear = effect and effect.costs and not self.can_pay(effect)
        return Refused(Reason.CANNOT_PAY) if is_too_dear else None

    def check_survives(self, defence_change: int) -> Refused | None:
        """Refuses a change of gear that would leave the player no HP."""
        return None if survives(self.player, defence_change) else Refused(Reason.WOULD_KILL)

    def is_target(self, cell: Cell) -> bool:
        """Says whether a cell is on the map and not the player's own, and so can be aimed at."""
        return cell != self.player.cell and grid.is_interior(cell)


class TrueSituation(Situation):
    """The situation as it is in the world."""

    def __init__(self, world: World) -> None:
        player, floor, terrain = world.player, world.floor, world.floor.terrain
        self._world, self.moves = world, world.moves
        self.content, self.depth, self.at_bottom = world.content, world.depth, not terrain.downs
        self.on_upstairs = player.cell in terrain.ups
        self.on_downstairs = player.cell in terrain.downs
        self.player, self.kit = player, player.kit.as_known
        self.busy_effects = (*player.cooldowns, *player.winding_up)
        self.terrain, self.blocked, self.tiles = terrain, terrain.blocks_walk, terrain.tiles.cells
        self.npc_at, self.choices = world.unconcealed_npcs, choice_names(world)
        self.piles, self.underfoot = floor.piles, known_underfoot(world)
        if world.content.hides_npcs:
            self.piles = {*floor.piles, *(c for c, npc in floor.npc_at.items() if npc.disguise)}

    def can_pay(self, effect: EffectTemplate) -> bool:
        return counters.can_pay(self._world, self._world.player, effect)

    def cells_in_sight(self) -> Cells:
        return self._world.sight

    def obstacles(self) -> Obstacles:
        return self.terrain


class Command:
    """Something that the player does. A subclass is a frozen dataclass of its arguments."""

    takes_turn: ClassVar[bool] = True

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        """Returns the commands of this kind that `legal_commands` should check."""
        return ()

    def check(self, situation: Situation) -> Refused | None:
        """Returns the reason why this command is impossible, or None if it is allowed."""
        return None

    def perform(self, world: World, situation: Situation) -> None:
        """Carries out a command that has passed its check in a situation. No time passes yet."""
        raise NotImplementedError


def require_type(value: object, kind: type) -> None:
    """Raises TypeError for an argument of a command that is not of the right class."""
    if not isinstance(value, kind):
        raise TypeError(f"this command takes an opal.{kind.__name__}, not {value!r}")


def require_index(command: Command, name: str = "index") -> None:
    """Makes an argument of a command a plain int, or raises TypeError."""
    if type(getattr(command, name)) is not int:
        coerce_int_fields(command, name)
        if not isinstance(value := getattr(command, name), int):
            raise TypeError(f"{name} is the number of a place, from 0, not {value!r:.60}")
