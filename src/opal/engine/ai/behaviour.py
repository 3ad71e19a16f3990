"""What an NPC does with its turn."""

from functools import cache

from opal.content.templates import Ability
from opal.core import grid, sight
from opal.core.grid import Cell
from opal.engine.ai.tactics import HELPS
from opal.engine.events import Handled, Handling
from opal.engine.model.actors import Npc, Status
from opal.engine.model.floor import Gait
from opal.engine.model.terrain import BORDER
from opal.engine.model.world import World
from opal.engine.rules import combat
from opal.engine.steps.effects import RULES, Cast

_EFFECT_CHANCE = 1 / 4
_ERRATIC_CHANCE = 1 / 2
_WAKING_DISTANCE = 3
_WAKING_CHANCE = 1 / 4

# Every NPC asks about these on every turn, and looking up an enum's member is slow.
_ERRATIC, _SMART, _TELE = Ability.ERRATIC, Ability.SMART, Ability.TELE
_DETECTING = Status.DETECTING


def act(world: World, npc: Npc) -> None:
    if npc.asleep:
        _stir(world, npc)
        return
    template = npc.template
    abilities, effect = template.abilities, template.effect
    sees = sight.in_line(world.floor.terrain.rock, npc.cell, world.player.cell)
    knows = sees or _senses_player(npc)
    if sees and _SMART in abilities:
        npc.trail = max(npc.trail - 1, combat.TRAIL_TURNS)
    elif npc.trail:
        npc.trail -= 1

    if sees and effect and world.stream.chance(_EFFECT_CHANCE) and HELPS[effect](world, npc):
        RULES[effect].apply(world, Cast(npc, effect))
    elif _ERRATIC in abilities and world.stream.chance(_ERRATIC_CHANCE):
        _wander(world, npc)
    elif knows:
        _hunt(world, npc, sees)


def _stir(world: World, npc: Npc) -> None:
    near = grid.distance(npc.cell, world.player.cell) <= _WAKING_DISTANCE
    if near and Status.ASLEEP not in npc.statuses and world.stream.chance(_WAKING_CHANCE):
        combat.wake(world, npc)


def _senses_player(npc: Npc) -> bool:
    """Whether it knows where the player is without looking."""
    return npc.trail > 0 or _TELE in npc.template.abilities or _DETECTING in npc.statuses


@cache
def _gait_of(abilities: frozenset[Ability]) -> Gait:
    passes = Ability.PASS in abilities
    return Gait(
        passes, Ability.TUNNEL in abilities and not passes, passes or Ability.CLING in abilities
    )


def _gait(npc: Npc) -> Gait:
    return _gait_of(npc.template.abilities)


def _can_stand(world: World, npc: Npc, cell: Cell) -> bool:
    terrain, gait = world.floor.terrain, _gait(npc)
    return (
        gait.passes if terrain.hardness[cell] else gait.clings or not grid.has(terrain.pits, cell)
    )


def _enterable(world: World, npc: Npc) -> list[Cell]:
    """The neighbouring cells that it can walk, dig or pass into."""
    terrain, here = world.floor.terrain, npc.cell
    passes, tunnels, clings = _gait_of(npc.template.abilities)
    hardness, limit = terrain.hardness, BORDER if passes or tunnels else 1
    cells = [here + step for step in grid.STEPS if hardness[here + step] < limit]
    if terrain.lair and not clings:
        pits = terrain.pits
        return [cell for cell in cells if not grid.has(pits, cell)]
    return cells


def _wander(world: World, npc: Npc) -> None:
    """A random step, which is lost if another NPC is there."""
    if options := _enterable(world, npc):
        cell = world.stream.choice(options)
        if cell not in world.floor.npc_at:
            _step(world, npc, cell)


def _hunt(world: World, npc: Npc, sees: bool) -> None:
    floor, goal = world.floor, world.player.cell
    if grid.distance(npc.cell, goal) == 1:
        combat.attack_player(world, npc)
        return
    for cell in _steps_toward(world, npc, goal, sees):
        blocker = floor.npc_at.get(cell)
        if blocker is None or _gives_way(world, blocker, npc):
            _step(world, npc, cell)
            return


def _steps_toward(world: World, npc: Npc, goal: Cell, sees: bool) -> list[Cell]:
    """The steps worth taking, the best first. The later ones lead round an NPC in the way."""
    floor = world.floor
    options = sorted(_enterable(world, npc), key=lambda cell: grid.squared_distance(cell, goal))
    if _SMART in npc.template.abilities:
        ways = floor.ways_to(goal, _gait(npc))
        best = ways.downhill(npc.cell)
        beside = grid.spread(best)
        return [cell for cell in options if grid.has(best, cell)] + [
            cell
            for cell in options
            if grid.has(beside, cell) and grid.distance(cell, goal) <= grid.distance(npc.cell, goal)
        ]
    here = grid.squared_distance(npc.cell, goal)
    closer = [cell for cell in options if grid.squared_distance(cell, goal) < here]
    straight = sight.line(floor.terrain.rock, npc.cell, goal)[0] if sees else None
    return [straight, *closer] if straight in options else closer


def _gives_way(world: World, blocker: Npc, npc: Npc) -> bool:
    """Only an idle or slower NPC gives way; two keen ones would trade places for ever."""
    terrain, goal = world.floor.terrain, world.player.cell
    if not (_can_stand(world, blocker, npc.cell) and _can_stand(world, npc, blocker.cell)):
        return False
    if blocker.asleep:
        return True
    if _senses_player(blocker) or sight.in_line(terrain.rock, blocker.cell, goal):
        return blocker.speed < npc.speed and grid.distance(blocker.cell, goal) > 1
    return True


def _step(world: World, npc: Npc, cell: Cell) -> None:
    floor = world.floor
    if cell == world.player.cell:
        combat.attack_player(world, npc)
        return
    if floor.terrain.hardness[cell] and not _gait(npc).passes:
        floor.dig(cell)
        if floor.terrain.hardness[cell]:
            return
    floor.move(npc, cell)
    if cell in floor.piles:
        _rummage(world, npc)


def _rummage(world: World, npc: Npc) -> None:
    """An NPC with both DESTROY and PICKUP takes what it can't destroy."""
    abilities = npc.template.abilities
    for item in world.floor.piles[npc.cell]:
        if Ability.DESTROY in abilities and not item.template.artifact:
            handling = Handling.DESTROYED
        elif Ability.PICKUP in abilities:
            handling = Handling.PICKED_UP
            npc.loot += (item,)
        else:
            continue
        world.floor.take(npc.cell, item)
        world.tell(Handled(npc.template, handling, (item,)), about=npc)
