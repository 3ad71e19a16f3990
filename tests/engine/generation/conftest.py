"""Fixtures for the tests of floor generation."""

import pytest

from opal.engine.generation import floors


@pytest.fixture
def few_attempts(monkeypatch):
    """Has the generator give up soon, for a floor that fails in the same way at every attempt."""
    monkeypatch.setattr(floors, "MAX_ATTEMPTS", 2)
