"""The keys of Hunt, and the short queue in which a player's orders wait their time."""

from collections import deque

from opal.core.geometry.grid import Direction
from opal.hunt.arena import HuntOrder, Verb
from opal.terminal import keys
from opal.terminal.keys import Key

_WAYS = {
    Direction.WEST: ("h", keys.LEFT, "4"),
    Direction.SOUTH: ("j", keys.DOWN, "2"),
    Direction.NORTH: ("k", keys.UP, "8"),
    Direction.EAST: ("l", keys.RIGHT, "6"),
}
ORDERS: dict[Key, HuntOrder] = {
    **{key: HuntOrder(Verb.STEP, side) for side, bound in _WAYS.items() for key in bound},
    **{bound[0].upper(): HuntOrder(Verb.FACE, side) for side, bound in _WAYS.items()},
    "f": HuntOrder(Verb.FIRE),
    "F": HuntOrder(Verb.BOMB),
    "c": HuntOrder(Verb.CLOAK),
    "s": HuntOrder(Verb.SCAN),
}
_LONGEST_QUEUE = 8


def key_for(order: HuntOrder) -> Key:
    """Returns a key that gives an order."""
    return next(key for key, bound in ORDERS.items() if bound == order)


def enqueue(queue: deque[HuntOrder], key: Key) -> None:
    """Queues a key's order, but at most twice running, so that letting go of a key soon stops."""
    order = ORDERS.get(key)
    if order and len(queue) < _LONGEST_QUEUE and [*queue][-2:] != [order, order]:
        queue.append(order)
