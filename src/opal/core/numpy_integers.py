"""Takes other libraries' integers, such as numpy's, wherever a program may give an `int`."""

import operator
from typing import TypeVar, cast

T = TypeVar("T")


def coerce_int(value: T) -> T:
    """Returns any integer as an `int`, and anything else as it is.

    A numpy integer overflows when a set of cells is shifted by it, and msgpack can't store one.
    """
    return cast(T, operator.index(value)) if hasattr(value, "__index__") else value


def coerce_int_fields(record: object, *names: str) -> None:
    """Applies `coerce_int` to some fields of a frozen dataclass, from its `__post_init__`."""
    for name in names:
        object.__setattr__(record, name, coerce_int(getattr(record, name)))
