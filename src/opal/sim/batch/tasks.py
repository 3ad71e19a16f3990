"""Many games, in this process or spread over an executor."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import islice

from opal.sim.stats.record import GameRecord

_Game = Callable[[str | int], GameRecord]

_GAMES_IN_TASK = 4
_TASKS_AHEAD = 256  # `Executor.map` would submit them all at once, and memory would grow.


def play_all(
    play: _Game, seeds: Iterable[str | int], executor: Executor | None
) -> Iterator[GameRecord]:
    """Plays a game for each seed, and gives the records in that order with any workers."""
    return map(play, seeds) if executor is None else _spread(play, iter(seeds), executor)


def _task(play: _Game, seeds: list[str | int]) -> list[GameRecord]:
    return [*map(play, seeds)]


def _spread(play: _Game, seeds: Iterator[str | int], executor: Executor) -> Iterator[GameRecord]:
    pending: deque[Future[list[GameRecord]]] = deque()
    try:
        while True:
            while len(pending) < _TASKS_AHEAD and (batch := [*islice(seeds, _GAMES_IN_TASK)]):
                pending.append(executor.submit(_task, play, batch))
            if not pending:
                return
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
