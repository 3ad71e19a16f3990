"""Limits on the bytes of each connection, whatever ssh messages they hold.

asyncssh reads all that a client sends at once, and queues without limit what a client won't read.
So it is given one end of a socket pair, and a meter passes bytes between the other and the client.
"""

import asyncio
import socket
import time
from typing import cast

BYTES_PER_SECOND = 16 * 1024  # About ten times what a key that is held down sends.
MAX_UNSENT = 256 * 1024  # Beyond what the system holds. More ends the connection.
_READ_SIZE = 1024  # So that no one read keeps the others waiting.


async def metered(client: socket.socket) -> socket.socket:
    """Takes over a client's socket, and returns one to use in its place. They close together."""
    loop, relay = asyncio.get_running_loop(), _Relay()
    # Without this, a frame would wait for the client to acknowledge the one before.
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    ours, theirs = socket.socketpair()
    try:
        inner, _ = await loop.connect_accepted_socket(lambda: relay, ours)
        relay.client, _ = await loop.connect_accepted_socket(lambda: _Meter(inner), client)
    except BaseException:
        theirs.close()
        raise
    return theirs


class _Relay(asyncio.Protocol):
    """Passes on to the client whatever the server writes."""

    client: asyncio.Transport | None = None

    def data_received(self, data: bytes) -> None:
        if self.client and not self.client.is_closing():
            self.client.write(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if self.client:
            self.client.abort()  # To close it would be to wait for a client that may never read.


class _Meter(asyncio.BufferedProtocol):
    """Passes on to the server whatever the client writes, no faster than the limit."""

    def __init__(self, server: asyncio.Transport) -> None:
        self._server = server
        self._buffer = memoryview(bytearray(_READ_SIZE))
        self._paid_until = 0.0  # When, at the allowed rate, all that was read would have come.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_UNSENT)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        now = time.monotonic()
        self._paid_until = max(now, self._paid_until) + nbytes / BYTES_PER_SECOND
        if (early := self._paid_until - now - _READ_SIZE / 2 / BYTES_PER_SECOND) > 0:
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(early, self._transport.resume_reading)
        self._server.write(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.abort()
