"""The ladder of tasks: each can be won on every seed, by its one skill and seldom by luck."""

import random
import runpy
from pathlib import Path

import pytest

import opal
from opal.content.pack_paths import bundled_packs
from opal.gym.actions import ActionTable
from tests.support.sizes import sampled

TASKS = [name for name in bundled_packs() if name.startswith("task-")]
solve = runpy.run_path(str(Path(__file__).parents[2] / "examples/solve.py"))["solve"]


def games(task, seeds):
    content = opal.load_content(pack=task)
    return [opal.Game(content, seed) for seed in seeds]


def wins(game, player):
    """Says whether a player, which takes a view, wins within 50 commands."""
    for _ in range(50):
        if not game.outcome:
            game.play(player(game.view))
    return bool(game.outcome and game.outcome.won)


@pytest.mark.parametrize("task", TASKS)
def test_a_task_has_no_problem(run, task):
    assert run("check", task)[1].endswith("no problems\n")


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("seeds", sampled([range(1), range(1, 16)]))
def test_a_search_over_forks_finds_commands_that_win(task, seeds):
    for game in games(task, seeds):
        for command in solve(game):
            game.play(command)
        assert game.outcome.won


@pytest.mark.long
@pytest.mark.parametrize("task", TASKS)
def test_a_random_player_mostly_fails(task):
    chance, table = random.Random(1), ActionTable()

    def player(view):
        return chance.choice([*table.legal(view).values()] or view.legal_commands())

    assert sum(wins(game, player) for game in games(task, range(30))) <= 10


@pytest.mark.long
def test_the_sword_never_lies_under_the_golem():
    for game in games("task-sword", range(100)):
        assert game.view.piles.keys() - game.view.bosses.keys()


def test_the_stairs_of_the_maze_are_never_a_few_steps_off():
    for game in games("task-maze", range(30)):
        for _ in range(5):
            game.play(opal.Bot()(game.view))
        assert not game.outcome


def test_the_golem_falls_neither_to_fists_nor_to_a_thrown_sword():
    def thrower(view):
        throws = (each for each in view.legal_commands() if isinstance(each, opal.Throw))
        swords = view.piles.keys() - view.bosses.keys()
        return next(throws, None) or opal.step_toward(view, *(swords or view.bosses))

    assert not any(wins(game, thrower) for game in games("task-sword", range(3)))


def test_the_archer_kills_one_who_only_charges():
    def charger(view):
        return opal.step_toward(view, *view.bosses)

    assert not any(wins(game, charger) for game in games("task-archer", range(8)))


# A search sees the secrets of these two, so each has a player that reads only the view.


def test_the_antidote_can_be_found_with_no_guess():
    def taster(view):
        places = {stack[0].name: index for index, stack in enumerate(view.kit.pack) if stack}
        if view.choices:
            return opal.Choose(0)
        if view.piles:
            return opal.step_toward(view, *view.piles)
        last = (name for name in places if name.endswith("potion"))
        known = (name for name in ("antidote", "scroll of identify") if name in places)
        return opal.Use(places[next(known, None) or next(last)])

    assert all(wins(game, taster) for game in games("task-potion", range(12)))


def test_the_omen_names_the_gate_and_is_gone_long_before_it():
    colours = set()
    for game in games("task-memory", range(9)):
        (omen,) = game.view.statuses
        colours.add(colour := omen.removeprefix("seeing "))
        (onward,) = (each for each in game.view.legal_commands() if isinstance(each, opal.Move))
        for step in range(6):
            game.play(onward)
            assert step < 2 or not game.view.statuses
        for way in opal.Direction:
            for gate in game.view.tiles_at(game.view.cell + way.delta):
                (fork := game.fork()).play(opal.Move(way))
                assert fork.outcome.won == (gate.name == f"{colour} gate")
        assert len(game.view.tiles) == 3
    assert colours == {"red", "green", "blue"}
