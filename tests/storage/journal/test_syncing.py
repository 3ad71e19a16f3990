"""When a journal reaches the disk. The real loop runs, and its calls are recorded in order."""

import errno
import os
import stat

import pytest

import opal
from opal.storage.journal import journal_folder, resume
from opal.storage.journal.writer import Journal
from opal.terminal import loop
from opal.terminal.frame import Size
from opal.ui import app
from opal.ui.session import SessionSettings
from tests.support.journals import resumed, state
from tests.support.scenes import scene

PAUSE = "_"
# Takes the length of a pause, and says on the terminal when anything is synced.
TELLING = """
import os
from opal.terminal import loop

loop.PAUSE = {pause}
os.fsync = lambda file: os.write(1, b"<sync>")
"""


class NoMoreKeysError(Exception):
    pass


class Player:
    """A console that gives some keys, and the disk under it. A PAUSE lasts as long as any wait."""

    size = Size(80, 24)

    def __init__(self, monkeypatch):
        self.calls, self.folders = [], []
        self.failing = None  # A test of a file's mode, and an error number.
        self.on_disk = b""
        monkeypatch.setattr(os, "fsync", self._fsync)

    def _fsync(self, file):
        status = os.fstat(file)
        if self.failing and self.failing[0](status.st_mode):
            raise OSError(self.failing[1], os.strerror(self.failing[1]))
        if stat.S_ISDIR(status.st_mode):
            self.folders.append(status.st_ino)
        else:
            self.calls.append("sync")
            self.on_disk = os.pread(file, status.st_size, 0)

    def begin(self, game, opened=None):
        self.journal = Journal(game, opened)
        self.session = app.begin(game, SessionSettings(journal=self.journal))
        return self

    def play(self, keys):
        """Returns the calls that follow the frame that is up at the start."""
        self.calls, self._keys = [], [*keys]
        with pytest.raises(NoMoreKeysError):
            loop.run(self.session, self)
        return " ".join(self.calls[1:])

    def paint(self, frame):
        self.calls.append("frame")
        self.text = str(frame)

    def key_waiting(self):
        return False

    def read(self, timeout, **_):
        while self._keys[:1] == [PAUSE]:
            if timeout is not None:
                self.calls.append("pause")
                assert len(self.calls) < 100, "the game never comes to rest"
                return None
            self._keys.pop(0)
        if not self._keys:
            raise NoMoreKeysError
        self.calls.append("key")
        return self._keys.pop(0)


@pytest.fixture
def player(monkeypatch):
    player = Player(monkeypatch)
    yield player
    player.journal.close(sound=False)


def test_a_pause_syncs_once_and_keys_alone_never_do(player):
    assert player.begin(scene("@..")).play("_") == ""
    assert player.play("..__.") == "key frame key frame pause sync frame key frame"


def test_another_floor_is_synced_after_its_frame_and_before_the_next_key(player):
    player.begin(scene("@>")).play("l")
    assert player.play(">._") == "key frame sync key frame pause sync frame"
    assert player.session.view.depth == 2


@pytest.mark.parametrize("keys", ["l._", "l>"], ids=["a pause", "a floor"])
def test_a_power_cut_loses_nothing_that_was_drawn_before_a_sync(player, keys):
    player.begin(scene("@>")).play(keys)
    drawn = state(player.session.game)
    player.play("..")
    player.journal.path.unlink()
    player.journal.path.write_bytes(player.on_disk)
    assert state(resumed().game) == drawn


def test_a_new_journals_name_is_synced_once_with_the_folders_made_for_it(player, home):
    player.begin(scene("@..")).play("._._")
    for folder in (journal_folder.folder(), home, home.parent):
        assert player.folders.count(folder.stat().st_ino) == 1


def test_a_journal_that_is_written_anew_has_its_name_synced_again(player):
    player.begin(scene("@..")).play("._")
    player.journal.path.unlink()
    player.play("._")
    assert player.folders.count(journal_folder.folder().stat().st_ino) == 2
    assert player.on_disk == player.journal.path.read_bytes()


def test_a_resumed_journal_is_synced_too(player):
    player.begin(scene("@..")).play(".")
    player.journal.close()
    opened = resume.resume_game(None)
    assert player.begin(opened.game, opened).play("._") == "key frame pause sync frame"


@pytest.mark.parametrize("kind", [stat.S_ISREG, stat.S_ISDIR], ids=["file", "folder"])
@pytest.mark.parametrize("keys", ["l_", "l>"], ids=["a pause", "a floor"])
def test_a_failing_sync_is_reported_and_tried_again_as_a_failing_write_is(player, keys, kind):
    player.failing = kind, errno.EIO
    player.begin(scene("@>")).play(keys)
    assert "The journal can't be written: input/output error." in player.text
    assert "No journal!" in player.text
    player.failing = None
    assert "sync" in player.play("." * 25 + "_")
    assert "No journal!" not in player.text


def test_a_file_system_that_cannot_sync_a_folder_is_no_trouble(player):
    player.failing = stat.S_ISDIR, errno.EINVAL
    assert "sync" in player.begin(scene("@..")).play("._")
    assert "journal" not in player.text


@pytest.mark.parametrize(("pause", "keys"), [(0.01, ""), (1000, "\x1a")], ids=["pause", "Ctrl-Z"])
def test_the_real_game_syncs_when_it_is_left_alone(start, home, pause, keys):
    opal.save(scene("@.."), home / "dungeon")
    terminal = start("-l", prelude=TELLING.format(pause=pause)).wait_for("Turn 0")
    terminal.send(f".{keys}").wait_until(lambda: b"<sync>" in terminal.output)
