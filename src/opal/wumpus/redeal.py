"""Deals games of either kind until one will do."""

from collections.abc import Callable
from typing import TypeVar

from opal.core.errors import OpalError

T = TypeVar("T")


class DealError(OpalError):
    """No game can be dealt with the options given."""


def redeal(deal: Callable[[], T | None], attempts: int, message: str) -> T:
    """Deals until a deal isn't None, or raises DealError.

    The limit is a count and not a time, so that a seed gives the same game on any machine.
    """
    for _ in range(attempts):
        if (dealt := deal()) is not None:
            return dealt
    raise DealError(message)
