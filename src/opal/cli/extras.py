"""The libraries that only some options need."""

import importlib.util
import sys
from pathlib import Path

from opal.core.errors import OpalError


def require_extra(option: str, module: str, extra: str) -> None:
    if not importlib.util.find_spec(module):
        editable = "-e " * (Path(__file__).parents[2].name == "src")  # A clone stays editable.
        # With this very Python, which may be in a virtual environment that isn't active.
        command = f'{sys.executable} -m pip install {editable}".[{extra}]"'
        raise OpalError(f"{option} needs {module}; in the opal folder, run: {command}")
