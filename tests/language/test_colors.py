"""Exact colours, GLOW and GROUND, as they are read."""

import pytest

from opal.content.model.pack import Content
from opal.content.model.templates import Glow
from opal.content.write.formatter import format_document
from opal.core.color import Color
from opal.storage.codec import CODEC
from tests.support.scenes import content_of, entry, npc_entry, object_entry, reading_of, world_file

AMBER = Color("#ff8800")
PACK = world_file(
    npc_entry("g", "COLOR red, #FF8800 #000000; GLOW #ff8800"),
    object_entry("A", "GLOW ORANGE 3"),
    entry("PLAYER", "me", "GLOW yellow 9"),
    entry("STATUS", "alight", "GLOW RED 0"),
    entry("TILE", "embers", "SYMB e; BACK #ff8800; GLOW #ff8800 2"),
    entry("REGION", "fen", "COLOR #123456; GROUND #ff8800"),
)


def test_a_colour_is_a_name_or_exact_wherever_one_is_read():
    content = content_of(PACK)
    assert content.npc["g"].colors == (Color.RED, AMBER, Color("#000000"))
    assert content.tile["embers"].back == content.region["fen"].ground == AMBER


def test_a_glow_reaches_one_cell_unless_it_says():
    content = content_of(PACK)
    glowing = content.npc["g"], content.obj["A"], content.player("me"), content.status["alight"]
    assert [each.glow for each in glowing] == [
        Glow(AMBER, 1),
        Glow(Color.ORANGE, 3),
        Glow(Color.YELLOW, 9),
        Glow(Color.RED, 0),
    ]


def test_colours_and_glows_are_converted_and_stored_whole():
    reading = reading_of(PACK)
    assert content_of(format_document(reading.top_documents[0])) == reading.content
    assert CODEC.decode(Content, CODEC.encode(Content, reading.content)) == reading.content


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("COLOR #f80", "bad colour #f80; write # and six hex digits, as in #ff8800"),
        ("COLOR RED ff8800", "bad colour ff8800; write # and six hex digits"),
        ("COLOR #ff8800 # amber", "a comment needs a line of its own"),
        ("COLOR RED #amber", "a comment needs a line of its own"),
        ("COLOR #ff88oo", "bad colour #ff88oo"),
        ("GLOW 2 RED", "write a colour and then the cells, as in GLOW ORANGE 2"),
        ("GLOW RED 10", "10 is out of range; use a whole number from 0 to 9"),
        ("GLOW ORNAGE", "unknown colour ORNAGE; did you mean ORANGE?"),
    ],
)
def test_a_mistake_is_reported_once(line, message):
    (problem,) = reading_of(world_file(npc_entry("g", line))).top_documents[0].problems
    assert problem.message.startswith(message)
