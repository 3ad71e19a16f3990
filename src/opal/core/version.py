"""The version of opal. The package's own metadata is made from this file."""

import zlib
from functools import cache
from pathlib import Path

__version__ = "0.1.0"


@cache
def edition() -> str:
    """Returns the version with a checksum of the source, which tells two clones apart as well."""
    package, checksum = Path(__file__).parents[1], 0
    for path in sorted(package.rglob("*.py"), key=Path.as_posix):
        checksum = zlib.crc32(path.read_text("utf-8").encode(), checksum)
    return f"{__version__}+{checksum:08x}"
