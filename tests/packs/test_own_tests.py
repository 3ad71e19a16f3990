"""The TEST entries of the bundled packs pass, and between them try all that has a trigger."""

from itertools import product

import pytest

from opal.content.load.pack_tests import load_tests
from opal.testing.runner import SEEDS, whole_trace
from tests.support.pack_tests import HIVE, pack_test
from tests.support.readings import read, written
from tools import break_entries

PACKS = ["mine", "thaw", "yendor"]


@pytest.mark.parametrize("name", PACKS)
def test_opal_test_passes(run, name):
    status, output, errors = run("test", name)
    assert (status, errors) == (0, ""), output


@pytest.mark.long
@pytest.mark.parametrize("name", PACKS)
def test_a_test_reaches_a_trigger_of_every_npc_and_object_that_has_one(name):
    result = read(name)
    content, tests = result.require_content(), load_tests(result)
    untried = {each.name for each in (*content.npcs, *content.objects) if each.triggers}
    assert untried
    for seed, test in product(SEEDS, tests):
        if not untried:
            break
        untried -= {line.owner.name for line in whole_trace(content, test, seed) if line.trigger}
    assert untried == set()


def test_breaking_entries_tells_those_that_a_test_catches_from_those_that_none_does(capsys):
    path = written("hive_desc", HIVE + pack_test("@q", "DO DAMAGE 1 AT q; EXPECT SAID roars"))
    break_entries.main([path])
    *reports, total = capsys.readouterr().out.splitlines()
    names = (line.split(": ")[1] for line in reports[::2])
    verdicts = dict(zip(names, map(str.strip, reports[1::2]), strict=True))
    assert verdicts == {"queen": "caught by: trial", "wasp": "MISSED", "thief": "MISSED"}
    assert total.startswith("1 of 3 ")
