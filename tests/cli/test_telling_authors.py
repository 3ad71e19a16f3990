"""What `opal list` tells an author, and what --spawn makes for one."""

from pathlib import Path

import pytest

import opal
from opal.ui.text.describe.entries import describe_entry
from tests.support.scenes import (
    entry,
    npc_entry,
    object_entry,
    scene,
    tile_cells,
    tiled,
    world_file,
)
from tests.support.sessions import Seat

MARK = entry("STATUS", "marked", "HIDDEN; DODGE -50")
HEX = entry("EFFECT", "hex", "AIM SHOT; DO GIVE 5 marked")


def listed(run, name, *entries):
    Path("pack_desc").write_text(world_file(*entries))
    return " ".join(run("list", "--pack", "pack_desc", name)[1].split())


def test_the_author_is_told_of_a_hidden_status_and_the_player_is_not(run):
    entries = MARK, HEX, npc_entry("g", "EFFECT hex")
    assert "The target is marked for 5 turns. Marked: dodge -50." in listed(run, "hex", *entries)
    assert "The player is never told of it." in listed(run, "marked", *entries)
    seat = Seat(scene("@.g", g="EFFECT hex; SPEED 1", more=[MARK, HEX])).press("L", "Enter")
    assert "Hex:" in seat.prose and "marked" not in seat.prose


@pytest.mark.parametrize("field", ["THEN 5 marked", "RESIST marked", "ON TURN IF marked: HEAL 1"])
def test_no_other_status_gives_a_hidden_one_away(run, field):
    entries = MARK, entry("STATUS", "odd", field)
    assert listed(run, "odd", *entries).count("marked") > 1  # Once is for the line as written.
    content = scene(more=entries).view.content
    assert "marked" not in " ".join(describe_entry(content, content.status["odd"]))


def test_the_author_is_told_what_an_entry_says(run):
    assert 'It may say "Boo!".' in listed(run, "g", npc_entry("g", "ON WAKE: SAY Boo!"))


@pytest.mark.parametrize(
    ("head", "words"),
    [
        ("TURN EVERY 4", "Every fourth turn, it heals"),
        ("TURN EVERY 1", "Every turn, it heals"),
        ("TURN EVERY 21", "Every 21st turn, it heals"),
        ("TURN EVERY 112", "Every 112th turn, it heals"),
        ("TURN BELOW 50% EVERY 2", "HP left, every second time, it heals"),
        ("MOVE EVERY 3", "When it takes a step, every third time, it heals"),
    ],
)
def test_every_is_told_as_a_count_and_not_as_a_chance(run, head, words):
    assert words in listed(run, "ghoul", npc_entry("g", f"NAME ghoul; ON {head}: HEAL 1"))


def test_a_kind_of_ammunition_that_nothing_fires_is_warned_of(run):
    bow = object_entry("B", "TYPE RANGED; AMMO arrow")
    Path("pack_desc").write_text(world_file(bow, object_entry("A", "TYPE AMMUNITION; AMMO arow")))
    assert "nothing fires this; did you mean arrow?" in "".join(run("check", "pack_desc")[1:])


def test_a_spawned_tile_is_laid_beside_the_player_but_not_across_the_only_way():
    game = tiled("..\n<@#>\n..")
    game.spawn(game.view.content.tile["grate"])
    (cell,) = tile_cells(game, "grate")
    assert cell in opal.members(game.view.rooms)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("powder keg", "Powder keg:"),
        ("Hasted", "Hasted 20"),
        ("keg", "Powder keg:"),
    ],
)
def test_spawn_takes_a_tile_or_a_status(start, name, shown):
    start("-z", "moss", "-n", 0, "--debug", "--spawn", name).wait_for(shown)
