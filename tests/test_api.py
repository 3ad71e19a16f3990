import copy
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy
import pytest

import opal
from opal.engine.events import Reason
from opal.storage import snapshot
from tests.support.scenes import EAST, at, content, npc_entry, npc_file, picture, scene, wait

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


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda game: game.play(None), "takes a command, such as opal.Rest"),
        (lambda game: game.play(opal.Rest), "takes a command"),
        (lambda game: game.play(opal.Move("east")), "takes an opal.Direction"),
        (lambda game: game.play(opal.Use(0, (12, 5))), "opal.cell_at"),
        (lambda game: opal.step_toward(game.view, (12, 5)), "opal.cell_at"),
        (lambda game: game.play(opal.TakeOff(-1)), "takes an opal.Slot"),
        (lambda game: game.play(opal.Wear(0, "WEAPON")), "takes an opal.Slot"),
        (lambda game: opal.cell_at(80, 3), "off the 80x21 map"),
        (lambda game: opal.Dice(2, 6), "sides"),
        (lambda game: opal.Dice(1.5, 1, 4), "three ints"),
        (lambda game: opal.Dice(1, -2, 6), "negative count"),
        (lambda game: replace(game.view.npcs[0].template, depth=(1, 3)), "to vary depth"),
        (lambda game: opal.Game(opal.Content(), 1, character="elf"), "no player named elf"),
        (
            lambda game: opal.Content([replace(content(g="").npcs[0], effect="X")]),
            "has no effect 'X'",
        ),
        (lambda game: opal.Game("npc_desc", 1), "load_content"),
        (lambda game: opal.Game(opal.Content(), None), "seed must be"),
        (lambda game: opal.simulate(opal.Content(), "moss"), "collection of seeds"),
        (lambda game: replace(game.view.npcs[0].template, hp=5), "hp must be an opal.Dice"),
        (lambda game: replace(game.view.npcs[0].template, rarity=0), "from 1 to 100"),
        (lambda game: replace(game.view.npcs[0].template, abilities={"SING"}), "'SING' is not"),
    ],
)
def test_a_mistake_in_a_script_is_named_and_changes_nothing(mistake, complaint):
    game = scene("@.g", pack="A", A="TYPE WAND")
    before = snapshot.to_plain(game.world)
    with pytest.raises((TypeError, ValueError), match=complaint):
        mistake(game)
    assert snapshot.to_plain(game.world) == before


def test_a_variant_in_plain_words_is_the_same_as_one_from_a_file():
    plain, wanted = content(g="", A=""), content(g="ABIL PASS; EFFECT BOLT", A="TYPE GOLD")
    varied = opal.Content(
        [replace(plain.npcs[0], abilities=["PASS"], effect="BOLT")],
        (replace(each, type="GOLD") for each in plain.objects),
    )
    for name, each in (("varied", varied), ("wanted", wanted)):
        opal.save(opal.Game(each, 1), name)
    assert Path("varied").read_bytes() == Path("wanted").read_bytes()


def test_a_game_that_could_not_be_loaded_is_not_saved():
    odd = opal.Content([replace(content(g="").npcs[0], damage=opal.Dice(10**12, 0, 1))])
    with pytest.raises(opal.SaveError, match="dice are out of range"):
        opal.save(opal.Game(odd, 1), "save")
    assert not Path("save").exists()


def test_no_step_leads_off_the_map_or_into_bare_rock():
    view = scene("@.").view
    assert opal.step_toward(view, -5, 10**6, at(2)) is None


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_a_game_plays_on_by_itself(clone):
    game = scene("@......g", g="ABIL SMART ERRATIC; DAM 0+1d9")
    wait(game, 4)
    twin = clone(game)
    assert wait(twin, 20) == wait(game, 20) and twin.view == game.view


def test_every_slot_is_true_and_the_reference_has_every_refusal():
    assert all(opal.Slot)
    assert [reason.name for reason in Reason if reason.name not in REFERENCE] == []


def test_a_view_is_one_moment():
    game = scene("<@.>")
    before = game.view
    assert opal.step_toward(before, *before.stairs_down) == EAST
    assert opal.step_toward(before) is opal.explore(before) is None
    game.play(EAST)
    assert (before.turn, before.cell, before.stairs_up) == (0, at(1), [at(0)])
    assert before.is_open(at(2)) and not before.is_open(-5)


@pytest.mark.parametrize("number", [numpy.int64, numpy.uint16, numpy.int8])
def test_whatever_takes_an_integer_takes_one_of_numpys(number):
    cell = opal.cell_at(number(12), number(5))
    game = scene("@.g", worn="B", pack="ACD", A="TYPE WAND", B="TYPE RANGED", C="TYPE AMMUNITION")
    assert cell == at(2) and game.view.is_open(numpy.int64(cell))
    assert opal.step_toward(game.view, numpy.int64(cell)) == EAST
    shots = opal.Use(number(0), numpy.int64(cell)), opal.Fire(numpy.int64(cell))
    chores = opal.Drop(number(0)), opal.PickUp(number(0)), opal.Wear(number(2))
    for command in (*shots, *chores, opal.Destroy(number(0))):
        assert not isinstance(game.play(command)[0], opal.Refused)

    npc = content(g="").npcs[0]
    depth, hp = replace(npc.depth, last=number(3)), opal.Dice(*map(number, (100, 100, 100)))
    npc = replace(npc, rarity=number(5), depth=depth, hp=hp)
    opal.save(opal.Game(opal.Content([npc]), number(7), number(3), number(0)), "save")
    assert (opal.load("save").seed, len(opal.load("save").world.floor.npcs)) == ("7", 3)


def test_spawning_takes_an_equal_template_and_refuses_a_foreign_one():
    game, equal = scene("@....", g="", A=""), content(g="", A="")
    for template in (*equal.npcs, *equal.objects):
        game.spawn(template)
    for foreign in (content(h="").npcs[0], content(B="").objects[0], "g"):
        with pytest.raises(ValueError, match="an entry of this game's content"):
            game.spawn(foreign)
    opal.save(game, "save")
    assert picture(opal.load("save")) == "@gA.."


def test_content_built_without_its_setting_names_what_it_lacks():
    orchard = opal.load_content(pack=ROOT / "tests/data/orchard_desc")
    wasps = [orchard.npc["wasp"]]
    with pytest.raises(ValueError, match=r"no status 'stung'; .* replace\(content"):
        opal.Content(wasps)
    assert opal.Game(replace(orchard, npcs=wasps), 1).view.unseen[0].name == "wasp"
