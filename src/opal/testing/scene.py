"""The game in which a test is played: its drawn floor, and its player."""

from dataclasses import replace
from typing import NamedTuple

from opal.content.model import vault_map
from opal.content.model.pack import Content
from opal.content.model.pack_tests import HP, PackTest
from opal.content.model.templates import VaultTemplate
from opal.content.model.vocabulary import NO_TILE, LegendKind
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.rng import Rng
from opal.engine.game import Game, begin
from opal.engine.generation.draft import Draft, ground_of
from opal.engine.generation.dungeon_plan import region_at
from opal.engine.generation.floor_spec import FloorSpec
from opal.engine.generation.starting_kit import give_starting_kit
from opal.engine.generation.vaults import contents
from opal.engine.generation.vaults.placement import VaultSite
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.floor import Floor
from opal.engine.model.map.terrain import BORDER, DIG_RATE, TerrainMap
from opal.engine.model.run_record import RunKind
from opal.engine.model.trace import Trace
from opal.engine.model.world import World
from opal.engine.rules.counters import set_counter
from opal.engine.rules.perception.identify import new_kit


class Spot(NamedTuple):
    """A cell of a test's map, and whoever started there, if anyone did."""

    cell: Cell
    actor: Actor | None

    @property
    def now(self) -> Cell:
        """The cell in which its actor is, or was last."""
        return self.actor.cell if self.actor else self.cell


class Scene(NamedTuple):
    """A test's game at its first turn."""

    game: Game
    spots: dict[str, list[Spot]]  # By symbol, from the top left.


def set_scene(content: Content, test: PackTest, seed: str, trace: Trace | None = None) -> Scene:
    """Makes the game of a test. Its map is the whole of floor 1, and the floors below are usual."""
    content, rng = content.in_mode(test.mode or None), Rng(seed, "play")
    template = content.player(test.character or None)
    if test.accuracy is not None:
        template = replace(template, accuracy=test.accuracy)
    player = Actor.roll(PLAYER_ID, template, 0, content, rng)
    world = World(content, seed, rng, player, run_kind=RunKind.DEBUG)
    world.keeps_entrance_clear = False
    site = _centred_site(test)
    player.cell = grid.first(site.cells(vault_map.START))
    _equip(world, test)
    world.floors.append(_drawn_floor(world, site))
    world.go_to_floor(1)
    _set_counters(world, test)
    spots = {
        symbol: [Spot(cell, world.actor_at(cell)) for cell in grid.members(cells)]
        for symbol, cells in site.symbols.items()
    }
    world.trace = trace
    begin(world, player.cell)
    return Scene(Game.of(world), spots)


def _equip(world: World, test: PackTest) -> None:
    own = world.content.player(test.character or None)
    world.player.kit = new_kit(world.content, world.seed)
    wear = own.wear if test.wear is None else test.wear
    give_starting_kit(world, wear, own.carry if test.carry is None else test.carry)


def _set_counters(world: World, test: PackTest) -> None:
    """Gives the player the values of HAS. They are its start, so they set off no trigger."""
    player, counters = world.player, world.content.counter
    for each in test.has:
        if counter := counters.find(each.name):
            set_counter(world, player, counter, each.count.least)
    for each in test.has:
        if each.name.upper() == HP and not counters.find(HP):
            hp = max(1, each.count.least)
            player.base_hp += max(0, hp - player.max_hp)
            player.wounds = player.max_hp - hp
    player.trigger_counts.clear()
    world.pending.clear()


def _centred_site(test: PackTest) -> VaultSite:
    drawing = vault_map.symbols_in(test.rows)
    xs, ys = zip(*(xy for xy, symbol in drawing.items() if symbol != vault_map.SOLID), strict=True)
    left, top = (grid.WIDTH - max(xs) - min(xs)) // 2, (grid.HEIGHT - max(ys) - min(ys)) // 2
    symbols: dict[str, Cells] = {}
    for (x, y), symbol in drawing.items():
        if 0 < left + x < grid.WIDTH - 1 and 0 < top + y < grid.HEIGHT - 1:
            cell = grid.cell_at(left + x, top + y)
            symbols[symbol] = symbols.get(symbol, NOWHERE) | grid.only(cell)
    drawn = grid.union(symbols.values())
    vault = VaultTemplate(name=test.name, rows=test.rows, legend=test.legend)
    return VaultSite(vault, symbols, drawn, drawn, [])


def _drawn_floor(world: World, site: VaultSite) -> Floor:
    content, rng = world.content, Rng(world.seed, "test")
    hardness = bytearray([DIG_RATE]) * grid.AREA
    grid.fill(hardness, site.drawn, 0)
    grid.fill(hardness, grid.EDGE | site.cells(vault_map.SOLID), BORDER)
    rooms = site.drawn & ~site.cells(vault_map.SOLID, vault_map.CORRIDOR, vault_map.WAY_IN)
    ups, downs = (tuple(grid.members(site.cells(each))) for each in (vault_map.UP, vault_map.DOWN))
    terrain = TerrainMap(hardness, rooms, ups, downs)
    placed = contents.resolve_legend(site, rng)
    spawns = [each for each in placed.spawns if not _is_bare(content, each)]
    vaults = [placed._replace(spawns=spawns)]
    contents.add_tiles(content, terrain, vaults, rng)
    spec = FloorSpec(1, region_at(content, world.seed, 1), len(ups))
    floor = Floor(terrain, spec.region.name)
    draft = Draft(world, spec, floor, site.cells(vault_map.START), ground_of(content, terrain))
    contents.add_npcs(draft, vaults, rng)
    contents.add_objects(draft, vaults, rng)
    if terrain.tiles.need_turns:
        floor.scheduler.add_tiles()
    floor.hide_new_tiles()
    return floor


def _is_bare(content: Content, spawn: contents.VaultSpawn) -> bool:
    option = spawn.option
    is_nothing = option.kind is LegendKind.TILE and option.name.upper() == NO_TILE
    return is_nothing and not content.tile.find(option.name)
