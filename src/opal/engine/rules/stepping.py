"""What a movement key does: a step, a blow, a bump, or a change of places with an ally."""

import contextlib
from collections.abc import Callable
from functools import partial

from opal.content.model.vocabulary import Ability, StoppableAction, StrikePattern
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Direction
from opal.engine.events import Reason, RefusedError
from opal.engine.model.actor import Actor, hostile
from opal.engine.model.stats import MOVE_NOISE
from opal.engine.model.terrain import BORDER
from opal.engine.model.world import World
from opal.engine.rules import movement, tile_events
from opal.engine.rules.combat import is_valid_target, melee_attack

ERRATIC_CHANCE = 1 / 2
_ERRATIC, _MOVE = Ability.ERRATIC, StoppableAction.MOVE  # Looking up an enum's member is slow.


def require_free_to(actor: Actor, deed: StoppableAction) -> None:
    """Refuses a command that a status stops."""
    if deed in actor.stats.stops:
        raise RefusedError(Reason.STOPPED)


def step(world: World, direction: Direction) -> None:
    """Moves the player. A stumble in a direction that allows nothing loses the turn."""
    deed = deed_for(world, direction)
    world.noise = MOVE_NOISE
    if _ERRATIC in world.player.stats.abilities and world.rng.chance(ERRATIC_CHANCE):
        with contextlib.suppress(RefusedError):
            deed_for(world, world.rng.choice([*Direction]))()
    else:
        deed()


def deed_for(world: World, direction: Direction) -> Callable[[], object]:
    """Returns what a move in a direction would do, or refuses it."""
    player, cell = world.player, world.player.cell + direction.delta
    npc = world.floor.npc_at.get(cell)
    if npc is None and player.stats.strikes:
        npc = _within_reach(world, cell, direction)
    if npc and hostile(player, npc):
        require_free_to(player, StoppableAction.ATTACK)
        return partial(melee_attack, world, player, npc)
    gait, hardness = player.stats.mobility, world.floor.terrain.hardness[cell]
    if hardness and (hardness == BORDER or not (gait.passes or gait.tunnels)):
        raise RefusedError(Reason.ROCK)
    tile = tile_events.obstacle_at(world, player, cell)
    if npc and not tile and not movement.can_swap(world, player, npc):
        raise RefusedError(Reason.OCCUPIED)
    if player.stats.stops:
        require_free_to(player, _MOVE)
    if tile:
        if reason := tile_events.resistance(tile, player.kit):
            raise RefusedError(reason, tile)
        return partial(tile_events.bump, world, player, cell, tile)
    return partial(movement.walk, world, player, cell)


def _within_reach(world: World, cell: Cell, direction: Direction) -> Actor | None:
    stats = world.player.stats
    if StrikePattern.REACH not in stats.strikes or StoppableAction.ATTACK in stats.stops:
        return None
    terrain, npc = world.floor.terrain, world.floor.npc_at.get(cell + direction.delta)
    if grid.has(terrain.blocks_shot & terrain.open, cell):
        return None
    return (
        npc
        if npc and is_valid_target(world.player, npc) and grid.has(world.sight, npc.cell)
        else None
    )


def close(world: World, direction: Direction) -> None:
    """Shuts what is in the next cell."""
    require_free_to(world.player, StoppableAction.USE)
    tile_events.close(world, world.player.cell + direction.delta)
