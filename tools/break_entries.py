"""Breaks entries of a pack at random, one at a time, and counts how many fail one of its TESTs.

    python -m tools.break_entries [--count 10] [--seed 1] [--all-kinds] PACK

An entry is broken by taking out one of its ON or DO lines. The entries are the NPCs and objects
that have a trigger or, with --all-kinds, all that have a step. The pack's files are not changed.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from opal import api
from opal.content.load.loader import LoadResult
from opal.content.load.pack_tests import load_tests
from opal.content.model.pack import Source
from opal.content.parse.entries import Entry
from opal.content.parse.fields import NPCS, OBJECTS
from opal.testing.runner import run_test

# What stands in for a line. An effect must keep a step, so it gets one that does nothing.
STAND_INS = {"ON": "#", "DO": "DO NOISE 0"}


class Break(NamedTuple):
    """A line to be taken out of an entry."""

    entry: Entry
    key: str
    line: int
    text: str

    def __str__(self) -> str:
        place = f"{Path(self.entry.report.path).name}:{self.line}"
        return f"{place}: {self.entry.name}: {self.key} {self.text}"


def possible_breaks(pack: LoadResult, all_kinds: bool) -> Iterator[list[Break]]:
    """Yields the ways to break each entry that has any. Lines that come by LIKE are another's."""
    for entry in (each for document in pack.top_documents for each in document.entries):
        own = [line for line in entry.lines if line[0] in STAND_INS.keys() - entry.inherited]
        if own and (all_kinds or entry.kind.key in (NPCS.key, OBJECTS.key)):
            yield [Break(entry, key, span.line, span.text) for key, _, span in own]


def broken_copy(pack: LoadResult, damage: Break, folder: Path) -> LoadResult:
    """Writes a pack's files into a folder with one line taken out, and reads that."""
    for path in (Path(document.report.path) for document in pack.top_documents):
        lines = path.read_text("utf-8").split("\n")
        if path == Path(damage.entry.report.path):
            lines[damage.line - 1] = STAND_INS[damage.key]
        (folder / path.name).write_text("\n".join(lines), "utf-8")
    return api.read_content(Source(str(folder)))


def first_failing_test(pack: LoadResult, suspect: str = "") -> str | None:
    """Returns the name of a test that fails. Those that name a suspect entry are tried first."""
    content, tests = pack.require_content(), load_tests(pack)
    tests.sort(key=lambda test: not any(suspect in span.text for _, _, span in test.lines))
    return next((test.name for test in tests if run_test(content, test).failure), None)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pack", help="a pack's name, folder or file")
    parser.add_argument("--count", type=int, default=10, help="entries to break (default: 10)")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--all-kinds", action="store_true", help="statuses, effects and tiles too")
    options = parser.parse_args(arguments)
    pack, chance = api.read_content(Source(options.pack)), random.Random(options.seed)
    if failing := first_failing_test(pack):
        parser.exit(1, f"A test fails with nothing broken: {failing}\n")
    entries = [*possible_breaks(pack, options.all_kinds)]
    drawn = chance.sample(entries, min(options.count, len(entries)))
    caught = 0
    for damage in map(chance.choice, drawn):
        with tempfile.TemporaryDirectory() as folder:
            failing = first_failing_test(broken_copy(pack, damage, Path(folder)), damage.entry.name)
        caught += failing is not None
        print(
            damage, f"    caught by: {failing}" if failing else "    MISSED", sep="\n", flush=True
        )
    print(f"{caught} of {len(drawn)} broken entries fail a test, drawn from {len(entries)}.")


if __name__ == "__main__":
    main()
