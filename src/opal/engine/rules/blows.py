"""Blows and shots, by anyone at anyone."""

from collections.abc import Container

from opal.content.words import Occasion, Strike
from opal.core import grid, sight
from opal.core.grid import Cell, Cells
from opal.engine.model.actors import Actor, hostile
from opal.engine.model.items import Item
from opal.engine.model.stats import FIGHT_RACKET, Damage, Stats, hooks_of
from opal.engine.model.world import World
from opal.engine.rules.damage import Source, damage, tell_harm
from opal.engine.rules.triggers import notify, set_off

_LEAST_ON_TARGET = 25
_BEST_DODGE = 0.75


def on_target(attacker: Stats, target_speed: int = 0) -> float:
    """Returns the share of blows that would land if their target had no DODGE."""
    accuracy = attacker.body.template.accuracy
    skill = 100 if accuracy is None else accuracy - max(0, target_speed - attacker.speed)
    return min(100, max(_LEAST_ON_TARGET, skill + attacker.hit / 2)) / 100


def undodged(target: Stats) -> float:
    """Returns the share of blows on target that it fails to dodge."""
    dodge = max(0, target.dodge)
    return 1 - min(_BEST_DODGE, dodge / (dodge + 100))


def hit_chance(attacker: Stats, target: Stats) -> float:
    """Returns the share of blows and shots that land."""
    return on_target(attacker, target.speed) * undodged(target)


def lands(world: World, attacker: Actor, target: Actor, source: Source) -> bool:
    """Rolls whether an attack hits, and tells of a miss."""
    target.provoked = True
    if attacker is world.player and not target.asleep:
        world.racket = FIGHT_RACKET
    if world.rng.chance(hit_chance(attacker.stats, target.stats)):
        return True
    tell_harm(world, target, None, source)
    return False


def strike(world: World, attacker: Actor, target: Actor) -> None:
    """Aims a blow at an actor, and at any other foe that the attacker's gear reaches with it."""
    source = Source(attacker.template.name, attacker, attack=True)
    others = _also_struck(world, attacker, target) if attacker.stats.strikes else ()
    for victim in (target, *others):
        if lands(world, attacker, victim, source):
            notify(world, attacker, Occasion.HIT, victim)
            damage(world, victim, attacker.stats.damage.roll(world.rng), "", source)


def _also_struck(world: World, attacker: Actor, target: Actor) -> list[Actor]:
    strikes = attacker.stats.strikes
    cells = grid.neighbours(attacker.cell) if Strike.SWEEP in strikes else []
    if Strike.PIERCE in strikes:
        steps = grid.distance(attacker.cell, target.cell)
        cells += sight.ray(attacker.cell, target.cell, steps + 1)[steps:]
    found = filter(None, map(world.actor_at, cells))
    return [each for each in found if each is not target and is_fair_game(attacker, each)]


def is_fair_game(attacker: Actor, other: Actor) -> bool:
    """Says whether an attack that wasn't aimed at someone may take them in."""
    return hostile(attacker, other) and not other.calm


def shoot(
    world: World, shooter: Actor, target: Actor, source: Source, ammunition: Item | None = None
) -> None:
    """Deals a blow from afar. Ammunition adds its DAM and its triggers."""
    if not lands(world, shooter, target, source):
        return
    notify(world, shooter, Occasion.SHOT, target)
    blow = shooter.stats.damage
    if ammunition:
        hooks = hooks_of(ammunition.template, ammunition)
        set_off(world, (h for h in hooks if h.trigger.event == Occasion.SHOT), shooter, target)
        blow = Damage((*blow.dice, ammunition.template.damage), blow.percent)
    damage(world, target, blow.roll(world.rng), "", source)


def flight(rock: Cells, occupied: Container[Cell], start: Cell, target: Cell) -> list[Cell]:
    """Returns the cells that a shot crosses, up to the first actor or whatever else stops it."""
    cells: list[Cell] = []
    for cell in sight.line(rock, start, target):
        cells.append(cell)
        if cell in occupied or grid.has(rock, cell):
            break
    return cells
