"""Small games drawn in ASCII.

In a picture a space is rock, `@` is the player, and `.`, `#`, `<` and `>` are terrain. A lower-case
letter is an NPC and a capital is an object; each takes its fields from the keyword of that letter,
with `;` between them. `tiles` gives other symbols a meaning, as in `{"~": "deep water"}`, and
`under` puts those beneath what is drawn, as in `{"@": "~"}`.
"""

import textwrap
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from opal import api
from opal.content.model.pack import Content
from opal.content.parse.document import parse_document
from opal.content.parse.fields import NPCS, OBJECTS, WORLD
from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.core.rng import Rng
from opal.engine.actions import Descend, Move, Rest, Teleport
from opal.engine.autopilot.explore import Explore
from opal.engine.autopilot.routes import StopReason
from opal.engine.autopilot.travel import Travel
from opal.engine.events import Refused
from opal.engine.game import Game
from opal.engine.generation.floors import add_floor
from opal.engine.model.actor import Actor
from opal.engine.model.floor import Floor
from opal.engine.model.map.terrain import BORDER, TerrainMap
from opal.engine.model.world import World
from opal.engine.rules.perception.identify import identified, new_kit
from opal.engine.rules.perception.vision import update_memory
from opal.engine.rules.spawn import make_item, make_npc
from opal.ui.glyphs import OBJECT_GLYPHS

EAST, WEST = Move(Direction.EAST), Move(Direction.WEST)
NORTH, SOUTH = Move(Direction.NORTH), Move(Direction.SOUTH)
STOCK_EFFECTS = [
    "BLAST",
    "BOLT",
    "DETECT",
    "DIG",
    "HASTE",
    "HEAL",
    "MAP",
    "SLEEP",
    "SLOW",
    "TELEPORT",
]
STOCK_TILES = {
    "+": "closed door",
    "'": "open door",
    "=": "locked door",
    ",": "shallow water",
    "~": "deep water",
    "0": "shaft",
    ":": "rubble",
    "^": "fire",
    "*": "smoke",
    "/": "lever",
    "_": "pulled lever",
    "%": "grate",
}
DOOR_KEY = "NAME door key; TYPE KEY"  # The fields of what opens a locked door.
LEFT, TOP = 10, 5  # Where a picture's corner lies on the floor.
_LEGENDS = WeakKeyDictionary()  # The `tiles` of each scene.


def _entry(word, defaults, fields):
    given = [field.strip() for field in fields.split(";") if field.strip()]
    keys = {field.split()[0] for field in given}
    lines = [*(f"{key} {value}" for key, value in defaults.items() if key not in keys), *given]
    return "\n".join([f"BEGIN {word}", *lines, "END\n"])


def npc_entry(letter="g", fields=""):
    defaults = {"NAME": letter, "SYMB": letter, "HP": 100, "DAM": 1, "SPEED": 10}
    return _entry("NPC", defaults, fields)


def object_entry(letter="A", fields=""):
    return _entry("OBJ", {"NAME": letter, "TYPE": "WEAPON"}, fields)


def npc_file(*entries):
    return "\n".join([NPCS.header, *entries])


def object_file(*entries):
    return "\n".join([OBJECTS.header, *entries])


def entry(word, name, fields=""):
    return _entry(word, {"NAME": name}, fields)


def vault(drawing, fields="", name="the den"):
    """Its map may have the symbols of STOCK_TILES, but for `+`, which is a way in."""
    stock = (f"WHERE {s} TILE {tile}" for s, tile in STOCK_TILES.items() if s in {*drawing} - {"+"})
    head = entry("VAULT", name, "; ".join([*stock, fields])).removesuffix("END\n")
    return f"{head}MAP\n{drawn(drawing)}\nENDMAP\nEND\n"


def world_file(*entries):
    return "\n".join([WORLD.header, *entries])


def reading_of(*texts, pack="", skip_bad=False):
    """Links texts as one pack if any is headed as a world, and otherwise as loose files."""
    data = (text if isinstance(text, bytes) else text.encode() for text in texts)
    documents = [parse_document(each, "scene", thorough=skip_bad) for each in data]
    loader = api.loader(skip_bad)
    if any(document.kind is WORLD for document in documents):
        return loader.link_pack(documents, Path("scene"))
    return loader.link_loose(documents, pack)


def content_of(*texts):
    return reading_of(*texts).require_content()


@cache
def _content(text):
    return content_of(text)


def content(more=(), **entries):
    """`more` holds whole entries of any other kind. The regions are those of `classic`."""
    npcs = (npc_entry(k, v) for k, v in entries.items() if k.islower())
    objects = (object_entry(k, v) for k, v in entries.items() if k.isupper())
    made = _content(world_file(*npcs, *objects, *more))
    return made if more else Content(made.npcs, made.objects)


def at(x, y=0):
    return grid.cell_at(LEFT + x, TOP + y)


def begun(world, floor, worn, pack):
    """A game on a floor that was made by hand. `worn` and `pack` give templates of objects.

    The player knows all about what is worn, and nothing yet of what is in the pack.
    """
    player, kit = world.player, new_kit(world.content, world.seed)
    for item in (make_item(world, template) for template in worn):
        kit = kit.with_worn(kit.slot_for(item), identified(item))
        kit = replace(kit, looks=kit.looks.knowing(item.template))
    for template in pack:
        kit = kit.with_item(make_item(world, template))
    player.kit = kit
    player.refresh(world.content)
    floor.terrain.hide_tiles()
    world.floors.append(floor)
    world.entrance = player.cell
    world.go_to_floor(1)
    update_memory(world)
    return Game.of(world)


@cache
def _solid_rock(hardness):
    return bytes(hardness if grid.is_interior(cell) else BORDER for cell in range(grid.AREA))


def scene(
    drawing="@.",
    *,
    pack="",
    worn="",
    hardness=100,
    seed="scene",
    more=(),
    tiles=None,
    under=None,
    **entries,
):
    """The player has 100 HP. `pack` and `worn` list the letters of objects."""
    rows = drawn(drawing).splitlines()
    cells = {at(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != " "}
    tiles, under = tiles or {}, under or {}
    letters = sorted({*filter(str.isalpha, [*cells.values(), *pack, *worn, *entries])} - {*tiles})
    made = content(more, **{letter: entries.get(letter, "") for letter in letters})
    start = next(cell for cell, char in cells.items() if char == "@")
    player = Actor(0, made.player(None), start, base_hp=100, base_speed=10, side="player")
    world = World(made, seed, Rng(seed, "play"), player)
    npcs = dict(zip(filter(str.islower, letters), made.npcs, strict=False))
    objects = dict(zip(filter(str.isupper, letters), made.objects, strict=False))

    def where(chars):
        return tuple(cell for cell, char in cells.items() if char in chars)

    open_rock = bytearray(_solid_rock(hardness))
    for cell in cells:
        open_rock[cell] = 0
    rooms = grid.set_of(cells) & ~grid.set_of(where("#"))
    floor = Floor(
        TerrainMap(open_rock, rooms, where("<"), where(">")), made.setting.regions[0].name
    )
    for cell, char in cells.items():
        if char in npcs:
            floor.add(make_npc(world, npcs[char], cell))
        elif char in objects:
            floor.add_items(cell, (make_item(world, objects[char]),))
    for symbol, name in tiles.items():
        covers = [char for char, symbols in under.items() if symbol in symbols]
        floor.put_tile(made.tile[name], grid.set_of(where([symbol, *covers])), world.rng)
    game = begun(world, floor, map(objects.get, worn), map(objects.get, pack))
    _LEGENDS[game] = tiles
    return game


def tiled(drawing, own=None, *, more=(), **rest):
    """A scene with STOCK_TILES and some of its `own`, as in `{"! trap": "ON ENTER: DAMAGE 5"}`.

    The floors below it have no NPCs or objects.
    """
    own = own or {}
    more = [*(entry("TILE", key[2:], f"SYMB ?; {fields}") for key, fields in own.items()), *more]
    game = scene(drawing, tiles=STOCK_TILES | {key[0]: key[2:] for key in own}, more=more, **rest)
    game.world.npc_count = game.world.object_count = 0
    return game


def started(drawing, *entries, rules="", seed="scene", **counts):
    """A game begun in the usual way, whose first floor is a vault with `@` in it.

    Each small letter there is the NPC of that name. The floors hold nothing else.
    """
    where = (f"WHERE {each} NPC {each}" for each in sorted({*filter(str.islower, drawing)}))
    first = vault(drawing, "; ".join(["ALWAYS; FIXED; DEPTH 1", *where]))
    game = entry("GAME", "trial", f"NPCS 0; GROWTH 0; OBJECTS 0; {rules}")
    return Game(_content(world_file(game, first, *entries)), seed, **counts)


def floors(made, seed, count, npcs=None, objects=None):
    """The first floors of a new game, with the player still on the first."""
    world = Game(made, seed, npcs, objects).world
    while len(world.floors) < count:
        add_floor(world)
    return world.floors


def generated(made, seed, depth=1, **counts):
    """A new game, with its floors made down to a depth, and the player come to the last."""
    world = Game(made, seed, **counts).world
    while len(world.floors) < depth:
        world.player.cell = add_floor(world)
    world.go_to_floor(depth)
    update_memory(world)
    return Game.of(world)


def picture(game, tiles=None):
    """The true floor, cut down to what is not rock. Air hides the ground.

    A tile has its symbol in `tiles`, or in those of the scene, or else its own ASCII one.
    """
    symbols = {name: symbol for symbol, name in (tiles or _LEGENDS.get(game, {})).items()}
    floor, terrain = game.world.floor, game.world.floor.terrain
    chars = dict.fromkeys(grid.members(terrain.open), "#")
    chars |= dict.fromkeys(grid.members(terrain.rooms), ".")
    chars |= dict.fromkeys(terrain.ups, "<") | dict.fromkeys(terrain.downs, ">")
    for tile, cells in sorted(terrain.tiles.with_hidden.items(), key=lambda p: p[0].airborne):
        chars |= dict.fromkeys(grid.members(cells), symbols.get(tile.name, tile.symbols[-1]))
    for cell, pile in floor.piles.items():
        name = pile[-1].template.name
        chars[cell] = name if len(name) == 1 else OBJECT_GLYPHS[pile[-1].type]
    chars |= {cell: npc.template.symbol for cell, npc in floor.npc_at.items()}
    chars[game.world.player.cell] = "@"
    rows = ["".join(chars.get(grid.cell_at(x, y), " ") for x in range(80)) for y in range(21)]
    return textwrap.dedent("\n".join(row.rstrip() for row in rows)).strip("\n")


def drawn(drawing):
    return textwrap.dedent(drawing).strip("\n")


def play(game, *commands):
    return [event for command in commands for event in game.play(command)]


def wait(game, turns):
    return play(game, *[Rest()] * turns)


def walk(game, goals=None):
    """Explores, or travels to some cells, and returns why that stopped."""
    walking = Explore() if goals is None else Travel(goals)
    while not isinstance(step := walking.advance(game.view), StopReason):
        assert not of_kind(game.play(step), Refused) and game.view.turn < 5000
    return step


def go_down(game):
    """Takes the first stairs down, from wherever the player is."""
    return play(game, Teleport(game.world.floor.terrain.downs[0]), Descend())


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def npc(game, letter):
    return next(n for n in game.world.floor.npcs.values() if n.template.symbol == letter)


def tile_cells(game, name):
    return grid.members(game.world.floor.terrain.tiles.named(name))


def carried(game):
    return ["".join(item.template.name for item in stack) for stack in game.view.kit.pack if stack]


def tiles_at(game, x):
    return [tile.name for tile in game.view.tiles_at(at(x))]


def film(game, turns):
    """The picture after each of some turns."""
    pictures = []
    for _ in range(turns):
        game.play(Rest())
        pictures.append(picture(game))
    return pictures
