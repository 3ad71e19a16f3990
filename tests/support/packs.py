"""Valid packs, however odd. Their steps come from the table, so a new step is tried at once."""

import zlib
from functools import cache

from hypothesis import reject
from hypothesis import strategies as st

import opal
from opal.content.model.steps import STEPS
from opal.content.model.vocabulary import (
    INNATE_ABILITIES,
    TILE_EVENTS_WITH_ACTOR,
    TWO_ACTOR_EVENTS,
    Ability,
    Blockable,
    Layout,
    ObjectType,
    PlusNumber,
    RoomShape,
    StoppableAction,
    StrikePattern,
    TargetFilter,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.engine.generation.floors import FloorError
from tests.support.maps import large_vault_lines, vault_lines
from tests.support.scenes import STOCK_EFFECTS, content_of, entry, world_file

NPCS = ["ant", "big bat", "crab", "dog of war"]
OBJECTS = ["axe", "bell", "coin", "dart", "egg", "fan", "gong"]
FOUND = ["ink", "jar", "knot"]  # Objects with which no player starts, so that they can be unknown.
COUNTERS = ["grit", "heat", "ill luck"]
STATUSES = ["aglow", "bound", "cold"]
EFFECTS = ["arc", "boom", "chime", "draught"]
REGIONS = ["attic", "basement"]
ELEMENTS = ["fire", "frost"]
TILES = ["ash", "briar", "cloud", "dust"]
STOCK_TILES = [
    *("closed door", "open door", "shallow water", "deep water", "shaft"),
    *("rubble", "fire", "smoke", "lever", "grate"),
]
LOCKS = {"locked door": "door key", "gate": "iron key", "chest": "iron key", "hatch": "jemmy"}
VAULTS = ["annex", "bunker", "crypt"]


@cache
def _one_of(*options):
    return st.sampled_from([str(each) for each in options])


def _some_of(options, most=3, glue=" "):
    return st.lists(_one_of(*options), min_size=1, max_size=most).map(glue.join)


_small = _one_of(1, 1, 2, 3, "1d3", "1d6")
_own_counter = _one_of(*COUNTERS)
_counter = _one_of(*COUNTERS, *COUNTERS, "GOLD", "SCORE", "MAXHP")
_counter_value = _one_of("grit", "heat OR 2", '"ill luck"', "MAXHP", "GOLD")
_number = st.one_of(
    _small,
    _small,
    _one_of(0, "-1+1d3", "-1d4", 40, 10**9, "DAM", "ATTR OR 2"),
    _counter_value,
)
_points = st.builds("{} {}".format, _one_of(1, 2, -3, 50), _own_counter)
_status = _one_of(*STATUSES, *STATUSES, "asleep", "hasted", "slowed", "detecting")
_tile = _one_of(*TILES, *TILES, *TILES, *STOCK_TILES, "gate")
_WORDS = {
    "amount": st.one_of(_number, _one_of("10%", "0%", "150%")),
    "counter": _counter,
    "element": _one_of(*ELEMENTS),
    "how_many": _small,
    "npc": _one_of(*NPCS, "ANY"),
    "object": _one_of(*OBJECTS, *FOUND, "iron key", "ANY", "GEM"),
    "status": _status,
    "tile": _tile,
    "type": _one_of("WEAPON", "RING", "FLASK", "WAND", "GOLD"),
    "text": _one_of("Hark: {0} 漢!", "50% of 1d6, they say."),
}
# The verbs that take other words than the rest do.
_WORDS_OF_VERB = {
    "ADD": {"amount": _one_of(1, 2, "1d6", -1, "-1d4", -9, "50%", "-50%", 10**9, -(10**9))},
    "CURSE": {"type": _one_of("WEAPON", "RING")},
    "ENCHANT": {"type": _one_of("WEAPON", "RING"), "n": _one_of(1, -1, "-1d4", 10**9, -(10**9))},
    "LEARN": {"effect": _one_of(*EFFECTS, "BOLT", "HEAL")},
}
_resist = st.builds(
    "{} {}".format, _one_of(*ELEMENTS, *STATUSES), _one_of("50%", "100%", "-100%", "-1000%")
)
_modifier = _one_of(-10, 3, -(10**9), 10**9, "0%", "50%", "200%", "1000%")


@st.composite
def _step(draw, allowed, becomes, effects, often=("DAMAGE", "GIVE", "SUMMON", "PLACE"), **words):
    """`allowed` says whether a verb can work there, after SELF, NEARBY, KILLER or none of them."""
    verbs = [verb for verb in [*often, "ADD", "ADD", *STEPS] if verb not in ("LOSE", "WIN")]
    wheres = ("", "", "", "SELF", "NEARBY", "KILLER")
    choices = [
        (w, verb) for verb in [*verbs * 3, "LOSE", "WIN"] for w in wheres if allowed(verb, w)
    ]
    where, verb = draw(st.sampled_from([p for p in choices if becomes or p[1] != "BECOME"]))
    words |= {"name": _one_of(*becomes or [""]), "effect": _one_of(*effects)}
    words |= {"effects": _some_of(effects, most=4, glue=", ")}
    can_draw = EFFECTS[1] in effects  # Only the first two are in the pool.
    words |= {"options": words["effects"] | _one_of("FROM boons") if can_draw else words["effects"]}
    number = words.get("n", _number)
    words |= {"turns": st.one_of(number, number, _one_of("FOREVER"))} | _WORDS_OF_VERB.get(verb, {})
    line = [where, verb]
    for word in STEPS[verb].pattern.split():
        if not word.startswith("[") or draw(st.booleans()):
            line.append(draw((_WORDS | words).get(word.strip("[]"), number)))
    return " ".join(line).strip()


_comparison = st.builds("{} {} {}".format, _counter, _one_of("ABOVE", "BELOW"), _one_of(1, 3, -1))
_state = st.builds(
    "{} {}".format, _one_of("", "", "NOT"), st.one_of(_status, _comparison, _one_of("PLAYER"))
)


_possession = st.one_of(
    _one_of("AS hero", "NOT AS hero"),
    st.builds("IF {} WEARS {}".format, _one_of("", "NOT"), _one_of(*OBJECTS[:3])),
    st.builds("IF {} KNOWS {}".format, _one_of("", "NOT"), _one_of(*EFFECTS)),
)
_look = {"GLOW": _one_of("RED", "#ff8800 9", "#000000 0"), "COLOR": _one_of("#ffffff BLUE")}


def _conditions(draw, of_actor, of_target):
    conditions = ["", "", "", "", "", "50%", "EVERY 3", "ONCE", "IN", "NOT IN"]
    if of_actor:
        conditions += ["BELOW 50%", "IF", "IF", "AS"]
    if of_target:
        conditions.append("IF TARGET")
    condition = draw(_one_of(*conditions))
    if condition == "AS":
        return draw(_possession)
    if condition.endswith("IN"):
        return f"{condition} {draw(_tile)}"
    return f"{condition} {draw(_state)}" if condition.startswith("IF") else condition


@st.composite
def _trigger(draw, becomes, events=None):
    """`becomes` tells the bearer too: only what can become ANY can VANISH."""
    unfit = "START" if becomes is OBJECTS else "THROW"
    event = draw(_one_of(*events or [*(e for e in TriggerEvent if e != unfit), "DEATH", *ELEMENTS]))

    def allowed(verb, where):
        syntax, on_bearer = STEPS[verb], where == "SELF" or not (where or event in TWO_ACTOR_EVENTS)
        if where == "KILLER":
            return event == "DEATH" and verb != "ROLL"
        on_dead = event == ("DEATH" if on_bearer else "KILL") and where != "NEARBY"
        misplaced = (syntax.needs_other and on_bearer) or (syntax.needs_actor and on_dead)
        must_stay = verb == "VANISH" and on_bearer and "ANY" not in becomes
        return verb != "ROLL" and not (misplaced or must_stay)

    dying = event == "DEATH"  # Only the first two effects never wind up.
    effects = [*STOCK_EFFECTS, *EFFECTS[: 2 if dying else None] * 3]
    step = draw(_step(allowed, [] if dying or event == "THROW" else becomes, effects))
    conditions = "" if event == "THROW" else _conditions(draw, True, event in TWO_ACTOR_EVENTS)
    return f"ON {event} {conditions}: {step}"


@st.composite
def _tile_trigger(draw, events=(*TileTriggerEvent, "TURN", *ELEMENTS)):
    event = draw(_one_of(*events))

    def allowed(verb, where):
        on_tile = where == "SELF" or not (where or event in ("BUMP", "CLOSE"))
        if verb == "ROLL" or where == "KILLER":
            return event == "BUMP" and where != "KILLER"
        return verb not in ("LEAP", "SHOOT", "STEAL", "SWAP", "TAME") and not (
            STEPS[verb].needs_other and on_tile
        )

    counted = ["grit"] if event in TILE_EVENTS_WITH_ACTOR else []
    number = st.one_of(_small, _small, _one_of(0, 0, 40, 10**9, *counted))
    step = _step(
        allowed,
        [*TILES, *TILES, "NOTHING", "NOTHING", *STOCK_TILES],
        [*STOCK_EFFECTS, *EFFECTS[:2]],
        ["BECOME", "DAMAGE", "ROLL"] * 5 + ["PLACE", "FALL"],
        amount=st.one_of(number, _one_of("10%", "150%")),
        n=number,
    )
    return f"ON {event} {_conditions(draw, *[event in TILE_EVENTS_WITH_ACTOR] * 2)}: {draw(step)}"


def _reactions(becomes):
    return st.lists(
        st.one_of(*[_trigger(becomes)] * 3, _resist.map("RESIST {}".format)), max_size=4
    )


@st.composite
def _entry(draw, word, name, required, optional, lines=st.just([])):  # noqa: B008
    fields = draw(st.fixed_dictionaries(required, optional=optional))
    given = [f"{key} {value}" for key, value in fields.items()]
    return "\n".join([f"BEGIN {word}", f"NAME {name}", *given, *draw(lines), "END\n"])


@st.composite
def _effect(draw, index):
    aim = draw(
        _one_of(
            *("SELF", "TOUCH", "SHOT", "BEAM", "CONE", "SIGHT", "BEAM THROUGH", "CONE THROUGH"),
            *(f"{s} {r}" for s in ("BALL", "BURST", "SPOT") for r in (0, 1, "2 THROUGH", 20)),
        )
    )

    def allowed(verb, where):
        on_user = STEPS[verb].needs_other and (where or aim) == "SELF"
        return verb != "ROLL" and where != "KILLER" and not on_user

    often = "DAMAGE", "GIVE", "SUMMON", "PLACE", "CHOOSE", "IDENTIFY", "SHOW"
    effects = [*STOCK_EFFECTS, *EFFECTS[:index] * 3]
    step = _step(allowed, [*NPCS, "ANY"], effects, often).map("DO {}".format)
    optional = {
        "RANGE": _one_of(1, 4, 80),
        "WHOM": _one_of(*TargetFilter),
        "COOLDOWN": _one_of(1, 5),
    }
    optional |= {"LOCAL": st.just(""), "COST": _one_of("1 grit", "1 heat, 2 ill luck", "5 MAXHP")}
    optional |= (
        {"WINDUP": _one_of(1, 3), "FOR": _one_of("NPC arc", "WAND boom")} if index > 1 else {}
    )
    optional |= {"ONLY": _possession | _state.map("IF {}".format), "RRTY": _one_of(1, "NEVER")}
    required = {"AIM": st.just(aim)} | ({"POOL": st.just("boons")} if index < 2 else {})
    steps = st.lists(step, min_size=1, max_size=3)
    return draw(_entry("EFFECT", EFFECTS[index], required, optional, steps))


_placing = {
    "RRTY": _one_of(1, 50, 100, "NEVER"),
    "DEPTH": _one_of("1", "1-2", "1-", "2-"),
    "REGION": _one_of(*REGIONS),
    "ALWAYS": st.just(""),
}
_any_effect = _one_of(*EFFECTS, *EFFECTS, *STOCK_EFFECTS)
_body = {"SOAK": _one_of(1, 3, 10**9), "HAS": _one_of("1d6 grit", "9 heat, -2 ill luck")}
_lent = {"SKILL": _any_effect, "HAS": _points}


def _npc(name):
    is_boss = name == NPCS[-1]
    usual = [each for each in Ability if each not in (Ability.BOSS, Ability.LAIR)]
    abilities = _some_of([*usual * 6, Ability.LAIR], most=4)  # A lair has no tiles or vaults.
    required = {"SYMB": st.just(name[0]), "HP": _one_of(1, "2d6", 30), "DAM": _one_of(0, 1, "1d4")}
    required |= {
        "SPEED": _one_of(5, 10, 10, 25),
        "ABIL": abilities.map(("BOSS {}" if is_boss else "{}").format),
    }
    optional = {
        "SIDE": _one_of("player", "red", "blue"),
        "DODGE": _small,
        "ACCURACY": _one_of(0, 80),
        "GROUP": st.builds("{} {}".format, _small, _one_of("", *NPCS)),
        "HIDDEN": _one_of("FALSE", "TRUE"),
        "CHANCE": _one_of("50%"),
        "DISGUISE": _one_of("FLASK", "GOLD", "WEAPON", "PRIZE"),
        **_body,
        **_look,
        **_placing,
    }
    effects = st.lists(_any_effect.map("EFFECT {}".format), max_size=2)
    lines = st.builds(list.__add__, effects, _reactions(NPCS[-1:] if is_boss else [*NPCS, "ANY"]))
    return _entry("NPC", name, required, optional, lines)


def _object(name):
    types = {"axe": ["WEAPON"], "bell": ["RING", "RANGED"], "coin": ["GEM"], "dart": ["WAND"]}
    types |= {
        "ink": ["FLASK", "SCROLL"],
        "jar": ["FLASK", "WAND", "FOOD"],
        "knot": ["RING", "WEAPON"],
    }
    numbers = ["DAM", "DEF", "DODGE", "HIT", "SPEED", "SOAK", "VAL", "WEIGHT"]
    optional = dict.fromkeys(numbers, _one_of(2, "1d6", -3)) | _placing | _lent | _look
    plus = _one_of("1d5-3", 0, 1, 10**9), _some_of([*PlusNumber, "grit", '"ill luck"'])
    optional |= {
        "ATTR": _one_of(2, "1d6", -3, "NONE"),
        "PLUS": st.builds("{} {}".format, *plus),
        "CURSED": _one_of("50%", "100%", "50% -1d3"),
        "STRIKE": _some_of(StrikePattern),
        "GRANT": _status,
        "AMMO": _one_of("pellet", "quarrel", "pellet, quarrel"),
        "NOISE": _one_of(-9, 2, 10**9),
        "ART": st.just("TRUE"),
        "AIMED": st.just(""),
    }
    required = {"TYPE": _one_of(*types.get(name, ObjectType)), "EFFECT": _any_effect}
    return _entry("OBJ", name, required, optional, _reactions(OBJECTS))


def _status_entry(name):
    optional = dict.fromkeys(["DAM", "DODGE", "HIT", "SIGHT", "SOAK"], _modifier) | _lent | _look
    optional |= {
        "SPEED": _one_of(-5, 5, "50%", "200%"),  # Others make a turn very long, but no different.
        "ABIL": _some_of([each for each in Ability if each not in INNATE_ABILITIES]),
        "STOPS": _some_of(StoppableAction),
        "THEN": st.builds("{} {}".format, _one_of(1, "1d3", "FOREVER"), _status),
        "HIDDEN": st.just(""),
        "QUIET": st.just(""),
        "NOISE": _one_of(2, -9),
    }
    return _entry("STATUS", name, {}, optional, _reactions([*NPCS, "ANY"]))


def _counter_entry(name):
    optional = dict.fromkeys(["DAM", "DODGE", "HIT", "SIGHT", "SOAK"], _one_of(1, -2, 10**9))
    optional |= {
        "RANGE": _one_of("0-5", "-9-9", "2-1000000000"),
        "START": _one_of(2, 5),
        "SHOW": _one_of("Lbl", "", "漢 a label that is far too long for any status line to hold"),
        "PER": _one_of(2, 1, 7),
    }
    if name == COUNTERS[-1]:  # Great speeds only make a turn very long.
        optional |= {"RANGE": _one_of("-9-9"), "SPEED": _one_of(1, -1)}
    required = {"RANGE": optional.pop("RANGE")} if "SPEED" in optional else {}
    triggers = st.lists(_trigger([], ("RISE 1, 3, 4", "RISE 5", "DROP 0, 2", "DROP 4")), max_size=3)
    return _entry("COUNTER", name, required, optional, triggers)


def _region(name):
    optional = {"DEPTH": _placing["DEPTH"], "SHAPES": _some_of(RoomShape), "NPCS": _small}
    optional |= {"AREA": _one_of(0, 300), "LOOPS": _one_of(0, 4), "DEADENDS": _one_of(0, 4)}
    doors = _one_of(*["closed door"] * 3, *LOCKS, *TILES, "rubble", "shaft", "panel")
    shares = "60%", "60% {}", "20% {}", "100% {}", "40% {}, 30% rubble", "50% {}, 50% panel"
    optional |= {
        "LAYOUT": _some_of(Layout, most=2),
        "DOORS": st.builds(str.format, _one_of(*shares), doors),
        "SIZE": _one_of("78 19", "78 19", "50 14", "20 9", "3 3"),
        "OBJECTS": _one_of("9+1d6", 1),
        "RRTY": _one_of(50, 100),
        "STAIRS": _one_of(1, 2),
        "GROUND": _one_of("BROWN", "#102030"),
        "LIT": _one_of("50%", "100%"),
    }
    count = _one_of(2, 1, "2d3", 0, 12)
    strewn = st.builds(
        "{} {} {}".format, _one_of("SCATTER", "SCATTER", "VEIN", "DOT"), count, _tile
    )
    lines = st.lists(strewn, min_size=1, max_size=4)
    return _entry("REGION", name, {"VAULTS": _one_of(2, 1, "1d3", 5, 0)}, optional, lines)


def _tile_entry(name):
    optional = {
        "LAYER": _one_of("AIR", "GROUND"),
        "BLOCKS": _some_of(Blockable),
        "COST": _one_of(2, 1, 10),
        "DRY": st.just(""),
        "HIDDEN": _one_of("FALSE", "TRUE", "TRUE"),
        "LIGHT": _one_of(1, 20),
        "SPREAD": _one_of(2, 0, 1, 6, 80),
        "LASTS": _one_of(3, 1, "2d6", 10**9),
        "THEN": _tile,
        **_look,
    }
    triggers = st.lists(_tile_trigger(), max_size=3)
    return _entry("TILE", name, {"SYMB": st.just(name[0])}, optional, triggers)


def _lock(name):
    """A chest is a lock that opens no way. Any lock may be a trap as well."""
    opened = ["open door", "NOTHING"] * 3 + TILES if name != "chest" else ["grate"]
    required = {"SYMB": st.just("&"), "NEEDS": st.just(LOCKS[name])}
    required |= {
        "BLOCKS": _one_of("WALK", "WALK SIGHT SHOT AIR"),
        "ON BUMP:": _one_of(*opened).map("BECOME {}".format),
    }
    return _entry("TILE", name, required, {}, st.lists(_tile_trigger(), max_size=1))


def _vault(name):
    """Only the last may be a whole floor, which leaves no room for the others."""
    lines = st.builds(
        lambda seed, whole: vault_lines(
            f"{name} {seed}",
            whole=whole and name == VAULTS[-1],
            tiles=[*TILES, *TILES, *STOCK_TILES],
            locks=LOCKS,
            npcs=NPCS,
            objects=OBJECTS,
        ),
        st.integers(0, 10**6),
        st.booleans(),
    )
    placing = [f"{key} {value}" for key, value in [("DEPTH", 1), ("DEPTH", "2-"), ("RRTY", 90)]]
    extras = _one_of("", "", "", "FIXED", "ALWAYS", "ALWAYS\nDEPTH 1-2", "REGION attic", *placing)
    return _entry("VAULT", name, {}, {}, st.builds(lambda one, rest: [one, *rest], extras, lines))


def _large_vault(name):
    """A vault with ALWAYS, which may share a floor with the others."""
    # The first pack that is drawn has the least of these seeds, whose vaults just fit together.
    lines = st.integers(7, 10**6).map(
        lambda seed: large_vault_lines(
            f"{name} {seed}", tiles=[*TILES, *STOCK_TILES], npcs=NPCS, objects=OBJECTS
        )
    )
    required = {"ALWAYS": st.just(""), "DEPTH": _one_of(2, 1, "1-2", 3, "2-3", "1-")}
    optional = {"FIXED": st.just(""), "REGION": _one_of(*REGIONS), "ONEOF": _one_of("a", "b", "c")}
    return _entry("VAULT", name, required, optional, lines)


def _looks(object_type):
    """Enough names for all the objects and any that a test adds, were they of one type."""
    words = ["red", "blue", "pale green", "漢", *(f"no. {n}" for n in range(18))]
    return f"LOOKS {object_type} " + ", ".join(f"{word} {object_type.lower()}" for word in words)


_game = _entry(
    "GAME",
    "odd",
    {},
    {
        "FLOORS": _one_of(1, 2, 3),
        "FLOOR": st.just("Deck"),
        "NOISE": _one_of(0, 3),
        "NPCS": _one_of(0, 3, "4d8"),
        "OBJECTS": _one_of("9+1d6", 0, 25),
        "GROWTH": _one_of(2, 0),
        "CROWD": _one_of(24, 3),
        "CYCLE": _one_of(0, 2),
        "SYMB": _one_of("FLASK ?", "WEAPON :"),
        "SLOTS": _one_of(8, 11, 26),
        "KILLHEAL": _one_of("0%", "100%"),
        "MOVES": _one_of(8, 4),
        "STAIRS": _one_of("BOTH", "DOWN"),
    },
    st.builds(
        lambda looks, triggers, choice: [*looks, *triggers, choice],
        st.lists(_one_of("FLASK", "WAND", "RING", "SCROLL", "WEAPON").map(_looks), unique=True),
        st.lists(_trigger([]), max_size=2),
        _one_of("", "ON START: CHOOSE arc, MAP", "ON TURN 9%: CHOOSE 2 boom, chime, HASTE"),
    ),
)
_scales = dict.fromkeys(["NPCS", "OBJECTS", "HP", "DAM"], _one_of("130%", "70%", "0%", "1000%"))
_modes = st.tuples(
    _entry("MODE", "plain", {}, _scales, st.lists(_trigger([]), max_size=1)),
    _entry("MODE", "grim", {"LIKE": st.just("plain")}, _scales, st.lists(_trigger([]), max_size=1)),
).map("\n".join)
_player = _entry(
    "PLAYER",
    "hero",
    {"HP": _one_of(20, 300, 5000), "CARRY": _some_of(OBJECTS, most=8, glue=", ")},
    {
        "WEAR": _one_of("axe", "axe, bell"),
        "DAM": _small,
        "SPEED": _one_of(7, 20),
        "SIGHT": _one_of(1, 9),
        **dict.fromkeys(["ACCURACY", "DODGE", "NOISE"], _one_of(90, 0)),
        "SKILL": _some_of([*EFFECTS, "DIG"], glue=", "),
        "GLOW": _look["GLOW"],
        **_body,
    },
    _reactions([]),
)
# So that each element is dealt by something, whatever else is drawn.
_FORGE = "BEGIN EFFECT\nNAME forge\n" + "".join(f"DO DAMAGE 1 {e}\n" for e in ELEMENTS) + "END\n"
_KEYS = [
    entry("OBJ", "iron key", "TYPE KEY; RRTY NEVER; VAL 5"),
    entry("OBJ", "jemmy", "TYPE OFFHAND; RRTY NEVER"),
]
_PANEL = entry("TILE", "panel", "LIKE closed door; HIDDEN")
_COPIES = st.tuples(
    _entry("NPC", "eel", {"LIKE": _one_of(*NPCS[:-1])}, {"HP": _small}),
    _entry("OBJ", "lute", {"LIKE": _one_of(*OBJECTS, *FOUND)}, {"VAL": _small}),
).map("\n".join)
_WAY_OUT = entry("TILE", "way out", "SYMB E; ON ENTER: WIN")


def _packs(vault, *more):
    return st.tuples(
        *map(_region, REGIONS),
        *map(vault, VAULTS),
        *map(_tile_entry, TILES),
        *map(_lock, [*LOCKS][1:]),
        _game,
        _modes,
        _player,
        *map(_npc, NPCS),
        *map(_object, [*OBJECTS, *FOUND]),
        *map(_counter_entry, COUNTERS),
        _COPIES,
        *map(_status_entry, STATUSES),
        *map(_effect, range(len(EFFECTS))),
    ).map(lambda entries: world_file(*entries, *_KEYS, _FORGE, _PANEL, *more))


packs = _packs(_vault)
crowded_packs = _packs(_large_vault, _WAY_OUT)


def seed_of(text):
    """Many packs differ in one field alone, and a seed of its own gives each other floors."""
    return zlib.crc32(text.encode())


def game_of(text, content=None):
    """A new game, in either mode. A pack that can't give its first floor is passed over."""
    try:
        content, seed = content or content_of(text), seed_of(text)
        return opal.Game(content, seed, mode=content.modes[seed % 2].name)
    except FloorError:
        reject()
