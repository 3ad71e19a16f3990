import pytest


@pytest.fixture(autouse=True)
def shared_font_list(tmp_path_factory, monkeypatch):
    """Or matplotlib would search the system for fonts again in each test's new home."""
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path_factory.getbasetemp() / "matplotlib"))
