"""What wakes a sleeper in a game that has NOISE: the player's steps, blows and lamp."""

from typing import Protocol

from opal.content.model.pack import Content
from opal.core.cache import recall_last
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import within_steps
from opal.engine.model.stats import BASE_SIGHT, MAX_SIGHT, MOVE_NOISE, Stats
from opal.engine.model.world import World
from opal.engine.rules.statuses import wake

WAKING_DISTANCE = 3  # In a game with no NOISE, within which a sleeper may wake by chance.


class Walls(Protocol):
    """What stops sound and light: on the terrain itself, or as far as the player knows."""

    @property
    def blocks_air(self) -> Cells: ...
    @property
    def blocks_sight(self) -> Cells: ...


def hearing_range(content: Content, stats: Stats, racket: int = MOVE_NOISE) -> int:
    """Returns how many steps away a sleeper hears the player."""
    usual = content.game.noise
    return min(MAX_SIGHT, max(0, (usual.least if usual else 0) + stats.noise + racket))


def light_range(stats: Stats) -> int:
    """Returns how far the player's light wakes a sleeper: as far as it adds to sight."""
    return max(0, stats.sight - BASE_SIGHT)


def waking_cells(walls: Walls, cell: Cell, steps: int, light: int) -> Cells:
    """Returns where a sound and a light in a cell reach, which is also whence they reach it."""
    heard = within_steps(grid.only(cell), grid.INTERIOR & ~walls.blocks_air, steps)
    return heard | sight.field_of_view(walls.blocks_sight, cell, light) if light else heard


@recall_last
def _disturbance(content: Content, stats: Stats, racket: int | None) -> tuple[int, int, int]:
    """Returns how far the player is heard, how far their light wakes, and the greater of those."""
    steps = 0 if racket is None else hearing_range(content, stats, racket)
    return steps, light_range(stats), max(steps, light_range(stats))


def wake_sleepers(world: World) -> None:
    """Wakes those whom the turn that the player has just taken disturbs."""
    player, racket, world.noise = world.player, world.noise, None
    if not (sleepers := world.floor.npc_index.sleepers):
        return
    steps, light, reach = _disturbance(world.content, player.stats, racket)
    near, roused = grid.square(player.cell, reach), grid.NOWHERE
    for npc in sleepers:
        if npc.dormant and grid.has(near, npc.cell) and not npc.stats.asleep:
            roused = roused or waking_cells(world.floor.terrain, player.cell, steps, light)
            if grid.has(roused, npc.cell):
                wake(world, npc)
                npc.heard_noise = player.cell
