"""With no dice and the whole floor known, a forecast of tiles and damage is exactly right.

The outcome is read from the tiles, the HP and the events, never from the forecast itself.
"""

import random
from collections import Counter

import pytest
from hypothesis import example, given, note, settings
from hypothesis import strategies as st

from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.engine.actions import Move, Rest, ToggleFog, Use
from opal.engine.events import Flew
from opal.engine.game import Game
from opal.engine.knowledge.forecast import HORIZON, MoveRisk, forecast, move_risk
from opal.engine.rules.spawn import make_npc
from tests.support.scenes import at, entry, of_kind, picture, scene, wait
from tests.support.sizes import sampled

MAPS = 5  # For each set of tiles.
WIDTH, HEIGHT = 11, 5
QUIET = 12  # Turns for which tiles that never rest are watched, once they touch nothing new.
TOUGH = 10**7  # HP.
# The first are on the map at the start, and only the second are made. None of those goes in the
# turn that it came, so each change of a cell shows from one turn to the next.
FUELS, FUMES = ["straw", "dust", "post"], ["blaze", "gas", "slag"]
LEGEND = {",": "straw", "'": "dust", "!": "post", "+": "closed door", "~": "shallow water"}
WITNESS = f"HP {TOUGH}; DAM 0; ABIL STILL PASS"  # It can stand in what is solid.


def one_of(*options):
    return st.sampled_from(options)


def fields(*parts):
    return st.tuples(*parts).map("; ".join)


def triggers(heads, steps, least, most):
    lines = st.builds("ON {}: {}".format, one_of(*heads), one_of(*steps))
    return st.lists(lines, min_size=least, max_size=most).map("; ".join)


def each(form, names):
    return [form.format(name) for name in names]


_body = fields(
    one_of("", "", "LAYER AIR"),
    one_of("", "", "", "BLOCKS WALK", "BLOCKS SHOT SIGHT", "BLOCKS AIR", "BLOCKS WALK SHOT AIR"),
)


def chemistry(wounding):
    """With `wounding`, tiles may hurt in cells that they don't change, as only a witness shows."""
    sparks = ["NEARBY DAMAGE 0 fire"] * 3 + ["DAMAGE 0 fire", "NEARBY DAMAGE 0 frost"]
    sparks += ["DAMAGE 2 fire", "NEARBY DAMAGE 1", "NEARBY DAMAGE 1 fire", "puff"] * wounding
    making = each("BECOME {}", FUMES) + each("PLACE {}", FUMES) + each("NEARBY PLACE {}", FUMES)
    heads = ["fire"] * 4 + ["frost", "fire ONCE", "fire EVERY 2", "fire IN gas"]
    fuel = fields(
        _body,
        one_of(*each("ON fire: BECOME {}", [*FUMES, "blaze", "NOTHING"]), ""),
        triggers(heads, sparks * 2 + making + ["NEARBY BECOME slag"], 0, 2),
    )
    fume = fields(
        _body,
        one_of("LASTS 2", "LASTS 1", "LASTS 4", "", *each("LASTS 2; THEN {}", FUMES)),
        one_of("", "", "SPREAD 1", "SPREAD 3"),
        one_of("ON TURN: NEARBY DAMAGE 0 fire", "", "ON STAND: DAMAGE 1", "ON ENTER: DAMAGE 1"),
        triggers(
            ["TURN", "TURN EVERY 3", "TURN ONCE", "TURN IN straw", *heads], sparks + making, 0, 2
        ),
    )
    tiles = [
        body.map(lambda given, name=name: entry("TILE", name, f"SYMB {name[0]}; {given}"))
        for names, body in ((FUELS, fuel), (FUMES, fume))
        for name in names
    ]
    return st.tuples(*tiles)


_aims = ["BALL 1", "BALL 2", "SPOT 1", "SHOT", "BEAM", "CONE", "BURST 2", "TOUCH"]


def wands(wounding):
    return fields(
        one_of(*each("AIM {}", [*_aims, "BALL 1 THROUGH", "BEAM THROUGH"])),
        one_of("", "RANGE 3", "RANGE 9"),
        one_of("", "", "", "WINDUP 1", "WINDUP 2"),
        one_of("", "", "WHOM FOES"),
        one_of("DO DAMAGE 1 fire", "DO DAMAGE 1 fire", "DO DAMAGE 1 frost"),
        one_of("", "", *each("DO PLACE {}", FUMES), f"DO NEARBY DAMAGE {wounding:d} fire"),
    )


PUFF = entry("EFFECT", "puff", "AIM BURST 1; DO DAMAGE 1 frost; DO DAMAGE 0 fire")


def random_scene(chance, symbols, legend, more, **entries):
    """A ragged room with both stairs, which the player knows whole."""
    cells = chance.choices(symbols, k=WIDTH * HEIGHT)
    for index, symbol in zip(chance.sample(range(len(cells)), 3), "@<>", strict=True):
        cells[index] = symbol
    rows = ["." + "".join(cells[y * WIDTH :][:WIDTH]) for y in range(HEIGHT)]
    game = scene("\n".join(rows), tiles=legend, more=more, **entries)
    world = game.world
    world.entrance, world.player.base_hp = world.floor.terrain.ups[0], TOUGH
    world.player.refresh(world.content)
    game.play(ToggleFog())
    note(picture(game))
    return game


def state_of(world):
    """All that can be told of each cell: its tiles, and the wounds of whoever is there."""
    tiles = world.floor.terrain.tiles.cells.items()
    state = {(cell, tile.name) for tile, cells in tiles for cell in grid.members(cells)}
    return state | {(actor.cell, actor.wounds) for actor in world.actors}


def touched_by(game, command, effect):
    """Plays a command, and returns the cells that changed or that the wand was seen to fill."""
    world, before = game.world, state_of(game.world)
    flights = of_kind(game.play(command), Flew)
    cells = {cell for cell, _ in before ^ state_of(world)}
    for flew in (each for each in flights if each.effect == effect.name):
        filled = flew.burst or effect.aim.shape == "BEAM"
        shown = flew.cells if filled else flew.cells[-1:] * (effect.aim.shape == "SHOT")
        cells |= {*shown} - {world.player.cell}
    return cells & {*grid.members(world.floor.terrain.open)}


def play_at(speed, game):
    game.world.player.base_speed = speed
    game.world.player.refresh(game.world.content)


def compare(tiles, wand, chance, crowded, met):
    """A `crowded` room has a witness in every cell."""
    more = (*tiles, PUFF, entry("EFFECT", "zap", wand))
    symbols = chance.choice([",,,,''!+~..  ", ",,,'''''!.. ", ",'!+~.....  "]) + "w" * (not crowded)
    game = random_scene(
        chance, symbols, LEGEND, more, pack="Z", w=WITNESS, Z="TYPE WAND; EFFECT zap"
    )
    world, effect = game.world, game.world.content.effect["zap"]
    room = grid.members(world.floor.terrain.open)
    for cell in (cell for cell in room if crowded and cell != world.player.cell):
        world.floor.add(make_npc(world, world.content.npc["w"], cell))
    play_at(1000, game)  # So that the player's next turn comes before anything else has one.
    game = Game.of(world)  # With a view that has the crowd in it.
    reach = 1 if effect.aim.shape == "TOUCH" else effect.range or WIDTH
    targets = [cell for cell in room if 0 < grid.distance(cell, world.player.cell) <= reach]
    command = Use(0, chance.choice(targets or room))
    note(f"aimed at {grid.offset(at(0), command.target)}")
    foretold, turn = forecast(game.view, command), world.turn

    now = touched_by(game, command, effect)
    if world.turn > turn and effect.aim.shape == "TOUCH" and not effect.windup:
        now.add(command.target)  # No event shows it.
    assert {*grid.members(foretold.now)} == now
    later, quiet, expected = set(), 0, {*grid.members(foretold.later)}
    while world.player.windups:
        later |= touched_by(game, Rest(), effect) - now
    play_at(10, game)
    for _ in range(HORIZON - max(0, effect.windup - 1)):
        if not world.floor.terrain.tiles.need_turns or (quiet >= QUIET and later >= expected):
            break
        fresh = touched_by(game, Rest(), effect) - now - later
        later, quiet = later | fresh, 0 if fresh else quiet + 1
    assert expected == later
    met.update(casts=1, spread=bool(later))


@pytest.mark.parametrize(
    ("crowded", "examples"),
    [
        (False, 12),
        (True, 6),
        pytest.param(False, 150, marks=pytest.mark.long),
        pytest.param(True, 60, marks=pytest.mark.long),
    ],
)
def test_the_forecast_is_just_the_cells_that_are_then_touched(crowded, examples):
    met = Counter()

    @settings(max_examples=examples)
    @given(chemistry(wounding=crowded), wands(wounding=crowded))
    def check(tiles, wand):
        for index in range(MAPS):
            compare(tiles, wand, random.Random(f"{tiles} {wand} {index}"), crowded, met)

    check()
    assert met["spread"] > met["casts"] / 10, met


_harms = ["DAMAGE 3", "DAMAGE 7 fire", "DAMAGE 1%", "NEARBY DAMAGE 2", "NEARBY DAMAGE 0 fire"]
_springs = [*_harms, "BECOME blaze", "PLACE gas", "NEARBY PLACE gas", "BECOME NOTHING", "puff"]
_trap = fields(
    one_of("", "", "LAYER AIR", "BLOCKS WALK; ON BUMP: DAMAGE 5"),
    one_of("", "COST 2", "COST 3", "COST 4; DRY"),
    triggers(["ENTER", "ENTER", "STAND", "STAND EVERY 2", "BUMP", "fire"], _springs, 1, 3),
    one_of("", "", "", "ON ENTER: FALL 4", "ON STAND: FALL"),
)
_nettle = one_of(*each("ON ENTER: GIVE {} stung", [1, 2, 6, 15]))
_boots = one_of("", "", "RESIST fire 50%", "RESIST fire -100%", "GRANT winged", "GRANT finned")
_PERILS = (
    PUFF,
    entry("TILE", "blaze", "SYMB b; LASTS 2; THEN gas; ON STAND: DAMAGE 11 fire"),
    entry("TILE", "gas", "SYMB g; LAYER AIR; SPREAD 2; LASTS 3; ON ENTER: DAMAGE 13"),
    entry("STATUS", "stung", "ON TURN: DAMAGE 17"),
    entry("STATUS", "winged", "ABIL FLY"),
    entry("STATUS", "finned", "ABIL SWIM"),
)


_floors = st.tuples(_trap, _trap, _nettle, _boots)


def moves_on(floor, speed=10):
    """Yields the risk of a move each way, and its real cost, including any stings that follow."""
    *traps, boots = floor
    kinds = dict(zip(["snare", "mire", "nettle"], traps, strict=True))
    more = (*(entry("TILE", k, f"SYMB {k[0]}; {given}") for k, given in kinds.items()), *_PERILS)
    chance, legend = random.Random(f"{floor}"), dict(zip("^~*", kinds, strict=True))
    for direction in Direction:
        game = random_scene(chance, "^^^~~~*. ", legend, more, worn="B", B=f"TYPE BOOTS; {boots}")
        play_at(speed, game)
        wait(game, chance.randrange(1, 5))  # To be out of step with the tiles.
        note(direction)
        foretold, hp = move_risk(game.view, Move(direction)), game.view.hp
        game.play(Move(direction))
        while "stung" in game.view.statuses:
            game.play(Rest())
        yield foretold, MoveRisk(hp - game.view.hp, game.view.depth > 1)


@pytest.mark.parametrize("examples", sampled([10, 100]))
def test_the_risk_of_a_move_is_the_hp_that_it_then_costs(examples):
    met = Counter()

    @settings(max_examples=examples)
    @given(_floors)
    def check(floor):
        for foretold, paid in moves_on(floor):
            assert foretold == paid
            met.update(moves=1, hurt=paid.hp > 0)

    check()
    assert met["hurt"] > met["moves"] / 10, met


@settings(max_examples=20)
@given(_floors, one_of(7, 3, 9, 13, 25))
@example(("ON STAND: DAMAGE 3", "COST 3; ON STAND: DAMAGE 3", "", ""), 7)
def test_at_any_speed_a_move_costs_no_more_than_its_risk(floor, speed):
    for foretold, paid in moves_on(floor, speed):
        assert paid.hp <= foretold.hp and paid.falls <= foretold.falls
