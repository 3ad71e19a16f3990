"""Takes other libraries' integers, such as numpy's, wherever a program may give an `int`."""

import operator
from typing import Any, TypeVar

T = TypeVar("T")


def coerce_int(value: T) -> T:
    """Returns any integer as an `int`, and anything else as it is.

    A numpy integer overflows when a set of cells is shifted by it, and msgpack can't store one.
    """
    if type(value) is int or not hasattr(value, "__index__"):
        return value
    number: Any = operator.index(value)
    return number  # type: ignore[no-any-return]


def coerce_int_fields(record: object, *names: str) -> None:
    """Applies `coerce_int` to some fields of a frozen dataclass, from its `__post_init__`."""
    for name in names:
        if type(value := getattr(record, name)) is not int:
            object.__setattr__(record, name, coerce_int(value))
