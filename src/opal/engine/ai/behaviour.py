"""What an NPC does with its turn."""

from opal.content.model.vocabulary import PLAYER_SIDE, Ability, StoppableAction
from opal.core.geometry import grid, sight
from opal.engine.ai import movement
from opal.engine.ai.effect_choice import try_effects
from opal.engine.model.actor import Actor, flees, hostile
from opal.engine.model.world import World
from opal.engine.rules.combat import is_valid_target
from opal.engine.rules.damage import TRACKING_TURNS
from opal.engine.rules.noise import WAKING_DISTANCE
from opal.engine.rules.statuses import wake
from opal.engine.rules.stepping import ERRATIC_CHANCE
from opal.engine.rules.triggers import notice_foe

_WAKING_CHANCE = 1 / 4
_QUARREL_DISTANCE = 8  # Within which an NPC goes for another.
_HEEL = 2  # How near an ally keeps to the player.
_TOO_NEAR, _NEAR_ENOUGH = 2, 4  # For a skirmisher.
_PARTING_BLOW = 1 / 2

# Every NPC asks about these on every turn, and looking up an enum's member is slow.
_CALM, _ERRATIC, _SMART, _USE = Ability.CALM, Ability.ERRATIC, Ability.SMART, StoppableAction.USE
_WARY = frozenset({Ability.FLEE, Ability.SKIRMISH, Ability.TIMID})


def take_turn(world: World, npc: Actor) -> None:
    """Plays one turn of an NPC. One that is winding up an effect does nothing else."""
    stats = npc.stats
    if npc.dormant or stats.asleep:
        if world.content.game.noise is None and not stats.asleep:
            _stir(world, npc)
        return
    if npc.windups:
        return
    abilities, player = stats.abilities, world.player
    sees = world.floor.terrain.line_of_sight[player.cell][npc.cell]
    knows = sees or movement.senses_player(npc)
    if sees and _SMART in abilities:
        npc.tracking_turns = max(npc.tracking_turns - 1, TRACKING_TURNS)
    elif npc.tracking_turns:
        npc.tracking_turns -= 1
    foe = player if knows else None
    if _CALM in abilities and npc.calm:
        foe = None
    elif world.floor.npc_index.feuding:
        foe = _choose_foe(world, npc, foe, sees)
        sees = sees or foe is not player

    if (
        _SMART in abilities
        and world.floor.terrain.tiles.cells
        and movement.leave_danger(world, npc, foe)
    ):
        return
    if foe and sees:
        if not npc.alert:
            notice_foe(world, npc)
        if npc.template.effects and _USE not in stats.stops and try_effects(world, npc, foe):
            return
    if _ERRATIC in abilities and world.rng.chance(ERRATIC_CHANCE):
        movement.wander(world, npc, foe or player)
    elif foe:
        npc.heard_noise = None
        if abilities.isdisjoint(_WARY) or not _keeps_away(world, npc, foe, sees):
            movement.chase(world, npc, foe, sees)
    elif npc.side == PLAYER_SIDE:
        if grid.distance(npc.cell, player.cell) > _HEEL:
            movement.go_to(world, npc, player.cell)
    elif npc.heard_noise is not None and not movement.go_to(world, npc, npc.heard_noise):
        npc.heard_noise = None


def _stir(world: World, npc: Actor) -> None:
    """In a game with no NOISE, a sleeper wakes by chance."""
    near = grid.distance(npc.cell, world.player.cell) <= WAKING_DISTANCE
    if near and world.rng.chance(_WAKING_CHANCE):
        wake(world, npc)


def _choose_foe(world: World, npc: Actor, player: Actor | None, sees: bool) -> Actor | None:
    """Picks the nearest foe in view, or else the player if it knows where they are."""
    if player and not hostile(npc, player):
        player = None
    if not (foes := rivals(world, npc)):
        return player
    foes[:0] = [player] if player and sees else []
    return min(foes, key=lambda foe: grid.distance(npc.cell, foe.cell))


def rivals(world: World, npc: Actor) -> list[Actor]:
    """Returns the other NPCs that one would go for."""
    floor, here, side = world.floor, npc.cell, npc.side
    return [
        other
        for other in floor.npc_index.foes_of[side]
        if floor.terrain.line_of_sight[here][other.cell]
        if grid.distance(here, other.cell) <= _QUARREL_DISTANCE and is_valid_target(npc, other)
    ]


def _keeps_away(world: World, npc: Actor, foe: Actor, sees: bool) -> bool:
    """Has a wary NPC back off or hold its ground, and says whether it did. Cornered, it fights."""
    abilities, steps = npc.stats.abilities, grid.distance(npc.cell, foe.cell)
    if flees(npc):
        return movement.retreat(world, npc, foe) or steps > 1
    if Ability.SKIRMISH not in abilities or not sees:
        return False
    if steps == 1 and world.rng.chance(_PARTING_BLOW):
        return False
    if not npc.template.effects:  # With nothing to throw, it darts in and out.
        return steps == 1 and movement.retreat(world, npc, foe)
    if steps <= _TOO_NEAR:
        return movement.retreat(world, npc, foe) or steps > 1
    return sight.in_circle(_NEAR_ENOUGH, *grid.offset(npc.cell, foe.cell))
