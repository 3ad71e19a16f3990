"""The glyphs and styles of the dungeon game."""

from opal.content.model.templates import ActorTemplate, EntityTemplate, ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core.color import Color
from opal.engine.knowledge.view import Sighting
from opal.engine.model.floor import Glimpse
from opal.terminal.frame import Glyph, Style

PLAYER, PILE = "@", "&"
ROOM, CORRIDOR, UP, DOWN, PIT, WALL, BEDROCK = ".", "#", "<", ">", "^", "░", "▒"
ROCK = WALL, BEDROCK

OBJECT_GLYPHS = {
    ObjectType.AMMUNITION: "/",
    ObjectType.AMULET: '"',
    ObjectType.ARMOR: "[",
    ObjectType.BOOK: "?",
    ObjectType.BOOTS: "\\",
    ObjectType.CLOAK: "(",
    ObjectType.CONTAINER: "%",
    ObjectType.FLASK: "!",
    ObjectType.FOOD: ",",
    ObjectType.GEM: "*",
    ObjectType.GLOVES: "{",
    ObjectType.GOLD: "$",
    ObjectType.HELMET: "]",
    ObjectType.KEY: "'",
    ObjectType.LIGHT: "_",
    ObjectType.OFFHAND: ")",
    ObjectType.PRIZE: "*",
    ObjectType.RANGED: "}",
    ObjectType.RING: "=",
    ObjectType.SCROLL: "~",
    ObjectType.WAND: "-",
    ObjectType.WEAPON: "|",
}

GOOD = Style(Color.GREEN)
VICTORY = Style(Color.GREEN, bold=True)
BAD = Style(Color.RED)
WARNING = Style(Color.YELLOW)
ALARM = Style(Color.RED, bold=True)
HINT = Style(Color.CYAN)
NEWS = Style(Color.CYAN, bold=True)
MARKED = Style(Color.RED, bold=True, reverse=True)
ALLY = Style(Color.WHITE, background=Color.GREEN)
KEY = Style(Color.CYAN, bold=True)


def _style(template: EntityTemplate, turn: int) -> Style:
    """An entry with several colours shows the next one each turn."""
    return Style(template.colors[turn % len(template.colors)], bold=True)


def npc_glyph(template: ActorTemplate, turn: int = 0) -> Glyph:
    """Returns the character and style that show an NPC on a turn."""
    return template.glyph, _style(template, turn)


def sighting_glyph(npc: Sighting, turn: int) -> Glyph:
    """Returns the glyph of an NPC as it is now. An ally stands on green, and is never bold."""
    return (npc.template.glyph, ALLY) if npc.ally else npc_glyph(npc.template, turn)


def object_symbol(template: ObjectTemplate) -> str:
    """Returns the character for an object: its game's for that type, or else the usual one."""
    return template.symbol or OBJECT_GLYPHS[template.type]


def object_glyph(template: ObjectTemplate, turn: int = 0) -> Glyph:
    """Returns the character and style that show an object on a turn."""
    return object_symbol(template), _style(template, turn)


def pile_glyph(pile: Glimpse, turn: int, *, in_sight: bool) -> Glyph:
    """Returns the glyph of a lone object, or the sign for a pile in the colour of its top one."""
    char = PILE if pile.count > 1 else object_symbol(pile.top)
    return char, _style(pile.top, turn) if in_sight else Style(pile.top.colors[0], dim=True)


def tile_glyph(tile: TileTemplate, color: Color | None = None, *, in_sight: bool = True) -> Glyph:
    """Returns the character and style that show a tile, by default in its first colour."""
    color, back = color or tile.colors[0], tile.back if in_sight else None
    return tile.glyph, Style(color, dim=not in_sight, background=back, ascii_char=tile.symbols[1:])
