"""Blows and shots, by anyone at anyone."""

from collections.abc import Container

from opal.content.model.vocabulary import StrikePattern, TriggerEvent
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.engine.model.actor import Actor, hostile
from opal.engine.model.item import Item
from opal.engine.model.stats import ATTACK_NOISE, Damage, Stats, triggers_of
from opal.engine.model.world import World
from opal.engine.rules.damage import DamageSource, damage, tell_damage
from opal.engine.rules.triggers import queue_event, queue_triggers

_MIN_ACCURACY = 25
_MAX_DODGE = 0.75


def accuracy_of(attacker: Stats, target_speed: int = 0) -> float:
    """Returns the share of blows that would land if their target had no DODGE."""
    accuracy = attacker.base.template.accuracy
    skill = 100 if accuracy is None else accuracy - max(0, target_speed - attacker.speed)
    return min(100, max(_MIN_ACCURACY, skill + attacker.hit / 2)) / 100


def undodged_share(target: Stats) -> float:
    """Returns the share of blows on target that it fails to dodge."""
    dodge = max(0, target.dodge)
    return 1 - min(_MAX_DODGE, dodge / (dodge + 100))


def hit_chance(attacker: Stats, target: Stats) -> float:
    """Returns the share of blows and shots that land."""
    return accuracy_of(attacker, target.speed) * undodged_share(target)


def roll_to_hit(world: World, attacker: Actor, target: Actor, source: DamageSource) -> bool:
    """Rolls whether an attack hits, and tells of a miss."""
    target.provoked = True
    if attacker is world.player and not target.asleep:
        world.noise = ATTACK_NOISE
    if world.rng.chance(hit_chance(attacker.stats, target.stats)):
        return True
    tell_damage(world, target, None, source)
    return False


def melee_attack(world: World, attacker: Actor, target: Actor) -> None:
    """Aims a blow at an actor, and at any other foe that the attacker's gear reaches with it."""
    source = DamageSource(attacker.template.name, attacker, attack=True)
    others = _also_struck(world, attacker, target) if attacker.stats.strikes else ()
    for victim in (target, *others):
        if roll_to_hit(world, attacker, victim, source):
            queue_event(world, attacker, TriggerEvent.HIT, victim)
            damage(world, victim, attacker.stats.damage.roll(world.rng), "", source)


def _also_struck(world: World, attacker: Actor, target: Actor) -> list[Actor]:
    strikes = attacker.stats.strikes
    cells = grid.neighbours(attacker.cell) if StrikePattern.SWEEP in strikes else []
    if StrikePattern.PIERCE in strikes:
        steps = grid.distance(attacker.cell, target.cell)
        cells += sight.ray(attacker.cell, target.cell, steps + 1)[steps:]
    found = filter(None, map(world.actor_at, cells))
    return [each for each in found if each is not target and is_valid_target(attacker, each)]


def is_valid_target(attacker: Actor, other: Actor) -> bool:
    """Says whether an attack that wasn't aimed at someone may take them in."""
    return hostile(attacker, other) and not other.calm


def ranged_attack(
    world: World,
    shooter: Actor,
    target: Actor,
    source: DamageSource,
    ammunition: Item | None = None,
) -> None:
    """Deals a blow from afar. Ammunition adds its DAM and its triggers."""
    if not roll_to_hit(world, shooter, target, source):
        return
    queue_event(world, shooter, TriggerEvent.SHOT, target)
    blow = shooter.stats.damage
    if ammunition:
        hooks = triggers_of(ammunition.template, ammunition)
        queue_triggers(
            world, (h for h in hooks if h.trigger.event == TriggerEvent.SHOT), shooter, target
        )
        blow = Damage((*blow.dice, ammunition.template.damage), blow.percent)
    damage(world, target, blow.roll(world.rng), "", source)


def projectile_path(
    rock: Cells, occupied: Container[Cell], start: Cell, target: Cell
) -> list[Cell]:
    """Returns the cells that a shot crosses, up to the first actor or whatever else stops it."""
    cells: list[Cell] = []
    for cell in sight.line(rock, start, target):
        cells.append(cell)
        if cell in occupied or grid.has(rock, cell):
            break
    return cells
