"""The effects that every pack has, as the player and NPCs use them."""

import pytest

from opal.content.model.vocabulary import USABLE_TYPES
from opal.core.geometry import grid
from opal.engine.actions import Rest, ToggleFog, Use
from opal.engine.events import Flew, Healed, Hurt, Reason, Refused, StatusChanged
from opal.storage.validation.world import validate_world
from tests.support.scenes import STOCK_EFFECTS, at, drawn, npc, of_kind, picture, scene, wait

SLUGGISH = "SPEED 1; DAM 0"
FAR_ROOM = "\n#" * 3 + "#" * 30


def used(effect, drawing, target=None, fields="", **entries):
    kind = "SCROLL" if target is None else "WAND"
    game = scene(drawing, pack="A", A=f"TYPE {kind}; EFFECT {effect}; {fields}", **entries)
    game.play(Use(0, target))
    return game


def first_use(game, condition, turns=60):
    for _ in range(turns):
        events = game.play(Rest())
        if condition(events):
            return events
    pytest.fail("the NPC never used its effect")


SIGNS = {
    "BLAST": lambda game: npc(game, "g").hp < 100,
    "BOLT": lambda game: npc(game, "g").hp < 100,
    "DETECT": lambda game: any(not each.in_sight for each in game.view.npcs),
    "DIG": lambda game: game.view.is_open(at(3)) or game.view.is_open(at(-1)),
    "HASTE": lambda game: game.view.speed == 20,
    "HEAL": lambda game: game.view.hp > 50,
    "MAP": lambda game: game.view.is_open(at(30, 3)),
    "SLEEP": lambda game: npc(game, "g").asleep,
    "SLOW": lambda game: "slowed" in npc(game, "g").statuses,
    "TELEPORT": lambda game: grid.distance(game.view.cell, npc(game, "g").cell) > 7,
}


@pytest.mark.parametrize("kind", USABLE_TYPES)
@pytest.mark.parametrize("effect", STOCK_EFFECTS)
def test_any_effect_works_on_any_usable_type(kind, effect):
    fields = f"TYPE {kind}; EFFECT {effect}"
    game = scene("@.g" + FAR_ROOM + " h", pack="A", A=fields, g=SLUGGISH, h=SLUGGISH)
    game.world.player.wounds = 50
    assert not SIGNS[effect](game)
    game.play(Use(0, at(2)))
    assert SIGNS[effect](game) and game.view.turn == 1
    validate_world(game.world)


def test_haste_doubles_speed_for_its_turns():
    game = used("HASTE", "@.", fields="ATTR 3")
    for speed in (20, 20, 10):
        assert game.view.speed == speed
        game.play(Rest())


def test_map_shows_floor_and_objects_but_no_npcs():
    view = used("MAP", "@   .B.g", g=SLUGGISH).view
    assert (grid.size(view.open), [*view.piles], view.npcs) == (5, [at(5)], ())


def test_detect_shows_npcs_for_a_while():
    game = used("DETECT", "@   g", fields="ATTR 2")
    assert [(each.cell, each.in_sight) for each in game.view.npcs] == [(at(4), False)]
    game.play(Rest())
    assert game.view.npcs == ()


def test_teleport_goes_far_but_never_into_a_sealed_place():
    for seed in range(20):
        game = used("TELEPORT", "@" + "." * 12 + " " + "." * 30, seed=str(seed))
        assert game.view.cell in (at(11), at(12))


def test_a_wand_teleports_what_it_hits():
    game = used("TELEPORT", "@.g" + FAR_ROOM, at(2), g=SLUGGISH)
    assert game.view.cell == at(0) and grid.distance(at(0), npc(game, "g").cell) > 10


def test_an_unaimed_bolt_finds_the_nearest_and_is_kept_if_there_is_none():
    game = used("BOLT", "h..@.g", fields="DAM 9", g=SLUGGISH, h=SLUGGISH)
    assert (npc(game, "g").hp, npc(game, "h").hp) == (91, 100)
    alone = scene(pack="A", A="TYPE SCROLL; EFFECT BOLT")
    assert alone.play(Use(0)) == [Refused(Reason.NOBODY_IN_SIGHT)]


@pytest.mark.parametrize(("target", "hps"), [(None, [91, 100, 100]), (at(2), [91, 91, 100])])
def test_blast_hurts_an_area_and_spares_the_player(target, hps):
    game = used("BLAST", "@.abc", target, "DAM 9", a=SLUGGISH, b=SLUGGISH, c=SLUGGISH)
    assert ([npc(game, letter).hp for letter in "abc"], game.view.hp) == (hps, 100)


def test_dig_cuts_a_corridor_or_clears_a_room():
    assert picture(used("DIG", "@", at(1))) == "@" + "#" * 12
    assert picture(used("DIG", "@")) == drawn("#####\n#####\n##@##\n#####\n#####")


def test_sleep_holds_every_npc_in_sight_for_its_turns():
    game = used("SLEEP", "g@g", fields="ATTR 4")
    assert not of_kind(wait(game, 3), Hurt)
    assert len(of_kind(wait(game, 1), Hurt)) == 2


def test_slow_halves_speed():
    assert npc(used("SLOW", "@.g", at(2)), "g").speed == 5


def test_an_archer_shoots_on_about_one_turn_in_four():
    shots = 0
    for seed in range(300):
        shots += len(of_kind(wait(scene("@...g", g="EFFECT BOLT", seed=str(seed)), 1), Hurt))
    assert shots / 300 == pytest.approx(0.25, abs=0.07)


@pytest.mark.parametrize(
    ("drawing", "shoots"), [("@....g", True), ("@.....g", False), ("@h...g", False)]
)
def test_an_archer_holds_fire_behind_a_friend_or_beyond_sight(drawing, shoots):
    games = [scene(drawing, g="EFFECT BOLT", h="DAM 0", seed=str(seed)) for seed in range(30)]
    for game in games:
        game.play(ToggleFog())  # So that a shot from out of sight would be told.
    assert any(of_kind(wait(game, 1), Flew) for game in games) == shoots


def test_a_blast_cannot_be_dodged_and_spares_other_npcs():
    game = scene("h@g", g="EFFECT BLAST; DAM 1", h=SLUGGISH, worn="A", A="DODGE 9999")
    blasts = [blow.damage for blow in of_kind(wait(game, 80), Hurt) if blow.effect]
    assert set(blasts) == {1} and npc(game, "h").hp == 100


def test_a_healer_tends_the_worst_hurt():
    game = scene("@fhig", g="EFFECT HEAL", f=SLUGGISH, h=SLUGGISH, i=SLUGGISH)
    for letter, wounds in zip("fhi", (30, 60, 30), strict=True):
        npc(game, letter).wounds = wounds
    first_use(game, lambda events: of_kind(events, Healed))
    assert [npc(game, letter).hp for letter in "fhi"] == [70, 65, 70]


def test_a_blinker_flees_only_when_badly_hurt():
    game = scene("@g" + FAR_ROOM, g="EFFECT TELEPORT; DAM 0")
    npc(game, "g").wounds = 50
    assert len(of_kind(wait(game, 30), Hurt)) == 30
    npc(game, "g").wounds = 51
    first_use(game, lambda _: grid.distance(at(0), npc(game, "g").cell) > 10)


@pytest.mark.parametrize(
    ("effect", "sign"),
    [
        ("HASTE", lambda game: npc(game, "g").speed == 20),
        ("SLOW", lambda game: game.view.speed == 5),
        ("DETECT", lambda game: "detecting" in npc(game, "g").statuses),
        ("MAP", lambda game: npc(game, "h").tracking_turns > 0),
        ("DIG", lambda game: "#" in picture(game)),
    ],
)
def test_other_effects_of_npcs(effect, sign):
    game = scene("@g     h", g=f"EFFECT {effect}")
    assert not sign(game)
    first_use(game, lambda _: sign(game))


def test_no_npc_can_keep_the_player_asleep():
    game = scene("@g", g="EFFECT SLEEP; SPEED 200; DAM 0")
    asleep = StatusChanged(None, "asleep", began=True)
    assert 2 <= wait(game, 30).count(asleep) <= 4
