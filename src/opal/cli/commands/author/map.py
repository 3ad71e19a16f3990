"""`opal map`: a whole floor as text."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from opal.cli import entry_lookup, streams
from opal.cli.launch import load_content, open_game
from opal.cli.messages import print_error
from opal.cli.options import Parser, seed_of, whole_number
from opal.cli.reports.text import print_json
from opal.content.model.templates import ActorTemplate, NamedTemplate, ObjectTemplate, TileTemplate
from opal.core.errors import OpalError
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.core.text import printable
from opal.engine.events import Shortfall
from opal.engine.game import Game
from opal.engine.generation import trial_floors
from opal.engine.generation.floors import add_floor
from opal.engine.knowledge.build_view import build_view
from opal.engine.knowledge.view import View
from opal.engine.model.map.tiles import TileMap
from opal.engine.model.world import World
from opal.engine.rules.perception import hiding
from opal.engine.rules.perception.vision import take_events
from opal.storage.save import save_file
from opal.terminal.frame import Row
from opal.ui import glyphs
from opal.ui.draw.map import map_rows, terrain_rows
from opal.ui.keymap import Keymap
from opal.ui.text.messages.narration import narrate

_MAX_FLOOR = 1000


def main(arguments: list[str]) -> int:
    parser = Parser.of("map", "-z moss -n 10 -o 12 --floor 3")
    parser.add_seed()
    parser.add_counts()
    parser.add_argument("--floor", type=whole_number(1, _MAX_FLOOR), metavar="N", help="default: 1")
    parser.add_argument("--vault", metavar="NAME", help="show a floor that has this vault")
    parser.add_load("show the floor that the saved player is on")
    parser.add_content()
    parser.add_character()
    parser.add_mode()
    parser.add_json()
    options = parser.parse_args(arguments)

    if options.vault and (options.load or options.floor):
        parser.error("--vault chooses its own floor, so it goes with neither --floor nor --load")

    notices: list[str] = []
    make_world = _world_with_vault if options.vault else _world_at_floor
    world = make_world(options, notices)
    print_error(*notices)
    hidden = _tile_positions(world.floor.terrain.tiles.hidden)
    hiding.show_floor(world)
    world.fog = False
    view = build_view(world)
    view = replace(view, known=view.open)
    if options.json:
        print_json(_as_json(world, view, hidden))
    else:
        _print_floor(world, view)
        _print_tiles_and_vaults(world, view)
        _print_hidden_and_lit(world, hidden)
    return 0


def _npcs(world: World) -> list[tuple[Cell, ActorTemplate]]:
    return [(npc.cell, npc.template) for npc in world.floor.npcs.values()]


def _objects(world: World) -> list[tuple[Cell, ObjectTemplate]]:
    return [(cell, item.template) for cell, pile in world.floor.piles.items() for item in pile]


def _tile_positions(tiles: TileMap) -> list[tuple[Cell, TileTemplate]]:
    return [(cell, tile) for tile, cells in tiles.items() for cell in grid.members(cells)]


def _print_floor(world: World, view: View) -> None:
    print(f"{printable(world.content.game.floor)} {world.depth}, seed: {world.seed}")
    print(*(row.rstrip() for row in _as_text(map_rows(view))), sep="\n")
    print("Player at {}, {}".format(*grid.xy(view.cell)))
    for title, entries in (
        ("NPCs", [(cell, npc.glyph, npc.name) for cell, npc in _npcs(world)]),
        ("Objects", [(cell, glyphs.object_symbol(o), o.name) for cell, o in _objects(world)]),
    ):
        print(f"\n{title}: {len(entries)}")
        for cell, glyph, name in sorted(entries):
            print("  {:2}, {:2}".format(*grid.xy(cell)), glyph, printable(name), sep="  ")


def _print_tiles_and_vaults(world: World, view: View) -> None:
    if view.tiles:
        print(f"\nTiles of {printable(view.region.name)}:")
    for tile, cells in view.tiles.items():
        (symbol,) = _as_text([(glyphs.tile_glyph(tile),)])
        print(f"  {grid.size(cells):6}", symbol, printable(tile.name), sep="  ")
    if vaults := world.floor.terrain.vaults:
        print(f"\nVaults: {len(vaults)}")
    for name, cells in vaults:
        x, y, width, height = grid.bounds(cells)
        print(f"  {x:2}, {y:2}  {printable(name)} ({width} by {height})")


def _print_hidden_and_lit(world: World, hidden: list[tuple[Cell, TileTemplate]]) -> None:
    if hidden:
        print(f"\nHidden tiles: {len(hidden)}")
    for cell, tile in hidden:
        print("  {:2}, {:2}".format(*grid.xy(cell)), printable(tile.name), sep="  ")
    if rooms := world.floor.terrain.lit_rooms:
        print(f"\nLit rooms: {len(rooms)}")
    for room in sorted(rooms, key=grid.first):
        print("  {:2}, {:2}  {} by {}".format(*grid.bounds(room)))


def _world_with_vault(options: Namespace, notices: list[str]) -> World:
    content = load_content.in_chosen_mode(load_content.content_for(options, notices), options)
    list_command = load_content.suggested_command("list", options, "vaults")
    vault = entry_lookup.find_entry(options.vault, content.setting.vaults, "vault", list_command)
    seed = seed_of(options)
    return trial_floors.preview_vault(content, vault, seed, options.npcs, options.objects)


def _world_at_floor(options: Namespace, notices: list[str]) -> World:
    if options.load:
        stored = save_file.read(open_game.save_path(options))
        if isinstance(stored, Game) and stored.outcome:
            game = stored  # As it ended, not as the next adventurer would find it.
        else:
            game = open_game.game_from_save(stored, options, notices)
    else:
        game = open_game.new_game(options, notices)
    world, events = game.world, [*game.opening]
    if options.floor and options.floor != world.depth:
        bottom = world.content.bottom
        if bottom and options.floor > bottom:
            raise OpalError(f"there is no floor {options.floor}; the deepest is {bottom}")
        while len(world.floors) < options.floor:  # In order, as in play: uniques appear only once.
            add_floor(world)
            events = take_events(world)
        world.go_to_floor(options.floor)
        world.player.cell = world.floor.terrain.ups[0] if world.depth > 1 else world.entrance
    shortfalls = [event for event in events if isinstance(event, Shortfall)]
    notices += [words for words, _ in narrate(world.content, shortfalls, Keymap())]
    return world


def _as_text(rows: list[Row]) -> list[str]:
    """Drops the styles of some rows. A tile has its second symbol if the output isn't Unicode."""
    if streams.writes_unicode():
        return ["".join(char for char, _ in row) for row in rows]
    return ["".join(style.ascii_char or char for char, style in row) for row in rows]


def _positions(entries: Sequence[tuple[Cell, NamedTemplate]]) -> list[dict[str, object]]:
    placed = ((each.name, *grid.xy(cell)) for cell, each in entries)
    return [{"name": name, "x": x, "y": y} for name, x, y in placed]


def _as_json(
    world: World, view: View, hidden: list[tuple[Cell, TileTemplate]]
) -> dict[str, object]:
    passability = view.passability
    walkable = view.open & ~(passability.walls & ~passability.temporary)
    bare = replace(view, known=walkable, open=walkable, rooms=view.rooms & walkable)
    terrain = world.floor.terrain
    return {
        "seed": world.seed,
        "floor": world.depth,
        "terrain": _as_text(terrain_rows(bare)),
        "player": grid.xy(view.cell),
        "npcs": _positions(_npcs(world)),
        "objects": _positions(_objects(world)),
        "region": view.region.name,
        "tiles": _positions(_tile_positions(view.tiles)),
        "hidden_tiles": _positions(hidden),
        "vaults": [{"name": name, **_box_as_json(cells)} for name, cells in terrain.vaults],
        "lit_rooms": [_box_as_json(room) for room in terrain.lit_rooms],
    }


def _box_as_json(cells: grid.Cells) -> dict[str, object]:
    x, y, width, height = grid.bounds(cells)
    return {"x": x, "y": y, "width": width, "height": height}
