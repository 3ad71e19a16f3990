"""All that the player knows. Screens, explore and the bot read this and never the world."""

from collections.abc import Mapping
from dataclasses import dataclass

from opal.content.templates import NpcTemplate
from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.engine.actors import Npc, Status
from opal.engine.floor import Floor, Glimpse
from opal.engine.items import Item
from opal.engine.kit import Kit
from opal.engine.world import World

_SCORE_PER_FLOOR = 100
_SCORE_FOR_WINNING = 2000


@dataclass(frozen=True, slots=True)
class Sighting:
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


@dataclass(frozen=True, slots=True)
class Rumour:
    """Any other NPC on the floor. Only a boss gives away where it is."""

    template: NpcTemplate
    cell: Cell | None


@dataclass(frozen=True, slots=True)
class View:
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
    known: Cells  # Open or rock. The four sets below lie within it.
    open: Cells
    rooms: Cells
    ups: Cells
    downs: Cells
    piles: Mapping[Cell, Glimpse]
    npcs: tuple[Sighting, ...]  # Those in sight first, and the nearest first.
    rumours: tuple[Rumour, ...]

    @property
    def npcs_in_sight(self) -> list[Sighting]:
        return [npc for npc in self.npcs if npc.in_sight]

    @property
    def rock(self) -> Cells:
        return (self.known & ~self.open) | grid.EDGE


def _with_walls(floor: Floor, seen: Cells) -> Cells:
    """The open cells that are seen, and the rock that borders them."""
    seen &= floor.terrain.open
    return seen | grid.spread(seen) & floor.terrain.rock


def observe(world: World) -> None:
    """Commits what the player sees to memory."""
    floor, memory, seen = world.floor, world.floor.memory, world.sight
    floor.trodden |= grid.only(world.player.cell)
    memory.known |= _with_walls(floor, seen)
    memory.open |= seen & floor.terrain.open
    unseen = {cell: pile for cell, pile in memory.piles.items() if not grid.has(seen, cell)}
    memory.piles = unseen | floor.glimpses(seen)


def _sighting(npc: Npc, in_sight: bool) -> Sighting:
    return Sighting(
        npc.id,
        npc.template,
        npc.cell,
        npc.hp,
        npc.max_hp,
        npc.speed,
        npc.asleep,
        tuple(npc.statuses),
        in_sight,
    )


def view_of(world: World) -> View:
    floor, player, terrain = world.floor, world.player, world.floor.terrain
    seen = world.sight
    if world.fog:
        known, open_cells, piles = floor.memory.known, floor.memory.open, floor.memory.piles
    else:
        known, open_cells = grid.spread(terrain.open), terrain.open
        piles = floor.glimpses(open_cells)

    detecting = not world.fog or Status.DETECTING in player.statuses
    npcs, rumours = [], []
    for npc in floor.npcs.values():
        in_sight = grid.has(seen, npc.cell)
        if in_sight or detecting:
            npcs.append(_sighting(npc, in_sight))
        else:
            rumours.append(Rumour(npc.template, npc.cell if npc.template.boss else None))
    npcs.sort(key=lambda npc: (not npc.in_sight, grid.squared_distance(npc.cell, player.cell)))

    won = world.outcome is not None and world.outcome.won
    progress = _SCORE_PER_FLOOR * (len(world.floors) - 1) + _SCORE_FOR_WINNING * won
    return View(
        turn=world.turn,
        depth=world.depth,
        at_bottom=not terrain.downs,
        score=player.kit.stats.treasure + progress,
        kills=player.kills,
        cell=player.cell,
        hp=max(0, player.hp),
        max_hp=player.max_hp,
        speed=player.speed,
        kit=player.kit,
        statuses=dict(player.statuses),
        underfoot=floor.piles.get(player.cell, ()),
        in_sight=_with_walls(floor, seen) if world.fog else known,
        known=known,
        open=open_cells,
        rooms=open_cells & terrain.rooms,
        ups=open_cells & grid.set_of(terrain.ups),
        downs=open_cells & grid.set_of(terrain.downs),
        piles=piles,
        npcs=tuple(npcs),
        rumours=tuple(rumours),
    )
