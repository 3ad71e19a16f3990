"""Caches a function's results on the content that they follow from."""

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


class HasMemo(Protocol):
    """An object that never changes, with a dict for the results that follow from it."""

    @property
    def memo(self) -> dict[object, Any]: ...


Owner = TypeVar("Owner", bound=HasMemo)


def per_content(
    function: Callable[[Owner, *Arguments], Result],
) -> Callable[[Owner, *Arguments], Result]:
    """Keeps each result of a function on its first argument. The others must be hashable."""

    @wraps(function)
    def cached(content: Owner, *arguments: *Arguments) -> Result:
        result: Result = content.memo.get((function, arguments), _ABSENT)
        if result is _ABSENT:
            result = content.memo[function, arguments] = function(content, *arguments)
        return result

    return cached
