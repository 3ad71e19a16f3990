"""The command line. Each subcommand is a module with a `main`, imported only when it runs."""

import gc
import importlib
import signal
import sys
from collections.abc import Sequence

from opal.cli import streams
from opal.cli.messages import complain, report_problems
from opal.cli.options import SUBCOMMANDS
from opal.content.problems import DescriptionError
from opal.core.errors import OpalError, cause
from opal.terminal.device import Interrupted

# The other commands leave a file, serve others or give a verdict, even with nowhere to print.
_RUN_FOR_THEIR_OUTPUT = (
    "compare",
    "convert",
    "duel",
    "games",
    "inquest",
    "list",
    "map",
    "sim",
    "wumpus",
)


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, and turns any way that it ends into an exit status."""
    arguments = [*(sys.argv[1:] if argv is None else argv)]
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else "play"
    # Starting up makes thousands of objects and no garbage, so the collector can wait longer.
    gc.set_threshold(20_000)
    try:
        return _run(name, arguments)
    except DescriptionError as error:
        report_problems(error)
        complain(*getattr(error, "__notes__", ()))
    except OpalError as error:
        complain(error.in_full)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Interrupted as interruption:
        if interruption.signal != signal.SIGINT:  # Whoever presses Ctrl-C knows why it stopped.
            complain(f"stopped by {signal.Signals(interruption.signal).name}")
        return 128 + interruption.signal
    except BrokenPipeError:
        return 0
    except OSError as error:
        complain(f"{error.filename or 'standard output'}: {cause(error)}")
    finally:
        streams.drop_unwritable()
    return 1


def _run(name: str, arguments: list[str]) -> int:
    output_closed = sys.stdout is None
    streams.prepare()
    if output_closed and name in _RUN_FOR_THEIR_OUTPUT:
        raise OpalError("standard output is closed, so there is nowhere to print")
    try:
        return int(importlib.import_module(f"opal.cli.{name}").main(arguments))
    finally:
        with streams.while_read():
            sys.stdout.flush()


def wumpus_main() -> int:
    """Runs the program `wumpus`, which is `opal wumpus` under another name."""
    return main(["wumpus", *sys.argv[1:]])
