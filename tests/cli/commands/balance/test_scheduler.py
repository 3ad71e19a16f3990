"""`--scheduler`, on a cluster that is started as the guide says, on loopback."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import opal
from opal.sim.batch import cluster
from tests.support.processes import PATIENCE, eventually
from tests.support.proxy import slow_link
from tests.support.terminal import OPAL

DASK = sys.executable, "-m", "dask"
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
# Runs opal with shorter waits, in a process where Dask is yet to be imported.
IMPATIENT = """
import signal, sys
from opal.cli import main
from opal.sim.batch import cluster

signal.signal(signal.SIGINT, signal.default_int_handler)
cluster.ANSWER_WAIT, cluster.WORKER_WAIT, cluster.DOWNLOAD_WAIT = 6, 2, 2
sys.exit(main())
"""


class Cluster:
    """Its processes work in a folder of their own, where there is no pack."""

    def __init__(self, folder):
        import distributed  # It is slow to import, and every run collects this file.

        self.folder, self.processes = folder, []
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", "address")
        self.client = distributed.Client(scheduler_file=folder / "address", set_as_default=False)
        self.address = self.client.scheduler.address
        self.port = int(self.address.rpartition(":")[2])

    def _start(self, *words, **environment):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command, environment = [*DASK, *words, *LOCAL], os.environ | environment
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, **quiet))
        return self.processes[-1]

    def add_workers(self, count, **environment):
        words = "worker", self.address, "--nthreads", "1", "--no-nanny"
        workers = [self._start(*words, **environment) for _ in range(count)]
        self.client.wait_for_workers(count, timeout=60)
        return workers

    def close(self):
        self.scheduler.send_signal(signal.SIGCONT)
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def dask(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.close()


@contextlib.contextmanager
def running(*command):
    with subprocess.Popen(command, text=True, stdout=-1, stderr=-1) as process:
        try:
            yield process
        finally:
            process.kill()


def impatient_sim(address, games):
    """The pack is a big one, so that many games fill the buffers of a socket that isn't read."""
    line = "sim", f"--games={games}", "--skill=reckless", "--scheduler", address
    return running(sys.executable, "-c", IMPATIENT, *line)


def ending(process):
    output, errors = process.communicate(timeout=2 * PATIENCE)
    assert output == ""
    return process.returncode, errors


@pytest.fixture
def sim(dask, cached):
    """A long run, whose games the only worker has begun."""
    dask.add_workers(1)
    with impatient_sim(dask.address, 400) as process:
        assert eventually(lambda: any(dask.client.processing().values()))
        yield process


@pytest.mark.long
def test_two_workers_give_the_report_of_none_though_one_is_killed(run, dask):
    run("new", "cellar")
    line = "sim", "--pack=cellar", "--games=24", "--json"
    alone = json.loads(run(*line, "--jobs=1")[1])
    workers = dask.add_workers(2)
    assert json.loads(run(*line, "--scheduler", dask.address)[1]) == alone

    with subprocess.Popen([*OPAL, *line, "--scheduler", dask.address], stdout=-1) as sim:
        assert eventually(lambda: all(dask.client.processing().values()))
        workers[0].kill()
        assert sim.poll() is None and json.loads(sim.communicate()[0]) == alone
    assert len(dask.client.nthreads()) == 1


@pytest.mark.long
def test_a_slow_link_gives_the_same_report(run, dask):
    line = "sim", "--pack=task-key", "--games=40", "--json"
    dask.add_workers(1)
    with (
        slow_link(dask.port, 0.3) as port,
        running(*OPAL, *line, "--scheduler", f"tcp://127.0.0.1:{port}") as sim,
    ):
        assert sim.communicate(timeout=2 * PATIENCE) == run(*line, "--jobs=1")[1:]


@pytest.mark.long
def test_games_that_never_arrive_get_a_message(dask):
    dask.add_workers(1)
    with (
        slow_link(dask.port, 0, loses=b"\xa6gather") as port,  # The name of the call, in msgpack.
        impatient_sim(f"tcp://127.0.0.1:{port}", 1) as sim,
    ):
        status, errors = ending(sim)
    assert status == 1 and errors.endswith(
        "has finished games, but didn't send them in 2 seconds.\n"
    )


@pytest.mark.long
@pytest.mark.parametrize(
    ("number", "fate"),
    [
        (signal.SIGSTOP, "hasn't answered for 6 seconds"),
        (signal.SIGKILL, "has gone"),
        (signal.SIGTERM, "has gone"),
    ],
)
def test_a_scheduler_that_stops_or_dies_gets_one_message(dask, sim, number, fate):
    dask.scheduler.send_signal(number)
    assert ending(sim) == (1, f"opal: the scheduler at {dask.address} {fate}.\n")


@pytest.mark.long
def test_ctrl_c_is_quiet_though_the_scheduler_is_stopped(dask, sim):
    dask.scheduler.send_signal(signal.SIGSTOP)
    sim.send_signal(signal.SIGINT)
    assert ending(sim) == (130, "")


@pytest.mark.long
def test_ctrl_c_takes_the_games_off_the_cluster(dask, sim):
    sim.send_signal(signal.SIGINT)
    assert ending(sim) == (130, "")
    assert eventually(lambda: not any(dask.client.processing().values()))


@pytest.mark.long
def test_the_death_of_the_last_worker_gets_one_message(dask, sim):
    dask.processes[-1].kill()
    status, errors = ending(sim)
    assert status == 1 and errors.count("\n") == 1
    assert f"had no worker for 2 seconds. Start one with: dask worker {dask.address}" in errors


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "line", "found"),
    [
        ("sim/bot/bot.py", "PATIENCE = 0", f"opal {opal.__version__}+"),
        ("core/version.py", "__version__ = '99'", "opal 99+"),
        ("core/version.py", "cut short (", "no opal that it can use"),
    ],
)
def test_a_worker_with_another_opal_gets_one_message(dask, file, line, found):
    shutil.copytree(Path(opal.__file__).parent, "other/opal")
    with Path("other/opal", file).open("a") as source:
        print(line, file=source)
    dask.add_workers(1, PYTHONPATH=str(Path("other").resolve()))
    with impatient_sim(dask.address, 1) as sim:
        status, errors = ending(sim)
    assert status == 1 and errors.count("\n") == 1
    assert f"has {found}" in errors and "Install the same opal there" in errors


@pytest.mark.long
def test_an_error_in_a_game_is_not_blamed_on_the_cluster(dask):
    dask.add_workers(1)
    with cluster.cluster(dask.address) as executor, pytest.raises(FileNotFoundError):
        executor.submit(os.stat, "missing").result()


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "carrier-pigeon://127.0.0.1:{}"])
def test_an_address_that_does_not_answer_gets_a_message(run, monkeypatch, form):
    monkeypatch.setattr(cluster, "ANSWER_WAIT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = form.format(silent.getsockname()[1])
        status, output, errors = run("compare", "classic", "classic", "--scheduler", address)
    assert (status, output) == (1, "") and f"no Dask scheduler answers at {address}." in errors
