"""Yendor is short enough to be a lesson, has all that Rogue has, and can be played by the bot.

Its entries' behaviour is tested in its own `test_desc`. Here is what a TEST can't say.
"""

import re
import string
from functools import cache

import pytest

import opal
from opal.content.model.steps import Forever
from opal.content.model.vocabulary import Layout, ObjectType, Stairs
from opal.content.pack_paths import bundled_packs
from opal.core.dice import Dice
from opal.engine.rules.counters import set_counter
from tests.support.scenes import floors, go_down, wait
from tests.support.staging import staged


@cache
def yendor():
    return opal.load_content(pack="yendor")


def all_steps():
    for entry in yendor().entries():
        yield from getattr(entry, "steps", ())
        for trigger in getattr(entry, "triggers", ()):
            yield from trigger.steps


def test_it_is_under_1300_lines_apart_from_its_descriptions_and_its_tests():
    files = [path for path in bundled_packs()["yendor"].iterdir() if path.name != "test_desc"]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert "BEGIN TEST" not in text
    assert len(re.sub(r"^DESC\b.*?^\.\n", "", text, flags=re.M | re.S).splitlines()) < 1300


def test_no_number_stands_for_ever_and_no_status_for_a_number():
    terms = [term for step in all_steps() if step.verb == "GIVE" for term in step.amount]
    assert Forever() in terms
    assert max(term.most for term in terms if isinstance(term, Dice)) < 1000
    assert not any(re.search(r"\d", status.name) for status in yendor().statuses)


def test_its_monsters_run_from_a_to_z_and_each_is_described():
    assert "".join(npc.symbol for npc in yendor().npcs) == string.ascii_uppercase
    assert all(npc.description for npc in yendor().npcs)


def test_it_has_the_features_of_rogue():
    made = yendor()
    assert {"Exp", "Rank", "Str", "Arm", "Food"} == {c.label for c in made.shown_counters}
    assert {look.tag for look in made.game.looks} == {"FLASK", "SCROLL", "WAND", "RING"}
    cursed = {each.type for each in made.objects if each.plus and each.cursed}
    assert cursed == {ObjectType.WEAPON, ObjectType.ARMOR, ObjectType.RING}
    assert {tile.solid for tile in made.tiles if tile.hidden} == {True, False}
    assert any(npc.hidden for npc in made.npcs) and any(npc.disguise for npc in made.npcs)
    grids = [region for region in made.setting.regions if Layout.GRID in region.layouts]
    assert all(0 < region.lit < 100 for region in grids) and len(grids) == 3
    verbs = {step.verb for step in all_steps()}
    assert {"IDENTIFY", "ENCHANT", "UNCURSE", "SHOW", "SPAWN", "VANISH", "LOSE"} <= verbs
    assert (made.game.stairs, made.bottom) == (Stairs.DOWN, 26)


def test_the_counts_that_are_asked_for_are_exact():
    for floor in floors(yendor(), "moss", 3, npcs=10, objects=12):
        assert (len(floor.npcs), sum(map(len, floor.piles.values()))) == (10, 12)


def test_the_starving_die_in_850_turns():
    game = staged(yendor(), "@", {})
    set_counter(game.world, game.world.player, yendor().counter["food"], 1)
    while not game.outcome:
        wait(game, 1)
    assert game.outcome.cause == "starvation" and 850 <= game.view.turn <= 852


@pytest.mark.long
def test_the_amulet_is_on_the_last_floor_and_opens_the_way_up():
    game = opal.Game(yendor(), "moss", npcs=0)
    game.world.player.base_hp = 5000
    while not game.view.at_bottom:
        go_down(game)
    assert game.view.depth == 26
    assert game.view.refusal(opal.Ascend()) == opal.Refused(opal.Reason.ONE_WAY)
    bot, game.world.player.base_hp = opal.Bot(), 50_000
    while not game.outcome:
        game.play(bot(game.view))
    assert game.outcome.won and game.view.depth == 1


@pytest.mark.long
def test_the_bot_gets_far_and_never_stalls():
    report = opal.simulate(yendor(), range(5))
    assert report.stalled == 0
    assert sum(result.floor >= 10 or result.outcome == "won" for result in report.results) >= 3
