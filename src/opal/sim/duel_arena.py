"""Sets up one fight of a duel: the room, the player's kit and the NPC."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from opal.content.model.pack import Content
from opal.content.model.templates import NpcTemplate, ObjectTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core.errors import OpalError
from opal.core.geometry import grid
from opal.engine.debug_spawn import spawn
from opal.engine.game import Game, new_world
from opal.engine.model.inventory import Kit
from opal.engine.model.terrain import BORDER, TerrainMap
from opal.engine.model.world import World
from opal.engine.rules.spawn import make_item

_ROOM = grid.box(36, 8, 9, 5)
_CENTRE = grid.cell_at(40, 10)


@dataclass(frozen=True, slots=True)
class DuelSetup:
    """The two sides of a duel. The gear takes the place of any that the player starts in."""

    content: Content
    npc: NpcTemplate
    gear: Sequence[ObjectTemplate] = ()
    character: str | None = None
    supplies: Sequence[ObjectTemplate] = ()
    veterans: Sequence[World] = ()  # Their players take turns to fight, in place of a new one.


def build_arena(setup: DuelSetup, seed: str, veteran: World | None) -> Game:
    """Returns a game in one bare room, in which the NPC is awake beside the player."""
    hardness = bytearray([BORDER]) * grid.AREA
    grid.fill(hardness, _ROOM, 0)
    terrain = TerrainMap(hardness, _ROOM)
    world = new_world(setup.content, seed, 0, 0, [terrain], _CENTRE, setup.character)
    world.fog = False
    for summoned in [*world.floor.npcs.values()]:  # By a trigger, on arrival.
        world.floor.remove(summoned)
    if veteran:
        world.player, world.last_id = veteran.player.copy(), max(world.last_id, veteran.last_id)
        world.player.cell, world.player.kit = _CENTRE, replace(veteran.player.kit, prizes=())
    if veteran or setup.supplies:
        world.floor.terrain.downs = ()  # The bot would leave by them.
    player = world.player
    _equip(world, setup.gear)
    if setup.supplies:
        _fill_pack(world, setup.supplies)
    player.refresh(setup.content)
    player.base_hp = max(player.base_hp, player.wounds + 1 - player.stats.defence)
    spawn(world, setup.npc)
    for each in world.floor.npcs.values():
        each.dormant = False
    return Game.of(world)


def _equip(world: World, gear: Sequence[ObjectTemplate]) -> None:
    player, given = world.player, Kit()
    for template in gear:
        item = make_item(world, template)
        slot, is_gem = given.slot_for(item), template.type is ObjectType.GEM
        if is_gem and (setting := player.kit.gem_slot_for()):
            jewelled = player.kit.with_stack(0, (item,)).with_gem(0, setting)
            player.kit = jewelled.with_stack(0, player.kit.pack[0])
        elif slot is None or given.worn[slot]:
            reason = "can't be worn" if slot is None else "needs a slot that is already taken"
            advice = "name it after what takes it" if is_gem else "leave it out"
            raise OpalError(f"{template.name} ({template.type}) {reason}; {advice}")
        else:
            given, player.kit = given.with_worn(slot, item), player.kit.with_worn(slot, item)


def _fill_pack(world: World, supplies: Sequence[ObjectTemplate]) -> None:
    """Puts objects in the player's pack, ahead of what was there, of which the last may not fit."""
    own, kit = world.player.kit.pack, replace(world.player.kit, pack=Kit().pack)
    for item in (make_item(world, template) for template in supplies):
        if not kit.has_room_for(item):
            raise OpalError(f"the pack has no room for {item.template.name}; leave something out")
        kit = kit.with_item(item)
    for item in (item for stack in own for item in stack):
        kit = kit.with_item(item) if kit.has_room_for(item) else kit
    world.player.kit = kit
