"""The packs that come with opal are sound, and show the whole language."""

from pathlib import Path

import pytest

from opal import api
from opal.content.model.pack import Source
from opal.content.model.vocabulary import Ability, ObjectType
from tests.support.scenes import STOCK_EFFECTS

ONLY_LENT = {Ability.SEER, Ability.TIMID}  # By a status.


@pytest.mark.parametrize(
    ("pack", "more_kinds"),
    [
        (
            "mine",
            [
                "beast",
                "gear",
                "knack",
                "mode",
                "test_knack",
                "test_mode",
                "test_npc",
                "test_obj",
                "test_tile",
                "tile",
                "vault",
            ],
        ),
        ("classic", []),
    ],
)
def test_the_bundled_packs_and_the_basics_have_no_problem(pack, more_kinds):
    documents = api.read_content(Source(pack)).documents
    kinds = ["npc", "obj", *more_kinds, "world"]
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
