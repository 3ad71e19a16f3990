"""The priority queue that orders all actors on a floor."""

from dataclasses import dataclass, field
from functools import lru_cache
from heapq import heappop, heappush, heappushpop
from operator import itemgetter


@lru_cache(maxsize=1024)  # A look-up is quicker than a call.
def delay(speed: int) -> int:
    """Returns the ticks between two turns. It is never 0, so that no speed freezes the game."""
    return 1 + 1000 // speed


TILES_ID = -1  # Stands for all the tiles of a floor, which take their turns together.
TILE_DELAY = delay(10)
_ACTOR = itemgetter(2)


@dataclass(slots=True)
class Scheduler:
    """The turns to come on one floor. Of two that are due together, the first queued goes first."""

    now: int = 0
    tickets: int = 0  # Turns queued so far, by which ties are broken.
    heap: list[tuple[int, int, int]] = field(default_factory=list)  # Tick, ticket, actor.

    def add(self, actor_id: int, speed: int) -> None:
        """Queues an actor's first turn, one delay from now."""
        self.tickets += 1
        heappush(self.heap, (self.now + delay(speed), self.tickets, actor_id))

    def add_tiles(self) -> None:
        """Queues the tiles' next turn, unless it is queued. They keep one beat, and go first."""
        entry = (self.now - self.now % TILE_DELAY + TILE_DELAY, 0, TILES_ID)
        if TILES_ID not in map(_ACTOR, self.heap):
            heappush(self.heap, entry)

    def pass_tiles(self) -> int:
        """Does what `pass_turn` does, for tiles that have done nothing in their turn."""
        self.now, _, next_id = heappushpop(self.heap, (self.now + TILE_DELAY, 0, TILES_ID))
        return next_id

    def pass_turn(self, actor_id: int, speed: int, effort: int = 1) -> int:
        """Queues the actor whose turn is over, moves time on, and says whose turn is next.

        The turn took `effort` times as long as usual.
        """
        ticket = self.tickets = self.tickets + 1
        self.now, _, next_id = heappushpop(
            self.heap, (self.now + delay(speed) * effort, ticket, actor_id)
        )
        return next_id

    def next_turn(self) -> int:
        """Does what `pass_turn` does, after the tiles, or an actor that is gone."""
        self.now, _, next_id = heappop(self.heap)
        return next_id

    def remove(self, actor_id: int) -> None:
        """Takes an actor's turn out of the queue."""
        self.heap = sorted(entry for entry in self.heap if entry[2] != actor_id)
