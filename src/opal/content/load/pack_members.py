"""The files of a pack, alike whether it is a folder or a zip archive, and their limits."""

from collections.abc import Callable
from typing import NamedTuple

MAX_PACK_FILES = 100
MAX_PACK_BYTES = 10 * 1024 * 1024


class PackError(Exception):
    """A pack can't be read. The message is a phrase for a problem."""


class PackMember(NamedTuple):
    """A file in a folder or a zip archive."""

    parts: tuple[str, ...]  # Of its path within the pack.
    size: int
    read: Callable[[int], bytes]  # Gives at most that many bytes. Raises OSError or PackError.

    @property
    def folder(self) -> tuple[str, ...]:
        return self.parts[:-1]

    @property
    def name(self) -> str:
        return self.parts[-1]
