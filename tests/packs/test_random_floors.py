"""Whatever a pack says, its floors can be finished, and play doesn't change that."""

import random
from collections import Counter

import pytest
from hypothesis import given, note, settings

import opal
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.engine.generation import floors, trial_floors
from opal.engine.generation.floors import add_floor, known_failure
from opal.engine.model.actor import Actor
from opal.engine.model.world import World
from opal.engine.rules.spawn import make_item
from opal.engine.tiles.safe_cells import floor_passability
from tests.support.monkey import monkey_command
from tests.support.packs import (
    NPCS,
    REGIONS,
    TILES,
    VAULTS,
    crowded_packs,
    game_of,
    packs,
    seed_of,
)
from tests.support.scenes import content_of, entry, picture
from tests.support.search import faults_of, out_of_reach
from tests.support.sizes import sampled

GAMES, FLOORS, COMMANDS = 2, 3, 100
CULPRITS = [*(f'vault "{name}"' for name in VAULTS), *(f'region "{name}"' for name in REGIONS)]
# The player has a wand for each, since few packs would change their floors much by themselves.
MISCHIEF = [
    *(f"AIM BALL 2; DO PLACE {tile}" for tile in [*TILES, "shaft", "grate"]),
    "AIM BALL 3; DO DAMAGE 0 fire; DO DAMAGE 0 frost",
    "AIM BURST 20 THROUGH; DO PUSH 3; DO SELF TELEPORT 6",
    "AIM SPOT 0; RANGE 9; DO LEAP",
]
WANDS = "".join(
    entry("EFFECT", f"trick {index}", fields)
    + entry("OBJ", f"wand {index}", f"TYPE WAND; ATTR 99; RRTY NEVER; EFFECT trick {index}")
    for index, fields in enumerate(MISCHIEF)
)


def untouched_world(content, seed):
    """A first floor that the player is yet to enter, since a trigger might change it at once."""
    rng = Rng(str(seed), "play")
    world = World(content, str(seed), rng, Actor.roll(0, content.player(None), 0, content, rng))
    world.entrance = add_floor(world)
    return world


def search_some_floors(text, met):
    content = content_of(text)
    for seed in range(seed_of(text), seed_of(text) + GAMES):
        try:
            world = untouched_world(content, seed)
            for depth in range(1, 1 + min(FLOORS, content.bottom or FLOORS)):
                if depth > 1:
                    add_floor(world)
                assert faults_of(world, depth) == set(), f"seed {seed}, floor {depth}"
                terrain = world.floors[depth - 1].terrain
                met.update(made=1, tiled=bool(terrain.tiles.cells))
                met.update(locked=any(tile.needs for tile in terrain.tiles.cells))
            met.update(games=1, vaulted=any(floor.terrain.vaults for floor in world.floors))
        except opal.OpalError as error:
            assert any(culprit in str(error) for culprit in CULPRITS)
            met.update(refused=1)


@pytest.mark.parametrize("examples", sampled([8, 87]))
def test_a_floor_of_any_pack_can_be_finished_or_else_the_culprit_is_named(examples, monkeypatch):
    monkeypatch.setattr(floors, "MAX_ATTEMPTS", 5)  # A hopeless pack is refused that much sooner.
    met = Counter()

    @settings(max_examples=examples)
    @given(packs)
    def check(text):
        search_some_floors(text, met)

    check()
    assert met["made"] > 4 * met["refused"], met
    assert min(met["tiled"], 2 * met["locked"]) > met["made"] / 2, met
    assert met["vaulted"] > met["games"] / 2, met


def always_lacking(world):
    """Names the entries with ALWAYS that should be on one of a whole game's floors, and aren't."""
    content, made = world.content, world.floors
    found = {name for floor in made for name, _ in floor.terrain.vaults}
    found |= {npc.template.name for floor in made for npc in floor.npcs.values()}
    found |= {item.template.name for f in made for pile in f.piles.values() for item in pile}
    vaults = content.setting.vaults
    excused = {
        each.name
        for each in vaults
        for rival in vaults
        if each.one_of and each.one_of == rival.one_of and rival is not each
        if rival.name in found or rival.depth.first > len(made)
    }
    entries = (*vaults, *content.npcs, *content.objects)
    due = {each.name for each in entries if each.always and each.depth.first <= len(made)}
    return due - found - excused


def make_whole_games(text, met, games=GAMES):
    content = content_of(text)
    if trial_floors.find_floor_errors(content):
        met.update(refused=1)
        return
    met.update(passed=1)
    for seed in range(seed_of(text), seed_of(text) + games):
        with pytest.MonkeyPatch.context() as patch:
            if seed % 2:  # As if each try with its own seed had failed.
                patch.setattr(floors, "make_floor", floors.last_resort)
            world = untouched_world(content, seed)
            while len(world.floors) < (content.bottom or 10):
                add_floor(world)
        assert always_lacking(world) == set(), f"seed {seed}"
        for depth, floor in enumerate(world.floors, 1):
            assert faults_of(world, depth) == set(), f"seed {seed}, floor {depth}"
            sizes = [grid.size(cells) for _, cells in floor.terrain.vaults]
            met.update(floors=1, large=sum(sizes) > 400, shared=sum(sizes) > 400 and len(sizes) > 1)


@pytest.mark.parametrize("examples", sampled([2, 40]))
def test_a_pack_that_passes_the_check_makes_every_floor_with_all_that_it_always_has(examples):
    met = Counter()

    @settings(max_examples=examples)
    @given(crowded_packs)
    def check(text):
        make_whole_games(text, met)

    check()
    assert met["passed"] >= examples / 3 and met["large"] >= examples / 2 and met["shared"], met


def way_on(world):
    """The player's cell or, if they have leapt to where only a pit or bats lead out, the entry."""
    terrain, here = world.floor.terrain, grid.only(world.player.cell)
    passable = terrain.open & ~floor_passability(world).barriers
    area = reachable(here, passable & ~terrain.secrets.hazards, world.moves)
    hazards = world.moves.spread(area) & passable & terrain.secrets.hazards
    is_carried_out = hazards and not area & world.entry_cells
    return grid.first(world.entry_cells) if is_carried_out else world.player.cell


def cut_off(world):
    """What a walker in the player's place has lost. A boss comes out of rock or a pit by itself."""
    held = [item.template for item in world.player.kit.all_items()]
    faults = out_of_reach(world.content, world.floor, [way_on(world)], held=held, wading=True)
    npcs, pits = world.floor.npcs.values(), world.floor.terrain.secrets.hazards
    ghosts = [npc.cell for npc in npcs if npc.stats.mobility.passes or grid.has(pits, npc.cell)]
    return faults - {f"{NPCS[-1]} at {grid.xy(cell)}" for cell in ghosts}


def spare_keys(floor):
    """No lock of a new floor needs these, so a vault may bury them. A later lock brings its own."""
    needed = {tile.needs for tile in floor.terrain.tiles.cells}
    lying = ((cell, item.template.name) for cell, pile in floor.piles.items() for item in pile)
    buried = floor.terrain.blocks_walk
    return {f"{n} at {grid.xy(c)}" for c, n in lying if n not in needed and grid.has(buried, c)}


def make_mischief(text, met):
    game, chance = game_of(text + WANDS), random.Random(text)
    world, player = game.world, game.world.player
    wands = [world.content.obj[f"wand {index}"] for index in range(len(MISCHIEF))]
    spares, last = {}, len(player.kit.pack) - 1
    for _ in range(COMMANDS):
        if game.outcome or known_failure(world):  # With no floor below, a shaft is no way on.
            break
        mobility, spare = (
            player.stats.mobility,
            spares.setdefault(world.depth, spare_keys(world.floor)),
        )
        if not (
            mobility.passes or mobility.flies or mobility.clings
        ):  # These may stray where walkers can't.
            if faults := cut_off(world) - spare:
                note(picture(game))
            assert not faults, f"turn {world.turn}, floor {world.depth}"
        command = monkey_command(game.view, chance.random())
        if chance.random() < 0.3 and not game.view.choices:
            wand = make_item(world, chance.choice(wands))
            if not any(world.content.is_key(item.template) for item in player.kit.pack[-1]):
                player.kit = player.kit.with_stack(last, (wand,))
            near = grid.spread_by(grid.only(player.cell), 5) & world.floor.terrain.open
            command = opal.Use(last, chance.choice(grid.members(near) or [player.cell]))
        tiles, player.wounds = {**world.floor.terrain.tiles.cells}, 0
        game.play(command)
        met.update(commands=1, changes=tiles != world.floor.terrain.tiles.cells)


@pytest.mark.parametrize("examples", sampled([6, 45]))
def test_no_play_of_any_pack_cuts_the_player_off_from_stairs_boss_or_key(examples):
    met = Counter()

    @settings(max_examples=examples)
    @given(packs)
    def check(text):
        make_mischief(text, met)

    check()
    assert met["changes"] > 5 * examples, met
