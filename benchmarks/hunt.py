"""The Hunt server with sixteen players who join over loopback and press keys for five minutes.

A tick is all of the keys, the rules, the drawing of every screen, and the sending.
"""

import asyncio
import multiprocessing
import random
import time
import warnings
from array import array

from benchmarks.measuring import percentile, report, resident_megabytes
from opal.hunt.clock import keep_time
from opal.hunt.match import MAX_PLAYERS, Match

with warnings.catch_warnings(action="ignore"):
    import asyncssh

    from opal.hunt.server.listener import Server

SECONDS = 300
WARM_UP = 60  # Caches fill as the players learn the maze.
SIZES = ((80, 24), (120, 40))


async def player(port: int, number: int) -> None:
    chance = random.Random(number)
    options = {"username": f"p{number}", "known_hosts": None, "client_keys": None, "config": None}
    async with asyncssh.connect("127.0.0.1", port, **options) as connection:
        channel, _ = await connection.create_session(
            asyncssh.SSHClientSession,
            term_type="xterm-256color",
            term_size=SIZES[number % len(SIZES)],
            encoding=None,
        )
        while not channel.is_closing():
            channel.write(chance.choice("hjkl" * 4 + "HJKLfffFcs").encode())
            await asyncio.sleep(0.1)


def players(port: int) -> None:
    async def together() -> None:
        await asyncio.gather(*(player(port, number) for number in range(MAX_PLAYERS)))

    asyncio.run(together())


async def measure() -> None:
    server = Server(Match("moss", bots=0), "127.0.0.1", 0)
    await server.start()
    crowd = multiprocessing.get_context("spawn").Process(
        target=players, args=[server.port], daemon=True
    )
    crowd.start()
    await keep_time(
        lambda: server.tick() or (len(server.players) < MAX_PLAYERS and crowd.is_alive())
    )
    ticks, memory, start = array("d"), [], time.perf_counter()

    def tick() -> bool:
        before = time.perf_counter()
        server.tick()
        ticks.append(1000 * (time.perf_counter() - before))
        if not memory and before - start > WARM_UP:
            memory.append(resident_megabytes())
        return before - start < SECONDS

    await keep_time(tick)
    rate, grown = len(ticks) / (time.perf_counter() - start), resident_megabytes()
    assert len(server.players) == MAX_PLAYERS
    await server.stop()
    report("ticks a second", f"{rate:.2f}", "25", rate > 24.9)
    worst = percentile(ticks, 0.99)
    measured = f"median {percentile(ticks, 0.5):.1f} ms, 99th percentile {worst:.1f}"
    report("a tick", measured, "under 10", worst < 10)
    measured = f"{memory[0]:.1f} MB after {WARM_UP} s, {grown:.1f} after {SECONDS}"
    report("memory", measured, "flat, so within 2 MB", grown - memory[0] < 2)


def main() -> None:
    asyncio.run(measure())
