"""`opal sim --plot` either draws, or says why not before any game is played."""

import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement

from tests.support.scenes import npc_entry, npc_file
from tests.support.sizes import sampled

UNREAD = """
import os, sys
reader, writer = os.pipe()
os.close(reader)
sys.stdout = open(writer, "w", buffering=1)
"""


@pytest.fixture
def plot(fork):
    def plot(name="killer", path="chart.svg", **settings):
        killer = npc_entry("k", f"NAME {name}; DAM 1000; HP 1000; ABIL TELE SMART")
        Path("npcs").write_text(npc_file(killer), encoding="utf-8")
        return fork("sim", "--games=1", "--npc-desc=npcs", f"--plot={path}", **settings).result()

    return plot


def svg():
    assert ElementTree.parse("chart.svg").getroot().tag.endswith("svg")
    return Path("chart.svg").read_text(encoding="utf-8")


def refusal(result):
    status, output, errors = result
    assert (status, output) == (1, "") and "Traceback" not in errors
    return errors.splitlines()[-1]


@pytest.mark.long
def test_it_needs_no_latex_and_no_backend(plot):
    Path("matplotlibrc").write_text("text.usetex: True\naxes.facecolor: 123456")
    assert plot("100% a_b", MPLBACKEND="stale")[0] == 0
    assert "100% a_b" in svg() and "#123456" in svg()


@pytest.mark.parametrize("fonts", sampled(["path", "none"]))
def test_any_name_gives_an_svg_that_is_xml_though_nobody_reads_the_report(plot, fonts):
    Path("matplotlibrc").write_text(f"svg.fonttype: {fonts}")
    assert plot("imp\uffff\ufffe --> <&", prelude=UNREAD) == (0, "", "")
    assert "imp\ufffd\ufffd" in svg()


@pytest.mark.parametrize("settings", [b"savefig.dpi: -1", b"\xff\xfe"])
def test_unusable_settings_are_found_first(plot, settings):
    Path("matplotlibrc").write_bytes(settings)
    assert refusal(plot(path="chart.png")).endswith("check your matplotlibrc")


def test_a_matplotlib_that_cannot_load_is_found_first(plot):
    Path("matplotlib.py").write_text('raise ImportError("numpy.core.multiarray failed to import")')
    complaint = refusal(plot(prelude="import sys; sys.path.insert(0, '.')"))
    assert "multiarray failed to import" in complaint and complaint.endswith('".[plot]"')


def test_a_folder_in_the_way_is_found_first(plot):
    Path("chart.svg").mkdir()
    assert refusal(plot()) == "opal: can't write chart.svg: it is not an ordinary file"


def test_no_matplotlib_is_allowed_that_installs_beside_a_numpy_it_cannot_use():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    for extra in ("plot", "dev"):
        needs = map(Requirement, project["optional-dependencies"][extra])
        (versions,) = (need.specifier for need in needs if need.name == "matplotlib")
        assert "3.7.2" not in versions and "3.7.3" in versions
