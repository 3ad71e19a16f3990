"""Turns the engine's dataclasses into msgpack's plain values and back, led by their annotations.

A dataclass becomes a map of the fields that `schema` names. One that has a default may be absent.
Decoding checks each value against its annotation, and raises ValueError for the first that doesn't
fit.
"""

import dataclasses
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate, NamedTemplate, ObjectTemplate, TileTemplate
from opal.core.cache import per_content
from opal.core.errors import require
from opal.core.geometry import grid
from opal.core.rng import Rng
from opal.engine.events import StandIn
from opal.storage.schema import FAMILIES, SCHEMA

_LARGEST = 2**60  # Leaves room to play on before msgpack's 64 bits run out.
_NEWER = ", perhaps from a newer opal"


class _Pair(NamedTuple):
    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise ValueError(f"{type(value).__name__} in place of {kind.__name__}")
    return value


def _integer(value: Any) -> Any:
    require(abs(_typed(value, int)) < _LARGEST, "a number is too large")
    return value


def _cell(value: Any) -> Any:
    require(grid.is_interior(_typed(value, int)), "a position is outside the map")
    return value


def _cells(value: Any) -> Any:
    require(len(_typed(value, bytes)) == grid.AREA // 8, "a set of cells has the wrong size")
    return grid.from_bytes(value)


def _same(value: Any) -> Any:
    return value


_LEAVES: dict[Any, _Pair] = {
    bool: _Pair(_same, lambda value: _typed(value, bool)),
    str: _Pair(_same, lambda value: _typed(value, str)),
    int: _Pair(_same, _integer),
    bytearray: _Pair(bytes, lambda value: bytearray(_typed(value, bytes))),
    grid.Cell: _Pair(_same, _cell),
    grid.Cells: _Pair(grid.to_bytes, _cells),
    Rng: _Pair(Rng.to_bytes, lambda value: Rng.from_bytes(_typed(value, bytes))),
}


@cache
def _stored_fields(kind: type) -> dict[str, tuple[str, Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return {stored: (name, hints[name]) for stored, name in SCHEMA[kind].attributes.items()}


@cache
def _required(kind: type) -> set[str]:
    fields = dataclasses.fields(kind)
    names = {f.name for f in fields if f.default is f.default_factory is dataclasses.MISSING}
    return {stored for stored, name in SCHEMA[kind].attributes.items() if name in names}


class Codec:
    """Encodes and decodes values, each by its type.

    Given `content`, it leaves that out and writes each template as an index into it.
    """

    def __init__(self, content: Content | None = None) -> None:
        self._content = content
        self._pairs: dict[object, _Pair] = dict(_LEAVES)

    def encode(self, kind: Any, value: Any) -> Any:
        return self._pair(kind).encode(value)

    def encoder(self, kind: Any) -> Callable[[Any], Any]:
        """Returns `encode` for one kind, which is quicker to call again and again."""
        return self._pair(kind).encode

    def decode(self, kind: Any, plain: Any) -> Any:
        return self._pair(kind).decode(plain)

    def _pair(self, kind: object) -> _Pair:
        pair = self._pairs.get(kind)
        if pair is None:
            pair = self._pairs[kind] = self._build(kind)
        return pair

    def _build(self, kind: Any) -> _Pair:
        if self._content is not None and kind in _REFERENCES:
            return _REFERENCES[kind](self._content)
        origin, arguments = get_origin(kind), get_args(kind)
        if kind in FAMILIES:
            return _choice({each: self._record(each) for each in SCHEMA if issubclass(each, kind)})
        if origin in (Union, UnionType):
            if NoneType in arguments:
                return self._optional(arguments[0])
            return _choice({each: self._pair(each) for each in arguments})
        if origin is dict:
            items = self._sequence(list, self._row(arguments))
            return _Pair(lambda d: items.encode(d.items()), lambda plain: dict(items.decode(plain)))
        if origin is tuple and arguments[-1] is not Ellipsis:
            return self._row(arguments)
        if origin is not None:
            return self._sequence(origin, self._pair(arguments[0]))
        return _enumeration(kind) if issubclass(kind, Enum) else self._record(kind)

    def _optional(self, kind: Any) -> _Pair:
        encode, decode = self._pair(kind)
        return _Pair(
            lambda value: None if value is None else encode(value),
            lambda plain: None if plain is None else decode(plain),
        )

    def _sequence(self, kind: Any, element: _Pair) -> _Pair:
        order: Any = sorted if kind is frozenset else list
        return _Pair(
            lambda values: order(map(element.encode, values)),
            lambda plain: kind(map(element.decode, _typed(plain, list))),
        )

    def _row(self, kinds: Sequence[Any]) -> _Pair:
        pairs = [self._pair(kind) for kind in kinds]

        def decode(plain: Any) -> Any:
            require(len(_typed(plain, list)) == len(pairs), "a list has the wrong length")
            return tuple(pair.decode(value) for pair, value in zip(pairs, plain, strict=True))

        return _Pair(lambda row: [p.encode(v) for p, v in zip(pairs, row, strict=True)], decode)

    def _record(self, kind: type) -> _Pair:
        @cache
        def parts() -> dict[str, tuple[str, _Pair]]:
            """They wait until they are needed, since an object holds gems, which are objects."""
            fields = _stored_fields(kind).items()
            return {stored: (name, self._pair(hint)) for stored, (name, hint) in fields}

        def encode(value: Any) -> Any:
            return {key: pair.encode(getattr(value, name)) for key, (name, pair) in parts().items()}

        def decode(plain: Any) -> Any:
            pairs = parts()
            if not _required(kind) <= _typed(plain, dict).keys() <= pairs.keys():
                raise ValueError(f"a {SCHEMA[kind].name} is malformed")
            return kind(**{pairs[key][0]: pairs[key][1].decode(v) for key, v in plain.items()})

        return _Pair(encode, decode)


# A codec takes longer to work out a type than to use it, so these two are shared.
CODEC = Codec()


@per_content
def codec_for(content: Content) -> Codec:
    """Returns the codec that refers to the templates of some content."""
    return Codec(content)


def _choice(by_class: dict[type, _Pair]) -> _Pair:
    pairs = {SCHEMA[kind].name: pair for kind, pair in by_class.items()}

    def decode(plain: Any) -> Any:
        name, value = _typed(plain, list)
        require(_typed(name, str) in pairs, f"an unknown kind of value{_NEWER}")
        return pairs[name].decode(value)

    return _Pair(lambda v: [SCHEMA[type(v)].name, by_class[type(v)].encode(v)], decode)


def _enumeration(kind: type[Enum]) -> _Pair:
    if kind in SCHEMA:
        members = {stored: kind[name] for stored, name in SCHEMA[kind].attributes.items()}
    else:
        members = {member.value: member for member in kind}
    names = {member: stored for stored, member in members.items()}

    def decode(name: Any) -> Enum:
        require(_typed(name, str) in members, f"an unknown {kind.__name__}{_NEWER}")
        return members[name]

    return _Pair(names.__getitem__, decode)


def _reference(templates: Sequence[NamedTemplate]) -> _Pair:
    indices = {id(template): index for index, template in enumerate(templates)}

    def decode(index: Any) -> NamedTemplate:
        require(0 <= _typed(index, int) < len(templates), "an unknown template")
        return templates[int(index)]

    return _Pair(lambda template: indices[id(template)], decode)


def _actor_reference(content: Content) -> _Pair:
    """The players are numbered on from the NPCs, and a stand-in is written as its name."""
    encode, decode = _reference([*content.npcs, *content.setting.players])
    return _Pair(
        lambda template: template.name if isinstance(template, StandIn) else encode(template),
        lambda plain: StandIn(name=plain) if type(plain) is str else decode(plain),
    )


_REFERENCES: dict[type, Callable[[Content], _Pair]] = {
    Content: lambda content: _Pair(lambda _: None, lambda _: content),
    ActorTemplate: _actor_reference,
    ObjectTemplate: lambda content: _reference(content.objects),
    TileTemplate: lambda content: _reference(content.tiles),
}
