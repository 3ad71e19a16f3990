"""Fixtures for all the tests: an empty home, the default pack, and ways to run the program."""

import contextlib
import gc
import itertools
import os
import shutil
import signal
from pathlib import Path

import hypothesis
import pytest

import opal
from opal.cli import main
from opal.cli.launch import load_content
from opal.cli.launch.game_options import parse_game_options
from tests.support.fork_server import ForkedOpal, start_server
from tests.support.terminal import OPAL, Terminal

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    phases=[hypothesis.Phase.explicit, hypothesis.Phase.generate, hypothesis.Phase.shrink],
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")

_FOLDER_NUMBERS = itertools.count()


def pytest_configure():
    """Under `nohup`, the programs that the tests hang up on would inherit its deafness."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keeps the garbage collector off the modules and tests, which last for the whole run."""
    gc.set_threshold(20_000)  # As opal's own `main` sets it.
    try:
        return (yield)
    finally:
        gc.freeze()


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Replaces pytest's own, which lists every earlier test's folder to find a free number."""
    return tmp_path_factory.mktemp(f"test{next(_FOLDER_NUMBERS)}", numbered=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty ~/.opal of its own."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("OPAL_HOME", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LINES", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".opal"


@pytest.fixture(scope="session")
def bundled():
    return opal.load_content()


@pytest.fixture(scope="session")
def first_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first start")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPAL_HOME", str(folder))
        for arguments in ([], ["--pack", "classic"]):
            load_content.content_for(parse_game_options(arguments), [], keep=True)
    return folder / "cache"


@pytest.fixture
def cached(home, first_cache):
    """Spares each process that a test starts the parsing of the bundled packs."""
    shutil.copytree(first_cache, home / "cache")


@pytest.fixture
def corpus():
    if not os.environ.get("OPAL_CORPUS"):
        pytest.skip("OPAL_CORPUS names no folder of other people's files")
    return Path(os.environ["OPAL_CORPUS"])


@pytest.fixture
def run(capsys):
    """Runs a command line in this process, and gives its status, output and errors."""

    def run(*arguments):
        try:
            status = main([*map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def fork_server():
    start_server()


@pytest.fixture
def start(cached, fork_server):
    """Starts the real program on a pty, or else another `program`.

    opal is forked, unless the settings are ones that Python reads as it starts. A fork first runs
    any code that is given as `prelude`.
    """
    terminals = []

    def start(*arguments, program=(), **settings):
        if not program and any(name.startswith(("LANG", "LC_", "PYTHON")) for name in settings):
            program = OPAL
        terminals.append(Terminal([*program, *arguments], forked=not program, **settings))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.__exit__()


@pytest.fixture
def fork(cached, fork_server):
    """Starts the real program with no terminal, as a job of its own, and gives its ForkedOpal."""
    processes = []

    def fork(*arguments, prelude="", **environment):
        processes.append(ForkedOpal(arguments, os.environ | environment, prelude=prelude))
        return processes[-1]

    yield fork
    for process in processes:
        process.kill()
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # Any workers that it has left.
        process.wait()
