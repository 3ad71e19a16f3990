"""The glyphs and styles of the dungeon game."""

from functools import lru_cache

from opal.content.model.templates import (
    ActorTemplate,
    EffectTemplate,
    EntityTemplate,
    ObjectTemplate,
    TileTemplate,
)
from opal.content.model.vocabulary import ObjectType
from opal.core.color import Color
from opal.engine.knowledge.view import Sighting
from opal.engine.model.floor import Glimpse
from opal.terminal.frame import Glyph, Style

ROOM, CORRIDOR, UP, DOWN, WALL, PILE, PIT = ".", "#", "<", ">", "░", "&", "^"
BEDROCK = "▒"
PLAYER: Glyph = ("@", Style(bold=True))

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
BAD = Style(Color.RED)
WARNING = Style(Color.YELLOW)
ALARM = Style(Color.RED, bold=True)
HINT = Style(Color.CYAN)
NEWS = Style(Color.CYAN, bold=True)
MARKED = Style(Color.RED, bold=True, reverse=True)
IMPERILLED: Glyph = (PLAYER[0], MARKED)
ALLY = Style(Color.WHITE, background=Color.GREEN)
KEY = Style(Color.CYAN, bold=True)
_BRIGHT = {color: Style(color, bold=True) for color in Color}


def _style(template: EntityTemplate, turn: int) -> Style:
    return _BRIGHT[template.colors[turn % len(template.colors)]]


def npc_glyph(template: ActorTemplate, turn: int = 0) -> Glyph:
    """Returns the character and style that show an NPC on a turn."""
    return template.glyph, _style(template, turn)


def sighting_glyph(npc: Sighting, turn: int) -> Glyph:
    """Returns the glyph of an NPC as it is now. An ally stands on green, and is never bold."""
    return (npc.template.glyph, ALLY) if npc.ally else npc_glyph(npc.template, turn)


def object_glyph(template: ObjectTemplate, turn: int = 0) -> Glyph:
    """Returns the character and style that show an object on a turn."""
    return OBJECT_GLYPHS[template.type], _style(template, turn)


@lru_cache(maxsize=512)
def tile_glyph(tile: TileTemplate, shade: int = 0, *, in_sight: bool = True) -> Glyph:
    """Returns the character and style that show a tile, in one of its colours."""
    color, back = tile.colors[shade], tile.back if in_sight else None
    return tile.glyph, Style(color, dim=not in_sight, background=back, ascii_char=tile.symbols[1:])


def pile_glyph(pile: Glimpse, turn: int = 0) -> Glyph:
    """Returns the glyph of a lone object, or the sign for a pile in the style of its top one."""
    char, style = object_glyph(pile.top, turn)
    return PILE if pile.count > 1 else char, style


def missile_glyph(effect: EffectTemplate | None) -> Glyph:
    """Returns the glyph of a shot or an effect in flight."""
    return "*", Style(effect.colors[0] if effect else None, bold=True)
