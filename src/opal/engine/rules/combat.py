"""Melee attacks, shots and throws, by anyone at anyone: the chance to hit, and the damage roll."""

from collections.abc import Container, Iterable

from opal.content.model.vocabulary import StrikePattern, TriggerEvent
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.engine.model.actor import Actor, ActorLike, hostile
from opal.engine.model.item import Item
from opal.engine.model.stats import ATTACK_NOISE, Damage, Stats, triggers_of
from opal.engine.model.world import World
from opal.engine.rules.damage import DamageSource, damage, tell_damage
from opal.engine.rules.perception.hiding import unmask
from opal.engine.rules.triggers import queue_event, queue_triggers

_MIN_ACCURACY = 25  # Percent.
_MAX_DODGE = 0.75


def accuracy_of(attacker: Stats, target_speed: int = 0) -> float:
    """Returns the share of attacks that would hit a target with no DODGE."""
    accuracy = attacker.base.template.accuracy
    skill = 100 if accuracy is None else accuracy - max(0, target_speed - attacker.speed)
    return min(100, max(_MIN_ACCURACY, skill + attacker.hit / 2)) / 100


def undodged_share(target: Stats) -> float:
    """Returns the share of accurate attacks that a target fails to dodge."""
    dodge = max(0, target.dodge)
    return 1 - min(_MAX_DODGE, dodge / (dodge + 100))


def hit_chance(attacker: Stats, target: Stats) -> float:
    """Returns the chance that an attack hits."""
    return accuracy_of(attacker, target.speed) * undodged_share(target)


def is_valid_target(attacker: ActorLike, other: ActorLike) -> bool:
    """Says whether an actor may be attacked without being singled out: a foe that isn't calm."""
    return hostile(attacker, other) and not other.calm


def melee_attack(world: World, attacker: Actor, target: Actor) -> None:
    """Attacks an actor, and any other foe that the attacker's weapon sweeps or pierces."""
    source = DamageSource(attacker.template.name, attacker, attack=True)
    for victim in (target, *_extra_targets(world, attacker, target)):
        if _roll_to_hit(world, attacker, victim, source):
            queue_event(world, attacker, TriggerEvent.HIT, victim)
            dice = attacker.stats.damage.soaked(victim.stats.soak)
            damage(world, victim, dice.roll(world.rng), "", source)


def _extra_targets(world: World, attacker: Actor, target: Actor) -> list[Actor]:
    if not (strikes := attacker.stats.strikes):
        return []
    cells = world.moves.neighbours(attacker.cell) if StrikePattern.SWEEP in strikes else []
    if StrikePattern.PIERCE in strikes:
        distance = grid.distance(attacker.cell, target.cell)
        cells += sight.ray(attacker.cell, target.cell, distance + 1)[distance:]
    actors = filter(None, map(world.actor_at, cells))
    return [each for each in actors if each is not target and is_valid_target(attacker, each)]


def ranged_attack(
    world: World,
    shooter: Actor,
    target: Actor,
    source: DamageSource,
    ammunition: Item | None = None,
) -> None:
    """Shoots at an actor. Ammunition adds its DAM and its ON SHOT triggers to the shooter's."""
    if not _roll_to_hit(world, shooter, target, source):
        return
    queue_event(world, shooter, TriggerEvent.SHOT, target)
    dice = shooter.stats.damage
    if ammunition:
        _queue_item_triggers(world, [ammunition], TriggerEvent.SHOT, shooter, target)
        dice = Damage((*dice.dice, ammunition.damage), dice.percent)
    damage(world, target, dice.soaked(target.stats.soak).roll(world.rng), "", source)


def thrown_attack(
    world: World, thrower: Actor, target: Actor, source: DamageSource, item: Item
) -> None:
    """Hits an actor with a thrown object, for its own DAM or else 1, and with its own ON HIT."""
    if _roll_to_hit(world, thrower, target, source):
        _queue_item_triggers(world, [item, *item.gems], TriggerEvent.HIT, thrower, target)
        amount = max(1, item.damage.roll(world.rng))
        damage(world, target, max(0, amount - target.stats.soak), "", source)


def _roll_to_hit(world: World, attacker: Actor, target: Actor, source: DamageSource) -> bool:
    """Rolls whether an attack hits, and tells of a miss. Either provokes the target."""
    target.provoked = True
    unmask(world, attacker)
    unmask(world, target)
    if attacker is world.player and not target.asleep:
        world.noise = ATTACK_NOISE
    if world.rng.chance(hit_chance(attacker.stats, target.stats)):
        return True
    tell_damage(world, target, None, source)
    return False


def _queue_item_triggers(
    world: World, items: Iterable[Item], event: TriggerEvent, attacker: Actor, target: Actor
) -> None:
    triggers = (each for item in items for each in triggers_of(item.template, item))
    queue_triggers(
        world, (each for each in triggers if each.trigger.event == event), attacker, target
    )


def projectile_path(
    obstacles: Cells, occupied: Container[Cell], start: Cell, target: Cell
) -> list[Cell]:
    """Returns the cells that a shot crosses, up to the first actor or obstacle."""
    path: list[Cell] = []
    for cell in sight.line(obstacles, start, target):
        path.append(cell)
        if cell in occupied or grid.has(obstacles, cell):
            break
    return path
