"""The kinds of entry and their fields, in the order in which they are written out."""

import operator
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from opal.content.model import templates
from opal.content.model.pack_tests import PackTest
from opal.content.model.steps import Trigger, format_term
from opal.content.model.templates import NEVER, NamedTemplate, TaggedName
from opal.content.model.vocabulary import (
    MAX_PACK_SIZE,
    Ability,
    Blockable,
    Layout,
    RoomShape,
    Stairs,
    StoppableAction,
    StrikePattern,
    TargetFilter,
    TileLayer,
)
from opal.content.parse import mentions
from opal.content.parse.mentions import Mention
from opal.content.parse.readers import phrases, script_phrases, step_phrases, values
from opal.content.parse.readers.keywords import OwnNames
from opal.content.parse.readers.map_rows import read_rows
from opal.content.parse.readers.values import MAX_NUMBER
from opal.content.problems import ProblemLog, Span

MAX_RANGE = 80
MAX_CORRIDORS = 20
MAX_AREA = 500
MAX_COST = 10
MAX_LIGHT = 20
MAX_SPREAD = 80
SCRIPT = "script"


class Field(NamedTuple):
    """One keyword of an entry: how its value is read and written, and where it is kept."""

    attribute: str  # Of the template.
    read: values.Reader[Any]
    example: str  # Empty if the keyword may stand alone.
    required: bool = False
    write: Callable[[Any], str] = str  # The result may have several lines.
    combine: Callable[[Any, Any], Any] | None = None  # Adds up repeated lines.
    mentions: Callable[[Any], Iterable[Mention]] = lambda value: ()
    warn: Callable[[Any, Span, ProblemLog], None] | None = None  # Reviews a value that was read.
    reread: Callable[[Span, OwnNames], Any] | None = None  # Once the pack's names are known.
    get: Callable[[Any], Any] | None = None  # From a template that keeps it in another form.

    def value_in(self, template: NamedTemplate) -> Any:
        """Returns the field's value in a template, in the form that `write` takes."""
        return self.get(template) if self.get else getattr(template, self.attribute)


class EntryKind(NamedTuple):
    """A kind of entry, or of file."""

    key: str
    noun: str
    words: tuple[str, ...]  # After BEGIN and in a header: opal's word, then any of RLG327's.
    template: type[NamedTemplate]
    fields: Mapping[str, Field]
    original_fields: frozenset[str] = frozenset()  # The keywords that the 2019 opal expects.
    ignored: Mapping[str, str] = {}  # Keywords that only get a warning, each with the reason.
    cumulative: frozenset[str] = frozenset()  # Keywords whose lines add to those that LIKE copies.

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
        given = {name: value for name, value in given.items() if name != _LIKE.attribute}
        if effects := given.pop("effects", None):
            given |= {"effect": effects[0], "more_effects": effects[1:]}
        if "triggers" in given:
            given["triggers"] = _merge_triggers(given["triggers"])
        if isinstance(doors := given.get("doors"), tuple):
            given |= {"doors": doors[0], "more_doors": doors[1:]}
        if "cursed" in given:
            given["cursed"], given["cursed_plus"] = given["cursed"]
        if given.get("attribute") == values.NO_ATTRIBUTE:
            given |= {"attribute": templates.NO_DICE, "no_attribute": True}
        if self.template is templates.CounterTemplate:
            given.setdefault("start", given.get("bounds", templates.Bounds()).least)
            if given.get("label") == "":
                given["label"] = given["name"]
        return self.template(**given)

    def in_rlg327(self) -> "EntryKind":
        """Returns this kind as the files of the RLG327 course game write it."""
        rarity = _RRTY._replace(read=values.rlg327_rarity, warn=values.warn_of_rlg327_rarity)
        ignored = {} if "SYMB" in self.fields else {"SYMB": "an object is drawn by its TYPE"}
        return self._replace(fields={**self.fields, "RRTY": rarity}, ignored=ignored)


def _merge_triggers(triggers: Iterable[Trigger]) -> tuple[Trigger, ...]:
    """Merges the triggers that have the same head into one, with the steps of them all."""
    by_head: dict[str, Trigger] = {}
    for trigger in triggers:
        head = trigger.head.casefold()
        earlier = by_head.get(head, replace(trigger, steps=()))
        by_head[head] = replace(earlier, steps=earlier.steps + trigger.steps)
    return tuple(by_head.values())


def _one_per_line(items: Iterable[object]) -> str:
    return "\n".join(map(str, items))


def _line_per_tag(names: Iterable[TaggedName]) -> str:
    groups = groupby(names, operator.attrgetter("tag"))
    return "\n".join(f"{tag} {', '.join(each.name for each in group)}" for tag, group in groups)


def _sorted_words(words: Iterable[str]) -> str:
    return " ".join(sorted(words))


def _repeated(attribute: str, read: values.Reader[Any], example: str, find: Any) -> Field:
    field = Field(attribute, read, example, mentions=find)
    return field._replace(write=_one_per_line, combine=operator.add)


def _script_line(read: Callable[..., Any], example: str) -> Field:
    """Makes one of the fields whose lines, in the order given, are a test's script."""
    return _repeated(SCRIPT, read, example, mentions.in_script)._replace(reread=read)


def _names(attribute: str, kind: str, example: str) -> Field:
    field = _repeated(attribute, phrases.names, example, mentions.of_kind(kind))
    return field._replace(write=", ".join)


def _reference(attribute: str, read: values.Reader[Any], kind: str, example: str) -> Field:
    return Field(attribute, read, example, mentions=mentions.of_kind(kind))


def _set(attribute: str, read: values.Reader[Any], example: str) -> Field:
    return Field(attribute, read, example, write=_sorted_words, combine=operator.or_)


def _flag(attribute: str, keyword: str, example: str = "") -> Field:
    return Field(attribute, values.truth(keyword), example, write=lambda on: str(on).upper())


def _dice(attribute: str, example: str) -> Field:
    return Field(attribute, values.dice, example)


def _positive_dice(attribute: str, example: str) -> Field:
    return Field(attribute, values.dice, example, warn=values.warn_if_below_one)


def _number(attribute: str, least: int, most: int, example: str) -> Field:
    return Field(attribute, partial(values.integer, least=least, most=most), example)


def _bonus(attribute: str) -> Field:
    return _number(attribute, -MAX_NUMBER, MAX_NUMBER, "1")


def _percentage(attribute: str, example: str) -> Field:
    return Field(attribute, phrases.percentage, example, write="{}%".format)


def _scale(attribute: str, example: str) -> Field:
    return Field(attribute, phrases.scale, example, write="{}%".format)


def _modifier(attribute: str, example: str) -> Field:
    return Field(attribute, phrases.modifier, example, write=format_term)


def _tile_counts(attribute: str, example: str) -> Field:
    return _repeated(attribute, phrases.tile_counts, example, mentions.of_kind("tile"))


_NAME = Field("name", values.name, "cave toad", required=True)
# No template keeps this one: `link/likes.py` copies the fields.
_LIKE = Field("like", values.name, "cave toad", get=lambda template: None)
_DESC = Field("description", values.name, "")
_COLOR = Field("colors", values.colors, "GREEN", write=" ".join)
_GLOW = Field("glow", values.glow, "ORANGE 2")
_RRTY = Field("rarity", values.rarity, "50", write=lambda r: "NEVER" if r == NEVER else str(r))
_DEPTH = Field("depth", values.depth, "3-6")
_HP = _positive_dice("hp", "4+2d3")
_SPEED = _positive_dice("speed", "10")
_ABIL = _set("abilities", values.set_of("ability", Ability), "")
_NOISE = Field("noise", values.constant, "2", write=format_term)
_NPC_SYMB = Field("symbol", values.npc_symbol, "t", warn=values.warn_of_npc_symbol)
_TILE_SYMB = Field("symbols", values.tile_symbols, ";", warn=values.warn_of_tile_symbols)
_DO = _repeated("steps", step_phrases.steps, "DAMAGE 2d6", mentions.in_steps)
_ON = _repeated("triggers", step_phrases.triggers, "HIT 25%: PUSH 1", mentions.in_triggers)
_DO, _ON = _DO._replace(reread=step_phrases.steps), _ON._replace(reread=step_phrases.triggers)
_ONLY = Field(
    "only",
    step_phrases.conditions,
    "IF slowed",
    write=lambda lines: "\n".join(" ".join(map(str, line)) for line in lines),
    combine=operator.add,
    mentions=mentions.in_conditions,
    reread=step_phrases.conditions,
)
_SKILL = _names("skills", "effect", "search")
_LENT_POINTS = _repeated("has", phrases.fixed_points, "2 strength", mentions.of_kind("counter"))
_CURSED = Field(
    "cursed",
    phrases.cursed,
    "20%",
    write=lambda curse: f"{curse[0]}% {'' if curse[1] is None else format_term(curse[1])}".strip(),
    get=lambda item: (item.cursed, item.cursed_plus),
)
_ATTR = Field(
    "attribute",
    values.attribute,
    "3",
    get=lambda item: values.NO_ATTRIBUTE if item.no_attribute else item.attribute,
)
_DOORS = Field(
    "doors",
    phrases.doors,
    "60%",
    write=lambda kinds: ", ".join(map(str, kinds)),
    mentions=mentions.of_kind("tile"),
    get=lambda region: (region.doors, *region.more_doors),
)
_COMBAT = {
    "DODGE": _dice("dodge", "20"),
    "ACCURACY": _number("accuracy", 0, 1000, "90"),
    "SOAK": _number("soak", 0, MAX_NUMBER, "2"),
    "HAS": _repeated("has", phrases.counter_points, "2d4 mana", mentions.of_kind("counter")),
}
_REACTIONS = {
    "RESIST": _repeated("resists", phrases.resistances, "fire 50%", mentions.of_kind("resisted")),
    "ON": _ON,
}
_PLACEMENT = {
    "RRTY": _RRTY,
    "DEPTH": _DEPTH,
    "REGION": _names("regions", "region", "the deeps"),
    "ALWAYS": _flag("always", "ALWAYS"),
}
_ORIGINAL = frozenset({"NAME", "COLOR", "DAM", "SPEED", "EFFECT", "RRTY", "DEPTH", "DESC"})

NPCS = EntryKind(
    "npc",
    "NPC",
    ("NPC", "MONSTER"),
    templates.NpcTemplate,
    {
        "NAME": _NAME,
        "LIKE": _LIKE,
        "SYMB": _NPC_SYMB._replace(required=True),
        "COLOR": _COLOR,
        "GLOW": _GLOW,
        "HP": _HP._replace(required=True),
        "DAM": _dice("damage", "0+1d4")._replace(required=True),
        "SPEED": _SPEED._replace(required=True),
        **_COMBAT,
        "ABIL": _ABIL,
        "SIDE": Field("side", values.label, "vermin"),
        "HIDDEN": _flag("hidden", "HIDDEN"),
        "DISGUISE": Field("disguise", values.object_type, "FLASK"),
        "EFFECT": _repeated("effects", phrases.names, "HEAL", mentions.of_kind("effect")),
        **_REACTIONS,
        "GROUP": _repeated("groups", phrases.groups, "1d3", mentions.of_kind("npc")),
        "CHANCE": _percentage("lair_chance", "50%"),
        **_PLACEMENT,
        "DESC": _DESC,
    },
    _ORIGINAL | {"SYMB", "HP", "ABIL"},
)

OBJECTS = EntryKind(
    "obj",
    "object",
    ("OBJ", "OBJECT"),
    templates.ObjectTemplate,
    {
        "NAME": _NAME,
        "LIKE": _LIKE,
        "TYPE": Field("type", values.object_type, "WEAPON", required=True),
        "COLOR": _COLOR,
        "GLOW": _GLOW,
        "DAM": _dice("damage", "1+2d4"),
        "DEF": _dice("defence", "5+1d6"),
        "DODGE": _dice("dodge", "5+1d6"),
        "HIT": _dice("hit", "5+1d6"),
        "SPEED": _dice("speed", "1"),
        "WEIGHT": _dice("weight", "8+1d4"),
        "VAL": _dice("value", "10+2d6"),
        "ATTR": _ATTR,
        "SOAK": _dice("soak", "2"),
        "PLUS": Field("plus", phrases.plus, "1d5-3 DAM HIT", mentions=mentions.in_plus),
        "CURSED": _CURSED,
        "HAS": _LENT_POINTS,
        "NOISE": _NOISE,
        "EFFECT": _reference("effect", values.name, "effect", "HEAL"),
        "AIMED": _flag("aimed", "AIMED"),
        "STRIKE": _set("strikes", values.set_of("strike", StrikePattern), "REACH"),
        "AMMO": Field("ammo", phrases.names, "arrow", write=", ".join, combine=operator.add),
        "GRANT": _names("grants", "status", "hasted"),
        "SKILL": _SKILL,
        **_REACTIONS,
        "ART": _flag("artifact", "ART", "TRUE"),
        **_PLACEMENT,
        "DESC": _DESC,
    },
    _ORIGINAL | {"TYPE", "DEF", "DODGE", "HIT", "WEIGHT", "VAL", "ATTR", "ART"},
)

GAMES = EntryKind(
    "game",
    "game",
    ("GAME",),
    templates.GameTemplate,
    {
        "NAME": _NAME._replace(example="The Cold Orchard"),
        "LIKE": _LIKE,
        "BASE": Field("base", values.name, "mine"),
        "REMOVE": _repeated("removals", phrases.removals, "NPC pit rat", mentions.in_removals),
        "FLOOR": Field("floor", values.name, "Terrace"),
        "FLOORS": _number("floors", 1, MAX_NUMBER, "5"),
        "CYCLE": _number("cycle", 0, MAX_NUMBER, "12"),
        "NPCS": _dice("npcs", "6+1d3"),
        "GROWTH": _number("growth", 0, MAX_NUMBER, "2"),
        "CROWD": _number("crowd", 0, MAX_NUMBER, "24"),
        "OBJECTS": _dice("objects", "9+1d6"),
        "NOISE": _NOISE,
        "SLOTS": _number("slots", 1, MAX_PACK_SIZE, "26"),
        "KILLHEAL": _percentage("kill_heal", "0%"),
        "MOVES": Field("moves", values.moves, "4"),
        "STAIRS": Field("stairs", values.one_of("STAIRS value", Stairs), "DOWN"),
        "SYMB": _repeated("symbols", phrases.object_symbols, "SCROLL ?", lambda value: ()),
        "LOOKS": Field(
            "looks", phrases.looks, "FLASK blue potion", write=_line_per_tag, combine=operator.add
        ),
        "ON": _ON._replace(example="TURN: ADD -1 food"),
        "KILL": Field("kill", values.name, "put out"),
        "DIE": Field("die", values.name, "go dark"),
        "WIN": Field("win", values.name, "The frost lets go."),
        "LOSE": Field("lose", values.name, "The frost keeps you."),
        "DESC": _DESC,
    },
)

MODES = EntryKind(
    "mode",
    "mode",
    ("MODE",),
    templates.ModeTemplate,
    {
        "NAME": _NAME._replace(example="hard frost"),
        "LIKE": _LIKE,
        "NPCS": _scale("npcs", "120%"),
        "OBJECTS": _scale("objects", "80%"),
        "HP": _scale("hp", "120%"),
        "DAM": _scale("damage", "120%"),
        "ON": _ON._replace(example="START: GIVE FOREVER slowed"),
        "DESC": _DESC,
    },
    cumulative=frozenset({"ON"}),
)

PLAYERS = EntryKind(
    "player",
    "player",
    ("PLAYER",),
    templates.PlayerTemplate,
    {
        "NAME": _NAME._replace(example="picker"),
        "LIKE": _LIKE,
        "HP": _HP,
        "DAM": _dice("damage", "0+1d4"),
        "SPEED": _SPEED,
        **_COMBAT,
        "NOISE": _NOISE,
        "SIGHT": _number("sight", 1, MAX_LIGHT, "5"),
        "GLOW": _GLOW,
        "WEAR": _names("wear", "object", "pruning hook"),
        "CARRY": _names("carry", "object", "bread, bread"),
        "SKILL": _SKILL,
        **_REACTIONS,
        "DESC": _DESC,
    },
)

COUNTERS = EntryKind(
    "counter",
    "counter",
    ("COUNTER",),
    templates.CounterTemplate,
    {
        "NAME": _NAME._replace(example="strength"),
        "LIKE": _LIKE,
        "RANGE": Field("bounds", values.bounds, "0-100"),
        "START": _number("start", -MAX_NUMBER, MAX_NUMBER, "10"),
        "SHOW": Field("label", values.name, ""),
        "DAM": _bonus("damage"),
        "DODGE": _bonus("dodge"),
        "HIT": _bonus("hit"),
        "SIGHT": _bonus("sight"),
        "SOAK": _bonus("soak"),
        "SPEED": _bonus("speed"),
        "PER": _number("per", 1, MAX_NUMBER, "2"),
        "ON": _ON._replace(example="RISE 10, 20: ADD 1d10 MAXHP"),
        "DESC": _DESC,
    },
)

STATUSES = EntryKind(
    "status",
    "status",
    ("STATUS",),
    templates.StatusTemplate,
    {
        "NAME": _NAME._replace(example="stung"),
        "LIKE": _LIKE,
        "COLOR": _COLOR,
        "GLOW": _GLOW,
        "DAM": _modifier("damage", "1d4"),
        "DODGE": _modifier("dodge", "20"),
        "HIT": _modifier("hit", "-10"),
        "SIGHT": _modifier("sight", "-3"),
        "SOAK": _modifier("soak", "2"),
        "HAS": _LENT_POINTS,
        "SPEED": _modifier("speed", "50%"),
        "NOISE": _NOISE,
        "ABIL": _ABIL,
        "STOPS": _set("stops", values.set_of("deed", StoppableAction), "MOVE"),
        "SKILL": _SKILL,
        **_REACTIONS,
        "THEN": _reference("then", phrases.next_status, "status", "5 slowed"),
        "HIDDEN": _flag("hidden", "HIDDEN"),
        "QUIET": _flag("quiet", "QUIET"),
        "DESC": _DESC,
    },
)

EFFECTS = EntryKind(
    "effect",
    "effect",
    ("EFFECT",),
    templates.EffectTemplate,
    {
        "NAME": _NAME._replace(example="windfall"),
        "LIKE": _LIKE,
        "COLOR": _COLOR,
        "VERB": Field("verb", values.name, "scalds"),
        "AIM": Field("aim", phrases.aim, "BALL 1"),
        "RANGE": _number("range", 1, MAX_RANGE, "6"),
        "WHOM": Field("whom", values.one_of("WHOM value", TargetFilter), "FOES"),
        "LOCAL": _flag("local", "LOCAL"),
        "WINDUP": _number("windup", 0, MAX_NUMBER, "1"),
        "COOLDOWN": _number("cooldown", 0, MAX_NUMBER, "5"),
        "COST": _repeated("costs", phrases.costs, "2 mana", mentions.of_kind("counter")),
        "DO": _DO._replace(required=True),
        "FOR": _repeated("forms", phrases.forms, "NPC howl", mentions.of_kind("effect")),
        "POOL": _names("pools", "pool", "boons"),
        "RRTY": _RRTY,
        "ONLY": _ONLY,
        "DESC": _DESC,
    },
)

TILES = EntryKind(
    "tile",
    "tile",
    ("TILE",),
    templates.TileTemplate,
    {
        "NAME": _NAME._replace(example="dry straw"),
        "LIKE": _LIKE,
        "SYMB": _TILE_SYMB._replace(required=True, write=" ".join),
        "COLOR": _COLOR,
        "BACK": Field("back", values.color, "BLUE"),
        "GLOW": _GLOW,
        "LAYER": Field("layer", values.one_of("layer", TileLayer), "AIR"),
        "BLOCKS": _set("blocks", values.set_of("thing to block", Blockable), "WALK"),
        "COST": _number("cost", 1, MAX_COST, "2"),
        "DRY": _flag("dry", "DRY"),
        "HIDDEN": _flag("hidden", "HIDDEN"),
        "LIGHT": _number("light", 0, MAX_LIGHT, "2"),
        "SPREAD": _number("spread", 0, MAX_SPREAD, "3"),
        "LASTS": _positive_dice("lasts", "3+1d3"),
        "THEN": _reference("then", values.name, "tile", "smoke"),
        "NEEDS": _reference("needs", values.name, "object", "door key"),
        "ON": _ON._replace(example="STAND: DAMAGE 2d4 fire"),
        "DESC": _DESC,
    },
)

VAULTS = EntryKind(
    "vault",
    "vault",
    ("VAULT",),
    templates.VaultTemplate,
    {
        "NAME": _NAME._replace(example="the apple store"),
        "LIKE": _LIKE,
        **_PLACEMENT,
        "ONEOF": Field("one_of", values.label, "the shops"),
        "FIXED": _flag("fixed", "FIXED"),
        "WHERE": _repeated("legend", phrases.legend, "~ TILE shallow water", mentions.in_legend),
        "MAP": Field("rows", read_rows, "\n+...\nENDMAP", required=True, write=_one_per_line),
        "DESC": _DESC,
    },
)

REGIONS = EntryKind(
    "region",
    "region",
    ("REGION",),
    templates.RegionTemplate,
    {
        "NAME": _NAME._replace(example="the deeps"),
        "LIKE": _LIKE,
        "COLOR": _COLOR,
        "GROUND": Field("ground", values.color, "BROWN"),
        "RRTY": _RRTY,
        "DEPTH": _DEPTH,
        "LAYOUT": Field("layouts", values.list_of("layout", Layout), "ROOMS", write=" ".join),
        "SHAPES": Field("shapes", values.list_of("shape", RoomShape), "OVAL", write=" ".join),
        "SIZE": Field("size", values.size, "20 9"),
        "AREA": _number("area", 0, MAX_AREA, "470"),
        "LOOPS": _number("loops", 0, MAX_CORRIDORS, "2"),
        "DEADENDS": _number("dead_ends", 0, MAX_CORRIDORS, "2"),
        "SCATTER": _tile_counts("patches", "2d3 rubble"),
        "VEIN": _tile_counts("veins", "1 shallow water"),
        "DOT": _tile_counts("dots", "1d3 lever"),
        "DOORS": _DOORS,
        "STAIRS": _number("stairs", 1, templates.MAX_STAIRS, "1"),
        "LIT": _percentage("lit", "50%"),
        "VAULTS": _dice("vaults", "1d2"),
        "NPCS": _dice("npcs", "6+1d3"),
        "OBJECTS": _dice("objects", "9+1d6"),
        "DESC": _DESC,
    },
)

TESTS = EntryKind(
    "test",
    "test",
    ("TEST",),
    PackTest,
    {
        "NAME": _NAME._replace(example="a sting poisons"),
        "LIKE": _LIKE,
        "AS": _reference("character", values.name, "player", "picker"),
        "MODE": _reference("mode", values.name, "mode", "hard frost"),
        "WEAR": _names("wear", "object", ""),
        "CARRY": _names("carry", "object", ""),
        "HAS": _LENT_POINTS,
        "ACCURACY": _COMBAT["ACCURACY"],
        "MAP": VAULTS.fields["MAP"]._replace(example="\n@..\nENDMAP"),
        "WHERE": VAULTS.fields["WHERE"],
        "PLAY": _script_line(script_phrases.play, "east 2"),
        "DO": _script_line(script_phrases.do, "GIVE 5 slowed"),
        "EXPECT": _script_line(script_phrases.expect, "w DEAD"),
        "DESC": _DESC,
    },
)

KINDS = (
    *(NPCS, OBJECTS, GAMES, MODES, PLAYERS, COUNTERS),
    *(STATUSES, EFFECTS, TILES, VAULTS, REGIONS, TESTS),
)
LOOSE_KINDS = (NPCS, OBJECTS)  # These may have a file to themselves.
# The kind of a file that may hold any entry.
WORLD = EntryKind("world", "entry", ("WORLD",), NamedTemplate, {})


def kind_named(word: str, among: Iterable[EntryKind] = KINDS) -> EntryKind | None:
    """Returns the kind that a word after BEGIN, or in a header, stands for."""
    return next((kind for kind in among if word.upper() in kind.words), None)


def kind_of(template: NamedTemplate) -> EntryKind:
    """Returns the kind of entry that a template is."""
    return next(kind for kind in KINDS if isinstance(template, kind.template))


def mentions_in(template: NamedTemplate, apart_from: Container[str] = ()) -> Iterator[Mention]:
    """Yields the mentions in a template's fields, apart from those with some keywords."""
    for keyword, field in kind_of(template).fields.items():
        if keyword not in apart_from and (value := field.value_in(template)):
            yield from field.mentions(value)
