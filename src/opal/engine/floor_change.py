"""Changing floor, by the stairs or by a fall, with any NPCs that follow the player."""

from dataclasses import replace

from opal.content.model.vocabulary import PLAYER_SIDE, TriggerEvent
from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.core.geometry.pathfinding import within_steps
from opal.engine.events import Arrived, Said
from opal.engine.generation.floors import FloorError, add_floor
from opal.engine.model.actor import Actor
from opal.engine.model.run_record import Milestone
from opal.engine.model.world import Fall, World
from opal.engine.rules.damage import DamageSource, damage
from opal.engine.rules.movement import enter
from opal.engine.rules.perception.vision import npcs_in_view
from opal.engine.rules.spawn import MAX_NPCS
from opal.engine.rules.triggers import queue_event
from opal.engine.tiles import safe_cells

_ALLY_FOLLOW_DISTANCE = 5  # Steps, from within which an ally follows on the stairs.


def descend(world: World) -> None:
    """Takes the down stairs underfoot."""
    downs = world.floor.terrain.downs
    _go_down(world, downs.index(world.player.cell), _followers(world))


def ascend(world: World) -> None:
    """Takes the up stairs underfoot."""
    ups = world.floor.terrain.ups
    downs = world.floors[world.depth - 2].terrain.downs or (world.entrance,)  # A test's has none.
    stair = downs[ups.index(world.player.cell) % len(downs)]
    seen = npcs_in_view(world, world.sight)
    followers = _change_floor(world, world.depth - 1, stair, _followers(world))
    world.tell(_arrived(world, followers, seen))


def fall(world: World, how: Fall) -> None:
    """Drops the player to the next floor, alone."""
    if _go_down(world, 0 if how.to_stairs else None, []):
        amount = min(how.damage, world.player.hp - 1)
        damage(world, world.player, amount, "", DamageSource("a fall", told=True))


def _go_down(world: World, stair: int | None, party: list[Actor]) -> bool:
    """Comes to the next floor by the up stair of that index or, with none, at any safe place.

    If the pack can't give that floor, the player is told why and stays, and it returns False.
    """
    first_event, is_new = len(world.events), world.depth == len(world.floors)
    if is_new:
        try:
            add_floor(world)
        except FloorError as error:
            world.tell(Said(f"{capitalize(str(error))}. You stay on this floor."))
            return False
    ups = world.floors[world.depth].terrain.ups
    cell = None if stair is None else ups[stair % len(ups)]
    seen = npcs_in_view(world, world.sight)
    natives = [*world.floors[world.depth].npcs.values()] if is_new else []
    followers = _change_floor(world, world.depth + 1, cell, party)
    for npc in natives:
        queue_event(world, npc, TriggerEvent.START)
    for npc in followers if is_new else ():
        queue_event(world, npc, TriggerEvent.FLOOR)
    arrived = _arrived(world, followers, seen)
    world.events.insert(first_event, first_arrival(world, arrived) if is_new else arrived)
    return True


def first_arrival(world: World, arrived: Arrived) -> Arrived:
    """Sets off the player's triggers for a new floor, and adds a new region to the event."""
    player = world.player
    world.milestones += (Milestone(world.depth, world.turn, player.hp, player.max_hp),)
    queue_event(world, player, TriggerEvent.FLOOR)
    if any(floor.region == world.floor.region for floor in world.floors[: world.depth - 1]):
        return arrived
    return replace(arrived, region=world.content.region[world.floor.region])


def _arrived(world: World, followers: list[Actor], seen: set[int]) -> Arrived:
    """Makes the event of an arrival, which names the followers who were seen to set out."""
    templates = tuple(npc.template for npc in followers if npc.id in seen)
    return Arrived(world.depth, templates, world.floor.terrain.secrets.hinted)


def _followers(world: World) -> list[Actor]:
    """Returns the NPCs that follow the player on the stairs: adjacent foes, and nearby allies."""
    floor, here = world.floor, world.player.cell
    beside = filter(None, map(floor.npc_at.get, world.moves.neighbours(here)))
    party = [npc for npc in beside if npc.side != PLAYER_SIDE and not npc.calm]
    if allies := [npc for npc in floor.npcs.values() if npc.side == PLAYER_SIDE]:
        passable = floor.terrain.open & ~floor.terrain.blocks_walk
        near = within_steps(grid.only(here), passable, _ALLY_FOLLOW_DISTANCE, world.moves)
        party += [npc for npc in allies if grid.has(near, npc.cell)]
    return [npc for npc in party if npc.stats.can_move and not (npc.asleep or npc.disguise)]


def _change_floor(world: World, depth: int, cell: Cell | None, party: list[Actor]) -> list[Actor]:
    """Takes the player to another floor, and returns those of the party who found room there."""
    player, old, new = world.player, world.floor, world.writable_floor(depth)
    world.go_to_floor(depth)
    player.windups, player.cell = (), cell or new.terrain.ups[0]
    if cell is None:
        player.cell = _random_landing(world) or player.cell
    if blocker := new.npc_at.get(player.cell):
        aside = new.nearest(player.cell, world.vacant, world.moves)
        assert aside is not None, "a cell was left free when the player left"
        enter(world, blocker, aside)
    enter(world, player, player.cell, from_afar=True)
    queue_event(world, player, TriggerEvent.ARRIVE)
    followers = []
    for npc in party:
        safe = world.vacant & ~safe_cells.floor_passability(world, npc).harmful
        if (beside := new.nearest(player.cell, safe, world.moves)) is not None:
            old.remove(npc)
            _bring_npc(world, npc, beside)
            queue_event(world, npc, TriggerEvent.ARRIVE)
            followers.append(npc)
    if depth > 1 and world.floors[depth - 2].fallen:
        _land_the_fallen(world, world.writable_floor(depth - 1).fallen)
    return followers


def _random_landing(world: World) -> Cell | None:
    """Picks a safe and vacant cell, from which the stairs can be reached without a guess."""
    options = safe_cells.safe_area(world) & world.vacant & ~world.floor.terrain.secrets.unprovable
    return grid.random_cell(options, world.rng) if options else None


def _bring_npc(world: World, npc: Actor, cell: Cell) -> None:
    npc.windups, npc.heard_noise, npc.disguise = (), None, None
    enter(world, npc, cell, from_afar=True)


def _land_the_fallen(world: World, fallen: list[Actor]) -> None:
    """Puts those who fell from the floor above on this one, bosses first, while there is room."""
    fallen.sort(key=lambda npc: not npc.template.boss)
    while fallen and (len(world.floor.npcs) < MAX_NPCS or fallen[0].template.boss):
        if grid.size(world.vacant) < 2 or (cell := _random_landing(world)) is None:
            return
        _bring_npc(world, fallen.pop(0), cell)
