"""`view.legal_commands()` lists what won't be refused, and leaves out nothing that is plain."""

import pytest

import opal
from tests.support.packs import game_of, packs
from tests.support.scenes import DOOR_KEY, EAST, WEST, at, entry, of_kind, play, scene, tiled
from tests.support.sizes import for_any, sampled
from tests.support.wandering import toughened, wandered

UNAIMED = [
    *(kind(way) for kind in (opal.Move, opal.Close) for way in opal.Direction),
    *(kind(index) for kind in (opal.Drop, opal.Destroy) for index in range(10)),
    *map(opal.TakeOff, opal.Slot),
    *map(opal.PickUp, range(3)),
    opal.Descend(),
    opal.Ascend(),
]


def is_refused(game, command):
    return any(isinstance(event, opal.Refused) for event in game.fork().play(command))


def check_sound(game):
    legal = game.view.legal_commands()
    assert legal and len(set(legal)) == len(legal)
    assert [command for command in legal if is_refused(game, command)] == []


def check_complete(game):
    view, legal = game.view, game.view.legal_commands()
    cells = [npc.cell for npc in view.npcs_in_sight]
    aimed = [*map(opal.Fire, cells), *(opal.Throw(i, cell) for i in range(10) for cell in cells)]
    for kind in (opal.Wear, opal.Use):
        listed = {each.index for each in legal if isinstance(each, kind)}
        aimed += [kind(index) for index in range(10) if index not in listed]
    assert [c for c in UNAIMED + aimed if c not in legal and not is_refused(game, c)] == []


@pytest.mark.parametrize("seed", sampled(range(5)))
@pytest.mark.parametrize("pack", sampled(["mine", "classic"]))
def test_a_command_of_a_bundled_game_is_listed_just_if_it_is_possible(pack, seed):
    content = opal.load_content(pack=pack)
    players = content.setting.players
    start = toughened(opal.Game(content, seed, character=players[seed % len(players)].name))
    for game in wandered(start, 800 if seed else 120, seed):
        check_sound(game)
        check_complete(game)


@for_any(packs, few=3, many=80)
def test_no_listed_command_of_any_pack_is_refused(text):
    for game in wandered(game_of(text), 60):
        check_sound(game)
        if len(game.world.floor.npcs) > 40:  # Each command is played, and a swarm's turn is slow.
            break


def of(kind, game):
    check_sound(game)
    return [each for each in game.view.legal_commands() if isinstance(each, kind)]


def test_the_view_gives_the_refusal_that_playing_would():
    game = tiled("=@'g", pack="AB", worn="C", B="TYPE FLASK", C="TYPE ARMOR", g="SPEED 1")
    commands = [
        *UNAIMED,
        opal.Use(0),
        opal.Use(1),
        opal.Wear(1),
        opal.Fire(at(3)),
        opal.Throw(0, at(1)),
    ]
    refusals = [game.view.refusal(command) for command in commands]
    played = [of_kind(game.fork().play(command), opal.Refused) for command in commands]
    assert [[refusal] if refusal else [] for refusal in refusals] == played
    assert len({refusal.reason for refusal in refusals if refusal}) == 12


def test_a_game_that_is_over_has_none():
    game = scene("@g", g="DAM 1000")
    game.play(opal.Rest())
    assert game.outcome and game.view.legal_commands() == []


def test_a_lock_can_be_bumped_only_with_its_key():
    game = tiled("=@A", A=DOOR_KEY)
    assert of(opal.Move, game) == [EAST]
    play(game, EAST, WEST)
    assert of(opal.Move, game) == [EAST, WEST]


def test_aimed_commands_go_at_each_npc_in_sight_and_in_range():
    game = scene("h.@..g", pack="AB", worn="C", A="TYPE AMMUNITION", C="TYPE RANGED", B="TYPE WAND")
    cells = [at(0), at(5)]
    assert of(opal.Fire, game) == [*map(opal.Fire, cells)]
    assert of(opal.Use, game) == [opal.Use(1, cell) for cell in cells]
    assert of(opal.Throw, game) == [opal.Throw(index, cell) for index in (0, 1) for cell in cells]


def test_gear_can_not_be_taken_off_or_swapped_if_that_would_kill():
    game = scene(pack="B", worn="A", A="TYPE ARMOR; DEF 50", B="TYPE ARMOR; DEF 10")
    left = []
    for wounds in (99, 100, 109, 110):
        game.world.player.wounds = wounds
        game = opal.Game.of(game.world)
        left.append(len(of(opal.TakeOff | opal.Wear, game)))
    assert left == [2, 1, 1, 0]


def test_each_hand_and_each_setting_is_a_command_of_its_own():
    ring = "TYPE RING"
    game = scene(pack="CG", worn="AB", A=ring, B=ring, C=ring, G="TYPE GEM")
    hands = [opal.Slot.LEFT_RING, opal.Slot.RIGHT_RING]
    assert set(of(opal.Wear, game)) == {opal.Wear(i, hand) for i in (0, 1) for hand in hands}


def test_one_who_walks_in_rock_feels_the_bedrock_ahead():
    ghost = entry("STATUS", "ghostly", "ABIL PASS")
    game = scene("@", worn="A", A="GRANT ghostly", more=[ghost])
    game.world.floor.terrain.hardness[at(3)] = 255
    game.world.floor.terrain.__post_init__()
    play(game, EAST, EAST)
    assert len(moves := of(opal.Move, game)) == 7 and EAST not in moves
    assert of(opal.Drop, game) == []
