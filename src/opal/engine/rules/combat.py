"""Blows, wounds, healing and death."""

from collections.abc import Iterable

from opal.content.templates import Effect
from opal.core.dice import Dice
from opal.core.rng import Rng
from opal.engine.events import Attacked, Handled, Handling, Healed, Hurt, Outcome, StatusChanged
from opal.engine.model.actors import Actor, Npc, Status
from opal.engine.model.world import World, subject

TRAIL_TURNS = 5
_BEST_DODGE = 0.75


def player_hit_chance(hit: int, player_speed: int, npc_speed: int) -> float:
    return min(100, max(25, 90 + hit / 2 - max(0, npc_speed - player_speed))) / 100


def npc_hit_chance(dodge: int) -> float:
    dodge = max(0, dodge)
    return 1 - min(_BEST_DODGE, dodge / (dodge + 100))


def roll_damage(dice: Iterable[Dice], rng: Rng) -> int:
    return max(0, sum(each.roll(rng) for each in dice))


def attack_npc(world: World, npc: Npc, *extra: Dice) -> None:
    """The player's blow or shot."""
    player = world.player
    stats = player.kit.stats
    if world.stream.chance(player_hit_chance(stats.hit, player.speed, npc.speed)):
        wound_npc(world, npc, roll_damage((*stats.damage, *extra), world.stream))
    else:
        world.tell(Attacked(npc.template, None))


def wound_npc(world: World, npc: Npc, damage: int) -> None:
    npc.wounds += damage
    world.tell(Attacked(npc.template, damage, killed=npc.hp <= 0))
    if npc.hp <= 0:
        _kill(world, npc, damage)
    else:
        wake(world, npc)
        npc.trail = max(npc.trail, TRAIL_TURNS)


def _kill(world: World, npc: Npc, blow: int) -> None:
    floor, player = world.floor, world.player
    floor.remove(npc)
    player.kills += 1
    heal(world, player, min(blow // 2, player.max_hp // 10))
    if npc.loot:
        # An NPC that dies inside rock leaves its loot on the side that the player can reach.
        landing = floor.nearest(npc.cell, world.within_reach)
        floor.put(player.cell if landing is None else landing, npc.loot)
        for item in npc.loot:
            world.tell(Handled(npc.template, Handling.DROPPED, (item,)))
    if npc.template.boss and world.outcome is None:
        world.outcome = Outcome(won=True, npc=npc.template)


def attack_player(world: World, npc: Npc, effect: Effect | None = None) -> None:
    """An NPC's blow or bolt."""
    if world.stream.chance(npc_hit_chance(world.player.kit.stats.dodge)):
        wound_player(world, npc, effect)
    else:
        world.tell(Hurt(npc.template, None, effect))


def wound_player(world: World, npc: Npc, effect: Effect | None) -> None:
    player = world.player
    damage = roll_damage([npc.template.damage], world.stream)
    player.wounds += damage
    world.tell(Hurt(npc.template, damage, effect))
    if player.hp <= 0:
        world.outcome = Outcome(won=False, npc=npc.template)
    else:
        wake(world, player)


def heal(world: World, actor: Actor, amount: int) -> None:
    if amount := min(amount, actor.wounds):
        actor.wounds -= amount
        world.tell(Healed(subject(actor), amount), about=actor)


def wake(world: World, actor: Actor) -> None:
    asleep = actor.statuses.pop(Status.ASLEEP, None) is not None
    if isinstance(actor, Npc) and actor.dormant:
        asleep, actor.dormant = True, False
    if asleep:
        world.tell(StatusChanged(subject(actor), Status.ASLEEP, began=False), about=actor)
