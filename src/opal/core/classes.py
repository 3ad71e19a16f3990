"""A `dataclass` that makes the same classes as the standard one, in far less time.

The standard one compiles up to six methods for each class, which for opal's ninety is a quarter of
a start. Here only `__init__` is compiled, and not until it is first looked up.
"""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, FrozenInstanceError
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
_Fields = Sequence[Field[Any]]


@dataclass_transform(field_specifiers=(dataclasses.field,))
def dataclass(
    *, frozen: bool = False, slots: bool = False, kw_only: bool = False, eq: bool = True
) -> Callable[[type[T]], type[T]]:
    """Returns a decorator that does what `dataclasses.dataclass` does with these options."""

    def decorate(plain: type[T]) -> type[T]:
        own = vars(plain).copy()
        heir = frozen and dataclasses.is_dataclass(plain)  # It may not be thawed even for a moment.
        cls: Any = dataclasses.dataclass(
            init=False, repr=False, eq=False, frozen=heir, slots=slots, kw_only=kw_only
        )(plain)
        options, fields = cls.__dataclass_params__, dataclasses.fields(cls)
        options.init, options.repr, options.eq, options.frozen = True, True, eq, frozen
        methods = {"__init__": _Constructor(cls, frozen, slots), "__repr__": _repr}
        methods |= _comparing(fields, frozen) if eq else {}
        methods |= _freezing(cls, fields, slots) if frozen else {}
        for name in methods.keys() - own.keys():
            setattr(cls, name, methods[name])
        return cls  # type: ignore[no-any-return]

    return decorate


def _repr(self: Any) -> str:
    shown = (each.name for each in dataclasses.fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(f'{n}={getattr(self, n)!r}' for n in shown)})"


def _comparing(fields: _Fields, frozen: bool) -> dict[str, Any]:
    names = [each.name for each in fields if each.compare]
    key: Callable[[Any], object] = attrgetter(*names) if names else type

    def equals(self: object, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    return {"__eq__": equals, "__hash__": (lambda self: hash(key(self))) if frozen else None}


def _freezing(cls: type, fields: _Fields, slots: bool) -> dict[str, Any]:
    names = [each.name for each in fields]

    def refusing(usual: Callable[..., None], verb: str) -> Callable[..., None]:
        def change(self: object, name: str, *value: object) -> None:
            if type(self) is cls or name in names:
                raise FrozenInstanceError(f"cannot {verb} field {name!r}")
            usual(self, name, *value)

        return change

    def state(self: Any) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(self)}

    def restore(self: object, values: dict[str, object]) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    methods: dict[str, Any] = {
        "__setattr__": refusing(object.__setattr__, "assign to"),
        "__delattr__": refusing(object.__delattr__, "delete"),
    }
    if slots:  # `pickle` and `copy` would fill them by assignment.
        methods |= {"__getstate__": state, "__setstate__": restore}
    return methods


class _Constructor:
    """Stands for the `__init__` of a class, and puts the real one there when it is looked up."""

    def __init__(self, cls: Any, frozen: bool, slots: bool) -> None:
        self._cls, self._frozen, self._slots = cls, frozen, slots

    def __get__(self, instance: object, owner: type) -> Any:
        cls = self._cls
        fields = dataclasses.fields(cls)
        scope: dict[str, Any] = {"_fresh": object(), "_set": object.__setattr__}
        scope["__name__"] = cls.__module__
        taken = [each for each in fields if each.init]
        parameters = [_parameter(each) for each in taken if not each.kw_only]
        if keywords := [_parameter(each) for each in taken if each.kw_only]:
            parameters += ["*", *keywords]
        body = [
            self._store(each, value, scope) for each in fields if (value := _value(each, scope))
        ]
        body += ["self.__post_init__()" if hasattr(cls, "__post_init__") else "pass"]
        exec(f"def __init__(self, {', '.join(parameters)}): {'; '.join(body)}", scope)
        made = cls.__init__ = scope["__init__"]
        made.__qualname__ = f"{cls.__qualname__}.__init__"
        made.__annotations__ = {each.name: each.type for each in taken} | {"return": None}
        return made.__get__(instance, owner)

    def _store(self, field: Field[Any], value: str, scope: dict[str, Any]) -> str:
        if not self._frozen:
            return f"self.{field.name} = {value}"
        if not self._slots:
            return f"_set(self, {field.name!r}, {value})"
        scope[f"_set_{field.name}"] = getattr(self._cls, field.name).__set__  # Twice as quick.
        return f"_set_{field.name}(self, {value})"


def _parameter(field: Field[Any]) -> str:
    if field.default is MISSING:
        return field.name if field.default_factory is MISSING else f"{field.name}=_fresh"
    return f"{field.name}=_usual_{field.name}"


def _value(field: Field[Any], scope: dict[str, Any]) -> str:
    """Returns the source of what a field starts as, if it starts as anything."""
    name, usual = field.name, f"_usual_{field.name}"
    if field.default_factory is not MISSING:
        scope[usual] = field.default_factory
        return f"{usual}() if {name} is _fresh else {name}" if field.init else f"{usual}()"
    scope[usual] = field.default
    return name if field.init else "" if field.default is MISSING else usual
