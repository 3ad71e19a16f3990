"""Which ammunition a ranged weapon fires."""

import pytest

import opal
from opal.ui.text.describe.entries import describe_entry
from tests.support.scenes import at, carried, object_entry, play, reading_of, scene, world_file

ARROW, BOLT = "TYPE AMMUNITION; ATTR 1; AMMO arrow", "TYPE AMMUNITION; ATTR 1; AMMO Bolt"


def archer(bow, pack="AB", **ammunition):
    ammunition = {"A": ARROW, "B": BOLT} | ammunition
    return scene("@..g", worn="R", R=f"TYPE RANGED; {bow}", pack=pack, **ammunition)


@pytest.mark.parametrize(
    ("bow", "left"), [("AMMO bolt", "A"), ("AMMO arrow", "B"), ("AMMO bolt, arrow", "B"), ("", "B")]
)
def test_a_shot_comes_from_the_first_stack_that_the_weapon_fires(bow, left):
    game = archer(bow)
    play(game, opal.Fire(at(3)))
    assert carried(game) == [left]


def test_a_weapon_will_not_fire_the_wrong_kind():
    game = archer("AMMO bolt", pack="A")
    assert opal.Fire(at(3)) not in game.view.legal_commands()
    assert play(game, opal.Fire(at(3))) == [opal.Refused(opal.Reason.NO_AMMUNITION)]


def test_ammunition_of_no_kind_fits_any_weapon():
    game = archer("AMMO bolt", pack="A", A="TYPE AMMUNITION; ATTR 1")
    play(game, opal.Fire(at(3)))
    assert carried(game) == []


def test_a_weapon_and_its_ammunition_name_each_other():
    content = archer("AMMO bolt").view.content
    arrow, bolt, bow = (" ".join(describe_entry(content, each)) for each in content.objects)
    assert "It fires B." in bow and "It fits the R." in bolt and "It fits no weapon." in arrow


def test_ammo_on_another_type_is_warned_of():
    (document,) = reading_of(world_file(object_entry("A", "AMMO arrow"))).top_documents
    assert "AMMO does nothing on WEAPON; delete it" in [each.message for each in document.problems]


def test_the_mine_has_something_for_each_weapon_to_fire_and_the_poacher_starts_loaded(bundled):
    weapons = [each for each in bundled.objects if each.type == "RANGED"]
    fired = [[each.name for each in bundled.objects if bow.fires(each)] for bow in weapons]
    assert all(fired) and len({*map(tuple, fired)}) > 2
    assert opal.Game(bundled, 1, character="poacher").view.kit.quiver is not None
