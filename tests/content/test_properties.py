import random
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opal import api
from opal.content.model.pack import Source
from opal.content.model.vocabulary import Ability, ObjectType
from opal.content.pack_paths import data_folder
from opal.content.parse.document import parse_document
from opal.content.parse.fields import LOOSE_KINDS
from opal.content.problems import Severity
from opal.content.write.formatter import format_document
from tests.support.scenes import STOCK_EFFECTS, reading_of
from tests.support.strategies import npc_files, object_files

ONLY_LENT = {Ability.TIMID}  # By a status.


def comments(text):
    return sorted(re.findall(r"^# [A-Z]+$", text, re.MULTILINE))


@given(st.one_of(npc_files, object_files))
def test_converting_keeps_templates_and_comments_and_then_changes_nothing(text):
    document = parse_document(text.encode(), "file")
    assert not document.count(Severity.ERROR)
    converted = format_document(document)
    again = parse_document(converted.encode(), "file")
    assert again.templates == document.templates
    assert comments(converted) == comments(text)
    assert format_document(again) == converted


@pytest.mark.parametrize("kind", LOOSE_KINDS, ids=lambda kind: kind.key)
def test_a_mutated_file_gives_templates_or_problems(kind):
    entries = re.findall(
        rb"^BEGIN.*?^END\n", (data_folder() / kind.file_name).read_bytes(), re.M | re.S
    )[:8]
    original = b"".join([f"{kind.header}\n".encode(), *entries]).splitlines(keepends=True)
    usual = {each.message for each in parse_document(b"".join(original), "file", kind).problems}
    spared = 0
    scraps = [b"\n", b".\n", b"END\n", b"BEGIN\n", b"DESC", b"\x1b", b"\xff", b"\r", b",", b"-"]
    for seed in range(400):
        chance = random.Random(seed)
        lines = original.copy()
        for _ in range(chance.randint(1, 8)):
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
    assert spared > 200


@given(st.binary(max_size=200))
def test_any_bytes_get_at_least_one_problem(data):
    assert reading_of(data).top_documents[0].problems


@pytest.mark.parametrize("task", ["task-key", "task-fire", "task-tub"])
def test_the_tasks_have_no_problem(run, task):
    assert run("check", task)[1].endswith("no problems\n")


@pytest.mark.parametrize("pack", ["mine", "classic"])
def test_the_bundled_packs_and_the_basics_have_no_problem(pack):
    documents = api.read_content(Source(pack)).documents
    kinds = ["npc", "obj", *["beast", "gear", "tile", "vault"] * (pack == "mine"), "world"]
    assert [(Path(each.path).name, each.problems) for each in documents] == [
        (f"{kind}_desc", []) for kind in kinds
    ]


def test_the_bundled_files_use_every_ability_stock_effect_and_type(bundled):
    assert len(bundled.npcs) >= 40 and len(bundled.objects) >= 80 and bundled.bottom == 10
    abilities = {ability for npc in bundled.npcs for ability in npc.abilities}
    assert abilities >= set(Ability) - ONLY_LENT
    assert {npc.effect for npc in bundled.npcs} >= set(STOCK_EFFECTS)
    assert {each.effect_of_use for each in bundled.objects} >= set(STOCK_EFFECTS)
    assert {each.type for each in bundled.objects} == set(ObjectType) - {ObjectType.PRIZE}
    assert any(each.artifact for each in bundled.objects)
