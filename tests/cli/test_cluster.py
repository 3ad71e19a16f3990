"""`--scheduler`, on a cluster that is started as the guide says, on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import distributed
import pytest

import opal
from opal.sim import cluster
from tests.support.processes import eventually
from tests.support.terminal import OPAL

DASK = sys.executable, "-m", "dask"
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Cluster:
    """Its processes work in a folder of their own, where there is no pack."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self._start("scheduler", "--port", "0", "--scheduler-file", "address")
        self.client = distributed.Client(scheduler_file=folder / "address", set_as_default=False)
        self.address = self.client.scheduler.address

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
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def dask(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.close()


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
def test_no_worker_and_then_one_with_another_opal_each_get_a_message(run, dask, monkeypatch):
    line = "sim", "--pack=classic", "--games=1", "--scheduler", dask.address
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "WORKER_WAIT", 0)
        status, output, errors = run(*line)
    assert (status, output) == (1, "") and f"dask worker {dask.address}" in errors

    shutil.copytree(Path(opal.__file__).parent, "other/opal")
    with Path("other/opal/sim/bot.py").open("a") as file:
        file.write("PATIENCE = 0\n")
    dask.add_workers(1, PYTHONPATH=str(Path("other").resolve()))
    status, output, errors = run(*line)
    assert (status, output) == (1, "") and "Install the same opal there" in errors


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "carrier-pigeon://127.0.0.1:{}"])
def test_an_address_that_does_not_answer_gets_a_message(run, monkeypatch, form):
    monkeypatch.setattr(cluster, "ANSWER_WAIT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = form.format(silent.getsockname()[1])
        status, output, errors = run("compare", "classic", "classic", "--scheduler", address)
    assert (status, output) == (1, "") and f"no Dask scheduler answers at {address}." in errors
