"""opal's `dataclass` makes classes that behave as the standard one's do."""

import copy
import dataclasses
import inspect
import pickle
from dataclasses import field

import pytest

import opal
from opal.core import classes

OPTIONS = [
    {"frozen": frozen, "slots": slots, "kw_only": kw_only, "eq": eq}
    for frozen in (False, True)
    for slots in (False, True)
    for kw_only in (False, True)
    for eq in (False, True)
]


def made_with(decorator):
    @decorator
    class Base:
        size: int
        tags: tuple = field(default_factory=tuple)
        note: str = field(default="", compare=False, repr=False)
        uses: int = field(init=False, default=0)

    @decorator
    class Heir(Base):
        note: str = "heir"
        twice: int = field(init=False)

        def __post_init__(self):
            object.__setattr__(self, "twice", 2 * self.size)

    return Base, Heir


def outcome(deed):
    try:
        return deed()
    except (AttributeError, TypeError) as error:
        return type(error), str(error)


def behaviour(cls):
    one, other = cls(size=1), cls(size=1, note="other")
    deeds = [
        lambda: [
            (p.name, p.kind, p.annotation) for p in inspect.signature(cls).parameters.values()
        ],
        lambda: (repr(one), repr(cls(size=2, tags=("a",))), cls.__match_args__),
        lambda: (one == other, one == cls(size=2), one == (1, (), ""), one != copy.copy(one)),
        lambda: hash(one) == hash(other),
        lambda: dataclasses.asdict(copy.deepcopy(dataclasses.replace(other, size=3))),
        lambda: repr(cls(1, ("a",))),
        lambda: cls(),
        lambda: cls(size=1, uses=1),
        lambda: setattr(one, "size", 5),
        lambda: delattr(other, "size"),
        lambda: (hasattr(one, "__dict__"), repr(cls.__dataclass_params__)),
    ]
    return [*map(outcome, deeds)]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_class_and_its_heir_behave_as_standard_ones_do(options):
    own, standard = (made_with(each.dataclass(**options)) for each in (classes, dataclasses))
    assert [*map(behaviour, own)] == [*map(behaviour, standard)]


def test_a_method_of_the_class_is_kept():
    @classes.dataclass(frozen=True)
    class Tile:
        name: str

        def __hash__(self):
            return 7

    assert hash(Tile("door")) == 7 and Tile("door") != Tile("gate")


def test_a_program_can_pickle_a_public_class_and_extend_it():
    @dataclasses.dataclass(frozen=True)
    class Loaded(opal.Dice):
        bias: int = 0

    assert Loaded(1, 2, 6, bias=3).mean == 8 and copy.copy(Loaded(1, 2, 6, bias=3)).bias == 3
    for value in (opal.Dice(1, 2, 6), opal.Rest(), opal.Use(1, 81)):
        assert pickle.loads(pickle.dumps(value)) == value
