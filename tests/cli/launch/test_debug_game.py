"""Debug games on a real terminal: --floor, --trace and the console, and `opal test --show`."""

import signal
from pathlib import Path

import pytest

import opal
from opal.storage.save import save_file
from tests.support.journals import resumed, state
from tests.support.readings import pack
from tests.support.scenes import entry, npc_entry
from tests.support.terminal import ESCAPE

TEST = """BEGIN TEST
NAME {name}
MAP
@.
ENDMAP
DO GIVE 9 stung
PLAY rest
EXPECT SAID You take 1
EXPECT {fact}
END
"""


@pytest.fixture
def hive():
    game = entry("GAME", "hive", "FLOORS 3; NPCS 0; GROWTH 0; OBJECTS 0")
    stung = entry("STATUS", "stung", "ON TURN: DAMAGE 1; ON TURN BELOW 1%: HEAL 1")
    region = entry("REGION", "comb", "LAYOUT GALLERIES; AREA 150")
    tests = TEST.format(name="it stings", fact="stung"), TEST.format(name="it kills", fact="DEAD")
    return pack("hive_desc", game, stung, region, npc_entry("k", "ABIL BOSS; DEPTH 3"), *tests)


@pytest.mark.long
def test_a_debug_game_is_saved_resumed_after_a_kill_and_replayed(start, run, hive):
    terminal = start("--pack", hive, "--debug", "--trace", "--floor", 2, "-z", 1)
    terminal.wait_for("Floor 2", "The bot has played you down").press(
        ":GIVE 9 stung\r\r", "Stung 9"
    )
    terminal.press(".", "Stung 8").press("S", "Saved to")
    terminal.process.send_signal(signal.SIGKILL)
    terminal.finish()
    game = resumed().game
    assert (game.view.depth, game.view.statuses) == (2, {"stung": 8})
    assert state(game) == state(opal.load(save_file.default_path()))
    start("--continue", "--debug").wait_for("Floor 2", "Stung 8").finish("q")
    assert run("replay", 1, "--cast", "cast")[0] == 0 and "stung" in Path("cast").read_text()


@pytest.mark.long
def test_the_trace_names_the_line_of_a_trigger_even_after_a_reload(start, hive):
    path = Path(hive)
    line = path.read_text().splitlines().index("ON TURN BELOW 1%: HEAL 1") + 1
    terminal = start("--pack", hive, "--debug", "--trace", "--spawn", "stung").wait_for("Turn 0")
    terminal.press("..", "Turn 2").press("~", "Trace", f"hive_desc:{line}:")
    path.write_text(path.read_text().replace("BEGIN STATUS", "\nBEGIN STATUS"))
    terminal.press(f"{ESCAPE}R", "Reloaded").press(f"{ESCAPE}.~", f"hive_desc:{line + 1}:")


@pytest.mark.parametrize(
    "arguments", [["--trace"], ["--floor", 2], ["--debug", "--floor", 2, "--continue"]]
)
def test_the_options_of_a_debug_game_say_what_they_go_with(run, arguments):
    status, _, errors = run(*arguments)
    assert status == 2 and ("needs --debug" in errors or "can't go with" in errors)


@pytest.mark.parametrize(
    ("name", "words", "status"),
    [("stings", "It passes.", 0), ("kills", "It fails at EXPECT DEAD", 1)],
)
@pytest.mark.long
def test_a_test_is_shown_with_its_verdict_and_its_trace(start, hive, name, words, status):
    terminal = start("test", hive, name, "--show").wait_for(f"Test: it {name}")
    terminal.press("++++", words).press("~", "Trace", "hive_desc:")
    assert terminal.finish(f"{ESCAPE}q") == status


def test_only_one_test_can_be_shown(run, hive):
    status, _, errors = run("test", hive, "--show")
    assert status == 1 and "name one of: it stings; it kills" in errors
