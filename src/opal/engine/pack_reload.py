"""Moves a game into an edited pack, for an author to see the edit where they stand."""

from collections.abc import Iterator
from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.vocabulary import TriggerEvent
from opal.core.geometry import grid
from opal.engine import turn_loop
from opal.engine.generation.floors import add_floor
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.engine.model.run_record import RunKind
from opal.engine.model.world import World
from opal.engine.rules import movement, spawn
from opal.engine.rules.perception.identify import identified, new_kit
from opal.engine.rules.triggers import queue_event
from opal.engine.tiles import safe_cells


def reloaded(old: World, content: Content) -> World:
    """Returns a world with the same seed and mode, and floors made afresh down to the player's.

    The player keeps their place, wounds, statuses, counters, skills and kit, as far as the entries
    allow. Raises FloorError, and changes nothing, if a floor can't be made.
    """
    content = content.in_mode_of(old.content)
    rng, name = old.rng.copy(), old.player.template.name
    players = content.setting.players
    template = next((each for each in players if each.name == name), players[0])
    player = Actor.roll(PLAYER_ID, template, 0, content, rng)
    if template.hp == old.player.template.hp:
        player.base_hp = old.player.base_hp
    world = World(content, old.seed, rng, player, old.npc_count, old.object_count)
    world.turn, world.kills, world.fog = old.turn, old.kills, old.fog
    world.run_kind = RunKind.DEBUG
    player.kit = _reroll_kit(world, old.player.kit)  # First, so that no floor has a second prize.
    for name, left in old.player.statuses.items():
        if status := content.status.find(name):
            player.statuses[status.name] = left
    for name, value in old.player.counters.items():
        if counter := content.counter.find(name):
            player.counters[counter.name] = counter.bounds.clamp(value)
    learned = filter(None, map(content.effect.find, old.player.learned))
    player.learned = tuple(effect.name for effect in learned)
    player.refresh(content)
    player.base_hp = max(player.base_hp, 1 - player.stats.defence)
    player.wounds = min(old.player.wounds, player.max_hp - 1)

    depth = min(old.depth, content.bottom or old.depth)
    arrivals = [add_floor(world) for _ in range(depth)]
    world.milestones = old.milestones[:depth]
    world.entrance, player.cell = arrivals[0], arrivals[-1]
    world.go_to_floor(depth)
    can_stay = grid.has(safe_cells.teleport_cells(world), old.player.cell)
    movement.enter(world, player, old.player.cell if can_stay else player.cell, from_afar=True)
    for npc in world.floor.npcs.values():
        queue_event(world, npc, TriggerEvent.START)
    turn_loop.resolve_pending(world)
    turn_loop.finish_command(world)
    return world


def _reroll_kit(world: World, old: Kit) -> Kit:
    """Rolls each object afresh from the entry of its name. One that has none is gone."""

    def rerolled(*items: Item | None) -> Iterator[Item]:
        for item in filter(None, items):
            if template := world.content.obj.find(item.template.name):
                spawn.claim_unique(world, template)
                new = replace(spawn.make_item(world, template), gems=tuple(rerolled(*item.gems)))
                if item.identified and template.plus:
                    new = new.with_plus(item.plus)
                yield identified(new) if item.identified or item in old.equipped() else new

    kit = new_kit(world.content, world.seed)
    looks, known = kit.looks, {kind.name for _, kind in old.looks.discoveries}
    known |= {item.template.name for item in old.equipped()}
    for kind in [kind for kind in looks.unknown if kind.name in known]:
        looks = looks.knowing(kind)
    kit = replace(kit, studied=tuple(rerolled(*old.studied)), gold=old.gold, looks=looks)
    unworn = []
    for item in rerolled(*old.worn):
        slot = kit.slot_for(item)
        if slot and not kit.worn[slot]:
            kit = kit.with_worn(slot, item)
        else:
            unworn.append(replace(item, gems=()))
    for item in (
        *rerolled(*(i for stack in old.pack for i in stack), *old.keys, *old.prizes),
        *unworn,
    ):
        kit = kit.with_item(item) if kit.has_room_for(item) else kit
    return kit
