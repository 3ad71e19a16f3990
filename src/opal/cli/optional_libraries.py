"""Checks for the optional libraries, and says how to install one that is missing."""

import importlib.util
import sys
from pathlib import Path

from opal.core.errors import OpalError
from opal.core.shell_quoting import command_line


def require_extra(option: str, module: str, extra: str) -> None:
    """Raises OpalError, saying what to install, if the module is missing."""
    if not importlib.util.find_spec(module):
        raise OpalError(f"{option} needs {module}; {install_advice(extra)}")


def install_advice(extra: str) -> str:
    """Says how to install an extra, as a phrase to end a message with."""
    editable = ["-e"] if Path(__file__).parents[2].name == "src" else []  # A clone stays editable.
    # With this very Python, which may be in a virtual environment that isn't active.
    install = command_line(sys.executable, "-m", "pip", "install", *editable)
    return f'in the opal folder, run: {install} ".[{extra}]"'
