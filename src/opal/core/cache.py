"""Caches a function's results on the content that they follow from."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_ABSENT: Any = object()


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
