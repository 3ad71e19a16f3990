"""The commands that the bot chooses."""

from hypothesis import strategies as st

import opal
from opal.engine.actions import Drop, Fire, Use, Wear
from opal.engine.model.inventory import Slot
from opal.engine.rules.statuses import give
from opal.sim.batch.runner import Referee
from opal.sim.bot.bot import Bot
from opal.storage.save import snapshot
from tests.support.scenes import EAST, at, content, content_of, entry, go_down, scene
from tests.support.sessions import Seat
from tests.support.sizes import for_any
from tests.support.strategies import npc_files, object_files

GUST = entry("EFFECT", "gust", "AIM SHOT; RANGE 3; COOLDOWN 1; DO PUSH 3")
PUSHER = "ABIL STILL; EFFECT gust; DAM 1"


def leaves(game):
    referee = Referee(game, Bot)
    while game.view.depth == 1 and (command := referee.next_command()):
        game.play(command)
    return game.view.depth == 2


def test_it_wears_what_is_better_and_drops_what_is_worse():
    assert Bot()(scene(pack="A", worn="B", A="DAM 9", B="DAM 2").view) == Wear(0, Slot.WEAPON)
    assert Bot()(scene(pack="A", worn="B", A="DAM 3; SPEED -6", B="DAM 2").view) == Drop(0)


def test_it_heals_before_a_fatal_blow():
    game = scene("@g", pack="A", A="TYPE FLASK", g="DAM 10")
    game.world.player.wounds = 95
    assert Bot()(game.view) == Use(0)


def test_it_shoots_from_a_distance():
    game = scene("@...g", worn="A", pack="B", A="TYPE RANGED", B="TYPE AMMUNITION")
    assert Bot()(game.view) == Fire(at(4))


def test_it_does_not_repeat_a_shot_that_was_refused():
    game = scene("@...g", worn="B", pack="C", B="TYPE RANGED; ATTR 8", C="TYPE AMMUNITION")
    bot = Bot()
    assert [type(bot(game.view)) for _ in range(2)] == [opal.Fire, opal.Rest]


def with_wands(*steps):
    """A hard fight, with a wand in the pack for each step."""
    effects = [entry("EFFECT", f"e{i}", f"AIM SHOT; DO {step}") for i, step in enumerate(steps)]
    wands = {letter: f"TYPE WAND; EFFECT e{i}" for i, letter in enumerate("ABC"[: len(steps)])}
    foe = "DAM 20; RESIST fire 100%"
    return scene("@.g", pack="".join(wands), g=foe, more=effects, **wands).view


def test_it_picks_the_effect_with_the_best_estimate():
    assert Bot()(with_wands("DAMAGE 20", "DAMAGE 50 frost", "DAMAGE 90 fire")) == Use(1, at(2))


def test_it_throws_away_an_effect_that_would_only_help_a_foe():
    assert Bot()(with_wands("GIVE 20 hasted")) == Drop(0)


def test_it_values_gear_for_its_triggers():
    assert Bot()(scene(pack="A", worn="B", A="ON HIT: DAMAGE 9", B="DAM 1").view) == Wear(
        0, Slot.WEAPON
    )
    assert Bot()(scene(pack="A", A="DAM 1; ON TURN: DAMAGE 9").view) == Drop(0)


def test_it_sets_a_gem():
    assert Bot()(scene(pack="G", worn="A", G="TYPE GEM; DAM 3").view) == Wear(0, Slot.WEAPON)


def test_it_steps_off_a_marked_cell_and_stays_off():
    slam = entry("EFFECT", "slam", "AIM SPOT 0; WINDUP 2; COOLDOWN 9; DO DAMAGE 50")
    game, bot = scene(".@..g", g="ABIL STILL; EFFECT slam", more=[slam]), Bot()
    game.play(opal.Rest())
    assert game.view.marked == [at(1)]
    for _ in range(3):
        game.play(bot(game.view))
    assert game.view.marked == [] and game.view.hp > 90


def test_it_takes_a_hit_where_dodging_would_go_on_for_ever():
    lob = entry("EFFECT", "lob", "AIM BALL 1; RANGE 5; WINDUP 2; COOLDOWN 3; DO DAMAGE 5")
    assert leaves(scene("@#########g#>", g="HP 5; ABIL STILL; EFFECT lob", more=[lob]))


def test_it_uses_what_wins_the_game():
    bell = entry("EFFECT", "toll", "DO WIN")
    assert Bot()(scene(pack="A", A="TYPE SCROLL; EFFECT toll", more=[bell]).view) == Use(0)


def test_it_backs_away_from_bad_odds():
    assert Bot()(scene("g...@..>", g="DAM 50").view) == EAST


def test_it_goes_back_for_a_boss_that_it_passed():
    game, bot = opal.Game(content(b="ABIL BOSS; HP 1; DAM 0; DEPTH 1-2"), 1, npcs=1), Bot()
    (boss,) = game.world.floor.npcs.values()
    give(game.world, boss, "asleep", 10**6)
    bot(game.view)
    go_down(game)
    assert game.view.at_bottom and not game.view.bosses
    while not game.outcome and game.view.turn < 2000:
        game.play(bot(game.view))
    assert game.outcome.won and game.view.depth == 1


def test_it_draws_a_harmless_follower_out_of_a_corridor():
    drawing = """
        .....
        ....@z###>
        .....
        """
    assert leaves(scene(drawing, z="HP 1000000000; DAM 0; SPEED 30; ABIL SMART TELE"))


def test_it_wears_down_a_harmless_follower_that_has_it_cornered():
    assert leaves(scene("@z##>", z="HP 5000; DAM 0; ABIL SMART TELE"))


@for_any(npc_files, object_files, st.sampled_from([None, 0, 30]), few=5, many=40)
def test_any_valid_content_survives_the_bot_the_screens_and_a_save(npcs, objects, count):
    entries = content_of(npcs, objects)
    game, bot = opal.Game(entries, 1, count, 40), Bot()
    seat = Seat(game)
    for step in range(120):
        if game.outcome or not (command := bot(game.view)):
            break
        seat.session.play(command)
        if step % 20 == 0 and not game.outcome:
            seat.press("w", "Escape", "L", "Enter", "Escape", "m", "Escape")
    assert game.view.turn > 0 or game.outcome
    plain = snapshot.to_plain(game.world)
    assert snapshot.from_plain(plain, snapshot.VERSION).player == game.world.player


def test_it_finds_another_way_past_a_foe_that_only_pushes_it_back():
    drawing = "@.......g.>\n.         .\n.         .\n..........."
    game = scene(drawing, g=PUSHER, more=[GUST])
    game.world.fog = False
    assert leaves(opal.Game.of(game.world))


def test_it_explores_elsewhere_when_something_in_the_dark_keeps_pushing_it_back():
    drawing = "@........g\n.\n.\n.\n.........>"
    assert leaves(scene(drawing, g=PUSHER, more=[GUST, entry("PLAYER", "p", "SIGHT 1")]))


def test_it_gives_up_loot_from_which_it_is_always_pushed_back():
    seam = entry("TILE", "seam", "SYMB *; BLOCKS WALK; ON BUMP: DROP A; ON BUMP: BECOME NOTHING")
    assert leaves(scene(">..........@..*g", g=PUSHER, A="", tiles={"*": "seam"}, more=[GUST, seam]))


def test_what_will_not_shift_from_one_side_is_shoved_from_another():
    tub = entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 3")
    assert leaves(scene("@\n.u....\n   ..>", tiles={"u": "tub"}, more=[tub]))


def test_it_shifts_what_walls_it_in_though_a_fire_never_goes_out():
    tub = entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 1")
    jet = entry("TILE", "jet", "SYMB j; BLOCKS WALK; ON TURN: NEARBY PLACE fire")
    tiles = {"u": "tub", "j": "jet"}
    assert leaves(scene("      ...\nj..@.u...\n      ..>", tiles=tiles, more=[tub, jet]))
