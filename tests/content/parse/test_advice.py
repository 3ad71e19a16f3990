"""Mistakes that come naturally to an author get advice that puts them right."""

import pytest

from tests.support.scenes import entry, npc_entry, object_entry, reading_of, world_file

BOSS = npc_entry("b", "ABIL BOSS")
PHASES = npc_entry("g", "HP 50; ON HURT BELOW 50% ONCE: BECOME h")


def messages(*entries):
    return [
        problem.message
        for problem in reading_of(world_file(BOSS, *entries)).top_documents[0].problems
    ]


@pytest.mark.parametrize(
    ("entries", "advice"),
    [
        ([entry("PLAYER", "p", "WEAPON axe")], "did you mean WEAR?"),
        ([entry("STATUS", "s", "DURATION 5")], "unknown field DURATION; use NAME"),
        ([entry("STATUS", "s", "SPEED -50%")], "write 50% for half"),
        ([object_entry("A", "TYPE WAND; CHARGES 3")], "did you mean ATTR?"),
        ([object_entry("A", "TYPE POTION")], "did you mean FLASK?"),
        ([npc_entry("g", "SIDE Ally")], "an ally is written SIDE player"),
        ([npc_entry("g", "CHANCE 50%")], "CHANCE does nothing without ABIL LAIR"),
        ([npc_entry("g", "ABIL LAIR; CHANCE 50")], "a percentage is missing; write, say, 50%"),
        ([PHASES, npc_entry("h", "HP 20")], "h keeps about 25 wounds, and so starts with 1 HP"),
    ],
)
def test_the_advice(entries, advice):
    (message,) = messages(*entries)
    assert advice in message


def test_a_second_phase_with_hp_to_spare_gets_no_warning():
    assert messages(PHASES, npc_entry("h", "HP 50")) == []
