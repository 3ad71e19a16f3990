"""The scheduler: a priority queue that orders the turns of all actors on a floor by their speed."""

from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from operator import itemgetter


@cache
def delay(speed: int) -> int:
    """Returns the ticks between two turns. It is never 0, so that no speed freezes the game."""
    return 1 + 1000 // speed


TILES_ID = -1  # Stands for all the tiles of a floor, which take their turns together.
TILE_DELAY = delay(10)


@dataclass(slots=True)
class Scheduler:
    """The turns to come on one floor. Of two that are due together, the first queued goes first."""

    now: int = 0
    tickets: int = 0  # Turns queued so far, by which ties are broken.
    heap: list[tuple[int, int, int]] = field(default_factory=list)  # Tick, ticket, actor.

    def copy(self) -> "Scheduler":
        """Returns a copy that changes apart from this scheduler."""
        return Scheduler(self.now, self.tickets, self.heap.copy())

    def add(self, actor_id: int, speed: int, cost: int = 1) -> None:
        """Queues an actor's next turn, after an action that took `cost` times its usual delay."""
        self.tickets += 1
        heappush(self.heap, (self.now + delay(speed) * cost, self.tickets, actor_id))

    def has(self, actor_id: int) -> bool:
        """Says whether an actor's next turn is queued."""
        return actor_id in map(itemgetter(2), self.heap)

    def add_tiles(self) -> None:
        """Queues the tiles' next turn, unless it is queued. They keep one beat, and win ties."""
        if not self.has(TILES_ID):
            heappush(self.heap, (self.now - self.now % TILE_DELAY + TILE_DELAY, 0, TILES_ID))

    def next_turn(self) -> int:
        """Moves time on to the next turn, takes that out of the queue, and says whose it is."""
        self.now, _, actor_id = heappop(self.heap)
        return actor_id

    def remove(self, actor_id: int) -> None:
        """Takes an actor's turn out of the queue."""
        self.heap = sorted(entry for entry in self.heap if entry[2] != actor_id)
