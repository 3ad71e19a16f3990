"""Describes a cell for the look command: its NPC, its objects, its tiles and its terrain."""

from opal.content.model.templates import TileTemplate
from opal.core.english import capitalize, join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions import Ascend
from opal.engine.events import Reason, Refused
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.floor import Glimpse
from opal.terminal.frame import BOLD, DIM, PLAIN, Line
from opal.ui import glyphs
from opal.ui.text.describe import npcs, objects
from opal.ui.text.describe.entries import describe_entry
from opal.ui.text.describe.glossary import definition
from opal.ui.text.wrap import paragraphs, spaced, wrap_each


def npc_at(view: View, cell: Cell | None) -> Sighting | None:
    """Returns the NPC that the player knows to be in a cell, if any."""
    return next((npc for npc in view.npcs if npc.cell == cell), None)


def is_one_way(view: View) -> bool:
    """Says whether the game's rules keep the player from going up, as things stand."""
    return view.refusal(Ascend()) == Refused(Reason.ONE_WAY)


def _terrain(view: View, cell: Cell) -> tuple[str, str]:
    """Returns a name for a cell apart from its tiles, and a sentence about it."""
    unproved = view.doubtful & view.open
    may_climb = view.depth > 1 and not is_one_way(view)
    kinds = (
        (view.downs, "stairs down", "They lead to the next floor."),
        (view.ups, "stairs up", "They lead back up." if may_climb else "You came this way."),
        (view.pits, "a pit", "It drops you to the next floor, and the fall hurts."),
        (unproved, "a cave that may hold a pit or bats", "No hint has cleared it."),
        (view.rooms, "a room", "The floor is bare."),
        (view.open, "a corridor", "The floor is bare."),
        (view.bedrock, "bedrock", "Nothing digs it, or passes through."),
        (view.known, "rock", "It can be dug, by what has the means."),
    )
    found = ((name, words) for cells, name, words in kinds if grid.has(cells, cell))
    return next(found, ("unexplored", "You have not seen it."))


def title(view: View, cell: Cell) -> str:
    """Names the chief thing in a cell."""
    if npc := npc_at(view, cell):
        return npc.template.name
    if cell == view.cell and view.underfoot:
        return view.underfoot[-1].name
    if pile := view.piles.get(cell):
        return pile.top.name
    on_stairs = grid.has(view.ups | view.downs, cell)
    tiles = [] if on_stairs else view.tiles_at(cell)
    return join_words([tile.name for tile in reversed(tiles)]) or _terrain(view, cell)[0]


def summary(view: View, cell: Cell) -> str:
    """Says in a few words what is in a cell."""
    words, tiles = title(view, cell), [tile.name for tile in reversed(view.tiles_at(cell))]
    if npc := npc_at(view, cell):
        words += f" ({npcs.state(view, npc)})"
    elif pile := view.piles.get(cell):
        if pile.count > 1:
            words += f" and {pile.count - 1} more"
        if pile.price is not None:
            words += f", {pile.price} gold"
        if pile.choice:
            words += ", one of a choice"
    if tiles and words != join_words(tiles):
        words += f", in {join_words(tiles)}"
    return f"{words}, marked" if grid.has(view.marks, cell) else words


def details(view: View, cell: Cell, columns: int) -> list[Line]:
    """Describes the NPC or else the top object in a cell, and then its tiles."""
    parts = []
    explained: set[str] = set()
    if npc := npc_at(view, cell):
        parts.append(npcs.details(view, npc, columns))
        explained.update(npcs.describe(view.content, npc.template, *npc.statuses))
    elif cell == view.cell and view.underfoot:
        parts.append(objects.details(view, view.underfoot[-1:], columns))
        explained.update(objects.describe(view.content, view.underfoot[-1].template))
    elif pile := view.piles.get(cell):
        parts.append(_distant_object(view, pile, columns))
    for tile in reversed(view.tiles_at(cell)):
        parts.append(_tile_details(view, tile, explained, columns))
    parts = parts or [paragraphs(_terrain(view, cell)[1], columns)]
    if grid.has(view.marks, cell):
        parts.append(paragraphs("It is marked: an effect is about to land.", columns, glyphs.ALARM))
    return spaced(parts)


def _distant_object(view: View, pile: Glimpse, columns: int) -> list[Line]:
    more = objects.UNKNOWN_KIND if pile.top.is_unknown else "Stand on it to learn its numbers."
    opening = f"{pile.top.type.capitalize()}. {more}"
    offer = objects.offer_terms(pile)
    facts = [opening, offer, *(describe_entry(view.content, pile.top) if offer else ())]
    return [*wrap_each(facts, columns), *paragraphs(pile.top.description, columns, DIM)]


def _tile_details(view: View, tile: TileTemplate, explained: set[str], columns: int) -> list[Line]:
    """Describes a tile, apart from what has been `explained` on the page, and adds to that."""
    facts, *glossary = describe_entry(view.content, tile)
    if (as_term := definition(tile.name, facts)) in explained:
        facts = "See above."
    glossary = [words for words in glossary if words not in explained]
    explained.update([as_term, *glossary])
    layer = " (in the air)" if tile.airborne else ""
    return [
        [glyphs.tile_glyph(tile), (" ", PLAIN), (capitalize(tile.name), BOLD), (layer, DIM)],
        *paragraphs(facts, columns),
        *paragraphs(tile.description, columns, DIM),
        *wrap_each(glossary, columns, DIM),
    ]
