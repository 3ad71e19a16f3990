"""All that the player knows. Screens, explore and the bot read this and never the world."""

from collections.abc import Mapping
from typing import NamedTuple

from opal.content.templates import NpcTemplate
from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.engine.model.actors import Npc, Status
from opal.engine.model.floor import Glimpse
from opal.engine.model.items import Item
from opal.engine.model.kit import Kit
from opal.engine.model.lair import dangers
from opal.engine.model.world import World

_SCORE_PER_FLOOR = 100
_SCORE_FOR_WINNING = 2000


class Sighting(NamedTuple):
    """An NPC that is in sight or detected."""

    id: int
    template: NpcTemplate
    cell: Cell
    hp: int
    max_hp: int
    speed: int
    asleep: bool
    statuses: tuple[Status, ...]
    in_sight: bool

    @property
    def harmless(self) -> bool:
        return self.template.damage.most <= 0 and self.template.effect is None


class View(NamedTuple):
    """One moment of a game. It stays as it is when the game goes on."""

    turn: int
    depth: int
    at_bottom: bool
    score: int
    kills: int

    cell: Cell
    hp: int
    max_hp: int
    speed: int
    kit: Kit
    statuses: Mapping[Status, int]
    underfoot: tuple[Item, ...]

    in_sight: Cells
    doubtful: Cells  # In a lair, the edges of caves that hints haven't proved safe.
    untried: Cells  # In a lair, what has been seen of safe caves not yet entered.
    known: Cells  # Open or rock. The five sets below lie within it.
    open: Cells
    rooms: Cells
    ups: Cells
    downs: Cells
    pits: Cells
    piles: Mapping[Cell, Glimpse]
    npcs: tuple[Sighting, ...]  # Those in sight first, and the nearest first.
    bosses: Mapping[Cell, NpcTemplate]  # Seen or not: a boss always gives away where it is.
    unseen: tuple[NpcTemplate, ...]  # The NPCs of this floor that are in neither of those.

    @property
    def npcs_in_sight(self) -> list[Sighting]:
        return [npc for npc in self.npcs if npc.in_sight]

    @property
    def stairs_down(self) -> list[Cell]:
        return grid.members(self.downs)

    @property
    def stairs_up(self) -> list[Cell]:
        return grid.members(self.ups)

    def is_open(self, cell: Cell) -> bool:
        """Whether the player knows that a cell can be walked on."""
        return grid.is_interior(cell) and grid.has(self.open, cell)

    @property
    def rock(self) -> Cells:
        return (self.known & ~self.open) | grid.EDGE


def observe(world: World) -> None:
    """Commits what the player sees to memory."""
    world.floor.tread(world.player.cell)
    world.floor.remember(world.sight)


def _sighting(npc: Npc, in_sight: bool) -> Sighting:
    conditions = npc.asleep, tuple(npc.statuses), in_sight
    return Sighting(npc.id, npc.template, npc.cell, npc.hp, npc.max_hp, npc.speed, *conditions)


def view_of(world: World) -> View:
    floor, player, terrain = world.floor, world.player, world.floor.terrain
    seen = world.sight
    if world.fog:
        known, open_cells, piles = floor.memory.known, floor.memory.open, floor.memory.piles
    else:
        known, open_cells = terrain.with_walls(terrain.open), terrain.open
        piles = floor.glimpses(open_cells)

    pits = doubtful = untried = 0
    if lair := terrain.lair:
        if world.fog:
            pits, doubtful, untried = dangers(lair, floor.memory.caves)
        else:
            pits, doubtful = terrain.pits, lair.hazards
        doubtful &= grid.spread(open_cells)

    detecting = not world.fog or Status.DETECTING in player.statuses
    npcs, bosses, unseen = [], {}, []
    for npc in floor.npcs.values():
        if npc.template.boss:
            bosses[npc.cell] = npc.template
        if (in_sight := grid.has(seen, npc.cell)) or detecting:
            npcs.append(_sighting(npc, in_sight))
        elif not npc.template.boss:
            unseen.append(npc.template)
    if len(npcs) > 1:
        npcs.sort(key=lambda npc: (not npc.in_sight, grid.squared_distance(npc.cell, player.cell)))

    won = world.outcome is not None and world.outcome.won
    progress = _SCORE_PER_FLOOR * (len(world.floors) - 1) + _SCORE_FOR_WINNING * won
    max_hp = player.max_hp
    return View(
        turn=world.turn,
        depth=world.depth,
        at_bottom=not terrain.downs,
        score=player.kit.stats.treasure + progress,
        kills=player.kills,
        cell=player.cell,
        hp=max(0, max_hp - player.wounds),
        max_hp=max_hp,
        speed=player.speed,
        kit=player.kit,
        statuses=dict(player.statuses),
        underfoot=floor.piles.get(player.cell, ()),
        in_sight=terrain.with_walls(seen) if world.fog else known,
        doubtful=doubtful,
        untried=open_cells & untried,
        known=known,
        open=open_cells,
        rooms=open_cells & terrain.rooms,
        ups=open_cells & grid.set_of(terrain.ups),
        downs=open_cells & grid.set_of(terrain.downs),
        pits=open_cells & pits,
        piles=dict(piles),
        npcs=tuple(npcs),
        bosses=bosses,
        unseen=tuple(unseen),
    )
