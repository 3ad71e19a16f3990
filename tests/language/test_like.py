"""LIKE: an entry starts from the fields of another of its kind, apart from NAME."""

from dataclasses import replace

import pytest

import opal
from opal.content.parse.fields import KINDS
from tests.support.readings import marked, names, pack, read
from tests.support.scenes import content_of, entry, npc_entry, reading_of, world_file

TOAD = entry("NPC", "toad", "SYMB t; HP 9; DAM 1d4; SPEED 7; ABIL SWIM; ON HIT: NOISE 1")
MODELS = {
    "NPC": "SYMB t; HP 9; DAM 1; SPEED 7; EFFECT BOLT, HEAL; HIDDEN; DESC\nWarty.\n.",
    "OBJ": "TYPE FOOD; ATTR NONE; EFFECT MAP; VAL 3; RRTY 9",
    "PLAYER": "HP 7; SIGHT 2; SKILL MAP; CARRY door key",
    "MODE": "NPCS 120%; DAM 80%; ON START: NOISE 1",
    "COUNTER": "RANGE 3-9; SHOW Str; DAM 1; ON RISE 5: NOISE 1",
    "STATUS": "SPEED 50%; STOPS USE; THEN FOREVER slowed",
    "EFFECT": "AIM BALL 1; DO DAMAGE 1; DO PUSH 1",
    "TILE": "SYMB t; BLOCKS SIGHT; LASTS 3; THEN smoke",
    "VAULT": "DEPTH 2; WHERE x TILE smoke; MAP\n+.x\nENDMAP",
    "REGION": "LAYOUT CAVES; DOORS 10% rubble, 20% closed door; DOT 1 lever",
}


def entries_of(*entries):
    return {each.name: each for each in content_of(world_file(*entries)).entries()}


def problems_of(*entries):
    return marked(reading_of(world_file(*entries)), "error")


@pytest.mark.parametrize("kind", MODELS)
def test_an_entry_of_any_kind_is_its_model_apart_from_its_name(kind):
    made = entries_of(entry(kind, "copy", "LIKE MODEL"), entry(kind, "model", MODELS[kind]))
    own = {"rank": made["copy"].rank} if kind == "TILE" else {}
    assert made["copy"] == replace(made["model"], name="copy", **own)


def test_those_the_game_and_a_test_are_all_the_kinds():
    assert {kind.key.upper() for kind in KINDS} == {*MODELS, "GAME", "TEST"}


def test_a_field_that_is_given_replaces_all_the_lines_of_that_field():
    model = npc_entry("g", "ABIL SWIM; ABIL FLY; ON HIT: NOISE 1; ON TURN: NOISE 2; RESIST fire")
    made = entries_of(model, entry("NPC", "h", "ABIL TELE; LIKE g; ON HURT: NOISE 3"))
    assert made["h"].abilities == {"TELE"} and made["h"].resists == made["g"].resists
    assert [*map(str, made["h"].triggers)] == ["HURT: NOISE 3"]


def test_a_flag_can_be_turned_off():
    made = entries_of(npc_entry("g", "HIDDEN"), entry("NPC", "h", "LIKE g; HIDDEN FALSE"))
    assert (made["g"].hidden, made["h"].hidden) == (True, False)


def test_a_counter_with_a_range_of_its_own_and_no_start_starts_at_its_own_least():
    model = entry("COUNTER", "wit", "RANGE 3-9; SHOW")
    made = entries_of(model, entry("COUNTER", "luck", "LIKE wit; RANGE 5-9"))
    assert (made["luck"].start, made["luck"].label) == (5, "luck")


def test_a_chain_is_followed_in_whatever_order_it_is_written():
    links = entry("NPC", "king", "LIKE elder; SYMB K"), entry("NPC", "elder", "LIKE toad; HP 30")
    king = entries_of(*links, TOAD)["king"]
    assert (king.symbol, king.hp.mean, king.speed.mean) == ("K", 30, 7)


def test_a_long_chain_is_followed_too():
    links = [entry("STATUS", f"s{n}", f"LIKE s{n + 1}") for n in range(1200)]
    assert entries_of(*links, entry("STATUS", "s1200", "QUIET"))["s0"].quiet


def test_a_circle_is_an_error_at_each_link():
    circle = [entry("NPC", one, f"LIKE {other}") for one, other in ("ab", "bc", "ca")]
    assert problems_of(*circle) == [
        f"error | LIKE [{name}] | these entries are LIKE each other in a circle" for name in "bca"
    ]


def test_the_model_is_of_the_same_kind():
    (problem,) = problems_of(TOAD, entry("OBJ", "toadstone", "LIKE toad"))
    assert problem.startswith("error | LIKE [toad] | unknown object toad")


def test_a_mistake_in_the_model_is_told_once_and_costs_the_copy_too():
    text = world_file(TOAD.replace("HP 9", "HP nine"), entry("NPC", "elder", "LIKE toad"))
    reading = reading_of(text, skip_bad=True)
    assert len(marked(reading, "error")) == 1 and "elder is left out" in "".join(marked(reading))
    assert reading.require_content(skip_bad=True).npcs == ()


def test_a_field_that_does_not_suit_the_copy_is_told_at_its_like():
    model = npc_entry("g", "ON TURN: VANISH")
    (problem,) = problems_of(model, entry("NPC", "k", "LIKE g; ABIL BOSS"))
    assert problem.startswith("error | LIKE [g] | a boss can't VANISH")


def test_the_model_may_be_one_of_the_basics():
    made = entries_of(entry("TILE", "wicket", "LIKE closed door; SYMB w"))
    assert made["wicket"].triggers == made["closed door"].triggers != ()


def test_a_mod_may_copy_an_entry_of_its_base_even_one_that_it_removes(home):
    pack(home / "packs" / "pond_desc", TOAD)
    mod = entry("GAME", "mod", "BASE pond; REMOVE NPC toad"), entry("NPC", "elder", "LIKE toad")
    assert names(opal.load_content(pack=pack("mod", *mod)).npcs) == ["elder"]


def test_its_own_name_means_the_bases_entry_and_to_others_the_mods(home):
    pack(home / "packs" / "pond_desc", TOAD, entry("NPC", "frog", "LIKE toad"))
    own = entry("NPC", "toad", "LIKE toad; HP 50"), entry("NPC", "elder", "LIKE toad")
    made = opal.load_content(pack=pack("mod", entry("GAME", "mod", "BASE pond"), *own))
    assert {each.name: each.hp.mean for each in made.npcs} == {"toad": 50, "elder": 50, "frog": 9}
    assert made.npc["toad"].triggers == made.npc["frog"].triggers != ()


def test_its_own_name_means_a_namesake_above_it_and_both_stay():
    reading = reading_of(world_file(TOAD, entry("NPC", "toad", "LIKE toad; DEPTH 5-; RRTY 90")))
    first, second = reading.require_content().npcs
    assert second == replace(first, depth=opal.Depth(5), rarity=90)
    assert not any("toad" in problem for problem in marked(reading))


def test_with_neither_its_own_name_is_an_error():
    (problem,) = problems_of(entry("NPC", "toad", "LIKE toad"))
    assert problem.startswith("error | LIKE [toad] |")


def test_a_game_may_be_like_that_of_its_base(home):
    pack(home / "packs" / "pond_desc", entry("GAME", "pond", "SLOTS 3; FLOORS 2"))
    made = opal.load_content(
        pack=pack("mod", entry("GAME", "mod", "BASE pond; LIKE pond; FLOORS 4"))
    )
    assert (made.game.name, made.game.slots, made.game.floors) == ("mod", 3, 4)


def test_a_mods_game_on_or_looks_replaces_its_bases(home):
    tea = entry("OBJ", "tea", "TYPE FLASK")
    pack(home / "packs" / "pond_desc", entry("GAME", "pond", "ON TURN: DIG; LOOKS FLASK murk"), tea)

    def rules_with(fields):
        game = (
            read(pack("mod", entry("GAME", "mod", f"BASE pond; {fields}"))).require_content().game
        )
        return [*map(str, (*game.triggers, *game.looks))]

    assert rules_with("") == ["TURN: DIG", "FLASK murk"]
    assert rules_with("ON MOVE: DIG; LOOKS FLASK fizz") == ["MOVE: DIG", "FLASK fizz"]


def test_a_loose_file_may_use_it():
    text = "\n".join(["OPAL NPC DESCRIPTION 1", TOAD, entry("NPC", "elder", "LIKE toad; HP 30")])
    assert [each.hp.mean for each in content_of(text).npcs] == [9, 30]


def test_a_copy_may_inherit_both_a_group_and_a_step_with_any():
    model = npc_entry("g", "GROUP 2 g; ON HIT: BECOME ANY")
    assert problems_of(model, entry("NPC", "h", "LIKE g")) == []
