"""The whole state of a game. The rules are functions over it, and a save is a copy of it."""

from dataclasses import dataclass, field

from opal.content.templates import Content, NpcTemplate
from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.paths import reachable
from opal.core.rng import Rng
from opal.engine.events import Event, Outcome
from opal.engine.model.actors import PLAYER_ID, Actor, Npc, Player
from opal.engine.model.floor import Floor
from opal.engine.model.lair import DARKNESS
from opal.engine.model.terrain import Terrain

MOST_PER_FLOOR = 200


@dataclass(slots=True)
class World:
    content: Content
    seed: str
    stream: Rng  # For play. Each floor is made from streams of its own.
    player: Player
    npc_count: int | None = None  # On each new floor; None leaves it to the generator.
    object_count: int | None = None
    floors: list[Floor] = field(default_factory=list)
    inherited: list[Terrain] = field(default_factory=list)  # For the next floors to be made.
    entrance: Cell = 0  # Where the adventure began, on floor 1.
    depth: int = 1
    turn: int = 0
    met_npcs: list[int] = field(default_factory=list)  # Indices of unique templates that are out.
    met_objects: list[int] = field(default_factory=list)
    last_id: int = PLAYER_ID
    fog: bool = True
    outcome: Outcome | None = None

    floor: Floor = field(init=False, compare=False)  # The one that the player is on.
    events: list[Event] = field(init=False, default_factory=list, compare=False)

    def __post_init__(self) -> None:
        if 1 <= self.depth <= len(self.floors):
            self.enter(self.depth)

    def enter(self, depth: int) -> None:
        self.depth, self.floor = depth, self.floors[depth - 1]

    @property
    def sight(self) -> Cells:
        """The cells that the player sees now."""
        terrain, radius = self.floor.terrain, self.player.kit.stats.sight
        return terrain.seen_from(
            self.player.cell, max(1, radius - DARKNESS) if terrain.lair else radius
        )

    @property
    def within_reach(self) -> Cells:
        """The cells that the player can walk to."""
        return reachable(grid.only(self.player.cell), self.floor.terrain.firm)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def tell(self, event: Event, about: Actor | None = None) -> None:
        """Records an event, unless it is about someone whom the player can't see."""
        if about is None or not self.fog or grid.has(self.sight, about.cell):
            self.events.append(event)


def subject(actor: Actor) -> NpcTemplate | None:
    """How an event names an actor."""
    return actor.template if isinstance(actor, Npc) else None
