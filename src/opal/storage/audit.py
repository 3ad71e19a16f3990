"""What is true of every world that play can reach. Each check raises ValueError."""

import dataclasses
import unicodedata
from collections.abc import Iterator
from itertools import chain

from opal.content.templates import Ability, Content, NpcTemplate, Template
from opal.content.values import MAX_DICE, MAX_NUMBER
from opal.core import grid
from opal.core.dice import Dice
from opal.core.errors import require
from opal.core.text import printable
from opal.engine.model.floor import Floor
from opal.engine.model.items import Item
from opal.engine.model.kit import PACK_SIZE, SLOTS_FOR, Slot
from opal.engine.model.lair import CAVES, Lair
from opal.engine.model.terrain import BORDER, Terrain
from opal.engine.model.world import MOST_PER_FLOOR, World


def audit(world: World) -> None:
    _audit_content(world.content)
    require(world.seed == printable(world.seed), "the seed holds a control character")
    for count in (world.npc_count, world.object_count):
        require(0 <= (count or 0) <= MOST_PER_FLOOR, "a count is out of range")
    require(1 <= world.depth <= len(world.floors), "the player is on a floor that doesn't exist")
    for terrain in [*(floor.terrain for floor in world.floors), *world.inherited]:
        _audit_terrain(terrain)
    for floor in world.floors:
        _audit_floor(floor)
    require(all(floor.terrain.downs for floor in world.floors[:-1]), "a floor has no way down")
    arrivals = [*(floor.terrain for floor in world.floors[1:]), *world.inherited]
    require(all(terrain.ups for terrain in arrivals), "a floor has no way up")
    for floor in world.floors:
        require(floor is world.floor or floor.vacant(0), "a floor has no room for the player")
    require(grid.has(world.floors[0].terrain.open, world.entrance), "the entrance is in rock")
    _audit_player(world)
    ids = [item.id for item in all_items(world)]
    ids += [npc.id for floor in world.floors for npc in floor.npcs.values()]
    require(len(set(ids)) == len(ids), "something is in two places")
    require(all(0 < id <= world.last_id for id in ids), "something has an impossible number")


def all_items(world: World) -> Iterator[Item]:
    kit = world.player.kit
    yield from filter(None, kit.worn)
    yield from kit.studied
    for stack in kit.pack:
        yield from stack
    for floor in world.floors:
        for pile in floor.piles.values():
            yield from pile
        for npc in floor.npcs.values():
            yield from npc.loot


def _audit_content(content: Content) -> None:
    templates: list[Template] = [*content.npcs, *content.objects]
    for template in templates:
        words = template.name + template.description.replace("\n", "")
        if isinstance(template, NpcTemplate):
            require(len(template.symbol) == 1, "a symbol is not one character")
            words += template.symbol
        require("Cc" not in map(unicodedata.category, words), "a text holds a control character")
        require(template.name and template.colors, "a template has no name or no colour")
        require(template.depth.first >= 1, "a depth is out of range")
        require(
            template.depth.last is None or template.depth.last >= template.depth.first,
            "a depth is out of range",
        )
        for field in dataclasses.fields(template):
            if isinstance(dice := getattr(template, field.name), Dice):
                fits = dice.count <= MAX_DICE and dice.sides <= MAX_NUMBER
                require(fits and abs(dice.base) <= MAX_NUMBER, "dice are out of range")


def _audit_terrain(terrain: Terrain) -> None:
    require(len(terrain.hardness) == grid.AREA, "a floor has the wrong size")
    border = grid.cells_where(terrain.hardness, range(BORDER, BORDER + 1))
    require(border & grid.EDGE == grid.EDGE, "a floor's border is broken")
    require(not grid.set_of(terrain.ups + terrain.downs) & terrain.rock, "stairs are in rock")
    if terrain.lair:
        _audit_lair(terrain.lair, terrain)


def _audit_lair(lair: Lair, terrain: Terrain) -> None:
    named = [*lair.pits, *lair.roosts, lair.entrance, lair.den, *chain(*lair.tunnels)]
    sound = len(lair.caves) == len(lair.tunnels) == CAVES and set(named) <= set(range(CAVES))
    require(sound and sum(lair.caves) == grid.union(lair.caves), "a lair is malformed")
    require(not sum(lair.caves) & ~terrain.open, "a cave is in rock")
    require(terrain.downs or not lair.pits, "a pit leads nowhere")
    require(not grid.set_of(terrain.ups + terrain.downs) & lair.hazards, "stairs are in a pit")


def _audit_floor(floor: Floor) -> None:
    terrain = floor.terrain
    require(floor.memory.caves <= set(range(CAVES)), "a cave that doesn't exist is remembered")
    require(len(floor.npc_at) == len(floor.npcs), "two NPCs share a cell")
    for id, npc in floor.npcs.items():
        require(id == npc.id, "an NPC has two numbers")
        require(0 <= npc.wounds < npc.max_hp and npc.base_speed >= 1, "an NPC is not alive")
        passes = Ability.PASS in npc.template.abilities
        require(passes or grid.has(terrain.open, npc.cell), "an NPC is in rock")
    queued = sorted(actor_id for _, _, actor_id in floor.scheduler.heap)
    require(queued == sorted(floor.npcs), "the turn queue doesn't match the NPCs")
    now = floor.scheduler.now
    require(all(now <= tick for tick, _, _ in floor.scheduler.heap), "a turn is due in the past")
    require(all(floor.piles.values()), "a pile is empty")
    require(not grid.set_of(floor.piles) & terrain.rock, "an object is in rock")
    require(not floor.memory.open & ~terrain.open, "rock is remembered as open")


def _audit_player(world: World) -> None:
    player, kit = world.player, world.player.kit
    require(len(kit.pack) == PACK_SIZE and len(kit.worn) == len(Slot), "the pack is malformed")
    for slot, item in zip(Slot, kit.worn, strict=True):
        require(not item or slot in SLOTS_FOR.get(item.type, ()), "an object is in the wrong slot")
    for stack in kit.pack:
        require(all(item.stacks_with(stack[0]) for item in stack[1:]), "a stack is mixed")
    require(grid.has(world.floor.terrain.open, player.cell), "the player is in rock")
    require(player.cell not in world.floor.npc_at, "the player shares a cell with an NPC")
    alive = 0 <= player.wounds < player.max_hp
    require(alive or (world.outcome and player.max_hp > 0), "the player is dead in a running game")
