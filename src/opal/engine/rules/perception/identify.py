"""Identifying: how the player learns an object's kind, its PLUS and its curse."""

from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.vocabulary import ObjectType
from opal.engine.events import Identified
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.engine.model.looks import Looks
from opal.engine.model.world import World
from opal.engine.rules.movement import refresh_stats


def new_kit(content: Content, seed: str) -> Kit:
    """Returns the empty kit of a player who knows no kind of object yet."""
    return Kit(pack=((),) * content.game.slots, looks=Looks.deal(content, seed))


def identify(world: World, item: Item) -> Item:
    """Teaches the player all about an object, and returns it as it is then.

    Any that stack with it in the pack are learnt as well.
    """
    player, floor = world.player, world.floor
    look = player.kit.looks.unknown.get(item.template)
    if not (look or item.has_secrets):
        return item
    known = identified(item)
    kit = player.kit.with_changed(
        lambda each: identified(each) if each.id == item.id or each.stacks_with(item) else each
    )
    player.kit = replace(kit, looks=kit.looks.knowing(item.template))
    refresh_stats(world, player)
    if item in (pile := floor.piles.get(player.cell, ())):
        floor.piles[player.cell] = tuple(known if each == item else each for each in pile)
    world.tell(Identified(look.name if look else "", known))
    return known


def known_underfoot(world: World) -> tuple[Item, ...]:
    """Returns the objects in the player's cell, as the player knows them."""
    pile = world.floor.piles.get(world.player.cell, ())
    return tuple(map(world.player.kit.looks.as_known, pile)) if pile else ()


def identified(item: Item) -> Item:
    """Returns an object with its PLUS and its curse known."""
    return replace(item, identified=True) if item.has_secrets else item


def unidentified(kit: Kit, of_type: ObjectType | None) -> list[Item]:
    """Returns one object of each stack of which there is something to learn."""
    return [
        item
        for item in (_least_known(stack) for stack in kit.pack if stack)
        if of_type in (None, item.type) and (item.has_secrets or item.template in kit.looks.unknown)
    ]


def _least_known(stack: tuple[Item, ...]) -> Item:
    return max(stack, key=lambda item: item.has_secrets)
