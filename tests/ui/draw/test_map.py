"""The glyphs and colours of the map."""

import pytest

from opal.content.model.vocabulary import ObjectType
from opal.core.color import Color
from opal.core.geometry import grid
from opal.terminal.frame import Style
from opal.terminal.themes import DEFAULT_COLOR, THEMES, resolve_style
from tests.support.scenes import at, entry, scene
from tests.support.sessions import Seat


def test_fog_has_three_states():
    seat = Seat(scene("@" + "." * 20)).press("l" * 7)
    remembered, lit, unseen = (seat.glyph(x) for x in (1, 2, 13))
    assert (remembered[0], remembered[1].dim, lit[0], lit[1].bold) == (".", True, ".", True)
    assert unseen[0] == " "


def test_every_type_has_its_glyph():
    glyphs = [Seat(scene("@A", A=f"TYPE {kind}")).glyph(1)[0] for kind in ObjectType]
    assert "".join(glyphs) == "/\"[?\\(%!,*{$]'_)*}=~-|"


def test_several_colours_are_shown_in_turn():
    seat = Seat(scene("@A", A="COLOR RED BLUE"))
    assert [seat.press(".").glyph(1)[1].color for _ in range(2)] == [Color.BLUE, Color.RED]


def test_a_tile_is_bright_in_sight_and_dim_when_remembered_and_air_is_forgotten():
    tiles = {"=": "pool", "g": "gas"}
    pool = entry("TILE", "pool", "SYMB ≡ =; COLOR BLUE; BACK BLUE")
    gas = entry("TILE", "gas", "SYMB g; LAYER AIR")
    seat = Seat(scene("=g@.......", tiles=tiles, more=[gas, pool]))
    assert seat.glyph(0) == ("≡", Style(Color.BLUE, background=Color.BLUE, ascii_char="="))
    assert seat.glyph(1)[0] == "g"
    seat.press("lllllll")
    char, style = seat.glyph(0)
    assert (char, style.color, style.dim, style.background) == ("≡", Color.BLUE, True, "#000000")
    assert seat.glyph(1)[0] == "."


def test_an_ally_differs_from_a_foe_with_and_without_colour():
    seat = Seat(scene("a@b", a="SYMB d; SIDE player", b="SYMB d"))
    (_, ally), (_, foe) = seat.glyph(0), seat.glyph(2)
    assert all(
        resolve_style(ally, theme, 256) != resolve_style(foe, theme, 256) for theme in THEMES
    )


def test_what_the_player_stands_in_is_named_and_shows_behind_them():
    pool = entry("TILE", "pool", "SYMB ≈ ~; BACK BLUE")
    seat = Seat(scene("@=", tiles={"=": "pool"}, more=[pool])).press("l")
    assert "≈ pool" in seat.row(23) and seat.glyph(1)[1].background is Color.BLUE


def test_a_tile_of_several_colours_flickers_a_few_cells_at_a_time():
    glow = entry("TILE", "glow", "SYMB *; COLOR RED YELLOW; LIGHT 1")
    seat = Seat(scene("@" + "*" * 40, tiles={"*": "glow"}, more=[glow]))
    before = [seat.glyph(x)[1].color for x in range(1, 41)]
    seat.press(".")
    after = [seat.glyph(x)[1].color for x in range(1, 41)]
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
    assert seat.glyph(1)[0] + seat.glyph(2)[0] == shown and "Get out!" not in seat.text
    seat.press("l")
    assert ("Get out!" in seat.text) == seat.glyph(1)[1].reverse == bool(fields)
