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

_CONTEXT = multiprocessing.get_context("forkserver")


def start_server():
    """Starts the process to fork from. It ends when this one does."""
    # Each fork imports this program's main module, and so pytest.
    _CONTEXT.set_forkserver_preload(["pytest", "tests.support.preload"])
    with chdir(Path(__file__).parents[2]):
        multiprocessing.forkserver.ensure_running()


class ForkedOpal:
    """One run of opal on a pty, with as much of `subprocess.Popen` as the tests need."""

    def __init__(self, arguments, tty, environment):
        self._process = _CONTEXT.Process(target=_run, args=(arguments, tty, environment))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("opal", timeout)
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def _run(arguments, tty, environment):
    os.environ.clear()
    os.environ.update(environment)
    multiprocessing.set_start_method(None, force=True)  # As a new Python has it.
    sys.stdin.close()
    os.login_tty(os.open(tty, os.O_RDWR | os.O_NOCTTY))
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(descriptor, mode, buffering=1, encoding="utf-8", closefd=False)
        for descriptor, mode in enumerate("rww")
    )
    sys.exit(main(arguments))
