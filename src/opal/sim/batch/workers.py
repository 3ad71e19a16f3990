"""Worker processes that can be stopped at once, and that never outlive their parent.

`ProcessPoolExecutor` can't be stopped in the middle of a task before Python 3.14, and its workers
share one pipe, on which it may wait for ever once one is killed. Here each has a pipe of its own.
"""

import contextlib
import multiprocessing
import os
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from opal.core.errors import OpalError, os_reason
from opal.terminal import signals

P = ParamSpec("P")
T = TypeVar("T")


class WorkerError(OpalError):
    """A worker process could not be started, or was ended from outside."""


@contextlib.contextmanager
def workers(count: int) -> Iterator[Executor]:
    """Gives an executor of `count` processes, and kills them when the block ends, busy or not."""
    with contextlib.ExitStack() as stack:
        with signals.blocked():  # A new process must not run the handlers that it inherits.
            try:
                started = [stack.enter_context(contextlib.closing(_Worker())) for _ in range(count)]
                pool = stack.enter_context(_Pool(started))
            except OSError as error:
                message = f"can't start {count} worker processes: {os_reason(error)}."
                raise WorkerError(f"{message} Use fewer --jobs.") from error
        yield pool


class _Worker:
    """One process, as its parent sees it."""

    def __init__(self) -> None:
        self._pipe, child_end = multiprocessing.Pipe()
        with child_end:
            self.process = multiprocessing.Process(target=_serve, args=(child_end,))
            self.process.start()

    def run(self, task: Callable[[], Any]) -> Any:
        """Returns what the task returns in the process, or raises what it raises."""
        try:
            self._pipe.send(task)
            result, failure = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerError(
                "a worker process was killed, so there is no report. "
                "If memory ran out, use fewer --jobs."
            ) from error
        if failure:
            raise failure
        return result

    def close(self) -> None:
        self.process.kill()
        self.process.join()


class _Pool(Executor):
    """Shares tasks among workers. Each has a thread here, which waits for its answers."""

    def __init__(self, processes: list[_Worker]) -> None:
        self._workers = processes
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        for worker in processes:
            Thread(target=self._supervise, args=(worker,), daemon=True).start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Abandons every task, whatever the arguments say."""
        self._kill_all()
        for _ in self._workers:
            self._tasks.put(None)

    def _kill_all(self) -> None:
        for worker in self._workers:
            worker.process.kill()

    def _supervise(self, worker: _Worker) -> None:
        for future, task in iter(self._tasks.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(worker.run(task))
                except Exception as error:
                    future.set_exception(error)
                    if isinstance(error, WorkerError):  # Don't wait for the others to finish.
                        self._kill_all()


def _serve(pipe: Connection) -> None:
    """Answers each task with its result or its error. A worker does nothing else."""
    signals.make_fatal()
    Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):  # The parent has gone.
        while True:
            pipe.send(result_or_error(pipe.recv()))


def result_or_error(task: Callable[[], T]) -> tuple[T | None, Exception | None]:
    """Returns a task's result and its error, one of which is None, to be sent from a worker."""
    try:
        return task(), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")  # A traceback can't be sent.
        return None, error


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
