"""A loose file's headings and prose may use the words of a pack, and mean nothing by them."""

import pytest

import opal
from tests.support.readings import marked, names, read, written
from tests.support.scenes import npc_entry, npc_file

BOSS = npc_entry("k", "ABIL BOSS")
HEADINGS = [
    "World of pain",
    "WORLD of pain",
    "WORLD 1",
    "WORLD BOSSES",
    "World one",
    "End game",
    "Speed demons\nEnd game",
    "END GAME\nbosses",
    "FLOOR 3",
    "ON THE ROCKS",
    "REGION 2",
]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_heading_is_a_warning_and_converts_to_a_comment(run, heading, position):
    parts = [npc_file(), npc_entry("a"), BOSS]
    parts.insert(position, heading)
    reading = read(npc_desc=written("npcs", "\n".join(parts)))
    (problem,) = marked(reading)
    assert problem.startswith(f"warning | [{heading.splitlines()[0]}] | text outside an entry")
    assert names(reading.require_content().npcs) == ["a", "k"] and reading.pack_was_assumed
    clean = run("convert", "npcs")[1]
    assert all(f"# {line}\n" in clean for line in heading.splitlines())
    assert run("convert", written("clean", clean)) == (0, clean, "")


@pytest.mark.parametrize(
    "prose", ["Begin game\nName your price.", "END GAME\nBEGIN STATUS\nNAME x", "ON HIT: run"]
)
def test_prose_may_look_like_a_pack(prose):
    path = written("npcs", npc_file(npc_entry("a", f"DESC\nSo:\n{prose}\n."), BOSS))
    assert opal.load_content(path).npcs[0].description == f"So:\n{prose}"


@pytest.mark.parametrize("opening", [[], ["WORLD classic"]])
def test_effect_lines_add_up_whether_or_not_the_file_names_a_pack(opening):
    twice = npc_entry("k", "ABIL BOSS; EFFECT HEAL; EFFECT BOLT")
    reading = read(npc_desc=written("npcs", npc_file(*opening, twice)))
    assert reading.require_content().npcs[0].effects == ("HEAL", "BOLT") and marked(reading) == []
