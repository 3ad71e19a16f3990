"""The grid version of Hunt the Wumpus."""

import pytest

from opal.core.geometry.cave_graph import distances
from opal.core.geometry.grid import CARDINALS
from opal.core.rng import Rng
from opal.terminal.frame import Size
from opal.ui.keymap import Keymap
from opal.wumpus.grid_board import SQUARES, Board, BoardPlace, BoardTile
from opal.wumpus.grid_play import GridSession
from opal.wumpus.grid_rules import LEVELS, GridEnding, GridGame, deal, deduce
from tests.support.sizes import sampled
from tests.support.terminal import ESC

NORTH, EAST, SOUTH, WEST = CARDINALS
ARROWS = {NORTH: f"{ESC}[A", SOUTH: f"{ESC}[B", EAST: f"{ESC}[C", WEST: f"{ESC}[D"}


def plain_game(start=0, lair=4, pits=(24, 31), **twists):
    tiles = dict.fromkeys(SQUARES, BoardTile.CAVERN)
    tiles |= {square: BoardTile[name] for name, square in twists.items()}
    return GridGame(Board(tiles), lair, frozenset(pits), BoardPlace(start))


def as_seen(game):
    """A copy that holds nothing but the revealed squares and their marks."""
    seen = GridGame(
        Board({s: game.board.tiles[s] for s in game.revealed}), -1, frozenset(), game.place
    )
    seen.revealed = game.revealed
    seen.bloody, seen.slimy = game.bloody & game.revealed, game.slimy & game.revealed
    return seen


def walk_to(seen, square):
    ways = {seen.place: []}
    for place in (queue := [seen.place]):
        if place == BoardPlace(square):
            return ways[place]
        for side in place.exits:
            try:
                onward = seen.board.step(place.square, side)
            except KeyError:  # Not revealed.
                continue
            if onward not in ways:
                ways[onward] = [*ways[place], side]
                queue.append(onward)
    pytest.fail("no way back")


def solve(game):
    """Plays from the revealed squares alone, and returns the moves and the shot."""
    moves = []
    while True:
        seen = as_seen(game)
        safe, shots = deduce(seen)
        square, side = (shots or safe)[0]
        for step in walk_to(seen, square):
            game.move(step)
            moves.append(step)
        if shots:
            game.fire(side)
            return moves, side
        while True:
            game.move(side)
            moves.append(side)
            assert not game.ending
            if game.place.exits == CARDINALS:
                break
            side = game.place.onward(side)


def test_the_board_wraps_and_a_square_holds_two_separate_passages():
    game = plain_game(FALLING=7)
    game.move(WEST)
    assert game.place == BoardPlace(7, (NORTH, EAST))
    assert (game.board.follow(0, WEST), game.board.follow(6, EAST)) == (47, 15)


def test_only_caverns_count_for_blood_and_slime():
    game = plain_game(lair=0, pits=[20, 22], RISING=1)
    assert {41, 42} <= game.bloody and not {1, 2, 3} & game.bloody
    assert game.slimy == {12, 19, 21, 28, 14, 23, 30}


@pytest.mark.parametrize(
    ("start", "act", "side", "ending"),
    [
        (3, "fire", EAST, GridEnding.WON),
        (2, "fire", EAST, GridEnding.MISSED),
        (3, "move", EAST, GridEnding.EATEN),
        (16, "move", SOUTH, GridEnding.FELL),
        (11, "fire", EAST, GridEnding.WON),
    ],
)
def test_the_endings(start, act, side, ending):
    game = plain_game(start, RISING=12)
    getattr(game, act)(side)
    assert game.ending is ending


@pytest.mark.parametrize("level", LEVELS)
def test_a_deal_is_connected_and_starts_safely_beyond_the_blood(level):
    for seed in range(30):
        game = deal(level, False, Rng(str(seed), level))
        steps = distances(game.board.cave, [game.lair])
        assert len(steps) == len(game.board.cave) == LEVELS[level]
        assert (
            steps[game.place.square] >= 3 and len({game.place.square, game.lair, *game.pits}) == 4
        )


@pytest.mark.parametrize("games", sampled([8, 500]))
@pytest.mark.parametrize("level", LEVELS)
def test_every_fair_game_is_won_from_the_revealed_squares(level, games):
    for seed in range(games):
        game = deal(level, True, Rng(str(seed), "wumpus"))
        solve(game)
        assert game.ending is GridEnding.WON


def test_blood_and_slime_differ_in_shape_and_the_end_shows_everything():
    session = GridSession(lambda: plain_game(start=1, pits=[3, 30]), Keymap().direction)
    session.press("Right")
    shown = str(session.frame(Size(80, 24)))
    assert "╭~~┴~~╮" in shown and "█@█" in shown and shown.count("┴") == 2
    assert "@" in str(session.frame(Size(40, 12)))
    for key in ("Space", "Enter", "Left", "Enter", "Left"):
        session.press(key)
    shown = str(session.frame(Size(80, 24)))
    assert (shown.count("┴"), shown.count("PIT"), shown.count(">W<")) == (48, 2, 1)


def test_a_win_and_a_loss_on_a_terminal_and_the_tally_is_kept(start):
    moves, shot = solve(deal("hard", True, Rng("1", "wumpus")))
    arguments = ("wumpus", "--grid", "--fair", "--level", "hard", "-z1")
    walk = "".join(ARROWS[side] for side in moves)
    terminal = start(*arguments).wait_for("You 0", "╭")
    terminal.press(f"{walk}\r", "bow is drawn").press(ARROWS[shot], "You win!", "You 1", ">W<")
    assert terminal.press("\r", "one arrow").finish("q") == 0

    terminal = start(*arguments, LC_ALL="C").wait_for("You 1", "Wumpus 0", "Pits 0")
    doomed = deal("hard", True, Rng("1", "wumpus"))
    for side in moves:
        doomed.move(side)
    while not doomed.ending:
        doomed.move(shot)
        walk += ARROWS[shot]
        shot = doomed.place.onward(shot)
    terminal.press(walk, "into the lair", "You 1", "Wumpus 1")
    assert terminal.finish("q") == 0 and terminal.output.isascii()


def test_a_damaged_tally_is_refused_and_kept(run, home):
    home.mkdir()
    (home / "wumpus-tally.json").write_text('{"You": 3')
    status, _, errors = run("wumpus", "--grid")
    assert status == 1 and "is damaged" in errors
    assert (home / "wumpus-tally.json").read_text() == '{"You": 3'
