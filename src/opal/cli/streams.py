"""The standard streams, any of which may be closed, full, or a pipe that nobody reads."""

import contextlib
import io
import os
import sys


def prepare() -> None:
    """Puts the null device in place of each closed stream, and makes bad characters harmless."""
    # In this order each gets its usual descriptor, which a save or a journal would otherwise take.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null = os.open(os.devnull, os.O_RDWR)
            setattr(sys, name, os.fdopen(null, mode, encoding="utf-8", errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def writes_unicode() -> bool:
    """Says whether standard output can take any character."""
    return (sys.stdout.encoding or "").lower().startswith("utf")


def ignore_broken_pipe() -> contextlib.AbstractContextManager[None]:
    """Ends a block quietly if its output's reader leaves, so that the command can still finish."""
    return contextlib.suppress(BrokenPipeError)


def flush_or_discard() -> None:
    """Throws away output that can't be written, or Python would exit with status 120 over it."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            null = os.open(os.devnull, os.O_WRONLY)
            os.dup2(null, stream.fileno())
            os.close(null)
