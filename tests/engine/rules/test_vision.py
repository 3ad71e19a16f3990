"""Events and messages say no more than the view does."""

import pytest

from opal.engine.actions import Descend, Fire, Rest, Use
from opal.engine.events import Arrived, Attacked, Flew, Hurt
from opal.ui.keymap import Keymap
from opal.ui.text.messages.narration import narrate
from tests.support.scenes import EAST, at, entry, npc, of_kind, play, scene

DARK = "@.........g"  # The player sees five cells.
OGRE = "NAME ogre; ABIL STILL"


def told(game, *commands):
    """All that the events hold, and the messages that they give."""
    events = play(game, *commands)
    messages = [words for words, _ in narrate(game.view.content, events, Keymap())]
    return events, messages


def with_a_beam(drawing=DARK, g=OGRE, steps="DO DAMAGE 10", **rest):
    ray = entry("EFFECT", "ray", f"AIM BEAM; RANGE 12; {steps}")
    return scene(drawing, pack="A", A="TYPE WAND; EFFECT ray", g=g, more=[ray], **rest)


@pytest.mark.parametrize(
    "steps", ["DO DAMAGE 10", "DO DAMAGE 500", "DO SHOOT", "DO TELEPORT 1", "DO GIVE 3 slowed"]
)
def test_a_beam_that_hits_in_the_dark_is_told_as_one_that_hits_nothing(steps):
    hit, empty = with_a_beam(steps=steps), with_a_beam("@.............g", steps=steps)
    assert told(hit, Use(0, at(3))) == told(empty, Use(0, at(3)))
    assert hit.world.floor.npcs != with_a_beam(steps=steps).world.floor.npcs


def test_what_an_npc_says_of_a_hit_in_the_dark_is_not_heard():
    game = with_a_beam(g=f"{OGRE}; ON HURT: SAY The ogre roars.")
    assert told(game, Use(0, at(3)))[1] == ["You point the A."]


def test_a_hidden_status_is_not_named_as_a_cause():
    curse = entry("STATUS", "cursed", "HIDDEN; ON TURN: DAMAGE 1")
    game = scene(worn="A", A="GRANT cursed", more=[curse])
    assert told(game, Rest())[1] == ["You take 1 (something)."]


def test_a_hit_on_a_detected_npc_is_told():
    game = with_a_beam(worn="B", B="TYPE RING; GRANT detecting")
    assert "You hit the ogre for 10." in told(game, Use(0, at(3)))[1]


def test_a_shot_is_shown_only_as_far_as_the_player_sees():
    game = scene(DARK, g=OGRE, worn="A", pack="B", A="TYPE RANGED; ATTR 20", B="TYPE AMMUNITION")
    assert play(game, Fire(at(10))) == [Flew(tuple(at(x) for x in range(1, 6)))]


def test_what_an_unseen_npc_drops_is_not_told():
    game = with_a_beam(g=f"{OGRE}; HP 1")
    npc(game, "g").loot = game.view.kit.pack[0]
    assert told(game, Use(0, at(3)))[1] == ["You point the A."] and at(10) in game.world.floor.piles


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("DO DAMAGE 4", "Something's hex hits you for 4."),
        ("DO GIVE 9 slowed", "You are slowed (something)."),
        ("DO PUSH 1", "You take 3 (something)."),
        ("DO STEAL", "Something steals the A."),
        ("DO DAMAGE 4; WINDUP 2", "Something readies hex. Get off the marked cells!"),
        ("DO DAMAGE 4; DO ALERT 5", "Something calls out: the whole floor knows the way!"),
    ],
)
def test_an_npc_that_acts_from_the_dark_is_something(steps, message):
    hex = entry("EFFECT", "hex", f"AIM SHOT; RANGE 12; COOLDOWN 5; {steps}")
    game = scene(DARK, g=f"{OGRE}; EFFECT hex", pack="A", more=[hex])
    events, messages = told(game, Rest(), Rest())
    assert message in messages and "ogre" not in repr(events)


def test_an_unseen_attacker_is_not_named_after_its_like_in_sight():
    hex = entry("EFFECT", "hex", "AIM SPOT 0; RANGE 12; COOLDOWN 5; DO DAMAGE 4")
    game = scene("g.@.........g", g=f"{OGRE}; EFFECT hex", more=[hex])
    attackers = [event.npc.name for event in of_kind(play(game, Rest(), Rest()), Hurt)]
    assert sorted(attackers) == ["ogre", "something"]


def test_an_npc_that_comes_out_of_the_dark_and_strikes_is_named():
    game = scene("@......g", g="NAME ogre; SPEED 100")
    assert {event.npc.name for event in of_kind(play(game, Rest()), Hurt)} == {"ogre"}


def test_an_npc_that_is_struck_out_of_sight_is_named():
    game = scene("@g.........", g=OGRE, worn="A", A="HIT 100; ON HIT: PUSH 9")
    assert of_kind(play(game, EAST), Attacked)[0].npc.name == "ogre" and not game.view.npcs


def test_an_ally_that_follows_from_round_a_corner_is_not_named():
    game = scene("@>.\n  .\n g.", g="NAME ogre; SIDE player; SPEED 1")
    game.play(EAST)
    assert not game.view.npcs
    (arrived,) = of_kind(play(game, Descend()), Arrived)
    assert arrived.followers == () and npc(game, "g").side == "player"


def test_the_outcome_names_a_killer_that_was_never_seen():
    hex = entry("EFFECT", "hex", "AIM SHOT; RANGE 12; COOLDOWN 5; DO DAMAGE 400")
    game = scene(DARK, g=f"{OGRE}; EFFECT hex", more=[hex])
    play(game, Rest(), Rest())
    assert game.outcome.npc.name == "ogre"
