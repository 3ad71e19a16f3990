"""Fixtures for the tests of an exported page: a static host, a small game on it, and Chromium."""

import contextlib
from pathlib import Path
from typing import NamedTuple

import pytest

from opal.cli import main
from tests.support.browser import (
    DESKTOP,
    RUNTIME,
    WARREN,
    Tab,
    forget_games,
    launch_options,
    serving,
)


class Host(NamedTuple):
    """A web server, and the folder that it serves."""

    folder: Path
    origin: str

    def url(self, name):
        return f"{self.origin}/games/{name}/"

    def export(self, pack, name, *options, runtime=("--runtime", RUNTIME)):
        """Exports a pack to a sub-folder, and returns its address."""
        arguments = ["export", pack, "-o", self.folder / "games" / name, *runtime, *options]
        assert main([*map(str, arguments)]) == 0
        return self.url(name)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    with serving(folder) as origin:
        yield Host(folder, origin)


@pytest.fixture(scope="session")
def warren(host, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPAL_HOME", str(tmp_path_factory.mktemp("home")))
        return host.export(WARREN, "warren")


@pytest.fixture(scope="session")
def launch(tmp_path_factory):
    """Starts a Chromium with a profile on the disk, which is a new one unless it is given."""
    from playwright.sync_api import sync_playwright  # No other tests need it.

    with sync_playwright() as playwright:

        def launch(profile=None, **settings):
            profile = profile or tmp_path_factory.mktemp("profile")
            options = launch_options() | (settings or DESKTOP)
            context = playwright.chromium.launch_persistent_context(profile, **options)
            return contextlib.closing(context)

        yield launch


@pytest.fixture(scope="session")
def desktop(launch):
    with launch() as context:
        yield context


@pytest.fixture
def new_tab(desktop, host):
    """Opens tabs in a browser that has no games, though it keeps its bytecode between tests."""
    tabs = []

    def new_tab(url=None):
        tabs.append(Tab(desktop))
        return tabs[-1].go(url) if url else tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.page.close()
    forget_games(desktop, host.origin)
    assert [error for tab in tabs for error in tab.errors] == []
