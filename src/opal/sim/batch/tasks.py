"""Plays a game for each of many seeds, in this process or as tasks of an executor."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import islice

from opal.sim.stats.record import GameRecord

_PlayOne = Callable[[str | int], GameRecord]

_GAMES_PER_TASK = 4
_MAX_PENDING_TASKS = 256  # `Executor.map` would submit them all at once, and memory would grow.


def play_all(
    play: _PlayOne, seeds: Iterable[str | int], executor: Executor | None
) -> Iterator[GameRecord]:
    """Yields the record of each seed's game, in the order of the seeds."""
    if executor is None:
        yield from map(play, seeds)
        return
    unplayed = iter(seeds)
    pending: deque[Future[list[GameRecord]]] = deque()
    try:
        while chunk := [*islice(unplayed, _GAMES_PER_TASK)]:
            pending.append(executor.submit(_play_chunk, play, chunk))
            if len(pending) == _MAX_PENDING_TASKS:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _play_chunk(play: _PlayOne, seeds: list[str | int]) -> list[GameRecord]:
    return [*map(play, seeds)]
