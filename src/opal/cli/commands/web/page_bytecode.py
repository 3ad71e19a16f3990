"""Adds bytecode to the archives of source, for the browser to keep for its next visit.

Compiling takes most of a first start. It can't be done at export, whose Python is another version.
"""

import importlib
import io
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # As PEP 552 has it.


def with_bytecode(archive_path: str, root: str) -> bytes:
    """Returns an archive with the bytecode of those of its modules that a game imports.

    They are imported from `root`, which is the archive itself or where it was unpacked.
    """
    importlib.import_module("opal.ui.modes.inquest")  # A game imports it only when it is asked for.
    specs = [getattr(module, "__spec__", None) for module in [*sys.modules.values()]]
    buffer = io.BytesIO(Path(archive_path).read_bytes())
    with zipfile.ZipFile(buffer, "a") as archive:
        for origin, spec in {spec.origin: spec for spec in specs if spec}.items():
            if origin and origin.startswith(f"{root}/"):
                name = origin.removeprefix(f"{root}/")
                name = f"{name}c" if root == archive_path else cache_from_source(name)
                code = spec.loader.get_code(spec.name)
                archive.writestr(name, _UNCHECKED_HEADER + marshal.dumps(code))
    return buffer.getvalue()
