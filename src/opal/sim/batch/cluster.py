"""Plays games on a Dask cluster. A task holds all that it needs, so workers need no files.

Dask plays the tasks of a lost worker again elsewhere. Each task first checks the opal that it
finds, since a worker may join at any time, and other rules would give other games.

Dask waits for ever on a scheduler that takes a call and says nothing. So every call that needs an
answer is made in another thread, and this one waits for it only so long.
"""

import asyncio
import contextlib
import logging
import math
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from functools import partial
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from opal.core.errors import OpalError
from opal.core.version import edition
from opal.sim.batch.workers import result_or_error

P = ParamSpec("P")
T = TypeVar("T")

# All in seconds.
ANSWER_WAIT = 15  # For the scheduler to answer a call.
WORKER_WAIT = 30  # With no worker at all, after which a run is given up.
DOWNLOAD_WAIT = 60  # For finished games to arrive.
_CONNECT_WAIT = 5  # Dask keeps trying an address that takes no call for so long.
_CLOSE_WAIT = 2
_POLL = 0.5


class ClusterError(OpalError):
    """A cluster can't be reached, or can't play the games."""


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Gives an executor on the scheduler at an address. Its tasks end with the block."""
    # Dask sets the levels of its own loggers, and its threads may still log after the block.
    logging.disable()
    with warnings.catch_warnings(action="ignore"):
        client = _connect(address)
        try:
            yield _ClusterExecutor(client, address)
        finally:
            # A scheduler also drops the tasks of a client that leaves without a word.
            _wait_for(_in_thread(client.close), _CLOSE_WAIT)


def _connect(address: str) -> Any:
    from distributed import Client

    call = _in_thread(partial(Client, address, timeout=_CONNECT_WAIT, set_as_default=False))
    _wait_for(call, ANSWER_WAIT)
    try:
        return call.result(timeout=0)
    except Exception as error:  # A bad address, or another sort of server, may raise anything.
        advice = "Give the address that dask scheduler prints, such as tcp://127.0.0.1:8786."
        raise ClusterError(f"no Dask scheduler answers at {address}.", advice=advice) from error


def _in_thread(call: Callable[[], T]) -> Future[T]:
    """Makes a call in a thread that won't keep the program from ending."""
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    Thread(target=run, daemon=True).start()
    return answer


def _wait_for(future: Future[Any], seconds: float) -> bool:
    """Says whether a future is done in time. Counting polls leaves out a pause by Ctrl-Z."""
    return any(wait([future], _POLL).done for _ in range(math.ceil(seconds / _POLL)))


def _checked_task() -> Callable[[str, bytes], tuple[str, Any]]:
    """Returns a local function, which is sent whole, and so runs where there is no opal.

    The task comes as bytes, since only the right opal could load it, and a scheduler needs none.
    """

    def run(wanted: str, task: bytes) -> tuple[str, Any]:
        import importlib

        from distributed import get_worker
        from distributed.protocol.serialize import deserialize_bytes

        try:
            found = f"opal {importlib.import_module('opal.core.version').edition()}"
        except Exception:  # A broken installation may raise anything.
            found = "no opal that it can use"
        if found != f"opal {wanted}":
            return f"the worker at {get_worker().address} has {found}", None
        return "", deserialize_bytes(task)()

    return run


class _ClusterExecutor(Executor):
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address, self._run = client, address, _checked_task()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queues a task, and its download too, so that a slow link delays many tasks only once."""
        from distributed.protocol.serialize import serialize_bytes

        call = partial(result_or_error, partial(fn, *args, **kwargs))
        task = serialize_bytes(call, compression=False, on_error="raise")
        with self._cluster_errors():
            remote = self._client.submit(self._run, edition(), task, pure=False)
            download = self._start(self._client.gather, remote)
        return _LazyFuture(partial(self._result_of, remote, download))

    def _start(self, method: Callable[..., Any], *args: Any) -> Future[Any]:
        """Calls a method of the client in the client's own thread."""

        async def call() -> Any:
            return await method(*args, asynchronous=True)

        return asyncio.run_coroutine_threadsafe(call(), self._client.loop.asyncio_loop)

    def _result_of(self, remote: Any, download: Future[Any]) -> Any:
        self._await_download(remote, download)
        with self._cluster_errors():
            mismatch, outcome = download.result()
        if mismatch:
            advice = "Install the same opal there, and start that worker again."
            raise ClusterError(f"{mismatch}, and this is opal {edition()}.", advice=advice)
        result, failure = outcome
        if failure:
            raise failure
        return result

    def _await_download(self, remote: Any, download: Future[Any]) -> None:
        """Waits for a download. Games may take any time, for as long as the cluster is sound."""
        worker_seen, downloading = time.monotonic(), 0.0
        while not _wait_for(download, _POLL):
            if self._has_worker():
                worker_seen = time.monotonic()
            elif time.monotonic() - worker_seen > WORKER_WAIT:
                raise ClusterError(
                    f"the scheduler at {self._address} had no worker for {WORKER_WAIT} seconds.",
                    advice=f"Start one with: dask worker {self._address}",
                )
            downloading = downloading + _POLL if remote.done() else 0
            if downloading > DOWNLOAD_WAIT:
                raise ClusterError(
                    f"the scheduler at {self._address} has finished games, "
                    f"but didn't send them in {DOWNLOAD_WAIT} seconds."
                )

    def _has_worker(self) -> bool:
        with self._cluster_errors():
            threads = self._start(self._client.nthreads)
            if _wait_for(threads, ANSWER_WAIT):
                return bool(threads.result())
        raise ClusterError(
            f"the scheduler at {self._address} hasn't answered for {ANSWER_WAIT} seconds."
        )

    @contextlib.contextmanager
    def _cluster_errors(self) -> Iterator[None]:
        """Turns Dask's errors into messages. An error in a game comes as a result instead."""
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            message = "one worker after another died on the same games; see their logs"
            raise ClusterError(message) from error
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError):
                raise ClusterError(f"the scheduler at {self._address} has gone.") from error
            if isinstance(error, CancelledError):
                message = f"the scheduler at {self._address} cancelled the games; see its log"
                raise ClusterError(message) from error
            raise ClusterError(
                f"the cluster at {self._address} can't run the games: {error!r}.",
                advice="See that it has the same Python and Dask as this machine.",
            ) from error


class _LazyFuture(Future[T]):
    """A future that does its waiting when it is asked for its result."""

    def __init__(self, wait: Callable[[], T]) -> None:
        super().__init__()
        self._wait = wait

    def result(self, timeout: float | None = None) -> T:
        return self._wait()
