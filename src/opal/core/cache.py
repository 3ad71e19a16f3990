"""Caches for functions whose arguments are slow to hash, and are never changed in place."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_ABSENT: Any = object()


def recall_last(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Has a function repeat its last result, if it is given the very same objects again.

    It takes one to five. They are compared by name, since a loop takes three times as long.
    """
    last: tuple[Any, ...] = (_ABSENT,) * 6

    @wraps(function)
    def recall(
        a: Any, b: Any = _ABSENT, c: Any = _ABSENT, d: Any = _ABSENT, e: Any = _ABSENT
    ) -> Any:
        nonlocal last
        old_a, old_b, old_c, old_d, old_e, result = last
        if not (a is old_a and b is old_b and c is old_c and d is old_d and e is old_e):
            given: Any = [each for each in (a, b, c, d, e) if each is not _ABSENT]
            last = a, b, c, d, e, (result := function(*given))
        return result

    return cast(Callable[[*Arguments], Result], recall)


class Keeper(Protocol):
    """Something that never changes, and has room for what is worked out from it."""

    @property
    def memo(self) -> dict[object, Any]: ...


Owner = TypeVar("Owner", bound=Keeper)


def per_content(
    work: Callable[[Owner, *Arguments], Result],
) -> Callable[[Owner, *Arguments], Result]:
    """Keeps each result of a function with its first argument. The others must be hashable."""

    @wraps(work)
    def recall(content: Owner, *rest: *Arguments) -> Result:
        found: Result = content.memo.get((work, rest), _ABSENT)
        if found is _ABSENT:
            found = content.memo[work, rest] = work(content, *rest)
        return found

    return recall
