"""The keys of Hunt, and the short queue in which a player's orders wait."""

from collections import deque

from opal.core.geometry.grid import Direction
from opal.hunt.arena import HuntOrder, Verb
from opal.terminal import keys
from opal.terminal.keys import Key

_DIRECTION_KEYS = {
    Direction.WEST: ("h", keys.LEFT, "4"),
    Direction.SOUTH: ("j", keys.DOWN, "2"),
    Direction.NORTH: ("k", keys.UP, "8"),
    Direction.EAST: ("l", keys.RIGHT, "6"),
}
ORDERS: dict[Key, HuntOrder] = {
    **{key: HuntOrder(Verb.STEP, way) for way, bound in _DIRECTION_KEYS.items() for key in bound},
    **{bound[0].upper(): HuntOrder(Verb.FACE, way) for way, bound in _DIRECTION_KEYS.items()},
    "f": HuntOrder(Verb.FIRE),
    "F": HuntOrder(Verb.BOMB),
    "c": HuntOrder(Verb.CLOAK),
    "s": HuntOrder(Verb.SCAN),
}
_MAX_QUEUED = 8


def enqueue(queue: deque[HuntOrder], key: Key) -> None:
    """Queues a key's order, but at most twice running, so that letting go of a key soon stops."""
    order = ORDERS.get(key)
    if order and len(queue) < _MAX_QUEUED and [*queue][-2:] != [order, order]:
        queue.append(order)
