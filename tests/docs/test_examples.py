"""Every example in the README, docs, man and examples is run."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from opal.engine.actions import Use
from opal.engine.game import PastCommand
from opal.sim.escape_plans import EscapePlan
from opal.sim.inquest import SurvivalOdds
from opal.storage.journal import migrations
from opal.ui.config import read_config
from opal.ui.keymap import Action
from opal.ui.text.pages import verdict
from opal.wumpus import grid_draw
from opal.wumpus.grid_board import SQUARES, Board, BoardPlace, BoardTile
from opal.wumpus.grid_rules import GridGame
from tests.docs.pages import PAGES, ROOT, block, blocks, manual, outside_blocks, page, prose
from tests.docs.reader import Reader
from tests.support import scenes
from tests.support.scenes import entry, npc_entry, object_entry, vault

# These two tables name a block by how it starts. A `Reader` follows all the others.
CHECKED_BY = {
    "README.md": {"import opal": "test_the_program_in_the_readme_runs"},
    "docs/api.md": {
        "import ": "test_the_examples_in_the_reference_run",
        "GAME_OVER": "test_the_api_page_has_every_reason_for_a_refusal",
    },
    "docs/architecture.md": {
        "@dataclass": "test_the_recipe_for_a_command_works",
        '| "DELAY"': "test_the_recipe_for_a_step_works",
        "class Delay": "test_the_recipe_for_a_step_works",
        "def test_delay": "test_the_recipe_for_a_step_works",
        ".TP": "test_the_recipe_for_a_step_works",
        "def test_a_passer": "test_the_model_of_a_test_passes",
    },
    "docs/balancing.md": {
        "dask scheduler": "test_two_workers_give_the_report_of_none_though_one_is_killed",
    },
    "docs/hunt.md": {"ssh -p": "test_openssh_joins_a_host_who_is_playing"},
    "docs/learning.md": {
        "import ": "test_the_examples_on_the_learning_page_run",
        "You pick up": "test_the_examples_on_the_learning_page_run",
    },
    "docs/playing.md": {
        "At turn": "test_the_players_guide_words_a_verdict_as_the_inquest_does",
        "theme =": "test_the_players_guide_has_a_working_config_and_every_action",
        "up_left": "test_the_players_guide_has_a_working_config_and_every_action",
    },
    "docs/storage.md": {"{SUMMARY": "test_the_step_on_the_storage_page_is_a_real_one"},
    "docs/wumpus.md": {"╭──┴──╮": "test_the_wumpus_page_draws_caverns_as_the_game_does"},
}
EXEMPT = {
    "README.md": {
        "make play": "It installs packages, and then runs these very tests.",
        "py -m venv": "It installs packages, on Windows.",
    },
    "docs/architecture.md": {"a pack's files": "It is a diagram."},
    "docs/editor.md": {
        ".venv/bin/pip": "It installs packages.",
        "vim.filetype": "It is for Neovim to read.",
        "[language-server": "It is for Helix to read.",
    },
}
GUIDE = ("docs/authoring.md", "docs/floors.md")  # The second goes on from the first.


def set_aside(name):
    return (*CHECKED_BY.get(name, ()), *EXEMPT.get(name, ()))


@pytest.fixture
def follow(run, monkeypatch):
    reader = Reader(run, monkeypatch)

    def follow(name):
        for kind, text in blocks(name):
            if not text.lstrip().startswith(set_aside(name)):
                reader.follow(kind, text)

    return follow


@pytest.mark.parametrize("name", [name for name in PAGES if name not in GUIDE])
def test_a_page_does_what_it_shows(follow, name):
    follow(name)


def test_the_authoring_guide_and_its_sequel_do_what_they_show(follow, run):
    for name in GUIDE:
        follow(name)
    files = json.loads(run("check", "swallow_desc", "ratless_desc", "--json")[1])["files"]
    assert [file["problems"] for file in files] == [[], []]


@pytest.mark.parametrize("name", PAGES)
def test_no_block_is_written_in_a_way_that_hides_it(name):
    assert re.findall(r"```.*|~~~.*|\n\n(?: {4}|\t).*", outside_blocks(name)) == []


def test_the_tables_name_only_blocks_and_tests_that_exist():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    for name in {*CHECKED_BY, *EXEMPT}:
        for start in set_aside(name):
            assert any(text.lstrip().startswith(start) for _, text in blocks(name)), start
        for test in CHECKED_BY.get(name, {}).values():
            assert f"def {test}(" in source


def test_each_program_in_examples_is_run_by_a_test_and_named_on_the_api_page():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/*.py"))
    for path in ROOT.glob("examples/*.py"):
        assert f'"examples/{path.name}"' in source
        assert f"(../examples/{path.name})" in page("docs/api.md")


def test_the_program_in_the_readme_runs(capsys):
    exec(block("README.md", "import opal"), {})
    printed = capsys.readouterr().out
    assert "Rest()" in printed and "Refused" not in printed


def run_in_a_copy(edits, script):
    """Runs a script on a copy of the source, after replacing one text in each of some files."""
    shutil.copytree(ROOT / "src", "src")
    shutil.copytree(ROOT / "data", "data")
    for name, old, new in edits:
        path = Path("src/opal", name)
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(["src", str(ROOT)])}
    imports = "from opal import *; from tests.support.scenes import *\n"
    subprocess.run([sys.executable, "-c", imports + script], env=environment, check=True)


def test_the_recipe_for_a_step_works():
    line, step, test, paragraph = (
        block("docs/architecture.md", start)
        for start in ('| "DELAY"', "class Delay", "def test_delay", ".TP")
    )
    edits = [
        ("content/description.lark", '      | "DIG"i', f'{line.rstrip()}\n      | "DIG"i'),
        ("content/model/steps.py", "_NEED_ACTOR = {", '_NEED_ACTOR = {"DELAY", '),
        ("engine/steps/status.py", "class CureStep", f"{step}\nclass CureStep"),
    ]
    run_in_a_copy(edits, f"{test}\ntest_delay_lengthens_a_cooldown()")
    assert paragraph.startswith('.TP\n.BI DELAY " turns"\n')


def test_the_recipe_for_a_command_works():
    command = block("docs/architecture.md", "@dataclass")
    imports = "from opal.engine.rules import statuses\n"
    script = """
from opal.engine.actions.move import Shout
game = scene("@.g", g="SPEED 1")
npc(game, "g").dormant = True
play(game, Shout())
assert not npc(game, "g").asleep and play(scene(), Shout()) == [Refused(Reason.NOBODY_IN_SIGHT)]
"""
    run_in_a_copy([("engine/actions/move.py", "MOVES = ", f"{imports}{command}\nMOVES = ")], script)


def test_the_model_of_a_test_passes():
    exec(block("docs/architecture.md", "def test_a_passer"), names := vars(scenes).copy())
    names["test_a_passer_crosses_rock_and_leaves_it_whole"]()


def test_the_step_on_the_storage_page_is_a_real_one():
    step = eval(block("docs/storage.md", "{SUMMARY"), vars(migrations).copy())
    ((kind, change),) = step.items()
    assert change({"turn": 7}) == migrations.MIGRATIONS[1][kind]({"turn": 7})


def test_the_players_guide_has_a_working_config_and_every_action(tmp_path):
    (tmp_path / "config").write_text(block("docs/playing.md", "theme ="))
    assert read_config(tmp_path / "config").keymap.keys(Action.EXPLORE) == ["z"]
    assert block("docs/playing.md", "up_left").split() == [each.name.lower() for each in Action]


def test_the_players_guide_words_a_verdict_as_the_inquest_does():
    game = scenes.scene("@.g", pack="A", A="NAME surgeon's tonic; TYPE FLASK")
    scenes.wait(game, 1)
    game.world.turn = 1243
    way = SurvivalOdds(PastCommand(game.fork(), scenes.EAST, (), 1), EscapePlan(Use(0)), 8, 10)
    shown = block("docs/playing.md", "At turn").strip()
    assert verdict.finding(SimpleNamespace(way_out=way)) == shown


def test_the_wumpus_page_draws_caverns_as_the_game_does():
    tiles = dict.fromkeys(SQUARES, BoardTile.CAVERN) | {1: BoardTile.RISING}
    game = GridGame(Board(tiles), lair=16, pits=frozenset([10]), place=BoardPlace(3))
    game.revealed = frozenset(range(4))
    rows = str(grid_draw.draw_board(game, bow_drawn=False)).splitlines()[:3]
    drawn = [row[: 4 * grid_draw.SQUARE.width].rstrip() for row in rows]
    assert drawn == block("docs/wumpus.md", "╭──┴──╮").splitlines()


def test_the_only_block_in_the_manual_pages_is_a_pack_with_no_errors():
    source = "".join(manual(path.name) for path in ROOT.glob("man/*"))
    (text,) = re.findall(r"^\.(?:EX|nf)\n(.*?)^\.(?:EE|fi)$", source, re.MULTILINE | re.DOTALL)
    content = scenes.content_of(text.replace("\\&", ""))
    assert [npc.name for npc in content.npcs] == ["slag crab"] and content.status["pinched"]


def test_the_forms_of_dice_in_the_format_manual_are_read():
    forms = re.search(r"^Also read are (.*)\.$", manual("opal-desc.5"), re.MULTILINE)[1]
    npcs = [scenes.content(g=f"DAM {form}").npcs[0] for form in re.split(", | and ", forms)]
    assert [npc.damage.most for npc in npcs] == [-5, 20, 6, 7, 23, 19, -1, 23]


def test_the_settings_in_the_manual_are_read(tmp_path):
    text = manual("opal.6").replace("\\(dq", '"')
    *general, key = re.findall(r"^\.B (\w+ = .*)", text, re.MULTILINE)
    (tmp_path / "config").write_text("\n".join([*general, "[keys]", key]))
    config = read_config(tmp_path / "config")
    assert (config.mouse, config.ascii, config.keymap.keys(Action.EXPLORE)) == (False, True, ["z"])


@pytest.mark.parametrize(
    ("name", "phrase", "setting"),
    [
        ("man/opal-desc.5", "REMOVE NPC pit rat", entry("GAME", "mod", "BASE classic; {}")),
        ("man/opal-desc.5", "ART TRUE", object_entry("A", "{}")),
        ("man/opal-desc.5", "ON BUMP: WIN", entry("TILE", "gate", "SYMB G; BLOCKS WALK; {}")),
        ("man/opal-desc.5", "AIM BEAM THROUGH", entry("EFFECT", "ray", "{}; DO DAMAGE 1")),
        ("man/opal-desc.5", "DAMAGE DAM OR ATTR OR 4d6", entry("EFFECT", "ray", "DO {}")),
        ("man/opal-desc.5", "ON fire: NEARBY DAMAGE 0 fire", entry("TILE", "fuse", "SYMB f; {}")),
        ("man/opal-desc.5", "WHERE 1 OBJ WAND OR SCROLL OR NPC ANY", vault("+1.", "{}")),
        ("docs/authoring.md", "ON THROW: GIVE 8 dripping", object_entry("A", "{}")),
        ("docs/authoring.md", "NOISE 2", entry("GAME", "house", "{}")),
        ("docs/authoring.md", "NOISE -1", object_entry("A", "{}")),
        ("docs/floors.md", "PLACE meltwater", entry("EFFECT", "melt", "DO {}")),
        ("docs/floors.md", "VAULTS 1d2", entry("REGION", "house", "{}")),
        ("docs/floors.md", "ONEOF the cages", vault("+..", "{}")),
        ("docs/floors.md", "CHANCE 50%", npc_entry("g", "ABIL LAIR; {}")),
        ("docs/floors.md", "LAYOUT LAIR", entry("REGION", "caves", "{}")),
    ],
    ids=lambda value: value.partition("\n")[0],
)
def test_a_line_of_a_pack_that_is_quoted_in_a_sentence_is_read(name, phrase, setting):
    assert phrase in prose(name)
    named = entry("STATUS", "dripping"), entry("TILE", "meltwater", "SYMB m")
    assert scenes.content_of(scenes.world_file(setting.format(phrase), *named))
