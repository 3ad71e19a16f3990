"""Does what the blocks of a page say, in this process, as its reader would in a shell."""

import contextlib
import io
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from opal.engine.generation import floors, trial_floors
from opal.terminal import console
from opal.terminal.layout import FULL_SIZE
from tests.support.journals import journalled
from tests.support.readings import pack
from tests.support.scenes import entry, npc_entry, scene, vault

# Options that are added to a command, which would otherwise take minutes or open a public port.
ADDED = {
    "opal duel --pack moths_desc": "--fights 20",
    "opal sim --pack moths_desc": "--games 1 --skill reckless",
    "opal tune": "--games 80",
    "opal hunt --serve": "--serve 127.0.0.1:0",
}
_BATCHES = ("opal sim", "opal compare", "opal tune")


class Screen:
    """Stands in for the terminal and its painter, and answers each frame with `.` and `q`."""

    window, unicode, max_colors = None, True, 256

    def __init__(self, monkeypatch):
        self.frames, self._answered = [], 0
        terminal = SimpleNamespace(isatty=lambda: True)
        system = SimpleNamespace(
            check=lambda: None, open_driver=lambda mouse: contextlib.nullcontext(self)
        )
        monkeypatch.setattr(console, "sys", SimpleNamespace(stdin=terminal, stdout=terminal))
        monkeypatch.setattr(console, "platform_driver", system)
        monkeypatch.setattr(console, "CursesPainter", lambda *_: self)

    def size(self):
        return FULL_SIZE

    def paint(self, frame):
        self.frames.append(frame)
        assert len(self.frames) < 100, f"q doesn't end this screen:\n{frame}"

    def read(self, timeout):
        is_new, self._answered = self._answered < len(self.frames), len(self.frames)
        return [".", "q"] * is_new


class Reader:
    def __init__(self, run, monkeypatch):
        self._run, self._monkeypatch = run, monkeypatch
        self._screen = Screen(monkeypatch)

    def follow(self, kind, text):
        """Fails if the block doesn't do what it shows, or is of a kind that can't be followed."""
        if kind.endswith("_desc"):
            with Path(kind).open("a", encoding="utf-8") as file:
                file.write(text)
        elif kind == "diff":
            _apply(text)
        elif kind == "sh":
            for line in text.splitlines():
                self._succeed(line)
        elif kind == "console":
            before, *exchanges = re.split(r"^\$ ", text, flags=re.MULTILINE)
            assert not before, f"no command comes before: {before}"
            for exchange in exchanges:
                self._compare(*exchange.split("\n", 1))
        else:
            pytest.fail(f"Nothing runs this block. Check it in a test, or exempt it:\n{text}")

    def _succeed(self, line):
        frames = len(self._screen.frames)
        status, output = self._type(line)
        assert status == line.startswith("wumpus"), (line, output)  # There, a quit is a loss.
        assert output or self._screen.frames[frames:], line

    def _compare(self, line, shown):
        status, output = self._type(line)
        pattern = ".*".join(map(re.escape, shown.strip().split("...")))
        trimmed = "\n".join(map(str.rstrip, output.strip().splitlines()))
        assert re.fullmatch(pattern, trimmed, re.DOTALL), f"$ {line}\n{output}"
        assert status == (" error: " in shown or " failed on seed " in shown), line

    def _type(self, line):
        """Returns the exit status of a command line, and what it prints on the terminal."""
        words = shlex.split(line, comments=True)
        if words[0] == "patch":
            return _patch(line)
        assert words[0] in ("opal", "wumpus"), f"Nothing runs this command: {line}"
        words, file = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
        words += ["--jobs=1"] * line.startswith(_BATCHES)
        words += " ".join(more for start, more in ADDED.items() if line.startswith(start)).split()
        with self._monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.StringIO("q\n"))
            _prepare(line, patch)
            status, output, errors = self._run(*words[words[0] == "opal" :])
        if file:
            Path(file).write_text(output, "utf-8")
        return status, errors + output * (not file)


def _prepare(line, patch):
    """Supplies what a command needs and its page takes for granted, or a cheaper form of it."""
    if line.startswith("opal inquest"):
        seat, journal = journalled(scene("@g", g="DAM 1000"))
        seat.press(".")
        journal.close()
    elif line.startswith("opal tune cellar") and not Path("tuned.diff").exists():
        # Tuning the real one takes over a minute, so this cellar is a single fight.
        pack(
            "cellar/world_desc",
            entry("GAME", "cellar", "FLOORS 1; NPCS 0; OBJECTS 0"),
            entry("PLAYER", "caretaker", "HP 12"),
            npc_entry("k", "ABIL BOSS; HP 8; DAM 1d3"),
            vault("@k", "DEPTH 1; ALWAYS; WHERE k NPC k"),
        )
    elif line.startswith("opal check moths_desc"):
        # It has no vault of its own, and another test tries those of the mine.
        patch.setattr(trial_floors, "find_floor_errors", lambda *_: [])
    elif line.startswith("opal check swallow_desc"):
        patch.setattr(floors, "MAX_ATTEMPTS", 4)  # A key that is locked in stays so at every try.


def changed_lines(diff):
    """Returns the text that a block of changes removes, and the text that it adds."""
    return ["".join(re.findall(rf"^\{sign}(.*\n)", diff, re.MULTILINE)) for sign in "-+"]


def _apply(diff):
    """Changes the one file in the reader's folder that has the lines to be removed."""
    old, new = changed_lines(diff)
    (path,) = (path for path in Path().glob("*_desc") if old in path.read_text("utf-8"))
    assert path.read_text("utf-8").count(old) == 1
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def _patch(line):
    if not shutil.which("patch"):
        pytest.skip("patch is not installed")
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    return done.returncode, done.stderr + done.stdout
