"""`opal lsp`: the language server, which an editor starts."""

import argparse
import sys

from opal.cli.optional_libraries import require_extra
from opal.cli.options import Parser
from opal.core.errors import OpalError


def main(arguments: list[str]) -> int:
    parser = Parser.of("lsp", "")
    # Some editors add this to any server's command line.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)
    parser.parse_args(arguments)
    require_extra("the language server", "pygls", "lsp")
    if sys.stdin.isatty():
        raise OpalError("this command is for an editor to start; docs/editor.md shows how")

    from opal.lsp.server import serve

    serve()
    return 0
