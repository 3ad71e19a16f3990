import re
import subprocess
import sys
from pathlib import Path

import pytest

import opal
from tests.support.scenes import EAST, at, npc_entry, npc_file, scene

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs/api.md").read_text()


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_reference_has_every_public_name():
    assert [name for name in opal.__all__ if not re.search(rf"`{name}\b", REFERENCE)] == []


def test_the_example_in_the_reference_runs():
    assert "hits for" in python("-c", re.search(r"```python\n(.*?)```", REFERENCE, re.DOTALL)[1])


def test_a_bot_of_ones_own():
    wins, deaths, turns = map(int, re.findall(r"\d+", python(ROOT / "examples/own_bot.py"))[:3])
    assert wins + deaths == 5 and turns > 1000


def test_a_sweep_over_a_monster():
    early = re.findall(r"(\d+)% died", python(ROOT / "examples/sweep.py", 2))
    assert len(early) == 4 and early[0] == "0" != early[-1]


def test_importing_loads_nothing_heavy_and_touches_nothing(home):
    loaded = python("-c", "import opal, sys; print(*sys.modules)").split()
    assert not {"curses", "rich", "asyncssh", "matplotlib", "numpy"} & {*loaded}
    assert not home.exists()


def test_errors_are_opals_own(tmp_path):
    (tmp_path / "npcs").write_text(npc_file(npc_entry("a", "HP x"), npc_entry("b")))
    with pytest.raises(opal.OpalError) as caught:
        opal.load_content(npc_desc="npcs")
    assert [(p.line, p.severity) for p in caught.value.problems] == [(7, "error")]
    assert len(opal.load_content("npcs", skip_bad=True).npcs) == 1
    with pytest.raises(opal.SaveError):
        opal.load("npcs")
    with pytest.raises(ValueError, match="from 0 to 200"):
        opal.Game(opal.Content(), 1, npcs=201)


def test_a_view_is_one_moment():
    game = scene("<@.>")
    before = game.view
    assert opal.step_toward(before, *before.stairs_down) == EAST
    assert opal.step_toward(before) is opal.explore(before) is None
    game.play(EAST)
    assert (before.turn, before.cell, before.stairs_up) == (0, at(1), [at(0)])
    assert before.is_open(at(2)) and not before.is_open(-5)
