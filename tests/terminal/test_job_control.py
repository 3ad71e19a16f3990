"""The game as a job of a real shell."""

import contextlib
import os
import re
import shlex
import signal

import pytest

import opal
from tests.support.processes import eventually, state_of
from tests.support.scenes import scene
from tests.support.terminal import OPAL

GAME = f"{shlex.join(OPAL)} -l"
MOUSE, SGR_MOUSE = 1000, 1006


@pytest.fixture
def shell(start, home):
    opal.save(scene("@.."), home / "dungeon")
    shell = start(program=["bash", "--norc", "-i"], PS1="ready> ", HISTFILE="").wait_for("ready>")
    shell.job = None
    yield shell
    if shell.job and state_of(shell.job):
        with contextlib.suppress(ProcessLookupError):
            os.kill(shell.job, signal.SIGKILL)


def play_a_turn(shell):
    shell.press(f"{GAME}\n", "Turn 0").press(".", "Turn 1")
    shell.job = os.tcgetpgrp(shell.master)


def stopped(shell):
    return eventually(lambda: state_of(shell.job) == "T")


def ended(shell):
    return eventually(lambda: not state_of(shell.job))


def test_ctrl_z_gives_the_shell_back_without_the_mouse_and_fg_redraws(shell):
    play_a_turn(shell)
    shell.press("\x1a", "Stopped").press("clear; echo $((6 * 7))\n", "42").wait_gone("Turn 1")
    assert MOUSE not in shell.private.on
    shell.press("fg\n", "Turn 1").press(".", "Turn 2")
    assert MOUSE in shell.private.on
    shell.press("q", "seed: scene")


@pytest.mark.parametrize("command", ["kill %1", "kill -HUP %1", "bg; sleep 0.2; kill %1"])
def test_a_suspended_game_can_be_killed_and_then_continued(shell, start, command):
    play_a_turn(shell)
    shell.press("\x1a", "Stopped").press(f"clear; {command}\n", "opal --continue 1")
    assert ended(shell)
    shell.press("echo $((6 * 7))\n", "42")
    assert "Turn 1" not in shell.text
    assert "unusable" not in start("--continue").wait_for("Turn 1").text


def test_each_stop_puts_back_the_modes_that_the_shell_had_last(shell):
    play_a_turn(shell)
    shell.press("\x1a", "Stopped")
    assert SGR_MOUSE not in shell.private.on
    shell.private.on.add(SGR_MOUSE)
    shell.press("clear\n").wait_gone("Turn 1")
    shell.press("fg\n", "Turn 1").press(".", "Turn 2").press("q", "seed: scene")
    assert SGR_MOUSE in shell.private.on


def test_a_game_stopped_from_outside_takes_single_keys_after_fg_and_restores_the_modes(shell):
    play_a_turn(shell)
    os.kill(shell.job, signal.SIGSTOP)
    shell.wait_for("Stopped").send("clear\n").wait_gone("Turn 1")
    shell.press("fg\n", "Turn 1").press(".", "Turn 2").press("q", "seed: scene")
    assert not shell.private.on & {MOUSE, SGR_MOUSE}


def test_a_game_stopped_from_outside_can_be_killed(shell):
    play_a_turn(shell)
    os.kill(shell.job, signal.SIGSTOP)
    shell.wait_for("Stopped").press("clear; kill %1\n", "opal --continue 1")
    assert ended(shell)


def test_a_game_in_the_background_waits_for_fg_without_drawing(shell):
    play_a_turn(shell)
    shell.press("\x1a", "Stopped").press("clear; bg; echo $((6 * 7))\n", "42")
    assert stopped(shell)
    assert "Turn 1" not in shell.press("echo $((7 * 8))\n", "56").text
    shell.press("fg\n", "Turn 1").press(".", "Turn 2")


def test_a_game_started_in_the_background_can_be_killed(shell):
    shell.send(f"{GAME} &\n").wait_until(lambda: re.search(r"\[1\] \d+\n", shell.text))
    shell.job = int(re.search(r"\[1\] (\d+)", shell.text)[1])
    assert stopped(shell)
    shell.press("kill %1\n", "seed: scene")
    assert ended(shell)
