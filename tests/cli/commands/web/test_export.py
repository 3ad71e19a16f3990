"""`opal export`: what it writes, and what it refuses. tests/browser plays the pages."""

import errno
import html
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import msgpack
import pytest

import opal
from opal.cli.commands.web import export, runtime, site
from opal.storage.codec import CODEC
from tests.support.browser import WARREN

SMALL_SITE = {"index.html": b"new", "runtime/a.js": b"a"}


@pytest.fixture
def quick(monkeypatch):
    """Spares a test the zipping of opal's source."""
    monkeypatch.setattr(export, "build_site", lambda *_: SMALL_SITE)


def tree():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def downloads_of(page):
    return json.loads(html.unescape(re.search('data-site="(.*?)"', page)[1]))["downloads"]


def test_a_zip_has_the_page_at_its_top_and_a_mod_with_its_base(run, home, tmp_path):
    (home / "packs").mkdir(parents=True)
    (home / "packs/warren_desc").write_bytes(WARREN.read_bytes())
    mod = "OPAL WORLD DESCRIPTION 1\nBEGIN GAME\nNAME <Deep> \"'$x\nBASE warren\nEND\n"
    Path("deep_desc").write_text(mod)
    status, output, _ = run("export", "deep_desc", "-o", "deep.zip")
    assert status == 0 and "Wrote deep.zip" in output
    with zipfile.ZipFile("deep.zip") as archive:
        page, game = archive.read("index.html").decode(), archive.read("game.zip")
    assert "<title>&lt;Deep&gt; &quot;&#x27;$x</title>" in page
    own, *others = downloads_of(page)
    assert own["integrity"] == f"sha256-{runtime.sha256_of(game)}"
    assert all(re.match(r"https://[\w./@]+@\d+\.\d+\.\d+/", each["url"]) for each in others)
    with zipfile.ZipFile(io.BytesIO(game)) as archive:
        stored = archive.read("content")
    assert CODEC.decode(opal.Content, msgpack.unpackb(stored)) == opal.load_content(
        pack="deep_desc"
    )
    assert b"mole" in stored and os.fsencode(tmp_path) not in stored


@pytest.mark.long
def test_the_same_pack_gives_the_same_files_so_that_browsers_keep_theirs():
    first, second = (site.build_site(opal.load_content(pack=WARREN)) for _ in range(2))
    assert first == second


def test_a_pack_with_errors_is_refused_with_the_report_of_check(run):
    Path("bad_desc").write_text(WARREN.read_text().replace("HP 50", "HP lots"))
    status, output, errors = run("export", "bad_desc", "-o", "site")
    assert status == 1 and "nothing is exported" in errors and not Path("site").exists()
    assert output == run("check", "bad_desc")[1] and "error" in output


@pytest.mark.parametrize("name", ["site", "new/site", "site.zip", "site.ZIP"])
def test_an_earlier_export_is_replaced_whole(run, quick, monkeypatch, name):
    assert run("export", WARREN, "-o", name)[0] == 0
    monkeypatch.setattr(export, "build_site", lambda *_: {"index.html": b"newer"})
    assert run("export", WARREN, "-o", name)[0] == 0
    root = Path(name) if Path(name).is_dir() else zipfile.Path(name)
    assert sorted(each.name for each in root.iterdir()) == ["index.html", "opal-export.json"]
    assert (root / "index.html").read_bytes() == b"newer" and len([*Path().iterdir()]) == 1


def test_an_empty_folder_is_filled_even_through_a_link(run, quick):
    Path("empty").mkdir()
    Path("link").symlink_to("empty")
    assert run("export", WARREN, "-o", "link")[0] == 0
    assert Path("link").is_symlink() and Path("empty/index.html").read_bytes() == b"new"


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda: Path("site/.git").mkdir(), "holds .git, which no export wrote"),
        (lambda: Path("site/runtime/notes").write_text("mine"), "holds runtime/notes"),
        (lambda: Path("site/index.html").write_text("mine"), "index.html in site has been edited"),
        (lambda: Path("site/opal-export.json").unlink(), "which no export wrote"),
        (lambda: Path("site/opal-export.json").write_text("[]"), "which no export wrote"),
        (lambda: Path("site/link").symlink_to("nowhere"), "holds link"),
    ],
)
def test_a_folder_with_anything_else_is_left_alone(run, quick, spoil, complaint):
    run("export", WARREN, "-o", "site")
    spoil()
    before = tree()
    status, _, errors = run("export", WARREN, "-o", "site")
    assert status == 1 and complaint in errors and tree() == before


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        ("notes", "can't export to notes"),
        ("notes/site", "can't export to notes/site"),
        ("notes.zip", "is not an earlier export"),
        ("pack.zip", "holds world_desc"),
        ("folder.zip", "not an ordinary file"),
    ],
)
def test_any_other_file_is_left_alone(run, quick, output, complaint):
    for name in ("notes", "notes.zip"):
        Path(name).write_text("mine")
    Path("pack.zip").write_bytes(site.zip_files({"world_desc": WARREN.read_bytes()}))
    Path("folder.zip").mkdir()
    before = tree()
    status, _, errors = run("export", WARREN, "-o", output)
    assert status == 1 and complaint in errors and tree() == before


def test_the_current_folder_is_not_replaced_under_the_shell(run):
    assert "from outside" in run("export", WARREN, "-o", ".")[2]


@pytest.mark.parametrize(("method", "call"), [("write_bytes", 2), ("rename", 1), ("rename", 2)])
def test_a_failed_export_leaves_the_earlier_one(run, quick, monkeypatch, method, call):
    run("export", WARREN, "-o", "site")
    before, real, calls = tree(), getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)
    monkeypatch.setattr(export, "build_site", lambda *_: {"index.html": b"1", "other": b"2"})
    status, _, errors = run("export", WARREN, "-o", "site")
    assert status == 1 and "no space left" in errors and tree() == before


def test_a_runtime_must_be_whole_and_of_the_very_version(run):
    errors = run("export", WARREN, "-o", "site", "--runtime", "node_modules")[2]
    assert "no such file" in errors and f"npm install {runtime.NPM_PACKAGES}" in errors
    Path("node_modules/pyodide").mkdir(parents=True)
    Path("node_modules/pyodide/pyodide.mjs").write_text("another")
    assert "is not that of version" in run("export", WARREN, "-o", "site", "--runtime", ".")[2]
    assert not Path("site").exists()


@pytest.mark.parametrize("line", [[], ["-o", ""], ["-o", "site", "--port", "80"]])
def test_wrong_usage(run, line):
    assert run("export", *line)[0] == 2


def test_a_port_that_is_taken_is_found_before_anything_is_written(run, quick):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        status, _, errors = run("export", WARREN, "-o", "site", "--serve", "--port", port)
    assert status == 1 and "another --port" in errors and not Path("site").exists()


@pytest.mark.long
def test_serve_shows_the_site_on_loopback_and_nothing_else():
    command = [sys.executable, "-m", "opal", "export", WARREN, "--serve", "--port", "0"]
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if "http" in line)
            origin = re.search(r"(http://127\.0\.0\.1:\d+)/warren/ ", line)[1]
            with fetch(f"{origin}/?seed=moss") as page:
                assert page.url == f"{origin}/warren/?seed=moss" and b"The Warren" in page.read()
            with fetch(f"{origin}/warren/opal.js?1") as script:
                assert script.headers["Content-Type"] == "text/javascript"
            with pytest.raises(HTTPError, match="404"):
                fetch(f"{origin}/warren/../warren_desc")
        finally:
            server.send_signal(signal.SIGTERM)
    assert [*Path().iterdir()] == []
