"""Limits on the bytes of each connection, whatever ssh messages they hold.

asyncssh reads all that a client sends at once, and queues without limit what a client won't read.
"""

import asyncio
import socket
import time
from collections.abc import Callable
from typing import cast

BYTES_A_SECOND = 16 * 1024  # About ten times what a key that is held down sends.
MOST_UNSENT = 256 * 1024  # Beyond what the system holds. More ends the connection.
_MOUTHFUL = 1024  # So that no one read keeps the others waiting.


class MeteredListener:
    """For asyncssh's `tunnel`, which is its one way to be given connections by other code."""

    def __init__(self, bound: socket.socket) -> None:
        self._socket = bound
        # Else the system would hold megabytes of a flood.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BYTES_A_SECOND)

    async def create_server(
        self, session_factory: Callable[[str, int], asyncio.Protocol], host: str, port: int
    ) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(
            lambda: _Meter(session_factory(host, port)), sock=self._socket
        )


class _Meter(asyncio.BufferedProtocol):
    def __init__(self, ssh: asyncio.Protocol) -> None:
        self._ssh = ssh
        self._buffer = memoryview(bytearray(_MOUTHFUL))
        self._paid_until = 0.0  # When, at the allowed rate, all that was read would have come.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MOST_UNSENT)
        self._ssh.connection_made(transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        now = time.monotonic()
        self._paid_until = max(now, self._paid_until) + nbytes / BYTES_A_SECOND
        if (early := self._paid_until - now - _MOUTHFUL / 2 / BYTES_A_SECOND) > 0:
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(early, self._transport.resume_reading)
        self._ssh.data_received(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        self._transport.abort()

    def eof_received(self) -> None:
        self._ssh.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._ssh.connection_lost(exc)
