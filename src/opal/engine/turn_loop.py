"""The passing of time, for the player, the NPCs and the tiles."""

from opal.content.model.vocabulary import StoppableAction, TileTriggerEvent, TriggerEvent
from opal.core.geometry import grid
from opal.engine import floor_change, trigger_queue
from opal.engine.ai.behaviour import take_turn
from opal.engine.ai.idling import skip_idlers
from opal.engine.effects import apply
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.rules import noise, statuses, triggers
from opal.engine.rules.combat import is_valid_target

MAX_LOST_TURNS = 20  # In a row. The player then shakes off whatever stops them.
MAX_SUMMONED_TURNS = 5000  # Of all summoned NPCs together, between two choices of the player's.
MAX_FALLS = 3  # In a row, with no turn between.

# Asking an enum on every turn is slow.
_EVERY_DEED, _WAKE, _TURN, _STAND = (
    frozenset(StoppableAction),
    TriggerEvent.WAKE,
    TriggerEvent.TURN,
    TileTriggerEvent.STAND,
)


def resolve_pending(world: World) -> None:
    """Plays out all that has been queued, and any fall that comes of it."""
    trigger_queue.drain(world)
    falls = 0
    while fall := world.fall:
        world.fall, falls = None, falls + 1
        if falls <= MAX_FALLS and not world.outcome:
            floor_change.fall(world, fall)
            trigger_queue.drain(world)


def end_player_turn(world: World) -> None:
    """Ends the player's turn, and runs the world until the player has a choice again."""
    world.player_moves += 1  # First, since this move is no answer to what it sets off.
    allowance, lost = _run_round(world, MAX_SUMMONED_TURNS), 1
    while world.player.stats.stops == _EVERY_DEED and not world.outcome:
        if lost == MAX_LOST_TURNS or not allowance:
            statuses.break_free(world, world.player)
            break
        world.steps_taken = 0
        statuses.begin_turn(world)
        allowance, lost = _run_round(world, allowance), lost + 1
    if _WAKE in world.player.stats.triggers and not world.outcome:
        _look_for_foes(world)
    if world.pending:
        resolve_pending(world)
    world.acting = PLAYER_ID


def _run_round(world: World, allowance: int) -> int:
    """Runs one turn of the player's, and returns how many the summoned may still take."""
    player = world.player
    world.turn += 1
    effort, world.move_cost = world.move_cost, 1
    _end_turn(world, player)
    if world.outcome:
        return allowance
    if world.content.game.noise is not None:
        noise.wake_sleepers(world)
    speed = statuses.turn_speed(world, player)  # With the statuses that are about to end.
    if player.statuses:
        statuses.wear_off(world, player)
        resolve_pending(world)
        if world.outcome:
            return allowance
    floor = world.floor
    npcs, scheduler = floor.npcs, floor.scheduler
    actor_id = scheduler.pass_turn(PLAYER_ID, speed, effort)
    while actor_id != PLAYER_ID:
        has_acted = False
        if not world.pending:
            actor_id, has_acted = skip_idlers(world, actor_id)
            if actor_id == PLAYER_ID:
                break
        if actor_id == TILES_ID:
            _run_tiles(world)
            if world.outcome or world.floor is not floor:
                scheduler.remove(PLAYER_ID)
                return allowance
            actor_id = scheduler.next_turn()
            continue
        npc, world.acting = npcs[actor_id], actor_id
        if npc.summoned:
            if not allowance:
                actor_id = scheduler.pass_turn(actor_id, npc.stats.speed)
                continue
            allowance -= 1
        statuses.begin_turn(world)
        if not has_acted:
            take_turn(world, npc)
        effort, world.move_cost = world.move_cost, 1
        if (
            world.pending
            or world.fall
            or _TURN in npc.stats.triggers
            or npc.cooldowns
            or npc.windups
        ):
            _end_turn(world, npc)
        alive = actor_id in npcs
        if world.outcome or world.floor is not floor:  # Time stops here, with the NPC's turn over.
            scheduler.remove(PLAYER_ID)
            if alive:
                scheduler.add(actor_id, npc.speed)
            return allowance
        actor_id = (
            scheduler.pass_turn(actor_id, statuses.turn_speed(world, npc), effort)
            if alive
            else scheduler.next_turn()
        )
        if npc.statuses and alive:
            statuses.wear_off(world, npc)
    return allowance


def _run_tiles(world: World) -> None:
    """Gives the tiles a turn, and queues their next. Once they are all at rest, they have none."""
    world.acting = None
    if world.pending:
        trigger_queue.drain(world)
    if _STAND in world.floor.terrain.event_cells or world.floor.terrain.tiles.restless:
        world.floor.scheduler.add_tiles()
        trigger_queue.run_tiles(world)
    if world.fall:
        resolve_pending(world)


def _end_turn(world: World, actor: Actor) -> None:
    if world.pending or world.fall:
        resolve_pending(world)
    world.acting = None
    busy = _TURN in actor.stats.triggers or actor.cooldowns or actor.windups
    if busy and not world.outcome and world.is_here(actor):
        if actor.cooldowns or actor.windups:
            apply.tick_timers(world, actor)
        statuses.tick(world, actor)
        if world.pending or world.fall or world.touched:
            resolve_pending(world)


def _look_for_foes(world: World) -> None:
    """The player notices foes afresh each time that some come into sight."""
    player, seen = world.player, world.sight
    if any(
        grid.has(seen, n.cell) and is_valid_target(player, n) for n in world.floor.npcs.values()
    ):
        triggers.notice_foe(world, player)
    else:
        player.alert = False
