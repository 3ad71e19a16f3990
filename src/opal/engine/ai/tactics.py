"""When an NPC that sees the player would gain by using its effect."""

from collections.abc import Callable

from opal.content.templates import Effect
from opal.core import grid, sight
from opal.engine.model.actors import Npc, Status
from opal.engine.model.kit import BASE_SIGHT
from opal.engine.model.world import World
from opal.engine.steps.effects import beside_player, flight, neediest, wants_to_flee


def _in_range(world: World, npc: Npc) -> bool:
    """NPCs see any distance, but strike from no farther than a player with no light can see."""
    return sight.within(BASE_SIGHT, *grid.offset(npc.cell, world.player.cell))


def _has_shot(world: World, npc: Npc) -> bool:
    here = world.player.cell
    return _in_range(world, npc) and flight(world, npc.cell, here)[-1] == here


def _shot_beats_blow(world: World, npc: Npc) -> bool:
    return grid.distance(npc.cell, world.player.cell) > 1 and _has_shot(world, npc)


def _blink_helps(world: World, npc: Npc) -> bool:
    steps = grid.distance(npc.cell, world.player.cell)
    if wants_to_flee(npc):
        return steps <= 1
    return steps > 2 and _in_range(world, npc) and bool(beside_player(world))


def _alarm_helps(world: World, npc: Npc) -> bool:
    others = (other for other in world.floor.npcs.values() if other is not npc)
    return _in_range(world, npc) and any(not other.trail and not other.asleep for other in others)


def _dig_helps(world: World, npc: Npc) -> bool:
    walls = grid.around(grid.only(world.player.cell), 1) & world.floor.terrain.rock
    return _in_range(world, npc) and bool(walls)


def _has_shot_unless(status: Status) -> Callable[[World, Npc], bool]:
    return lambda world, npc: status not in world.player.statuses and _has_shot(world, npc)


HELPS: dict[Effect, Callable[[World, Npc], bool]] = {
    Effect.BLAST: _has_shot,
    Effect.BOLT: _shot_beats_blow,
    Effect.DETECT: lambda _, npc: Status.DETECTING not in npc.statuses,
    Effect.DIG: _dig_helps,
    Effect.HASTE: lambda _, npc: Status.HASTED not in npc.statuses,
    Effect.HEAL: lambda world, npc: neediest(world, npc).wounds > 0,
    Effect.MAP: _alarm_helps,
    Effect.SLEEP: _has_shot_unless(Status.WAKEFUL),
    Effect.SLOW: _has_shot_unless(Status.SLOWED),
    Effect.TELEPORT: _blink_helps,
}
