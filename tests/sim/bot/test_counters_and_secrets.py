"""The bot in packs with counters, skills, choices, unknown objects and hidden things."""

from dataclasses import replace

import pytest

import opal
from opal import Choose, Drop, Rest, TakeOff, Use, UseSkill, Wear
from opal.engine.model.inventory import Slot
from opal.engine.rules.counters import set_counter
from opal.sim.bot.bot import Bot
from tests.support.scenes import EAST, WEST, at, entry, npc, of_kind, scene, tiled

SEARCH = [
    entry("PLAYER", "p", "SKILL search"),
    entry("EFFECT", "search", "AIM BURST 1 THROUGH; DO SHOW"),
]


def played(game, count, until=lambda view: False):
    """The bot's commands, none of which may be refused. With no idea, it rests."""
    bot, commands = Bot(), []
    while len(commands) < count and not game.outcome and not until(game.view):
        commands.append(bot(game.view) or Rest())
        assert not of_kind(game.play(commands[-1]), opal.Refused)
    return commands


def changed(game, wounds=0, **counters):
    world = game.world
    world.player.wounds = wounds
    for name, value in counters.items():
        set_counter(world, world.player, world.content.counter[name], value)
    return opal.Game.of(world)


def hungry(drawing="@.", *, counter="SHOW Food; ON DROP 0: LOSE hunger", rules="", **rest):
    """A scene in which `F` is food for 300 turns, and the player starts with enough for 500."""
    more = [
        entry("GAME", "g", f"ON TURN: ADD -1 food; {rules}"),
        entry("COUNTER", "food", f"RANGE 0-500; START 500; {counter}"),
        entry("EFFECT", "meal", "DO ADD 300 food"),
    ]
    return scene(drawing, F="TYPE FOOD; ATTR NONE; EFFECT meal", more=more, **rest)


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"counter": "ON DROP 0: LOSE hunger"},
        {"counter": "SHOW Food", "rules": "ON TURN IF food BELOW 1: DAMAGE 50"},
    ],
    ids=["shown", "reckoned", "by a condition"],
)
def test_it_eats_only_when_a_counter_nears_harm(given):
    game = hungry(pack="FF", **given)
    commands = played(game, 770)
    assert [turn for turn, each in enumerate(commands) if each == Use(0)] == [460, 760]
    assert game.view.hp == 100


def test_it_leaves_a_floor_unexplored_only_when_time_is_short():
    drawing = ">.@............"
    assert Bot()(hungry(drawing).view) == EAST
    assert Bot()(changed(hungry(drawing), food=100).view) == WEST
    assert Bot()(changed(hungry(drawing, pack="FF"), food=100).view) == EAST


def test_it_rests_to_heal_if_the_game_heals_and_there_is_time():
    def first_command(rules, food):
        return Bot()(changed(hungry("@.......", rules=rules), wounds=50, food=food).view)

    assert first_command("ON TURN: HEAL 1", 500) == Rest()
    assert first_command("ON TURN: HEAL 1", 100) == first_command("", 500) == EAST


def test_it_gives_up_a_rest_that_heals_nothing():
    game = changed(hungry("@.......", rules="ON TURN IF hasted: HEAL 1"), wounds=50)
    assert EAST in played(game, 100)


def caster(step, *, cost=1, mana=10, **rest):
    more = [
        entry("PLAYER", "p", "SKILL spell"),
        entry("COUNTER", "mana", f"RANGE 0-10; START {mana}; SHOW MP"),
        entry("EFFECT", "spell", f"{step}; {f'COST {cost} mana' if cost else ''}"),
    ]
    return scene("@g", more=more, **rest)


def test_it_pays_for_a_skill_only_in_a_fight_that_needs_it():
    zap = "AIM SHOT; DO DAMAGE 30"
    assert Bot()(caster(zap, g="DAM 5").view) == UseSkill("spell", at(1))
    assert Bot()(caster(zap, g="DAM 5", mana=0).view) == EAST
    assert Bot()(caster(zap, g="DAM 1; HP 10").view) == EAST
    assert Bot()(caster(zap, g="DAM 1; HP 10", cost=0).view) == UseSkill("spell", at(1))


def test_it_does_not_use_a_free_skill_for_ever():
    game = caster("DO ADD 50 MAXHP", cost=0, g="HP 10")
    commands = played(game, 200)
    assert game.view.kills == 1 and commands[-1] == Rest()


def test_it_chooses_what_is_worth_most():
    steps = {"bane": "DAMAGE 30", "boon": "ADD 30 MAXHP", "crumb": "ADD 1 MAXHP"}
    effects = [entry("EFFECT", name, f"DO {step}") for name, step in steps.items()]
    game = scene(more=[entry("GAME", "g", "ON TURN: CHOOSE bane, boon, crumb"), *effects])
    game.play(Rest())
    assert Bot()(game.view) == Choose(1)


def test_it_uses_a_lasting_gain_at_once_but_only_if_it_has_something_to_work_on():
    more = [entry("EFFECT", "whet", "DO ENCHANT 1 WEAPON")]
    things = {"S": "TYPE SCROLL; EFFECT whet", "W": "DAM 2; PLUS 0 DAM", "more": more}
    assert Bot()(scene(pack="S", worn="W", **things).view) == Use(0)
    assert Bot()(scene(pack="S", **things).view) is None


def test_it_counts_soak_and_a_known_plus_in_gear():
    armour = {"A": "TYPE ARMOR; SOAK 3", "B": "TYPE ARMOR; DEF 5", "g": "DAM 5"}
    assert Bot()(scene(pack="A", worn="B", **armour).view) == Wear(0, Slot.ARMOR)
    game = scene(pack="A", worn="B", A="DAM 2; PLUS 5 DAM", B="DAM 3")
    assert Bot()(game.view) == Drop(0)
    player = game.world.player
    player.kit = player.kit.with_changed(lambda item: replace(item, identified=True))
    assert Bot()(opal.Game.of(game.world).view) == Wear(0, Slot.WEAPON)


def test_it_does_not_try_to_replace_what_is_cursed():
    game = scene("@B", pack="A", A="DAM 2; CURSED 100%", B="DAM 9")
    played(game, 10)
    assert game.view.kit.worn[Slot.WEAPON].name == "A"


def unknown(drawing="@.", *, type_="FLASK", other="", **rest):
    """A scene in which the player has `A`, and can't tell it from `B`."""
    more = [
        entry("GAME", "g", f"LOOKS {type_} red thing, blue thing"),
        entry("EFFECT", "doom", "DO LOSE a sip"),
    ]
    things = {"A": f"TYPE {type_}", "B": f"TYPE {type_}; {other}"}
    return scene(drawing, pack="A", more=more, **things | rest)


def test_it_tries_an_unknown_thing_when_that_is_safe():
    assert Bot()(unknown().view) == Use(0)
    assert Bot()(changed(unknown(), wounds=50).view) is None
    assert Bot()(unknown(other="EFFECT doom").view) is None


def test_in_a_fight_it_tries_one_only_when_desperate():
    assert Bot()(unknown("@g", g="DAM 1").view) == EAST
    assert Bot()(unknown("@g", g="DAM 30").view) == Use(0)


def test_it_tries_an_unknown_wand_on_an_easy_foe():
    assert Bot()(unknown("@.g", type_="WAND", g="HP 3").view) == Use(0, at(2))


def test_it_takes_off_an_unknown_ring_that_proves_harmful():
    game = unknown(type_="RING", A="TYPE RING; SPEED -5")
    assert played(game, 3) == [Wear(0, Slot.LEFT_RING), TakeOff(Slot.LEFT_RING), Drop(0)]


@pytest.mark.parametrize("moves", [4, 8])
def test_it_finds_and_kills_something_that_hits_it(moves):
    drawing, rules = ".......\n...@..g\n.......", entry("GAME", "g", f"MOVES {moves}")
    game = scene(drawing, g="HIDDEN; ABIL SMART; HP 10", more=[rules])
    played(game, 40, until=lambda view: view.kills)
    assert game.view.kills == 1


@pytest.mark.parametrize(("drawing", "searches"), [("@.##!#>", True), ("@.###>\n !", False)])
def test_it_searches_only_when_stuck(drawing, searches):
    door = {"! hatch": "HIDDEN; BLOCKS WALK SIGHT; ON BUMP: BECOME NOTHING"}
    game = tiled(drawing, door, more=SEARCH)
    game.world.floor.terrain.hide_tiles()
    game = opal.Game.of(game.world)
    commands = played(game, 30, until=lambda view: view.depth == 2)
    assert game.view.depth == 2 and (UseSkill("search") in commands) == searches


def test_with_four_moves_it_comes_straight_beside_a_foe_to_strike():
    game = scene("@.\n.g", g="ABIL STILL; HP 5", more=[entry("GAME", "g", "MOVES 4")])
    played(game, 15)
    assert game.view.kills == 1


def test_it_kills_a_boss_before_it_takes_stairs_that_go_only_down():
    rules = entry("GAME", "g", "STAIRS DOWN")
    game = scene("@>.g", g="ABIL BOSS CALM; HP 5", more=[rules])
    played(game, 20)
    assert game.outcome.won


def test_it_attacks_a_calm_npc_only_for_a_reward():
    for fields, hp in (("", 5), ("ON DEATH: KILLER ADD 5 MAXHP", 0)):
        game = scene("@g", g=f"ABIL CALM; HP 5; {fields}")
        prey = npc(game, "g")
        played(game, 10)
        assert max(0, prey.hp) == hp


@pytest.mark.parametrize("fields", ["", "HIDDEN"])
def test_it_goes_round_a_foe_that_it_cannot_hurt(fields):
    game = scene("@g.>\n....", g=f"ABIL STILL; SOAK 99; ACCURACY 1; {fields}")
    played(game, 100, until=lambda view: view.depth == 2)
    assert game.view.depth == 2


@pytest.mark.parametrize("skill", ["reckless", "careful"])
def test_it_does_not_put_on_and_take_off_one_thing_for_ever(skill):
    game, bot = scene(pack="A", A="DAM 1; SPEED -8; PLUS 0 DAM"), Bot(skill)
    for _ in range(3):
        game.play(bot(game.view) or Rest())
    assert game.view.turn > 0


def test_it_feels_about_for_a_boss_that_it_cannot_see():
    game = scene("@...\n...g", g="HIDDEN; ABIL BOSS CALM; HP 5")
    played(game, 30)
    assert game.outcome.won
