"""The command line: runs a subcommand, and turns its errors into messages and exit statuses."""

import gc
import signal
import sys
from collections.abc import Sequence

from opal.cli import streams
from opal.cli.commands import run_subcommand
from opal.cli.messages import print_error, print_problems
from opal.cli.options import SUBCOMMANDS
from opal.content.problems import DescriptionError
from opal.core.errors import OpalError, os_reason
from opal.terminal.signals import Interrupted

# The other commands leave a file, serve others or give a verdict, even with nowhere to print.
_NEED_STDOUT = ("compare", "convert", "duel", "games", "inquest", "list", "map", "sim", "wumpus")
# opal makes few cycles, and at Python's own threshold the search for them holds up starts and keys.
COLLECTOR_THRESHOLD = 20_000


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, and turns any way that it ends into an exit status."""
    gc.set_threshold(COLLECTOR_THRESHOLD)
    try:
        return _run([*(sys.argv[1:] if argv is None else argv)])
    except DescriptionError as error:
        print_problems(error)
        print_error(*getattr(error, "__notes__", ()))
    except OpalError as error:
        print_error(error.with_advice)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Interrupted as interruption:
        if interruption.signal != signal.SIGINT:  # Whoever presses Ctrl-C knows why it stopped.
            print_error(f"stopped by {signal.Signals(interruption.signal).name}")
        return 128 + interruption.signal
    except BrokenPipeError:
        return 0
    except OSError as error:
        print_error(f"{error.filename or 'standard output'}: {os_reason(error)}")
    finally:
        streams.flush_or_discard()
    return 1


def _run(arguments: list[str]) -> int:
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else None
    stdout_was_closed = sys.stdout is None
    streams.prepare()
    if stdout_was_closed and name in _NEED_STDOUT:
        raise OpalError("standard output is closed, so there is nowhere to print")
    try:
        return run_subcommand(name, arguments)
    finally:
        with streams.ignore_broken_pipe():
            sys.stdout.flush()


def wumpus_main() -> int:
    """Runs the program `wumpus`, which is `opal wumpus` under another name."""
    return main(["wumpus", *sys.argv[1:]])
