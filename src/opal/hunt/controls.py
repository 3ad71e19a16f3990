"""The keys of Hunt, and the short queue in which a player's orders wait their time."""

from collections import deque

from opal.core.grid import Direction
from opal.hunt.arena import Order, Verb
from opal.terminal import keys
from opal.terminal.keys import Key

_WAYS = {
    Direction.WEST: ("h", keys.LEFT, "4"),
    Direction.SOUTH: ("j", keys.DOWN, "2"),
    Direction.NORTH: ("k", keys.UP, "8"),
    Direction.EAST: ("l", keys.RIGHT, "6"),
}
ORDERS: dict[Key, Order] = {
    **{key: Order(Verb.STEP, side) for side, bound in _WAYS.items() for key in bound},
    **{bound[0].upper(): Order(Verb.FACE, side) for side, bound in _WAYS.items()},
    "f": Order(Verb.FIRE),
    "F": Order(Verb.BOMB),
    "c": Order(Verb.CLOAK),
    "s": Order(Verb.SCAN),
}
_LONGEST_QUEUE = 8


def key_for(order: Order) -> Key:
    """Returns a key that gives an order."""
    return next(key for key, bound in ORDERS.items() if bound == order)


def enqueue(queue: deque[Order], key: Key) -> None:
    """Queues a key's order, but at most twice running, so that letting go of a key soon stops."""
    order = ORDERS.get(key)
    if order and len(queue) < _LONGEST_QUEUE and [*queue][-2:] != [order, order]:
        queue.append(order)
