"""The commands that move the player, attack by bumping, close a door, and wait."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import StoppableAction, StrikePattern, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Direction
from opal.engine.actions.command import Command, Situation, require_type
from opal.engine.events import Reason, Refused, Said
from opal.engine.model.actor import Actor, hostile
from opal.engine.model.inventory import Kit
from opal.engine.model.map.tiles import TileMap, tiles_at
from opal.engine.model.stats import MOVE_NOISE
from opal.engine.model.world import World
from opal.engine.rules import combat, movement, tile_events
from opal.engine.rules.perception import hiding


@dataclass(frozen=True)
class Rest(Command):
    """Let a turn pass."""

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return [cls()]

    def perform(self, world: World, situation: Situation) -> None:
        pass


@dataclass(frozen=True)
class Move(Command):
    """Step, swap places with an ally, or else attack the NPC or bump the tile in the way."""

    direction: Direction

    def __post_init__(self) -> None:
        require_type(self.direction, Direction)

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable["Move"]:
        return MOVES.values()

    def check(self, situation: Situation) -> Refused | None:
        if diagonal := situation.check_direction(self.direction):
            return diagonal
        player, terrain = situation.player, situation.terrain
        cell, stats = player.cell + self.direction.delta, player.stats
        if situation.npc_at and melee_target(situation, cell) is not None:
            return situation.check_free_to(StoppableAction.ATTACK)
        tile = None
        if grid.has(situation.blocked, cell):
            if not grid.has(movement.enterable_cells(terrain, stats.mobility), cell):
                return Refused(Reason.ROCK)
            tile = movement.blocking_tile(situation.tiles, stats.mobility, cell)
        ally = situation.npc_at.get(cell)
        if ally and not tile and not movement.can_swap(terrain, player, ally):
            return Refused(Reason.OCCUPIED)
        if stats.stops and (stopped := situation.check_free_to(StoppableAction.MOVE)):
            may_find_foe = situation.content.hides_npcs and not (tile or ally)
            return situation.check_free_to(StoppableAction.ATTACK) if may_find_foe else stopped
        return _check_bump(tile, situation.kit) if tile else None

    def perform(self, world: World, situation: Situation) -> None:
        """An ERRATIC player may stumble another way, and loses the turn if that is blocked."""
        world.noise = MOVE_NOISE
        if not movement.stumbles(world, world.player):
            self.perform_steadily(world, situation)
            return
        stumble = Move(world.rng.choice(world.moves.directions))
        if not stumble.check(situation):
            stumble.perform_steadily(world, situation)

    def perform_steadily(self, world: World, situation: Situation) -> None:
        """Attacks, bumps or walks in this direction, with no chance of a stumble."""
        player = world.player
        cell, mobility = player.cell + self.direction.delta, player.stats.mobility
        if (npc := world.floor.npc_at.get(cell)) and cell not in situation.npc_at:
            _meet_hidden_npc(world, npc, situation)
        elif (target := melee_target(situation, cell)) is not None:
            combat.melee_attack(world, player, world.floor.npc_at[target])
        elif not player.stats.can_move:
            world.tell(Said("You can't move, and strike only air."))
        elif tile := movement.blocking_tile(situation.tiles, mobility, cell):
            tile_events.bump(world, player, cell, tile)
        else:
            movement.walk(world, player, cell)


MOVES = {direction.delta: Move(direction) for direction in Direction}


def _meet_hidden_npc(world: World, npc: Actor, situation: Situation) -> None:
    """Spends the player's move on an NPC that they didn't know was there."""
    if npc.disguise:
        hiding.unmask(world, npc)
    elif situation.check_free_to(StoppableAction.ATTACK):
        world.tell(Said("Something is in the way."))
    else:
        combat.melee_attack(world, world.player, npc)


def melee_target(situation: Situation, cell: Cell) -> Cell | None:
    """Returns the cell of the foe that a move into a neighbouring cell would attack, if any.

    A weapon with REACH attacks a foe in sight in the cell beyond, unless a tile stops shots.
    """
    player, terrain = situation.player, situation.terrain
    if npc := situation.npc_at.get(cell):
        return cell if hostile(player, npc) else None
    beyond = cell + (cell - player.cell)
    if not (npc := situation.npc_at.get(beyond)):
        return None
    has_reach = StrikePattern.REACH in player.stats.strikes
    if not has_reach or situation.check_free_to(StoppableAction.ATTACK):
        return None
    is_clear = not grid.has(terrain.blocks_shot & terrain.open, cell)
    is_seen = grid.has(situation.cells_in_sight(), beyond)
    return beyond if is_clear and is_seen and combat.is_valid_target(player, npc) else None


def _check_bump(tile: TileTemplate, kit: Kit) -> Refused | None:
    if TileTriggerEvent.BUMP not in tile.triggers_by_event:
        return Refused(Reason.BLOCKED, tile)
    return Refused(Reason.LOCKED, tile) if tile.needs and not kit.find(tile.needs) else None


@dataclass(frozen=True)
class Close(Command):
    """Shut a door, or any other tile with an ON CLOSE trigger, in the next cell."""

    direction: Direction

    def __post_init__(self) -> None:
        require_type(self.direction, Direction)

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        doors = [cells for tile, cells in situation.tiles.items() if _is_closable(tile)]
        if not doors:
            return ()
        return map(cls, grid.directions_into(grid.union(doors), situation.player.cell))

    def check(self, situation: Situation) -> Refused | None:
        if diagonal := situation.check_direction(self.direction):
            return diagonal
        if stopped := situation.check_free_to(StoppableAction.USE):
            return stopped
        cell = situation.player.cell + self.direction.delta
        if not (tile := _closable_at(situation.tiles, cell)):
            return Refused(Reason.NOTHING_TO_CLOSE)
        if cell in situation.npc_at or cell in situation.piles:
            return Refused(Reason.IN_THE_WAY, tile)
        return None

    def perform(self, world: World, situation: Situation) -> None:
        cell = world.player.cell + self.direction.delta
        if tile := _closable_at(situation.tiles, cell):
            tile_events.queue_use(world, world.player, TileTriggerEvent.CLOSE, tile, cell)


def _is_closable(tile: TileTemplate) -> bool:
    return TileTriggerEvent.CLOSE in tile.triggers_by_event


def _closable_at(tiles: TileMap, cell: Cell) -> TileTemplate | None:
    return next(filter(_is_closable, tiles_at(tiles, cell)), None)
