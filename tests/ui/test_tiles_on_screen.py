"""What the screens show of tiles, and what they ask before a step."""

import pytest

from opal.core.color import Color
from opal.core.geometry import grid
from opal.terminal.frame import Style
from opal.terminal.themes import DEFAULT_COLOR, THEMES, resolve_style
from opal.ui.glyphs import ALARM
from tests.support.scenes import at, entry, picture, scene
from tests.support.sessions import Seat

STRAW = entry("TILE", "straw", 'SYMB "; ON fire: BECOME fire')
SPARK = entry("EFFECT", "spark", "AIM SHOT; DO DAMAGE 1 fire")
WAND = "TYPE WAND; EFFECT spark"


def glyph(seat, x, y=0):
    column, row = grid.xy(at(x, y))
    return seat.frame.rows[row + 1][column]


def highlighted(seat, width):
    return "".join("^" if glyph(seat, x)[1].reverse else "." for x in range(width))


def spikes(fields, drawing="@^.", more=(), **entries):
    made = [entry("TILE", "spikes", f"SYMB ^; {fields}"), *more]
    return Seat(scene(drawing, tiles={"^": "spikes"}, more=made, **entries))


def test_a_tile_is_bright_in_sight_and_dim_when_remembered_and_air_is_forgotten():
    tiles = {"=": "deep water", "g": "gas"}
    gas = entry("TILE", "gas", "SYMB g; LAYER AIR")
    seat = Seat(scene("=g@.......", tiles=tiles, more=[gas]))
    assert glyph(seat, 0) == ("≡", Style(Color.BLUE, background=Color.BLUE, ascii_char="="))
    assert glyph(seat, 1)[0] == "g"
    seat.press("lllllll")
    assert glyph(seat, 0) == ("≡", Style(Color.BLUE, dim=True, ascii_char="="))
    assert glyph(seat, 1)[0] == "."


def test_an_ally_differs_from_a_foe_with_and_without_colour():
    seat = Seat(scene("a@b", a="SYMB d; SIDE player", b="SYMB d"))
    (_, ally), (_, foe) = glyph(seat, 0), glyph(seat, 2)
    assert all(
        resolve_style(ally, theme, 256) != resolve_style(foe, theme, 256) for theme in THEMES
    )


def test_what_the_player_stands_in_is_named_and_shows_behind_them():
    pool = entry("TILE", "pool", "SYMB ≈ ~; BACK BLUE")
    seat = Seat(scene("@=", tiles={"=": "pool"}, more=[pool])).press("l")
    assert "≈ pool" in seat.row(23) and glyph(seat, 1)[1].background is Color.BLUE


def test_a_tile_of_several_colours_flickers_a_few_cells_at_a_time():
    glow = entry("TILE", "glow", "SYMB *; COLOR RED YELLOW; LIGHT 1")
    seat = Seat(scene("@" + "*" * 40, tiles={"*": "glow"}, more=[glow]))
    before = [glyph(seat, x)[1].color for x in range(1, 41)]
    after = [glyph(seat.press("." * (x == 1)), x)[1].color for x in range(1, 41)]
    assert {*before} == {Color.RED, Color.YELLOW}
    assert 0 < sum(one != other for one, other in zip(before, after, strict=True)) < 20


@pytest.mark.parametrize("theme", [name for name in THEMES if THEMES[name]])
def test_anything_shows_against_any_background(theme):
    for back in Color:
        for color in (None, *Color):
            shown = resolve_style(Style(color, background=back), theme, 256)
            assert (
                shown.foreground not in (shown.background, DEFAULT_COLOR)
                and shown.background != DEFAULT_COLOR
            )
            assert (
                resolve_style(Style(color, background=back), theme, 8).background == DEFAULT_COLOR
            )


def test_the_bundled_tiles_differ_without_colour_and_in_ascii(bundled):
    tiles = bundled.setting.tiles
    assert all(tile.symbols[-1].isascii() for tile in tiles)
    looks = [tile.symbols[-1] for tile in tiles if tile.name != "pulled lever"]
    assert len({*looks}) == len(looks) and len({tile.glyph for tile in tiles}) == len(tiles)


def test_looking_explains_a_tile_and_what_would_set_it_off():
    seat = Seat(scene("@;", tiles={";": "straw"}, more=[STRAW])).press("L", "Tab")
    assert seat.row(0).startswith("Look: straw.")
    seat.press("Enter")
    assert "When fire touches it, it turns into fire." in seat.prose
    assert "Each turn that you are in it, you take 2 to 8 fire damage." in seat.prose


def test_looking_at_an_npc_tells_what_it_stands_in():
    seat = Seat(scene("@g", tiles={"~": "shallow water"}, under={"g": "~"})).press("L", "l")
    assert "g (HP 100/100), in shallow water." in seat.row(0)
    assert "A step onto it takes twice as long." in seat.press("Enter").prose


@pytest.mark.parametrize(
    ("moves", "words"), [("l", "The floor is bare."), ("k", "It can be dug"), ("kk", "not seen")]
)
def test_any_cell_can_be_looked_at(moves, words):
    assert words in Seat(scene("@.")).press("L", moves, "Enter").prose


@pytest.mark.parametrize(
    ("fields", "question"),
    [
        ("ON ENTER: DAMAGE 25", "That step into the spikes could cost you 25 HP."),
        ("ON ENTER: DAMAGE 24", None),
        ("COST 3; ON STAND: DAMAGE 9", "could cost you 27 HP"),
        ("ON ENTER 10%: DAMAGE 1d30", "could cost you 30 HP"),
        ("ON STAND: DAMAGE 100%", "could kill you."),
        ("ON ENTER: GIVE 10 bleeding", "could cost you 30 HP"),
        ("ON ENTER: FALL", "could drop you to the next floor."),
        ("BLOCKS WALK; ON BUMP: DAMAGE 40", "could cost you 40 HP"),
    ],
)
def test_a_step_that_could_cost_a_quarter_or_be_a_fall_asks_first(fields, question):
    seat = spikes(fields, more=[entry("STATUS", "bleeding", "ON TURN: DAMAGE 3")]).press("l")
    assert seat.game.view.turn == (question is None)
    assert question is None or question in seat.prose


@pytest.mark.parametrize(
    ("key", "goes"), [("y", 1), ("Enter", 0), ("Escape", 0), ("l", 0), ("n", 0)]
)
def test_only_a_yes_takes_the_step(key, goes):
    seat = spikes("ON ENTER: DAMAGE 30").press("l", key)
    assert (seat.game.view.hp, seat.game.view.turn) == (100 - 30 * goes, goes)


def test_holding_down_y_to_walk_is_no_yes():
    seat = spikes("ON ENTER: DAMAGE 30", "^.\n.@").press("yyy")
    assert seat.game.view.turn == 0 and "Y takes it" in seat.prose
    assert seat.press("Y").game.view.hp == 70


def test_one_who_is_immune_or_only_attacks_is_not_asked():
    immune = spikes("ON ENTER: DAMAGE 50 rust", worn="A", A="RESIST rust")
    attacking = spikes("ON ENTER: DAMAGE 50", "@g", under={"g": "^"})
    assert immune.press("l").game.view.turn == attacking.press("l").game.view.turn == 1


def aiming(drawing, **settings):
    tiles = {";": "straw"}
    return Seat(scene(drawing, tiles=tiles, more=[STRAW, SPARK], pack="W", W=WAND, **settings))


def test_aiming_highlights_where_the_fire_would_run():
    seat = aiming("@.;;;.;").press("a0ll")
    assert highlighted(seat, 7) == "..^^^.." and "It would spread" in seat.prose


def test_aiming_warns_when_the_chain_would_come_back():
    assert "would reach you as it spreads!" in aiming("@;;;", under={"@": ";"}).press("a0lll").prose
    assert "reach you" not in aiming("@;;;").press("a0lll").prose


def test_the_forecast_shows_nothing_that_was_not_seen():
    seat = aiming("@.;;;;;;;;;").press("a0ll")
    assert highlighted(seat, 11) == "..^^^^....."


DOORS = {"'": "open door", "+": "closed door", "9": "locked door", "%": "grate"}


def test_c_closes_the_one_open_door_and_asks_when_there_are_two():
    seat = Seat(scene("'@'", tiles=DOORS)).press("c")
    assert "Close which?" in seat.prose
    assert picture(seat.press("l").game) == "'@+"
    assert picture(seat.press("c").game) == "+@+"
    assert "There is nothing beside you to close." in seat.press("c").prose


@pytest.mark.parametrize(
    ("drawing", "keys", "words"),
    [
        ("@9.", "l", "The locked door needs a door key."),
        ("@%.", "l", "The grate is in the way."),
        ("@9.", "o", "You stop: the locked door is in the way, and you have no door key."),
        ("@^.........", "o", "You stop: the way on is through the fire."),
        ("@^.g", "Tab", "You hold back: the way on is through the fire."),
    ],
)
def test_what_is_in_the_way_is_named(drawing, keys, words):
    seat = Seat(scene(drawing, tiles=DOORS | {"^": "fire"})).press(keys)
    assert words in seat.prose and seat.game.view.turn == 0


def test_a_fire_that_hurts_many_is_told_in_one_sentence():
    game = scene("@..ggg", tiles={"^": "fire"}, under={"g": "^"}, g="NAME imp; ABIL STILL")
    assert Seat(game).press(".").row(0) == "The fire hurts the imp (x3)."


def test_help_lists_the_tiles_that_have_been_seen():
    seat = Seat(scene("@+", tiles=DOORS)).press("?", "End")
    assert "+ closed door" in seat.prose and "grate" not in seat.prose


@pytest.mark.parametrize(
    ("fields", "shown"),
    [("", ">!"), ("ON STAND: DAMAGE 9", ">!"), ("LASTS 9; ON STAND: DAMAGE 9", "gg")],
)
def test_nothing_is_drawn_over_a_passing_danger(fields, shown):
    gas = entry("TILE", "gas", f"SYMB g; LAYER AIR; {fields}")
    game = scene("@>A", more=[gas], A="TYPE FLASK")
    floor = game.world.floor
    floor.terrain.put(game.world.content.tile["gas"], grid.set_of([at(1), at(2)]), game.world.rng)
    seat = Seat(game).press(".")
    assert glyph(seat, 1)[0] + glyph(seat, 2)[0] == shown and "Get out!" not in seat.text
    seat.press("l")
    assert ("Get out!" in seat.text) == glyph(seat, 1)[1].reverse == bool(fields)


def test_tab_takes_no_step_onto_a_marked_cell():
    swing = entry("EFFECT", "swing", "AIM TOUCH; WINDUP 2; COOLDOWN 9; DO DAMAGE 50")
    seat = Seat(scene(".@g", more=[swing], g="EFFECT swing")).press(".h", "Tab")
    assert "the next cell is marked" in seat.prose and seat.game.view.cell == at(0)


def test_an_alarm_shows_however_many_messages_come_before_it():
    seat = Seat(scene("@."))
    for number in range(30):
        seat.session.say(f"{number} " * 20)
    seat.session.say("Duck!", ALARM)
    shown = str(seat.session.frame(seat.size))
    assert "Duck!" in shown and "shows the rest" in shown
