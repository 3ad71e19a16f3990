"""Fixtures for the tests of the command line."""

import pytest

from opal.engine.generation import floors
from tests.support.readings import pack
from tests.support.scenes import entry, npc_entry, npc_file


@pytest.fixture(autouse=True)
def shared_font_list(tmp_path_factory, monkeypatch):
    """Or matplotlib would search the system for fonts again in each test's new home."""
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path_factory.getbasetemp() / "matplotlib"))


@pytest.fixture
def broken(tmp_path):
    text = npc_file(npc_entry("a", "ABIL BOSS; DEPTH 1"), npc_entry("b", "HP lots"))
    (tmp_path / "broken").write_text(text)
    return "broken"


@pytest.fixture
def few_attempts(monkeypatch):
    """These floors fail at every attempt, or at none."""
    monkeypatch.setattr(floors, "MAX_ATTEMPTS", 4)


@pytest.fixture
def crew():
    players = entry("PLAYER", "cook", "HP 11"), entry("PLAYER", "Deck hand", "HP 22")
    killer = npc_entry("k", "ABIL BOSS TELE SMART; DAM 99; DEPTH 1")
    return pack("crew", entry("GAME", "Crew"), *players, killer)
