"""The whole state of a game. The rules are functions over it, and a save is a copy of it."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from opal.content.model.pack import Content
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Ability
from opal.core.copying import shallow
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.rng import Rng
from opal.engine.events import Event, Flew, Outcome
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.floor import Floor
from opal.engine.model.item import Item
from opal.engine.model.run_record import Milestone, RunKind, Trophy
from opal.engine.model.stats import ActiveTrigger
from opal.engine.model.terrain import TerrainMap

MAX_PER_FLOOR = 200  # That a new floor has, of NPCs and of objects.


class CellEntry(NamedTuple):
    """An actor has entered a cell, and is yet to meet what is there."""

    actor: Actor
    cell: Cell
    came_from: Cell | None  # None if from another floor, or out of the air.
    depth: int


class QueuedTrigger(NamedTuple):
    """A trigger has been set off, and its steps are yet to be taken."""

    hook: ActiveTrigger
    bearer: Actor
    other: Actor | None  # The victim or the attacker.
    depth: int  # How many triggers led to it, itself included.


class TileEvent(NamedTuple):
    """An event has come to a tile in some cells, and its triggers are yet to be tried."""

    tile: TileTemplate
    event: str
    cells: Cells
    actors: Mapping[Cell, Actor]  # Who entered, stands in, bumped or closed each, if anyone.
    depth: int


class DroppedItems(NamedTuple):
    """Objects have been let go of, and are yet to come to rest."""

    near: Cell
    items: tuple[Item, ...]


class Fall(NamedTuple):
    """The player is on the way to the next floor, and leaves once the queue is empty."""

    to_stairs: bool = False
    damage: int = 0  # HP to be lost on landing, of which the player has been told. It never kills.


class PendingEvent(NamedTuple):
    """An event that concerns NPCs, and waits for the end of the command to be told or not."""

    event: Event
    about: int | None  # The id of the NPC that it happened to.
    by: int | None  # The id of the NPC that caused it.


@dataclass(slots=True)
class World:
    """Everything about one game in progress: its content, its player and its floors."""

    content: Content
    seed: str
    rng: Rng  # For play. Each floor is made from streams of its own.
    player: Actor
    npc_count: int | None = None  # On each new floor; None leaves it to the generator.
    object_count: int | None = None
    floors: list[Floor] = field(default_factory=list)
    preset_terrains: list[TerrainMap] = field(
        default_factory=list
    )  # For the next floors to be made.
    entrance: Cell = 0  # Where the adventure began, on floor 1.
    depth: int = 1
    turn: int = 0
    player_moves: int = 0  # Turns in which the player had a choice.
    kills: int = 0
    unique_npcs_made: list[int] = field(
        default_factory=list
    )  # Indices of unique templates that are out.
    unique_objects_made: list[int] = field(default_factory=list)
    used_vaults: list[int] = field(default_factory=list)
    seen_tiles: list[int] = field(default_factory=list)  # The ranks of those that have been seen.
    last_id: int = PLAYER_ID
    fog: bool = True
    outcome: Outcome | None = None
    run_kind: RunKind = RunKind.USUAL
    milestones: tuple[Milestone, ...] = ()
    trophies: tuple[Trophy, ...] = ()

    floor: Floor = field(init=False, compare=False)  # The one that the player is on.
    # For reports, and not saved: the HP that NPCs have lost to each kind of harm, that which the
    # player has lost to each source on each floor, and which kind of harm killed the player.
    damage_dealt: Counter[str] = field(init=False, default_factory=Counter, compare=False)
    damage_taken: Counter[tuple[int, str]] = field(
        init=False, default_factory=Counter, compare=False
    )
    fatal_kind: str = field(init=False, default="", compare=False)
    # Set only while a journal's commands from before save version 4 are played again, so that they
    # give the game that they gave. docs/storage.md lists the rules that it changes.
    old_rules: bool = field(init=False, default=False, compare=False)

    # The rest lasts only while a command is played.
    events: list[Event | PendingEvent] = field(init=False, default_factory=list, compare=False)
    pending: deque[CellEntry | QueuedTrigger | TileEvent | DroppedItems] = field(
        init=False, default_factory=deque, compare=False
    )
    fall: Fall | None = field(init=False, default=None, compare=False)
    # Since the queue was last empty: where each tile has answered each element.
    touched: dict[tuple[TileTemplate, str], Cells] = field(
        init=False, default_factory=dict, compare=False
    )
    affected_cells: Cells = field(
        init=False, default=grid.NOWHERE, compare=False
    )  # Kept for a forecast.
    noise: int | None = field(init=False, default=None, compare=False)  # Of the player's turn.
    move_cost: int = field(init=False, default=1, compare=False)  # The COST of this turn's step.
    trigger_depth: int = field(init=False, default=0, compare=False)  # Of the trigger being fired.
    acting: int | None = field(init=False, default=PLAYER_ID, compare=False)  # Whose turn it is.
    # The statuses that have been given in this turn, by bearer and name: True if one is new, and
    # False if it was only renewed.
    just_given: dict[tuple[int, str], bool] = field(init=False, default_factory=dict, compare=False)
    steps_taken: int = field(init=False, default=0, compare=False)  # Taken in this turn.

    def __post_init__(self) -> None:
        if 1 <= self.depth <= len(self.floors):
            self.go_to_floor(self.depth)

    def go_to_floor(self, depth: int) -> None:
        """Makes a floor that already exists the one that is played on."""
        self.depth, self.floor = depth, self.writable_floor(depth)

    def writable_floor(self, depth: int) -> Floor:
        """Returns a floor that may be changed, since no fork of this world holds it."""
        if self.floors[depth - 1].shared:
            self.floors[depth - 1] = self.floors[depth - 1].copy()
        return self.floors[depth - 1]

    def fork(self, rng: Rng) -> Self:
        """Returns a copy, between two commands. The other floors are shared until they change."""
        for floor in self.floors:
            floor.shared = floor is not self.floor
        fork = shallow(self)
        fork.rng, fork.player, fork.floors = rng, self.player.copy(), self.floors.copy()
        fork.floor = fork.floors[self.depth - 1] = self.floor.copy()
        fork.preset_terrains = [terrain.copy() for terrain in self.preset_terrains]
        fork.unique_npcs_made, fork.unique_objects_made = (
            self.unique_npcs_made.copy(),
            self.unique_objects_made.copy(),
        )
        fork.used_vaults, fork.seen_tiles = self.used_vaults.copy(), self.seen_tiles.copy()
        fork.damage_dealt, fork.damage_taken, fork.events = (
            self.damage_dealt.copy(),
            self.damage_taken.copy(),
            self.events.copy(),
        )
        fork.pending, fork.touched, fork.just_given = deque(), {}, {}
        return fork

    def sight_radius(self, actor: Actor) -> int:
        """Returns how far an actor's light carries on this floor."""
        return self.floor.terrain.dimmed(actor.stats.sight)

    @property
    def sight(self) -> Cells:
        """The cells that the player sees now."""
        player = self.player
        return self.floor.terrain.field_of_view(player.cell, player.stats.sight).seen

    @property
    def detects_all(self) -> bool:
        """Whether the player knows of every NPC on the floor, in sight or not."""
        return not self.fog or Ability.TELE in self.player.stats.abilities

    @property
    def entry_cells(self) -> Cells:
        """Where the player comes to this floor from above."""
        return grid.only(self.entrance) if self.depth == 1 else grid.set_of(self.floor.terrain.ups)

    @property
    def vacant(self) -> Cells:
        """The firm cells of this floor that have nobody in them."""
        return self.floor.vacant(self.player.cell)

    @property
    def actors(self) -> list[Actor]:
        """Everyone on this floor, the player first."""
        return [self.player, *self.floor.npcs.values()]

    def actor_at(self, cell: Cell) -> Actor | None:
        """Returns whoever is in a cell."""
        return self.player if cell == self.player.cell else self.floor.npc_at.get(cell)

    def is_here(self, actor: Actor) -> bool:
        """Says whether an actor is alive and on this floor."""
        return actor.hp > 0 if actor is self.player else actor.id in self.floor.npcs

    def new_id(self) -> int:
        """Returns a number that no NPC or object of this game has had."""
        self.last_id += 1
        return self.last_id

    def can_see(self, actor: Actor) -> bool:
        """Says whether the player sees what happens to an actor."""
        return not self.fog or grid.has(self.sight, actor.cell)

    def tell(self, event: Event, about: Actor | None = None, by: Actor | None = None) -> None:
        """Records an event, unless it is about someone whom the player can't see just now.

        `by` is whoever caused it, if the event names them.
        """
        if about is None or self.can_see(about):
            self.tell_if_known(event, about, by)

    def tell_if_known(
        self, event: Event, about: Actor | None = None, by: Actor | None = None
    ) -> None:
        """Records an event that is told of any NPC in the player's view, even a detected one."""
        ids = _npc_id(about), _npc_id(by)
        self.events.append(event if ids == (None, None) else PendingEvent(event, *ids))

    def tell_projectile(
        self, cells: Iterable[Cell], effect: str | None = None, *, burst: bool = False
    ) -> None:
        """Records as much of the way of a shot or an effect as the player can see."""
        player = self.player
        visible = self.floor.terrain.field_of_view(player.cell, player.stats.sight).outline
        if seen := tuple(cell for cell in cells if not self.fog or grid.has(visible, cell)):
            self.tell(Flew(seen, effect, burst))


def _npc_id(actor: Actor | None) -> int | None:
    return actor.id if actor and actor.id > PLAYER_ID else None
