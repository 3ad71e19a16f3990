"""The few words in which a list says what an object does."""

import pytest

import opal
from opal.core.rng import Rng
from opal.engine.model.item import Item
from opal.ui.text.describe import gist, objects
from tests.support.scenes import entry, scene

MORE = [
    entry("EFFECT", "torching", "AIM CONE; DO SAY Whoosh!; DO DAMAGE 2d4 fire; DO NOISE 5"),
    entry("EFFECT", "souring", "DO ADD -2 wits; DO ADD 1 doom"),
    entry("EFFECT", "calling", "DO SUMMON 1 ANY"),
    entry("STATUS", "marked", "HIDDEN"),
    entry("COUNTER", "wits", "SHOW Wits"),
    entry("COUNTER", "doom"),
    entry("TILE", "fumes", "SYMB f; ON spark: NEARBY DAMAGE 0 spark"),
]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("DAM 1d4; STRIKE SWEEP; HIT -5", "damage 1-4, sweeps, hit -5"),
        ("ON HIT 25%: DAMAGE 1d6 shock; ON SHOT: DAMAGE 1d6 shock", "may deal 1-6 shock"),
        ("ON HIT IF TARGET asleep: DAMAGE 9", "deals 9 damage vs foes asleep"),
        ("ON HIT: GIVE 3 slowed", "leaves foes slowed"),
        ("ON HIT: DAMAGE 0 spark", "sets off fumes"),
        ("ON HIT: DAMAGE 0 cold", "touches with cold"),
        ("ON KILL: SELF HEAL 3", "heals 3 on a kill"),
        ("TYPE ARMOR; RESIST fire 50%, cold -50%; NOISE 1", "resists fire, weak to cold, noisy"),
        ("TYPE RING; GRANT hasted", "hasted (double speed)"),
        ("TYPE FLASK; ATTR 25", "heals 25"),
        ("TYPE WAND; ATTR 2; EFFECT torching", "deals 2-8 fire in a cone, 2 charges"),
        ("TYPE SCROLL; EFFECT calling", "summons a creature"),
        ("TYPE FLASK; EFFECT souring", "drains 2 wits"),
        ("DAM 2; GRANT marked; RESIST marked; ON HIT: GIVE 3 marked", "damage 2"),
    ],
)
def test_a_row_gives_the_gist_and_nothing_that_is_hidden(fields, words):
    view = scene(pack="A", A=fields, more=MORE).view
    assert objects.summary(view.content, view.kit.carried[0]) == words


def test_a_kind_with_no_chief_number_gives_two_powers():
    view = scene(pack="A", A="TYPE FOOD; ATTR 3; ON THROW: TAME").view
    words = objects.kind_summary(view.content, view.kit.carried[0].template)
    assert words == "heals 3, tames foes if thrown"


@pytest.mark.parametrize("pack", ["mine", "thaw", "yendor", "classic"])
def test_every_bundled_object_that_is_used_has_a_gist(pack, cached):
    content = opal.load_content(pack=pack)
    for kind in content.objects:
        words = objects.summary(content, Item.roll(1, kind, Rng("gist", "roll")))
        assert words or not (kind.effect_of_use or kind.strikes or kind.skills), kind.name
        assert objects.kind_summary(content, kind)


def test_a_quiet_status_that_another_gives_is_told_by_what_it_does():
    more = [
        entry("STATUS", "hardy", "ON START: GIVE FOREVER fresh; ON FLOOR: GIVE FOREVER fresh"),
        entry("STATUS", "fresh", "QUIET; ON HURT: SELF HEAL 5; ON HURT: SELF CURE fresh"),
    ]
    content = scene(more=more).view.content
    assert gist.of_status(content, content.status["hardy"]) == ["heals 5 when hurt"]
