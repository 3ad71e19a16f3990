"""The rules of hunt: moving, shots, bombs, walls and scores."""

import random
import textwrap

import pytest

from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.core.geometry.moves import FOUR_WAY
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.hunt import rules
from opal.hunt.arena import BULLET, Arena, Hunter
from opal.hunt.match import Match
from opal.hunt.maze import Maze, build_maze
from opal.hunt.screen import HuntScreen, Standings
from opal.hunt.seat import ORDERS
from opal.hunt.vision import look, view_of
from opal.terminal.frame import Size
from tests.support.sizes import sampled

FACINGS = {"<": Direction.WEST, ">": Direction.EAST, "^": Direction.NORTH, "v": Direction.SOUTH}


def arena_of(drawing, seed="0"):
    """`#` is wall, and a border is added. Hunters are named a, b, c in reading order."""
    rows = textwrap.dedent(drawing).strip("\n").splitlines()
    cells = {grid.cell_at(x, y): c for y, row in enumerate(rows, 1) for x, c in enumerate(row, 1)}
    inside = grid.set_of(cells)
    walls = grid.spread(inside) & ~inside | grid.set_of(c for c in cells if cells[c] == "#")
    arena = Arena(Maze(walls, inside), Rng(seed, "test"))
    arena.pickups = [cell for cell, char in cells.items() if char == "A"]
    for name, cell in zip("abcd", (c for c in cells if cells[c] in FACINGS), strict=False):
        arena.hunters[name] = Hunter(name, cell, FACINGS[cells[cell]], health=10, ammo=15 * BULLET)
        look(arena, arena.hunters[name])
    return arena, *arena.hunters.values()


def act(arena, ticks=rules.STEP_TICKS, **keys):
    rules.advance(arena, {name: ORDERS[key] for name, key in keys.items()})
    for _ in range(ticks - 1):
        rules.advance(arena, {})


def shown(arena, name="a"):
    frame = HuntScreen(arena.maze).draw(view_of(arena, name), Standings((), ()), Size(80, 24), "")
    return "\n".join(row[:51].rstrip() for row in str(frame).split("\n")[:23]).rstrip()


def test_stepping_and_facing_are_apart():
    arena, a = arena_of(">.\n..")
    act(arena, a="j")
    assert (grid.xy(a.cell), a.facing) == ((1, 2), Direction.EAST)
    act(arena, a="K")
    act(arena, a="h")
    assert (grid.xy(a.cell), a.facing) == ((1, 2), Direction.NORTH)


def test_a_shot_flies_five_cells_to_a_step_and_holding_a_key_gains_nothing():
    arena, _, b = arena_of(">" + "." * 20 + "\n>" + "." * 20)
    act(arena, 1, a="f", b="l")
    for _ in range(9):
        act(arena, 1, b="l")
    assert (grid.xy(arena.shots[0].cell)[0] - 1, grid.xy(b.cell)[0] - 1) == (10, 2)


def test_bullets_cost_1_deal_5_and_a_kill_scores():
    arena, a, b, c = arena_of(">..^^")
    act(arena, a="f")
    assert (a.ammo, b.health, c.health) == (14 * BULLET, 5, 10)
    act(arena, a="f")
    assert (b.alive, [*arena.news]) == (False, ["a shot b"])
    assert (a.score, b.score) == pytest.approx((1, -1), abs=0.01)


@pytest.mark.parametrize("gap", range(1, 9))
def test_a_shot_never_passes_through_someone_who_walks_into_it(gap):
    arena, _, b = arena_of(">" + "." * gap + "<")
    act(arena, 1, a="f")
    act(arena, 12, b="h")
    assert b.health == 5


def test_a_bullet_destroys_a_wall_but_not_the_border():
    arena, _ = arena_of(">.#.")
    act(arena, a="f")
    act(arena, a="f")
    assert arena.walls == arena.maze.walls & ~grid.only(grid.cell_at(3, 1)) and not arena.shots


def test_a_bomb_clears_nine_cells_and_kills_everyone_in_them():
    arena, a, b, c = arena_of("...##\n>..##\n..^#v")
    act(arena, 3, a="F")
    assert grid.size(arena.walls & arena.maze.inside) == 0
    assert (a.ammo, a.health, b.health, c.health) == (10 * BULLET, 10, 0, 0)
    assert [row[3:6] for row in shown(arena).split("\n")[1:4]] == ["\\|/", "-*-", "/|\\"]


def test_a_bomb_at_arms_length_is_suicide():
    arena, a = arena_of(">#.")
    act(arena, 1, a="F")
    assert not a.alive and a.score == pytest.approx(-5, abs=0.01)


def test_nothing_is_fired_without_the_ammo():
    arena, a = arena_of(">......")
    a.ammo = 5 * BULLET - 1
    act(arena, 1, a="F")
    assert (arena.shots, a.ammo) == ([], 5 * BULLET - 1)


def test_a_stab_needs_facing_and_costs_nothing():
    arena, a, b = arena_of(">^")
    act(arena, a="l", b="h")
    assert (a.health, b.health, a.ammo) == (10, 8, 15 * BULLET)


def test_a_pickup_gives_5_and_another_appears():
    arena, a = arena_of(">A..")
    act(arena, a="l")
    assert a.ammo == 20 * BULLET and len(arena.pickups) == 1 and a.cell not in arena.pickups


def test_every_birth_gives_the_others_5():
    arena, a = arena_of(">.......")
    rules.join(arena, "b")
    b = arena.hunters["b"]
    assert (a.ammo, b.ammo, b.health) == (20 * BULLET, 15 * BULLET, 10)
    b.health, b.ammo, b.ready_at = 0, 3, 2
    act(arena)
    assert (a.ammo, b.ammo, b.health) == (25 * BULLET, 15 * BULLET, 10)


def test_scan_shows_the_uncloaked_and_each_pays_a_twentieth_a_step():
    arena, a, b, c = arena_of(">..\n###\n>..\n###\n>..")
    act(arena, a="s", c="c")
    act(arena, a="l", b="l", c="l")
    assert [other.cell for other in view_of(arena, "a").others] == [b.cell]
    assert [15 * BULLET - each.ammo for each in (a, b, c)] == [1, 0, 1]
    a.ammo = c.ammo = 1
    act(arena, b="l", c="l")
    act(arena, a="s", c="c")
    assert (a.ammo, a.scanning, c.ammo, c.cloaked) == (0, False, 0, False)


def test_a_cloak_does_not_hide_from_eyes():
    arena, _, b = arena_of(">..<")
    act(arena, b="c")
    assert b.cloaked and view_of(arena, "a").others


def test_sight_runs_ahead_and_aside_but_not_behind_and_walls_are_remembered():
    arena, *_ = arena_of("###.###\n###.###\nA..>..A\n###.###\n###A###")
    assert shown(arena).count("A") == 2 and not shown(arena).split("\n")[3].startswith("|")
    act(arena, a="H")
    assert shown(arena).split("\n")[3] == "|A  <   |"


def test_walls_regrow_in_order_and_never_on_anyone():
    arena, _ = arena_of(">##..")
    first, second = (grid.only(grid.cell_at(x, 1)) for x in (2, 3))
    for key in "ffl":
        act(arena, a=key)
    act(arena, rules.REGROWTH_TICKS + 20)
    assert not arena.walls & (first | second)
    act(arena, 1, a="l")
    assert arena.walls & (first | second) == first
    act(arena)
    act(arena, a="l")
    assert arena.walls == arena.maze.walls


def test_scores_halve_in_two_minutes():
    arena, a = arena_of(">")
    a.score = 8
    act(arena, 120 * 25)
    assert a.score == pytest.approx(4)


@pytest.mark.parametrize("seed", sampled(range(4)))
def test_what_always_holds_under_random_keys(seed):
    maze = build_maze(Rng(str(seed), "maze"))
    floor = maze.inside & ~maze.walls
    assert reachable(grid.only(grid.first(floor)), floor, FOUR_WAY) == floor
    arena, chance = Arena(maze, Rng(str(seed), "hunt")), random.Random(seed)
    orders = [*ORDERS.values()]
    for tick in range(1200):
        if (name := f"p{tick // 4 % 16}") not in arena.hunters:
            rules.join(arena, name)
        elif chance.random() < 0.01:
            rules.leave(arena, name)
        rules.advance(arena, {each: chance.choice(orders) for each in arena.hunters})
        cells = [hunter.cell for hunter in arena.living]
        assert (
            len(set(cells)) == len(cells) and not grid.set_of(cells + arena.pickups) & arena.walls
        )
        assert all(hunter.ammo >= 0 for hunter in arena.hunters.values())
        assert len(set(arena.pickups)) == len(arena.hunters)
        assert arena.walls & ~maze.inside == maze.walls & ~maze.inside
        me = chance.choice([*arena.hunters.values()])
        if me.alive and tick % 4 == 0:
            rows = shown(arena, me.name).split("\n")
            drawn = {
                grid.cell_at(x, y)
                for y, r in enumerate(rows)
                for x, c in enumerate(r)
                if c in FACINGS
            }
            assert drawn <= {each.cell for each in arena.living if may_see(arena, me, each)}
    assert any("blew up" in line or "shot" in line for line in arena.news)


def may_see(arena, me, other):
    dx, dy = grid.offset(me.cell, other.cell)
    steps = max(abs(dx), abs(dy))
    if steps <= 1 or (me.scanning and not other.cloaked):
        return True
    step = (other.cell - me.cell) // steps
    between = grid.set_of(me.cell + step * n for n in range(1, steps))
    return 0 in (dx, dy) and step != -me.facing.delta and not between & arena.walls


def test_a_screen_that_is_updated_equals_one_drawn_afresh():
    match = Match("2", bots=8)
    kept, size = HuntScreen(match.arena.maze), Size(80, 24)
    for _ in range(250):
        match.tick()
        state = view_of(match.arena, "Flint"), match.standings, size, ""
        assert kept.draw(*state).rows == HuntScreen(match.arena.maze).draw(*state).rows


def test_bots_explore_collect_and_fight_the_same_way_each_time():
    def play():
        match, news, gains = Match("1", bots=4), set(), 0
        for _ in range(2500):
            before = set(match.arena.pickups)
            match.tick()
            gains += len(before - set(match.arena.pickups))
            news.update(match.arena.news)
        return match, news, gains

    match, news, gains = play()
    assert gains >= 4 and sum(" shot " in line for line in news) >= 3
    assert all(grid.size(hunter.walls) > 150 for hunter in match.arena.hunters.values())
    assert play()[0].arena.hunters == match.arena.hunters


def against_a_bot(drawing, seed):
    match = Match(str(seed), bots=1)
    seat = match.seat("me")
    arena, me, bot = arena_of(drawing, str(seed))
    me.name, bot.name = "me", "Flint"
    arena.hunters = {"me": me, "Flint": bot}
    match.arena = arena
    return match, seat, me, bot


def test_a_bot_can_be_beaten_to_the_draw_and_sometimes_dodges():
    wounds = []
    for seed in range(20):
        match, seat, me, bot = against_a_bot(">" + "." * 6 + "<\n#######.", seed)
        seat.press("f")
        for _ in range(8):
            match.tick()
        wounds.append(10 - bot.health)
        assert me.health == 10
    assert set(wounds) == {0, 5}


def test_names_are_cut_cleaned_and_made_unique_and_bots_make_way():
    match = Match("1", bots=15)
    wanted = ["\x1b[2J\u202eevil\n", "", "x" * 999, "X" * 999, "漢字漢字漢字", "flint"]
    assert [match.seat(name).name for name in wanted] == [
        *("[2Jevil", "player", "xxxxxxxxx", "XXXXXXXX2", "漢字漢字", "flint2")
    ]
    assert all(match.seat("more") for _ in range(10)) and match.seat("late") is None


def test_q_closes_the_help_before_it_leaves():
    seat = Match("1", bots=0).seat("me")
    assert [seat.press(key) or seat.leaving for key in "?qq"] == [False, False, True]


def test_a_local_game_starts_at_once_and_resizes(start):
    terminal = start("hunt", "-z1").wait_for("Health 10", "Ammo", "Flint", "(you)")
    terminal.press("c", "Cloak on").press("?", "Find the others").send("\x1b").wait_gone("Find the")
    terminal.resize(45, 14)
    terminal.wait_until(lambda: terminal.rows[13].startswith("Health"))
    assert terminal.finish("q") == 0 and terminal.modes() == terminal.first_modes
