"""The animation of shots, blasts, rolls and hits."""

import pytest

import opal
from opal.core.geometry import grid
from opal.terminal import loop
from opal.terminal.frame import Size
from opal.ui.draw.animation import FRAME_DELAY, MAX_FRAMES, animate
from tests.support.scenes import EAST, at, entry, scene, tiled
from tests.support.sessions import Seat

STILL = "ABIL STILL; DAM 0"
BOW = {"worn": "B", "B": "TYPE RANGED; ATTR 9; DAM 3", "pack": "A", "A": "TYPE AMMUNITION; ATTR 9"}
BOMB = entry("EFFECT", "bomb", "AIM SPOT 2; COLOR ORANGE; DO DAMAGE 5")
GAS = "SYMB o; LAYER AIR; ON fire: BECOME fire; ON fire: NEARBY DAMAGE 0 fire"
SPARK = entry("EFFECT", "spark", "AIM TOUCH; DO DAMAGE 0 fire")


def frames_of(game, command):
    before = game.view
    return animate(game.play(command), before, game.view)


def film(game, command, width):
    """The first row of a scene in each frame."""
    x, y = grid.xy(at(0))
    rows = (frame.rows()[y][x : x + width] for frame in frames_of(game, command))
    return ["".join(char for char, _ in row) for row in rows]


def test_a_shot_flies_and_then_its_victim_flashes():
    game = scene("@...g", g=STILL, **BOW)
    assert film(game.fork(), opal.Fire(at(4)), 5)[:4] == ["@-..g", "@.-.g", "@..-g", "@...-"]
    last = frames_of(game, opal.Fire(at(4)))[-1]
    assert last.view is game.view and last.marks[at(4)][1].reverse


def test_a_thrown_object_flies_as_itself():
    game = scene("@...", pack="A", A="TYPE RING")
    assert film(game, opal.Throw(0, at(3)), 4) == ["@=..", "@.=.", "@..="]


def test_a_blast_spreads_from_where_it_lands():
    game = scene("@.....", pack="A", A="TYPE WAND; EFFECT bomb", more=[BOMB])
    assert film(game, opal.Use(0, at(3)), 6)[-4:] == ["@..*..", "@.*+*.", "@*+++*", "@+++++"]


def test_a_flame_runs_through_gas():
    tiles = {"o": "gas"}
    more = [entry("TILE", "gas", GAS), SPARK]
    game = scene("@oooo", pack="A", A="TYPE WAND; EFFECT spark", tiles=tiles, more=more)
    assert film(game, opal.Use(0, at(1)), 5)[-5:] == ["@*ooo", "@+*oo", "@++*o", "@+++*", "@++++"]


def test_a_fire_that_only_creeps_is_no_blast():
    creeper = {"! creeper": "LAYER AIR; LIGHT 1; SPREAD 80; LASTS 9"}
    game = tiled("!....\n!...@\n!....", creeper)
    before = game.view.tiles
    assert not frames_of(game, opal.Rest()) and game.view.tiles != before


def test_a_tub_rolls():
    tub = entry("TILE", "tub", "SYMB U; BLOCKS WALK; ON BUMP: ROLL 1")
    game = scene("@U...", tiles={"U": "tub"}, more=[tub])
    assert film(game, EAST, 5) == ["@.U..", "@..U.", "@...U"]


def test_a_hit_flashes_on_the_one_of_two_alike_that_took_it_even_if_it_dies():
    for hp in (100, 1):
        frames = frames_of(scene("g@g", g=f"{STILL}; HP {hp}"), EAST)
        assert frames and all([*frame.marks] == [at(2)] for frame in frames)


def test_a_blow_at_the_player_flashes_with_its_message_already_shown():
    seat = Seat(scene("@g", g="DAM 5"))
    calm = seat.glyph(0)
    seat.session.press(".")
    seat.frame = seat.session.frame(seat.size)
    assert "hits you for 5" in seat.text and seat.glyph(0) != calm


def test_a_plain_step_has_no_animation_and_one_under_fire_shows_at_once():
    assert not frames_of(tiled("@..^^g", g=f"{STILL}; RESIST fire 100%"), EAST)
    game = scene("@...g", g="ABIL STILL; EFFECT BOLT; SPEED 40; DAM 3")
    frames = frames_of(game, EAST)
    assert len(frames) > 2 and all(frame.view.cell == at(1) for frame in frames)


def test_nothing_is_drawn_out_of_sight_or_on_what_is_hidden():
    game = scene("@.......g", pack="A", A="TYPE WAND; EFFECT bomb", g=STILL, more=[BOMB])
    frames = frames_of(game, opal.Use(0, at(5)))
    assert {cell for frame in frames for cell in frame.marks} == {at(x) for x in (3, 4, 5)}
    twins = (
        scene(drawing, pack="A", A="TYPE WAND; EFFECT bomb", g=f"{STILL}; HIDDEN", more=[BOMB])
        for drawing in ("@...g.", "@.....")
    )
    haunted, empty = ([f.rows() for f in frames_of(each, opal.Use(0, at(3)))] for each in twins)
    assert haunted == empty


def battle():
    archers = "ABIL STILL; EFFECT BOLT; SPEED 30; DAM 1"
    return scene("g...g\n..@..\ng...g", g=archers, **BOW)


def test_a_crowd_of_archers_takes_no_more_than_a_fifth_of_a_second():
    assert 2 < len(frames_of(battle(), opal.Rest())) <= MAX_FRAMES < 0.2 / FRAME_DELAY


KEYS = "lrrh.krrjl"


def played(animation, patience):
    """Presses KEYS as the loop would, each after so many frames of any animation."""
    seat, skipped = Seat(battle(), animation=animation), 0
    for key in KEYS:
        for _ in range(patience):
            if seat.session.delay:
                loop.Wait(seat.session, seat.size).end(None, lambda: False)
        seat.session.frame(seat.size)
        skipped += seat.session.delay is not None
        loop.Wait(seat.session, seat.size).end(key, lambda: False)
    seat.session.settle()
    commands = [each.command for each in seat.session.past]
    return (commands, [*seat.session.log.history], seat.session.frame(Size(80, 24)).rows), skipped


@pytest.mark.parametrize("patience", [0, 2, MAX_FRAMES])
def test_keys_during_an_animation_are_all_obeyed_as_they_are_with_none(patience):
    (animated, skipped), (still, none) = played(True, patience), played(False, patience)
    assert animated == still and len(still[0]) == 8
    assert (none, bool(skipped)) == (0, patience < MAX_FRAMES)


@pytest.mark.parametrize("setting", ["true", "false"])
def test_the_real_program_obeys_keys_during_an_animation(start, home, setting):
    (home / "config.toml").write_text(f"animation = {setting}")
    opal.save(battle(), home / "dungeon")
    terminal = start("-l").wait_for("Turn 0")
    for key in KEYS:  # Each is sent as soon as anything is drawn for the last.
        terminal.send(key).read(0.1)
    seat = Seat(battle()).press(KEYS)
    terminal.wait_for(seat.row(22))
    assert terminal.wait_until(lambda: terminal.cursor == seat.frame.cursor)
    terminal.press(".", f"Turn {seat.game.view.turn + 1}")
    assert (b"+" in terminal.output) == (setting == "true")  # The trail of a bolt.
