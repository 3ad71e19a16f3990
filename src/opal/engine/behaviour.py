"""What an NPC does with its turn."""

from opal.content.templates import Ability
from opal.core import grid, sight
from opal.core.grid import Cell
from opal.engine import combat
from opal.engine.actors import Npc, Status
from opal.engine.effects import RULES, Cast
from opal.engine.events import Handled, Handling
from opal.engine.floor import Gait
from opal.engine.terrain import BORDER
from opal.engine.world import World

_EFFECT_CHANCE = 1 / 4
_ERRATIC_CHANCE = 1 / 2
_WAKING_DISTANCE = 3
_WAKING_CHANCE = 1 / 4
_THROUGH_ROCK = frozenset({Ability.PASS, Ability.TUNNEL})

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

    if sees and effect and world.stream.chance(_EFFECT_CHANCE) and RULES[effect].helps(world, npc):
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


def _gait(npc: Npc) -> Gait:
    if _passes(npc):
        return Gait.PASS
    return Gait.TUNNEL if Ability.TUNNEL in npc.template.abilities else Gait.WALK


def _passes(npc: Npc) -> bool:
    return Ability.PASS in npc.template.abilities


def _enterable(world: World, npc: Npc) -> list[Cell]:
    """The neighbouring cells that it can walk, dig or pass into."""
    hardness, here = world.floor.terrain.hardness, npc.cell
    limit = 1 if _THROUGH_ROCK.isdisjoint(npc.template.abilities) else BORDER
    return [here + step for step in grid.STEPS if hardness[here + step] < limit]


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
    return [sight.line(floor.terrain.rock, npc.cell, goal)[0], *closer] if sees else closer


def _gives_way(world: World, blocker: Npc, npc: Npc) -> bool:
    """Only an idle or slower NPC gives way; two keen ones would trade places for ever."""
    terrain, goal = world.floor.terrain, world.player.cell
    if terrain.hardness[npc.cell] and not _passes(blocker):
        return False
    if terrain.hardness[blocker.cell] and not _passes(npc):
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
    if floor.terrain.hardness[cell] and not _passes(npc):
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
