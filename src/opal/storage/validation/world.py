"""Checks that a world is one that play can reach. Each check raises ValueError."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from opal.content.model.templates import NpcTemplate, PlayerTemplate
from opal.content.model.vocabulary import PLAYER_SIDE
from opal.core.errors import require
from opal.core.geometry import grid
from opal.core.text import printable
from opal.engine.effects.choices import choice_names
from opal.engine.model.actor import PLAYER_ID, Actor, Power
from opal.engine.model.floor import Floor
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import Item
from opal.engine.model.map.terrain import BORDER, TerrainMap
from opal.engine.model.map.tiles import TileMap
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import MAX_PER_FLOOR, World
from opal.engine.rules.lair import CAVES, Lair
from opal.storage.validation.content import validate_value


def validate_world(world: World) -> None:
    """Checks a world, apart from its content."""
    for actor in all_actors(world):
        _check_actor(actor, world)
    validate_value(world.outcome)
    require(world.seed == printable(world.seed), "the seed holds a control character")
    for count in (world.npc_count, world.object_count):
        require(0 <= (count or 0) <= MAX_PER_FLOOR, "a count is out of range")
    require(1 <= world.depth <= len(world.floors), "the player is on a floor that doesn't exist")
    for terrain in [*(floor.terrain for floor in world.floors), *world.preset_terrains]:
        _check_terrain(terrain)
    for floor in world.floors:
        require(world.content.region.find(floor.region), "an unknown region")
        _check_floor(floor, is_waiting=bool(world.choices) and floor is world.floor)
    require(all(floor.terrain.downs for floor in world.floors[:-1]), "a floor has no way down")
    arrivals = [*(floor.terrain for floor in world.floors[1:]), *world.preset_terrains]
    require(all(terrain.ups for terrain in arrivals), "a floor has no way up")
    for floor in world.floors:
        require(floor is world.floor or floor.vacant(0), "a floor has no room for the player")
    require(grid.has(world.floors[0].terrain.open, world.entrance), "the entrance is in rock")
    _check_player(world)
    _check_choices(world)
    ids = [item.id for item in all_items(world)]
    ids += [npc.id for npc in all_actors(world) if npc is not world.player]
    require(len(set(ids)) == len(ids), "something is in two places")
    require(all(0 < id <= world.last_id for id in ids), "something has an impossible number")


def all_actors(world: World) -> Iterator[Actor]:
    """Yields the player, and the NPCs of every floor."""
    yield world.player
    for floor in world.floors:
        yield from (*floor.npcs.values(), *floor.fallen)


def all_items(world: World) -> Iterator[Item]:
    """Yields every object in the game, wherever it is."""
    yield from chain(world.player.kit.all_items(), world.player.kit.studied)
    for floor in world.floors:
        loot = (npc.loot for npc in (*floor.npcs.values(), *floor.fallen))
        for item in chain(*floor.piles.values(), *loot):
            yield from (item, *item.gems)


def _check_actor(actor: Actor, world: World) -> None:
    is_player = actor is world.player
    kind = PlayerTemplate if is_player else NpcTemplate
    require(isinstance(actor.template, kind), "an actor has the wrong kind of template")
    require(is_player or actor.kit == Kit(), "an NPC has a pack")
    require(all(n is None or n > 0 for n in actor.statuses.values()), "a status has run out")
    for windup in actor.windups:
        require(world.content.effect.find(windup.effect), "an unknown effect")
        require(world.content.effect.find(windup.title), "an unknown effect")
        _check_power(windup.power)


def _check_power(power: Power) -> None:
    """Checks dice from play, to whose base a counter or a PLUS may have added any amount."""
    for dice in (*power.damage.dice, power.strength):
        validate_value(replace(dice, base=0))


def _check_terrain(terrain: TerrainMap) -> None:
    require(len(terrain.hardness) == grid.AREA, "a floor has the wrong size")
    border = grid.cells_where(terrain.hardness, range(BORDER, BORDER + 1))
    require(border & grid.EDGE == grid.EDGE, "a floor's border is broken")
    require(not grid.set_of(terrain.ups + terrain.downs) & terrain.rock, "stairs are in rock")
    _check_lair(terrain, frozenset())
    tiles = terrain.tiles
    _check_tiles(tiles.cells, terrain.open)
    _check_tiles(tiles.with_hidden, grid.INTERIOR)
    for tile, cells in tiles.hidden.items():
        require(not cells & (terrain.open if tile.solid else terrain.rock), "a secret is lost")
    require(all(tiles.clock < end for _, end in tiles.expiries), "a tile was to go in the past")
    for flow in tiles.flows:
        require(not flow.reached & terrain.rock, "a tile has spread into rock")
    for name, cells in terrain.vaults:
        validate_value(name)
        require(cells, "a vault has no cells")


def _check_tiles(tiles: TileMap, open_cells: grid.Cells) -> None:
    require(all(cells and not cells & ~open_cells for cells in tiles.values()), "a tile is in rock")
    for airborne in (False, True):
        layer = [cells for tile, cells in tiles.items() if tile.airborne == airborne]
        require(_are_disjoint(layer), "two tiles share a layer of a cell")


def _check_floor(floor: Floor, is_waiting: bool) -> None:
    """Checks a floor. One that waits for a choice may have the player's next turn queued."""
    terrain = floor.terrain
    _check_lair(terrain, floor.memory.entered)
    _check_tiles(floor.memory.tiles, floor.memory.open)
    for npc in (*floor.npcs.values(), *floor.fallen):
        require(0 <= npc.wounds < npc.max_hp and npc.base_speed >= 1, "an NPC is not alive")
    require(len(floor.npc_at) == len(floor.npcs), "two NPCs share a cell")
    for id, npc in floor.npcs.items():
        require(id == npc.id, "an NPC has two numbers")
        require(npc.stats.mobility.passes or grid.has(terrain.open, npc.cell), "an NPC is in rock")
    queued = sorted(actor_id for _, _, actor_id in floor.scheduler.heap)
    if is_waiting and PLAYER_ID in queued:
        queued.remove(PLAYER_ID)
    tiles_turn = [TILES_ID] if terrain.tiles.need_turns or TILES_ID in queued else []
    require(queued == sorted([*tiles_turn, *floor.npcs]), "the turn queue doesn't match the NPCs")
    now = floor.scheduler.now
    require(all(now <= tick for tick, _, _ in floor.scheduler.heap), "a turn is due in the past")
    require(all(floor.piles.values()), "a pile is empty")
    require(not grid.set_of(floor.piles) & terrain.rock, "an object is in rock")
    require(not floor.memory.open & ~terrain.open, "rock is remembered as open")


def _check_player(world: World) -> None:
    player, kit = world.player, world.player.kit
    sizes = len(kit.pack), len(kit.worn)
    require(sizes == (world.content.game.slots, len(Slot)), "the pack is malformed")
    for look in kit.looks.dealt:
        validate_value(look.template)
    for slot, item in zip(Slot, kit.worn, strict=True):
        require(not item or slot in SLOTS_FOR.get(item.type, ()), "an object is in the wrong slot")
    for stack in kit.pack:
        require(all(item.stacks_with(stack[0]) for item in stack[1:]), "a stack is mixed")
    require((player.id, player.side) == (PLAYER_ID, PLAYER_SIDE), "the player is someone else")
    in_the_open = grid.has(world.floor.terrain.open, player.cell)
    require(in_the_open or player.stats.mobility.passes, "the player is in rock")
    require(player.cell not in world.floor.npc_at, "the player shares a cell with an NPC")
    alive = 0 <= player.wounds < player.max_hp
    require(alive or (world.outcome and player.max_hp > 0), "the player is dead in a running game")


def _check_choices(world: World) -> None:
    for choice in world.choices:
        require(all(map(world.content.effect.find, choice.effects)), "an unknown effect")
        validate_value(choice.title)
        _check_power(choice.power)
    require(not world.choices or choice_names(world), "a choice has no options")


def _check_lair(terrain: TerrainMap, entered: frozenset[int]) -> None:
    """Checks that any caves fit the terrain, and that those entered exist."""
    if not isinstance(lair := terrain.secrets, Lair):
        return
    named = {*lair.pits, *lair.roosts, lair.entrance, lair.den, *chain(*lair.tunnels)}
    sound = len(lair.caves) == len(lair.tunnels) == CAVES and named <= set(range(CAVES))
    require(sound and _are_disjoint(lair.caves), "a lair is malformed")
    secret_doors = grid.union(terrain.tiles.hidden.values())
    require(not grid.union(lair.caves) & ~(terrain.open | secret_doors), "a cave is in rock")
    require(terrain.downs or not lair.pits, "a pit leads nowhere")
    require(not terrain.stairs & lair.hazards, "stairs are in a pit")
    require(entered <= set(range(CAVES)), "a cave that doesn't exist is remembered")


def _are_disjoint(regions: Sequence[grid.Cells]) -> bool:
    return sum(map(grid.size, regions)) == grid.size(grid.union(regions))
