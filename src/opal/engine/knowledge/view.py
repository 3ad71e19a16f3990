"""All that the player knows. Screens, explore and the bot read this and never the world."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from opal.content.pack import Content
from opal.content.templates import ActorTemplate, RegionTemplate, TileTemplate
from opal.content.words import PLAYER_SIDE, Blocked, Contact, Strike
from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.recall import recall_last
from opal.engine.commands import Command
from opal.engine.events import Noticed
from opal.engine.knowledge import legality
from opal.engine.model.actors import PLAYER_ID, Actor
from opal.engine.model.floor import Glimpse
from opal.engine.model.items import Item
from opal.engine.model.kit import Kit
from opal.engine.model.scheduler import delay
from opal.engine.model.secrets import Dangers
from opal.engine.model.stats import Stats, stats_of
from opal.engine.model.terrain import Terrain
from opal.engine.model.tiles import TileMap, blocking, tiles_at
from opal.engine.model.world import World
from opal.engine.rules import noise
from opal.engine.steps import aims
from opal.engine.steps.tile_nature import Lie, lie_of

_SCORE_PER_FLOOR = 100
_SCORE_FOR_WINNING = 2000
_lie_of = recall_last(lie_of)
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
    readying: str = ""  # The effect that it is winding up.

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
        armed = self.template.effects or self.stats.hooks or self.stats.damage.most > 0
        return not armed or self.peaceful

    @property
    def unaware(self) -> bool:
        """Always False: the player can't tell, so estimates take any awake to be on the trail."""
        return False


class Threat(NamedTuple):
    """The marked cells of one effect that would touch the player."""

    cells: Cells
    moves: int  # That the player has before it lands, at the present speeds.


class View(NamedTuple):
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
    last_seen: TileMap  # With the air, which is not shown out of sight but is still walked round.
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
            template=self.stats.body.template,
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
        return stats_of(self.content, self.stats.body, kit, ())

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

    def struck_by(self, step: Cell) -> list[Sighting]:
        """Returns the NPC, if any, at which a move toward a neighbouring cell would be a blow."""
        if found := [npc for npc in self.npcs if npc.cell == step]:
            return [npc for npc in found if not npc.ally]
        if Strike.REACH not in self.stats.strikes or grid.has(self.blocks_shot & self.open, step):
            return []
        beyond = 2 * step - self.cell
        return [npc for npc in self.npcs_in_sight if npc.cell == beyond and not npc.peaceful]

    def is_open(self, cell: Cell) -> bool:
        """Says whether the player knows that a cell can be walked on, if only through a door."""
        lie = self.lie
        return grid.is_interior(cell) and grid.has(self.open & ~(lie.walls | lie.locks), cell)

    def tiles_at(self, cell: Cell) -> list[TileTemplate]:
        """Returns the tiles that are known to be in a cell, with that on the ground first."""
        return tiles_at(self.tiles, cell) if grid.is_interior(cell) else []

    @property
    def tiles(self) -> TileMap:
        """The tiles on the ground as last seen, and those in the air that are in sight."""
        return _shown(self.last_seen, self.in_sight) if _has_air(self.last_seen) else self.last_seen

    @property
    def lie(self) -> Lie:
        """What the tiles, as they were last seen, mean to the player."""
        return _lie_of(self.content, self.last_seen, self.stats)

    @property
    def perils(self) -> Cells:
        """The cells in sight in which it would hurt to stay, now or very soon."""
        lingering = (c for t, c in self.tiles.items() if t.airborne or Contact.STAND in t.on)
        return grid.union(lingering) & self.in_sight & self.lie.harm

    @property
    def blocks_sight(self) -> Cells:
        return self.rock | blocking(self.tiles, Blocked.SIGHT) if self.last_seen else self.rock

    @property
    def blocks_air(self) -> Cells:
        return self.rock | blocking(self.tiles, Blocked.AIR)

    def waking(self, sleeper: Sighting) -> Cells:
        """Returns the known cells in which a step would wake a sleeper, if the game has NOISE."""
        if self.content.game.noise is None or not sleeper.asleep or sleeper.stats.asleep:
            return grid.NOWHERE
        steps, light = noise.earshot(self.content, self.stats), noise.glare(self.stats)
        return noise.rousing(self, sleeper.cell, steps, light) & self.open

    @property
    def blocks_shot(self) -> Cells:
        return self.rock | blocking(self.tiles, Blocked.SHOT) if self.last_seen else self.rock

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


def checked(view: View) -> View:
    """Returns what a program gave as a view, or raises TypeError."""
    if not isinstance(view, View):
        raise TypeError(f"this takes a view, such as game.view, not {view!r:.60}")
    return view


def observe(world: World) -> None:
    """Commits what the player sees to memory."""
    floor, player = world.floor, world.player
    seen, _ = floor.terrain.scene(player.cell, player.stats.sight)
    if player.cell in floor.piles:
        floor.tread(player.cell)
    if not floor.holds_news(seen):
        return
    floor.remember(seen)
    floor.terrain.noted |= seen
    for tile, cells in floor.memory.tiles.items():
        if cells & seen and tile.rank not in world.met_tiles:
            world.met_tiles.append(tile.rank)
            world.tell(Noticed(tile))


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


def _chart(terrain: Terrain, open_cells: Cells, dangers: Dangers) -> _Chart:
    pits, doubtful, untried = dangers
    parts = untried, terrain.rooms, _stairs(terrain.ups), _stairs(terrain.downs), pits
    return _Chart(doubtful and doubtful & grid.spread(open_cells), *map(open_cells.__and__, parts))


@recall_last
def _remembered_chart(terrain: Terrain, open_cells: Cells, entered: frozenset[int]) -> _Chart:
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
        if each.cells & known and aims.touches(world.content.effect[each.effect], user, player)
    )


def view_of(world: World) -> View:
    """Returns all that the player knows at this moment."""
    floor, player, outcome = world.floor, world.player, world.outcome
    terrain, memory, stats, cell = floor.terrain, floor.memory, player.stats, player.cell
    seen, outline = terrain.scene(cell, stats.sight)
    if world.fog:
        known, open_cells, piles, tiles = memory.known, memory.open, memory.piles, memory.tiles
        chart = _remembered_chart(terrain, open_cells, memory.entered)
    else:
        outline = known = terrain.with_walls(open_cells := terrain.open)
        piles, tiles = floor.glimpses(open_cells), terrain.tiles.cells.copy()
        chart = _chart(terrain, open_cells, Dangers(terrain.secrets.drops, terrain.secrets.hazards))
    doubtful, untried, rooms, ups, downs, pits = chart

    npcs: tuple[Sighting, ...] = ()
    bosses: Mapping[Cell, ActorTemplate] = {}
    unseen, marks = floor.muster.hidden, grid.NOWHERE
    detecting = world.detects_all
    if unseen is None or detecting or player.windups or grid.meets(seen, floor.npc_at):
        npcs, bosses, unseen, marks = _company(world, seen, detecting)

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
        terrain.bedrock and terrain.bedrock & (known | grid.beside(cell)),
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
    return tuple.__new__(View, fields)
