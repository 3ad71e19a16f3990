"""A game that is saved, killed or forked at a choice, or with secrets, goes on exactly so."""

import random
import signal

import pytest

import opal
from opal import Choose, Rest, Use, UseSkill, Wear
from tests.support.casting import counter, effect, hero, rules, status
from tests.support.journals import journalled, reloaded, resumed, state
from tests.support.readings import pack
from tests.support.scenes import EAST, entry, npc_entry, play, started, tiled
from tests.support.sizes import sampled

GIFTS = [
    effect("might", "DO ADD 1d9 MAXHP"),
    effect("vigour", "DO GIVE FOREVER hale"),
    effect("wit", "DO LEARN search"),
    effect("search", "AIM BURST 1; DO SHOW"),
    status("hale", "SOAK 1"),
]
PICK = "CHOOSE 2 might, vigour, wit"
THINGS = {
    "A": "NAME balm; TYPE FLASK",
    "B": "NAME brisk; TYPE FLASK; EFFECT HASTE",
    "M": "NAME mace; PLUS 1d9 DAM; CURSED 50%",
    "S": "NAME scroll; TYPE SCROLL; EFFECT lore",
    "g": "DAM 1d3; ABIL ERRATIC; HAS 1d9 mana",
    "h": "DAM 1d3; HIDDEN; SPEED 13",
    "m": "ABIL STILL CALM; DISGUISE FLASK",
}
TILES = {
    "! snare": "HIDDEN; ON ENTER: DAMAGE 1d4",
    "& panel": "LIKE closed door; HIDDEN",
    "? chute": f"ON ENTER: {PICK}; ON ENTER: FALL",
}


def hall(lore="IDENTIFY", **changes):
    more = [*GIFTS, effect("lore", f"DO {lore}"), counter("mana", "DAM 1"), hero("SKILL lore")]
    more.append(rules("LOOKS FLASK murk, fizz; SLOTS 12; ON TURN: ADD 1 mana"))
    return tiled("g@?>&.\nh!mB", TILES, pack="SABMM", more=more, **THINGS | changes)


def opening(steps):
    return started("@g.", *GIFTS, npc_entry("g", "DAM 1d3"), rules=steps)


# A game, the commands that bring it to a moment, and whether there is a choice to make then.
MOMENTS = {
    "in the player's turn": (lambda: hall(PICK), [Use(0)], True),
    "in an NPC's turn": (lambda: hall(g=f"ON HIT: {PICK}"), [Rest()], True),
    "at the start": (lambda: opening(f"ON START: {PICK}"), [], True),
    "at the start's second": (lambda: opening(f"ON START: {PICK}; " * 2), [Choose(0)], True),
    "with two queued": (lambda: hall(f"{PICK}; DO {PICK}"), [Rest(), Use(0)], True),
    "between two": (lambda: hall(f"{PICK}; DO IDENTIFY"), [Use(0), Choose(1)], True),
    "with a fall": (hall, [EAST], True),
    "at an IDENTIFY": (hall, [Rest(), UseSkill("lore")], True),
    "with things unknown": (hall, [Use(2), Wear(3)], False),
    "with powers for good": (lambda: hall("wit; DO vigour"), [Use(0), UseSkill("search")], False),
}


def by_saving(game, commands):
    play(game, *commands)
    return reloaded(game)


def by_forking(game, commands):
    play(game, *commands)
    return game.fork()


def by_killing(game, commands):
    seat, journal = journalled(game)
    for command in commands:
        assert seat.play(command)
        seat.session.frame(seat.size)
    journal.close(sound=False)
    opened = resumed()
    assert opened.whole
    return opened.game


def future(game, seed):
    chance, story = random.Random(seed), []
    while len(story) < 12 and not game.outcome:
        story.append((game.play(chance.choice(game.view.legal_commands())), game.view))
    return story, state(game)


CASES = [
    (moment, way)
    for moment, (_, commands, _) in MOMENTS.items()
    for way in (by_saving, by_forking, by_killing)
    if commands or way is not by_killing  # No journal is kept before the first command.
]


@pytest.mark.parametrize("case", sampled(CASES, quick=6), ids=lambda c: f"{c[0]}, {c[1].__name__}")
def test_a_game_goes_on_exactly_as_it_would_have(case):
    moment, way = case
    begin, commands, is_choosing = MOMENTS[moment]
    game, straight = begin(), begin()
    copy = way(game, commands)
    play(straight, *commands)
    assert copy.view == straight.view and bool(copy.view.choices) == is_choosing
    expected = future(straight, moment)
    assert future(copy, moment) == expected
    assert future(game, moment) == expected, "playing the copy changed the original"


def test_forks_at_a_choice_can_each_take_another():
    game = hall("CHOOSE vigour, wit")
    game.play(Use(0))
    hale, witty = game.fork(), game.fork("other dice")
    hale.play(Choose(0))
    witty.play(Choose(1))
    assert ["hale" in each.view.statuses for each in (game, hale, witty)] == [False, True, False]
    assert ["search" in each.view.skills for each in (game, hale, witty)] == [False, False, True]
    assert [*game.view.choices] == ["vigour", "wit"]


def test_a_fork_with_dice_of_its_own_keeps_the_looks():
    game = hall()
    names = []
    for fork in (game.fork(seed) for seed in range(8)):
        fork.play(Use(2))
        names += [(look, kind.name) for look, kind in fork.view.discoveries]
    assert names == [(game.view.kit.pack[2][0].name, "brisk")] * 8


@pytest.mark.long
def test_the_real_process_that_is_killed_at_a_choice_resumes_there(start):
    game = entry("GAME", "trial", "NPCS 0; ON TURN EVERY 3: CHOOSE might, vigour, wit")
    path = pack("trial_desc", game, *GIFTS)
    with start("--pack", path, "-z", "1") as terminal:
        terminal.wait_for("Turn 0").press("...", "B) Vigour")
        terminal.process.send_signal(signal.SIGKILL)
        assert terminal.finish() == -signal.SIGKILL
    terminal = start("--continue").wait_for("B) Vigour")
    terminal.press("B", "hale").press(".", "Turn 4")
    assert terminal.finish("q") == 0
    straight = opal.Game(opal.load_content(pack=path), 1)
    play(straight, Rest(), Rest(), Rest(), Choose(1), Rest())
    assert state(resumed().game) == state(straight)


def test_a_hidden_solid_tile_in_the_air_over_a_hidden_one_on_the_ground_can_be_saved():
    own = {"& briar": "HIDDEN; LAYER AIR; BLOCKS WALK", "! dust": "HIDDEN"}
    game = tiled("@&", own, under={"&": "!"})
    assert state(reloaded(game)) == state(game)
