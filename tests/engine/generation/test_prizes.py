"""A game that is won by fetching something and bringing it back."""

import pytest

import opal
from opal.content.problems import Severity
from opal.engine.actions import PickUp, Rest
from opal.engine.generation import trial_floors
from opal.ui.text.goals import current_goal, goal
from tests.support.scenes import (
    EAST,
    WEST,
    content_of,
    entry,
    generated,
    go_down,
    npc_entry,
    object_entry,
    play,
    reading_of,
    scene,
    tiled,
    vault,
    world_file,
)
from tests.support.sizes import sampled

GATE = entry("TILE", "gate", "SYMB G; BLOCKS WALK; NEEDS egg; ON BUMP: WIN")
PORCH = vault("G.@.+", "DEPTH 1; ALWAYS; WHERE G TILE gate", "the porch")
LOOSE_EGG = object_entry("egg", "TYPE PRIZE; ALWAYS; DEPTH 3")
NESTED_EGG = object_entry("egg", "TYPE PRIZE; RRTY NEVER")


def nest(drawing="+.e."):
    return vault(drawing, "DEPTH 3; ALWAYS; WHERE e OBJ egg", "the nest")


def errand(*entries, porch=PORCH):
    usual = npc_entry("g", "HP 2"), object_entry("bun", "TYPE FOOD")
    return world_file(entry("GAME", "errand", "FLOORS 3"), *usual, GATE, porch, *entries)


def eggs_on(world):
    piles = (floor.piles.values() for floor in world.floors)
    return [sum(item.template.name == "egg" for pile in each for item in pile) for each in piles]


def test_prize_is_taken_only_on_purpose_and_acts_from_then_on():
    game = scene("@A", A="TYPE PRIZE; GRANT hasted; ON TURN: DAMAGE 1", pack="B" * 10, B="")
    play(game, EAST)
    assert (game.view.kit.prizes, game.view.speed) == ((), 10)
    play(game, PickUp(), Rest())
    assert (len(game.view.kit.prizes), game.view.speed) == (1, 20)
    assert game.view.max_hp - game.view.hp == 1


@pytest.mark.parametrize("objects", [None, 0])
@pytest.mark.parametrize("entries", [[LOOSE_EGG], [NESTED_EGG, nest()]], ids=["loose", "nested"])
def test_prize_is_on_its_own_floor_and_is_never_supplied_for_the_lock(entries, objects):
    content = content_of(errand(*entries))
    for seed in range(3):
        assert eggs_on(generated(content, seed, depth=3, objects=objects).world) == [0, 0, 1]


@pytest.mark.usefixtures("few_attempts")
def test_floor_whose_prize_is_out_of_reach_is_never_played():
    content = content_of(errand(NESTED_EGG, nest("XXXXX\nXe%.+\nXXXXX")))
    assert "the egg can't be reached" in str(*trial_floors.find_floor_errors(content))
    game = opal.Game(content, 1, npcs=0)
    for _ in range(2):
        go_down(game)
    assert (game.view.depth, len(game.world.floors)) == (2, 2)


@pytest.mark.usefixtures("few_attempts")
def test_way_out_must_be_in_reach():
    porch = vault("XXXXXXX\nXG.%@.+\nXXXXXXX", "DEPTH 1; ALWAYS; WHERE G TILE gate", "the porch")
    (fault,) = trial_floors.find_floor_errors(content_of(errand(LOOSE_EGG, porch=porch)))
    assert "the gate can't be reached unharmed, behind grate" in str(fault)


@pytest.mark.parametrize(
    ("entries", "warned"),
    [
        ([object_entry("egg", "TYPE PRIZE")], True),
        ([NESTED_EGG, vault("+.e.", "ALWAYS; WHERE e OBJ egg OR bun")], True),
        ([NESTED_EGG, vault("+.e.", "ALWAYS; WHERE e OBJ egg CHOICE")], True),
        ([NESTED_EGG, nest()], False),
        ([NESTED_EGG, npc_entry("h", "ALWAYS; ON DEATH: DROP egg")], False),
        ([LOOSE_EGG], False),
    ],
)
def test_prize_that_a_game_may_lack_gets_a_warning(entries, warned):
    (document,) = reading_of(errand(*entries)).documents
    assert document.count(Severity.ERROR) == 0
    assert ["may have no egg" in each.message for each in document.problems] == [True] * warned


@pytest.mark.parametrize("skill", ["reckless", "careful"])
@pytest.mark.parametrize("entries", [[LOOSE_EGG], [NESTED_EGG, nest()]], ids=["loose", "nested"])
@pytest.mark.parametrize("seed", sampled(range(2)))
def test_bot_fetches_the_prize_and_brings_it_back(entries, skill, seed):
    report = opal.simulate(content_of(errand(*entries)), [seed], player=opal.Bot(skill))
    assert [(each.outcome, each.floor) for each in report.results] == [("won", 1)]


def test_bot_with_the_prize_runs_from_what_it_would_else_fight():
    def first_move(prize):
        gate = "BLOCKS WALK; NEEDS A; ON BUMP: WIN"
        game = tiled("!...@g", {"! gate": gate}, pack="A", A=f"TYPE {prize}", g="HP 5; SPEED 9")
        return opal.Bot()(game.view)

    assert (first_move("PRIZE"), first_move("RING")) == (WEST, EAST)


def test_goal_says_what_comes_next():
    content = content_of(errand(NESTED_EGG, nest()))
    assert (
        current_goal(opal.Game(content, 1).view)
        == "Find the egg on floor 3, and bring it to the gate."
    )
    assert goal(content, [content.obj["egg"]]) == "Bring the egg to the gate on floor 1."
    assert goal(opal.load_content(pack="task-key"), []) == "Reach the way out."
