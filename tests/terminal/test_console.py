"""The real program in every situation that a terminal can put it in."""

import random
import re
import signal

import pytest

import opal
from tests.support.scenes import scene
from tests.support.sizes import sampled
from tests.support.terminal import ESC, ESCAPE

ROOM = "\n".join(["." * 9, "." * 9, "....@....", "." * 9, "." * 9])
# Every command but a rest raises TypeError.
CRASHING = """
import opal

play = opal.Game.play
opal.Game.play = lambda game, command: play(game, command) if command == opal.Rest() else len(0)
"""


@pytest.fixture
def enter(start, home):
    def enter(game=None, **settings):
        opal.save(game or scene(ROOM, pack="A"), home / "dungeon")
        terminal = start("-l", **settings).wait_for("Turn 0")
        return terminal.wait_until(lambda: on_player(terminal))

    return enter


def on_player(terminal):
    return terminal.cell(*terminal.cursor).data == "@"


def test_a_resize_redraws_and_keeps_the_prompt_open(enter):
    terminal = enter().press("d", "Drop which?")
    terminal.resize(60, 18)
    terminal.wait_until(lambda: terminal.rows[1].startswith("┌") and len(terminal.rows[1]) == 60)
    terminal.press("0", "You drop the A.", "Turn 0")


def test_a_small_terminal_scrolls_with_the_player(enter):
    terminal = enter(scene("@" + "." * 60), size=(40, 12))
    terminal.press("l" * 60, "Turn 60", "HP 100/100", "Speed 10", "Floor 1")
    terminal.wait_until(lambda: on_player(terminal))


def test_a_tiny_terminal_says_so_until_it_grows(enter):
    terminal = enter()
    terminal.resize(39, 12)
    terminal.wait_for("too small")
    terminal.resize(80, 24)
    terminal.wait_for("Turn 0").press(".", "Turn 1")


def test_a_large_terminal_centres_the_game_and_uses_the_rest(enter):
    terminal = enter(scene("@..g", g="NAME gaunt thing; SPEED 1"), size=(140, 40))
    terminal.press(".", "Turn 1", "In sight", "g gaunt thing", "Welcome")
    assert [row.index("HP") for row in terminal.rows if "HP" in row] == [30]


@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("\x03", 130), (signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)],
)
def test_every_exit_restores_the_terminal_and_keeps_the_game(enter, start, ending, status):
    terminal = enter(TERM="screen").press("..w", "Turn 2", "Wear which?")
    if isinstance(ending, str):
        terminal.send(ending * 2)
    else:
        terminal.process.send_signal(ending)
    assert terminal.finish() == status
    assert terminal.modes() == terminal.first_modes
    after = terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert b"opal --continue 1" in after and b"seed: scene" in after
    assert terminal.output.rfind(b"\x1b[?2004l") > terminal.output.rfind(b"\x1b[?2004h")
    start("--continue").wait_for("Turn 2")


def test_a_crash_is_reported_after_the_restore_with_the_seed(enter, start):
    terminal = enter(TERM="screen", prelude=CRASHING)
    assert terminal.finish("..l") == 1
    assert terminal.modes() == terminal.first_modes
    after = terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert b"TypeError" in after and b"seed: scene" in after
    start("--continue").wait_for("Turn 2")


def test_a_closed_terminal_ends_the_program_and_keeps_the_game(enter, start):
    terminal = enter().press(".", "Turn 1")
    terminal.hang_up()
    assert terminal.process.wait(timeout=60) != 0
    start("--continue").wait_for("Turn 1")


def test_ctrl_l_redraws(enter):
    terminal = enter()
    terminal.screen.reset()
    terminal.press("\x0c", "Turn 0", "@")


@pytest.mark.parametrize("name", [None, "", "dumb", "no-such-terminal"])
def test_an_unusable_term_gets_one_line(start, name):
    terminal = start(TERM=name)
    assert terminal.finish() == 1
    assert terminal.output.count(b"\n") == 1 and b"TERM" in terminal.output


def test_no_terminal_gets_one_line(fork):
    message = "opal: standard input is not a terminal; run the game in one\n"
    assert fork().result() == (1, "", message)


def test_the_bottom_right_cell_can_be_drawn(enter, start):
    enter().finish(".q")
    replay = start("replay").wait_for("q quit")
    replay.wait_until(lambda: replay.cell(79, 23).reverse)
    assert replay.finish("q") == 0


def test_escape_acts_without_another_key(enter):
    enter().press("i", "Carry list").send(ESCAPE).wait_gone("Carry list")


def test_every_spelling_of_the_keypad_moves(enter):
    terminal = enter()
    moves = {"Oq": (-1, 1), "Oy": (1, -1), "Ot": (-1, 0), "Ov": (1, 0), "Ou": (0, 0)}
    moves |= {"[1~": (-1, -1), "[6~": (1, 1), "[4~": (-1, 1), "[5~": (1, -1)}
    moves |= {"[H": (-1, -1), "[F": (-1, 1), "[E": (0, 0)}
    for turn, (sequence, (dx, dy)) in enumerate(moves.items(), 1):
        x, y = terminal.cursor
        terminal.press(ESC + sequence, f"Turn {turn}")
        terminal.wait_until(lambda place=(x + dx, y + dy): terminal.cursor == place)


def test_shift_home_in_rxvt_runs_and_spares_the_next_key(enter):
    terminal = enter()
    x, y = terminal.cursor
    terminal.send(f"{ESC}[7$l").wait_until(lambda: terminal.cursor == (x - 1, y - 2))


def test_a_click_past_column_95_needs_no_sgr(enter):
    terminal = enter(size=(250, 24))
    x, y = terminal.cursor
    place = bytes([33 + x + 3, 33 + y])
    assert x + 3 > 95
    terminal.press(b"\x1b[M " + place + b"\x1b[M#" + place, "Turn 3")
    terminal.wait_until(lambda: terminal.cursor == (x + 3, y))


def test_other_sequences_and_pastes_are_swallowed(enter):
    terminal = enter().send(f"{ESC}[1;5q{ESC}[200~lllx0q{ESC}[201~{ESC}[[A{ESC}OQ")
    terminal.press(".", "Turn 1", "Pack 1/10")


def test_keys_typed_ahead_are_all_played_even_behind_a_walk(enter):
    terminal = enter(scene("@" + "." * 20 + "A"))
    terminal.press(f"ow0{ESCAPE}" + "hl" * 200 + "e", "Turn 421", "weapon     | A")


def test_black_and_yellow_show_on_any_background(enter):
    terminal = enter(scene("b.@.y", b="COLOR BLACK", y="COLOR YELLOW"))
    x, y = terminal.cursor
    black, yellow = terminal.cell(x - 2, y), terminal.cell(x + 2, y)
    assert (black.data, black.fg) == ("b", "default")
    assert (yellow.data, yellow.fg, yellow.bold) == ("y", "brown", False)


@pytest.mark.parametrize("setting", [{"NO_COLOR": "1"}, {"TERM": "vt100"}])
def test_without_colour_sight_still_differs_from_memory(enter, setting):
    terminal = enter(scene("@" + "." * 9 + "g", g="COLOR RED; SPEED 1"), **setting)
    terminal.press("l" * 7, "Turn 7").wait_until(lambda: on_player(terminal))
    x, y = terminal.cursor
    assert [terminal.cell(x - back, y).bold for back in (5, 6)] == [True, False]
    assert {terminal.cell(column, y).fg for column in range(80)} == {"default"}


@pytest.mark.parametrize("setting", [{"LANG": "C"}, {"LC_ALL": "C"}])
def test_the_c_locale_gets_only_ascii(enter, setting):
    terminal = enter(scene(ROOM, pack="A", A="NAME épée 漢"), **setting)
    terminal.press("i", "+ Carry list -", "epee ??")
    assert terminal.output.isascii()


@pytest.mark.parametrize(
    ("setting", "shown", "back"),
    [
        ({}, "@≡▲", "00005f"),
        ({"NO_COLOR": "1"}, "@≡▲", "default"),
        ({"LC_ALL": "C"}, "@=^", "00005f"),
    ],
)
def test_tiles_have_a_background_only_in_colour_and_a_symbol_for_ascii(enter, setting, shown, back):
    game = scene("@=^", tiles={"=": "deep water", "^": "fire"})
    terminal = enter(game, TERM="screen-256color", **setting)
    terminal.wait_for(shown)
    terminal.wait_until(lambda: on_player(terminal))
    x, y = terminal.cursor
    assert terminal.cell(x + 1, y).bg == back


def test_wide_and_accented_names_keep_columns_aligned(enter):
    terminal = enter(scene("@.ab", a="NAME 漢字の鬼", b="NAME fe\u0301e")).press("m", "Esc closes")
    # Each row with such a name is sent apart, after the rest.
    terminal.wait_until(lambda: len(re.findall("east +│", terminal.text)) == 2)
    rows = [y for y, row in enumerate(terminal.rows) if "east" in row]
    edges = [[x for x in range(80) if terminal.cell(x, y).data == "│"] for y in rows]
    assert len(edges) == 2 and edges[0] == edges[1]


def test_the_cursor_rests_on_the_selection(enter):
    terminal = enter(scene("@..g", pack="AB"))
    terminal.send("L\t").wait_until(lambda: terminal.cell(*terminal.cursor).data == "g")
    terminal.send(f"{ESCAPE}i{ESC}[B").wait_until(
        lambda: terminal.cell(*terminal.cursor).data == "1"
    )


def test_only_changed_cells_are_sent(enter):
    terminal = enter().press(".", "Turn 1")
    terminal.wait_until(lambda: on_player(terminal))
    before = len(terminal.output)
    terminal.press(".", "Turn 2").wait_until(lambda: on_player(terminal))
    assert len(terminal.output) - before < 40


def test_config_rebinds_keys_and_picks_a_theme(enter, home):
    (home / "config.toml").write_text('theme = "mono"\n[keys]\nrest = ["z", "l"]\n')
    terminal = enter(scene("@.A", A="COLOR RED")).press("zl.?", "Turn 2", "z l ")
    assert b"[31m" not in terminal.output


@pytest.mark.parametrize("count", sampled([300, 6000]))
def test_random_keys_and_resizes_raise_nothing(start, home, bundled, count):
    game = opal.Game(bundled, "fuzz", objects=100)
    game.world.player.base_hp = 10**6
    opal.save(game, home / "dungeon")
    chance = random.Random(count)
    singles = [chr(code) for code in range(128) if chr(code) not in "qQ\x03\x1a\x1b"]
    keys = [*singles, *"hjklyubn\t\t>o" * 4, *[ESCAPE] * 25, f"{ESC}[A", f"{ESC}[6~", "é", "漢"]
    keys += [f"{ESC}[<{b};{x};{y}M" for b in (0, 2, 65) for x, y in ((1, 1), (40, 9), (90, 30))]
    keys += [f"{ESC}[1;2{way}" for way in "ABCD"]
    terminal = start("-l", "--debug").wait_for("Turn 0")
    for round in range(count // 50):
        terminal.send("".join(chance.choices(keys, k=50)))
        terminal.resize(chance.randint(1, 60), chance.randint(1, 20))
        terminal.resize(
            *chance.choice([(80, 24), (chance.randint(40, 130), chance.randint(12, 50))])
        )
        terminal.send(f"~~~~\x07{ESCAPE * 4}AA")  # A choice that waits takes no other key.
        # The answer to an unbound key shows that the game has caught up.
        mark = chr(ord("\N{ARMENIAN SMALL LETTER AYB}") + round % 32)
        terminal.press(f"~~~~\x07{ESCAPE * 4}~{mark}\x0c", f"The {mark} key")
    assert terminal.finish("q") == 0 and b"Traceback" not in terminal.output
