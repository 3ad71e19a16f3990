"""A command that a message suggests can be pasted into the user's shell."""

import re
import shlex
import sys
from pathlib import Path

import pytest

import opal
from opal.cli.optional_libraries import require_extra
from opal.core.shell_quoting import command_line
from tests.support.readings import pack, written
from tests.support.scenes import entry, npc_entry, npc_file, scene, world_file


@pytest.mark.parametrize(
    ("word", "for_cmd"),
    [
        (r"C:\Users\zoë\.opal\dungeon.bak", r"C:\Users\zoë\.opal\dungeon.bak"),
        (r"C:\My Games\save", r'"C:\My Games\save"'),
        ("R&D", '"R&D"'),
        ("it's", '"it\'s"'),
        ("a b\\", r'"a b\\"'),
        ('a"&b', '"a""&b"'),
        ("%PATH% x", '^%"PATH"^%" x"'),
        ("", '""'),
    ],
)
def test_a_word_is_quoted_for_the_systems_shell(monkeypatch, word, for_cmd):
    assert shlex.split(command_line("opal", word)) == ["opal", word]
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line("opal", word) == f"opal {for_cmd}"


def test_the_backup_is_offered_in_the_quotes_of_cmd(monkeypatch):
    opal.save(scene(), "my save.bak")
    Path("my save").touch()
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(opal.SaveError) as caught:
        opal.load("my save")
    assert caught.value.advice.endswith('opal -l --file "my save.bak"')


def test_a_python_with_a_space_in_its_path_is_quoted(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    with pytest.raises(opal.OpalError, match="run: '/my tools/python' -m pip install"):
        require_extra("--plot", "not_installed", "plot")


def test_a_stall_is_shown_by_a_command_with_the_same_options(run, tmp_path):
    (tmp_path / "my pack").write_text(world_file(entry("GAME", "void", "FLOORS 1")))
    shown = run("sim", "--games", 1, "-z", "wet moss", "-n", 0, "--pack", "my pack")[1]
    assert "opal sim --watch -z 'wet moss' -n 0 --pack 'my pack'\n" in shown


@pytest.mark.parametrize("path", ["my pack", "-dashed"])
@pytest.mark.parametrize("command", [["list", "zzz"], ["duel", "zzz"], ["map", "--as", "zzz"]])
def test_a_suggested_command_works_on_the_same_files(run, path, command):
    pack(path, npc_entry("k", "ABIL BOSS"), entry("STATUS", "s", "HIT x"))
    errors = run(*command, f"--pack={path}", "--skip-bad")[2]
    suggested = shlex.split(re.search("; opal (.*) shows them all", errors)[1])
    assert run(*suggested)[0] == 0 and any(path in word for word in suggested)


def test_the_notice_of_more_warnings_suggests_a_check_that_shows_them(run):
    path = written("my npcs", npc_file(npc_entry("k", "HP 1; HP 2; HP 3; DAM 1; DAM 2")))
    errors = run("map", "--npc-desc", path)[2]
    suggested = re.search("see opal (.*)", errors)[1]
    assert "DAM is given twice" not in errors
    assert "DAM is given twice" in run(*shlex.split(suggested))[1]
