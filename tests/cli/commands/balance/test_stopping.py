"""However `opal sim` is stopped, it waits for no game and leaves no process behind."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

from opal.sim.batch.workers import workers
from tests.support.processes import eventually, state_of
from tests.support.sizes import sampled

# These games never end, so a command that waits for one fails without the test timing it.
ENDLESS = """
import os, pathlib

def play(*_):
    pathlib.Path(f"{os.getpid()}.playing").touch()
    while True:
        pass
"""
PRELUDE = """
import multiprocessing, signal, sys
sys.path.append(".")
import endless
from opal.sim.batch import runner

runner.play_out = endless.play
multiprocessing.set_start_method({method!r})
# The tests themselves may be run in the background, with these signals ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.{on_hangup})
"""
SHOW_CURSOR, HIDE_CURSOR = b"\x1b[?25h", b"\x1b[?25l"


def players():
    return [int(path.stem) for path in Path().glob("*.playing")]


def none_left():
    return eventually(lambda: not any(map(state_of, players())))


def ending(process):
    status, output, errors = process.result()
    assert output == "" and none_left()
    return status, errors


@pytest.fixture(params=sampled(["fork", "spawn"]))
def sim(request, fork):
    """Starts a batch, and waits until each of its workers is in a game."""
    Path("endless.py").write_text(ENDLESS)

    def sim(jobs=2, on_hangup="SIG_DFL"):
        prelude = PRELUDE.format(method=request.param, on_hangup=on_hangup)
        process = fork("sim", "--pack=task-key", f"--jobs={jobs}", prelude=prelude)
        assert eventually(lambda: len(players()) == jobs)
        return process

    return sim


def test_ctrl_c_waits_for_no_game(sim):
    process = sim()
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (130, "")


def test_ctrl_c_again_and_again_is_as_quiet(sim):
    process = sim()

    def ended_by_another():
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGINT)
        return not state_of(process.pid)

    assert eventually(ended_by_another)
    assert ending(process) in [(130, ""), (-signal.SIGINT, "")]


@pytest.mark.parametrize(
    ("jobs", "number", "send"),
    [
        (2, signal.SIGTERM, os.kill),
        (2, signal.SIGHUP, os.killpg),
        (1, signal.SIGTERM, os.kill),
    ],
)
def test_a_signal_ends_the_workers_and_is_named(sim, jobs, number, send):
    process = sim(jobs)
    send(process.pid, number)
    assert ending(process) == (128 + number, f"opal: stopped by {number.name}\n")


def test_nohup_is_respected(sim):
    process = sim(on_hangup="SIG_IGN")
    os.killpg(process.pid, signal.SIGHUP)
    process.terminate()
    assert ending(process) == (143, "opal: stopped by SIGTERM\n")


@pytest.mark.parametrize("which", [min, max])
def test_a_killed_worker_is_a_message(sim, which):
    process = sim()
    os.kill(which(players()), signal.SIGKILL)
    status, errors = ending(process)
    assert status == 1 and errors.count("\n") == 1
    assert errors.startswith("opal: a worker process was killed")


def test_workers_end_when_their_parent_is_killed(sim):
    process = sim(3)
    process.kill()
    assert ending(process) == (-signal.SIGKILL, "")


def test_too_many_workers_for_the_system_is_a_message(fork):
    few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))"
    assert ending(fork("sim", "--jobs=30", prelude=few_files)) == (
        1,
        "opal: can't start 30 worker processes: too many open files. Use fewer --jobs.\n",
    )


def test_an_error_in_a_worker_arrives_with_its_traceback():
    with workers(1) as executor:
        error = executor.submit(int, "x").exception()
        assert executor.submit(int, "7").result() == 7
    assert isinstance(error, ValueError) and "Traceback" in error.__notes__[0]


@pytest.mark.parametrize("command", ["sim --games 5000 --jobs 1", "duel pony --fights 1000000"])
def test_a_terminated_progress_bar_gives_the_cursor_back(start, command):
    terminal = start(*command.split()).wait_for("ing ")
    terminal.process.terminate()
    assert terminal.finish() == 143
    assert terminal.output.rfind(SHOW_CURSOR) > terminal.output.rfind(HIDE_CURSOR) >= 0
