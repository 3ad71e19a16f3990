"""The text mode: the game in sentences, and commands as words."""

import re

import gymnasium
import pytest

import opal
from opal.engine.actions import ToggleFog
from tests.support.casting import hero
from tests.support.scenes import at, content, entry, scene, tiled
from tests.support.sizes import sampled


@pytest.fixture(scope="module")
def env():
    return gymnasium.make("opal.gym:OpalText-v0", pack="task-key", max_episode_steps=50)


def read_and_reply(text):
    """Plays `task-key` by its text alone: goes for the key, then the door, and then the way out."""
    places = dict(re.findall(r"^(.+?): (.+)\.$", text, re.MULTILINE))
    allowed = places["Commands"].split("; ")
    goals = (places[each] for each in ("Door key", "Cell door", "Way out") if each in places)
    place = next(goals, None) or re.search("To explore, go .*", text)[0]
    ways = re.findall(r"north|south|east|west", place)
    moves = (f"move {way}" for way in ["".join(ways), *ways])
    return next(move for move in moves if move in allowed)


@pytest.mark.parametrize("seeds", sampled([range(10), range(10, 200)]))
def test_a_reader_of_the_text_alone_wins_task_key(env, seeds):
    for seed in seeds:
        text, _ = env.reset(seed=seed)
        while "You win!" not in text:
            text, _, _, truncated, info = env.step(read_and_reply(text))
            assert not truncated, seed
        assert info == {"commands": (), "won": True}


@pytest.mark.parametrize(
    "text", ["", "dance", "move", "descend", "rest; rest", "走\0" * 9999], ids=len
)
def test_any_other_text_does_nothing_and_gets_the_list_of_commands(env, text):
    _, info = env.reset(seed=1)
    before = env.unwrapped.game.view
    reply, reward, *_ = env.step(text)
    assert reply == f"That is not a command.\nCommands: {'; '.join(info['commands'])}."
    assert (reward, env.unwrapped.game.view) == (0, before) and "rest" in info["commands"]


@pytest.mark.parametrize("text", ["rest", " REST\n", '"Rest."', "`rest`"])
def test_a_command_may_have_any_case_spacing_or_quotes(env, text):
    env.reset(seed=1)
    assert "It is turn 1," in env.step(text)[0]


def test_an_action_that_is_not_text_is_a_mistake(env):
    env.reset(seed=1)
    with pytest.raises(TypeError, match="an action is text"):
        env.step(8)


def test_the_surroundings_and_the_kit_are_described():
    picture = """
        <@.g
        ,,.A
        """
    game = tiled(picture, pack="BB", worn="C", B="NAME tea; TYPE FLASK; ATTR 9", g="NAME rat; HP 7")
    assert opal.describe(game.view).splitlines()[1:] == [
        "It is turn 0, on floor 1. You have 100/100 HP.",
        "A blow of yours does 1-4 damage.",
        "The way is open for 2 east, 1 south, 1 west, 1 southeast and 1 southwest.",
        "To explore, go east.",
        "Rat (HP 7/7): 2 east.",
        "Stairs up: 1 west.",
        "Shallow water: 1 south; 1 south and 1 west.",
        "A: 1 south and 2 east.",
        "You wear: C.",
        "You carry: tea x2 (heals 9).",
    ]


def test_namesakes_are_numbered_and_the_nearest_has_no_number():
    rat = "NAME Ратник; ABIL STILL"
    view = scene("g..@.g", pack="AA", A="NAME dart", g=rat).view
    words = opal.command_words(view)
    assert words["throw dart at Ратник"] == opal.Throw(0, at(5))
    assert words["throw dart 2 at Ратник 2"] == opal.Throw(1, at(0))
    assert re.search(r"^Ратник 2 \(.*\): 3 west\.$", opal.describe(view), re.MULTILINE)


def test_a_choice_is_explained_and_is_made_by_name():
    gifts = [entry("EFFECT", "Thé", "DO GIVE 7 hasted"), entry("EFFECT", "ale", "DO HEAL 3")]
    rules = entry("GAME", "g", "ON START: CHOOSE Thé, ale")
    env = gymnasium.make("opal.gym:OpalText-v0", pack=content([rules, *gifts], g=""), npcs=0)
    text, _ = env.reset(seed=1)
    assert re.search("Thé: .*7 turns", text) and text.endswith("choose Thé; choose ale.")
    assert env.step("choose THÉ")[0].startswith("You choose Thé.\nYou are hasted")


def test_the_way_to_known_stairs_is_given_round_what_is_between():
    game = scene("@ >\n...")
    game.play(ToggleFog())
    assert "To reach the stairs down, go southeast." in opal.describe(game.view)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("throw dart at 1 south and 2 east", opal.Throw(0, at(2, 1))),
        ("'Use  Spark at 1 East.'", opal.UseSkill("spark", at(1))),
        ("use spark at 3 east", None),
        ("use spark at here", None),
        ("use spark at 999 west", None),
        ("drop dart at 1 east", None),
    ],
)
def test_whatever_is_aimed_takes_a_place_in_its_range(text, command):
    spark = entry("EFFECT", "spark", "AIM SPOT 0; RANGE 2; DO DAMAGE 1 fire")
    view = scene("@...\n....", pack="A", A="NAME dart", more=[spark, hero("SKILL spark")]).view
    assert opal.read_command(view, text) == command
    assert opal.list_commands(view).splitlines()[0].endswith('1 east": throw dart; use spark.')


@pytest.mark.parametrize(
    ("task", "goal"),
    [("tub", "Kill the troll"), ("memory", "Leave by the gate"), ("maze", "Find the stairs")],
)
def test_a_task_gives_its_own_goal_once_in_each_turn(task, goal):
    game = opal.Game(opal.load_content(pack=f"task-{task}"), 1)
    for _ in range(2):
        first, second, *_ = opal.describe(game.view).splitlines()
        assert first.startswith(goal) and second.startswith("It is turn")
        game.play(opal.Rest())
