"""Many games, in this process or spread over an executor."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from itertools import islice

from opal.content.templates import Content
from opal.sim.bot import Bot
from opal.sim.report import Report
from opal.sim.runs import Player, Record, play_out

_Game = Callable[[str | int], Record]

_GAMES_IN_TASK = 4
_TASKS_AHEAD = 256  # `Executor.map` would submit them all at once, and memory would grow.


def simulate(
    content: Content,
    seeds: Iterable[str | int],
    *,
    npcs: int | None = None,
    objects: int | None = None,
    player: Player | None = None,
    executor: Executor | None = None,
    on_game: Callable[[], object] | None = None,
) -> Report:
    play = partial(play_out, content, player or Bot, npcs, objects)
    report = Report(content)
    for record in map(play, seeds) if executor is None else _spread(play, iter(seeds), executor):
        report.add(record)
        if on_game:
            on_game()
    return report


def _play_all(play: _Game, seeds: list[str | int]) -> list[Record]:
    return [*map(play, seeds)]


def _spread(play: _Game, seeds: Iterator[str | int], executor: Executor) -> Iterator[Record]:
    """The records in the order of their seeds, however many workers there are."""
    pending: deque[Future[list[Record]]] = deque()
    try:
        while True:
            while len(pending) < _TASKS_AHEAD and (batch := [*islice(seeds, _GAMES_IN_TASK)]):
                pending.append(executor.submit(_play_all, play, batch))
            if not pending:
                return
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
