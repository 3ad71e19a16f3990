"""The documentation is run, or checked against the tables that it describes."""

import re
import shlex
from pathlib import Path

import pytest

from opal.cli.options import SUBCOMMANDS
from opal.content.fields import KINDS
from opal.content.words import Ability, ObjectType
from opal.core.color import Color
from opal.ui.config import read_config
from opal.ui.keymap import Action
from tests.support.scenes import STOCK_EFFECTS

ROOT = Path(__file__).parents[1]


def blocks(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def manual(name):
    return (ROOT / "man" / name).read_text().replace("\\-", "-")


def test_the_authoring_guide_does_what_it_shows(run, home):
    for kind, text in blocks("docs/authoring.md"):
        if kind == "console":
            command, _, shown = text.partition("\n")
            output = run(*shlex.split(command)[2:])[1]
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(pattern, output.strip(), re.DOTALL), output
        elif kind == "diff":
            old, new = (
                "".join(re.findall(rf"^\{sign}(.*\n)", text, re.MULTILINE)) for sign in "-+"
            )
            entries = (home / "npc_desc").read_text()
            assert entries.count(old) == 1
            (home / "npc_desc").write_text(entries.replace(old, new))
        else:
            (home / kind).write_text((home / kind).read_text() + text)
    assert run("check")[0] == 0


def test_the_players_guide_has_a_working_config_and_every_action(tmp_path):
    (tmp_path / "config").write_text(dict(blocks("docs/playing.md"))["toml"])
    assert read_config(tmp_path / "config").keymap.keys(Action.EXPLORE) == ["z"]
    words = (ROOT / "docs/playing.md").read_text().rpartition("The actions are:")[2].split()
    assert words == [action.name.lower() for action in Action]


def test_the_format_manual_names_every_word():
    words = {
        *Ability,
        *STOCK_EFFECTS,
        *ObjectType,
        *Color,
        *(key for kind in KINDS for key in kind.fields),
    }
    assert words <= set(re.findall("[A-Z]+", manual("opal-desc.5")))


@pytest.mark.parametrize("command", ["", *SUBCOMMANDS])
def test_the_manual_names_every_option(run, command):
    page = manual({"wumpus": "wumpus.6", "hunt": "opal-hunt.6"}.get(command, "opal.6"))
    options = set(re.findall(r"--[a-z-]+", run(*command.split(), "--help")[1]))
    assert command in page and "--help" in options
    assert options - set(re.findall(r"--[a-z-]+", page)) == set()


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), target
