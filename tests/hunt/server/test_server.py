"""The real server, on a free loopback port. The tests drive its clock, so none is timed."""

import asyncio
import contextlib
import functools
import re
import shutil
import stat
from socket import SO_RCVBUF, SO_SNDBUF, SOL_SOCKET

import asyncssh
import pyte
import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.hunt.match import Match
from opal.hunt.server import byte_limits, connection_limits, listener, passwords
from opal.hunt.server.listener import Server
from opal.hunt.server.passwords import password_for

HEBREW = "דן" + "1"  # SASLprep forbids a digit at the end of right-to-left text.
SSH = ("-F", "/dev/null", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null")
NEEDS_OPENSSH = pytest.mark.skipif(
    not shutil.which("ssh"), reason="OpenSSH's client is not installed"
)


@pytest.fixture(autouse=True)
def no_password(monkeypatch):
    monkeypatch.delenv("OPAL_HUNT_PASSWORD", raising=False)
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """At the usual rate, each login takes a quarter of a second."""
    monkeypatch.setattr(listener, "FAREWELL_SECONDS", 0)
    monkeypatch.setattr(byte_limits, "BYTES_PER_SECOND", 2**24)


def served(test):
    """Runs a coroutine as a test."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), 120))

    return run


class Client(asyncssh.SSHClientSession):
    def __init__(self):
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.received = self._undrawn = b""
        self._text = ""

    def data_received(self, data, datatype):
        self.received += data
        self._undrawn += data

    def shows(self, text):
        if self._undrawn:  # pyte is slow, and most clients are never looked at.
            self.stream.feed(self._undrawn)
            self._text, self._undrawn = "\n".join(self.screen.display), b""
        return text in self._text


class Host:
    def __init__(self):
        self.server = Server(Match("1", bots=0), "127.0.0.1", 0)
        self.arena = self.server.match.arena

    async def __aenter__(self):
        await self.server.start()
        return self

    async def __aexit__(self, *_):
        await self.server.stop()

    def connect(self, name="ann", **options):
        options |= {"username": name, "known_hosts": None, "client_keys": None, "config": None}
        return asyncssh.connect("127.0.0.1", self.server.port, **options)

    async def join(self, name, term_type="xterm", password=None, **options):
        connection = await self.connect(name, password=password)
        channel, client = await connection.create_session(
            Client, term_type=term_type, term_size=(80, 24), encoding=None, **options
        )
        client.channel, client.connection = channel, connection
        return client

    async def until(self, condition):
        while not condition():
            self.server.tick()
            await asyncio.sleep(0.002)

    async def while_ticking(self, call, *arguments):
        """Makes a call that blocks, such as a wait for a terminal."""
        result = asyncio.ensure_future(asyncio.to_thread(call, *arguments))
        await self.until(result.done)
        return result.result()

    async def ticks(self, count):
        goal = self.arena.tick + count
        await self.until(lambda: self.arena.tick >= goal)


@served
async def test_two_clients_see_each_other_and_one_kills_the_other():
    async with Host() as host:
        ann, bob = await host.join("ann"), await host.join("bob")
        await host.until(lambda: ann.shows("bob enters") and bob.shows("ann"))
        floor = host.arena.maze.inside & ~host.arena.walls
        left = grid.first(grid.placements(grid.box(0, 0, 3, 1), floor))
        for name, cell in (("ann", left), ("bob", left + 2)):
            host.arena.hunters[name].cell, host.arena.hunters[name].facing = cell, Direction.SOUTH
        host.arena.pickups[:] = grid.members(floor)[-2:]
        ann.channel.write(b"L")
        await host.until(lambda: ann.shows("> v") and bob.shows("> v"))
        ann.channel.write(b"ff")
        await host.until(lambda: ann.shows("ann shot bob") and bob.shows("ann shot bob"))
        assert bob.shows("You are dead") and bob.shows("-1.0  bob (you)")
        assert ann.shows("1.0  ann (you)")
        bob.channel.write(b"q")
        await host.until(lambda: ann.shows("bob leaves") and bob.channel.get_exit_status() == 0)
        parting = bob.received.partition(b"\x1b[?1049l")[2]
        assert parting == b"   1.0  ann\r\n  -1.0  bob\r\nYou leave the maze.\r\n"


def test_only_loopback_goes_without_a_password(monkeypatch):
    assert password_for("127.0.0.1") is password_for("::1") is None
    one, other = password_for("0.0.0.0").words, password_for("::").words
    assert one != other and len(one) >= 12
    monkeypatch.setenv("OPAL_HUNT_PASSWORD", "sesame")
    assert password_for("127.0.0.1").words == password_for("0.0.0.0").words == "sesame"


@served
async def test_a_wrong_password_is_refused_and_holds_up_the_next_guess(monkeypatch):
    monkeypatch.setenv("OPAL_HUNT_PASSWORD", "sesame")
    monkeypatch.setattr(passwords, "GUESS_SECONDS", 0.05)
    async with Host() as host:
        for password in (None, "wrong"):
            with pytest.raises(asyncssh.PermissionDenied):
                await host.connect(password=password)
        ann = await host.join("ann", password="sesame")
        await host.until(lambda: ann.shows("Health 10"))

        monkeypatch.setattr(passwords, "GUESS_SECONDS", 1000)
        wrong, right, elsewhere = (
            asyncio.ensure_future(host.server.password.check(*attempt))
            for attempt in (("one", "wrong"), ("one", "sesame"), ("other", "sesame"))
        )
        assert await elsewhere and not wrong.done() and not right.done()


@pytest.mark.parametrize("words", ["nº1secret", "cafe\u0301", "two\xa0words", "soft\xadly"])
@pytest.mark.parametrize("way", ["password", "keyboard-interactive"])
@served
async def test_a_password_that_ssh_normalises_is_accepted(monkeypatch, words, way):
    monkeypatch.setenv("OPAL_HUNT_PASSWORD", words)
    monkeypatch.setattr(passwords, "GUESS_SECONDS", 0)
    async with Host() as host, host.connect(password=words, preferred_auth=way):
        assert len(host.server.connections) == 1
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect(password=f"{words}s", preferred_auth=way)


@pytest.mark.parametrize("words", ["open😀", HEBREW, "tab\t", "\xad", "\udcff"], ids=ascii)
def test_a_password_that_could_never_be_given_is_refused_at_the_start(monkeypatch, words):
    monkeypatch.setenv("OPAL_HUNT_PASSWORD", words)
    with pytest.raises(opal.OpalError, match=r"OPAL_HUNT_PASSWORD has .* Choose another"):
        Server(Match("1", 0), "127.0.0.1", 0)


@served
async def test_connections_that_come_too_fast_are_told_so_and_players_play_on(monkeypatch):
    monkeypatch.setattr(connection_limits, "FROM_ONE_ADDRESS", connection_limits.RateLimit(4, 1e-6))
    async with Host() as host:
        ann, greetings = await host.join("ann"), []
        for _ in range(6):
            reader, writer = await asyncio.open_connection("127.0.0.1", host.server.port)
            greetings.append((await reader.readline())[:8])
            writer.close()
        assert greetings == [b"SSH-2.0-"] * 3 + [b"Too many"] * 3
        ann.channel.write(b"c")
        await host.until(lambda: ann.shows("Cloak on") and len(host.server.connections) == 1)


def test_each_address_has_a_rate_of_connections_and_so_have_all_together():
    limiter = connection_limits.ConnectionLimiter()
    assert sum(limiter.admit("one", 100) for _ in range(1000)) == 64
    assert sum(limiter.admit("one", 101) for _ in range(1000)) == 4
    assert limiter.admit("other", 101)
    assert sum(limiter.admit(str(number), 200) for number in range(1000)) == 128
    assert sum(limiter.admit(str(number), 201) for number in range(1000)) == 16
    assert len(limiter._by_address) == 16


def test_the_host_key_is_made_once_for_its_owner_only(start, home):
    terminal = start("hunt", "--serve", "0", "--headless")
    shown = re.search(r"SHA256:\S+", terminal.wait_for("listening on 127.0.0.1:", "SHA256:").text)
    assert terminal.finish("\x03") == 0
    key = home / "hunt_host_key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert shown[0] == asyncssh.read_private_key(key).get_fingerprint() == Host().server.fingerprint


@served
async def test_a_connection_gets_the_game_and_nothing_else(tmp_path):
    listening = await asyncio.start_unix_server(lambda *_: None, "there")
    async with Host() as host, listening:
        own = ("127.0.0.1", host.server.port)
        for request in (
            lambda connection: connection.create_session(Client, "echo hello"),
            lambda connection: connection.start_sftp_client(),
            lambda connection: connection.open_connection(*own),
            lambda connection: connection.open_unix_connection("there"),
            lambda connection: connection.forward_remote_port("127.0.0.1", 0, *own),
            lambda connection: connection.forward_remote_path(*[str(tmp_path / "socket")] * 2),
        ):
            async with host.connect() as connection:
                with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                    await request(connection)
        blind = await host.join("ann", term_type=None)
        await host.until(lambda: blind.channel.get_exit_status() == 1 and blind.received)
        assert b"ssh -t" in blind.received and not host.arena.hunters


@served
async def test_the_seventeenth_player_is_told_that_the_arena_is_full():
    async with Host() as host:
        clients = [await host.join("ann") for _ in range(17)]
        await host.until(
            lambda: clients[16].shows("The arena is full") and clients[0].shows("ann16")
        )
        assert len(host.arena.hunters) == 16


@served
async def test_connections_that_do_not_log_in_are_limited_in_number_and_time(monkeypatch):
    async with Host() as host:
        ann = await host.join("ann")
        await host.until(lambda: ann.shows("Health"))
        idlers = []
        for _ in range(listener.MAX_WAITING + 1):
            idlers.append(await asyncio.open_connection("127.0.0.1", host.server.port))
            await idlers[-1][0].readline()
        with contextlib.suppress(ConnectionResetError):
            await idlers[0][0].read()
        assert len(host.server.connections) == 1 + listener.MAX_WAITING
        monkeypatch.setattr(listener, "LOGIN_SECONDS", 0)
        await host.until(lambda: len(host.server.connections) == 1)
        assert [*host.arena.hunters] == ["ann"]


@served
async def test_a_hostile_name_never_reaches_another_screen():
    async with Host() as host:
        ann = await host.join("ann")
        await host.join("%s{0}" + "W" * 200)
        await host.join("\x1b]0;x\x07\x9b2J")
        await host.until(lambda: ann.shows("]0;x2J enters") and ann.shows("%s{0}WWWW enters"))
        assert b"\x1b]" not in ann.received and b"\x07" not in ann.received


@served
async def test_a_flood_of_keys_stays_with_the_client():
    async with Host() as host:
        ann, flooder = await host.join("ann"), await host.join("bob")
        flooder.channel.write(b"hl" * 1_000_000)
        (remote,) = (each for each in host.server.players if each.seat.name == "bob")
        ann.channel.write(b"c")
        await host.until(lambda: ann.shows("Cloak on") and host.arena.tick > 200)
        assert flooder.channel.get_write_buffer_size() > 1_900_000 and len(remote._typed) < 5000
        assert len(host.server.match.seats["bob"].orders) <= 8


@served
async def test_a_client_that_stops_reading_is_sent_no_more_and_then_catches_up():
    async with Host() as host:
        ann, sleeper = await host.join("ann"), await host.join("bob", window=1024)
        sleeper.channel.pause_reading()
        (remote,) = (each for each in host.server.players if each.seat.name == "bob")
        for _ in range(150):
            remote.terminal_size_changed(80, 24, 0, 0)  # This asks for the whole screen again.
            host.server.tick()
        assert 16_000 < remote._channel.get_write_buffer_size() < 20_000
        ann.channel.write(b"c")
        sleeper.channel.write(b"s")
        sleeper.channel.resume_reading()
        await host.until(lambda: ann.shows("Cloak on") and sleeper.shows("Scan on"))


@served
async def test_nonsense_sizes_and_vanishing_harm_nobody():
    async with Host() as host:
        ann, odd, gone = [await host.join(name) for name in ("ann", "odd", "gone")]
        for size, sign in (
            ((2**32 - 1, 2**32 - 1), b";114H"),
            ((1, 1), b"\x1b[1;1H\x1b[0mT"),
            ((0, 0), b"Ammo"),
        ):
            await host.until(lambda: odd.received)
            odd.received = b""
            odd.channel.change_terminal_size(*size)
            await host.until(lambda sign=sign: sign in odd.received)
        gone.connection.abort()
        await host.until(lambda: ann.shows("gone leaves"))


@served
async def test_a_flood_of_any_other_message_is_read_no_faster_than_the_limit(monkeypatch):
    async with Host() as host:
        ann, flooder = await host.join("ann"), await host.join("bob")
        await host.until(lambda: flooder.shows("Health"))
        sizes = []
        (remote,) = (each for each in host.server.players if each.seat.name == "bob")
        monkeypatch.setattr(remote, "terminal_size_changed", lambda *size: sizes.append(size))
        monkeypatch.setattr(byte_limits, "BYTES_PER_SECOND", 1)
        for width in range(2000):
            flooder.channel.change_terminal_size(width, 24)
        ann.channel.write(b"c")
        await host.until(lambda: ann.shows("Cloak on") and sizes and host.arena.tick > 100)
        assert len(sizes) < 30


@served
async def test_a_client_that_asks_for_frames_and_never_takes_them_is_dropped(monkeypatch):
    monkeypatch.setattr(byte_limits, "MAX_UNSENT", 10_000)
    monkeypatch.setattr(byte_limits, "BYTES_PER_SECOND", 10**6)
    monkeypatch.setattr(listener, "_KEEPALIVE_SECONDS", 1000)
    async with Host() as host:
        # So that the system's own buffers are soon full. Connections inherit this.
        host.server._socket.setsockopt(SOL_SOCKET, SO_SNDBUF, 4096)
        ann, hoarder = await host.join("ann"), await host.join("bob", window=2**31)
        await host.until(lambda: hoarder.shows("Health"))
        hoarder.connection.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
        hoarder.connection._transport.pause_reading()
        while "bob" in host.arena.hunters:
            hoarder.channel.change_terminal_size(80, 24)
            await host.ticks(1)
        await host.until(lambda: ann.shows("bob leaves"))


@NEEDS_OPENSSH
def test_openssh_joins_a_host_who_is_playing(start):
    host = start("hunt", "--serve", "0", "--bots", "0", OPAL_HUNT_PASSWORD="sesame")
    port = re.search(r"127.0.0.1:(\d+)", host.wait_for("password needed", "Health").text)[1]
    guest = start(*SSH, "-p", port, "guest@127.0.0.1", program=["ssh"]).wait_for("assword")
    guest.press("sesame\r", "Health 10", "guest (you)").press("s", "Scan on")
    host.wait_for("guest enters", "Ammo 20")
    assert host.press("q", "End the game for 1 other player?").finish("y") == 0
    assert guest.finish() == 0 and b"The host has ended the game." in guest.output


@NEEDS_OPENSSH
@served
async def test_openssh_without_a_terminal_is_told_to_ask_for_one(start):
    async with Host() as host:
        guest = start(*SSH, "-T", "-p", str(host.server.port), "guest@127.0.0.1", program=["ssh"])
        assert await host.while_ticking(guest.finish) == 1 and b"Use ssh -t." in guest.output


@NEEDS_OPENSSH
@pytest.mark.parametrize("name", ["bob😀", HEBREW], ids=["emoji", "both directions"])
@served
async def test_openssh_joins_under_a_name_that_saslprep_forbids(start, name):
    async with Host() as host:
        guest = start(*SSH, "-p", str(host.server.port), "-l", name, "127.0.0.1", program=["ssh"])
        await host.while_ticking(guest.wait_for, f"{name} (you)")
        assert await host.while_ticking(guest.finish, "q") == 0


def test_serving_without_the_extra_or_on_a_taken_port_says_what_to_do(run, monkeypatch):
    taken = Server(Match("1", 0), "127.0.0.1", 0)
    status, _, errors = run("hunt", "--headless", "--serve", taken.port)
    assert status == 1 and "address already in use" in errors
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    editable = "" if "site-packages" in listener.__file__ else "-e "
    assert f'pip install {editable}".[hunt]"' in run("hunt", "--headless", "--serve", "0")[2]
