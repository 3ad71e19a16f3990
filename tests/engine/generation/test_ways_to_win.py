"""The check accepts a win that needs a puzzle solved, unless the pack gives no way to solve it."""

from heapq import heappop, heappush
from itertools import count
from pathlib import Path

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.generation import trial_floors
from tests.support.scenes import (
    content_of,
    entry,
    npc_entry,
    object_entry,
    tile_cells,
    vault,
    world_file,
)
from tests.support.sizes import sampled

TILES = {
    "E": "ON ENTER: WIN",
    "B": "BLOCKS WALK; ON BUMP: WIN",
    "S": "ON STAND 50%: WIN",
    "T": "BLOCKS WALK; ON TURN EVERY 50: WIN",
    "C": "BLOCKS WALK; ON BUMP: DROP orb",
    "A": "BLOCKS WALK; ON BUMP: SUMMON 1 king",
    "W": "BLOCKS WALK; ON fire: NEARBY DAMAGE 0 fire; ON fire: BECOME NOTHING",
    "R": "BLOCKS WALK; ON BUMP: ROLL 1",
    "I": "BLOCKS WALK; LASTS 500",
    "H": "ON STAND: DAMAGE 10",
    "L": "ON ENTER: DAMAGE 100%",
}
MEANINGS = {symbol: f"TILE tile {symbol}" for symbol in TILES}
MEANINGS |= {"n": "NPC imp", "g": "NPC ghost", "d": "NPC keeper", "o": "OBJ orb", "p": "OBJ pick"}
ENTRIES = [
    entry("GAME", "puzzle", "FLOORS 2; NPCS 0; OBJECTS 0"),
    *(entry("TILE", f"tile {symbol}", f"SYMB {symbol}; {each}") for symbol, each in TILES.items()),
    npc_entry("n", "NAME imp; RRTY NEVER; ON DEATH: WIN"),
    npc_entry("g", "NAME ghost; RRTY NEVER; ABIL PASS; ON DEATH: WIN"),
    npc_entry("d", "NAME keeper; RRTY NEVER; ON DEATH: DROP egg"),
    npc_entry("k", "NAME king; RRTY NEVER; ABIL BOSS"),
    object_entry("egg", "TYPE PRIZE; RRTY NEVER"),
    object_entry("orb", "TYPE SCROLL; RRTY NEVER; EFFECT triumph"),
    object_entry("pick", "TYPE WAND; RRTY NEVER; EFFECT DIG"),
    object_entry("torch", "TYPE WAND; RRTY NEVER; EFFECT spark"),
    object_entry("bow", "TYPE WAND; RRTY NEVER"),
    object_entry("salve", "TYPE FLASK; RRTY NEVER"),
    object_entry("wings", "TYPE CLOAK; RRTY NEVER; GRANT aloft"),
    entry("STATUS", "aloft", "ABIL FLY"),
    entry("EFFECT", "triumph", "DO WIN"),
    entry("EFFECT", "spark", "AIM SHOT; DO DAMAGE 0 fire"),
]


def puzzle(drawing, carried=""):
    """The drawing is the whole of floor 1. The player has 25 HP."""
    legend = (f"WHERE {symbol} {each}" for symbol, each in MEANINGS.items() if symbol in drawing)
    player = entry("PLAYER", "hero", f"HP 25; CARRY {carried}" if carried else "HP 25")
    return world_file(*ENTRIES, player, vault(drawing, "; ".join(["ALWAYS; DEPTH 1", *legend])))


@pytest.mark.usefixtures("few_attempts")
def test_check_points_at_the_vault_in_which_a_tile_that_wins_is_walled(run):
    cell = vault("XXXXXX\nXEX..+\nXXXXXX", "ALWAYS; WHERE E TILE way out")
    Path("den_desc").write_text(world_file(entry("TILE", "way out", "SYMB E; ON ENTER: WIN"), cell))
    status, output, _ = run("check", "den_desc")
    assert status == 1 and "| NAME the den" in output
    assert "the way out can't be reached by any means in the pack" in output


@pytest.mark.parametrize(
    ("drawing", "carried"),
    [
        *((f">@.X{way}", "") for way in "EBSCAndo"),
        ("XXXXXX\nX>@XEX\nXXXXXX", "pick"),
        ("XXXXXX\nX>@XgX\nXXXXXX", ""),
        (">@. E", ""),
        (">@. pE", ""),  # The pick is behind what it would dig.
        (">@.%E", ""),
        (">@.%/\n   %E", ""),  # So is the lever.
        ("/>@" + "." * 10 + "%E", ""),  # It is out of the lever's reach.
        (">@.%n", ""),
        (">@.WE", "bow"),
        (">@.0E", ""),
        (">@.HHHE", ""),
        (">@.LE", "salve"),
    ],
)
@pytest.mark.usefixtures("few_attempts")
def test_a_way_to_win_that_nothing_can_get_to_is_refused(drawing, carried):
    with pytest.raises(opal.OpalError, match=r'"the den": .* reached by any means'):
        opal.Game(content_of(puzzle(drawing, carried)), 1)


@pytest.mark.parametrize(
    ("drawing", "carried"),
    [
        (">@.XT", ""),  # It wins by itself.
        (">@.EXE", ""),
        (">@. g", ""),
        (">@. E", "pick"),
        (">@p E", ""),
        ("/>@.%E", ""),
        ("/>@" + "." * 9 + "%E", ""),
        ("/>@.%" + "." * 20 + "%E\n" + " " * 20 + "/", ""),  # One lever leads to the next.
        ("/>@.%p E", ""),
        (">@.%n", "bow"),
        (">@.WE", "torch"),
        (">@.R..\n    E", ""),
        (">@.IE", ""),
        (">@..=E", ""),
        (">@.~~E", ""),
        (">@.HHE", ""),
        (">@.HHHE", "salve"),
        (">@.0LE", "wings"),
    ],
)
def test_a_way_to_win_at_the_end_of_a_puzzle_passes(drawing, carried):
    assert trial_floors.find_floor_errors(content_of(puzzle(drawing, carried))) == []


@pytest.mark.usefixtures("few_attempts")
def test_a_lever_is_no_way_into_another_vault():
    cell = vault("XXXXXX\nXE%..+\nXXXXXX", "ALWAYS; DEPTH 1; WHERE E TILE tile E")
    lever = vault("/..+", "ALWAYS; DEPTH 1", name="the winch")
    with pytest.raises(opal.OpalError, match=r'"the den": .* reached by any means'):
        opal.Game(content_of(world_file(*ENTRIES, cell, lever)), 1)


def test_an_object_that_wins_may_be_shut_in_if_there_are_more_to_be_found():
    common = object_entry("charm", "TYPE SCROLL; EFFECT triumph")
    text = puzzle(">@.Xc").replace("MAP", "WHERE c OBJ charm\nMAP", 1)
    assert trial_floors.find_floor_errors(content_of(text + common)) == []


def test_a_floor_has_room_for_the_way_out_that_its_region_strews():
    rows = ["X" * 78, *[f"X{'.' * 76}X"] * 19, "X" * 78]
    rows[9] = f"+{'.' * 76}X"
    region = entry("REGION", "the vale", "DOT 1 tile E")
    text = world_file(*ENTRIES, region, vault("\n".join(rows), "ALWAYS; DEPTH 1"))
    assert opal.Game(content_of(text), 1).world.floor.terrain.tiles.named("tile E")


# The bundled tasks


def can_be_won(game):
    """Searches every state of a task until one wins, by A* toward its way out or its tub."""
    (goal,) = tile_cells(game, "way out") or tile_cells(game, "tub")
    untried, order, best_hp = [], count(), {}

    def add_moves(game):
        world, view = game.world, game.view
        state = view.cell, len(view.kit.keys), frozenset(world.floor.terrain.tiles.cells.items())
        if view.hp > best_hp.get(state, 0):
            best_hp[state] = view.hp
            for move in view.legal_commands():
                if isinstance(move, opal.Move):
                    distance = grid.distance(view.cell + move.direction.delta, goal)
                    heappush(untried, (view.turn + distance, distance, next(order), game, move))

    add_moves(game)
    while untried:
        *_, before, move = heappop(untried)
        after = before.fork()
        after.play(move)
        if not after.outcome:
            add_moves(after)
        elif after.outcome.won:
            return True
    return False


@pytest.mark.parametrize("seeds", sampled([[0, 1, 2, 13], range(100, 400)]))
def test_task_fire_can_be_won_on_every_seed(seeds):
    content = opal.load_content(pack="task-fire")
    assert [seed for seed in seeds if not can_be_won(opal.Game(content, seed))] == []


@pytest.mark.parametrize("task", ["task-key", "task-tub"])
@pytest.mark.parametrize("seeds", sampled([range(2), range(2, 40)]))
def test_the_other_tasks_can_be_won_on_every_seed(task, seeds):
    content = opal.load_content(pack=task)
    assert [seed for seed in seeds if not can_be_won(opal.Game(content, seed))] == []
