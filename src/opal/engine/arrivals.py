"""What the player meets on entering a cell, and the ways from floor to floor."""

from dataclasses import replace

from opal.content.words import Ability, Deed, Occasion
from opal.core import grid
from opal.core.grid import Cell
from opal.engine.events import Arrived, Fell, Reason, RefusedError, Sensed, Snatched
from opal.engine.generation.floors import add_floor
from opal.engine.model.world import Arrival, World
from opal.engine.rules import inventory
from opal.engine.rules.damage import Source, damage
from opal.engine.rules.moving import enter
from opal.engine.rules.stepping import require_free_to
from opal.engine.rules.triggers import notify

_FALL = 8  # A fall costs this fraction of maximum HP.


def meet(world: World, arrival: Arrival) -> None:
    """Plays out an arrival from the queue, unless the actor has moved on or died since."""
    actor = arrival.actor
    if actor.cell != arrival.cell or world.outcome:
        return
    floor = world.floor
    if floor.terrain.lair:
        _meet_hazards(world, arrival.came_from)
    if world.floor is floor and actor.cell == arrival.cell:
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
    world.tell(_change_floor(world, world.depth - 1, stair, followed=True))


def _go_down(world: World, stair: int, followed: bool) -> None:
    told, is_new = len(world.events), world.depth == len(world.floors)
    if is_new:
        add_floor(world)
    ups = world.floors[world.depth].terrain.ups
    arrived = _change_floor(world, world.depth + 1, ups[stair % len(ups)], followed)
    world.events.insert(told, first_arrival(world, arrived) if is_new else arrived)


def first_arrival(world: World, arrived: Arrived) -> Arrived:
    """Sets off the player's triggers for a new floor, and adds a new region to the event."""
    notify(world, world.player, Occasion.FLOOR)
    if any(floor.region == world.floor.region for floor in world.floors[: world.depth - 1]):
        return arrived
    return replace(arrived, region=world.content.region[world.floor.region])


def _change_floor(world: World, depth: int, stair: Cell, followed: bool) -> Arrived:
    player, old, new = world.player, world.floor, world.floors[depth - 1]
    beside = [old.npc_at[cell] for cell in grid.neighbours(player.cell) if cell in old.npc_at]
    world.go_to_floor(depth)
    world.pending.clear()  # What was still to happen belongs to the floor that is left.
    player.windups, player.cell = (), stair
    if blocker := new.npc_at.get(stair):
        aside = new.nearest(stair, new.vacant(stair))
        assert aside is not None, "a cell was left free when the player left"
        enter(world, blocker, aside)
    enter(world, player, stair, from_afar=True)
    followers = []
    for npc in beside if followed else ():
        stays = npc.asleep or npc.calm or Deed.MOVE in npc.stats.stops
        cell = None if stays else new.nearest(stair, new.vacant(stair))
        if cell is not None:
            old.remove(npc)
            npc.windups, npc.heard = (), None
            enter(world, npc, cell, from_afar=True)
            notify(world, npc, Occasion.FLOOR)
            followers.append(npc.template)
    return Arrived(depth, tuple(followers), lair=new.terrain.lair is not None)


def _meet_hazards(world: World, came_from: Cell | None) -> None:
    """Does what a lair does to a player who has come from a cell of this floor, or from afar."""
    floor, player, lair = world.floor, world.player, world.floor.terrain.lair
    cave = lair.cave_at(player.cell) if lair else None
    if lair is None or cave is None or (came_from and lair.cave_at(came_from) == cave):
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
