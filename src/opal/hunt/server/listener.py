"""Accepts ssh connections, so that people can join a match with the client that they have."""

import asyncio
import contextlib
import socket
import time

import asyncssh

from opal.core.errors import OpalError, os_reason
from opal.hunt.match import Match
from opal.hunt.server.byte_limits import BYTES_PER_SECOND, metered
from opal.hunt.server.connection_limits import ConnectionLimiter
from opal.hunt.server.host_key import host_key
from opal.hunt.server.passwords import password_for
from opal.hunt.server.session import RemoteSession

MAX_WAITING = 32  # Connections that aren't playing. One more pushes out the oldest.
LOGIN_SECONDS = 60.0
FAREWELL_SECONDS = 0.1  # For the last words to be sent, when the server stops.
_MAX_GUESSES = 3
_KEEPALIVE_SECONDS = 5  # A client that misses three has vanished, or stopped reading.
_WINDOW = 2048  # Bytes of keys that a client may send ahead.
# Not ChaCha20, which asyncssh sets up afresh for each packet.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
# All but those whose big numbers would hold up the game while a client connects.
_KEY_EXCHANGES = "-diffie-hellman-*,rsa*"
_ACCEPT_SECONDS = 0.002  # Between connections, so that even refusing them can't hold up the game.
_TOO_FAST = b"Too many connections are being opened. Try again in a moment.\r\n"


def _allow_any_name() -> None:
    """Stops asyncssh from dropping a name that SASLprep forbids, such as one with an emoji.

    A name here is no account, and the match cleans it. asyncssh has no option for this; if it
    moves the function, this does nothing and such names are refused again.
    """
    vars(asyncssh.connection)["saslprep"] = str


class Server:
    """Serves a match over ssh. It binds at once, so that trouble is told before any screen."""

    def __init__(self, match: Match, host: str, port: int) -> None:
        self.match = match
        self.players: set[RemoteSession] = set()
        self.connections: set[_Connection] = set()
        self._key = host_key()
        self.fingerprint = self._key.get_fingerprint()
        try:
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            self._socket = socket.create_server(address[:2], family=family)
        except (OSError, UnicodeError) as error:
            reason = os_reason(error) if isinstance(error, OSError) else "bad name"
            message = f"can't listen on {host}:{port}: {reason.partition(' (')[0]}. Try another."
            raise OpalError(message) from error
        self.host, self.port = self._socket.getsockname()[:2]
        try:
            self.password = password_for(self.host)
        except OpalError:
            self._socket.close()
            raise
        self._socket.setblocking(False)
        # Else the system would hold megabytes of a flood.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BYTES_PER_SECOND)

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    async def start(self) -> None:
        _allow_any_name()
        self._options = asyncssh.SSHServerConnectionOptions(
            server_host_keys=[self._key],
            config=None,
            gss_host=None,
            kex_algs=_KEY_EXCHANGES,
            encryption_algs=_CIPHERS,
            compression_algs=["none"],
            agent_forwarding=False,
            line_editor=False,
            encoding=None,
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=_KEEPALIVE_SECONDS,
            window=_WINDOW,
            max_pktsize=_WINDOW,
        )
        self._tasks = {asyncio.create_task(self._accept())}

    async def _accept(self) -> None:
        limiter = ConnectionLimiter()
        while True:
            with contextlib.suppress(OSError):  # The client has gone, or files have run out.
                client, (address, *_) = await asyncio.get_running_loop().sock_accept(self._socket)
                if limiter.admit(address, time.monotonic()):
                    self._tasks.add(login := asyncio.create_task(self._log_in(client, address)))
                    login.add_done_callback(self._tasks.discard)
                else:
                    with client:
                        client.send(_TOO_FAST)
            await asyncio.sleep(_ACCEPT_SECONDS)

    async def _log_in(self, client: socket.socket, address: str) -> None:
        # A login that fails, in whatever way, is the client's affair and not the host's.
        with contextlib.suppress(Exception):
            await asyncssh.run_server(
                await metered(client),
                config=None,
                options=self._options,
                server_factory=lambda: _Connection(self, address),
            )

    def tick(self) -> None:
        for player in [*self.players]:
            player.read_keys()
        self.match.tick()
        # Drawing all before sending any is faster: sending hands the processor to other work.
        for player, changes in [(player, player.draw()) for player in self.players]:
            player.send(changes)
        for connection in [*self.connections]:
            if connection.playing:
                connection.idle_since = time.monotonic()
            elif time.monotonic() - connection.idle_since > LOGIN_SECONDS:
                connection.drop()

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        for player in [*self.players]:
            player.dismiss("The host has ended the game.")
        await asyncio.sleep(FAREWELL_SECONDS)
        self._socket.close()


class _Connection(asyncssh.SSHServer):
    """One client. asyncssh refuses every kind of forwarding, since nothing here allows it."""

    def __init__(self, server: Server, address: str) -> None:
        self.session: RemoteSession | None = None
        self._server = server
        self._address = address
        self._guesses = 0
        self.idle_since = time.monotonic()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._server.connections.add(self)
        waiting = [each for each in self._server.connections if not each.playing]
        if len(waiting) > MAX_WAITING:
            min(waiting, key=lambda each: each.idle_since).drop()

    @property
    def playing(self) -> bool:
        return bool(self.session and self.session.seat)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)

    def drop(self) -> None:
        self.connection_lost(None)
        self._connection.abort()

    def begin_auth(self, username: str) -> bool:
        return self._server.password is not None

    def password_auth_supported(self) -> bool:
        return self._guesses < _MAX_GUESSES

    async def validate_password(self, username: str, password: str) -> bool:
        self._guesses += 1
        wanted = self._server.password
        return wanted is None or await wanted.check(self._address, password)

    def session_requested(self) -> RemoteSession | bool:
        if self.session:
            return False
        self.session = RemoteSession(self._server.match, self._server.players)
        return self.session
