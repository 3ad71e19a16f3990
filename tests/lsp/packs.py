"""A pack of several files over a base of the user's own, and ways to point into their text."""

import re

from lsprotocol import types

BASE = """\
OPAL WORLD DESCRIPTION 1

BEGIN GAME
NAME The Hive
END

BEGIN STATUS
NAME stung
SPEED 50%
DESC
It throbs.
.
END

BEGIN NPC
NAME drone
SYMB d
HP 3
DAM 1d2
SPEED 10
ON HIT: GIVE 2 stung
END

BEGIN TEST
NAME a drone stings
MAP
@d
ENDMAP
WHERE d NPC drone
PLAY rest 9
EXPECT SOMETIMES stung
END
"""
WORLD = """\
OPAL WORLD DESCRIPTION 1

BEGIN GAME
NAME The Orchard
BASE hive
END

# What the queen spends.
BEGIN COUNTER
NAME venom
START 5
END

BEGIN EFFECT
NAME swarm
COST 1 venom
DO SUMMON 2 paper wasp
DO HEAL venom
END

BEGIN TEST
NAME the salve cures
MAP
@w
ENDMAP
WHERE w NPC paper wasp
CARRY salve
DO GIVE 5 stung
PLAY use salve
EXPECT NOT stung
END
"""
NPCS = """\
OPAL NPC DESCRIPTION 1

BEGIN NPC
NAME paper wasp
LIKE drone
COLOR YELLOW
ON HIT 50%: DAMAGE 1d4 acid
ON acid: SAY The acid hisses.
END

BEGIN NPC
NAME queen
LIKE paper wasp
ABIL BOSS FLY
EFFECT swarm, HEAL
GROUP 2 paper wasp
ON HURT IF stung: SAY She is stung.
END
"""
OBJECTS = """\
OPAL OBJ DESCRIPTION 1

BEGIN OBJ
NAME salve
TYPE FLASK
ON THROW: CURE stung
END
"""
FILES = {"world_desc": WORLD, "npc_desc": NPCS, "obj_desc": OBJECTS}


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder


def position(text, marked):
    """Returns the place of the | in a piece of a text that is all in ASCII."""
    before = text[: text.index(marked.replace("|", "")) + marked.index("|")]
    return types.Position(before.count("\n"), len(before.rpartition("\n")[2]))


def offset(text, place, codec="utf-16-le"):
    """Finds an editor's position in a text, by counting bytes as the protocol says."""
    lines = re.split("(?<=\n)|(?<=\r)(?!\n)", text)
    start = lines[place.line].encode(codec)[: place.character * len("a".encode(codec))]
    return len("".join(lines[: place.line]) + start.decode(codec))


def covered(text, place, codec="utf-16-le"):
    return text[offset(text, place.start, codec) : offset(text, place.end, codec)]


def applied(text, edits):
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        start, end = offset(text, edit.range.start), offset(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text
