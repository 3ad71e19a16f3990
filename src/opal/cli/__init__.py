"""The command line. Each subcommand is a module with a `main`, imported only when it runs."""

import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence

from opal.cli.messages import complain
from opal.cli.options import SUBCOMMANDS
from opal.content.problems import DescriptionError
from opal.core.errors import OpalError, cause


def main(argv: Sequence[str] | None = None) -> int:
    arguments = [*(sys.argv[1:] if argv is None else argv)]
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else "play"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Starting up makes thousands of objects and no garbage, so the collector can wait longer.
    gc.set_threshold(20_000)
    try:
        try:
            return int(importlib.import_module(f"opal.cli.{name}").main(arguments))
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except DescriptionError as error:
        print(error, file=sys.stderr)
        complain(*getattr(error, "__notes__", ()))
    except OpalError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        # Python would try to flush the output once more as it exits, and say that it failed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return 0
        complain(f"{error.filename or 'standard output'}: {cause(error)}")
    return 1


def wumpus_main() -> int:
    return main(["wumpus", *sys.argv[1:]])
