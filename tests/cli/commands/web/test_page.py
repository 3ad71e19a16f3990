"""The Python of a page, with a stand-in for its script. tests/browser has the real one."""

import json
import subprocess
import sys
from pathlib import Path

import msgpack
import pyte
import pytest

import opal
from opal.cli.commands.web.page_main import PageProgram
from opal.cli.commands.web.page_storage import StoredFolder
from opal.storage.codec import CODEC
from opal.storage.journal import journal_folder
from opal.storage.journal.checkpoints import closing_summary
from opal.ui.modes.play import PlayMode
from tests.support.browser import WARREN


class Page:
    """Keeps what a program posts: its screen, its blocks and its notices."""

    def __init__(self, query, blocks):
        self.blocks, self.notices, self.state = blocks, [], {}
        self._screen = pyte.Screen(80, 24)
        start = {"blocks": [*blocks.values()], "size": [80, 24], "query": query, "animation": False}
        self._program = PageProgram("content", start, self._take)
        self._waits = self._program.run()
        self.wait = next(self._waits)

    def _take(self, message):
        self.blocks |= {block[:2]: block for block in message.get("blocks", ())}
        self.notices += [message["notice"]] if "notice" in message else []
        self.state = message.get("state", self.state)
        pyte.Stream(self._screen).feed(message.get("text", ""))

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def type(self, keys, steps=None):
        """Types keys, and runs the program for some steps, or else until it waits."""
        self._program.receive(json.dumps({"typed": keys}))
        for _ in range(steps or 10_000):
            self.wait = next(self._waits)
            if self.wait != 0:
                break
        return self


@pytest.fixture
def visit(monkeypatch, tmp_path):
    """Opens pages, which share stored blocks and nothing else."""
    content = CODEC.encode(opal.Content, opal.load_content(pack=WARREN))
    Path("content").write_bytes(msgpack.packb(content))
    blocks, pages = {}, []

    def visit(query=""):
        monkeypatch.setenv("OPAL_HOME", str(tmp_path / f"memory-{len(pages)}"))
        pages.append(Page(query, blocks))
        return pages[-1]

    return visit


def test_a_link_resumes_only_the_game_that_it_started(visit):
    visit("?seed=moss&mode=by+night").type("...")
    assert "Turn 0" in visit("?seed=moss").text
    assert "Turn 0" in visit("?seed=moss&as=doomed&mode=by+night").text
    page = visit("?as=walker&mode=night&seed=moss")
    assert "Turn 3" in page.text and "updated" not in page.text


def test_a_game_whose_tab_was_closed_on_its_last_screen_is_listed_and_closed(visit):
    page = visit("?seed=moss&as=doomed").type("." * 90).type("P")
    assert page.state["link"] == "?seed=moss&as=doomed+guest"
    assert "New game" in visit().text and closing_summary(journal_folder.path_of(1)).ended
    assert "Best in The Warren" in visit().type("s").text


def test_keys_that_come_together_during_an_inquest_do_not_wait_for_its_end(visit):
    page = visit("?seed=moss&as=doomed").type("." * 90).type("I", steps=2).type("jj", steps=3)
    assert "Playing your last turns again" in page.text


def test_a_crash_leads_to_the_title_and_keeps_the_game(visit, monkeypatch, capsys):
    page = visit("?seed=moss").type("..")
    with monkeypatch.context() as patch:
        patch.setattr(PlayMode, "press", lambda *_: 1 / 0)
        page.type(".")
    assert "a bug in opal" in page.notices[0] and "ZeroDivisionError" in capsys.readouterr().err
    assert "Turn 2" in page.type("c").text


def test_a_journal_that_cannot_be_read_is_told_of_and_left_as_it_is(visit):
    blocks = visit("?seed=moss").type(".").blocks
    blocks["2.journal", 0] = damaged = ("2.journal", 0, b"from a later opal", 2e9)
    page = visit()
    assert "2.journal" in page.notices[0] and "Continue" in page.text
    assert page.type("c").type(".").blocks["2.journal", 0] == damaged


def test_only_the_blocks_that_change_are_stored_again():
    folder, path = StoredFolder([]), journal_folder.path_of(1)

    def changes(data):
        path.write_bytes(data)
        return [(block.number, len(block.data)) for block in folder.changes()]

    assert changes(bytes(40_000)) == [(0, 16384), (1, 16384), (2, 7232)]
    assert changes(bytes(40_001)) == [(2, 7233)]
    assert changes(bytes(20_000)) == [(1, 3616), (2, 0)]
    path.unlink()
    assert [block.data for block in folder.changes()] == [b"", b""]


@pytest.mark.long
def test_a_page_needs_no_library_that_it_lacks_and_a_terminal_none_of_the_page():
    def imported(*modules):
        script = f"import sys, {', '.join(modules)}; print(*sys.modules)"
        return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())

    page = imported("opal.cli.commands.web.page_main", "opal.ui.modes.inquest")
    assert not page & {"curses", "lark", "rich", "termios"}
    assert "opal.cli.commands.web" not in imported("opal.cli.commands.play.menu")


def test_a_replay_is_offered_for_download_and_can_be_taken_over(visit):
    page = visit("?seed=moss&as=doomed").type("." * 90).type("\r").type("s").type("\r")
    assert "Space pause" in page.text and page.state["hasRun"]
    assert "This is practice" in page.type("3t").text and page.state["address"] == ""
