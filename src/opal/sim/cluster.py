"""Plays games on a Dask cluster. A task holds all that it needs, so workers need no files.

Dask plays the tasks of a lost worker again elsewhere. Each task first checks the opal that it
finds, since a worker may join at any time, and other rules would give other games.
"""

import contextlib
import logging
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from functools import partial
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from opal.core.errors import OpalError
from opal.core.version import edition

P = ParamSpec("P")
T = TypeVar("T")

ANSWER_WAIT = 5  # Seconds, for the scheduler.
WORKER_WAIT = 30  # Seconds with no worker at all, after which a run is given up.
_POLL = 0.5


class ClusterError(OpalError):
    """A cluster can't be reached, or can't play the games."""


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Gives an executor on the scheduler at an address. Its tasks end with the block."""
    with warnings.catch_warnings(action="ignore"), _quiet(logging.getLogger("distributed")):
        try:
            client = _connect(address)
        except Exception as error:  # A bad address, or another sort of server, may raise anything.
            advice = "Give the address that dask scheduler prints, such as tcp://127.0.0.1:8786."
            raise ClusterError(f"no Dask scheduler answers at {address}.", advice=advice) from error
        with client:
            yield _Cluster(client, address)


def _connect(address: str) -> Any:
    """Dask waits for ever on a server that takes the call and says nothing, so a thread does it."""
    import distributed

    answer: Future[Any] = Future()

    def call() -> None:
        try:
            client: Any = distributed.Client
            answer.set_result(client(address, timeout=ANSWER_WAIT, set_as_default=False))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=call, daemon=True).start()
    return answer.result(ANSWER_WAIT)


@contextlib.contextmanager
def _quiet(logger: logging.Logger) -> Iterator[None]:
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)


def _checked_task() -> Callable[[str, bytes], tuple[str, Any]]:
    """Returns a local function, which is sent whole, and so runs where there is no opal."""

    def run(wanted: str, task: bytes) -> tuple[str, Any]:
        import importlib

        from distributed import get_worker

        try:
            module = importlib.import_module("opal.core.version")
            found = f"opal {module.edition() if hasattr(module, 'edition') else module.__version__}"
        except ImportError:
            found = "no opal that it can use"
        if found != f"opal {wanted}":
            return f"the worker at {get_worker().address} has {found}", None
        return "", pickle.loads(task)()

    return run


class _Cluster(Executor):
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address, self._run = client, address, _checked_task()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        task = pickle.dumps(partial(fn, *args, **kwargs))
        with self._explained():
            remote = self._client.submit(self._run, edition(), task, pure=False)
        return _Awaited(partial(self._result_of, remote))

    def _result_of(self, remote: Any) -> Any:
        worker_seen = time.monotonic()
        while True:
            with self._explained(), contextlib.suppress(TimeoutError):
                fault, result = remote.result(_POLL)
                break
            with self._explained():
                if self._client.nthreads():
                    worker_seen = time.monotonic()
            if time.monotonic() - worker_seen > WORKER_WAIT:
                raise ClusterError(
                    f"the scheduler at {self._address} had no worker for {WORKER_WAIT} seconds.",
                    advice=f"Start one with: dask worker {self._address}",
                )
        if fault:
            advice = "Install the same opal there, and start that worker again."
            raise ClusterError(f"{fault}, and this is opal {edition()}.", advice=advice)
        return result

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            message = "one worker after another died on the same games; see their logs"
            raise ClusterError(message) from error
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise ClusterError(f"the scheduler at {self._address} has gone.") from error


class _Awaited(Future[T]):
    """A future that does its waiting when it is asked for its result."""

    def __init__(self, wait: Callable[[], T]) -> None:
        super().__init__()
        self._wait = wait

    def result(self, timeout: float | None = None) -> T:
        return self._wait()
