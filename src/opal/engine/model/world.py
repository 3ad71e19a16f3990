"""The world: the whole state of a game. Rules are functions over it, and a save is a copy of it."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypeAlias

from opal.content.model.pack import Content
from opal.content.model.templates import GOLD, MAX_HP, SCORE, CounterTemplate, TileTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, Ability, ObjectType
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.rng import Rng
from opal.engine.events import Event, Flew, Outcome
from opal.engine.model.actor import PLAYER_ID, Actor, Power
from opal.engine.model.floor import Floor
from opal.engine.model.item import Item
from opal.engine.model.map.lighting import FieldOfView
from opal.engine.model.map.terrain import TerrainMap, moves_of
from opal.engine.model.run_record import Milestone, RunKind, Trophy
from opal.engine.model.stats import ActiveTrigger
from opal.engine.model.trace import Trace

MAX_PER_FLOOR = 200  # NPCs, and objects, on a new floor.

_UNSEEN_ID = -2  # Stands for an NPC that was concealed when it acted, whatever it is by now.
_SCORE_PER_FLOOR = 100
_SCORE_FOR_WINNING = 2000


class CellEntry(NamedTuple):
    """Queued when an actor has entered a cell, and is yet to meet the tiles and objects there."""

    actor: Actor
    cell: Cell
    came_from: Cell | None  # None if from another floor, or out of the air.
    depth: int


class QueuedTrigger(NamedTuple):
    """Queued when an actor's trigger has been set off, and its steps are yet to be applied."""

    active: ActiveTrigger
    bearer: Actor
    other: Actor | None  # The victim, the attacker or the killer.
    depth: int  # How many triggers led to it, itself included.


class TileEvent(NamedTuple):
    """Queued when an event has come to a tile, and its triggers are yet to be tried."""

    tile: TileTemplate
    event: str
    cells: Cells
    actors: Mapping[Cell, Actor]  # Who entered, stands in, bumped or closed each cell, if anyone.
    depth: int


class DroppedItems(NamedTuple):
    """Queued when objects have been let go of, and are yet to land in a safe cell."""

    near: Cell
    items: tuple[Item, ...]


Queued: TypeAlias = CellEntry | QueuedTrigger | TileEvent | DroppedItems


class Fall(NamedTuple):
    """The player's fall to the next floor, which happens once the queue is empty."""

    to_stairs: bool = False
    damage: int = 0  # Lost on landing. The player has been told of it, and it never kills.


class PendingEvent(NamedTuple):
    """An event that concerns NPCs. The end of the command decides how much of it is told."""

    event: Event
    about: int | None  # The id of the NPC that it happened to.
    by: int | None  # The id of the NPC that caused it.


@dataclass(frozen=True)
class Choice:
    """A choice that waits for the player: one of some effects or, with none, an object."""

    power: Power
    effects: tuple[str, ...] = ()
    how_many: int = 0  # Of the effects are offered. 0 is all.
    object_type: ObjectType | None = None  # To identify. None is any.
    title: str = ""  # The name of the effect that asks, if an effect does.
    weighted: bool = False  # The effects are a pool's, and so are drawn by their RRTY.


@dataclass
class World:
    """One game in progress: its content, its player and its floors. Its fields are saved."""

    content: Content
    seed: str
    rng: Rng  # For play. Each floor is made from streams of its own.
    player: Actor
    npc_count: int | None = None  # On each new floor; None leaves it to the generator.
    object_count: int | None = None
    floors: list[Floor] = field(default_factory=list)
    preset_terrains: list[TerrainMap] = field(default_factory=list)  # For the next new floors.
    entrance: Cell = 0  # Where the game began, on floor 1.
    depth: int = 1
    turn: int = 0
    player_moves: int = 0  # Turns in which the player had a choice.
    kills: int = 0
    # These four hold indices into the content's templates of that kind.
    unique_npcs_made: list[int] = field(default_factory=list)
    unique_objects_made: list[int] = field(default_factory=list)
    used_vaults: list[int] = field(default_factory=list)
    seen_tiles: list[int] = field(default_factory=list)
    last_id: int = PLAYER_ID
    fog: bool = True
    outcome: Outcome | None = None
    run_kind: RunKind = RunKind.USUAL
    milestones: tuple[Milestone, ...] = ()
    trophies: tuple[Trophy, ...] = ()
    choices: tuple[Choice, ...] = ()  # No time passes until they are all made.
    passed_over: tuple[str, ...] = ()  # The effects that the last choice from a pool left.

    def __post_init__(self) -> None:
        self.moves = moves_of(self.content)  # The directions in which everyone steps and strikes.
        self.floor: Floor  # The one that the player is on.
        if 1 <= self.depth <= len(self.floors):
            self.go_to_floor(self.depth)
        # For reports: the HP that NPCs have lost to each kind of damage, the HP that the player has
        # lost to each source on each floor, and the kind of damage that killed the player.
        self.damage_dealt = Counter[str]()
        self.damage_taken = Counter[tuple[int, str]]()
        self.fatal_kind = ""
        # True only while a journal's commands from before save version 4 are played again, so that
        # they give the game that they gave. docs/storage.md lists the rules that it changes.
        self.old_rules = False
        self.keeps_entrance_clear = True  # Of tiles on the ground. A test's floor doesn't.
        self.trace: Trace | None = None  # An author's. A fork has none.
        self.events: list[Event | PendingEvent] = []
        self.begin_command()

    def begin_command(self) -> None:
        """Resets the state that lasts only while a command is played."""
        self.pending: deque[Queued] = deque()
        self.fall: Fall | None = None
        self.acting: int | None = PLAYER_ID  # Whose turn it is.
        self.noise: int | None = None  # Made by the player's action.
        self.move_cost = 1  # The COST of the cell walked into in this turn.
        self.trigger_depth = 0  # Of the trigger that is being fired.
        self.steps_taken = 0  # In this turn of the player's.
        self.summoned_turns = 0  # Since the player's last choice.
        self.affected_cells = NOWHERE  # By effects and tiles, for a forecast.
        self.glimpsed: set[int] = set()  # The ids of the NPCs seen to come out of hiding.
        # The cells in which each tile has reacted to each element, since the queue was last empty.
        self.reacted: dict[tuple[TileTemplate, str], Cells] = {}
        # The statuses given since an actor's turn last began, by bearer and name: True if new, and
        # False if only renewed. The turn may not count against them.
        self.just_given: dict[tuple[int, str], bool] = {}

    def go_to_floor(self, depth: int) -> None:
        """Makes a floor that already exists the one that is played on."""
        self.depth, self.floor = depth, self.writable_floor(depth)

    def writable_floor(self, depth: int) -> Floor:
        """Returns a floor that may be changed, copying it first if a fork holds it too."""
        if self.floors[depth - 1].shared:
            self.floors[depth - 1] = self.floors[depth - 1].copy()
        return self.floors[depth - 1]

    def fork(self, rng: Rng) -> Self:
        """Returns a copy, between two commands. The other floors are shared until they change."""
        for floor in self.floors:
            floor.shared = floor is not self.floor
        fork = copy(self)
        fork.rng, fork.player, fork.floors = rng, self.player.copy(), self.floors.copy()
        fork.floor = fork.floors[self.depth - 1] = self.floor.copy()
        fork.preset_terrains = [terrain.copy() for terrain in self.preset_terrains]
        fork.unique_npcs_made = self.unique_npcs_made.copy()
        fork.unique_objects_made = self.unique_objects_made.copy()
        fork.used_vaults, fork.seen_tiles = self.used_vaults.copy(), self.seen_tiles.copy()
        fork.damage_dealt, fork.damage_taken = self.damage_dealt.copy(), self.damage_taken.copy()
        fork.events, fork.trace = self.events.copy(), None
        fork.begin_command()
        return fork

    def sight_radius(self, actor: Actor) -> int:
        """Returns how far an actor's light carries on this floor."""
        return self.floor.terrain.dimmed(actor.stats.sight)

    @property
    def field_of_view(self) -> FieldOfView:
        """The player's field of view."""
        stats = self.player.stats
        return self.floor.terrain.field_of_view(self.player.cell, stats.sight, stats.blinded)

    @property
    def sight(self) -> Cells:
        """The cells that the player sees now."""
        return self.field_of_view.seen

    @property
    def entry_cells(self) -> Cells:
        """The cells at which the player comes to this floor from above."""
        return grid.only(self.entrance) if self.depth == 1 else grid.set_of(self.floor.terrain.ups)

    @property
    def vacant(self) -> Cells:
        """The standable cells of this floor that have nobody in them."""
        return self.floor.vacant(self.player.cell)

    @property
    def actors(self) -> list[Actor]:
        """Everyone on this floor, the player first."""
        return [self.player, *self.floor.npcs.values()]

    def actor_at(self, cell: Cell) -> Actor | None:
        """Returns the actor in a cell, if there is one."""
        return self.player if cell == self.player.cell else self.floor.npc_at.get(cell)

    def is_here(self, actor: Actor) -> bool:
        """Says whether an actor is alive and on this floor."""
        return actor.hp > 0 if actor is self.player else actor.id in self.floor.npcs

    def new_id(self) -> int:
        """Returns a number that no NPC or object of this game has had."""
        self.last_id += 1
        return self.last_id

    @property
    def score(self) -> int:
        """The player's score. A pack that has a counter of that name keeps its own."""
        if (counter := self.content.counter[SCORE.name]) is not SCORE:
            return self.count_of(self.player, counter.name)
        score = self.player.stats.treasure + _SCORE_PER_FLOOR * (len(self.floors) - 1)
        score += self.player.counters.get(SCORE.name, 0)
        return score + (_SCORE_FOR_WINNING if self.outcome and self.outcome.won else 0)

    def stored_count(self, actor: Actor, counter: CounterTemplate) -> int:
        """Returns the value of an actor's counter, apart from what gear and statuses add."""
        if counter is MAX_HP:
            return actor.max_hp
        if counter is GOLD and actor is self.player:
            return actor.kit.gold
        if counter is SCORE and actor is self.player:
            return self.score
        return actor.counters.get(counter.name, counter.start)

    def count_of(self, actor: Actor, name: str) -> int:
        """Returns the value of an actor's counter, as it is shown and as conditions have it."""
        counter = self.content.counter[name]
        bonus = actor.stats.counter_bonuses.get(counter.name, 0)
        return counter.bounds.clamp(self.stored_count(actor, counter) + bonus)

    def is_concealed(self, npc: Actor) -> bool:
        """Says whether an NPC is disguised, or can't be seen by the player even in plain sight."""
        if npc.hidden and npc.side != PLAYER_SIDE:
            return npc.disguise is not None or Ability.SEER not in self.player.stats.abilities
        return npc.disguise is not None

    @property
    def unconcealed_npcs(self) -> Mapping[Cell, Actor]:
        """The NPCs of this floor that the player would see if they were in sight, by cell."""
        if not self.content.hides_npcs:
            return self.floor.npc_at
        return {cell: npc for cell, npc in self.floor.npc_at.items() if not self.is_concealed(npc)}

    def can_see(self, actor: Actor) -> bool:
        """Says whether the player sees an actor's cell, and so what happens there."""
        return not self.fog or grid.has(self.sight, actor.cell)

    def tell(self, event: Event, about: Actor | None = None, by: Actor | None = None) -> None:
        """Records an event for the player, unless it is `about` an actor that is out of sight.

        `by` is the actor that caused it, if the event names that one.
        """
        if about is None or self.can_see(about):
            self.tell_if_known(event, about, by)

    def tell_if_known(
        self, event: Event, about: Actor | None = None, by: Actor | None = None
    ) -> None:
        """Records an event that is told of any NPC in the player's view, even a detected one."""
        if about and self.is_concealed(about):
            return
        ids = _npc_id(about), _UNSEEN_ID if by and self.is_concealed(by) else _npc_id(by)
        self.events.append(event if ids == (None, None) else PendingEvent(event, *ids))

    def tell_projectile(
        self,
        cells: Iterable[Cell],
        effect: str | None = None,
        *,
        burst: bool = False,
        tile: TileTemplate | None = None,
    ) -> None:
        """Records as much of the path of a shot or an effect as the player can see."""
        visible = self.field_of_view.outline
        if seen := tuple(cell for cell in cells if not self.fog or grid.has(visible, cell)):
            self.tell(Flew(seen, effect, burst, tile))


def _npc_id(actor: Actor | None) -> int | None:
    return actor.id if actor and actor.id > PLAYER_ID else None
