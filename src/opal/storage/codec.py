"""Turns dataclasses into msgpack's plain values and back, led by their type annotations.

A dataclass becomes a map of the fields that `schema` names, and a field that has a default may be
absent. Decoding checks each value against its annotation, and raises ValueError for the first that
doesn't fit.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgpack

from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate, NamedTemplate, ObjectTemplate, TileTemplate
from opal.core.color import Color
from opal.core.errors import require
from opal.core.geometry import grid
from opal.core.rng import Rng
from opal.engine.events import StandIn
from opal.storage.schema import FAMILIES, SCHEMA

T = TypeVar("T")

UNPACKING_ERRORS = (ValueError, TypeError, msgpack.UnpackException)

_MAX_INTEGER = 2**60  # Leaves room to play on before msgpack's 64 bits run out.
_NEWER = ", perhaps from a newer opal"


class _Coder(NamedTuple):
    """The two functions that convert the values of one type."""

    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


class Codec:
    """Encodes and decodes values, each by its type.

    Given `content`, a codec leaves that out and writes each template as an index into it. With
    `omit_defaults`, it leaves out the fields that have their default. That is quicker to read, but
    only for what this very source will read, since a later opal may have other defaults.
    """

    def __init__(self, content: Content | None = None, *, omit_defaults: bool = False) -> None:
        self._omit_defaults = omit_defaults
        self._coders = _PRIMITIVES | (_references_into(content) if content else {})

    def encode(self, kind: Any, value: Any) -> Any:
        return self._coder(kind).encode(value)

    def decode(self, kind: type[T], plain: Any) -> T:
        return cast(T, self._coder(kind).decode(plain))

    def _coder(self, kind: Any) -> _Coder:
        if kind not in self._coders:
            self._coders[kind] = self._new_coder(kind)
        return self._coders[kind]

    def _new_coder(self, kind: Any) -> _Coder:
        origin, arguments = get_origin(kind), get_args(kind)
        if kind in FAMILIES:
            return _tagged({each: self._record(each) for each in SCHEMA if issubclass(each, kind)})
        if origin in (Union, UnionType):
            if NoneType in arguments:
                return _optional(self._coder(arguments[0]))
            return _tagged({each: self._coder(each) for each in arguments})
        if origin is dict:
            return _dictionary(*map(self._coder, arguments))
        if origin is tuple and Ellipsis not in arguments:
            return _fixed_tuple([*map(self._coder, arguments)])
        if origin is not None:
            return _collection(origin, self._coder(arguments[0]))
        return _enumeration(kind) if issubclass(kind, Enum) else self._record(kind)

    def _record(self, kind: type) -> _Coder:
        record = _Record(kind, self._coder)
        encode = record.encode_without_defaults if self._omit_defaults else record.encode
        return _Coder(encode, record.decode)


class _Record:
    """Converts one dataclass."""

    def __init__(self, kind: type, coder_for: Callable[[Any], _Coder]) -> None:
        self._kind = kind
        self._coder_for = coder_for

    @cached_property
    def _fields(self) -> dict[str, tuple[str, _Coder]]:
        """Each field's attribute and coder. They are made late, since an Item holds Items."""
        hints = get_type_hints(self._kind, include_extras=True)
        attributes = SCHEMA[self._kind].attributes
        return {key: (name, self._coder_for(hints[name])) for key, name in attributes.items()}

    def encode(self, value: Any) -> dict[str, Any]:
        fields = self._fields.items()
        return {key: coder.encode(getattr(value, name)) for key, (name, coder) in fields}

    def encode_without_defaults(self, value: Any) -> dict[str, Any]:
        defaults = {field.name: field.default for field in dataclasses.fields(value)}
        return {
            key: coder.encode(getattr(value, name))
            for key, (name, coder) in self._fields.items()
            if getattr(value, name) != defaults[name]
        }

    def decode(self, plain: Any) -> Any:
        fields, arguments = self._fields, {}
        try:
            for key, value in _checked(plain, dict).items():
                name, coder = fields[key]
                arguments[name] = coder.decode(value)
            return self._kind(**arguments)
        except (KeyError, TypeError) as error:  # A field is unknown, or missing.
            raise ValueError(f"a {SCHEMA[self._kind].name} is malformed") from error


def _checked(value: Any, kind: type) -> Any:
    if type(value) is not kind:  # A bool is not to pass for an int.
        raise ValueError(f"{type(value).__name__} in place of {kind.__name__}")
    return value


def _unchanged(value: Any) -> Any:
    return value


def _decode_text(plain: Any) -> Any:
    return plain if isinstance(plain, str) else _checked(plain, str)  # A StrEnum will do.


def _decode_integer(plain: Any) -> Any:
    require(abs(_checked(plain, int)) < _MAX_INTEGER, "a number is too large")
    return plain


def _decode_cell(plain: Any) -> Any:
    require(grid.is_interior(_checked(plain, int)), "a position is outside the map")
    return plain


def _decode_cells(plain: Any) -> Any:
    require(len(_checked(plain, bytes)) == grid.AREA // 8, "a set of cells has the wrong size")
    return grid.from_bytes(plain)


_PRIMITIVES: dict[Any, _Coder] = {
    bool: _Coder(_unchanged, lambda plain: _checked(plain, bool)),
    str: _Coder(_unchanged, _decode_text),
    int: _Coder(_unchanged, _decode_integer),
    bytearray: _Coder(bytes, lambda plain: bytearray(_checked(plain, bytes))),
    Color: _Coder(str, lambda plain: Color(_checked(plain, str))),
    grid.Cell: _Coder(_unchanged, _decode_cell),
    grid.Cells: _Coder(grid.to_bytes, _decode_cells),
    Rng: _Coder(Rng.to_bytes, lambda plain: Rng.from_bytes(_checked(plain, bytes))),
}


def _optional(coder: _Coder) -> _Coder:
    return _Coder(
        lambda value: None if value is None else coder.encode(value),
        lambda plain: None if plain is None else coder.decode(plain),
    )


def _collection(kind: Any, element: _Coder) -> _Coder:
    """Converts a list, a tuple or a set. A set is sorted, so that one game gives the same bytes."""
    order: Any = sorted if kind is frozenset else list
    return _Coder(
        lambda values: order(map(element.encode, values)),
        lambda plain: kind(map(element.decode, _checked(plain, list))),
    )


def _fixed_tuple(coders: Sequence[_Coder]) -> _Coder:
    def decode(plain: Any) -> Any:
        require(len(_checked(plain, list)) == len(coders), "a list has the wrong length")
        return tuple(coder.decode(each) for coder, each in zip(coders, plain, strict=True))

    return _Coder(lambda row: [c.encode(each) for c, each in zip(coders, row, strict=True)], decode)


def _dictionary(key: _Coder, value: _Coder) -> _Coder:
    """Converts a dict to a list of pairs, since msgpack's maps take only text as keys."""
    pairs = _collection(dict, _fixed_tuple([key, value]))
    return _Coder(lambda values: pairs.encode(values.items()), pairs.decode)


def _tagged(by_class: Mapping[type, _Coder]) -> _Coder:
    """Converts a value that may be of several classes to `[stored name of its class, value]`."""
    by_tag = {SCHEMA[kind].name: coder for kind, coder in by_class.items()}

    def encode(value: Any) -> Any:
        return [SCHEMA[type(value)].name, by_class[type(value)].encode(value)]

    def decode(plain: Any) -> Any:
        tag, value = _checked(plain, list)
        require(_checked(tag, str) in by_tag, f"an unknown kind of value{_NEWER}")
        return by_tag[tag].decode(value)

    return _Coder(encode, decode)


def _enumeration(kind: type[Enum]) -> _Coder:
    if kind in SCHEMA:
        members = {stored: kind[name] for stored, name in SCHEMA[kind].attributes.items()}
    else:
        members = {member.value: member for member in kind}
    stored_names = {member: stored for stored, member in members.items()}
    complaint = f"an unknown {kind.__name__}{_NEWER}"

    def decode(plain: Any) -> Enum:
        require(_checked(plain, str) in members, complaint)
        return members[plain]

    return _Coder(stored_names.__getitem__, decode)


def _index_into(templates: Sequence[NamedTemplate]) -> _Coder:
    namesakes: dict[str, list[int]] = {}
    for index, template in enumerate(templates):
        namesakes.setdefault(template.name, []).append(index)

    def encode(template: NamedTemplate) -> int:
        # Two entries may be equal in every field, and still be two kinds of thing.
        return max(index for index in namesakes[template.name] if templates[index] is template)

    def decode(index: Any) -> Any:
        require(0 <= _checked(index, int) < len(templates), "an unknown template")
        return templates[index]

    return _Coder(encode, decode)


def _references_into(content: Content) -> dict[Any, _Coder]:
    """Converts templates to indices, with players after NPCs. A stand-in is stored by name."""
    actor = _index_into([*content.npcs, *content.setting.players])
    return {
        Content: _Coder(lambda _: None, lambda _: content),
        ActorTemplate: _Coder(
            lambda each: each.name if isinstance(each, StandIn) else actor.encode(each),
            lambda plain: StandIn(name=plain) if isinstance(plain, str) else actor.decode(plain),
        ),
        ObjectTemplate: _index_into(content.objects),
        TileTemplate: _index_into(content.tiles),
    }


CODEC = Codec()  # For whatever refers to no templates.
