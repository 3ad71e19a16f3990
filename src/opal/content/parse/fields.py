"""The kinds of entry and their fields, in the order in which they are written out."""

import operator
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from opal.content.model.steps import Step, Trigger, format_term
from opal.content.model.templates import (
    NEVER,
    EffectTemplate,
    GameTemplate,
    LegendLine,
    LegendOption,
    NamedTemplate,
    NpcTemplate,
    ObjectTemplate,
    PlayerTemplate,
    RegionTemplate,
    StatusTemplate,
    TaggedName,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import (
    Ability,
    Blockable,
    EffectUser,
    Layout,
    LegendKind,
    ObjectType,
    RoomShape,
    StoppableAction,
    StrikePattern,
    TargetFilter,
    TileLayer,
)
from opal.content.parse import phrases, values
from opal.content.parse.map_rows import read_rows
from opal.content.parse.values import MAX_NUMBER
from opal.content.problems import ProblemLog, Span

MAX_RANGE = 80
MAX_CORRIDORS = 20
MAX_AREA = 500
MAX_COST = 10
MAX_LIGHT = 20
MAX_SPREAD = 80

_FILLERS = {LegendKind.TILE: "tile", LegendKind.NPC: "npc", LegendKind.OBJ: "object"}


class Mention(NamedTuple):
    """A name in the value of a field, and what sort of thing it should name.

    `what` is a word of `Syntax.pattern`; or `region`; or `event`, for an element that sets off a
    trigger; or `resisted`, for an element or a status. After REMOVE, it is the key of a kind.
    """

    kind: str
    name: str


class Field(NamedTuple):
    """How the value after one keyword is read and written, and where a template keeps it."""

    attribute: str  # Of the template.
    read: Callable[[Span, ProblemLog], Any]
    example: str  # Empty if the keyword may stand alone.
    required: bool = False
    write: Callable[[Any], str] = str  # It may give several lines.
    combine: Callable[[Any, Any], Any] | None = None  # Adds up repeated lines.
    mentions: Callable[[Any], Iterable[Mention]] = lambda value: ()


class EntryKind(NamedTuple):
    """A kind of entry, or of file."""

    key: str
    noun: str
    words: tuple[str, ...]  # After BEGIN and in a header: opal's word, then any of RLG327's.
    template: type[NamedTemplate]
    fields: Mapping[str, Field]
    original_fields: frozenset[str] = frozenset()  # The keywords that the first format had.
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

    @property
    def plural(self) -> str:
        return self.noun + ("es" if self.noun.endswith("s") else "s")

    def build(self, given: Mapping[str, Any]) -> NamedTemplate:
        """Makes a template from the values of its fields, by attribute."""
        given = dict(given)
        if effects := given.pop("effects", None):
            given |= {"effect": effects[0], "more_effects": effects[1:]}
        if "triggers" in given:
            given["triggers"] = _joined(given["triggers"])
        return self.template(**given)

    def in_rlg327(self) -> "EntryKind":
        """Returns this kind as the files of the RLG327 course game write it."""
        rarity = _RRTY._replace(read=values.reversed_rarity)
        drawn = {} if "SYMB" in self.fields else {"SYMB": "an object is drawn by its TYPE"}
        return self._replace(fields={**self.fields, "RRTY": rarity}, ignored=drawn)


def _lines(things: Iterable[object]) -> str:
    return "\n".join(map(str, things))


def _each(what: str) -> Callable[[Iterable[Any]], list[Mention]]:
    """Finds the mentions in a list of names, or of things that have one."""
    return lambda things: [
        Mention(what, name) for thing in things if (name := getattr(thing, "name", thing))
    ]


def _in_steps(steps: Iterable[Step]) -> Iterator[Mention]:
    for step in steps:
        is_drawn = (
            step.syntax.name_kind == "object" and LegendOption(LegendKind.OBJ, step.name).is_random
        )
        if step.name and step.syntax.name_kind != "text" and not is_drawn:
            yield Mention(step.syntax.name_kind, step.name)


def _in_triggers(triggers: Iterable[Trigger]) -> Iterator[Mention]:
    for trigger in triggers:
        if trigger.element:
            yield Mention("event", trigger.element)
        yield from (
            Mention(each.kind.name_kind, each.name) for each in trigger.conditions if each.name
        )
        yield from _in_steps(trigger.steps)


def _in_legend(legend: Iterable[LegendLine]) -> Iterator[Mention]:
    for filling in (each for meaning in legend for each in meaning.options):
        if not filling.is_random:
            yield Mention(_FILLERS[filling.kind], filling.name)


def _joined(triggers: Iterable[Trigger]) -> tuple[Trigger, ...]:
    """Merges the triggers that have the same head into one, with the steps of them all."""
    by_head: dict[str, Trigger] = {}
    for trigger in triggers:
        head = trigger.head.casefold()
        earlier = by_head.get(head)
        by_head[head] = (
            replace(earlier, steps=earlier.steps + trigger.steps) if earlier else trigger
        )
    return tuple(by_head.values())


def _removed(removals: Iterable[TaggedName]) -> list[Mention]:
    return [Mention(removal.tag.lower(), removal.name) for removal in removals]


def _many(attribute: str, read: Any, example: str, mentions: Any) -> Field:
    return Field(attribute, read, example, write=_lines, combine=operator.add, mentions=mentions)


def _names(attribute: str, what: str, example: str) -> Field:
    return _many(attribute, values.names, example, _each(what))._replace(write=", ".join)


def _one(attribute: str, read: Any, what: str, example: str) -> Field:
    return Field(attribute, read, example, mentions=lambda thing: _each(what)([thing]))


def _set(attribute: str, read: Any, example: str) -> Field:
    return Field(
        attribute, read, example, write=lambda s: " ".join(sorted(s)), combine=operator.or_
    )


def _flag(attribute: str, keyword: str, example: str = "") -> Field:
    return Field(attribute, values.truth(keyword), example, write=lambda on: str(on).upper())


def _dice(attribute: str, example: str) -> Field:
    return Field(attribute, values.dice, example)


def _number(attribute: str, least: int, most: int, example: str) -> Field:
    return Field(attribute, values.whole(least, most), example)


def _modifier(attribute: str, example: str) -> Field:
    return Field(attribute, phrases.modifier, example, write=format_term)


def _label(value: Span, report: ProblemLog) -> str | None:
    return (values.name(value, report) or "").casefold() or None


_NAME = Field("name", values.name, "cave toad", required=True)
_DESC = Field("description", values.name, "")
_COLOR = Field("colors", values.colors, "GREEN", write=" ".join)
_RRTY = Field("rarity", values.rarity, "50", write=lambda r: "NEVER" if r == NEVER else str(r))
_DEPTH = Field("depth", values.depth, "3-6")
_HP = Field("hp", values.positive_dice, "4+2d3")
_SPEED = Field("speed", values.positive_dice, "10")
_ABIL = _set("abilities", values.set_of("ability", Ability), "")
_REMOVABLE = ["NPC", "OBJ", "PLAYER", "STATUS", "EFFECT", "TILE", "VAULT", "REGION"]

_NOISE = Field("noise", values.constant, "2", write=format_term)
_FOOTWORK = {"DODGE": _dice("dodge", "20"), "ACCURACY": _number("accuracy", 0, 1000, "90")}
_REACTIONS = {
    "RESIST": _many("resists", phrases.resists, "fire 50%", _each("resisted")),
    "ON": _many("triggers", phrases.triggers, "HIT 25%: PUSH 1", _in_triggers),
}
_PLACING = {
    "RRTY": _RRTY,
    "DEPTH": _DEPTH,
    "REGION": _names("regions", "region", "the deeps"),
    "ALWAYS": _flag("always", "ALWAYS"),
}
_USUAL = frozenset({"NAME", "COLOR", "DAM", "SPEED", "EFFECT", "RRTY", "DEPTH", "DESC"})

NPCS = EntryKind(
    "npc",
    "NPC",
    ("NPC", "MONSTER"),
    NpcTemplate,
    {
        "NAME": _NAME,
        "SYMB": Field("symbol", values.symbol, "t", required=True),
        "COLOR": _COLOR,
        "HP": _HP._replace(required=True),
        "DAM": _dice("damage", "0+1d4")._replace(required=True),
        "SPEED": _SPEED._replace(required=True),
        **_FOOTWORK,
        "ABIL": _ABIL,
        "SIDE": Field("side", _label, "vermin"),
        "EFFECT": _many("effects", values.names, "HEAL", _each("effect")),
        **_REACTIONS,
        "GROUP": _many("groups", phrases.groups, "1d3", _each("npc")),
        "CHANCE": Field("lair_chance", phrases.chance, "50%", write="{}%".format),
        **_PLACING,
        "DESC": _DESC,
    },
    _USUAL | {"SYMB", "HP", "ABIL"},
)

OBJECTS = EntryKind(
    "obj",
    "object",
    ("OBJ", "OBJECT"),
    ObjectTemplate,
    {
        "NAME": _NAME,
        "TYPE": Field("type", values.one_of("type", ObjectType), "WEAPON", required=True),
        "COLOR": _COLOR,
        "DAM": _dice("damage", "1+2d4"),
        "DEF": _dice("defence", "5+1d6"),
        "DODGE": _dice("dodge", "5+1d6"),
        "HIT": _dice("hit", "5+1d6"),
        "SPEED": _dice("speed", "1"),
        "WEIGHT": _dice("weight", "8+1d4"),
        "VAL": _dice("value", "10+2d6"),
        "ATTR": _dice("attribute", "3"),
        "NOISE": _NOISE,
        "EFFECT": _one("effect", values.name, "effect", "HEAL"),
        "STRIKE": _set("strikes", values.set_of("strike", StrikePattern), "REACH"),
        "AMMO": _many("ammo", values.names, "arrow", lambda _: ())._replace(write=", ".join),
        "GRANT": _names("grants", "status", "hasted"),
        **_REACTIONS,
        "ART": _flag("artifact", "ART", "TRUE"),
        **_PLACING,
        "DESC": _DESC,
    },
    _USUAL | {"TYPE", "DEF", "DODGE", "HIT", "WEIGHT", "VAL", "ATTR", "ART"},
)

GAMES = EntryKind(
    "game",
    "game",
    ("GAME",),
    GameTemplate,
    {
        "NAME": _NAME._replace(example="The Cold Orchard"),
        "BASE": Field("base", values.name, "mine"),
        "REMOVE": _many(
            "removals", phrases.references("kind", _REMOVABLE), "NPC pit rat", _removed
        ),
        "FLOOR": Field("floor", values.name, "Terrace"),
        "FLOORS": _number("floors", 1, MAX_NUMBER, "5"),
        "CYCLE": _number("cycle", 0, MAX_NUMBER, "12"),
        "NPCS": _dice("npcs", "6+1d3"),
        "GROWTH": _number("growth", 0, MAX_NUMBER, "2"),
        "CROWD": _number("crowd", 0, MAX_NUMBER, "24"),
        "OBJECTS": _dice("objects", "9+1d6"),
        "NOISE": _NOISE,
        "KILL": Field("kill", values.name, "put out"),
        "DIE": Field("die", values.name, "go dark"),
        "WIN": Field("win", values.name, "The frost lets go."),
        "LOSE": Field("lose", values.name, "The frost keeps you."),
        "DESC": _DESC,
    },
)

PLAYERS = EntryKind(
    "player",
    "player",
    ("PLAYER",),
    PlayerTemplate,
    {
        "NAME": _NAME._replace(example="picker"),
        "HP": _HP,
        "DAM": _dice("damage", "0+1d4"),
        "SPEED": _SPEED,
        **_FOOTWORK,
        "NOISE": _NOISE,
        "WEAR": _names("wear", "object", "pruning hook"),
        "CARRY": _names("carry", "object", "bread, bread"),
        **_REACTIONS,
        "DESC": _DESC,
    },
)

STATUSES = EntryKind(
    "status",
    "status",
    ("STATUS",),
    StatusTemplate,
    {
        "NAME": _NAME._replace(example="stung"),
        "COLOR": _COLOR,
        "DAM": _modifier("damage", "1d4"),
        "DODGE": _modifier("dodge", "20"),
        "HIT": _modifier("hit", "-10"),
        "SIGHT": _modifier("sight", "-3"),
        "SPEED": _modifier("speed", "50%"),
        "NOISE": _NOISE,
        "ABIL": _ABIL,
        "STOPS": _set("stops", values.set_of("deed", StoppableAction), "MOVE"),
        **_REACTIONS,
        "THEN": _one("then", phrases.sequel, "status", "5 slowed"),
        "HIDDEN": _flag("hidden", "HIDDEN"),
        "QUIET": _flag("quiet", "QUIET"),
        "DESC": _DESC,
    },
)

EFFECTS = EntryKind(
    "effect",
    "effect",
    ("EFFECT",),
    EffectTemplate,
    {
        "NAME": _NAME._replace(example="windfall"),
        "COLOR": _COLOR,
        "VERB": Field("verb", values.name, "scalds"),
        "AIM": Field("aim", phrases.aim, "BALL 1"),
        "RANGE": _number("range", 1, MAX_RANGE, "6"),
        "WHOM": Field("whom", values.one_of("WHOM value", TargetFilter), "FOES"),
        "LOCAL": _flag("local", "LOCAL"),
        "WINDUP": _number("windup", 0, MAX_NUMBER, "1"),
        "COOLDOWN": _number("cooldown", 0, MAX_NUMBER, "5"),
        "DO": _many("steps", phrases.steps, "DAMAGE 2d6", _in_steps)._replace(required=True),
        "FOR": _many(
            "forms", phrases.references("user", [*EffectUser]), "NPC howl", _each("effect")
        ),
        "DESC": _DESC,
    },
)

TILES = EntryKind(
    "tile",
    "tile",
    ("TILE",),
    TileTemplate,
    {
        "NAME": _NAME._replace(example="dry straw"),
        "SYMB": Field("symbols", values.symbols, ";", required=True, write=" ".join),
        "COLOR": _COLOR,
        "BACK": Field("back", values.color, "BLUE"),
        "LAYER": Field("layer", values.one_of("layer", TileLayer), "AIR"),
        "BLOCKS": _set("blocks", values.set_of("thing to block", Blockable), "WALK"),
        "COST": _number("cost", 1, MAX_COST, "2"),
        "DRY": _flag("dry", "DRY"),
        "LIGHT": _number("light", 0, MAX_LIGHT, "2"),
        "SPREAD": _number("spread", 0, MAX_SPREAD, "3"),
        "LASTS": Field("lasts", values.positive_dice, "3+1d3"),
        "THEN": _one("then", values.name, "tile", "smoke"),
        "NEEDS": _one("needs", values.name, "object", "door key"),
        "ON": _REACTIONS["ON"]._replace(example="STAND: DAMAGE 2d4 fire"),
        "DESC": _DESC,
    },
)

VAULTS = EntryKind(
    "vault",
    "vault",
    ("VAULT",),
    VaultTemplate,
    {
        "NAME": _NAME._replace(example="the apple store"),
        **_PLACING,
        "ONEOF": Field("one_of", _label, "the shops"),
        "FIXED": _flag("fixed", "FIXED"),
        "WHERE": _many("legend", phrases.meanings, "~ TILE shallow water", _in_legend),
        "MAP": Field("rows", read_rows, "\n+...\nENDMAP", required=True, write=_lines),
        "DESC": _DESC,
    },
)

REGIONS = EntryKind(
    "region",
    "region",
    ("REGION",),
    RegionTemplate,
    {
        "NAME": _NAME._replace(example="the deeps"),
        "COLOR": _COLOR,
        "RRTY": _RRTY,
        "DEPTH": _DEPTH,
        "LAYOUT": Field("layouts", values.list_of("layout", Layout), "ROOMS", write=" ".join),
        "SHAPES": Field("shapes", values.list_of("shape", RoomShape), "OVAL", write=" ".join),
        "AREA": _number("area", 0, MAX_AREA, "470"),
        "LOOPS": _number("loops", 0, MAX_CORRIDORS, "2"),
        "DEADENDS": _number("dead_ends", 0, MAX_CORRIDORS, "2"),
        "SCATTER": _many("patches", phrases.strewn, "2d3 rubble", _each("tile")),
        "VEIN": _many("veins", phrases.strewn, "1 shallow water", _each("tile")),
        "DOT": _many("dots", phrases.strewn, "1d3 lever", _each("tile")),
        "DOORS": _one("doors", phrases.doors, "tile", "60%"),
        "VAULTS": _dice("vaults", "1d2"),
        "NPCS": _dice("npcs", "6+1d3"),
        "OBJECTS": _dice("objects", "9+1d6"),
        "DESC": _DESC,
    },
)

KINDS = (NPCS, OBJECTS, GAMES, PLAYERS, STATUSES, EFFECTS, TILES, VAULTS, REGIONS)
LOOSE_KINDS = (NPCS, OBJECTS)  # These may have a file to themselves.
WORLD = EntryKind(
    "world", "entry", ("WORLD",), NamedTemplate, {}
)  # The kind of a file that may hold any entry.


def kind_named(word: str, among: Iterable[EntryKind] = KINDS) -> EntryKind | None:
    """Returns the kind that a word after BEGIN, or in a header, stands for."""
    return next((kind for kind in among if word.upper() in kind.words), None)


def kind_of(template: NamedTemplate) -> EntryKind:
    """Returns the kind of entry that a template is."""
    return next(kind for kind in KINDS if isinstance(template, kind.template))


def mentions_in(template: NamedTemplate, apart_from: Container[str] = ()) -> Iterator[Mention]:
    """Yields every name that an entry gives of something else, except after some keywords."""
    for keyword, field in kind_of(template).fields.items():
        if keyword not in apart_from and (value := getattr(template, field.attribute)):
            yield from field.mentions(value)
