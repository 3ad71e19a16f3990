"""The trial floors that `opal check` may leave out, and that it still finds the same errors."""

import random
import sys

import pytest

from opal.engine.generation import trial_floors
from opal.engine.generation.trial_floors import find_floor_errors
from tests.support.scenes import content_of, entry, npc_entry, object_entry, vault, world_file
from tests.support.sizes import sampled

MOD = entry("GAME", "mod", "BASE mine")
LEGEND = {"k": "WHERE k OBJ door key", "P": "WHERE P OBJ P"}


def errors_of(content):
    return [*map(str, find_floor_errors(content))]


@pytest.fixture
def trials_of(run, tmp_path, monkeypatch):
    """Gives the specs of the floors that a check would make for a pack of some entries."""

    def trials_of(*entries):
        specs = []
        monkeypatch.setattr(trial_floors, "_error_of", lambda _, trial: specs.append(trial.spec))
        (tmp_path / "mod_desc").write_text(world_file(*entries))
        assert run("check", tmp_path / "mod_desc")[0] == 0
        return specs

    return trials_of


def test_a_mod_that_adds_an_npc_needs_no_trial_floor(trials_of):
    assert trials_of(MOD, npc_entry("g")) == []


def test_a_mod_is_tried_on_the_floors_that_must_have_something_of_its_own(trials_of):
    assert {spec.depth for spec in trials_of(MOD, npc_entry("g", "ALWAYS; DEPTH 1"))} == {1}
    specs = trials_of(MOD, vault("+..", name="nook"))
    assert {each.name for spec in specs for each in spec.vaults} == {"nook"}


def test_a_mod_that_changes_a_tile_is_tried_wherever_that_lies(trials_of):
    specs = trials_of(MOD, entry("TILE", "shallow water", "SYMB w; BLOCKS WALK"))
    assert any(each.name == "shallow water" for spec in specs for each in spec.region.veins)


@pytest.mark.parametrize(
    "entries",
    sampled(
        [
            [entry("GAME", "mod", "BASE mine; MOVES 4")],
            [entry("GAME", "mod", "BASE mine; REMOVE NPC pit rat")],
            [MOD, npc_entry("k", "ABIL BOSS")],
            [MOD, object_entry("K", "TYPE KEY")],
            [MOD, entry("PLAYER", "ghost")],
        ]
    ),
)
def test_a_mod_that_may_spoil_any_floor_is_tried_on_all(trials_of, bundled, entries):
    tried = {each.name for spec in trials_of(*entries) for each in spec.vaults}
    assert len(tried) >= len(bundled.setting.vaults) - 2  # The pit rat takes two with it.


def test_a_base_that_is_not_bundled_is_tried_too(trials_of, home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "own_desc").write_text(world_file(vault("+..", "ALWAYS", name="nook")))
    specs = trials_of(entry("GAME", "mod", "BASE own"), npc_entry("g"))
    assert any(spec.vaults for spec in specs)


def random_pack(seed):
    """A region and a vault of any size, which as often as not can't be finished."""
    chance = random.Random(seed)
    width, height = chance.choice([(3, 1), (4, 2), (8, 4), (30, 9), (70, 15)])
    symbols = "." * chance.choice([2, 8, 60]) + "X=~0%kP><"
    rows = ["".join(chance.choices(symbols, k=width)) for _ in range(height)]
    rows[0] = chance.choice("+++X@") + rows[0]
    drawing = "\n".join(f"{'X' * bool(y)}{row}" for y, row in enumerate(rows))
    legend = [line for key, line in LEGEND.items() if key in drawing]
    when = chance.choice(["DEPTH 1", "DEPTH 2", "DEPTH 3", "DEPTH 2; ALWAYS"])
    layout = chance.choice(["ROOMS", "CAVES", "GALLERIES", "HALLS", "GRID", "MAZE", "LAIR"])
    tiles = chance.choice(["", "SCATTER 9 deep water", "DOORS 90% rubble", "DOORS 50% locked door"])
    return content_of(
        world_file(
            entry("GAME", "trial", f"FLOORS 3; MOVES {chance.choice('48')}"),
            entry("REGION", "vale", f"LAYOUT {layout}; VAULTS 1; {tiles}"),
            vault(drawing, "; ".join([when, *legend])),
            object_entry("P", "TYPE PRIZE; RRTY NEVER"),
        )
    )


@pytest.mark.long
def test_a_bare_floor_for_each_vault_finds_the_errors_that_its_samples_would(monkeypatch):
    packs = [*map(random_pack, range(12))]
    found = [*map(errors_of, packs)]
    monkeypatch.setattr(trial_floors, "_is_sound_vault", lambda *_: False)
    assert found == [*map(errors_of, packs)] and any(found) and not all(found)


def test_a_long_check_shows_a_bar_only_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr(trial_floors, "_error_of", lambda *_: None)
    assert run("check", "thaw")[2] == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Making trial floors" in run("check", "thaw")[2]
