"""BEGIN MODE: a way to play a pack, chosen for one game."""

import pickle
from dataclasses import replace
from statistics import mean

import pytest

import opal
from opal.content.write.formatter import format_document
from opal.core.dice import Dice
from opal.core.rng import Rng
from opal.engine.generation import trial_floors
from opal.engine.model.stats import Damage
from opal.engine.pack_reload import reloaded
from tests.support import readings
from tests.support.scenes import (
    content_of,
    entry,
    npc,
    npc_entry,
    object_entry,
    reading_of,
    started,
    wait,
    world_file,
)

USUAL = entry("MODE", "usual")
LADDER = (
    USUAL,
    entry("MODE", "hard", "NPCS 150%; HP 200%; ON START: ADD 1 GOLD; ON TURN: ADD 10 GOLD"),
    entry("MODE", "harder", "LIKE hard; HP 300%; ON START: SET 5 GOLD"),
    entry("MODE", "hardest", "LIKE harder; ON TURN EVERY 2: ADD 100 GOLD"),
)


def pack(*entries, rules="NPCS 10; OBJECTS 10"):
    game = entry("GAME", "trial", f"GROWTH 0; {rules}")
    return content_of(world_file(game, npc_entry(), object_entry(), *entries))


def counts(game):
    floor = game.world.floor
    return len(floor.npcs), sum(map(len, floor.piles.values()))


def problems(*entries):
    documents = reading_of(world_file(*entries)).top_documents
    return [problem.message for document in documents for problem in document.problems]


def test_the_first_mode_is_the_default_and_any_letter_case_picks_another():
    content = pack(*LADDER)
    assert [opal.Game(content, 1, mode=name).mode for name in (None, "HARD")] == ["usual", "hard"]
    assert content.in_mode("hard").in_mode("usual") == content != content.in_mode("hard")
    assert opal.Game(pack(), 1).mode == ""


def test_an_unknown_mode_is_refused_with_the_list():
    with pytest.raises(ValueError, match="named soft; choose usual, hard, harder or hardest"):
        opal.Game(pack(*LADDER), 1, mode="soft")
    with pytest.raises(ValueError, match="named soft; this pack has none"):
        opal.simulate(pack(), [1], mode="soft")


def test_a_mode_that_changes_nothing_gives_the_game_of_a_pack_with_none():
    plain, usual = (opal.Game(content, "moss").world for content in (pack(), pack(*LADDER)))
    assert (plain.floors, plain.rng.to_bytes()) == (usual.floors, usual.rng.to_bytes())


@pytest.mark.parametrize("region", [(), (entry("REGION", "fen", "NPCS 10; OBJECTS 10"),)])
def test_npcs_and_objects_scale_a_floors_numbers_unless_those_are_asked_for(region):
    content = pack(entry("MODE", "odd", "NPCS 150%; OBJECTS 30%"), *region)
    assert counts(opal.Game(content, 1)) == (15, 3)
    assert counts(opal.Game(content, 1, npcs=4, objects=7)) == (4, 7)


def test_a_mode_with_no_npcs_still_has_its_boss():
    boss = npc_entry("b", "ABIL BOSS; DEPTH 1")
    assert counts(opal.Game(pack(entry("MODE", "empty", "NPCS 0%"), boss), 1)) == (1, 10)


def test_hp_and_dam_scale_foes_and_leave_the_players_side_alone():
    fields = "HP 10; DAM 4; ABIL STILL"
    game = started(
        "g@.a",
        entry("PLAYER", "me", "HP 100; DAM 4"),
        npc_entry("g", fields),
        npc_entry("a", f"{fields}; SIDE player"),
        entry("MODE", "hard", "HP 150%; DAM 200%"),
    )
    wait(game, 1)
    assert (npc(game, "g").max_hp, npc(game, "a").max_hp, game.view.max_hp) == (15, 10, 100)
    assert game.view.hp == 92
    assert npc(game, "a").stats.damage.most == game.view.stats.damage.most == 4


def test_a_share_of_a_small_hp_is_right_on_average_and_never_nothing():
    for share, expected in (("120%", {2, 3}), ("0%", {1})):
        content = content_of(world_file(npc_entry("g", "HP 2"), entry("MODE", "m", f"HP {share}")))
        rolled = [each.max_hp for each in opal.Game(content, 1, npcs=200).world.floor.npcs.values()]
        assert set(rolled) == expected
        assert mean(rolled) == pytest.approx(2.4 if share == "120%" else 1, abs=0.1)


@pytest.mark.parametrize("scale", [50, 80, 110, 125])
@pytest.mark.parametrize("dice", [Dice.constant(1), Dice(0, 1, 2), Dice(2, 1, 4)])
def test_a_share_of_small_damage_is_right_on_average_and_the_odds_know_it(dice, scale):
    damage, rng = Damage((dice,), scale=scale), Rng("moss", "test")
    rolls = [damage.roll(rng) for _ in range(2000)]
    assert (min(rolls), max(rolls)) == (damage.least, damage.most)
    assert damage.mean == pytest.approx(dice.mean * scale / 100)
    assert mean(rolls) == pytest.approx(damage.mean, rel=0.05)


@pytest.mark.parametrize(
    ("mode", "gold"), [("usual", 2), ("hard", 23), ("harder", 25), ("hardest", 125)]
)
def test_each_mode_adds_its_triggers_after_those_of_the_game_and_of_its_model(mode, gold):
    game = started("@.", *LADDER, rules="ON START: ADD 2 GOLD", mode=mode)
    wait(game, 2)
    assert game.view.kit.gold == gold


def test_a_percentage_replaces_that_of_the_model():
    hardest = pack(*LADDER).in_mode("hardest").mode
    assert (hardest.npcs, hardest.hp) == (150, 300)


def test_a_converted_ladder_gives_each_rule_once():
    reading = reading_of(world_file(*LADDER))
    text = format_document(reading.top_documents[0])
    assert content_of(text).modes == reading.content.modes and text.count("ADD 10 GOLD") == 1


def test_a_game_keeps_its_mode_through_a_fork_a_save_a_pickle_and_a_reload():
    game = opal.Game(pack(*LADDER), 1, mode="harder")
    opal.save(game, "saved")
    copies = [game.fork(2), opal.load("saved"), opal.Game.of(reloaded(game.world, pack(*LADDER)))]
    copies.append(opal.Game(pickle.loads(pickle.dumps(game.view.content)), 1))
    for each in copies:
        wait(each, 1)
        assert (each.mode, each.view.kit.gold, npc(each, "g").max_hp) == ("harder", 15, 300)


def test_a_reload_into_a_pack_that_has_lost_the_mode_takes_the_default():
    game = opal.Game(pack(*LADDER), 1, mode="harder")
    assert opal.Game.of(reloaded(game.world, pack(*LADDER[:2]))).mode == "usual"


def test_a_script_cant_take_away_the_mode_that_content_is_in():
    content = pack(*LADDER).in_mode("hard")
    with pytest.raises(ValueError, match="no mode named hard"):
        replace(content, setting=replace(content.setting, modes=()))


def test_check_rehearses_the_fullest_floors_of_any_mode(monkeypatch):
    made, real = [], trial_floors.make_floor

    def make_floor(world, spec):
        floor = real(world, spec).floor
        made.append((len(floor.npcs), len(floor.piles)))

    monkeypatch.setattr(trial_floors, "make_floor", make_floor)
    content = pack(USUAL, entry("MODE", "a", "NPCS 300%"), entry("MODE", "b", "OBJECTS 200%"))
    assert trial_floors.find_floor_errors(content) == [] and set(made) == {(30, 20)}


def test_what_only_a_mode_brings_gets_no_warning():
    mode = entry("MODE", "hard", "ON START: GIVE FOREVER lame; ON TURN EVERY 9: SPAWN 1 w")
    cast = npc_entry("b", "ABIL BOSS"), npc_entry("w", "RRTY NEVER"), entry("STATUS", "lame")
    assert problems(USUAL, mode, *cast) == []


def test_a_lone_mode_is_warned_of():
    (found,) = problems(LADDER[1])
    assert found.startswith("as the only mode, this is always played")


def test_a_mod_inherits_replaces_removes_and_adds_modes(home):
    readings.pack(home / "packs" / "base_desc", *LADDER)
    mod = readings.pack(
        "mod",
        entry("GAME", "mod", "BASE base; REMOVE MODE harder"),
        entry("MODE", "own", "LIKE hardest; ON KILL: SELF HEAL 1"),
        entry("MODE", "usual", "LIKE usual; DAM 90%"),
    )
    modes = opal.load_content(pack=mod).modes
    assert [mode.name for mode in modes] == ["usual", "hard", "hardest", "own"]
    assert modes[0].damage == 90 and modes[3].triggers[:-1] == modes[2].triggers


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("NPCS 12", "a percentage is missing; write, say, 50%"),
        ("HP +20%", "a percentage here is a scale: write 50% for half, or 150% for half again"),
        ("DAM 2000%", "2000 is out of range"),
        ("SPEED 120%", "SPEED is a field of NPCs"),
        ("ON START: GIVE 5 slwoed", "unknown status slwoed; did you mean slowed?"),
        ("ON TURN: VANISH", "only an NPC can VANISH"),
        ("LIKE usaul", "unknown mode usaul; did you mean usual?"),
        ("LIKE usual", "this plays just as usual does"),
    ],
)
def test_a_mistake_is_reported_once(fields, message):
    (found,) = problems(USUAL, entry("MODE", "hard", fields))
    assert found.startswith(message)
