"""The signals that ask the program to stop. A console handles them by itself, between keys."""

import contextlib
import signal
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    _STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
else:
    _STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class Interrupted(BaseException):
    """A signal, or the end of the terminal, asks the program to stop."""

    def __init__(self, signal: int) -> None:
        self.signal = signal


def stop_signals() -> list[signal.Signals]:
    """Lists the stop signals, less any that the program was told to ignore, as by `nohup`."""
    return [number for number in _STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]


def make_fatal() -> None:
    """Lets a stop signal kill this process at once and in silence, even if it was blocked."""
    for number in stop_signals():
        signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """Has a stop signal raise Interrupted, so that the block can tidy up. A second one kills."""

    def interrupt(number: int, _frame: object) -> None:
        make_fatal()
        raise Interrupted(number)

    before = {number: signal.signal(number, interrupt) for number in stop_signals()}
    try:
        yield
    finally:
        for number, handler in before.items():
            if signal.getsignal(number) is interrupt:
                signal.signal(number, handler)


@contextlib.contextmanager
def blocked() -> Iterator[None]:
    """Delays stop signals until the block ends. New threads and processes inherit the delay."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield
