"""FOREVER, NOT, KILLER, ANY, SPAWN, VANISH, LOSE, AIMED and ATTR NONE."""

import pytest

import opal
from opal import Use
from opal.core.geometry import grid
from opal.storage.validation.world import all_items
from tests.support.casting import (
    DUMMY,
    POST,
    counter,
    effect,
    hero,
    hurt,
    refusal,
    rules,
    said,
    status,
    zap,
    zapping,
)
from tests.support.scenes import (
    DOOR_KEY,
    EAST,
    at,
    carried,
    go_down,
    npc,
    npc_entry,
    of_kind,
    play,
    scene,
    tiled,
    wait,
)

HALL = "@" + "." * 24


def on_floor(game):
    return sorted(each.template.name for each in game.world.floor.npcs.values())


# FOREVER


def test_a_status_that_is_given_forever_has_no_count():
    game = zapping("@>", "DO GIVE FOREVER lame", [status("lame")])
    zap(game)
    wait(game, 30)
    assert game.view.statuses == {"lame": None}
    (row,) = (row for row in opal.render(game.view).splitlines() if "lame" in row.lower())
    assert not row.lower().partition("lame")[2].lstrip(" (")[:1].isdigit()
    go_down(game)
    assert game.view.statuses == {"lame": None}


@pytest.mark.parametrize("turns", [("FOREVER", 2), (2, "FOREVER")])
def test_forever_outlasts_any_turns_given_before_or_after(turns):
    game = zapping("@.", "; ".join(f"DO GIVE {each} lame" for each in turns), [status("lame")])
    zap(game)
    wait(game, 5)
    assert game.view.statuses == {"lame": None}


def test_it_can_be_cured():
    game = zapping("@.", "DO GIVE FOREVER lame; DO CURE lame", [status("lame")])
    zap(game)
    assert game.view.statuses == {}


@pytest.mark.parametrize(("share", "left"), [("100%", {}), ("50%", {"lame": None})])
def test_only_a_whole_resistance_keeps_it_off(share, left):
    game = zapping("@.", "DO GIVE FOREVER lame", [status("lame"), hero(f"RESIST lame {share}")])
    zap(game)
    assert game.view.statuses == left


def test_then_forever():
    game = zapping("@.", "DO GIVE 1 stiff", [status("stiff", "THEN FOREVER lame"), status("lame")])
    zap(game)
    wait(game, 5)
    assert game.view.statuses == {"lame": None}


# NOT


@pytest.mark.parametrize("is_so", [True, False])
@pytest.mark.parametrize("condition", ["IF NOT lame", "IF TARGET NOT lame", "NOT IN smoke"])
def test_not_turns_a_condition_round(condition, is_so):
    makes_it_so = {
        "IF NOT lame": "ON MOVE: GIVE 9 lame",
        "IF TARGET NOT lame": "ON MOVE: NEARBY GIVE 9 lame",
        "NOT IN smoke": "ON MOVE: PLACE smoke",
    }
    fields = f"ON HIT {condition}: SAY so; {makes_it_so[condition] if is_so else ''}"
    game = scene("@.g", g=DUMMY, more=[status("lame"), hero(fields)])
    assert said(play(game, EAST, EAST)) == ([] if is_so else ["so"])


@pytest.mark.parametrize(
    ("condition", "bearers"),
    [
        ("IF PLAYER", "@"),
        ("IF NOT PLAYER", "g"),
        ("IF TARGET PLAYER", "g"),
        ("IF TARGET NOT PLAYER", "@"),
    ],
)
def test_if_player_tells_the_player_from_an_npc(condition, bearers):
    more = [status("touchy", f"ON HIT {condition}: SELF ADD 5 MAXHP"), hero()]
    game = zapping("@g", "AIM SPOT 1; DO GIVE 9 touchy", more, g="DAM 1")
    play(game, Use(0, at(1)), EAST)
    assert (
        "".join(each.template.symbol for each in game.world.actors if each.max_hp > 100) == bearers
    )


# KILLER

PREY = "HP 5; ABIL STILL; DAM 0; ON DEATH: KILLER ADD 9 mana"


def test_killer_turns_a_step_of_on_death_on_whoever_made_the_kill():
    game = scene("@g", g=PREY, more=[hero(), counter()])
    play(game, EAST)
    assert game.view.counters["mana"] == 9


def test_a_kill_from_afar_counts():
    game = zapping("@...g", "AIM SHOT; DO DAMAGE 9", [counter()], g=PREY)
    zap(game, at(4))
    assert game.view.counters["mana"] == 9


def test_a_tiles_kill_counts_for_the_player():
    own = {"! coals": "ON STAND: DAMAGE 9"}
    game = tiled("@.g", own, under={"g": "!"}, g=PREY, more=[counter()])
    wait(game, 2)
    assert (on_floor(game), game.view.counters["mana"]) == ([], 9)


def test_an_allys_kill_counts_for_the_player():
    game = scene("@ag", a="SIDE player; DAM 9", g=PREY, more=[counter("mana", "SPEED 1")])
    wait(game, 2)
    assert (game.view.counters["mana"], npc(game, "a").speed) == (9, 10)


def test_another_npcs_kill_is_its_own():
    sides = {"h": "SIDE red; DAM 9", "g": f"SIDE blue; {PREY}"}
    game = scene("@ hg", more=[counter("mana", "SPEED 1")], **sides)
    wait(game, 2)
    assert (game.view.counters["mana"], npc(game, "h").speed) == (0, 19)


def test_a_death_with_no_killer_counts_for_the_player_as_it_does_among_their_kills():
    more = [counter(), status("sick", "ON TURN: DAMAGE 9")]
    game = zapping("@.g", "AIM SHOT; DO GIVE 3 sick", more, g=PREY)
    play(game, Use(0, at(2)), opal.Rest())
    assert (game.view.kills, game.view.counters["mana"]) == (1, 9)


def test_the_killer_of_a_summoned_npc_gains_nothing():
    game = scene("@.h", h=f"{POST}; ON TURN ONCE: SUMMON 1 g", g=PREY, more=[hero(), counter()])
    play(game, opal.Rest(), EAST)
    assert (on_floor(game), game.view.counters["mana"]) == (["h"], 0)


@pytest.mark.parametrize("aim", ["SELF", "SHOT"])
def test_an_effect_with_aim_self_is_used_by_the_killer_and_any_other_is_aimed_at_them(aim):
    spite = effect("spite", f"AIM {aim}; DO DAMAGE mana")
    fields = "HP 5; HAS 7 mana; ON DEATH: KILLER spite"
    game = scene("@g", g=fields, more=[hero(), spite, counter("mana", "START 2")])
    play(game, EAST)
    assert game.view.hp == (98 if aim == "SELF" else 93)


# ANY

KINDS = {
    "a": f"{DUMMY}; DEPTH 1",
    "b": f"{DUMMY}; DEPTH 1-3",
    "d": f"{DUMMY}; DEPTH 2-",
    "n": f"{DUMMY}; RRTY NEVER",
    "k": f"{DUMMY}; ABIL BOSS; DEPTH 1-9; RRTY 1",
}


def test_summon_any_draws_npcs_for_this_floor_and_never_a_boss():
    game = zapping(HALL, "DO SUMMON 4 ANY", **KINDS)
    play(game, *[Use(0)] * 5)
    assert len(on_floor(game)) == 20 and {*on_floor(game)} == {"a", "b"}


def test_become_any_does_likewise():
    game = zapping("@" + "n" * 20, "AIM BEAM; RANGE 20; DO BECOME ANY", **KINDS)
    zap(game, at(1))
    assert {*on_floor(game)} == {"a", "b"}


def test_a_boss_stays_a_boss():
    game = zapping("@k", "AIM SHOT; DO BECOME ANY", **KINDS)
    zap(game, at(1))
    assert on_floor(game) == ["k"]


def test_with_no_npc_to_draw_nothing_comes():
    game = zapping(HALL, "DO SUMMON 1 ANY", k=KINDS["k"])
    zap(game)
    assert on_floor(game) == []


# SPAWN


def test_spawn_puts_them_out_of_the_players_sight_and_on_their_own_side():
    game = zapping(HALL, "DO SPAWN 3 g", g=DUMMY)
    assert "name='g'" not in repr(zap(game)) and game.view.npcs == ()
    assert [each.side for each in game.world.floor.npcs.values()] == ["", "", ""]


def test_on_a_floor_that_is_all_in_sight_it_comes_in_the_farthest_cell():
    game = zapping("@...", "DO SPAWN 1 g", g=DUMMY)
    zap(game)
    assert [each.cell for each in game.view.npcs] == [at(3)]


def test_a_spawned_npc_is_awake_and_sets_out_for_the_player():
    winding = """
        @........
                .
        .........
        """
    game = zapping(winding, "DO SPAWN 4 g", g="ABIL SLEEP")
    zap(game)
    assert not any(each.asleep for each in game.world.floor.npcs.values())
    wait(game, 25)
    assert max(grid.distance(each.cell, at(0)) for each in game.world.floor.npcs.values()) == 4


def test_it_has_its_loot_and_heals_its_killer_as_a_summoned_one_does_not():
    game = zapping(HALL, "DO SPAWN 1 g", [hero()], g="HP 5; ABIL TELE; ON DEATH: DROP A", A="")
    zap(game)
    while game.view.hp == 100:
        wait(game, 1)
    assert of_kind(play(game, EAST), opal.Healed) and game.view.piles[at(1)].top.name == "A"


# VANISH


def test_an_npc_vanishes_with_what_it_carries_and_with_no_death_kill_or_drop():
    nymph = "ON HIT: STEAL; ON HIT: SELF VANISH; ON DEATH: SAY dead; ON DEATH: DROP A"
    game = scene("@g", pack="A", g=nymph, more=[hero("ON KILL: SAY killed")])
    assert said(wait(game, 2)) == []
    assert (on_floor(game), carried(game), game.view.kills) == ([], [], 0)
    assert [*all_items(game.world)] == []


def test_no_boss_can_and_nor_can_the_player():
    game = zapping("@kg", "AIM SPOT 2; DO VANISH", k=f"{DUMMY}; ABIL BOSS")
    zap(game, at(1))
    assert on_floor(game) == ["k"] and not game.outcome and game.view.hp == 100


def test_nor_can_one_with_what_a_lock_needs():
    more = [effect("zap", "AIM SHOT; DO VANISH")]
    game = tiled("@gK=", pack="Z", Z="TYPE WAND; EFFECT zap", K=DOOR_KEY, g=DUMMY, more=more)
    (key,) = npc(game, "g").loot = game.world.floor.piles[at(2)]
    game.world.floor.remove_item(at(2), key)
    zap(game, at(1))
    assert on_floor(game) == ["g"]


def test_what_it_was_winding_up_goes_with_it():
    lob = effect("lob", "AIM SPOT 0; WINDUP 3; COOLDOWN 9; DO DAMAGE 9")
    game = zapping("@.g", "AIM SHOT; DO VANISH", [lob], g=f"{POST}; EFFECT lob")
    wait(game, 1)
    assert game.view.marked
    zap(game, at(2))
    wait(game, 4)
    assert (game.view.marked, game.view.hp) == ([], 100)


# LOSE


def test_lose_ends_the_game_with_that_cause():
    game = zapping("@.", "DO LOSE The last light is out.")
    outcome = zap(game)[-1]
    assert outcome is game.outcome and game.view.over
    assert (outcome.won, outcome.cause, outcome.verbatim) == (False, "The last light is out.", True)


def test_an_npcs_trigger_can_lose_the_game():
    game = scene("@g", g="HP 5; ON DEATH: LOSE Your ward is dead.", more=[hero()])
    play(game, EAST)
    assert (game.outcome.won, game.outcome.cause) == (False, "Your ward is dead.")


def test_a_game_that_is_won_stays_won():
    game = scene(more=[npc_entry("k", "ABIL BOSS"), hero("ON TURN: WIN; ON TURN: LOSE Late.")])
    wait(game, 1)
    assert game.outcome.won


def test_a_foe_does_not_set_off_a_tiles_win():
    game = tiled("@.!g", {"! goal": "ON ENTER: WIN"}, g="ABIL TELE")
    wait(game, 2)
    assert npc(game, "g").cell == at(1) and not game.outcome


# AIMED

SCROLL = {"S": "TYPE SCROLL; EFFECT dart; AIMED", "g": DUMMY, "h": DUMMY}
DART = effect("dart", "AIM SHOT; DO DAMAGE 5")


def test_the_player_aims_an_object_with_aimed_as_a_wand():
    game = scene("g@..h", pack="S", more=[DART], **SCROLL)
    assert refusal(game, Use(0)) is opal.Reason.NO_TARGET
    game.play(Use(0, at(4)))
    assert (hurt(game), carried(game)) == ("h", [])


def test_while_its_kind_is_unknown_it_finds_the_nearest_foe():
    game = scene("g@..h", pack="S", more=[DART, rules("LOOKS SCROLL leaf")], **SCROLL)
    game.play(Use(0))
    assert hurt(game) == "g"


# ATTR NONE


@pytest.mark.parametrize(("attribute", "hp"), [("ATTR NONE", 50), ("ATTR 0", 65)])
def test_a_food_with_attr_none_does_not_heal_and_does_only_what_its_effect_says(attribute, hp):
    more = [counter(), effect("meal", "DO ADD 9 mana")]
    game = scene(pack="F", F=f"TYPE FOOD; {attribute}; EFFECT meal", more=more)
    game.world.player.wounds = 50
    game.play(Use(0))
    assert (game.view.hp, game.view.counters["mana"], carried(game)) == (hp, 9, [])


def test_it_can_be_eaten_unhurt():
    more = [counter(), effect("meal", "DO ADD 9 mana")]
    game = scene(pack="F", F="TYPE FOOD; ATTR NONE; EFFECT meal", more=more)
    game.play(Use(0))
    assert game.view.counters["mana"] == 9


def test_with_no_effect_it_heals_nothing():
    game = scene(pack="F", F="TYPE FOOD; ATTR NONE")
    game.world.player.wounds = 50
    play(game, Use(0), opal.Rest())
    assert game.view.hp == 50
