"""CHOOSE FROM a pool, and the conditions that say who is offered what."""

from collections import Counter

import pytest

import opal
from opal.engine.effects.describe import YOU
from opal.engine.model.inventory import Slot
from opal.ui.text.describe.traits import status_text
from tests.support.casting import effect, hero, status
from tests.support.scenes import EAST, entry, npc, scene, wait

SHRINE = entry("TILE", "shrine", "SYMB !; ON ENTER: CHOOSE 3 FROM boons")


def boon(name, fields=""):
    return "\n".join([effect(name, f"POOL boons; DO GIVE FOREVER {name}; {fields}"), status(name)])


def shrines(*more, shrine=SHRINE, **settings):
    return scene("@!!!.", tiles={"!": "shrine"}, more=[shrine, *more], **settings)


def offer(game):
    game.play(EAST)
    return game.view.choices


def take(game, name):
    game.play(opal.Choose(game.view.choices.index(name)))


def test_an_effect_is_drawn_by_its_weight_and_never_twice_in_an_offer():
    boons = [boon("usual"), boon("common", "RRTY 1"), boon("rare", "RRTY 91")]
    boons += [boon("unheard", "RRTY NEVER"), boon("plain"), boon("dull")]
    game, seen = shrines(*boons), Counter()
    for seed in range(200):
        choices = offer(game.fork(seed))
        assert len(set(choices)) == 3
        seen.update(choices)
    assert seen["common"] > seen["usual"] + 20 and seen["usual"] > 2 * seen["rare"] > 0
    assert "unheard" not in seen


def test_what_was_passed_over_comes_again_only_if_there_are_too_few_others():
    for seed in range(20):
        game = shrines(*map(boon, "abcdef"), seed=seed)
        first = offer(game)
        take(game, first[0])
        second = offer(game)
        assert not {*first} & {*second}
        take(game, second[0])
        third = offer(game)
        assert len(third) == 3 and {*first[1:]} < {*third}


def test_a_list_of_effects_is_drawn_evenly_whatever_their_rarity():
    listed = entry("TILE", "shrine", "SYMB !; ON ENTER: CHOOSE 1 usual, unheard")
    game = shrines(boon("usual"), boon("unheard", "RRTY NEVER"), shrine=listed)
    seen = Counter(offer(game.fork(seed))[0] for seed in range(100))
    assert 30 < seen["unheard"] < 70


def test_what_is_taken_leaves_the_pool_and_opens_what_builds_on_it():
    game = shrines(boon("bold"), boon("rash", "ONLY IF bold"), boon("meek", "ONLY IF NOT bold"))
    assert offer(game) == ("bold", "meek")
    take(game, "bold")
    assert offer(game) == ("rash",)
    take(game, "rash")
    assert offer(game) == ()


@pytest.mark.parametrize(
    ("only", "is_offered"),
    [
        ("ONLY AS hero", True),
        ("ONLY NOT AS hero", False),
        ("ONLY AS page", False),
        ("ONLY IF KNOWS haste", True),
        ("ONLY IF NOT KNOWS haste", False),
        ("ONLY IF KNOWS heal", False),
        ("ONLY IF WEARS mace", True),
        ("ONLY IF WEARS ruby", False),
        ("ONLY AS hero IF WEARS ruby", False),
        ("ONLY IF WEARS ruby; ONLY AS hero", True),
        ("ONLY BELOW 50%", False),
    ],
)
def test_all_of_one_only_line_must_hold(only, is_offered):
    players = hero("SKILL HASTE"), entry("PLAYER", "page")
    gear = {"worn": "A", "pack": "G", "A": "NAME mace", "G": "NAME ruby; TYPE GEM"}
    assert bool(offer(shrines(*players, boon("bold", only), **gear))) == is_offered


def test_a_gem_is_worn_while_what_it_is_set_in_is():
    gear = {"worn": "A", "pack": "G", "A": "NAME mace", "G": "NAME ruby; TYPE GEM"}
    game = shrines(boon("red", "ONLY IF WEARS ruby"), **gear)
    game.play(opal.Wear(0, Slot.WEAPON))
    assert offer(game.fork()) == ("red",)
    game.play(opal.TakeOff(Slot.WEAPON))
    assert offer(game) == ()


def test_an_npc_takes_the_best_that_is_meant_for_it():
    pool = [
        effect("crown", "POOL boons; ONLY AS hero; DO GIVE FOREVER hasted"),
        effect("curse", "POOL boons; DO GIVE FOREVER slowed"),
        effect("sight", "POOL boons; DO GIVE FOREVER detecting"),
    ]
    game = scene("@..g", g="ABIL STILL; ON TURN ONCE: CHOOSE FROM boons", more=[hero(), *pool])
    wait(game, 2)
    assert [*npc(game, "g").statuses] == ["detecting"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ON TURN IF WEARS mace: HEAL 1", "while wearing a mace, you heal"),
        ("ON TURN IF NOT KNOWS haste: HEAL 1", "without the skill haste, you heal"),
        ("ON TURN NOT AS hero: HEAL 1", "if not playing the hero, you heal"),
        ("ON FLOOR: CHOOSE 2 FROM boons", "you choose among 2 drawn from the boons"),
    ],
)
def test_a_pool_and_the_conditions_on_a_build_are_put_into_words(line, words):
    content = shrines(hero(), boon("bold"), status("blessed", line), A="NAME mace").view.content
    assert words in status_text(content, content.status["blessed"], YOU)
