"""All that the player knows. Screens, explore and the bot read this and never the world."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate, RegionTemplate, TileTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, Blockable, StrikePattern, TileTriggerEvent
from opal.core.cache import recall_last
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.engine.actions import Command
from opal.engine.effects import targeting
from opal.engine.knowledge import legality
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.floor import Glimpse
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.engine.model.scheduler import delay
from opal.engine.model.secrets import Dangers
from opal.engine.model.stats import Stats, stats_of
from opal.engine.model.terrain import TerrainMap
from opal.engine.model.tiles import TileMap, blocking, tiles_at
from opal.engine.model.world import World
from opal.engine.rules import noise
from opal.engine.tiles.classify import Passability, classify_cells

_SCORE_PER_FLOOR = 100
_SCORE_FOR_WINNING = 2000
_lie_of = recall_last(classify_cells)
_stairs = lru_cache(maxsize=16)(grid.set_of)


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
    winding_up: str = ""  # The effect that it is winding up.

    @property
    def ally(self) -> bool:
        return self.side == PLAYER_SIDE

    @property
    def peaceful(self) -> bool:
        """Whether it will leave the player alone, unless attacked."""
        return self.calm or self.side == PLAYER_SIDE

    @property
    def harmless(self) -> bool:
        """Whether it has no wish, or no way, to do the player any harm."""
        armed = self.template.effects or self.stats.triggers or self.stats.damage.most > 0
        return not armed or self.peaceful

    @property
    def unaware(self) -> bool:
        """Always False: the player can't tell, so estimates take any awake to be on the trail."""
        return False


class Threat(NamedTuple):
    """The marked cells of one effect that would touch the player."""

    cells: Cells
    moves: int  # That the player has before it lands, at the present speeds.


@dataclass(frozen=True, repr=False)
class View:
    """One moment of a game. It stays as it is when the game goes on."""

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
    kit: Kit
    statuses: Mapping[str, int]
    underfoot: tuple[Item, ...]

    in_sight: Cells
    doubtful: Cells  # The edges of places that hints haven't proved safe.
    untried: Cells  # What has been seen of safe places whose hints are yet to be had.
    known: Cells  # Open or rock. The sets below lie within it.
    open: Cells  # Whatever its tiles.
    bedrock: Cells  # Rock that nothing digs, apart from the border. One in rock feels for it too.
    rooms: Cells
    ups: Cells
    downs: Cells
    pits: Cells
    remembered_tiles: (
        TileMap  # With the air, which is not shown out of sight but is still walked round.
    )
    piles: Mapping[Cell, Glimpse]
    npcs: tuple[Sighting, ...]  # Those in sight first, and the nearest first.
    bosses: Mapping[Cell, ActorTemplate]  # Seen or not: a boss always gives away where it is.
    unseen: tuple[ActorTemplate, ...]  # The NPCs of this floor that are in neither of those.
    marks: Cells  # Where an effect that is winding up will land, as far as the floor is known.

    stats: Stats
    cooldowns: Mapping[str, int]
    winding_up: tuple[str, ...]  # The player's own effects.
    region: RegionTemplate
    content: Content  # The entries are no secret.
    threats: tuple[Threat, ...] = ()

    def __repr__(self) -> str:
        return f"<View of turn {self.turn}: floor {self.depth}, HP {self.hp}/{self.max_hp}>"

    @property
    def player(self) -> Sighting:
        """The player, in the form in which estimates take any actor."""
        return Sighting(
            id=PLAYER_ID,
            template=self.stats.base.template,
            cell=self.cell,
            hp=self.hp,
            max_hp=self.max_hp,
            speed=self.speed,
            asleep=self.stats.asleep,
            statuses=tuple(self.statuses),
            in_sight=True,
            side=PLAYER_SIDE,
            stats=self.stats,
        )

    def stats_with(self, kit: Kit) -> Stats:
        """Returns the stats that the player would have with a kit, and no passing status."""
        return stats_of(self.content, self.stats.base, kit, ())

    def survives(self, kit: Kit) -> bool:
        """Says whether a change to another kit would leave the player any HP."""
        return self.hp + self.stats_with(kit).defence - self.stats.defence > 0

    @property
    def threatened(self) -> Cells:
        """The marked cells in which the player would be touched."""
        return grid.union(threat.cells for threat in self.threats)

    @property
    def marked(self) -> list[Cell]:
        return grid.members(self.marks)

    @property
    def npcs_in_sight(self) -> list[Sighting]:
        return [npc for npc in self.npcs if npc.in_sight]

    @property
    def stairs_down(self) -> list[Cell]:
        return grid.members(self.downs)

    @property
    def stairs_up(self) -> list[Cell]:
        return grid.members(self.ups)

    def legal_commands(self) -> list[Command]:
        """Lists commands that won't be refused, with aimed ones at each NPC in sight."""
        return legality.legal_commands(self)

    def attacked_by_move(self, step: Cell) -> list[Sighting]:
        """Returns the NPC, if any, at which a move toward a neighbouring cell would be a blow."""
        if found := [npc for npc in self.npcs if npc.cell == step]:
            return [npc for npc in found if not npc.ally]
        if StrikePattern.REACH not in self.stats.strikes or grid.has(
            self.blocks_shot & self.open, step
        ):
            return []
        beyond = 2 * step - self.cell
        return [npc for npc in self.npcs_in_sight if npc.cell == beyond and not npc.peaceful]

    def is_open(self, cell: Cell) -> bool:
        """Says whether the player knows that a cell can be walked on, if only through a door."""
        lie = self.passability
        return grid.is_interior(cell) and grid.has(self.open & ~(lie.walls | lie.locks), cell)

    def tiles_at(self, cell: Cell) -> list[TileTemplate]:
        """Returns the tiles that are known to be in a cell, with that on the ground first."""
        return tiles_at(self.tiles, cell) if grid.is_interior(cell) else []

    @property
    def tiles(self) -> TileMap:
        """The tiles on the ground as last seen, and those in the air that are in sight."""
        return (
            _shown(self.remembered_tiles, self.in_sight)
            if _has_air(self.remembered_tiles)
            else self.remembered_tiles
        )

    @property
    def passability(self) -> Passability:
        """What the tiles, as they were last seen, mean to the player."""
        return _lie_of(self.content, self.remembered_tiles, self.stats)

    @property
    def dangerous_cells(self) -> Cells:
        """The cells in sight in which it would hurt to stay, now or very soon."""
        lingering = (
            c
            for t, c in self.tiles.items()
            if t.airborne or TileTriggerEvent.STAND in t.triggers_by_event
        )
        return grid.union(lingering) & self.in_sight & self.passability.harmful

    @property
    def blocks_sight(self) -> Cells:
        return (
            self.rock | blocking(self.tiles, Blockable.SIGHT)
            if self.remembered_tiles
            else self.rock
        )

    @property
    def blocks_air(self) -> Cells:
        return self.rock | blocking(self.tiles, Blockable.AIR)

    def waking_cells(self, sleeper: Sighting) -> Cells:
        """Returns the known cells in which a step would wake a sleeper, if the game has NOISE."""
        if self.content.game.noise is None or not sleeper.asleep or sleeper.stats.asleep:
            return grid.NOWHERE
        steps, light = noise.hearing_range(self.content, self.stats), noise.light_range(self.stats)
        return noise.waking_cells(self, sleeper.cell, steps, light) & self.open

    @property
    def blocks_shot(self) -> Cells:
        return (
            self.rock | blocking(self.tiles, Blockable.SHOT) if self.remembered_tiles else self.rock
        )

    @property
    def rock(self) -> Cells:
        return (self.known & ~self.open) | grid.EDGE


@recall_last
def _has_air(tiles: TileMap) -> bool:
    return any(tile.airborne for tile in tiles)


@recall_last
def _shown(last_seen: TileMap, in_sight: Cells) -> TileMap:
    shown = ((t, cells & in_sight if t.airborne else cells) for t, cells in last_seen.items())
    return {tile: cells for tile, cells in shown if cells}


def require_view(view: View) -> View:
    """Returns what a program gave as a view, or raises TypeError."""
    if not isinstance(view, View):
        raise TypeError(f"this takes a view, such as game.view, not {view!r:.60}")
    return view


def _sighting(npc: Actor, in_sight: bool) -> Sighting:
    stats = npc.stats
    return Sighting(
        npc.id,
        npc.template,
        npc.cell,
        npc.hp,
        npc.max_hp,
        stats.speed,
        npc.asleep,
        tuple(npc.statuses),
        in_sight,
        npc.side,
        stats,
        npc.calm,
        npc.windups[0].title if npc.windups else "",
    )


class _Chart(NamedTuple):
    """The parts of a view that follow from which cells are known to be open."""

    doubtful: Cells
    untried: Cells
    rooms: Cells
    ups: Cells
    downs: Cells
    pits: Cells


def _chart(terrain: TerrainMap, open_cells: Cells, dangers: Dangers) -> _Chart:
    pits, doubtful, untried = dangers
    parts = untried, terrain.rooms, _stairs(terrain.ups), _stairs(terrain.downs), pits
    return _Chart(doubtful and doubtful & grid.spread(open_cells), *map(open_cells.__and__, parts))


@recall_last
def _remembered_chart(terrain: TerrainMap, open_cells: Cells, entered: frozenset[int]) -> _Chart:
    return _chart(terrain, open_cells, terrain.secrets.dangers(entered))


class _Company(NamedTuple):
    """The parts of a view that tell of NPCs."""

    npcs: tuple[Sighting, ...]
    bosses: Mapping[Cell, ActorTemplate]
    unseen: tuple[ActorTemplate, ...]
    marks: Cells


def _company(world: World, seen: Cells, detecting: bool) -> _Company:
    player, npcs, bosses, unseen = world.player, [], {}, []
    marks = grid.union(each.cells for each in player.windups) if player.windups else grid.NOWHERE
    for npc in world.floor.npcs.values():
        if npc.windups:
            marks |= grid.union(each.cells for each in npc.windups)
        template = npc.template
        if template.boss:
            bosses[npc.cell] = template
        if (in_sight := grid.has(seen, npc.cell)) or detecting:
            npcs.append(_sighting(npc, in_sight))
        elif not template.boss:
            unseen.append(template)
    if len(npcs) > 1:
        npcs.sort(key=lambda npc: (not npc.in_sight, grid.squared_distance(npc.cell, player.cell)))
    return _Company(tuple(npcs), bosses, tuple(unseen), marks)


def _threats(world: World, known: Cells) -> tuple[Threat, ...]:
    player = world.player
    return tuple(
        Threat(each.cells & known, max(1, each.turns * delay(user.speed) // delay(player.speed)))
        for user in world.actors
        for each in user.windups
        if each.cells & known
        and targeting.can_affect(world.content.effect[each.effect], user, player)
    )


def build_view(world: World) -> View:
    """Returns all that the player knows at this moment."""
    floor, player, outcome = world.floor, world.player, world.outcome
    terrain, memory, stats, cell = floor.terrain, floor.memory, player.stats, player.cell
    seen, outline = terrain.field_of_view(cell, stats.sight)
    if world.fog:
        known, open_cells, piles, tiles = memory.known, memory.open, memory.piles, memory.tiles
        chart = _remembered_chart(terrain, open_cells, memory.entered)
    else:
        outline = known = terrain.with_walls(open_cells := terrain.open)
        piles, tiles = floor.glimpses(open_cells), terrain.tiles.cells.copy()
        chart = _chart(
            terrain, open_cells, Dangers(terrain.secrets.pit_cells, terrain.secrets.hazards)
        )
    doubtful, untried, rooms, ups, downs, pits = chart

    npcs, bosses, unseen, marks = _company(world, seen, world.detects_all)

    score = stats.treasure + _SCORE_PER_FLOOR * (len(world.floors) - 1)
    max_hp = player.base_hp + stats.defence
    fields = (  # By position, since so many keywords are slow.
        world.turn,
        world.depth,
        not terrain.downs,
        score + _SCORE_FOR_WINNING if outcome and outcome.won else score,
        world.kills,
        outcome is not None,
        cell,
        max_hp - player.wounds if player.wounds < max_hp else 0,
        max_hp,
        stats.speed,
        player.kit,
        player.statuses.copy(),
        floor.piles.get(cell, ()),
        outline,
        doubtful,
        untried,
        known,
        open_cells,
        terrain.bedrock and terrain.bedrock & (known | grid.neighbourhood(cell)),
        rooms,
        ups,
        downs,
        pits,
        tiles,
        piles.copy(),
        npcs,
        bosses,
        unseen,
        marks and marks & known,
        stats,
        player.cooldowns.copy(),
        tuple(each.effect for each in player.windups) if player.windups else (),
        world.content.region[floor.region],
        world.content,
        _threats(world, known) if marks else (),
    )
    return View(*fields)
