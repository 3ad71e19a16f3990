"""However a file is damaged, reading it gives templates or problems, and never a crash."""

import random
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opal.content.pack_paths import data_folder
from opal.content.parse.document import parse_document
from opal.content.parse.fields import LOOSE_KINDS
from opal.content.problems import Severity
from tests.support.scenes import reading_of


@pytest.mark.parametrize("kind", LOOSE_KINDS, ids=lambda kind: kind.key)
def test_a_mutated_file_gives_templates_or_problems(kind):
    entries = re.findall(
        rb"^BEGIN.*?^END\n", (data_folder() / kind.file_name).read_bytes(), re.M | re.S
    )[:3]
    original = b"".join([f"{kind.header}\n".encode(), *entries]).splitlines(keepends=True)
    usual = {each.message for each in parse_document(b"".join(original), "file", kind).problems}
    spared = 0
    scraps = [b"\n", b".\n", b"END\n", b"BEGIN\n", b"DESC", b"\x1b", b"\xff", b"\r", b",", b"-"]
    for seed in range(200):
        chance = random.Random(seed)
        lines = original.copy()
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(lines))
            cut = chance.randrange(len(lines[at]) + 1)
            spliced = lines[at][:cut] + chance.choice(scraps) + lines[at][cut:]
            lines[at] = chance.choice([b"", lines[at][:cut], spliced, chance.choice(lines)])
        document = parse_document(b"".join(lines), "file", kind)
        broken = sum(entry.template is None for entry in document.entries)
        assert document.count(Severity.ERROR) >= broken
        complaints = {problem.message for problem in document.problems} - usual
        # With both a DESC's full stop and the next BEGIN gone, an entry reads as lines of prose.
        as_prose = sum(each.description.count("\nEND\n") for each in document.templates)
        assert len(document.templates) + as_prose == len(entries) or complaints
        spared += bool(broken and document.templates)
        report = "".join(map(str, document.problems)).replace("\n", "")
        assert "Cc" not in map(unicodedata.category, report)
    assert spared > 80


@settings(max_examples=40)
@given(st.binary(max_size=200))
def test_any_bytes_get_at_least_one_problem(data):
    assert reading_of(data).top_documents[0].problems
