"""The light on the map."""

import pytest

import opal
from opal.core.geometry import grid
from opal.terminal import xterm_colors
from opal.terminal.themes import resolve_style
from opal.ui import glyphs
from opal.ui.draw.glow import lit_rows
from opal.ui.draw.map import map_rows
from tests.support.scenes import EAST, at, entry, play, scene, tiled
from tests.support.sessions import Seat

RED = "GLOW #ff0000 2"
DARK = (0, 0, 0)


def washes(game, width, y=0):
    """The background of each cell in a row of a scene."""
    rows = lit_rows(game.view)
    places = (grid.xy(at(x, y)) for x in range(width))
    return [rows[y][x][1].background.rgb for x, y in places]


def reds(game, width, y=0):
    """The strength of pure red light in each cell."""
    return [red if not green else 0 for red, green, _ in washes(game, width, y)]


def test_the_lamp_fades_to_the_edge_of_sight_and_takes_the_colour_of_what_is_worn():
    plain = washes(scene("@........"), 7)
    assert plain[1] > plain[3] > plain[5] > plain[6] == DARK
    lamp = {"A": "TYPE LIGHT; GLOW #0000ff"}
    assert washes(scene("@........", pack="A", **lamp), 7) == plain
    assert all(blue > red == 0 for red, _, blue in washes(scene("@.....", worn="A", **lamp), 6))


def test_a_tile_glows_less_with_distance():
    glow = reds(tiled("!....@", {"! coal": RED}), 4)
    assert glow[0] > glow[1] > glow[2] > glow[3] == 0


def test_a_glow_lights_a_wall_and_does_not_pass_it():
    game = tiled("! .\n. .\n.@.", {"! coal": "GLOW #ff0000 3"})
    assert grid.has(game.view.in_sight, at(2)) and reds(game, 3)[2] == 0
    assert lit_rows(game.view)[5][11] != lit_rows(scene(". .\n. .\n.@.").view)[5][11]


@pytest.mark.parametrize(
    "fields",
    [
        {"drawing": "g@", "g": RED},
        {"drawing": "A@", "A": RED},
        {"drawing": ".@", "A": RED, "worn": "A"},
        {"drawing": ".@", "A": "GRANT hot", "worn": "A", "more": [entry("STATUS", "hot", RED)]},
    ],
)
def test_npcs_objects_and_statuses_glow(fields):
    assert reds(scene(**fields), 1)[0]


def _waited(game):
    play(game, opal.Rest())
    return game


def _status(fields):
    return [entry("STATUS", "hot", fields)]


def _unknown(glow):
    rules = entry("GAME", "looks", "LOOKS FLASK murky flask, clear flask")
    return scene("@A", A=f"TYPE FLASK; {glow}", more=[rules])


def _left_behind(glow):
    game = tiled("!@.......", {"! coal": glow})
    play(game, *[EAST] * 5)
    return game


UNSEEN = {
    "a tile just out of sight": lambda glow: tiled("@.....!", {"! coal": glow}),
    "a tile that is remembered": _left_behind,
    "a hidden tile": lambda glow: tiled("@.!", {"! coal": f"HIDDEN; {glow}"}),
    "an NPC round a corner": lambda glow: scene("@...\n   .\n   g", g=glow),
    "a hidden NPC": lambda glow: scene("@.g", g=f"HIDDEN; {glow}"),
    "a detected NPC": lambda glow: scene("@.....g", g=glow, worn="A", A="GRANT detecting"),
    "a hidden status": lambda glow: scene(worn="A", A="GRANT hot", more=_status(f"HIDDEN; {glow}")),
    "an NPC's hidden status": lambda glow: _waited(
        scene("@g", g="ON TURN: GIVE 9 hot", more=_status(f"HIDDEN; {glow}"))
    ),
    "an unknown object": _unknown,
}


@pytest.mark.parametrize("what", UNSEEN)
def test_what_is_not_seen_gives_no_light(what):
    glowing, plain = (UNSEEN[what](glow).view for glow in ("GLOW #ff0000 4", ""))
    assert lit_rows(glowing) == lit_rows(plain)


def test_light_changes_no_character_and_no_cell_out_of_sight():
    view = tiled("@....!....", {"! coal": "GLOW #ff0000 9"}).view
    pairs = zip(sum(lit_rows(view), ()), sum(map_rows(view), ()), strict=True)
    for cell, (lit, unlit) in enumerate(pairs):
        assert lit[0] == unlit[0] and (lit != unlit) == grid.has(view.in_sight, cell)


@pytest.mark.parametrize("colors", [256, 16, 0])
@pytest.mark.parametrize("theme", ["default", "light", "colour-blind"])
def test_remembered_cells_differ_from_those_at_the_edge_of_sight(theme, colors):
    seat = Seat(scene("@" + "." * 20)).press("l" * 7)
    for y in (0, 1):  # The floor, and the wall.
        remembered, seen = (resolve_style(seat.glyph(x, y)[1], theme, colors) for x in (0, 3))
        assert remembered != seen


def test_each_region_has_its_own_rock_and_ground(bundled):
    regions = bundled.setting.regions
    assert len({each.colors[0] for each in regions}) == len(regions)
    game = scene("@.", more=[entry("REGION", "moor", "COLOR #ff0000 #0000ff; GROUND #00ff00")])
    seat = Seat(game)
    rocks = [seat.glyph(x, y)[1].tint.rgb for x in range(-1, 3) for y in (-1, 1)]
    assert {rgb.index(max(rgb)) for rgb in rocks} == {0, 2}
    assert max(ground := seat.glyph(1)[1].tint.rgb) == ground[1]


def test_a_mark_and_a_highlight_show_over_a_glow():
    slam = entry("EFFECT", "slam", "AIM TOUCH; WINDUP 2; DO DAMAGE 5")
    seat = Seat(scene(".@g", g=f"EFFECT slam; DAM 0; {RED}", more=[slam]))
    while not seat.game.view.marks:
        assert seat.press(".").game.view.turn < 20
    assert seat.glyph(1)[1] == glyphs.MARKED
    seat.press("Lh")
    x, y = seat.frame.cursor
    cursor = resolve_style(seat.frame.rows[y][x][1], "default", 256)
    assert cursor.reverse and xterm_colors.luminance(cursor.foreground) > 0.5
