"""The second release's saves and journals open whole."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import opal
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.open_game import open_game
from opal.content.model.steps import Step
from opal.engine.actions import Do
from opal.engine.model.run_record import RunKind
from opal.storage import scores
from opal.ui.config import read_config
from opal.ui.keymap import Action
from opal.wumpus.grid_tally import read_tally
from tests.release.golden import HERE, PackDigester, frozen_pack
from tests.support.journals import install, journalled, reloaded, resumed
from tests.support.scenes import go_down
from tests.support.sizes import sampled

STORED = HERE / "stored"
# The turn, floor, HP and score that were on the screen, and a digest of the whole view.
JOURNALS = {
    "thaw-quit": (693, 3, 67, 200, "1bde"),  # Left with q.
    "mine-killed": (1013, 4, 121, 910, "c451"),  # Ended by kill -9, in a fight.
    "ostler-killed": (488, 2, 126, 352, "edb5"),  # Never closed, after a taming.
}


def facts(view):
    return view.turn, view.depth, view.hp, view.score, PackDigester()(view, [])


def test_a_save_with_fire_and_gas_abroad():
    """The golden game `mine-from-a-save` plays on from it."""
    game = opal.load(STORED / "fire-and-gas.dungeon")
    assert facts(game.view) == (2541, 8, 152, 2737, "940b")
    assert {"fire", "chokedamp cloud"} <= {t.name for t in game.world.floor.terrain.tiles.cells}


@pytest.mark.parametrize("name", JOURNALS)
def test_a_journal_resumes_at_its_last_turn(home, name):
    install(home, (STORED / f"{name}.journal").read_bytes())
    opened = resumed()
    assert opened.whole and facts(opened.game.view) == JOURNALS[name]


@pytest.mark.parametrize(
    "stored", sampled(["fire-and-gas.dungeon", "mine-killed.journal"], quick=1)
)
def test_a_game_of_the_old_mine_keeps_that_mine_whatever_todays_says(home, bundled, stored):
    """The golden games `mine-from-a-save` and `mine-from-a-journal` play these to their ends."""
    install(home, (STORED / "mine-killed.journal").read_bytes())
    is_save = stored.endswith(".dungeon")
    words = ["-l", "--file", str(STORED / stored)] if is_save else ["--continue"]
    notices = []
    game, opened = open_game(parse_game_options([*words, "--mode", "easy"]), notices)
    if opened:
        opened.file.close()
    assert "--mode is ignored: this game already has its rules." in notices
    assert "The description files have changed, but this game keeps its own entries." in notices

    old, depth = frozen_pack("mine"), game.view.depth
    go_down(game)
    game = reloaded(game)
    content, floor = game.view.content, game.world.floor
    assert content.source.pack == "mine" and content.npcs != bundled.npcs
    assert (content.npcs, content.objects, content.game) == (old.npcs, old.objects, old.game)
    assert (content.setting.regions, content.modes) == (old.setting.regions, ())
    assert (game.view.depth, game.mode, game.view.choices) == (depth + 1, "", ())
    assert floor.npcs and all(each.template in old.npcs for each in floor.npcs.values())


def test_an_old_game_goes_on_by_the_rules_of_today(home):
    install(home, (STORED / "ostler-killed.journal").read_bytes())
    assert not resumed().game.world.old_rules


@pytest.mark.parametrize("name", ["thaw-quit", "mine-killed"])
def test_a_journal_replays_to_its_last_turn(run, home, name):
    install(home, (STORED / f"{name}.journal").read_bytes())
    assert run("replay", "--cast", "cast") == (0, "Wrote cast\n", "")
    assert len(Path("cast").read_text().splitlines()) > JOURNALS[name][0]


def test_the_scores_are_listed_and_each_has_its_story(run, home):
    """The journals of the games that have ended are the table of scores."""
    install(home, (STORED / "mine-lost.journal").read_bytes(), 1)
    install(home, (STORED / "thaw-won.journal").read_bytes(), 2)
    keys = "game", "seed", "state", "floor", "turn", "score", "npc"
    assert [
        [each[key] for key in keys] for each in json.loads(run("games", "--json")[1])["best"]
    ] == [
        ["One Swallow", "sweep7", "won", 1, 1408, 2400, None],
        ["opal", "hewer2", "died", 3, 928, 555, "axle snail"],
    ]
    assert "The axle snail hits you for 10." in run("games", 1)[1]
    assert "You use the last swallow." in run("games", 2)[1]


@pytest.mark.long
def test_an_old_score_shares_a_table_with_those_of_the_default_mode(home):
    install(home, (STORED / "thaw-won.journal").read_bytes())
    content = opal.load_content(pack="thaw")
    for mode in content.modes:
        seat, journal = journalled(opal.Game(content, 1, mode=mode.name))
        seat.session.play(Do(Step("LOSE", name="frostbite")))
        seat.game.world.run_kind = RunKind.USUAL  # As if the game had dealt that, and no console.
        journal.close()
    tables = scores.best([*scores.listings()])
    assert {name: [game.id for game in games] for name, games in tables.items()} == {
        "One Swallow": [1, 2],
        "One Swallow (easy winter)": [3],
    }


def test_the_tally_of_the_wumpus_opens(home):
    home.mkdir()
    shutil.copy(STORED / "wumpus-tally.json", home)
    assert read_tally() == {"You": 3, "Wumpus": 2, "Pits": 1}


def test_a_config_keeps_every_setting_and_key():
    config = read_config(STORED / "config.toml")
    assert (config.theme, config.low_hp) == ("colour-blind", 25)
    assert config.ascii and not config.mouse
    for name, keys in tomllib.loads((STORED / "config.toml").read_text())["keys"].items():
        wanted = keys if isinstance(keys, list) else [str(keys)]
        assert config.keymap.keys(Action[name.upper()]) == wanted
