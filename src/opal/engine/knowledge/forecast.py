"""What a command would lead to, found by playing it on a world that is made from the view alone.

No NPC takes a turn there, every chance comes up, and all dice roll their highest.
"""

import contextlib
import math
from typing import NamedTuple

from opal.content.words import Occasion
from opal.core import grid
from opal.core.grid import NOWHERE, Cells
from opal.core.rng import Rng
from opal.engine.commands import Fire, Move, Use
from opal.engine.events import RefusedError
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actors import Actor
from opal.engine.model.floor import Floor
from opal.engine.model.items import Item
from opal.engine.model.kit import Kit
from opal.engine.model.scheduler import TILE_DELAY, delay
from opal.engine.model.stats import hooks_of
from opal.engine.model.terrain import BORDER, Terrain
from opal.engine.model.tiles import Tiles
from opal.engine.model.world import World
from opal.engine.rules import inventory, statuses, stepping
from opal.engine.rules.triggers import set_off
from opal.engine.steps import effects, queue, using

HORIZON = 100  # Turns.
_AFTERMATH = 20  # Turns of a status that count toward the cost of a step.
_FRESH_IDS = 2**50  # Above that of anything real.


class Forecast(NamedTuple):
    """The cells that a command would touch, or in which it would change a tile."""

    now: Cells = NOWHERE  # Before anyone else can move.
    later: Cells = NOWHERE  # As what it started spreads.


class Toll(NamedTuple):
    """What a step could cost the player."""

    hp: int = 0
    falls: bool = False


class _Utmost(Rng):
    """Draws the highest every time, and has every chance come up."""

    def __init__(self) -> None:
        self.fraction = lambda: 1 - 2**-40

    def chance(self, probability: float) -> bool:
        return probability > 0


def forecast(view: View, command: Use | Fire) -> Forecast:
    """Follows a use or a shot through its chain of reactions, as far as the floor is known.

    Tiles that were at work before it are taken to stand still.
    """
    world = _imagined(view)
    with contextlib.suppress(RefusedError):
        if isinstance(command, Use):
            using.use(world, command.index, command.target)
        else:
            inventory.fire(world, command.target)
    queue.drain(world)
    now, tiles, before = world.reached, world.floor.terrain.tiles, None
    for _ in range(HORIZON):
        state = world.reached, tiles.cells.copy(), tiles.tallies.copy()
        if state == before and not (tiles.ends or tiles.flows or world.player.windups):
            break
        before, world.steps, world.acting = state, 0, None
        world.moves += 1
        effects.count_down(world, world.player)
        queue.drain(world)
        queue.run_tiles(world, among=world.reached)
    return Forecast(now & view.open, world.reached & ~now & view.open)


def toll(view: View, move: Move) -> Toll:
    """Works out what tiles could do to the player for a step, with any status that it brings."""
    world = _imagined(view)
    player = world.player
    with contextlib.suppress(RefusedError):
        stepping.deed_for(world, move.direction)()
    queue.drain(world)
    for _ in range(min(HORIZON, math.ceil(world.effort * delay(view.speed) / TILE_DELAY))):
        if not world.fall:
            queue.run_tiles(world)
    gained = [view.content.status[name] for name in player.statuses if name not in view.statuses]
    for _ in range(_AFTERMATH if gained else 0):
        hooks = (
            hook for status in gained if status.name in player.statuses for hook in hooks_of(status)
        )
        set_off(world, (h for h in hooks if h.trigger.event == Occasion.TURN), player, None)
        queue.drain(world)
        statuses.wear_off(world, player)
    return Toll(view.hp - max(0, player.hp), world.fall is not None)


def _imagined(view: View) -> World:
    """Makes a world of what the player knows. Cells that were never seen are taken to be open."""
    hardness = bytearray(grid.AREA)
    grid.fill(hardness, view.rock, 1)
    grid.fill(hardness, view.bedrock | grid.EDGE, BORDER)
    ups, downs = tuple(view.stairs_up), tuple(view.stairs_down)
    terrain = Terrain(hardness, view.rooms, ups, downs, tiles=Tiles(dict(view.tiles)))
    floor, rng = Floor(terrain, view.region.name), _Utmost()
    for npc in view.npcs:
        floor.add(_actor(npc, Kit()))
    for cell, pile in view.piles.items():
        floor.put(cell, (Item.roll(_FRESH_IDS - cell, pile.top, rng),))
    player = _actor(view.player, view.kit)
    player.statuses, player.cooldowns = dict(view.statuses), dict(view.cooldowns)
    world = World(view.content, "", rng, player, depth=view.depth, last_id=_FRESH_IDS, fog=False)
    world.floor, world.entrance = floor, (ups or [view.cell])[0]
    return world


def _actor(seen: Sighting, kit: Kit) -> Actor:
    body, base_hp = seen.stats.body, seen.max_hp - seen.stats.defence
    actor = Actor(seen.id, seen.template, seen.cell, base_hp, body.speed, body.dodge, seen.side)
    actor.kit, actor.stats, actor.wounds = kit, seen.stats, seen.max_hp - seen.hp
    actor.statuses = dict.fromkeys(seen.statuses, HORIZON)
    actor.dormant = seen.asleep and not seen.stats.asleep
    return actor
