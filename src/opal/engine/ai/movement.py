"""How an NPC gets where it wants to be, and what it does on the way."""

from opal.content.model.vocabulary import PLAYER_SIDE, Ability, StoppableAction
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import route
from opal.engine.events import Handled, Handling
from opal.engine.model.actor import Actor, hostile
from opal.engine.model.world import World
from opal.engine.rules import movement, tile_events
from opal.engine.rules.combat import melee_attack
from opal.engine.rules.sides import leaves_items
from opal.engine.tiles import safe_cells

# Looking up an enum's member is slow.
_SMART, _TELE, _MOVE, _ATTACK = (
    Ability.SMART,
    Ability.TELE,
    StoppableAction.MOVE,
    StoppableAction.ATTACK,
)


def senses_player(npc: Actor) -> bool:
    """Says whether an NPC knows where the player is without looking."""
    return npc.tracking_turns > 0 or _TELE in npc.stats.abilities


def _barred(world: World, npc: Actor) -> Cells:
    """Returns the open cells that it won't enter. Only a SMART one opens doors and shuns harm."""
    terrain = world.floor.terrain
    barred = grid.NOWHERE if npc.stats.mobility.clings else terrain.secrets.pit_cells
    if terrain.tiles.cells:
        if _SMART in npc.stats.abilities:
            barred |= safe_cells.floor_passability(world, npc).avoided
        elif not npc.stats.mobility.passes:
            barred |= terrain.blocks_walk & terrain.open
    return barred


def _enterable(world: World, npc: Actor, barred: Cells) -> Cells:
    """Returns the cells that it can walk, dig or pass into."""
    gait, terrain = npc.stats.mobility, world.floor.terrain
    cells = grid.INTERIOR ^ terrain.bedrock if gait.passes or gait.tunnels else terrain.open
    return cells ^ cells & barred if barred else cells


def leave_danger(world: World, npc: Actor, foe: Actor | None) -> bool:
    """Takes a step toward the nearest safe cell, if it stands in harm. Says whether it did."""
    if not grid.has(world.floor.terrain.near_active_tiles, npc.cell):
        return False
    lie = safe_cells.floor_passability(world, npc)
    if not grid.has(lie.harmful, npc.cell) or _MOVE in npc.stats.stops:
        return False
    free = world.vacant & ~lie.barriers
    if beside := grid.members(free & ~lie.harmful & grid.neighbourhood(npc.cell)):
        steps = [min(beside, key=lambda cell: grid.squared_distance(cell, (foe or npc).cell))]
    else:
        steps = route(npc.cell, free & ~lie.harmful, free)
    if steps:
        _step(world, npc, steps[0])
    return bool(steps)


def wander(world: World, npc: Actor, foe: Actor) -> None:
    """Takes a random step, which is a blow if the foe is there, and is lost if anyone else is."""
    if ways := grid.directions_into(_enterable(world, npc, _barred(world, npc)), npc.cell):
        cell = npc.cell + world.rng.choice(ways).delta
        if cell == foe.cell and hostile(npc, foe) and not npc.calm:
            _attack(world, npc, foe)
        elif not world.actor_at(cell):
            _step(world, npc, cell)


def chase(world: World, npc: Actor, foe: Actor, sees: bool) -> None:
    """Attacks a foe, or takes a step toward it."""
    if grid.distance(npc.cell, foe.cell) == 1:
        _attack(world, npc, foe)
    elif _MOVE not in npc.stats.stops:
        smart = _SMART in npc.stats.abilities
        _take_first(world, npc, foe.cell, _steps_toward(world, npc, foe.cell, smart, sees))


def go_to(world: World, npc: Actor, goal: Cell) -> bool:
    """Takes a step along a shortest way. Says False once it is beside the goal, or is stuck."""
    if grid.distance(npc.cell, goal) <= 1 or _MOVE in npc.stats.stops:
        return False
    return _take_first(world, npc, goal, _steps_toward(world, npc, goal, True, False))


def retreat(world: World, npc: Actor, foe: Actor) -> bool:
    """Takes the step that leads farthest from a foe, and says whether there was one."""
    free = (
        c
        for c in grid.neighbours_in(_enterable(world, npc, _barred(world, npc)), npc.cell)
        if movement.can_stand(world, npc, c)
    )
    cells = [npc.cell, *(cell for cell in free if not world.actor_at(cell))]
    cell = max(cells, key=lambda cell: grid.squared_distance(cell, foe.cell))
    if cell == npc.cell or _MOVE in npc.stats.stops:
        return False
    _step(world, npc, cell)
    return True


def _attack(world: World, npc: Actor, foe: Actor) -> None:
    if _ATTACK not in npc.stats.stops:
        melee_attack(world, npc, foe)


def _take_first(world: World, npc: Actor, goal: Cell, steps: list[Cell]) -> bool:
    for cell in steps:
        blocker = world.actor_at(cell)
        if blocker is None or _gives_way(world, blocker, npc, goal):
            _step(world, npc, cell)
            return True
    return False


def _steps_toward(world: World, npc: Actor, goal: Cell, smart: bool, sees: bool) -> list[Cell]:
    """Returns the steps worth taking, the best first. The later ones lead round an NPC."""
    floor, barred = world.floor, _barred(world, npc)
    toward, away = grid.deltas_toward(*grid.offset(npc.cell, goal))
    if smart:
        options = grid.neighbours_in(_enterable(world, npc, barred), npc.cell, toward + away)
        best = floor.distances_to(goal, npc.stats.mobility, barred).downhill(npc.cell)
        beside = grid.spread(best)
        return [cell for cell in options if grid.has(best, cell)] + [
            cell
            for cell in options
            if grid.has(beside, cell) and grid.distance(cell, goal) <= grid.distance(npc.cell, goal)
        ]
    if sees:
        straight = sight.first_delta(floor.terrain.blocks_sight, npc.cell, goal)
        toward = (straight, *toward)
    return grid.neighbours_in(_enterable(world, npc, barred), npc.cell, toward)


def _gives_way(world: World, blocker: Actor, npc: Actor, goal: Cell) -> bool:
    """Only an idle or slower friend gives way; two keen ones would trade places for ever."""
    if (
        blocker is world.player
        or hostile(blocker, npc)
        or not movement.can_swap(world, blocker, npc)
    ):
        return False
    if blocker.asleep or blocker.calm or _MOVE in blocker.stats.stops:
        return Ability.STILL not in blocker.stats.abilities
    keen = senses_player(blocker) or blocker.heard_noise is not None or blocker.side == PLAYER_SIDE
    if keen or sight.in_line(world.floor.terrain.blocks_sight, blocker.cell, goal):
        return blocker.speed < npc.speed and grid.distance(blocker.cell, goal) > 1
    return True


def _step(world: World, npc: Actor, cell: Cell) -> None:
    if _MOVE in npc.stats.stops:
        return
    if world.floor.terrain.tiles.cells and (door := tile_events.obstacle_at(world, npc, cell)):
        tile_events.bump(world, npc, cell, door)
    elif movement.walk(world, npc, cell) and cell in world.floor.piles:
        _rummage(world, npc)


def _rummage(world: World, npc: Actor) -> None:
    """An NPC with both DESTROY and PICKUP takes what it can't destroy. It leaves keys and wares."""
    if leaves_items(world, npc):
        return
    abilities = npc.stats.abilities
    for item in world.floor.piles[npc.cell]:
        if item.on_offer or world.content.is_key(item.template):
            continue
        if Ability.DESTROY in abilities and not item.template.artifact:
            handling = Handling.DESTROYED
        elif Ability.PICKUP in abilities:
            handling = Handling.PICKED_UP
            npc.loot += (item,)
        else:
            continue
        world.floor.remove_item(npc.cell, item)
        world.tell(Handled(npc.template, handling, (item,)), about=npc)
