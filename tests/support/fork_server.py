"""Starts opal as a fork of a process that has imported it, which is far quicker than a new Python.

A fork can't show what Python does as it starts, such as reading the locale.
"""

import multiprocessing
import multiprocessing.forkserver
import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from opal.cli import main
from tests.support.processes import PATIENCE

_CONTEXT = multiprocessing.get_context("forkserver")


def start_server():
    """Starts the process to fork from. It ends when this one does."""
    # Each fork imports this program's main module, and so pytest.
    _CONTEXT.set_forkserver_preload(["pytest", "tests.support.preload"])
    with chdir(Path(__file__).parents[2]):
        multiprocessing.forkserver.ensure_running()


class ForkedOpal:
    """One run of opal, with as much of `subprocess.Popen` as the tests need.

    Its streams are a `tty`, or else the files `stdout` and `stderr` in the current folder.
    `prelude` is Python code that runs first.
    """

    def __init__(self, arguments, environment, tty=None, prelude=""):
        self._process = _CONTEXT.Process(target=_run, args=(arguments, environment, tty, prelude))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("opal", timeout)
        return self.poll()

    def result(self):
        """Waits for a run that has no tty, and returns its status, output and errors."""
        return self.wait(PATIENCE), Path("stdout").read_text(), Path("stderr").read_text()

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def _run(arguments, environment, tty, prelude):
    os.environ.clear()
    os.environ.update(environment)
    multiprocessing.set_start_method(None, force=True)  # As a new Python has it.
    sys.stdin.close()
    if tty:
        os.login_tty(os.open(tty, os.O_RDWR | os.O_NOCTTY))
    else:
        os.setsid()
        for descriptor, name in enumerate((os.devnull, "stdout", "stderr")):
            os.dup2(os.open(name, os.O_RDWR | os.O_CREAT | os.O_TRUNC), descriptor)
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(descriptor, mode, buffering=1, encoding="utf-8", closefd=False)
        for descriptor, mode in enumerate("rww")
    )
    exec(prelude, {})
    sys.exit(main(arguments))
