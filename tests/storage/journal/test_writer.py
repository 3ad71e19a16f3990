"""Writing a journal during play, and resuming the game from it."""

import json
from dataclasses import replace

import pyte
import pytest

import opal
from opal.core.color import Color
from opal.engine.model.stats import Damage
from opal.sim.bot.bot import Bot
from opal.storage.journal import journal_folder, play_log, records, resume, screens
from opal.storage.journal.writer import Journal
from opal.terminal.frame import Frame, Size, Style
from opal.ui.replay_viewer import ReplayViewer
from tests.support.journals import journalled, resumed, state
from tests.support.scenes import scene
from tests.support.sessions import Seat


def test_a_game_without_a_turn_leaves_nothing(home):
    seat, journal = journalled()
    seat.press("hi", "Escape")
    journal.close()
    assert not home.exists()


@pytest.mark.parametrize("sound", [True, False])
def test_a_game_resumes_where_it_stopped(sound):
    seat, journal = journalled()
    seat.press("ll.j..")
    journal.close(sound=sound)
    assert state(resumed().game) == state(seat.game)
    assert resume.summary_of(journal.path).turn == 6


def test_a_command_is_kept_before_its_result_is_painted():
    seat, journal = journalled()
    seat.press("..")
    seat.session.play(opal.Rest())
    at_the_paint = []
    seat.session.frame(seat.size, lambda _: at_the_paint.append(journal.path.read_bytes()))
    journal.close(sound=False)
    journal.path.write_bytes(*at_the_paint)
    assert state(resumed().game) == state(seat.game) and resumed().whole


@pytest.mark.parametrize(("torn", "turn"), [(-1, 4), (-2, 3)], ids=["screen", "command"])
def test_play_goes_on_after_a_torn_record(torn, turn):
    seat, journal = journalled()
    seat.press("....")
    journal.close(sound=False)
    data = journal.path.read_bytes()
    journal.path.write_bytes(data[: records.read_all(data).records[torn].end - 3])
    opened = resume.resume_game(None)
    assert (opened.game.view.turn, opened.whole) == (turn, False)
    again = Journal(opened.game, opened)
    Seat(opened.game, journal=again).press("...")
    again.close(sound=False)
    assert (resumed().game.view.turn, resumed().whole) == (turn + 3, True)


@pytest.mark.parametrize(("sound", "turn"), [(True, 9), (False, 2)])
def test_changed_rules_never_give_a_different_game(monkeypatch, sound, turn):
    seat, journal = journalled(scene("@..g"))
    states = [state(seat.press(".").game) for _ in range(9)]
    journal.close(sound=sound)
    monkeypatch.setattr(Damage, "roll", lambda *_: 7)
    assert state(resumed().game) == states[turn - 1]


def test_a_journal_in_use_is_never_opened_or_shared():
    (first, one), (second, two) = journalled(), journalled()
    first.press(".")
    second.press("..")
    assert one.path != two.path
    with pytest.raises(opal.SaveError, match="another terminal"):
        resume.resume_game(None)
    one.close()
    assert resumed().game.view.turn == 1
    two.close()


def test_an_unwritable_home_warns_and_recovers(home):
    home.write_text("in the way")
    seat, journal = journalled(scene())
    assert "The journal can't be written: not a directory." in seat.press(".").text
    assert "No journal!" in seat.press("...").row(23)
    home.unlink()
    assert "No journal!" not in seat.press("." * 30).text
    journal.close(sound=False)
    assert resumed().game.view.turn == 34


def test_games_lists_the_unfinished_and_the_best(run):
    for drawing, fields in (("@g", "DAM 999"), ("@.", ""), ("@Ag", "HP 1; ABIL BOSS; SPEED 1")):
        seat, journal = journalled(
            scene(drawing, g=fields, A="TYPE GOLD; VAL 5", worn="B", B="HIT 99")
        )
        seat.press("ll")
        journal.close()
    listing = json.loads(run("games", "--json")[1])
    assert [game["id"] for game in listing["unfinished"]] == [2]
    assert [(g["id"], g["state"], g["score"]) for g in listing["best"]] == [
        (3, "won", 2005),
        (1, "died", 0),
    ]
    assert "killed by the g" in run("games")[1]
    assert "game 1 has ended" in run("--continue", "1")[2]
    assert "there is no game 9" in run("--continue", "9")[2]


def test_a_replay_shows_the_screens_that_were_played(run, tmp_path):
    seat, journal = journalled()
    shown = [seat.text, *(seat.press(key).text for key in ("l", "?", "Escape", ".", "m"))]
    journal.close()
    updates = screens.screen_updates(records.read_all(journal.path.read_bytes()))
    frame = Frame(Size(1, 1))
    assert [str(frame := update.apply(frame)) for update in updates] == shown

    replay = ReplayViewer(updates)
    for key, index in [(".", 1), ("End", 5), (",", 4), ("5", 3), ("[", 0), ("]", 5)]:
        replay.press(key)
        assert str(replay.frame(Size(80, 25))).startswith(shown[index])

    assert run("replay", "--cast", "game.cast")[0] == 0
    header, *events = map(json.loads, (tmp_path / "game.cast").read_text().splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(data for _, _, data in events))
    assert "\n".join(row.rstrip() for row in screen.display) == shown[-1]
    assert "other than a cast" in run("replay", "--cast", journal.path)[2]


def test_every_style_is_stored_by_name_and_comes_back():
    styles = [Style(color, reverse=True) for color in Color]
    styles += [Style(Color.RED, dim=True, background=Color.BLUE, ascii_char=c) for c in ("", *"=^")]
    styles += [Style(Color("#ff8800"), background=Color("#000000"), tint=Color("#102030"))]
    frame = Frame(Size(40, 1))
    for x, style in enumerate(styles):
        frame.write(x, 0, "x", style)
    seat, journal = journalled()
    seat.press(".")
    journal.record_frame(frame)
    journal.close()
    contents = records.read_all(journal.path.read_bytes())
    *_, last = play_log.read_all(contents)
    assert last.screen["styles"][:-4] == [f"{color.name} reverse" for color in Color]
    assert screens.screen_updates(contents)[-1].apply(frame).rows == frame.rows


@pytest.mark.long
def test_5000_turns_take_under_two_megabytes(bundled):
    deeper = replace(bundled.setting, game=replace(bundled.game, floors=30))
    npcs = tuple(npc for npc in bundled.npcs if not npc.boss)
    game, bot = opal.Game(replace(bundled, npcs=npcs, setting=deeper), "long"), Bot()
    game.world.player.base_hp = 10**5
    seat, journal = journalled(game)
    while game.view.turn < 5000:
        seat.session.log.on_screen.clear()
        seat.session.play(bot(game.view))
        seat.session.frame(seat.size)
        while seat.session.delay:
            seat.session.tick()
            seat.session.frame(seat.size)
    journal.close(sound=False)
    assert journal_folder.path_of(1).stat().st_size < 2 * 10**6
    assert state(resumed().game) == state(game)
