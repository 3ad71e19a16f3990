"""Commands whose standard streams are closed, full, unread or endless."""

import contextlib
import io
import json
import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from opal.cli.messages import wrap_to_terminal
from tests.support.scenes import npc_entry, npc_file
from tests.support.terminal import OPAL


@pytest.fixture(autouse=True)
def descriptions(cached):
    Path("bad").write_text(npc_file(npc_entry("a", "HP lots")))
    Path("worse").write_text(npc_file(*[npc_entry("a", f"HP {'lots' * 20}")] * 80))
    Path("odd").write_text(npc_file("a stray line", npc_entry("a", "ABIL BOSS; DEPTH 1")))


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))


def in_shell(line, **settings):
    command = f"exec {shlex.join(OPAL)} {line}"
    done = subprocess.run(
        command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True, **settings
    )
    return done.returncode, done.stdout, done.stderr


@pytest.fixture(params=[-1, 0], ids=["buffered", "unbuffered"])
def unread(request):
    """A stream into a pipe whose reader has left, as `head` does."""
    reader, writer = os.pipe()
    os.close(reader)
    binary = os.fdopen(writer, "wb", buffering=request.param)
    # Closing it fails if output is left over, as Python itself would when it exits.
    with io.TextIOWrapper(binary, "utf-8", write_through=not request.param) as stream:
        yield stream


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check bad", 1),
        ("check worse", 1),
        ("check --json worse", 1),
        ("check odd", 0),
        ("wumpus", 1),
    ],
)
def test_a_verdict_outlasts_its_reader(run, unread, monkeypatch, line, status):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with contextlib.redirect_stdout(unread):
        assert run(*line.split()) == (status, "", "")


def test_files_are_written_though_nobody_reads_the_report(run, unread, home):
    with contextlib.redirect_stdout(unread):
        assert run("init") == (0, "", "")
    assert (home / "obj_desc").exists()


@pytest.mark.parametrize("file", ["odd", "bad"])
def test_unread_complaints_change_no_result(run, unread, file):
    status, output, errors = run("convert", file)
    assert errors and status == (file == "bad")
    with contextlib.redirect_stderr(unread):
        assert run("convert", file) == (status, output, "")


@pytest.mark.parametrize(
    "line", ["list", "convert odd", "sim --games 1", "wumpus", "games", "map", "duel pony"]
)
def test_closed_output_is_a_message(run, line):
    message = "opal: standard output is closed, so there is nowhere to print\n"
    with contextlib.redirect_stdout(None):  # As Python leaves a stream that is closed.
        assert run(*line.split()) == (1, "", message)


@pytest.mark.parametrize(("line", "status"), [("init", 0), ("check odd", 0), ("check bad", 1)])
def test_a_command_with_other_work_does_it_with_every_stream_closed(line, status):
    assert in_shell(f"{line} <&- >&- 2>&-")[0] == status


@pytest.mark.parametrize("line", ["sim --games 1", "duel a --fights 1", "map"])
def test_with_errors_closed_the_output_holds_only_the_result(run, line):
    with contextlib.redirect_stderr(None):
        status, output, _ = run(*line.split(), "--npc-desc=odd", "--json")
    assert status == 0 and json.loads(output)


def test_full_output_is_a_message():
    assert in_shell("games >/dev/full") == (
        1,
        "",
        "opal: standard output: no space left on device\n",
    )


@pytest.mark.parametrize(
    ("redirection", "complaint"),
    [
        ("</dev/zero", "opal: standard input has a line of over 10,000,000 characters; give one"),
        ("0>/dev/null", "opal: can't read standard input: bad file descriptor"),
    ],
)
def test_wumpus_says_what_is_wrong_with_its_input(redirection, complaint):
    status, _, errors = in_shell(f"wumpus {redirection}", preexec_fn=limit_memory)
    assert status == 1 and errors.startswith(complaint) and errors.count("\n") == 1


@pytest.mark.parametrize("line", ["replay 9", "--continue 9"])
def test_an_endless_journal_is_refused(fork, home, line):
    (home / "games").mkdir(parents=True)
    (home / "games" / "9.journal").symlink_to("/dev/zero")
    small = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
    status, _, errors = fork(*line.split(), prelude=small).result()
    assert status == 1 and "9.journal is not an ordinary file" in errors


def test_wumpus_quits_if_its_input_is_closed():
    status, output, errors = in_shell("wumpus -z moss <&-")
    assert (status, errors) == (1, "") and output.endswith("\nseed: moss\n")


def test_closing_words_are_broken_between_words_at_the_terminals_width(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    said = wrap_to_terminal(["You won.", "Every gutter in the county is running."])
    assert said == ["You won.", "Every gutter in the", "county is running."]


def test_a_closed_pipe_ends_a_command_quietly():
    with subprocess.Popen(
        [*OPAL, "games"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as lister:
        lister.stdout.close()
        assert (lister.stderr.read(), lister.wait()) == (b"", 0)
