"""The two kinds of entry and their fields, in the order in which they are written out."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from opal.content import values
from opal.content.problems import Report, Span
from opal.content.templates import NpcTemplate, ObjectTemplate, Template


class Field(NamedTuple):
    attribute: str  # Of the template.
    read: Callable[[Span, Report], object]
    example: str
    required: bool = False
    write: Callable[[Any], str] = str


class Kind(NamedTuple):
    key: str
    noun: str
    words: tuple[str, str]  # After BEGIN and in the header: opal's word, then RLG327's.
    template: Callable[..., Template]
    fields: Mapping[str, Field]
    ignored: Mapping[str, str] = {}  # Keywords that only get a warning, each with the reason.

    @property
    def file_name(self) -> str:
        return f"{self.key}_desc"

    @property
    def header(self) -> str:
        return f"OPAL {self.words[0]} DESCRIPTION 1"

    @property
    def begin(self) -> str:
        return f"BEGIN {self.words[0]}"

    def in_rlg327(self) -> "Kind":
        rarity = _RRTY._replace(read=values.reversed_rarity)
        drawn = {} if "SYMB" in self.fields else {"SYMB": "an object is drawn by its TYPE"}
        return self._replace(fields={**self.fields, "RRTY": rarity}, ignored=drawn)


_NAME = Field("name", values.name, "cave toad", required=True)
_COLOR = Field("colors", values.colors, "GREEN", write=" ".join)
_EFFECT = Field("effect", values.effect, "HEAL")
_RRTY = Field("rarity", values.rarity, "50")
_DEPTH = Field("depth", values.depth, "3-6")
_DESC = Field("description", values.name, "")

NPCS = Kind(
    "npc",
    "NPC",
    ("NPC", "MONSTER"),
    NpcTemplate,
    {
        "NAME": _NAME,
        "SYMB": Field("symbol", values.symbol, "t", required=True),
        "COLOR": _COLOR,
        "HP": Field("hp", values.positive_dice, "4+2d3", required=True),
        "DAM": Field("damage", values.dice, "0+1d4", required=True),
        "SPEED": Field("speed", values.positive_dice, "10", required=True),
        "ABIL": Field("abilities", values.abilities, "", write=lambda a: " ".join(sorted(a))),
        "EFFECT": _EFFECT,
        "RRTY": _RRTY,
        "DEPTH": _DEPTH,
        "DESC": _DESC,
    },
)

OBJECTS = Kind(
    "obj",
    "object",
    ("OBJ", "OBJECT"),
    ObjectTemplate,
    {
        "NAME": _NAME,
        "TYPE": Field("type", values.object_type, "WEAPON", required=True),
        "COLOR": _COLOR,
        "DAM": Field("damage", values.dice, "1+2d4"),
        "DEF": Field("defence", values.dice, "5+1d6"),
        "DODGE": Field("dodge", values.dice, "5+1d6"),
        "HIT": Field("hit", values.dice, "5+1d6"),
        "SPEED": Field("speed", values.dice, "1"),
        "WEIGHT": Field("weight", values.dice, "8+1d4"),
        "VAL": Field("value", values.dice, "10+2d6"),
        "ATTR": Field("attribute", values.dice, "3"),
        "EFFECT": _EFFECT,
        "ART": Field("artifact", values.truth, "TRUE", write=lambda art: str(art).upper()),
        "RRTY": _RRTY,
        "DEPTH": _DEPTH,
        "DESC": _DESC,
    },
)

KINDS = (NPCS, OBJECTS)


def kind_named(word: str) -> Kind | None:
    return next((kind for kind in KINDS if word.upper() in kind.words), None)


def other_kind(kind: Kind) -> Kind:
    return OBJECTS if kind.key == NPCS.key else NPCS
