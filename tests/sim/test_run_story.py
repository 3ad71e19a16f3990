"""The story of a game, on its last screen and from `opal games`."""

import opal
from tests.support.journals import journalled
from tests.support.scenes import content, scene
from tests.support.sessions import Seat


def test_the_last_screen_and_the_command_tell_the_same_story(run):
    game = scene("h@g", pack="A", worn="B", A="TYPE FLASK", h="HP 1", g="HP 900; DAM 30")
    seat, journal = journalled(game)
    seat.press("h...")
    shown = seat.prose + seat.press("End").prose
    journal.close()
    told = " ".join(run("games", 1)[1].split())
    for part in ("4 The g hits you for 30.", "Left unused A", "Worn B", "kills the h (floor 1)"):
        assert part in shown and part in told


def test_the_last_blow_and_what_was_left_unused_show_without_scrolling():
    seat = Seat(scene("h@g", pack="A", A="TYPE FLASK", h="DAM 1", g="DAM 2"))
    while not seat.game.outcome:
        seat.press(".")
    assert "Left unused A" in seat.prose and f" {seat.game.view.turn} The " in seat.prose


def test_the_story_has_the_hp_with_which_each_floor_was_reached():
    game, bot = opal.Game(content(), "moss"), opal.Bot()
    while game.view.depth < 3:
        game.play(bot(game.view))
    assert [each.depth for each in game.world.milestones] == [1, 2, 3]
    assert game.world.milestones[0].hp == opal.Game(content(), "moss").view.hp
