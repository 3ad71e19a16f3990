"""Forecasts of what a command would do, made by playing it in a world built from the view alone.

No NPC takes a turn there. For a warning, every chance comes up and all dice roll their highest.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from opal.content.model.pack import Content
from opal.content.model.vocabulary import TriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.core.rng import Rng
from opal.engine import trigger_queue
from opal.engine.actions import Fire, Move, Throw, TrueSituation, Use, UseSkill
from opal.engine.effects import apply
from opal.engine.effects.step_handler import NO_POWER, handler_for
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.floor import Floor
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.engine.model.map.terrain import BORDER, TerrainMap
from opal.engine.model.map.tiles import Tiles
from opal.engine.model.scheduler import TILE_DELAY, delay
from opal.engine.model.stats import ActiveTrigger, triggers_of
from opal.engine.model.world import World
from opal.engine.rules import statuses
from opal.engine.rules.triggers import queue_triggers
from opal.engine.tiles.classify import classify_cells

T = TypeVar("T")

HORIZON = 100  # Turns.
_STATUS_TURNS = 20  # Turns of a status that count toward the risk of a move.
_FIRST_NEW_ID = 2**50  # Above that of anything real.


class Forecast(NamedTuple):
    """The cells that a command would touch, or in which it would change a tile."""

    now: Cells = NOWHERE  # Before anyone else can move.
    later: Cells = NOWHERE  # As fire or gas that it started spreads.


class MoveRisk(NamedTuple):
    """The worst that a move could cost the player."""

    hp: int = 0
    falls: bool = False


class _HighestRolls(Rng):
    """A random stream that always rolls the highest, and in which every chance comes up."""

    def __init__(self) -> None:
        self.fraction = lambda: 1 - 2**-40

    def chance(self, probability: float) -> bool:
        return probability > 0

    def outcomes(self, options: Sequence[T]) -> Sequence[T]:
        return options


class _AverageRolls(Rng):
    """A random stream that always rolls the middle, so that only what is likely happens."""

    def __init__(self) -> None:
        self.fraction = lambda: 0.499


def forecast(view: View, command: Use | UseSkill | Fire | Throw) -> Forecast:
    """Follows a command through its chain of reactions, as far as the floor is known.

    Tiles that were at work before it are taken to stand still.
    """
    world = _play_in_imagination(view, command, _HighestRolls())
    now, tiles, before = world.affected_cells, world.floor.terrain.tiles, None
    for _ in range(HORIZON):
        state = world.affected_cells, tiles.cells.copy(), tiles.trigger_counts.copy()
        if state == before and not (tiles.expiries or tiles.flows or world.player.windups):
            break
        before, world.steps_taken, world.acting = state, 0, None
        world.player_moves += 1
        apply.tick_timers(world, world.player)
        trigger_queue.drain(world)
        trigger_queue.run_tiles(world, among=world.affected_cells)
    return Forecast(now & view.open, world.affected_cells & ~now & view.open)


def move_risk(view: View, move: Move) -> MoveRisk:
    """Works out what tiles could do to the player for a move, with any status that they give."""
    world = _play_in_imagination(view, move, _HighestRolls())
    player = world.player
    each_turn = player.stats.triggers.get(TriggerEvent.TURN, ())
    queue_triggers(world, filter(_only_emits_element, each_turn), player, None)
    trigger_queue.drain(world)
    for _ in range(min(HORIZON, math.ceil(world.move_cost * delay(view.speed) / TILE_DELAY))):
        if not world.fall:
            trigger_queue.run_tiles(world)
    gained = [view.content.status[name] for name in player.statuses if name not in view.statuses]
    for _ in range(_STATUS_TURNS if gained else 0):
        world.just_given.clear()
        for status in (each for each in gained if each.name in player.statuses):
            each_turn = [t for t in triggers_of(status) if t.trigger.event == TriggerEvent.TURN]
            queue_triggers(world, each_turn, player, None)
        trigger_queue.drain(world)
        statuses.wear_off(world, player)
    return MoveRisk(view.hp - max(0, player.hp), world.fall is not None)


def spreading_harm(view: View) -> Cells:
    """Returns the cells that are safe now, but may not be after a move, as straw beside a fire."""
    harmful = view.passability.harmful
    if not harmful & view.in_sight:
        return NOWHERE
    world = _world_from_view(view, _HighestRolls())
    for _ in range(min(HORIZON, math.ceil(delay(view.speed) / TILE_DELAY))):
        trigger_queue.run_tiles(world)
    after = classify_cells(view.content, world.floor.terrain.tiles.cells, view.stats)
    return after.harmful & view.open & ~harmful


def _only_emits_element(active: ActiveTrigger) -> bool:
    """Says whether a trigger only brings an element to the player's cell, as a naked flame does."""
    handlers = [*map(handler_for, active.trigger.steps)]
    return all(each.step.element and not each.affects_actors(NO_POWER) for each in handlers)


def expected_damage(
    view: View, command: Use | UseSkill | Fire | Throw | Move, turns: int
) -> dict[int, int]:
    """Returns the HP that each actor would lose to a command, on average rolls, by id.

    All stay where they are for some turns of the tiles that it affects. A fall is the loss of all.
    """
    world = _play_in_imagination(view, command, _AverageRolls())
    for _ in range(turns):
        trigger_queue.run_tiles(world, among=world.affected_cells)
    left = {npc.id: npc.hp for npc in world.floor.npcs.values()}
    left[PLAYER_ID] = 0 if world.fall else max(0, world.player.hp)
    return {each.id: each.hp - left.get(each.id, 0) for each in (view.player, *view.npcs)}


def _play_in_imagination(
    view: View, command: Use | UseSkill | Fire | Throw | Move, rng: Rng
) -> World:
    """Returns an imagined world in which a command has been played, and no time has passed."""
    world = _world_from_view(view, rng)
    if not command.check(situation := TrueSituation(world)):
        perform = command.perform_steadily if isinstance(command, Move) else command.perform
        perform(world, situation)
    trigger_queue.drain(world)
    return world


def _world_from_view(view: View, rng: Rng) -> World:
    """Makes a world of what the player knows. Cells that were never seen are taken to be open."""
    hardness = bytearray(grid.AREA)
    grid.fill(hardness, view.rock, 1)
    grid.fill(hardness, view.bedrock | grid.EDGE, BORDER)
    ups, downs = tuple(view.stairs_up), tuple(view.stairs_down)
    tiles, lit_rooms = Tiles(dict(view.tiles)), (view.lit & view.rooms,)
    terrain = TerrainMap(hardness, view.rooms, ups, downs, tiles=tiles, lit_rooms=lit_rooms)
    floor = Floor(terrain, view.region.name)
    for npc in view.npcs:
        floor.add(_actor_from_sighting(npc, Kit()))
    for cell, pile in view.piles.items():
        floor.add_items(cell, (Item.roll(_FIRST_NEW_ID - cell, pile.top, rng),))
    player = _actor_from_sighting(view.player, view.kit)
    player.statuses, player.cooldowns = dict(view.statuses), dict(view.cooldowns)
    player.counters, player.learned = _guessed_counters(view), view.stats.base.learned
    world = World(view.content, "", rng, player, depth=view.depth, last_id=_FIRST_NEW_ID, fog=False)
    world.floor, world.entrance = floor, (ups or [view.cell])[0]
    return world


def _guessed_counters(view: View) -> dict[str, int]:
    """Returns the player's counters. One that isn't shown is taken to pay for all that it can."""
    return _full_purses(view.content) | dict(view.stats.base.counters) | dict(view.player.counters)


@per_content
def _full_purses(content: Content) -> dict[str, int]:
    """Returns the highest value of each counter from which some COST is paid."""
    costs = (cost for effect in content.setting.effects for cost in effect.costs)
    spent = (content.counter[cost.name] for cost in costs)
    return {each.name: each.bounds.most for each in spent if each in content.counters}


def _actor_from_sighting(seen: Sighting, kit: Kit) -> Actor:
    base, base_hp = seen.stats.base, seen.max_hp - seen.stats.defence
    actor = Actor(seen.id, seen.template, seen.cell, base_hp, base.speed, base.dodge, seen.side)
    actor.kit, actor.stats, actor.wounds = kit, seen.stats, seen.max_hp - seen.hp
    actor.statuses = dict.fromkeys(seen.statuses, HORIZON)
    actor.counters, actor.learned = dict(base.counters), base.learned
    actor.dormant = seen.asleep and not seen.stats.asleep
    return actor
