"""`opal list`."""

import json
from collections import Counter
from pathlib import Path

import pytest

import opal
from opal.engine.generation.floors import add_floor
from opal.sim.stats.spawn_chances import spawn_chances
from opal.ui.text.describe.entries import describe_entry
from tests.cli.helpers import vault_pack
from tests.support.readings import ORCHARD, pack
from tests.support.scenes import (
    content,
    entry,
    npc_entry,
    npc_file,
    scene,
    world_file,
)
from tests.support.sessions import Seat

MARK = entry("STATUS", "marked", "HIDDEN; DODGE -50")
HEX = entry("EFFECT", "hex", "AIM SHOT; DO GIVE 5 marked")


def listed(run, name, *entries):
    Path("pack_desc").write_text(world_file(*entries))
    return " ".join(run("list", "--pack", "pack_desc", name)[1].split())


def test_list_gives_rolls_and_takes_names_as_text(run, tmp_path):
    (tmp_path / "npcs").write_text(
        npc_file(npc_entry("a", "NAME [red]x[/]; HP 2+2d4"), npc_entry("b"))
    )
    output = run("list", "npcs", "--npc-desc", "npcs")[1]
    assert "[red]x[/]" in output and "4/7/10" in output and "pick handle" not in output
    assert "WEAPON" in run("list", "pick handle")[1]


@pytest.mark.long
def test_listed_chances_are_those_of_the_generator():
    entries = content(
        a="RRTY 1", b="RRTY 90; DEPTH 2-", c="ABIL UNIQ; RRTY 80", d="ABIL BOSS; RRTY 95; DEPTH 1-3"
    )
    met = Counter()
    for seed in range(120):
        world = opal.Game(entries, seed, npcs=4).world
        add_floor(world)
        add_floor(world)
        for depth, floor in enumerate(world.floors, 1):
            met.update({(npc.template.name, depth) for npc in floor.npcs.values()})
    for template, chances in spawn_chances(entries, 4, None)["npcs"]:
        for depth, chance in chances.items():
            assert met[template.name, depth] / 120 == pytest.approx(chance, abs=0.12)


def test_tiles_and_vaults_are_listed_and_explained(run):
    pack = vault_pack("+.L.")
    assert "It needs a door key" in run("list", "tiles", "locked", *pack)[1]
    (vault,) = json.loads(run("list", "vaults", "--json", *pack)[1])["vaults"]
    assert vault["explanation"][0] == "Depth 1, in every game. It is 4 by 1. It holds locked door."


@pytest.mark.parametrize(
    ("group", "name"),
    [
        ("npcs", "wasp"),
        ("objects", "pruning hook"),
        ("players", "picker"),
        ("statuses", "stung"),
        ("effects", "windfall"),
        ("regions", "the dungeon"),
    ],
)
def test_list_takes_each_kind(run, group, name):
    listing = json.loads(run("list", group, "--pack", ORCHARD, "--json")[1])
    assert [*listing] == [group] and name in [each["name"] for each in listing[group]]
    assert name in run("list", group, "--pack", ORCHARD)[1]
    assert f"NAME   {name}\n" in run("list", name, "--pack", ORCHARD)[1]


def test_list_explains_an_entry_whose_name_is_part_of_anothers(run):
    path = pack("p", npc_entry("w", "NAME wasp; ON DEATH: SUMMON 1d3 wasp"), npc_entry("wasp king"))
    assert "When it dies, 1 to 3 wasps appear." in run("list", "wasp", "--pack", path)[1]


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


def test_counters_and_the_rules_of_the_game_are_listed(run):
    mana = entry("COUNTER", "mana", "RANGE 0-9; SHOW MP; HIT 2; PER 3")
    rules = entry("GAME", "Spire", "SLOTS 20; MOVES 4; KILLHEAL 0%; ON START: SET 5 mana")
    Path("pack_desc").write_text(world_file(mana, rules, npc_entry()))
    counters, game = (
        " ".join(run("list", "--pack", "pack_desc", kind)[1].split())
        for kind in ("counters", "game")
    )
    assert "It gives hit +2 for each 3 points above 0." in counters
    assert "Your pack has 20 places. A kill doesn't heal you. Nobody steps or strikes" in game
    assert "At the start of the game, your mana becomes 5." in game
