"""Placing vaults, the pieces of a floor that are drawn by hand."""

import json
from pathlib import Path

import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import reachable
from opal.engine.actions import Descend, Drop, PickUp, Teleport, Use
from opal.engine.events import Reason, Refused
from opal.sim.bot.bot import Bot
from tests.support.casting import effect
from tests.support.scenes import (
    EAST,
    STOCK_TILES,
    carried,
    content,
    drawn,
    entry,
    generated,
    go_down,
    picture,
    play,
    tile_cells,
    vault,
    wait,
    world_file,
)
from tests.support.sessions import Seat

HERE = "ALWAYS; DEPTH 1"
NOOK = """
    XXXXX
    X...+
    XXXXX
    """
NEVER = "RRTY NEVER"


def with_vault(drawing, fields="", seed=1, more=(), npcs=None, objects=None, **entries):
    made = content([vault(drawing, f"{HERE}; {fields}"), *more], **entries)
    return opal.Game(made, seed, npcs, objects)


def stage(drawing, fields="", **rest):
    """A game whose first floor is all one vault, as it is drawn."""
    return with_vault(drawing, f"FIXED; {fields}", **rest)


def region(fields):
    return entry("REGION", "the vale", fields)


def vault_names(floor):
    return [name for name, _ in floor.terrain.vaults]


def inside(game):
    """The names of the NPCs and objects in the floor's one vault, from left to right."""
    floor = game.world.floor
    ((_, cells),) = floor.terrain.vaults
    found = [(cell, npc.template.name) for cell, npc in floor.npc_at.items()]
    found += [(cell, item.template.name) for cell, pile in floor.piles.items() for item in pile]
    return "".join(name for cell, name in sorted(found) if grid.has(cells, cell))


def counts(game):
    floor = game.world.floor
    return len(floor.npcs), sum(map(len, floor.piles.values()))


# The map


def test_a_vault_with_a_start_and_no_way_in_is_the_whole_floor_as_drawn():
    drawing = """
        .@.###.~.
        ...   .>.
        .,
        """
    assert picture(stage(drawing), STOCK_TILES) == drawn(drawing)


def test_a_vault_with_stairs_up_and_no_way_in_is_a_whole_floor_further_down():
    made = content(
        [vault("@.>", f"{HERE}; FIXED", "top"), vault("<..#>", "ALWAYS; DEPTH 2; FIXED")]
    )
    game = opal.Game(made, 1)
    play(game, EAST, EAST, Descend())
    assert picture(game) == "@..#>" and game.view.stairs_up == [game.view.cell]


def test_a_vault_may_fill_the_floor():
    rows = ["X" * 80, f"X@{'.' * 77}X", *[f"X{'.' * 78}X"] * 17, f"X{'.' * 77}>X", "X" * 80]
    game = stage("\n".join(rows))
    assert game.world.floor.terrain.open == grid.INTERIOR and grid.xy(game.view.cell) == (1, 1)


def test_a_whole_floor_with_no_stairs_is_given_some():
    assert len(stage("@" + "." * 30).world.floor.terrain.downs) >= 1


def test_the_bottom_floor_has_no_way_down_even_if_one_is_drawn():
    assert picture(stage("@.>", more=[entry("GAME", "brief", "FLOORS 1")])) == "@.."


def test_the_game_starts_at_the_start_of_a_vault_with_a_way_in():
    game = with_vault("XXXXX\nX@,.+\nXXXXX")
    assert grid.distance(game.view.cell, *tile_cells(game, "shallow water")) == 1
    assert grid.size(game.world.floor.terrain.open) > 50


@pytest.mark.parametrize("layout", ["ROOMS", "CAVES", "GALLERIES", "HALLS"])
def test_a_corridor_is_led_to_each_way_in_and_the_rest_stays_as_drawn(layout):
    drawing = """
        XXXXXXX
        +,,X,,+
        X  X  X
        """
    for seed in range(3):
        game = with_vault(drawing, seed=seed, more=[region(f"LAYOUT {layout}")])
        terrain = game.world.floor.terrain
        assert reachable(grid.only(game.view.cell), terrain.open) == terrain.open
        pools = grid.set_of(tile_cells(game, "shallow water"))
        assert grid.size(pools) == 4 and grid.size(grid.spread(pools) & terrain.open) == 6


def test_nothing_digs_or_passes_an_x():
    more = [effect("zap", "AIM BURST 3 THROUGH; DO DIG"), entry("PLAYER", "p", "CARRY Z")]
    entries = {"Z": f"TYPE WAND; EFFECT zap; ATTR 1; {NEVER}", "g": f"ABIL PASS TELE; {NEVER}"}
    entries["t"] = f"ABIL TUNNEL TELE; {NEVER}"
    drawing = """
         XXXXXXX
         X@.>XgX
         XXXXXtX
             XXX
        """
    game = stage(drawing, "WHERE g NPC g; WHERE t NPC t", more=more, **entries)
    solid = game.world.floor.terrain.bedrock
    play(game, Use(0), EAST, EAST)
    wait(game, 20)
    assert game.play(EAST) == [Refused(Reason.ROCK)] and game.view.hp == game.view.max_hp
    assert grid.size(solid) == 19 and not solid & game.world.floor.terrain.open


@pytest.mark.parametrize(("fixed", "ways"), [("", 8), ("FIXED", 1)])
def test_a_vault_is_turned_and_mirrored_unless_it_is_fixed(fixed, ways):
    games = (with_vault("@..\n..>", fixed, seed) for seed in range(40))
    assert len({picture(game) for game in games}) == ways


@pytest.mark.parametrize(("row", "column", "words"), [("X.q.+", 3, "q"), ("X.\t.+", 3, "tab")])
def test_a_tab_or_an_unknown_symbol_is_an_error_at_its_place(row, column, words):
    text = world_file(vault(f"XXXXX\n{row}\nXXXXX"))
    Path("den_desc").write_text(text)
    with pytest.raises(opal.DescriptionError) as caught:
        opal.load_content(pack=Path("den_desc"))
    line = text.splitlines().index(row) + 1
    assert words in str(caught.value).partition(f"den_desc:{line}:{column}: error")[2]


# WHERE


def test_two_lines_for_one_symbol_put_both_there():
    fields = "WHERE 1 NPC g; WHERE 1 OBJ A; WHERE 1 TILE shallow water; WHERE 1 TILE smoke"
    game = stage("@.1>", fields, g=NEVER, A=NEVER)
    floor, there = game.world.floor, game.view.cell + 2
    assert [*floor.npc_at] == [*floor.piles] == [there]
    assert [tile.name for tile in game.view.tiles_at(there)] == ["shallow water", "smoke"]


def test_or_chooses_among_several():
    found = {
        inside(
            stage("@1>", "WHERE 1 NPC g OR OBJ A OR OBJ B", seed=seed, g=NEVER, A=NEVER, B=NEVER)
        )
        for seed in range(20)
    }
    assert found == {"g", "A", "B"}


@pytest.mark.parametrize(
    ("filling", "drawn_from"),
    [
        ("NPC ANY", "cr"),
        ("NPC RARE", "r"),
        ("OBJ ANY", "CRG"),
        ("OBJ RARE", "R"),
        ("OBJ RING", "G"),
    ],
)
def test_a_draw_fits_the_depth(filling, drawn_from):
    npcs = {"c": "RRTY 10", "r": "RRTY 70", "d": "RRTY 99; DEPTH 5", "n": NEVER}
    objects = {"C": "RRTY 10", "R": "RRTY 70", "G": "TYPE RING", "D": "TYPE RING; DEPTH 5; RRTY 99"}
    rest = npcs | objects | {"more": [region("NPCS 0; OBJECTS 0")]}
    found = (inside(stage("@1>", f"WHERE 1 {filling}", seed=seed, **rest)) for seed in range(25))
    assert {*"".join(found)} == {*drawn_from}


def test_a_unique_npc_is_in_a_vault_once():
    assert inside(stage("@.11>", "WHERE 1 NPC u", u="ABIL UNIQ")) == "u"


def test_a_sleeper_in_a_vault_is_always_found_asleep():
    game = with_vault("+" + "z" * 20, "WHERE z NPC z", npcs=20, z="ABIL SLEEP")
    npcs = game.world.floor.npcs.values()
    assert [npc.asleep for npc in npcs] == [True] * 20


def test_taking_one_of_a_choice_removes_the_others_and_walking_takes_none():
    fields = "WHERE 1 OBJ A CHOICE; WHERE 2 OBJ B CHOICE; WHERE 3 OBJ C"
    game = stage("@1213>", fields, A=NEVER, B=NEVER, C=NEVER)
    play(game, EAST, EAST)
    assert carried(game) == []
    game.play(PickUp())
    assert carried(game) == ["B"] and inside(game) == "C"


def test_each_vault_has_a_choice_of_its_own():
    drawing, fields = "XXXXX\nX11.+\nXXXXX", "WHERE 1 OBJ A CHOICE"
    game = with_vault(drawing, fields, more=[vault(drawing, f"{HERE}; {fields}", "twin")], A=NEVER)
    play(game, Teleport(min(game.world.floor.piles)), PickUp())
    assert counts(game) == (0, 2)


def shop():
    gold, ware = f"TYPE GOLD; VAL 50; {NEVER}", f"VAL 30; {NEVER}"
    return stage("@1$11>", "WHERE 1 OBJ A SALE; WHERE $ OBJ G", A=ware, G=gold)


def test_a_sale_costs_its_value_in_gold_and_walking_buys_nothing():
    game = shop()
    assert play(game, EAST, PickUp())[-1] == Refused(Reason.TOO_DEAR)
    play(game, EAST, EAST)
    assert (game.view.kit.gold, carried(game)) == (50, [])
    game.play(PickUp())
    assert (game.view.kit.gold, carried(game)) == (20, ["A"])
    assert play(game, EAST, PickUp())[-1] == Refused(Reason.TOO_DEAR)


def test_what_was_bought_is_not_paid_for_again():
    game = shop()
    play(game, EAST, EAST, EAST, PickUp(), Drop(0), PickUp())
    assert (game.view.kit.gold, carried(game)) == (20, ["A"])


@pytest.mark.parametrize("offer", ["SALE", "CHOICE"])
def test_explore_spends_no_gold_and_takes_no_choice(offer):
    fields = f"WHERE 1 OBJ A {offer}; WHERE $ OBJ G"
    game = stage("@$1.1>", fields, A=f"VAL 1; {NEVER}", G=f"TYPE GOLD; VAL 50; {NEVER}")
    for _ in range(4):
        game.play(opal.explore(game.view))
    assert opal.explore(game.view) is None
    assert (game.view.kit.gold, inside(game)) == (50, "AA")


def test_explore_stops_on_each_offer_once():
    seat = Seat(shop())
    for column in (1, 3, 4):
        assert "It costs 30 gold" in seat.press("o").prose
        assert seat.game.view.cell == seat.game.world.entrance + column
    assert "Nothing is left to explore" in seat.press("o").prose


def test_the_bot_leaves_what_it_cannot_afford():
    game, bot = stage("@1.>", "WHERE 1 OBJ A SALE", A=f"VAL 9; DAM 50; {NEVER}"), Bot()
    for _ in range(8):
        if game.view.depth == 1:
            assert not any(isinstance(event, Refused) for event in game.play(bot(game.view)))
    assert game.view.depth == 2


@pytest.mark.parametrize("offer", ["SALE", "CHOICE"])
def test_an_offer_survives_a_save(offer, tmp_path):
    game = stage("@11>", f"WHERE 1 OBJ A {offer}", A=f"VAL 9; {NEVER}")
    opal.save(game, tmp_path / "save")
    loaded = opal.load(tmp_path / "save")
    assert play(loaded, EAST, PickUp()) == play(game, EAST, PickUp())
    assert loaded.world.floor == game.world.floor


# Which vaults, and where


@pytest.mark.parametrize("fields", ["", "ALWAYS"])
def test_a_vault_appears_once_in_a_game_within_its_depth(fields):
    made = content([vault(NOOK, f"DEPTH 2-3; {fields}"), region(f"VAULTS {0 if fields else 3}")])
    for seed in range(3):
        names = [vault_names(floor) for floor in generated(made, seed, 4).world.floors]
        assert names in ([[], ["the den"], [], []], [[], [], ["the den"], []])


def test_a_vault_that_has_appeared_does_not_come_again_after_a_save(tmp_path):
    opal.save(opal.Game(content([vault(NOOK), region("VAULTS 1")]), 1), tmp_path / "save")
    game = opal.load(tmp_path / "save")
    go_down(game)
    assert [vault_names(floor) for floor in game.world.floors] == [["the den"], []]


@pytest.mark.parametrize("always", ["", "ALWAYS"])
def test_a_vault_keeps_to_its_region(always):
    regions = [entry("REGION", f"r{depth}", f"DEPTH {depth}-{depth}; VAULTS 1") for depth in (1, 2)]
    made = content([vault(NOOK, f"REGION r2; DEPTH 1-2; {always}"), *regions])
    for seed in range(3):
        assert [*map(vault_names, generated(made, seed, 2).world.floors)] == [[], ["the den"]]


@pytest.mark.parametrize("always", ["", "ALWAYS"])
def test_a_game_has_one_of_the_vaults_that_are_alternatives(always):
    rivals = {"a": "ONEOF shops", "b": "ONEOF Shops", "c": "ONEOF inns"}
    vaults = [
        vault(NOOK, f"{fields}; DEPTH 1-3; {always}", name) for name, fields in rivals.items()
    ]
    made = content([*vaults, region("VAULTS 2")])
    games = (generated(made, seed, 3).world.floors for seed in range(8))
    found = {"".join(sorted(name for f in floors for name in vault_names(f))) for floors in games}
    assert found == {"ac", "bc"}


def test_a_rare_vault_is_drawn_less_often():
    rarities = {"common": 10, "rare": 90, "never": "NEVER"}
    vaults = [vault("@.>", f"RRTY {rarity}", name) for name, rarity in rarities.items()]
    made = content([*vaults, region("VAULTS 1")])
    names = [vault_names(opal.Game(made, seed).world.floor)[0] for seed in range(60)]
    assert names.count("common") > 3 * names.count("rare") > 0 == names.count("never")


def test_a_region_has_as_many_vaults_as_it_says_and_they_keep_apart():
    made = content([*(vault(NOOK, name=f"v{n}") for n in range(5)), region("VAULTS 3")])
    for seed in range(3):
        drawings = [cells for _, cells in opal.Game(made, seed).world.floor.terrain.vaults]
        assert len(drawings) == 3 and grid.size(grid.union(drawings)) == 45


# Counts

DEN, FILLED = "XXXXXXXX\nXgggAA.+\nXXXXXXXX", "WHERE g NPC g; WHERE A OBJ A"


@pytest.mark.parametrize(
    ("npcs", "objects", "used"), [(3, 2, True), (9, 9, True), (2, 9, False), (9, 1, False)]
)
def test_a_vault_counts_toward_n_and_o_and_is_not_used_if_it_would_exceed_them(npcs, objects, used):
    made = content([vault(DEN, FILLED), region("VAULTS 1")], g="", A="")
    game = opal.Game(made, 1, npcs, objects)
    assert counts(game) == (npcs, objects) and bool(vault_names(game.world.floor)) == used


@pytest.mark.parametrize(("npcs", "objects", "held"), [(0, 0, ""), (2, 1, "Agg"), (5, 5, "AAggg")])
def test_a_vault_that_always_comes_is_left_short(npcs, objects, held):
    game = with_vault(DEN, FILLED, npcs=npcs, objects=objects, g="", A="")
    assert counts(game) == (npcs, objects) and "".join(sorted(inside(game))) == held


def test_a_vault_left_short_keeps_its_boss():
    fields = "WHERE g NPC g; WHERE b NPC b"
    game = stage("@..ggbg", fields, npcs=1, g=NEVER, b=f"ABIL BOSS; {NEVER}")
    assert inside(game) == "b"


# opal map


def mapped(run, *entries, arguments=()):
    Path("den_desc").write_text(world_file(*entries))
    status, output, _ = run("map", "--pack", "den_desc", "--json", *arguments)
    assert status == 0
    return json.loads(output)


def test_the_map_in_json_has_the_region_tiles_and_vaults(run):
    data = mapped(run, vault("@,:>%.", f"{HERE}; FIXED"), region(""))
    x, y = data["player"]
    assert data["region"] == "the vale" and data["terrain"][y][x + 1 : x + 6] == "..> ."
    assert data["vaults"] == [{"name": "the den", "x": x, "y": y, "width": 6, "height": 1}]
    tiles = {each["name"]: (each["x"] - x, each["y"] - y) for each in data["tiles"]}
    assert tiles == {"shallow water": (1, 0), "rubble": (2, 0), "grate": (4, 0)}


def test_map_draws_a_vault_by_name(run):
    data = mapped(run, vault(NOOK, "DEPTH 7; RRTY 99"), arguments=["--vault", "THE DEN"])
    assert [each["name"] for each in data["vaults"]] == ["the den"]
