"""The lair: a floor of twenty caves, with its hints, pits and bats."""

from itertools import chain

import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import reachable
from opal.engine.actions import Ascend, Descend, Teleport
from opal.engine.autopilot.explore import Explore
from opal.engine.autopilot.routes import StopReason
from opal.engine.autopilot.travel import Travel
from opal.engine.events import Fell, Hurt, Reason, Refused, Sensed, Snatched
from opal.engine.generation.dungeon_plan import lair_hosts
from opal.engine.rules.spawn import make_npc
from opal.storage.save import snapshot
from tests.support.scenes import content, floors, of_kind, wait
from tests.support.sessions import Seat

BEAST = "NAME wumpus; ABIL LAIR CLING; DEPTH 1; SPEED 1; DAM 0"


def lair_game(seed=0, npcs=1, **more):
    game = opal.Game(content(q=BEAST, A="RRTY 1", B="RRTY 99", **more), seed, npcs)
    return game, game.world.floor.terrain.secrets


def enter(game, cave):
    lair = game.world.floors[0].terrain.secrets
    return game.play(Teleport(grid.first(lair.caves[cave] & ~grid.set_of(game.world.floor.npc_at))))


def test_the_bundled_wumpus_has_a_lair_within_its_depth_in_half_of_all_games(bundled):
    (wumpus,) = (npc for npc in bundled.npcs if npc.name == "wumpus")
    assert (wumpus.symbol, *map(str, (wumpus.hp, wumpus.damage, wumpus.speed))) == (
        "q",
        "0+8d8",
        "0+3d6",
        "3+0d1",
    )
    due = [lair_hosts(bundled, str(seed)) for seed in range(400)]
    assert 170 < sum(map(len, due)) < 230 and {*chain(*due)} == {3, 4, 5}
    for seed in range(4):
        made = floors(bundled, seed, 10)
        lairs = {n: f for n, f in enumerate(made, 1) if f.terrain.secrets.hinted}
        assert lairs.keys() == due[seed].keys()
        assert all(wumpus in [npc.template for npc in f.npcs.values()] for f in lairs.values())


@pytest.mark.parametrize(("field", "games"), [("", 50), ("; CHANCE 100%", 50), ("; CHANCE 0%", 0)])
def test_chance_is_the_share_of_games_that_have_the_lair(field, games):
    made = content(q=BEAST + field)
    assert sum(len(lair_hosts(made, str(seed))) for seed in range(50)) == games


def test_a_boss_comes_even_if_its_lair_does_not():
    game = opal.Game(content(q="ABIL LAIR BOSS; DEPTH 1; CHANCE 0%"), 1)
    assert len(game.view.bosses) == 1 and not game.world.floor.terrain.secrets.hinted


@pytest.mark.parametrize("seed", range(6))
def test_twenty_caves_each_joined_to_three_with_a_safe_way_down(seed):
    game, lair = lair_game(seed)
    floor = game.world.floor
    passages = floor.terrain.open & ~floor.terrain.rooms
    assert (len(lair.caves), len({*lair.pits, *lair.roosts, lair.den, lair.entrance})) == (20, 6)
    for cave, cells in enumerate(lair.caves):
        touched = grid.spread(reachable(cells, passages)) & ~cells
        joined = tuple(other for other in range(20) if lair.caves[other] & touched)
        assert joined == lair.tunnels[cave] and len(joined) == 3
    (beast,) = floor.npcs.values()
    assert lair.cave_at(beast.cell) == lair.den
    assert any(grid.distance(beast.cell, cell) == 1 for cell in floor.piles)

    game, _ = lair_game(seed, npcs=0)
    walk, events = Explore(), []
    while isinstance(step := walk.advance(game.view), opal.Move) or step is StopReason.SWAP:
        events += [] if step is StopReason.SWAP else game.play(step)
    assert step is StopReason.DOUBT and not of_kind(events, Fell | Snatched)
    assert Travel(game.view.downs).advance(game.view) not in (StopReason.NO_WAY, StopReason.DOUBT)
    assert not game.view.pits & ~floor.terrain.secrets.pit_cells


def test_entering_a_cave_gives_the_three_hints():
    game, lair = lair_game()
    seat = Seat(game)
    for cave in {*range(20)} - {*lair.pits, *lair.roosts, lair.entrance}:
        near = set(lair.tunnels[cave])
        expected = [bool(near & {*lair.roosts}), bool(near & {*lair.pits}), lair.den in near]
        events = of_kind(enter(game, cave), Sensed)
        seat.session.log.on_screen.clear()
        seat.session.tell(events)
        said = [words for words, _ in seat.session.log.on_screen]
        assert [
            hint in said for hint in ("Bats nearby!", "I feel a draft.", "I smell a Wumpus!")
        ] == expected


def test_the_caves_are_dark_and_the_pits_are_hidden():
    game, _ = lair_game()
    seen = grid.members(game.view.open)
    assert max(grid.distance(game.view.cell, cell) for cell in seen) <= 2 and not game.view.pits


@pytest.mark.parametrize(("wounds", "hurt"), [(0, True), (None, False)])
def test_a_pit_drops_the_player_a_floor_with_damage_but_never_kills(wounds, hurt):
    game, lair = lair_game()
    player = game.world.player
    player.wounds = player.max_hp - 1 if wounds is None else wounds
    (fall,) = of_kind(enter(game, lair.pits[0]), Fell)
    assert (game.view.depth, fall.damage > 0, game.view.hp > 0) == (2, hurt, True)
    game.play(Ascend())
    assert game.view.pits == lair.caves[lair.pits[0]]
    assert (
        snapshot.from_plain(snapshot.to_plain(game.world), snapshot.VERSION).floors
        == game.world.floors
    )


def test_teleporting_never_strands_the_player_among_hazards():
    game, lair = lair_game()
    for _ in range(20):
        before = game.view.cell
        game.play(Teleport())
        assert game.view.cell != before and lair.cave_at(game.view.cell) == lair.entrance


def test_bats_carry_the_player_to_another_cave():
    game, lair = lair_game()
    assert of_kind(enter(game, lair.roosts[0]), Snatched)
    assert lair.cave_at(game.view.cell) not in (None, *lair.roosts, *lair.pits)


@pytest.mark.parametrize(
    ("ability", "crosses"), [("", False), ("TUNNEL", False), ("CLING", True), ("PASS", True)]
)
def test_only_cling_and_pass_cross_pits(ability, crosses):
    game, lair = lair_game(npcs=0, g=f"ABIL SMART TELE ERRATIC {ability}; DAM 0")
    world, pit = game.world, lair.caves[lair.pits[0]]
    mouths = grid.members(grid.spread(pit) & world.floor.terrain.open & ~pit)
    game.play(Teleport(mouths[0]))
    world.floor.add(walker := make_npc(world, world.content.npcs[1], mouths[-1]))
    trodden, events = 0, []
    for _ in range(250):
        events += wait(game, 1)
        trodden |= grid.only(walker.cell)
    assert bool(trodden & pit) == crosses and of_kind(events, Hurt)


def test_a_lair_on_the_bottom_floor_has_no_way_down():
    game = opal.Game(content(q="ABIL LAIR BOSS; DEPTH 1"), 1)
    terrain = game.world.floor.terrain
    assert (terrain.downs, terrain.secrets.pit_cells, len(game.view.bosses)) == ((), 0, 1)
    assert game.play(Descend()) == [Refused(Reason.BOTTOM)]
