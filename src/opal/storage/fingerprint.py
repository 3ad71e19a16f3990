"""Tells whether playing a journal's commands again has given the same game.

The digest is made of plain facts about the game, and not of the way in which the engine or a
snapshot lays them out. Journals hold it, so when the engine is rearranged, this module must go on
giving the same numbers. Floors that the player isn't on stand still, and are left out.
"""

import zlib
from collections.abc import Callable, Iterable, Mapping

import msgpack

from opal.core.geometry import grid
from opal.engine.game import Game
from opal.engine.model.actor import Actor
from opal.engine.model.floor import Floor
from opal.engine.model.inventory import Kit, Slot
from opal.engine.model.item import Item
from opal.engine.model.map.tiles import Tiles
from opal.storage.schema import SCHEMA

_SLOT_NAMES = {Slot[name].value: stored for stored, name in SCHEMA[Slot].attributes.items()}


def digest(game: Game) -> int:
    """Returns a 32-bit digest of everything that a command can change."""
    world = game.world
    progress = [world.turn, world.depth, len(world.floors), world.outcome is not None]
    player = _player(world.player, world.kills)
    choices = [choice.effects for choice in world.choices]
    return _crc([world.rng.fingerprint(), progress, player, _floor(world.floor), *choices])


def _crc(facts: list[object]) -> int:
    return zlib.crc32(msgpack.packb(facts))


def _player(player: Actor, kills: int) -> list[object]:
    return [
        [player.cell, player.max_hp, player.wounds, player.speed, kills],
        _statuses(player),
        _crc(_kit(player.kit)),
        *_optional_facts(player),
        *_gains(player),
    ]


def _kit(kit: Kit) -> list[object]:
    return [
        [_items(stack) for stack in kit.pack],
        sorted((_SLOT_NAMES[slot], _item(item)) for slot, item in enumerate(kit.worn) if item),
        _items(kit.studied),
        kit.gold,
        *_items(kit.keys + kit.prizes),
        *(_items(item.gems) for item in kit.all_items() if item.gems),
        *(look.name for look in kit.looks.dealt if look.known),
    ]


def _floor(floor: Floor) -> list[object]:
    queue, terrain = floor.scheduler, floor.terrain
    return [
        [_npc(floor.npcs[id]) for id in sorted(floor.npcs)],
        [(tick - queue.now, actor_id) for tick, _, actor_id in sorted(queue.heap)],
        _crc([(cell, _items(floor.piles[cell])) for cell in sorted(floor.piles)]),
        [terrain.hardness, terrain.ups, terrain.downs],
        grid.to_bytes(floor.memory.known),
        *(_npc(npc) for npc in floor.fallen),
        *_tiles(terrain.tiles),
    ]


def _tiles(tiles: Tiles) -> list[object]:
    """Returns the facts of a floor's tiles. With no tiles, they add nothing to the digest."""
    facts: list[object] = [(tile.name, grid.to_bytes(cells)) for tile, cells in tiles.cells.items()]
    for (airborne, end), cells in sorted(tiles.expiries.items()):
        facts.append((airborne, end - tiles.clock, grid.to_bytes(cells)))
    facts += [(tile.name, True, grid.to_bytes(cells)) for tile, cells in tiles.hidden.items()]
    for flow in tiles.flows:
        facts.append((flow.tile.name, tiles.clock - flow.began, grid.to_bytes(flow.reached)))
    return facts


def _npc(npc: Actor) -> list[object]:
    return [
        [npc.id, npc.template.name, npc.cell, npc.max_hp, npc.wounds],
        [npc.speed, npc.tracking_turns, npc.asleep],
        _statuses(npc),
        _items(npc.loot),
        *_optional_facts(npc),
        *_gains(npc),
    ]


def _optional_facts(actor: Actor) -> list[object]:
    """Returns the facts that few actors have. With none, they add nothing to the digest."""
    windups = [(each.effect, each.centre, each.turns) for each in actor.windups]
    facts = [actor.cooldowns, windups, actor.heard_noise, actor.calm]
    if actor.stats.triggers or any(facts):
        return [sorted(actor.trigger_counts.values()), *facts]
    return []


def _gains(actor: Actor) -> list[object]:
    """Returns an actor's counters, skills and hiding. With none, they add nothing to the digest."""
    facts = [sorted(actor.counters.items()), actor.learned, actor.hidden, bool(actor.disguise)]
    return [facts] if any(facts) else []


def _statuses(actor: Actor) -> list[tuple[str, int | None]]:
    return sorted((str(status), turns) for status, turns in actor.statuses.items())


def _item(item: Item) -> list[object]:
    numbers = item.attribute, item.defence, item.dodge, item.hit, item.speed, item.value
    secrets = [item.soak, item.plus, item.cursed, item.identified]
    facts = [item.id, item.template.name, *numbers, item.weight, item.dropped]
    return [*facts, secrets] if any(secrets) else facts


def _items(items: Iterable[Item]) -> list[object]:
    return [*map(_item, items)]


# The measures that a check may name. A journal of version 1 has all but the digest.
_MEASURES: dict[str, Callable[[Game], int]] = {
    "digest": digest,
    "turn": lambda game: game.view.turn,
    "depth": lambda game: game.view.depth,
    "score": lambda game: game.view.score,
    "hp": lambda game: game.view.hp,
    "cell": lambda game: game.view.cell,
}


def check_of(game: Game) -> dict[str, int]:
    """Returns the check to be stored with the commands that led to this state."""
    return {"digest": digest(game)}


def agrees(game: Game, check: Mapping[str, int]) -> bool:
    """Says whether a game is in the state that a stored check describes."""
    return all(name in _MEASURES and _MEASURES[name](game) == check[name] for name in check)
