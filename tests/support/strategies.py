"""Valid description files, however odd."""

from hypothesis import strategies as st

from opal.content.model.vocabulary import Ability, ObjectType, PlusNumber
from opal.core.color import Color
from tests.support.scenes import STOCK_EFFECTS, npc_file, object_file

_sizes = st.one_of(st.integers(0, 12), st.sampled_from([0, 1, 1000, 10**6, 10**9]))
_dice = st.builds(
    "{}{}+{}d{}".format, st.sampled_from(["", "", "-"]), _sizes, st.integers(0, 5), _sizes
)
_letters = st.sampled_from("abcXYZ#.@ é漢Жك🐀'{}[]%$\\")
_name = st.text(_letters, min_size=1, max_size=150).filter(str.strip)
_prose = st.lists(st.sampled_from(["", "END", "# hash", "NAME x", "..", "漢字 " * 40]), max_size=3)
_common = {
    "COLOR": st.lists(st.sampled_from(Color), min_size=1, max_size=3).map(" ".join),
    "RRTY": st.integers(1, 100),
    "DEPTH": st.sampled_from(["1", "2", "1-2", "2-", "3-1000000000"]),
    "EFFECT": st.sampled_from(STOCK_EFFECTS),
    "DESC": st.builds(
        lambda first, lines: "\n".join([first, *lines, "."]),
        st.sampled_from(["", "text", ".", "BEGIN NPC"]),
        _prose,
    ),
}


def _entries(word, required, optional):
    fields = st.fixed_dictionaries({"NAME": _name, **required}, optional=_common | optional)
    entry = fields.map(lambda f: "".join(f"# {k}\n{k} {v}\n" for k, v in f.items()))
    return st.lists(entry.map(f"BEGIN {word}\n{{}}END\n".format), max_size=5)


npc_files = _entries(
    "NPC",
    {"SYMB": _letters.filter(str.strip), "HP": _dice, "DAM": _dice, "SPEED": _dice},
    {
        "ABIL": st.lists(st.sampled_from(Ability), max_size=6).map(" ".join),
        "SOAK": _sizes,
        "HIDDEN": st.sampled_from(["TRUE", "no"]),
        "DISGUISE": st.sampled_from(ObjectType),
    },
).map(lambda entries: npc_file(*entries))

object_files = _entries(
    "OBJ",
    {"TYPE": st.sampled_from(ObjectType)},
    dict.fromkeys(["ATTR", "DAM", "DEF", "DODGE", "HIT", "SPEED", "VAL", "WEIGHT"], _dice)
    | {
        "ART": st.sampled_from(["TRUE", "no"]),
        "SOAK": _dice,
        "PLUS": st.builds("{} {}".format, _dice, st.sampled_from(PlusNumber)),
        "CURSED": st.builds("{}% {}".format, st.integers(0, 100), _dice),
        "SKILL": st.sampled_from(STOCK_EFFECTS),
    },
).map(lambda entries: object_file(*entries))
