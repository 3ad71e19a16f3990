"""`opal hunt`: the maze game, against bots or served over ssh."""

import argparse
import asyncio
import contextlib
import getpass
import signal
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from opal.cli.launch.full_screen import load_config, run_full_screen
from opal.cli.messages import say
from opal.cli.optional_libraries import require_extra
from opal.cli.options import Parser, seed_of, whole_number
from opal.hunt.clock import keep_time
from opal.hunt.match import MAX_PLAYERS, Match
from opal.hunt.rounds import RoundGoal
from opal.hunt.seat import Seat
from opal.terminal import signals
from opal.terminal.console import Console, check_terminal

if TYPE_CHECKING:
    from opal.hunt.server.listener import Server

_DEFAULT_BOTS = 3


def _address(word: str) -> tuple[str, int]:
    host, _, port = word.rpartition(":")
    try:
        return host.strip("[]") or "127.0.0.1", whole_number(0, 65535)(port)
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(f"{word} doesn't end in a port from 0 to 65535") from None


def main(arguments: list[str]) -> int:
    parser = Parser.of("hunt", "--serve 2222")
    help = f"default: {_DEFAULT_BOTS}, or none with --headless"
    parser.add_argument("--bots", type=whole_number(0, MAX_PLAYERS - 1), metavar="N", help=help)
    help = "let others join with: ssh -p PORT NAME@HOST (default HOST: 127.0.0.1)"
    parser.add_argument("--serve", type=_address, metavar="[HOST:]PORT", help=help)
    parser.add_argument("--headless", action="store_true", help="with --serve: only serve")
    for name, maximum, ends in (("minutes", 600, "after so long"), ("kills", 1000, "at so many")):
        help = f"end each round {ends} (default: never)"
        parser.add_argument(f"--{name}", type=whole_number(1, maximum), metavar="N", help=help)
    parser.add_seed()
    parser.add_ascii()
    options = parser.parse_args(arguments)
    if options.headless and not options.serve:
        parser.error("--headless needs --serve")

    seed = seed_of(options)
    default_bots = 0 if options.headless else _DEFAULT_BOTS
    goal = RoundGoal(options.minutes, options.kills)
    match = Match(seed, default_bots if options.bots is None else options.bots, goal)
    if options.headless:
        match.log = _log
        return _serve_only(_make_server(match, *options.serve))

    config = load_config(options)._replace(mouse=False)
    check_terminal()
    server = _make_server(match, *options.serve) if options.serve else None
    seat = match.seat(_user_name())
    assert seat, "there are fewer bots than places"
    if server:
        seat.others = lambda: len(match.seats) - 1
        listening, fingerprint, *password = _announcement(server)
        seat.footer = "  ".join([listening, *password, "? help"])
        wrappable = fingerprint.replace(":", ": ")  # The space lets the long key wrap whole.
        seat.notes = ["", "If you leave, the game ends for everyone.", wrappable]
        say(listening, fingerprint, *password)
    status = run_full_screen(partial(_play, match, seat, server), config, seed)
    say(*match.standings.table(), f"seed: {seed}")
    return status


def _log(*lines: str) -> None:
    say(*(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}" for line in lines if line))


def _user_name() -> str:
    with contextlib.suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return ""


def _make_server(match: Match, host: str, port: int) -> "Server":
    require_extra("--serve", "asyncssh", "hunt")
    with warnings.catch_warnings(action="ignore"):  # About old ciphers that it merely mentions.
        from opal.hunt.server.listener import Server

    return Server(match, host, port)


def _announcement(server: "Server") -> list[str]:
    lines = [f"listening on {server.address}", f"host key {server.fingerprint}"]
    if password := server.password:
        lines.append(f"password: {password.words}" if password.invented else "password needed")
    return lines


async def _tick_until_done(server: "Server | None", tick: Callable[[], bool]) -> None:
    if server:
        await server.start()
    try:
        await keep_time(tick)
    finally:
        if server:
            await server.stop()


def _play(match: Match, seat: Seat, server: "Server | None", console: Console) -> None:
    def tick() -> bool:
        while key := console.key(0):
            seat.press(key)
        (server or match).tick()
        if frame := seat.frame(console.size):
            console.paint(frame)
        return not seat.leaving

    asyncio.run(_tick_until_done(server, tick))


def _serve_only(server: "Server") -> int:
    stops: list[int] = []
    for number in {signal.SIGINT, signal.SIGTERM, *signals.stop_signals()}:
        signal.signal(number, lambda number, _: stops.append(number))

    def tick() -> bool:
        server.tick()
        return not stops

    say(*_announcement(server))
    asyncio.run(_tick_until_done(server, tick))
    return 0
