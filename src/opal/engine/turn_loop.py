"""The turn loop: after the player's turn, the NPCs and tiles act in the scheduler's order."""

from opal.content.model.vocabulary import TileTriggerEvent, TriggerEvent
from opal.core.geometry import grid
from opal.engine import floor_change, trigger_queue
from opal.engine.ai.behaviour import take_turn
from opal.engine.effects import apply
from opal.engine.effects.choices import open_choice
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.floor import Floor
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.rules import combat, statuses, triggers
from opal.engine.rules.perception import noise
from opal.engine.rules.perception.vision import update_memory

MAX_LOST_TURNS = 20  # In a row. The player then breaks free of whatever stops them.
MAX_SUMMONED_TURNS = 5000  # Of all summoned NPCs together, between two choices of the player's.
MAX_FALLS = 3  # In a row, with no turn between.


def resolve_pending(world: World) -> None:
    """Plays out all that has been queued, and then any fall of the player's that comes of it."""
    trigger_queue.drain(world)
    falls = 0
    while fall := world.fall:
        world.fall, falls = None, falls + 1
        if falls <= MAX_FALLS and not world.outcome:
            floor_change.fall(world, fall)
            trigger_queue.drain(world)


def finish_command(world: World) -> None:
    """Readies the world for the player's next command: its first choice, and the map's memory."""
    if world.outcome:
        world.choices = ()
    open_choice(world)
    update_memory(world)


def end_player_turn(world: World) -> None:
    """Ends the player's turn, and runs the world until the player has a choice again."""
    world.player_moves += 1  # First, since this move is no answer to a wind-up that it sets off.
    _run_round(world)
    _run_lost_turns(world)


def resume(world: World) -> None:
    """Runs the world on from where it has waited for the player to choose something."""
    floor = world.floor
    resolve_pending(world)
    if floor.scheduler.has(PLAYER_ID):
        _run_others(world, floor)
    _run_lost_turns(world)


def _run_lost_turns(world: World) -> None:
    """Plays the rounds in which the player can do nothing, and readies their next turn."""
    player, lost_turns = world.player, 0
    while player.stats.is_helpless and not world.outcome and not open_choice(world):
        lost_turns += 1
        if lost_turns == MAX_LOST_TURNS or world.summoned_turns == MAX_SUMMONED_TURNS:
            statuses.break_free(world, player)
            break
        world.steps_taken = 0
        world.just_given.clear()
        _run_round(world)
    if TriggerEvent.WAKE in player.stats.triggers and not (world.outcome or world.choices):
        _look_for_foes(world)
    if world.pending:
        resolve_pending(world)
    world.acting = PLAYER_ID


def _run_round(world: World) -> None:
    """Ends one turn of the player's, and plays everyone else's until the player's next."""
    player = world.player
    world.turn += 1
    cost = _end_turn(world, player)
    if world.outcome:
        return
    noise.wake_sleepers(world)
    speed = statuses.turn_speed(world, player)  # With the statuses that are about to end.
    if player.statuses:
        statuses.wear_off(world, player)
        resolve_pending(world)
        if world.outcome:
            return

    world.floor.scheduler.add(PLAYER_ID, speed, cost)
    _run_others(world, world.floor)


def _run_others(world: World, floor: Floor) -> None:
    """Plays turns until the player's. For a choice it stops sooner, and leaves that turn queued."""
    while not world.outcome and world.floor is floor:
        if world.choices and (world.pending or world.fall):
            resolve_pending(world)
            continue
        if world.choices and open_choice(world):
            return
        if (actor_id := floor.scheduler.next_turn()) == PLAYER_ID:
            return
        if actor_id == TILES_ID:
            _run_tiles(world)
        else:
            _run_npc(world, floor.npcs[actor_id])
    floor.scheduler.remove(PLAYER_ID)  # Time stops on this floor.


def _run_npc(world: World, npc: Actor) -> None:
    """Plays an NPC's turn, and queues its next if it is still there."""
    floor, world.acting = world.floor, npc.id
    if npc.summoned:
        if world.summoned_turns == MAX_SUMMONED_TURNS:
            floor.scheduler.add(npc.id, npc.speed)
            return
        world.summoned_turns += 1
    world.just_given.clear()  # This turn counts against every status that it has by now.
    take_turn(world, npc)
    cost = _end_turn(world, npc)
    if npc.id not in floor.npcs:
        return
    if world.outcome or world.floor is not floor:
        floor.scheduler.add(npc.id, npc.speed)
        return
    speed = statuses.turn_speed(world, npc) if npc.statuses else npc.stats.speed
    floor.scheduler.add(npc.id, speed, cost)
    if npc.statuses:
        statuses.wear_off(world, npc)


def _run_tiles(world: World) -> None:
    """Plays the tiles' turn, and queues their next. Once they are all at rest, they have none."""
    world.acting = None
    if world.pending:
        trigger_queue.drain(world)
    terrain = world.floor.terrain
    if TileTriggerEvent.STAND in terrain.event_cells or terrain.tiles.need_turns:
        world.floor.scheduler.add_tiles()
        trigger_queue.run_tiles(world)
    if world.fall:
        resolve_pending(world)


def _end_turn(world: World, actor: Actor) -> int:
    """Resolves an actor's action, timers and ON TURN triggers. Returns the action's COST."""
    cost, world.move_cost = world.move_cost, 1
    if world.pending or world.fall:
        resolve_pending(world)
    world.acting = None
    has_timers = actor.cooldowns or actor.windups or TriggerEvent.TURN in actor.stats.triggers
    if has_timers and not world.outcome and world.is_here(actor):
        apply.tick_timers(world, actor)
        statuses.tick(world, actor)
        resolve_pending(world)
    return cost


def _look_for_foes(world: World) -> None:
    """Sets off the player's ON WAKE each time that foes come into sight after none were."""
    player, seen = world.player, world.sight
    npcs = world.unconcealed_npcs.values()
    if any(grid.has(seen, npc.cell) and combat.is_valid_target(player, npc) for npc in npcs):
        triggers.notice_foe(world, player)
    else:
        player.alert = False
