"""Valid packs, however odd. Their steps come from the table, so a new step is tried at once."""

from hypothesis import strategies as st

from opal.content.steps import CALL, STEPS
from opal.content.words import (
    BETWEEN_TWO,
    INBORN,
    Ability,
    Deed,
    ObjectType,
    Occasion,
    RoomShape,
    Strike,
    Whom,
)
from tests.support.scenes import STOCK_EFFECTS, world_file

NPCS = ["ant", "big bat", "crab", "dog of war"]
OBJECTS = ["axe", "bell", "coin", "dart", "egg", "fan", "gong"]
STATUSES = ["aglow", "bound", "cold"]
EFFECTS = ["arc", "boom", "chime", "draught"]
REGIONS = ["attic", "basement"]
ELEMENTS = ["fire", "frost"]


def _one_of(*options):
    return st.sampled_from([str(each) for each in options])


def _some_of(options, most=3, glue=" "):
    return st.lists(_one_of(*options), min_size=1, max_size=most).map(glue.join)


_small = _one_of(1, 1, 2, 3, "1d3", "1d6")
_number = st.one_of(_small, _small, _one_of(0, "-1+1d3", 40, 10**9, "DAM", "ATTR OR 2"))
_status = _one_of(*STATUSES, *STATUSES, "asleep", "hasted", "slowed", "detecting")
_WORDS = {
    "amount": st.one_of(_number, _one_of("10%", "0%", "150%")),
    "element": _one_of(*ELEMENTS),
    "npc": _one_of(*NPCS),
    "object": _one_of(*OBJECTS),
    "status": _status,
    "text": _one_of("Hark: {0} 漢!", "50% of 1d6, they say."),
}
_resist = st.builds(
    "{} {}".format, _one_of(*ELEMENTS, *STATUSES), _one_of("50%", "100%", "-100%", "-1000%")
)
_modifier = _one_of(-10, 3, -(10**9), 10**9, "0%", "50%", "200%", "1000%")


@st.composite
def _step(draw, allowed, becomes, effects):
    """`allowed` says whether a verb can work there, with SELF before it and without."""
    verbs = [verb for verb in STEPS if effects or verb != CALL] + ["DAMAGE", "GIVE", "SUMMON"]
    verbs = [verb for verb in verbs if verb != "WIN"] * 3 + ["WIN"]
    choices = [(own, verb) for verb in verbs for own in (False, False, True) if allowed(verb, own)]
    own, verb = draw(st.sampled_from([pair for pair in choices if becomes or pair[1] != "BECOME"]))
    words = {**_WORDS, "name": _one_of(*becomes or [""]), "effect": _one_of(*effects or [""])}
    line = ["SELF"] * own + [verb]
    for word in STEPS[verb].pattern.split():
        if not word.startswith("[") or draw(st.booleans()):
            line.append(draw(words.get(word.strip("[]"), _number)))
    return " ".join(line)


@st.composite
def _trigger(draw, becomes):
    event = draw(_one_of(*Occasion, *ELEMENTS))

    def allowed(verb, own):
        syntax, on_bearer = STEPS[verb], own or event not in BETWEEN_TWO
        on_dead = event == ("DEATH" if on_bearer else "KILL")
        return not (syntax.on_other and on_bearer) and not (syntax.on_actor and on_dead)

    conditions = ["", "", "", "50%", "BELOW 50%", "EVERY 3", "ONCE", f"IF {draw(_status)}"]
    conditions += [f"IF TARGET {draw(_status)}"] * (event in BETWEEN_TWO)
    dying = event == "DEATH"  # Only the first two effects never wind up.
    effects = [*STOCK_EFFECTS, *EFFECTS[: 2 if dying else None]]
    step = draw(_step(allowed, [] if dying else becomes, effects))
    return f"ON {event} {draw(_one_of(*conditions))}: {step}"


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

    def allowed(verb, own):
        return not (STEPS[verb].on_other and (own or aim == "SELF"))

    step = _step(allowed, NPCS, [*STOCK_EFFECTS, *EFFECTS[:index]]).map("DO {}".format)
    optional = {"RANGE": _one_of(1, 4, 80), "WHOM": _one_of(*Whom), "COOLDOWN": _one_of(1, 5)}
    optional |= (
        {"WINDUP": _one_of(1, 3), "FOR": _one_of("NPC arc", "WAND boom")} if index > 1 else {}
    )
    steps = st.lists(step, min_size=1, max_size=3)
    return draw(_entry("EFFECT", EFFECTS[index], {"AIM": st.just(aim)}, optional, steps))


_placing = {
    "RRTY": _one_of(1, 50, 100, "NEVER"),
    "DEPTH": _one_of("1", "1-2", "1-", "2-"),
    "REGION": _one_of(*REGIONS),
    "ALWAYS": st.just(""),
}
_any_effect = _one_of(*EFFECTS, *EFFECTS, *STOCK_EFFECTS)


def _npc(name):
    is_boss = name == NPCS[-1]
    abilities = _some_of([each for each in Ability if each is not Ability.BOSS], most=4)
    required = {"SYMB": st.just(name[0]), "HP": _one_of(1, "2d6", 30), "DAM": _one_of(0, 1, "1d4")}
    required |= {
        "SPEED": _one_of(5, 10, 10, 25),
        "ABIL": abilities.map(("BOSS " * is_boss + "{}").format),
    }
    optional = {
        "SIDE": _one_of("player", "red", "blue"),
        "DODGE": _small,
        "ACCURACY": _one_of(0, 80),
        "GROUP": st.builds("{} {}".format, _small, _one_of("", *NPCS)),
        **_placing,
    }
    effects = st.lists(_any_effect.map("EFFECT {}".format), max_size=2)
    lines = st.builds(list.__add__, effects, _reactions(NPCS[-1:] if is_boss else NPCS))
    return _entry("NPC", name, required, optional, lines)


def _object(name):
    types = {"axe": ["WEAPON"], "bell": ["RING", "RANGED"], "coin": ["GEM"], "dart": ["WAND"]}
    optional = dict.fromkeys(["DAM", "DEF", "ATTR", "SPEED"], _one_of(2, "1d6", -3)) | _placing
    optional |= {"STRIKE": _some_of(Strike), "GRANT": _status, "ART": st.just("TRUE")}
    required = {"TYPE": _one_of(*types.get(name, ObjectType)), "EFFECT": _any_effect}
    return _entry("OBJ", name, required, optional, _reactions(OBJECTS))


def _status_entry(name):
    optional = dict.fromkeys(["DAM", "DODGE", "HIT", "SIGHT"], _modifier)
    optional |= {
        "SPEED": _one_of(-5, 5, "50%", "200%"),  # Others make a turn very long, but no different.
        "ABIL": _some_of([each for each in Ability if each not in INBORN]),
        "STOPS": _some_of(Deed),
        "THEN": st.builds("{} {}".format, _small, _status),
        "HIDDEN": st.just(""),
    }
    return _entry("STATUS", name, {}, optional, _reactions(NPCS))


def _region(name):
    optional = {"DEPTH": _placing["DEPTH"], "SHAPES": _some_of(RoomShape), "NPCS": _small}
    return _entry("REGION", name, {}, optional | {"AREA": _one_of(0, 300), "LOOPS": _one_of(0, 4)})


_game = _entry(
    "GAME",
    "odd",
    {},
    {"FLOORS": _one_of(1, 2, 3), "FLOOR": st.just("Deck"), "NPCS": _one_of(0, 3, "4d8")},
)
_player = _entry(
    "PLAYER",
    "hero",
    {"HP": _one_of(20, 300, 5000), "CARRY": _some_of(OBJECTS, most=8, glue=", ")},
    {"WEAR": _one_of("axe", "axe, bell"), "DAM": _small, "SPEED": _one_of(7, 20)},
    _reactions([]),
)
# So that each element is dealt by something, whatever else is drawn.
_FORGE = "BEGIN EFFECT\nNAME forge\n" + "".join(f"DO DAMAGE 1 {e}\n" for e in ELEMENTS) + "END\n"

packs = st.tuples(
    _game,
    _player,
    *map(_npc, NPCS),
    *map(_object, OBJECTS),
    *map(_status_entry, STATUSES),
    *map(_effect, range(len(EFFECTS))),
    *map(_region, REGIONS),
).map(lambda entries: world_file(*entries, _FORGE))
