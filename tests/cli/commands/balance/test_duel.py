"""`opal duel`."""

import pytest

import opal
from tests.cli.helpers import as_json, bout
from tests.support.readings import pack
from tests.support.scenes import entry, npc_entry, npc_file, object_entry


def test_duel_fights_by_the_real_rules(run, tmp_path):
    (tmp_path / "npcs").write_text(npc_file(npc_entry("g", "HP 100; DAM 5")))
    duel = ("duel", "g", "--npc-desc", "npcs", "--fights", "20", "--json")
    bare, armed = as_json(run(*duel)), as_json(run(*duel, "--wear", "timber axe"))
    assert bare["wins"] == 0 and armed["wins"] == 20
    assert armed["mean_hp_lost"] == pytest.approx(5 * (armed["mean_turns"] - 1))


def test_a_duel_that_nobody_can_win_is_soon_given_up(run, tmp_path):
    (tmp_path / "npcs").write_text(npc_file(npc_entry("g", "HP 1000000; DAM 0")))
    result = as_json(run("duel", "g", "--npc-desc", "npcs", "--json"))
    assert result["fights"] == result["undecided"] == 5


def test_what_is_carried_is_used_in_a_duel(run):
    bout("a", 8, object_entry("tonic", "TYPE FLASK; EFFECT HEAL; ATTR 30"))
    line = "duel", "--pack=a", "--fights=20", "--json"
    bare, stocked = as_json(run(*line, "k")), as_json(run(*line, "--carry", "tonic", "tonic", "k"))
    assert stocked["carry"] == ["tonic"] * 2 and stocked["win_rate"] > bare["win_rate"] + 0.4


def test_a_duel_on_a_floor_has_the_gear_that_was_found_on_the_way():
    game = entry("GAME", "armoury", "FLOORS 2; NPCS 0; OBJECTS 1")
    king, axe = npc_entry("k", "ABIL BOSS; DEPTH 2; DAM 10"), object_entry("axe", "DAM 100")
    content = opal.load_content(pack=pack("armoury_desc", game, king, axe))
    assert opal.duel(content, "k", fights=4).win_rate == 0
    veterans = opal.duel(content, "k", floor=2, fights=4)
    assert (veterans.win_rate, veterans.arrivals) == (1, 4)


@pytest.mark.parametrize(
    ("fields", "wins", "losses"),
    [("HIDDEN; DAM 99", 0, 3), ("ON HIT: LOSE a touch", 0, 3), ("HP 1; ON DEATH: SPAWN 1 g", 3, 0)],
)
def test_a_duel_is_fought_out_past_choices_hiding_and_wanderers(run, fields, wins, losses):
    rules, gift = entry("GAME", "g", "ON TURN: CHOOSE gift"), entry("EFFECT", "gift", "DO HEAL 1")
    pack("a/all_desc", rules, gift, npc_entry("g", fields))
    result = as_json(run("duel", "g", "--pack=a", "--fights=3", "--json"))
    assert (result["wins"], result["losses"]) == (wins, losses)
