"""Runs Hunt's ticks in real time, which the rules know nothing of."""

import asyncio
import time
from collections.abc import Callable

from opal.hunt.arena import TICKS_PER_SECOND


async def keep_time(tick: Callable[[], bool]) -> None:
    """Calls `tick` 25 times a second until it returns False. Time lost in a stall stays lost."""
    due = time.monotonic()
    while tick():
        due = max(due + 1 / TICKS_PER_SECOND, time.monotonic() - 1 / TICKS_PER_SECOND)
        await asyncio.sleep(max(0.001, due - time.monotonic()))
