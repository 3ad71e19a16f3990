"""The real program leaves a terminal's private modes as it found them."""

import re
import shutil
import signal

import pytest

import opal
from tests.support.scenes import scene
from tests.support.sizes import sampled
from tests.support.terminal import ESC, PrivateModes

WRAPPING, WHEEL_AS_ARROWS = 7, 1007
ALL_BUT_WRAPPING = {1, 1000, 1006, WHEEL_AS_ARROWS, 2004}
SSH = ("-F", "/dev/null", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null")
PATIENT = "from opal.terminal.drivers import posix; posix._REPORT_TIMEOUT = 1000"


@pytest.fixture
def launch(start, home):
    def launch(private, mouse, **settings):
        opal.save(scene("@.."), home / "dungeon")
        (home / "config.toml").write_text(f"mouse = {str(mouse).lower()}")
        return start("-l", private=private, TERM="xterm", **settings)

    return launch


@pytest.mark.parametrize("ending", sampled(["q", signal.SIGTERM]))
@pytest.mark.parametrize(
    ("found", "mouse", "reports"),
    [
        ({WRAPPING}, False, True),
        (ALL_BUT_WRAPPING, True, True),
        ({WRAPPING}, False, False),
        ({WRAPPING, WHEEL_AS_ARROWS}, False, False),
        ({WRAPPING, WHEEL_AS_ARROWS}, False, True),
    ],
)
def test_every_mode_is_put_back(launch, found, mouse, reports, ending):
    terminal = launch(PrivateModes(found, reports), mouse).wait_for("Turn 0").press(".", "Turn 1")
    assert mouse or WHEEL_AS_ARROWS not in terminal.private.on
    if ending == "q":
        terminal.send(ending)
    else:
        terminal.process.send_signal(ending)
    terminal.finish()
    assert terminal.private.on == found


def test_a_game_that_is_quit_at_once_leaves_no_late_answers_for_the_shell(launch):
    silent = PrivateModes(ALL_BUT_WRAPPING, reports=False)
    terminal = launch(silent, mouse=True, prelude=PATIENT)
    terminal.press("q", "Turn 0")
    while terminal.read(0.2):  # A slow link.
        pass
    questions = b"".join(re.findall(rb"\x1b\[\?\d+\$p", terminal.output))
    assert terminal.finish(PrivateModes(ALL_BUT_WRAPPING).feed(questions)) == 0
    assert terminal.private.on == ALL_BUT_WRAPPING and b"$y" not in terminal.output


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is not installed")
@pytest.mark.parametrize("found", sampled([{2004}, set()]))
def test_a_guest_of_hunt_has_keys_read_whole_and_modes_put_back_at_a_hangup(
    start, monkeypatch, found
):
    for name in ("OPAL_HUNT_PASSWORD", "SSH_AUTH_SOCK"):
        monkeypatch.delenv(name, raising=False)
    host = start("hunt", "--serve", "0", "--headless").wait_for("SHA256:")
    port = re.search(r"127.0.0.1:(\d+)", host.text)[1]
    guest = start(*SSH, "-p", port, "ann@127.0.0.1", program=["ssh"], private=PrivateModes(found))
    guest.wait_for("ann (you)").press(f"{ESC}[7$s", "Scan on")
    guest.press(b"\x1b[M \x95(c", "Cloak on")
    host.hang_up()
    assert guest.finish() == 0 and b"The host has ended the game." in guest.output
    assert guest.private.on == found
