"""Every blast in a bundled pack deals the element `blast`, so RESIST and tiles apply to it."""

import pytest

import opal
from tests.support.scenes import at, npc, scene
from tests.support.sessions import Seat


@pytest.mark.parametrize("kind", ["FLASK", "WAND"])
def test_the_stock_blast_is_doubled_by_a_weakness_to_blast(kind):
    game = scene("@.g", pack="A", A=f"TYPE {kind}; DAM 20; EFFECT BLAST", g="RESIST blast -100%")
    game.play(opal.Use(0, at(2)))
    assert npc(game, "g").wounds == 40


def test_each_effect_of_the_mine_that_is_named_a_blast_deals_one(bundled):
    blasts = [each for each in bundled.setting.effects if "blast" in each.name.lower() + each.verb]
    assert len(blasts) > 3
    for effect in blasts:
        assert "blast" in [step.element for step in effect.steps], effect.name


@pytest.mark.parametrize(("effect", "verb"), [("BLAST", "open"), ("HASTE", "drink")])
def test_a_flask_is_drunk_only_if_it_works_on_the_drinker(effect, verb):
    game = scene("@.g", pack="A", A=f"NAME jar; TYPE FLASK; EFFECT {effect}")
    assert f"You {verb} the jar." in Seat(game).press("a0").prose
