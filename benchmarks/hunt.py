"""The Hunt server with sixteen players who join over loopback and press keys for five minutes."""

import asyncio
import multiprocessing
import random
import time
import warnings
from array import array
from collections import Counter

from benchmarks.measuring import percentile, report, resident_megabytes
from opal.hunt.match import MOST_PLAYERS, Match, keep_time

with warnings.catch_warnings(action="ignore"):
    import asyncssh

    from opal.hunt.server import Server

SECONDS = 300
WARM_UP = 60  # Caches fill as the players learn the maze.


async def player(port: int, number: int) -> None:
    chance = random.Random(number)
    options = {"username": f"p{number}", "known_hosts": None, "client_keys": None, "config": None}
    async with asyncssh.connect("127.0.0.1", port, **options) as connection:
        channel, _ = await connection.create_session(
            asyncssh.SSHClientSession, term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        while not channel.is_closing():
            channel.write(chance.choice("hjkl" * 4 + "HJKLfffFcs").encode())
            await asyncio.sleep(0.1)


def players(port: int) -> None:
    async def together() -> None:
        await asyncio.gather(*(player(port, number) for number in range(MOST_PLAYERS)))

    asyncio.run(together())


async def measure() -> None:
    server = Server(Match("moss", bots=0), "127.0.0.1", 0)
    await server.start()
    crowd = multiprocessing.get_context("spawn").Process(
        target=players, args=[server.port], daemon=True
    )
    crowd.start()
    await keep_time(
        lambda: server.tick() or (len(server.players) < MOST_PLAYERS and crowd.is_alive())
    )
    ticks, memory, start = array("d"), [], time.perf_counter()

    lags: Counter[int] = Counter()

    def tick() -> bool:
        before = time.perf_counter()
        server.tick()
        ticks.append(1000 * (time.perf_counter() - before))
        now = server.match.arena.tick
        lags.update(now - player.shown_at for player in server.players)
        if not memory and before - start > WARM_UP:
            memory.append(resident_megabytes())
        return before - start < SECONDS

    await keep_time(tick)
    rate, grown = len(ticks) / (time.perf_counter() - start), resident_megabytes()
    assert len(server.players) == MOST_PLAYERS
    await server.stop()
    worst = percentile(ticks, 0.99)
    report("ticks a second", f"{rate:.2f}", "25", rate > 24.9)
    report(
        "a tick",
        f"median {percentile(ticks, 0.5):.1f} ms, 99th percentile {worst:.1f}",
        "under 10",
        worst < 10,
    )
    report(
        "screens",
        f"{lags[0] / lags.total():.1%} up to date after a tick, at worst {max(lags)} behind",
    )
    measured = f"{memory[0]:.1f} MB after one minute, {grown:.1f} after five"
    report("memory", measured, "flat, so within 2 MB", grown - memory[0] < 2)


def main() -> None:
    asyncio.run(measure())
