"""A shallow copy, several times as quick as `copy.copy`, for classes with slots."""

from typing import Any, TypeVar

T = TypeVar("T")


def shallow(original: T) -> T:
    """Returns an object of the same class, whose slots hold the very same values."""
    kind: Any = type(original)
    copy: T = object.__new__(kind)
    for name in kind.__slots__:
        setattr(copy, name, getattr(original, name))
    return copy
