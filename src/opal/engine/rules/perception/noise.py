"""The waking of sleepers: by the player's noise and light in a game with NOISE, or by chance."""

from opal.content.model.pack import Content
from opal.content.model.templates import BASE_SIGHT
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import within_steps
from opal.engine.model.actor import Actor
from opal.engine.model.map.terrain import TerrainLike
from opal.engine.model.stats import MAX_SIGHT, MOVE_NOISE, Stats
from opal.engine.model.world import World
from opal.engine.rules import statuses

WAKING_DISTANCE = 3  # In a game with no NOISE, within which a sleeper may wake by chance.
_WAKING_CHANCE = 1 / 4


def hearing_range(content: Content, stats: Stats, noise: int = MOVE_NOISE) -> int:
    """Returns how many steps away a sleeper hears the player, whose action adds some noise."""
    base = content.game.noise
    return min(MAX_SIGHT, max(0, (0 if base is None else base.least) + stats.noise + noise))


def light_range(stats: Stats) -> int:
    """Returns how far the player's light wakes a sleeper: as far as it adds to sight."""
    return max(0, stats.sight - BASE_SIGHT)


def waking_cells(terrain: TerrainLike, cell: Cell, hearing: int, light: int) -> Cells:
    """Returns the cells that a sound and a light in one cell reach, or from which they reach it."""
    heard = within_steps(grid.only(cell), grid.INTERIOR & ~terrain.blocks_air, hearing)
    return heard | sight.field_of_view(terrain.blocks_sight, cell, light) if light else heard


def wake_sleepers(world: World) -> None:
    """In a game with NOISE, wakes the sleepers that the player's last turn has disturbed."""
    player, noise, world.noise = world.player, world.noise, None
    if world.content.game.noise is None:
        return
    if not (dormant := [npc for npc in world.floor.npcs.values() if npc.dormant]):
        return
    hearing = 0 if noise is None else hearing_range(world.content, player.stats, noise)
    light = light_range(player.stats)
    near = grid.square(player.cell, max(hearing, light))
    if not (sleepers := [npc for npc in dormant if grid.has(near, npc.cell)]):
        return
    disturbed = waking_cells(world.floor.terrain, player.cell, hearing, light)
    for npc in sleepers:
        if grid.has(disturbed, npc.cell) and not npc.stats.asleep:
            statuses.wake(world, npc)
            npc.heard_noise = player.cell


def wake_by_chance(world: World, npc: Actor) -> None:
    """In a game with no NOISE, rolls whether a natural sleeper near the player wakes."""
    if world.content.game.noise is not None or npc.stats.asleep:
        return
    is_near = grid.distance(npc.cell, world.player.cell) <= WAKING_DISTANCE
    if is_near and world.rng.chance(_WAKING_CHANCE):
        statuses.wake(world, npc)
