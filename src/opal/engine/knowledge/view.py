"""The view: all that the player knows. Screens, explore and the bot read it, not the world."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from opal.content.model.pack import Content
from opal.content.model.templates import (
    ActorTemplate,
    EffectTemplate,
    ObjectTemplate,
    RegionTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import PLAYER_SIDE, Blockable, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.moves import Moves
from opal.engine.actions import Command, Situation, legal_commands, refusal_of
from opal.engine.actions.move import melee_target
from opal.engine.events import Reason, Refused
from opal.engine.model.actor import PLAYER_ID, Actor, effects_of, survives
from opal.engine.model.floor import Glimpse
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.engine.model.map.terrain import Obstacles
from opal.engine.model.map.tiles import Passability, TileMap, blocking, tiles_at
from opal.engine.model.stats import Stats, stats_of
from opal.engine.rules.perception import noise


class Sighting(NamedTuple):
    """An NPC that is in sight or detected."""

    id: int
    template: ActorTemplate
    cell: Cell
    hp: int
    max_hp: int
    speed: int
    asleep: bool
    statuses: tuple[str, ...]
    in_sight: bool
    side: str
    stats: Stats
    calm: bool = False
    winding_up: str = ""  # The name of an effect.
    counters: Mapping[str, int] = {}  # Only the player's are known.

    @classmethod
    def of(cls, actor: Actor, in_sight: bool) -> Self:
        """Returns as much of an actor as the player can see."""
        return cls(
            actor.id,
            actor.template,
            actor.cell,
            actor.hp,
            actor.max_hp,
            actor.speed,
            actor.asleep,
            tuple(actor.statuses),
            in_sight,
            actor.side,
            actor.stats,
            actor.calm,
            actor.windups[0].title if actor.windups else "",
        )

    @property
    def ally(self) -> bool:
        return self.side == PLAYER_SIDE

    @property
    def peaceful(self) -> bool:
        """Whether the NPC will leave the player alone, unless attacked."""
        return self.calm or self.ally

    @property
    def harmless(self) -> bool:
        """Whether the NPC has no wish, or no way, to do the player any harm."""
        is_armed = effects_of(self) or self.stats.triggers or self.stats.damage.most > 0
        return not is_armed or self.peaceful

    @property
    def unaware(self) -> bool:
        """Always False: the player can't tell, so estimates take an NPC to be tracking them."""
        return False


class Threat(NamedTuple):
    """The marked cells of one effect that would hit the player."""

    cells: Cells
    moves: int  # That the player has before it lands, at the present speeds.


@dataclass(repr=False, kw_only=True)
class View:
    """One moment of a game, which stays as it is when the game goes on.

    Forks share it, so it must never be changed. Frozen, it would be slow to make.
    """

    content: Content  # The entries are no secret.
    moves: Moves  # The directions in which everyone steps and strikes.
    region: RegionTemplate
    vault: VaultTemplate | None  # The one that the player stands in.
    turn: int
    depth: int
    at_bottom: bool
    score: int
    kills: int
    over: bool

    cell: Cell
    hp: int
    max_hp: int
    speed: int
    stats: Stats
    kit: Kit
    statuses: Mapping[str, int | None]  # The turns left of each, or None for ever.
    counters: Mapping[str, int]  # Those that have SHOW.
    cooldowns: Mapping[str, int]
    winding_up: tuple[str, ...]  # The names of the player's own effects.
    unaffordable: frozenset[str]  # The effects of skills and objects whose COST is too much.
    choices: tuple[str, ...]  # If there are any, `Choose` is the only command.
    choice_title: str  # The name of the effect that offers them, if any does.
    choice_items: tuple[Item, ...]  # The objects that those name, unless they are effects.
    discoveries: tuple[tuple[str, ObjectTemplate], ...]  # Each look that is known, and its kind.
    underfoot: tuple[Item, ...]
    rivals: tuple[Cell, ...]  # The known piles that taking what is underfoot would forfeit.

    in_sight: Cells
    lit: Cells  # Those of them that are seen because the player is in a lit room.
    doubtful: Cells  # In a lair: the edges of the caves that hints haven't proved safe.
    untried: Cells  # In a lair: the seen parts of safe caves whose hints are yet to be had.
    known: Cells  # Open or rock. The sets below lie within it.
    open: Cells  # Whatever its tiles.
    bedrock: Cells  # Rock that nothing digs, apart from the border. One in rock feels for it too.
    rooms: Cells
    ups: Cells
    downs: Cells
    pits: Cells
    remembered_tiles: TileMap  # With the air out of sight, which isn't shown but is walked round.
    passability: Passability  # The doors, locks, walls and hazards among those.
    piles: Mapping[Cell, Glimpse]

    npcs: tuple[Sighting, ...]  # Those in sight first, and the nearest first.
    bosses: Mapping[Cell, ActorTemplate]  # Seen or not: a boss always gives away where it is.
    unseen: tuple[ActorTemplate, ...]  # The NPCs of this floor that are in neither of those.
    marks: Cells  # The known cells on which an effect that is winding up will land.
    threats: tuple[Threat, ...]

    def __repr__(self) -> str:
        return f"<View of turn {self.turn}: floor {self.depth}, HP {self.hp}/{self.max_hp}>"

    # Commands.

    @property
    def situation(self) -> Situation:
        return _KnownSituation(self)

    def legal_commands(self) -> list[Command]:
        """Lists the commands that won't be refused. Aimed ones go at each NPC in sight."""
        return [] if self.over else legal_commands(self.situation)

    def refusal(self, command: Command) -> Refused | None:
        """Returns the reason why a command may be refused, or None if it is sure not to be."""
        return Refused(Reason.GAME_OVER) if self.over else refusal_of(command, self.situation)

    def attacked_by_move(self, cell: Cell) -> list[Sighting]:
        """Returns the NPC, if any, that a move into a neighbouring cell would attack."""
        target = melee_target(self.situation, cell) if self.npcs else None
        return [npc for npc in self.npcs if npc.cell == target]

    # The player and the NPCs.

    @cached_property
    def player(self) -> Sighting:
        """The player, in the form in which rules and estimates take any actor."""
        template, stats, statuses = self.stats.base.template, self.stats, tuple(self.statuses)
        numbers = self.hp, self.max_hp, self.speed
        return Sighting(
            PLAYER_ID,
            template,
            self.cell,
            *numbers,
            stats.asleep,
            statuses,
            True,
            PLAYER_SIDE,
            stats,
            counters=self._stored_counters(),
        )

    def _stored_counters(self) -> dict[str, int]:
        bonuses = self.stats.counter_bonuses
        return {name: value - bonuses.get(name, 0) for name, value in self.counters.items()}

    @property
    def skills(self) -> tuple[str, ...]:
        """The names of the effects that the player can use with no object."""
        return tuple(self.stats.skills)

    def stats_with(self, kit: Kit) -> Stats:
        """Returns the stats that the player would have with a kit, and no passing status."""
        return stats_of(self.content, self.stats.base, kit, ())

    def survives(self, kit: Kit) -> bool:
        """Says whether a change to another kit would leave the player any HP."""
        return survives(self.player, kit.totals.defence - self.stats.defence)

    @property
    def npcs_in_sight(self) -> list[Sighting]:
        return [npc for npc in self.npcs if npc.in_sight]

    @property
    def marked(self) -> list[Cell]:
        return grid.members(self.marks)

    @property
    def threatened(self) -> Cells:
        """The marked cells in which the player would be hit."""
        return grid.union(threat.cells for threat in self.threats)

    def waking_cells(self, sleeper: Sighting) -> Cells:
        """Returns the known cells in which a move would wake a sleeper, if the game has NOISE."""
        if self.content.game.noise is None or not sleeper.asleep or sleeper.stats.asleep:
            return NOWHERE
        hearing, light = (
            noise.hearing_range(self.content, self.stats),
            noise.light_range(self.stats),
        )
        return noise.waking_cells(self, sleeper.cell, hearing, light) & self.open

    # The map.

    @property
    def stairs_down(self) -> list[Cell]:
        return grid.members(self.downs)

    @property
    def stairs_up(self) -> list[Cell]:
        return grid.members(self.ups)

    @cached_property
    def tiles(self) -> TileMap:
        """The tiles on the ground as last seen, and those in the air that are in sight."""
        return {
            tile: shown
            for tile, cells in self.remembered_tiles.items()
            if (shown := cells & self.in_sight if tile.airborne else cells)
        }

    def tiles_at(self, cell: Cell) -> list[TileTemplate]:
        """Returns the tiles that are known to be in a cell, with that on the ground first."""
        return tiles_at(self.tiles, cell) if grid.is_interior(cell) else []

    def is_open(self, cell: Cell) -> bool:
        """Says whether the player knows that a cell can be walked on, if only through a door."""
        closed = self.passability.walls | self.passability.locks
        return grid.is_interior(cell) and grid.has(self.open & ~closed, cell)

    @cached_property
    def dangerous_cells(self) -> Cells:
        """The cells in sight in which it would hurt to stay, now or very soon."""
        lingering = grid.union(
            cells
            for tile, cells in self.tiles.items()
            if tile.airborne or TileTriggerEvent.STAND in tile.triggers_by_event
        )
        return lingering & self.in_sight & self.passability.harmful

    @property
    def rock(self) -> Cells:
        return (self.known & ~self.open) | grid.EDGE

    @property
    def blocks_walk(self) -> Cells:
        return self.rock | blocking(self.remembered_tiles, Blockable.WALK)

    @cached_property
    def blocks_sight(self) -> Cells:
        return self.rock | blocking(self.tiles, Blockable.SIGHT)

    @cached_property
    def blocks_shot(self) -> Cells:
        return self.rock | blocking(self.tiles, Blockable.SHOT)

    @property
    def blocks_air(self) -> Cells:
        return self.rock | blocking(self.tiles, Blockable.AIR)

    def lit_room(self, eye: Cell) -> Cells:
        """Returns the cells that a lit room shows from a cell, which is known only of this one."""
        return self.lit if eye == self.cell else NOWHERE


class _KnownObstacles(NamedTuple):
    rock: Cells
    blocks_sight: Cells
    blocks_shot: Cells
    lit_room: Callable[[Cell], Cells]


class _KnownSituation(Situation):
    """The situation as far as the player knows it. Any cell out of sight may hold an obstacle."""

    def __init__(self, view: View) -> None:
        self._view, self.moves = view, view.moves
        self.content, self.depth, self.at_bottom = view.content, view.depth, view.at_bottom
        self.on_upstairs = grid.has(view.ups, view.cell)
        self.on_downstairs = grid.has(view.downs, view.cell)
        self.player, self.kit = view.player, view.kit
        self.busy_effects = (*view.cooldowns, *view.winding_up)
        self.terrain, self.tiles = view, view.remembered_tiles
        self.blocked = view.blocks_walk | ~view.known
        self.npc_at = {npc.cell: npc for npc in view.npcs}
        self.piles, self.underfoot, self.choices = view.piles, view.underfoot, view.choices

    def can_pay(self, effect: EffectTemplate) -> bool:
        return effect.name not in self._view.unaffordable

    def cells_in_sight(self) -> Cells:
        return grid.set_of([self.player.cell, *(npc.cell for npc in self._view.npcs_in_sight)])

    def obstacles(self) -> Obstacles:
        view, unseen = self._view, grid.EVERYWHERE & ~self._view.in_sight
        return _KnownObstacles(
            view.rock | unseen, view.blocks_sight | unseen, view.blocks_shot | unseen, view.lit_room
        )


def require_view(view: View) -> View:
    """Returns the view that a program has passed, or raises TypeError if it is something else."""
    if not isinstance(view, View):
        raise TypeError(f"this takes a view, such as game.view, not {view!r:.60}")
    return view
