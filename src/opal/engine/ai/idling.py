"""A short cut through the turns in which nothing is at stake, as is so for most.

It does just what `act` and the tiles would, so a game is the same without it.
"""

from opal.content.model.vocabulary import PLAYER_SIDE, Ability
from opal.core.geometry import grid
from opal.engine.ai import movement
from opal.engine.ai.behaviour import rivals
from opal.engine.model.actor import PLAYER_ID
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.rules.noise import WAKING_DISTANCE
from opal.engine.rules.stepping import ERRATIC_CHANCE

_ERRATIC, _SMART = Ability.ERRATIC, Ability.SMART  # Looking up an enum's member is slow.


def skip_idlers(world: World, actor_id: int) -> tuple[int, bool]:
    """Plays turns for as long as they are of sleepers, strays that have no foe, or tiles at rest.

    Returns whose turn it then is, and whether that one has acted already, and set something off.
    """
    floor, player = world.floor, world.player
    npcs, scheduler, terrain = floor.npcs, floor.scheduler, floor.terrain
    sees_player, feuding = terrain.line_of_sight[player.cell], floor.npc_index.feuding
    while actor_id != PLAYER_ID:
        if actor_id == TILES_ID:
            if not floor.tiles_only_wait(player.cell):
                break
            terrain.tiles.clock += 1
            world.acting, actor_id = None, scheduler.pass_tiles()
            continue
        npc, effort = npcs[actor_id], 1
        stats = npc.stats
        if not stats.placid or npc.cooldowns or npc.windups or npc.summoned:
            break
        if npc.dormant:
            by_chance = world.content.game.noise is None
            if by_chance and grid.distance(npc.cell, player.cell) <= WAKING_DISTANCE:
                break
        elif (
            npc.tracking_turns
            or npc.heard_noise is not None
            or sees_player[npc.cell]
            or (_SMART in stats.abilities and grid.has(terrain.near_active_tiles, npc.cell))
            or (feuding and (npc.side == PLAYER_SIDE or rivals(world, npc)))
        ):
            break
        elif _ERRATIC in stats.abilities and world.rng.chance(ERRATIC_CHANCE):
            movement.wander(world, npc, player)
            if world.pending:
                return actor_id, True
            effort, world.move_cost = world.move_cost, 1
            sees_player = terrain.line_of_sight[player.cell]  # It may have dug.
        world.acting, actor_id = actor_id, scheduler.pass_turn(actor_id, stats.speed, effort)
    return actor_id, False
