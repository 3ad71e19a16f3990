"""One NPC against the player, toe to toe, by the real rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from opal.content.templates import Content, NpcTemplate, ObjectTemplate
from opal.core import grid
from opal.core.errors import OpalError
from opal.engine.commands import Command, Rest
from opal.engine.debug_spawn import spawn
from opal.engine.events import Hurt
from opal.engine.game import Game, new_world
from opal.engine.knowledge.travel import step_to, way_to
from opal.engine.knowledge.view import View
from opal.engine.model.items import Item
from opal.engine.model.terrain import BORDER, Terrain

LONGEST_DUEL = 1000  # Turns.
_ARENA = grid.box(36, 8, 9, 5)
_CENTRE = grid.cell_at(40, 10)


@dataclass(slots=True)
class Duels:
    fights: int = 0
    wins: int = 0
    losses: int = 0
    hp_lost: int = 0  # In all fights, before the healing that a kill gives.
    most_hp_lost: int = 0
    starting_hp: int = 0
    turns: int = 0


def fight(npc: NpcTemplate, gear: Sequence[ObjectTemplate], seed: str, totals: Duels) -> None:
    """Adds one fight to the totals. The NPC starts awake, beside the player."""
    game = _arena(npc, gear, seed)
    hp = game.view.hp
    lost = 0
    while not game.outcome and not game.view.kills and game.view.turn < LONGEST_DUEL:
        events = game.play(_attack(game.view))
        lost += sum(event.damage or 0 for event in events if isinstance(event, Hurt))
    totals.fights += 1
    totals.wins += game.view.kills
    totals.losses += game.view.hp == 0
    totals.hp_lost += min(hp, lost)
    totals.most_hp_lost = max(totals.most_hp_lost, min(hp, lost))
    totals.starting_hp += hp
    totals.turns += game.view.turn


def _attack(view: View) -> Command:
    steps = way_to(view, grid.only(view.npcs[0].cell))
    return step_to(view, steps[0]) if steps else Rest()


def _arena(npc: NpcTemplate, gear: Sequence[ObjectTemplate], seed: str) -> Game:
    hardness = bytearray([BORDER]) * grid.AREA
    for cell in grid.members(_ARENA):
        hardness[cell] = 0
    content = Content((npc,), tuple(gear))
    world = new_world(content, seed, 0, 0, [Terrain(hardness, _ARENA)], _CENTRE)
    world.fog = False
    player = world.player
    for template in gear:
        item = Item.roll(world.new_id(), template, world.stream)
        slot = player.kit.slot_for(item)
        if slot is None or player.kit.worn[slot]:
            reason = "can't be worn" if slot is None else "needs a slot that is already taken"
            raise OpalError(f"{template.name} ({template.type}) {reason}; leave it out")
        player.kit = player.kit.with_worn(slot, item)
    player.base_hp = max(player.base_hp, 1 - player.kit.stats.defence)
    spawn(world, npc)
    for each in world.floor.npcs.values():
        each.dormant = False
    return Game.of(world)
