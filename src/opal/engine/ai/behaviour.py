"""An NPC's turn: it wakes, picks a foe, and uses an effect, attacks, flees or follows."""

from opal.content.model.vocabulary import PLAYER_SIDE, Ability
from opal.core.geometry import grid, sight
from opal.engine.ai.effect_choice import try_effects
from opal.engine.ai.movement import chase, go_to, leave_danger, retreat, wander
from opal.engine.model.actor import Actor, effects_of, flees, hostile
from opal.engine.model.world import World
from opal.engine.rules.damage import TRACKING_TURNS
from opal.engine.rules.movement import stumbles
from opal.engine.rules.perception import noise
from opal.engine.rules.triggers import notice_foe

_NPC_FOE_RANGE = 8  # Within which an NPC goes for another NPC.
_FOLLOW_DISTANCE = 2  # How near an ally keeps to the player.
_SKIRMISH_MIN_RANGE, _SKIRMISH_MAX_RANGE = 2, 4
_SKIRMISH_MELEE_CHANCE = 1 / 2


def take_turn(world: World, npc: Actor) -> None:
    """Plays one turn of an NPC. One that is winding up an effect does nothing else."""
    if npc.asleep:
        noise.wake_by_chance(world, npc)
        return
    if npc.windups:
        return
    player, terrain = world.player, world.floor.terrain
    is_smart = Ability.SMART in npc.stats.abilities
    sees_player = sight.in_line(terrain.blocks_sight, npc.cell, player.cell)
    foe = _choose_foe(world, npc, sees_player)
    if sees_player and is_smart:
        npc.tracking_turns = max(npc.tracking_turns - 1, TRACKING_TURNS)
    elif npc.tracking_turns:
        npc.tracking_turns -= 1

    if is_smart and leave_danger(world, npc, foe):
        return
    sees_foe = sees_player or foe is not player
    if foe and sees_foe:
        notice_foe(world, npc)
        if try_effects(world, npc, foe):
            return
    if stumbles(world, npc):
        wander(world, npc, foe or player)
    elif foe:
        npc.heard_noise = None
        if not _keep_distance(world, npc, foe, sees_foe):
            chase(world, npc, foe, sees_foe)
    elif npc.side == PLAYER_SIDE:
        if grid.distance(npc.cell, player.cell) > _FOLLOW_DISTANCE:
            go_to(world, npc, player.cell)
    elif npc.heard_noise is not None and not go_to(world, npc, npc.heard_noise):
        npc.heard_noise = None


def _choose_foe(world: World, npc: Actor, sees_player: bool) -> Actor | None:
    """Picks the nearest foe in sight, or else the player if the NPC knows where they are."""
    walls, player = world.floor.terrain.blocks_sight, world.player
    knows_player, npc_foes = sees_player or npc.senses_player, world.floor.foes_of(npc.side)
    if not (knows_player or npc_foes) or npc.calm:
        return None
    hunts_player = knows_player and hostile(npc, player)
    foes = [player] if hunts_player and sees_player else []
    for other in npc_foes:
        if grid.distance(npc.cell, other.cell) > _NPC_FOE_RANGE:
            continue
        is_known = not (other.disguise or (npc.side == PLAYER_SIDE and world.is_concealed(other)))
        if is_known and not other.calm and sight.in_line(walls, npc.cell, other.cell):
            foes.append(other)
    if not foes:
        return player if hunts_player else None
    return min(foes, key=lambda foe: world.moves.distance(npc.cell, foe.cell))


def _keep_distance(world: World, npc: Actor, foe: Actor, sees_foe: bool) -> bool:
    """Has an NPC that flees or skirmishes back off or stay put, and says whether it did.

    One that is cornered fights.
    """
    distance = world.moves.distance(npc.cell, foe.cell)
    if flees(npc):
        return retreat(world, npc, foe) or distance > 1
    if Ability.SKIRMISH not in npc.stats.abilities or not sees_foe:
        return False
    if distance == 1 and world.rng.chance(_SKIRMISH_MELEE_CHANCE):
        return False
    if not effects_of(npc):  # With no ranged attack, it darts in and out.
        return distance == 1 and retreat(world, npc, foe)
    if distance <= _SKIRMISH_MIN_RANGE:
        return retreat(world, npc, foe) or distance > 1
    return sight.in_circle(_SKIRMISH_MAX_RANGE, *grid.offset(npc.cell, foe.cell))
