"""Gives the player the objects that a game starts with."""

from collections.abc import Iterable
from dataclasses import replace

from opal.engine.model.world import World
from opal.engine.rules.perception.identify import identified
from opal.engine.rules.spawn import claim_unique, make_item


def give_starting_kit(world: World, wear: Iterable[str], carry: Iterable[str]) -> None:
    """Makes the objects of those names. Gear that would leave no HP at all leaves 1."""
    player, find = world.player, world.content.obj.find
    for worn, names in ((True, wear), (False, carry)):
        for template in filter(None, map(find, names)):
            claim_unique(world, template)
            item = make_item(world, template)
            player.kit = replace(player.kit, looks=player.kit.looks.knowing(template))
            slot = player.kit.slot_for(item) if worn else None
            if slot:
                player.kit = player.kit.with_worn(slot, identified(item))
            elif player.kit.has_room_for(item):
                player.kit = player.kit.with_item(item)
    player.refresh(world.content)
    player.base_hp = max(player.base_hp, 1 - player.stats.defence)
