"""The table of stored names has a row for every stored class, and a word for every field."""

import dataclasses
from enum import Enum, EnumType
from typing import get_args, get_type_hints

import pytest

from opal.content.model.templates import ActorTemplate
from opal.engine.model.world import World
from opal.storage.schema import FAMILIES, SCHEMA
from opal.storage.summary import Summary

ADVICE = (
    "In opal/storage/schema.py, write stored=attribute for a renamed field, and add a new field or "
    'class. An addition is a change of format: see "Changing the format" in docs/storage.md. '
    "A field that needn't be stored takes init=False."
)


def attributes_of(kind):
    if issubclass(kind, Enum):
        return {member.name for member in kind}
    return {field.name for field in dataclasses.fields(kind) if field.init}


def is_made_of_words(enum):
    return all(isinstance(member.value, str) and member.value.isupper() for member in enum)


def stored_classes():
    found, waiting = set(), [World, Summary]
    waiting += [kind for family in FAMILIES for kind in family.__subclasses__()]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if dataclasses.is_dataclass(kind) and kind not in found:
            found.add(kind)
            hints = get_type_hints(kind)
            waiting += [hints[name] for name in attributes_of(kind)]
        elif isinstance(kind, EnumType) and not is_made_of_words(kind):
            found.add(kind)
    return found - {ActorTemplate}  # An actor's template is stored as an index.


def test_every_stored_class_has_a_row():
    missing = stored_classes() - SCHEMA.keys()
    assert not missing, f"{missing} would be stored, and has no row. {ADVICE}"


@pytest.mark.parametrize("kind", SCHEMA, ids=lambda kind: kind.__name__)
def test_a_row_names_every_field(kind):
    assert sorted(SCHEMA[kind].attributes.values()) == sorted(attributes_of(kind)), ADVICE


def test_every_row_is_of_a_stored_class():
    assert {kind for kind in SCHEMA if dataclasses.is_dataclass(kind)} <= stored_classes()


def test_no_two_classes_share_a_stored_name():
    assert len({row.name for row in SCHEMA.values()}) == len(SCHEMA)
