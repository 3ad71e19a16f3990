"""The signals that ask a program to end, for commands that have no screen to hear them on."""

import contextlib
import signal
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    _ENDING = (signal.SIGINT, signal.SIGTERM)
else:
    _ENDING = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


def stop_signals() -> list[signal.Signals]:
    """Lists the ending signals, less any that the program was told to ignore, as by `nohup`."""
    return [number for number in _ENDING if signal.getsignal(number) != signal.SIG_IGN]


def make_fatal() -> None:
    """Lets an ending signal kill this process at once and in silence, even if it was held."""
    for number in stop_signals():
        signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDING)


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """Has an ending signal raise Interrupted, so that the block can tidy up. A second one kills."""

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
    """Delays ending signals until the block ends. Threads and processes begun in it hold on."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


class Interrupted(BaseException):
    """A signal, or the end of the terminal, asks the program to stop."""

    def __init__(self, signal: int) -> None:
        self.signal = signal
