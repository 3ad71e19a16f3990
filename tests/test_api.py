"""The public Python API, and the example scripts that use it."""

import copy
import importlib.metadata
import json
import pickle
import re
import runpy
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy
import pytest

import opal
import opal.gym
from opal.engine.events import Reason
from opal.storage.save import snapshot
from tests.support.dungeons import binary_dungeon
from tests.support.scenes import (
    EAST,
    at,
    content,
    entry,
    npc_entry,
    npc_file,
    picture,
    scene,
    wait,
    world_file,
)

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs/api.md").read_text()
LEARNING = (ROOT / "docs/learning.md").read_text()


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture
def script(monkeypatch, capsys):
    """Runs a file as the main program in this process, and gives its output."""

    def script(path, *arguments):
        monkeypatch.setattr(sys, "argv", [*map(str, (path, *arguments))])
        runpy.run_path(str(path), run_name="__main__")
        return capsys.readouterr().out

    return script


def test_the_reference_has_every_public_name():
    for module, text in ((opal, REFERENCE), (opal.gym, LEARNING)):
        assert [
            name for name in module.__all__ if not re.search(rf"`(opal\.)?{name}\b", text)
        ] == []
    assert all(getattr(opal, name) and name in dir(opal) for name in opal.__all__)


def outputs_of_examples(script, page):
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        # A random player doesn't always win, so the test gives it a seed.
        seeded = example.replace("terminated = t", "env.action_space.seed(1)\nterminated = t")
        Path("example.py").write_text(seeded)
        yield script("example.py")


def test_the_examples_in_the_reference_run(script):
    playing, forking, fighting = outputs_of_examples(script, REFERENCE)
    assert "hits for" in playing and "Turn 100" in playing and forking == ""
    assert "% won" in fighting


def test_the_examples_on_the_learning_page_run(script):
    at_random, by_text = outputs_of_examples(script, LEARNING)
    assert at_random.endswith("True\n") and f"```text\n{by_text}```" in LEARNING


@pytest.mark.long
def test_the_learner_wins_most_new_games(script):
    pytest.importorskip("sb3_contrib", reason="torch is no dependency of opal")
    assert int(re.findall(r"(\d+)%", script(ROOT / "examples/learn.py", "task-tub"))[0]) >= 80


@pytest.mark.long
def test_a_bot_that_searches_loses_fewer_hp(script):
    lost = re.findall(r"(\d+) HP", script(ROOT / "examples/search.py", 1))
    assert int(lost[1]) < int(lost[0])


def test_a_bot_of_ones_own(script):
    wins, deaths, turns = map(int, re.findall(r"\d+", script(ROOT / "examples/own_bot.py", 1))[:3])
    assert wins + deaths == 1 and turns > 200


@pytest.mark.long
def test_a_sweep_over_a_monster():
    early = re.findall(r"(\d+)% died", python(ROOT / "examples/sweep.py", 2))
    assert len(early) == 4 and early[0] == "0" != early[-1]


def test_importing_loads_nothing_heavy_and_touches_nothing(home):
    loaded = python("-c", "import opal, sys; print(*sys.modules)").split()
    assert not {"curses", "rich", "asyncssh", "matplotlib", "numpy", "opal.sim"} & {*loaded}
    assert not home.exists()


def test_the_game_starts_without_gymnasium_or_numpy():
    loaded = python("-c", "import opal.cli.commands.play.dungeon, sys; print(*sys.modules)").split()
    assert "opal.ui.app" in loaded and not {"gymnasium", "numpy"} & {*loaded}


def test_the_environment_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "opal.gym")
    with pytest.raises(ModuleNotFoundError, match=r"extra \[gym\]"):
        importlib.import_module("opal.gym")


def test_the_version_is_that_of_the_package(run):
    assert opal.__version__ == importlib.metadata.version("opal-roguelike")
    assert run("--version")[1] == f"opal {opal.__version__}\n"


def test_render_gives_the_map_and_the_status_rows():
    *rows, first, second = opal.render(scene("@.g", pack="A").view).split("\n")
    x, y = opal.xy(at(0))
    assert len(rows) == opal.HEIGHT and rows[y][x : x + 3] == "@.g"
    assert first.startswith("HP 100/100") and second.startswith("Pack 1/10")


def test_a_report_has_the_result_of_each_game_in_order():
    made = content([entry("GAME", "pit", "FLOORS 1")], g="ABIL BOSS TELE SMART; HP 9; DAM 1d90")
    report = opal.simulate(made, range(8), npcs=1)
    assert [result.seed for result in report.results] == [*"01234567"]
    ends = {(each.outcome, each.floor, each.killer) for each in report.results}
    assert ends == {("won", 1, None), ("died", 1, "g")}
    assert sum(result.turns for result in report.results) == report.turns
    idle = opal.simulate(made, ["x"], player=lambda view: None)
    assert idle.results == [opal.Result("x", "stalled", 1, 0, None)]


def test_each_game_gets_its_own_copy_of_a_bot():
    class Quitter(opal.Bot):
        calls = 0

        def __call__(self, view):
            self.calls += 1
            return super().__call__(view) if self.calls < 20 else None

    bot = Quitter("plain")
    first, second = opal.simulate(content(), [1, 1], player=bot).results
    assert first == second and first.turns > 0 == bot.calls


def test_a_duel_takes_names_or_templates_and_is_what_the_command_fights(bundled, run):
    pony, shovel = bundled.npc["pit pony"], bundled.obj["coal shovel"]
    named = opal.duel(bundled, "Pit Pony", wear=["coal shovel"], fights=9, seed=4)
    assert named == opal.duel(bundled, pony, wear=[shovel], fights=numpy.int8(9), seed="4")
    shown = json.loads(
        run("duel", "pit pony", "--wear", "coal shovel", "--fights=9", "-z4", "--json")[1]
    )
    assert (shown["fights"], shown["mean_hp_lost"]) == (9, named.mean_hp_lost)


def test_an_error_gives_a_program_no_advice_on_the_command_line(run):
    game = scene("@", pack="A")
    opal.save(game, "good"), opal.save(game, "good")
    Path("good").write_text("Dear diary")
    Path("terrain").write_bytes(binary_dungeon())
    Path("pack").write_text(world_file())
    for mistake in (
        *(partial(opal.load, path) for path in ("missing", ".", "good", "pack", "terrain")),
        partial(opal.save, game, "."),
        partial(opal.load_content, "pack"),
        partial(opal.load_content, pack="nowhere"),
        partial(game.spawn, game.view.content.objects[0]),
    ):
        with pytest.raises(opal.OpalError) as caught:
            mistake()
        assert not re.search(r"(?<![\w/])-\w\b|--\w|opal [a-z]+ -|opal -", str(caught.value))
    assert "Load that with: opal -l --file good.bak" in run("-l", "--file", "good")[2]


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
        (lambda game: opal.Bot("clever"), "reckless, plain or careful, not 'clever'"),
        (lambda game: opal.duel(game.view.content, "h"), "no NPC named h"),
        (lambda game: opal.duel(game.view.content, content(h="").npcs[0]), "no NPC of this"),
        (lambda game: opal.duel(game.view.content, "g", wear="A"), "collection of objects"),
        (lambda game: opal.duel(game.view.content, "g", fights=0), "at least 1"),
        (lambda game: opal.explore(game), "such as game.view"),
        (lambda game: opal.step_toward(game, 100), "such as game.view"),
        (lambda game: opal.render(game), "such as game.view"),
        (lambda game: opal.Bot()(game), "such as game.view"),
        (lambda game: opal.step_toward(game.view, game.view.open), "opal.members"),
        (lambda game: opal.Drop(game.view.kit.pack[0][0]), "number of a place"),
        (lambda game: opal.Use("0"), "number of a place"),
        (lambda game: opal.simulate(opal.Content(), 3), "collection of seeds"),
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


def test_members_lists_a_set_or_all_that_it_leaves_out():
    view = scene("@.").view
    assert opal.members(view.open) == [at(0), at(1)] and opal.members(numpy.int64(5)) == [0, 2]
    assert len(opal.members(~view.open)) == opal.WIDTH * opal.HEIGHT - 2


def test_a_view_stays_as_it_is_when_the_game_goes_on():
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
