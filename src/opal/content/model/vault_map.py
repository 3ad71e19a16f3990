"""The MAP of a vault: its fixed symbols, and the faults that its rows can have."""

from collections.abc import Collection, Iterator, Sequence

from opal.content.model.templates import LegendLine
from opal.core.geometry.grid import CARDINALS, HEIGHT, WIDTH, Direction

ROOM, CORRIDOR, UP, DOWN, ROCK, SOLID, WAY_IN, START = ".", "#", "<", ">", " ", "X", "+", "@"
ENTRANCES = WAY_IN, UP, START
FIXED_SYMBOLS = {
    ROOM: "the floor of a room",
    CORRIDOR: "a corridor",
    UP: "stairs up",
    DOWN: "stairs down",
    ROCK: "rock",
    SOLID: "rock that nothing digs",
    WAY_IN: "a way in",
    START: "the start of the game",
}

_Place = tuple[int, int]  # A column and a row.


def size_error(rows: Sequence[str]) -> str | None:
    """Says why some rows can't be a vault on any floor, if they can't."""
    width, height = max(map(len, rows), default=0), len(rows)
    if width > WIDTH or height > HEIGHT:
        return f"this MAP is {width} by {height}, over the limit of {WIDTH} by {HEIGHT}"
    floor = [(x, y) for (x, y), symbol in symbols_in(rows).items() if symbol != SOLID]
    if not floor:
        return f"this MAP has no floor; draw some with {ROOM}"
    width, height = (1 + max(axis) - min(axis) for axis in zip(*floor, strict=True))
    if width > WIDTH - 2 or height > HEIGHT - 2:
        room = f"{WIDTH - 2} by {HEIGHT - 2}"
        return f"the floor of this MAP is {width} by {height}, and only {room} fits in the border"
    return None


def symbols_in(rows: Sequence[str]) -> dict[_Place, str]:
    """Returns all of a map but its spaces, by column and row."""
    return {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != ROCK}


def symbol_errors(
    rows: Sequence[str], legend: Sequence[LegendLine]
) -> Iterator[tuple[int, int, str]]:
    """Yields the column and row of each symbol that can't stand where it does, and the reason."""
    drawn = symbols_in(rows)
    known, starts = {*FIXED_SYMBOLS, *(line.symbol for line in legend)}, 0
    for (x, y), symbol in drawn.items():
        if symbol not in known:
            known.add(symbol)
            yield x, y, f"{symbol} has no meaning; add a line such as WHERE {symbol} TILE rubble"
        elif symbol == WAY_IN and all((x + side.dx, y + side.dy) in drawn for side in CARDINALS):
            advice = "move it to the edge or, for a door, use a symbol with WHERE"
            yield x, y, f"no corridor can be led to this {WAY_IN}; {advice}"
        elif symbol == START and (starts := starts + 1) == 2:
            yield x, y, f"the game has one start; delete this second {START}"


def diagonal_leaks(rows: Sequence[str], seals: set[str], furniture: set[str]) -> set[_Place]:
    """Returns the places that the seals seem to shut in, but that a diagonal step gets to."""
    walls = furniture | {SOLID}
    floor = {place: symbol for place, symbol in symbols_in(rows).items() if symbol not in walls}
    ways_in = {place for place, symbol in floor.items() if symbol in ENTRANCES}
    clear = {place for place, symbol in floor.items() if symbol not in seals}
    shut_in = _flood_fill(ways_in, set(floor), CARDINALS) - _flood_fill(ways_in, clear, CARDINALS)
    return shut_in & _flood_fill(ways_in, clear, [*Direction])


def _flood_fill(
    starts: set[_Place], clear: set[_Place], directions: Collection[Direction]
) -> set[_Place]:
    reached, front = set(starts), starts
    while front:
        front = {(x + way.dx, y + way.dy) for x, y in front for way in directions} & clear - reached
        reached |= front
    return reached
