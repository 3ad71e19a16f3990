"""Runs the replay of a journal, and the practice game that its viewer may ask for."""

from pathlib import Path
from typing import NamedTuple

from opal.cli.launch.game_runner import GameRunner
from opal.cli.launch.screens import FullScreen, Screens
from opal.storage.journal import history
from opal.storage.journal.screens import ScreenUpdate, game_name, screen_updates
from opal.ui.replay_viewer import ReplayViewer


class Recording(NamedTuple):
    """A journal's path, the name of its game, and its screens."""

    path: Path
    title: str
    updates: list[ScreenUpdate]


def read_recording(path: Path) -> Recording:
    """Reads the screens of a journal. Raises SaveError."""
    with history.open_journal(path) as contents:
        return Recording(path, game_name(contents), screen_updates(contents))


def run_replay(recording: Recording, runner: GameRunner) -> Screens:
    """Plays a recording back, and has `runner` play on from where the viewer takes over."""
    viewer = ReplayViewer(recording.updates, recording.title)
    status = yield FullScreen(viewer)
    if status or (turn := viewer.taken_over_at) is None:
        return status
    game = history.game_at(recording.path, turn)
    notice = f"Turn {turn} can't be had again, so this is turn {game.view.turn}."
    return (yield from runner.practise(game, [notice] if abs(game.view.turn - turn) > 1 else []))
