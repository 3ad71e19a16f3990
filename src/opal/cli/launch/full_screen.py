"""Runs a screen in curses, and turns any way that it ends into an exit status."""

import sys
from argparse import Namespace
from collections.abc import Callable

from opal.cli.launch.screens import CRASHED, Screens
from opal.cli.messages import print_error
from opal.core.errors import OpalError
from opal.storage.files import home
from opal.terminal import loop
from opal.terminal.console import Console, open_console
from opal.terminal.signals import Interrupted
from opal.ui.config import Config, read_config


def load_config(options: Namespace) -> Config:
    """Reads config.toml, over which --ascii wins."""
    config = read_config(home() / "config.toml")
    return config._replace(ascii=config.ascii or options.ascii)


def run_screens(screens: Screens, config: Config) -> int:
    """Runs each screen of a command, and returns the command's exit status."""
    try:
        screen = next(screens)
        while True:
            status = run_full_screen(screen.activity, config, screen.seed, screen.finish)
            screen = screens.send(status)
    except StopIteration as end:
        return int(end.value)


def run_full_screen(
    screen: loop.Activity | Callable[[Console], object],
    config: Config,
    seed: str | None = None,
    finish: Callable[[bool], object] = lambda crashed: None,
) -> int:
    """Runs an activity, or a loop of the caller's own, and returns an exit status.

    `finish` is told whether it crashed. It runs before the terminal is restored, while signals are
    still held off.
    """
    try:
        with open_console(config.theme, mouse=config.mouse, ascii=config.ascii) as console:
            try:
                if isinstance(screen, loop.Activity):
                    loop.run(screen, console)
                else:
                    screen(console)
            finally:
                finish(isinstance(sys.exception(), Exception))
    except Interrupted as interruption:
        return 128 + interruption.signal
    except OpalError:
        raise
    except Exception:
        sys.excepthook(*sys.exc_info())
        ending = f", with seed: {seed}" if seed else "."
        print_error(f"that is a bug in opal. Please report it{ending}")
        return CRASHED
    return 0
