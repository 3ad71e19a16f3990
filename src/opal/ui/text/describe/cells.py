"""What the player is told about a cell: who and what is there, and the ground beneath."""

from opal.content.model.templates import TileTemplate
from opal.core.english import capitalize, join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.floor import Glimpse
from opal.terminal.frame import BOLD, DIM, PLAIN, Line
from opal.ui import glyphs
from opal.ui.text import phrases
from opal.ui.text.describe import npcs, objects
from opal.ui.text.describe.entries import describe_entry
from opal.ui.text.wrap import each_wrapped, paragraphs


def _npc_at(view: View, cell: Cell) -> Sighting | None:
    return next((npc for npc in view.npcs if npc.cell == cell), None)


def _terrain(view: View, cell: Cell) -> tuple[str, str]:
    """Returns a name for a cell apart from its tiles, and a sentence about it."""
    kinds = (
        (view.downs, "stairs down", "They lead to the next floor."),
        (view.ups, "stairs up", "They lead back up." if view.depth > 1 else "You came this way."),
        (view.pits, "a pit", "It drops you to the next floor, and the fall hurts."),
        (
            view.doubtful & view.open,
            "a cave that may hold a pit or bats",
            "No hint has cleared it.",
        ),
        (view.rooms, "a room", "The floor is bare."),
        (view.open, "a corridor", "The floor is bare."),
        (view.bedrock, "bedrock", "Nothing digs it, or passes through."),
        (view.known, "rock", "It can be dug, by what has the means."),
    )
    found = ((name, words) for cells, name, words in kinds if grid.has(cells, cell))
    return next(found, ("unexplored", "You have not seen it."))


def title(view: View, cell: Cell) -> str:
    """Names the chief thing in a cell."""
    if npc := _npc_at(view, cell):
        return npc.template.name
    if pile := view.piles.get(cell):
        return pile.top.name
    on_stairs = grid.has(view.ups | view.downs, cell)
    tiles = [] if on_stairs else view.tiles_at(cell)
    return join_words([tile.name for tile in reversed(tiles)]) or _terrain(view, cell)[0]


def summary(view: View, cell: Cell) -> str:
    """Says in a few words what is in a cell."""
    words, tiles = title(view, cell), [tile.name for tile in reversed(view.tiles_at(cell))]
    if npc := _npc_at(view, cell):
        words += f" ({npcs.state(view, npc)})"
    elif pile := view.piles.get(cell):
        words += f" and {pile.count - 1} more" * (pile.count > 1)
        words += (
            f", {pile.price} gold" * (pile.price is not None) + ", one of a choice" * pile.choice
        )
    if tiles and words != join_words(tiles):
        words += f", in {join_words(tiles)}"
    return words + ", marked" * grid.has(view.marks, cell)


def details(view: View, cell: Cell, columns: int) -> list[Line]:
    """Describes the NPC or else the top object in a cell, and then its tiles."""
    parts = []
    if npc := _npc_at(view, cell):
        parts.append(npcs.details(view, npc, columns))
    elif cell == view.cell and view.underfoot:
        parts.append(objects.details(view, view.underfoot[-1:], columns))
    elif pile := view.piles.get(cell):
        parts.append(_from_afar(view, pile, columns))
    told: set[str] = set()
    parts += [_tile(view, tile, told, columns) for tile in reversed(view.tiles_at(cell))]
    parts = parts or [paragraphs(_terrain(view, cell)[1], columns)]
    if grid.has(view.marks, cell):
        parts.append(paragraphs("It is marked: an effect is about to land.", columns, glyphs.ALARM))
    return [line for part in parts for line in ([], *part)][1:]


def _from_afar(view: View, pile: Glimpse, columns: int) -> list[Line]:
    opening = f"{pile.top.type.capitalize()}. Stand on it to learn its numbers."
    offer = phrases.terms(pile.price, pile.choice)
    facts = [opening, offer, *(describe_entry(view.content, pile.top) if offer else ())]
    return [*each_wrapped(facts, columns), *paragraphs(pile.top.description, columns, DIM)]


def _tile(view: View, tile: TileTemplate, told: set[str], columns: int) -> list[Line]:
    own, *named = describe_entry(view.content, tile)
    named = [words for words in named if words not in told]
    told.update(named)
    layer = " (in the air)" * tile.airborne
    return [
        [glyphs.tile_glyph(tile), (" ", PLAIN), (capitalize(tile.name), BOLD), (layer, DIM)],
        *paragraphs(own, columns),
        *paragraphs(tile.description, columns, DIM),
        *(line for words in named for line in paragraphs(words, columns, DIM)),
    ]
