"""How explore, travel and the bot get about among tiles."""

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.actions import Descend, Move, Rest
from opal.engine.autopilot.explore import Explore
from opal.engine.autopilot.routes import StopReason
from opal.engine.autopilot.travel import Travel
from opal.sim.bot.bot import Bot
from tests.support.casting import hero, status
from tests.support.scenes import DOOR_KEY, EAST, WEST, at, picture, tile_cells, tiled, wait
from tests.support.sessions import mapped

TRAPS = {
    "blaze": "LAYER AIR; ON STAND: DAMAGE 2d4 fire",
    "spikes": "ON ENTER: DAMAGE 1",
    "rare spikes": "ON ENTER 1%: DAMAGE 30",
    "chute": "ON ENTER: FALL",
    "alarm": "ON ENTER: NOISE 20",
    "hue and cry": "ON ENTER: ALERT 20",
    "warp": "ON ENTER: TELEPORT",
    "nest": "ON ENTER: SUMMON 2 g",
    "glue": "ON ENTER: GIVE 9 slowed",
    "dart": "ON ENTER: GIVE 5 asleep",
    "mine": "ON ENTER: BLAST",
    "fire plate": "ON ENTER: PLACE fire",
    "loose boards": "ON ENTER: BECOME shaft",
    "vent": "ON TURN: DAMAGE 3",
}
RENEWED = "LASTS 3; ON TURN: PLACE gas"  # It looks as if it would pass, and never does.
RING = """
    @..!..A
    .     .
    .......
    """


def follow(game, choose, most=200):
    """Plays each move that is chosen. Returns the cells stood on, and the choice that was none."""
    trail = [game.view.cell]
    while isinstance(choice := choose(game.view), Move | Rest) and not game.outcome:
        assert not isinstance((game.play(choice) or [None])[0], opal.Refused)
        trail.append(game.view.cell)
        assert len(trail) < most, "the walk goes on for ever"
    return trail, choice


def walkers(goal):
    """Each way of getting to a cell in which an object lies."""
    return {
        "explore": Explore().advance,
        "travel": Travel(grid.only(goal)).advance,
        "opal.explore": opal.explore,
        "opal.step_toward": lambda view: opal.step_toward(view, goal),
        "bot": Bot(),
    }


every_walker = pytest.mark.parametrize("walker", walkers(0))
all_but_the_bot = pytest.mark.parametrize("walker", [*walkers(0)][:-1])


# Walks


@every_walker
@pytest.mark.parametrize("door", "+:")
def test_a_walk_opens_doors(walker, door):
    game = mapped(tiled(f"@.{door}.{door}.A"))
    assert follow(game, walkers(at(6))[walker])[0][-1] == at(6)


def test_explore_looks_behind_every_door():
    game = tiled("..+..@..+..\n     +\n     .")
    assert follow(game, Explore().advance)[1] is StopReason.EXPLORED
    assert game.view.open == game.world.floor.terrain.open


@pytest.mark.parametrize("trap", TRAPS)
def test_every_walk_goes_round_a_known_trap(trap):
    for name, choose in walkers(at(6)).items():
        game = mapped(tiled(RING, {f"! {trap}": TRAPS[trap]}, g=""))
        trail, _ = follow(game, choose)
        assert at(6) in trail and at(3) not in trail, name


@every_walker
def test_a_walk_keeps_clear_of_what_hurts_those_beside_it(walker):
    drawing = """
        @..!..A
        .......
        .......
        """
    game = mapped(tiled(drawing, {"! thorns": "ON TURN: NEARBY DAMAGE 1"}))
    assert at(6) in follow(game, walkers(at(6))[walker])[0] and game.view.hp == 100


@pytest.mark.parametrize("fields", ["ON ENTER: SAY Crunch.", "ON ENTER: HEAL 1", "ON fire: FALL"])
def test_a_walk_crosses_a_harmless_tile(fields):
    game = mapped(tiled(RING, {"! gravel": fields}))
    assert at(3) in follow(game, Explore().advance)[0]


@pytest.mark.parametrize(
    ("gift", "tile"), [("ABIL FLY", "0"), ("ABIL SWIM", "~"), ("RESIST fire 100%", "!")]
)
def test_a_walk_crosses_what_cannot_harm_this_player(gift, tile):
    charm = {"worn": "C", "C": "TYPE RING; GRANT gifted", "more": [status("gifted", gift)]}
    game = tiled(f"@.{tile}.A", {"! blaze": TRAPS["blaze"]}, **charm)
    assert follow(game, Explore().advance)[0][-1] == at(4) and game.view.hp == 100


def test_a_walk_takes_the_quickest_way_and_not_the_shortest():
    game = mapped(tiled("@,,,,,A\n.     .\n......."))
    assert at(3, 2) in follow(game, Explore().advance)[0]


@pytest.mark.parametrize("goals", [None, grid.only(at(4))])
@pytest.mark.parametrize(
    ("tile", "stop"), [*((each, StopReason.HARM) for each in "^~0"), ("=", StopReason.LOCKED)]
)
def test_where_harm_or_a_lock_is_the_only_way_on_a_walk_stops_and_says_so(goals, tile, stop):
    game, walk = (
        mapped(tiled(f"@.{tile}.A", pack="K", K=DOOR_KEY)),
        (Explore() if goals is None else Travel(goals)),
    )
    assert follow(game, walk.advance)[1] is stop and walk.obstacle == at(2)
    assert (game.view.hp, game.view.depth, len(game.view.kit.keys)) == (100, 1, 1)


@pytest.mark.parametrize("tile", "^~0=/%")
def test_the_api_gives_no_step_through_harm_a_lock_or_a_lever(tile):
    view = mapped(tiled(f"@{tile}.A", pack="K", K=DOOR_KEY)).view
    assert opal.explore(view) is None and opal.step_toward(view, at(3)) is None


@all_but_the_bot
@pytest.mark.parametrize("tile", "^~0=/")
def test_a_walk_does_not_end_in_harm_a_lock_or_a_lever(walker, tile):
    game = tiled(">@.A", under={"A": tile}, pack="K", K=DOOR_KEY)
    trail, _ = follow(game, walkers(at(3))[walker])
    assert at(3) not in trail and len(game.view.kit.keys) == 1
    assert not tile_cells(game, "pulled lever")


@all_but_the_bot
@pytest.mark.parametrize("extra", ["DAMAGE 5", "SUMMON 1 g", "SELF hoisting"])
def test_a_walk_does_not_open_a_door_that_does_more_than_open(walker, extra):
    door = {"! odd door": f"BLOCKS WALK; ON BUMP: {extra}; ON BUMP: BECOME open door"}
    game = tiled("@.!.A", door, g="")
    follow(game, walkers(at(4))[walker])
    assert tile_cells(game, "odd door")


def test_a_walk_gives_up_on_a_door_that_never_opens():
    own = {"! odd door": "BLOCKS WALK; ON BUMP: BECOME other", "& other": "BLOCKS WALK"}
    own["& other"] += "; ON BUMP: BECOME odd door"
    assert follow(tiled("@.!.A", own), Explore().advance)[1] in (
        StopReason.EXPLORED,
        StopReason.NO_WAY,
    )


@every_walker
def test_a_walk_gets_through_a_door_that_swings_shut(walker):
    own = {"! swing door": "BLOCKS WALK SIGHT; ON BUMP: BECOME ajar"}
    game = mapped(tiled("@.!.A", own | {"& ajar": "LASTS 2; THEN swing door"}))
    assert at(4) in follow(game, walkers(at(4))[walker])[0]


@pytest.mark.parametrize("hidden", "0~=^")
def test_a_walk_gives_away_nothing_that_has_not_been_seen(hidden):
    def first_steps(tile):
        view = tiled(f"...+.@..+{tile}.").view
        return (
            Explore().advance(view),
            opal.explore(view),
            opal.step_toward(view, at(9)),
            Bot()(view),
        )

    assert first_steps(hidden) == first_steps(".")


def test_a_walk_stops_short_of_fire_that_spreads_into_its_way():
    game = mapped(tiled("@.......;;;;;^A", {"; straw": "ON fire: BECOME fire"}))
    follow(game, Explore().advance)
    assert game.view.hp == 100


@all_but_the_bot
@pytest.mark.parametrize("lasts", ["", RENEWED, f"{RENEWED}; BLOCKS SIGHT"])
@pytest.mark.parametrize(
    "drawing",
    [
        "$....@....\n.        .\n.        $\n....A.....",
        "..........@..........\n$                   $\n..........A..........",
        "A$..\n   .\n@...\n.\n.\n.....",
    ],
)
def test_a_walk_does_not_pace_to_and_fro_beside_gas_that_goes_out_of_sight(walker, lasts, drawing):
    game = tiled(drawing, {"$ gas": f"LAYER AIR; ON STAND: DAMAGE 1; {lasts}"})
    (goal,) = game.world.floor.piles
    game = game if "explore" in walker else mapped(game)
    follow(game, walkers(goal)[walker], most=150)
    assert game.view.hp == 100


def test_explore_goes_on_once_gas_that_is_out_of_sight_has_cleared():
    drawing = """
        A$...
            .
        @....
        """
    game = mapped(tiled(drawing, {"$ gas": "LAYER AIR; LASTS 5; ON STAND: DAMAGE 1"}))
    wait(game, 6)
    assert at(0) in follow(game, Explore().advance)[0] and game.view.hp == 100


def test_explore_gets_through_smoke():
    game = tiled("@.!!!.A", {"! fog": "LAYER AIR; BLOCKS SIGHT"})
    assert follow(game, Explore().advance) == ([at(x) for x in range(7)], StopReason.EXPLORED)


def test_explore_ends_though_it_sees_what_it_cannot_reach():
    game = tiled("@..%.A..........")
    assert follow(game, Explore().advance)[1] is StopReason.EXPLORED


@all_but_the_bot
def test_a_walk_can_lead_out_of_harm(walker):
    game = tiled("@.A", under={"@": "~"})
    assert walkers(at(2))[walker](game.view) == EAST


# The bot


def test_the_bot_steps_out_of_fire():
    assert Bot()(tiled(".@^>", under={"@": "^"}).view) == WEST


@pytest.mark.parametrize(("tile", "unhurt"), [("^", True), (":", True), ("~", False)])
def test_the_bot_waits_for_fire_clears_rubble_and_wades_if_it_must(tile, unhurt):
    game = tiled(f"@.{tile}.>")
    assert follow(game, Bot())[1] == Descend() and (game.view.hp == 100) == unhurt


def test_the_bot_fetches_a_key_and_opens_the_lock_on_its_way():
    game = tiled("K..@..=.>", K=DOOR_KEY)
    assert follow(game, Bot())[1] == Descend()


def test_the_bot_does_not_chase_a_foe_through_fire():
    game = tiled(">@.!.g", {"! blaze": TRAPS["blaze"]}, more=[hero()], g="ABIL STILL; DAM 5")
    assert follow(game, Bot())[1] == Descend() and game.view.hp == 100


def test_exploring_is_not_held_by_a_foe_to_which_no_way_is_known():
    game = tiled("........@%g......", more=[hero()], g="DAM 5")
    assert Explore().advance(game.view) == WEST


def test_the_bot_is_not_held_by_a_foe_behind_a_grate():
    game = tiled(">..@%g", more=[hero()], g="DAM 5")
    assert follow(game, Bot())[1] == Descend() and picture(game).startswith("@")


@pytest.mark.parametrize("lasts", ["LASTS 900", RENEWED])
def test_the_bot_does_not_pace_for_ever_to_see_whether_gas_has_cleared(lasts):
    drawing = """
           .  @
        ..$ .. >
        """
    game = tiled(drawing, {"$ gas": f"LAYER AIR; {lasts}; ON STAND: DAMAGE 1"})
    assert follow(game, Bot(), most=400)[1] == Descend()


def test_the_bot_that_dares_harm_does_not_walk_into_a_lock_beside_it():
    drawing = """
        .>%.=.%. .. .%.. ..
        . .. ...=!!.@!.=  .
        .  .....%= =  ! .%.
        .....  .=.= ..=..=A
        """
    game = tiled(drawing, {"! thorns": "ON TURN: NEARBY DAMAGE 1"})
    assert follow(game, Bot())[1] in (None, Descend())


@pytest.mark.parametrize(
    ("drawing", "fields", "stops"),
    [("A.@!g", "", False), ("A.@!g\n ....", "", True), ("A.@!g", "EFFECT BOLT", True)],
)
def test_explore_minds_no_npc_that_tiles_keep_from_attacking(drawing, fields, stops):
    game = tiled(drawing, {"! bars": "BLOCKS WALK"}, g=f"DAM 5; {fields}")
    assert (Explore().advance(game.view) is StopReason.SIGHTED) == stops
