"""What the player meets on entering a cell, and the ways from floor to floor."""

from dataclasses import replace
from itertools import islice

from opal.content.words import PLAYER_SIDE, Ability, Deed, Occasion
from opal.core import grid
from opal.core.grid import Cell
from opal.core.paths import rings
from opal.engine.events import Arrived, Fell, Reason, RefusedError, Sensed, Snatched
from opal.engine.generation.floors import add_floor
from opal.engine.model.actors import Actor
from opal.engine.model.world import Arrival, Firing, World
from opal.engine.rules import inventory
from opal.engine.rules.damage import Source, damage
from opal.engine.rules.moving import enter
from opal.engine.rules.stepping import require_free_to
from opal.engine.rules.triggers import notify

_FALL = 8  # A fall costs this fraction of maximum HP.
_CALLING_DISTANCE = 5  # Steps, from within which an ally follows the player on the stairs.


def meet(world: World, arrival: Arrival) -> None:
    """Plays out an arrival from the queue, unless the actor has moved on or died since."""
    actor = arrival.actor
    if actor.cell != arrival.cell or world.outcome:
        return
    floor = world.floor
    if floor.terrain.lair:
        in_pit = grid.has(floor.terrain.pits, actor.cell)
        if in_pit and any(isinstance(item, Firing) for item in world.pending):
            world.pending.append(arrival)  # A fall would leave them behind, so they come first.
            return
        _meet_hazards(world, arrival.came_from)
    if world.floor is floor and actor.cell == arrival.cell and actor.cell in floor.piles:
        inventory.gather(world)


def descend(world: World) -> None:
    """Takes the down stairs underfoot."""
    downs = world.floor.terrain.downs
    if world.player.cell not in downs:
        raise RefusedError(Reason.NO_STAIRS_DOWN if downs else Reason.BOTTOM)
    require_free_to(world.player, Deed.MOVE)
    _go_down(world, downs.index(world.player.cell), followed=True)


def ascend(world: World) -> None:
    """Takes the up stairs underfoot."""
    ups = world.floor.terrain.ups
    if world.depth == 1:
        raise RefusedError(Reason.NO_WAY_OUT)
    if world.player.cell not in ups:
        raise RefusedError(Reason.NO_STAIRS_UP)
    require_free_to(world.player, Deed.MOVE)
    downs = world.floors[world.depth - 2].terrain.downs
    stair = downs[ups.index(world.player.cell) % len(downs)]
    followers = _change_floor(world, world.depth - 1, stair, _followers(world))
    world.tell(_arrived(world, followers))


def _go_down(world: World, stair: int, followed: bool) -> None:
    told, is_new = len(world.events), world.depth == len(world.floors)
    if is_new:
        add_floor(world)
    ups = world.floors[world.depth].terrain.ups
    party = _followers(world) if followed else []
    followers = _change_floor(world, world.depth + 1, ups[stair % len(ups)], party)
    for npc in followers if is_new else ():
        notify(world, npc, Occasion.FLOOR)
    arrived = _arrived(world, followers)
    world.events.insert(told, first_arrival(world, arrived) if is_new else arrived)


def first_arrival(world: World, arrived: Arrived) -> Arrived:
    """Sets off the player's triggers for a new floor, and adds a new region to the event."""
    notify(world, world.player, Occasion.FLOOR)
    if any(floor.region == world.floor.region for floor in world.floors[: world.depth - 1]):
        return arrived
    return replace(arrived, region=world.content.region[world.floor.region])


def _arrived(world: World, followers: list[Actor]) -> Arrived:
    templates = tuple(npc.template for npc in followers)
    return Arrived(world.depth, templates, lair=world.floor.terrain.lair is not None)


def _followers(world: World) -> list[Actor]:
    """Returns who would take the stairs with the player: foes beside them, and allies near by."""
    floor, here = world.floor, world.player.cell
    beside = filter(None, map(floor.npc_at.get, grid.neighbours(here)))
    party = [npc for npc in beside if npc.side != PLAYER_SIDE and not npc.calm]
    if allies := [npc for npc in floor.partisans.values() if npc.side == PLAYER_SIDE]:
        walk = rings(grid.only(here), [floor.terrain.open])
        near = grid.union(islice(walk, 1 + _CALLING_DISTANCE))
        party += [npc for npc in allies if grid.has(near, npc.cell)]
    return [npc for npc in party if not npc.asleep and Deed.MOVE not in npc.stats.stops]


def _change_floor(world: World, depth: int, stair: Cell, party: list[Actor]) -> list[Actor]:
    """Takes the player to another floor, and returns those of the party who found room there."""
    player, old, new = world.player, world.floor, world.floors[depth - 1]
    world.go_to_floor(depth)
    world.pending.clear()  # What was still to happen belongs to the floor that is left.
    player.windups, player.cell = (), stair
    if blocker := new.npc_at.get(stair):
        aside = new.nearest(stair, new.vacant(stair))
        assert aside is not None, "a cell was left free when the player left"
        enter(world, blocker, aside)
    enter(world, player, stair, from_afar=True)
    followers = []
    for npc in party:
        if (cell := new.nearest(stair, new.vacant(stair))) is not None:
            old.remove(npc)
            npc.windups, npc.heard = (), None
            enter(world, npc, cell, from_afar=True)
            followers.append(npc)
    return followers


def _meet_hazards(world: World, came_from: Cell | None) -> None:
    """Does what a lair does to a player who has come from a cell of this floor, or from afar."""
    floor, player, lair = world.floor, world.player, world.floor.terrain.lair
    cave = lair.cave_at(player.cell) if lair else None
    if lair is None or cave is None:
        return
    # One who is moved twice at a stroke has not met the cell that they came from.
    is_met = cave in floor.memory.caves and not grid.has(lair.hazards, player.cell)
    if is_met and came_from and lair.cave_at(came_from) == cave:
        return
    floor.memory.caves |= {cave}
    if cave in lair.pits and player.stats.gait.clings:
        return
    if cave in lair.pits:
        amount = min(player.hp - 1, max(1, player.max_hp // _FALL))  # It hurts, but never kills.
        world.tell(Fell(amount))
        floor.remember(lair.caves[cave])
        _go_down(world, 0, followed=False)
        damage(world, player, amount, "", Source("a fall", told=True))
    elif cave in lair.roosts:
        if perches := floor.vacant(player.cell) & lair.cells(lair.safe_tour()):
            enter(world, player, grid.any_of(perches, world.rng))
            world.tell(Snatched())
    else:
        near = lair.cells(lair.tunnels[cave])
        lurking = (npc.template for npc in floor.npcs.values() if grid.has(near, npc.cell))
        smell = next((npc for npc in lurking if Ability.LAIR in npc.abilities), None)
        bats, draft = lair.senses(cave, lair.roosts), lair.senses(cave, lair.pits)
        if bats or draft or smell:
            world.tell(Sensed(bats, draft, smell))
