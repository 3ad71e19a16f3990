"""A cache of one result, for arguments that are slow to hash and are never changed in place."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def recall_last(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Has a function repeat its last result, if it is given the very same objects again."""
    last: tuple[tuple[object, ...], Result] | None = None

    @wraps(function)
    def recall(*arguments: *Arguments) -> Result:
        nonlocal last
        known = last
        if known is None or False in map(is_, arguments, known[0]):
            known = last = arguments, function(*arguments)
        return known[1]

    return recall
