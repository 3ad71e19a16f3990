"""A small pack in which to write TEST entries."""

from tests.support.casting import counter, effect, status
from tests.support.scenes import entry, npc_entry, object_entry, world_file

HIVE = world_file(
    entry("PLAYER", "keeper", "HP 50; DAM 5; ACCURACY 1000; CARRY salve; SKILL dart"),
    entry("PLAYER", "child", "HP 9"),
    npc_entry("w", "NAME wasp; HP 5; ABIL STILL; ON HIT: GIVE 9 stung; ON DEATH: DROP veil"),
    npc_entry("q", "NAME queen; HP 5; ABIL BOSS STILL CALM; ON HURT: SAY The hive roars."),
    npc_entry("t", "NAME thief; ON HIT: STEAL"),
    object_entry("salve", "TYPE FLASK; EFFECT soothing"),
    object_entry("veil", "TYPE HELMET; GRANT veiled"),
    object_entry("smoker", "TYPE WAND; DAM 2"),
    object_entry("sling", "TYPE RANGED"),
    object_entry("stones", "TYPE AMMUNITION"),
    effect("soothing", "DO CURE stung"),
    effect("dart", "AIM SHOT; COST 1 honey; DO DAMAGE 1"),
    status("stung", "DODGE -1"),
    status("veiled", "HIDDEN"),
    counter("honey", "RANGE 0-9; START 2"),
)
_MEANINGS = {
    "w": "NPC wasp",
    "q": "NPC queen",
    "t": "NPC thief",
    "v": "OBJ veil",
    "~": "TILE shallow water",
    "'": "TILE open door",
    "x": "TILE NOTHING",
}


def pack_test(drawing, lines, name="trial"):
    """A TEST entry. `;` parts its lines, and each usual symbol of its map gets its WHERE."""
    where = [f"WHERE {symbol} {what}" for symbol, what in _MEANINGS.items() if symbol in drawing]
    return entry("TEST", name, "; ".join([f"MAP\n{drawing}\nENDMAP", *where, lines]))


def line_of(text, words):
    """The number of the last line that is some words."""
    return max(n for n, line in enumerate(text.split("\n"), 1) if line == words)
