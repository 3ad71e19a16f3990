"""Draws the board of the grid game."""

from opal.core.color import Color
from opal.core.geometry.grid import CARDINALS, Direction
from opal.terminal.frame import BOLD, DIM, PLAIN, Frame, Size, Style
from opal.wumpus.grid_board import COLUMNS, ROWS, SQUARES, BoardTile
from opal.wumpus.grid_rules import GridGame

SQUARE = Size(9, 3)
BLOOD, SLIME = Style(Color.RED, bold=True), Style(Color.GREEN, bold=True)

_ART = {
    BoardTile.CAVERN: (" ╭──┴──╮ ", "─┤     ├─", " ╰──┬──╯ "),
    BoardTile.FALLING: ("    ╰─╮  ", "──╮   ╰──", "  ╰─╮    "),
    BoardTile.RISING: ("  ╭─╯    ", "──╯   ╭──", "    ╭─╯  "),
}
_SLIMY = (" ╭~~┴~~╮ ", "─┤     ├─", " ╰~~┬~~╯ ")


def _corner(square: int) -> tuple[int, int]:
    return square % COLUMNS * SQUARE.width, square // COLUMNS * SQUARE.height


def draw_board(game: GridGame, bow_drawn: bool) -> Frame:
    """Draws the squares that have been seen and, at the end of a round, the others dimly."""
    frame = Frame(Size(COLUMNS * SQUARE.width, ROWS * SQUARE.height))
    for square in SQUARES:
        x, y = _corner(square)
        if square in game.revealed or game.ending:
            _draw_square(frame, game, square)
        else:
            frame.write(x + 4, y + 1, "·", DIM)
    x, y = _corner(game.place.square)
    exits = game.place.exits
    frame.cursor = x + (4 if exits == CARDINALS else 6 if Direction.EAST in exits else 2), y + 1
    if game.place.square not in (game.lair, *game.pits):
        frame.write(*frame.cursor, "@", Style(Color.YELLOW, bold=True, reverse=bow_drawn))
    else:
        frame.write(frame.cursor[0] - 2, frame.cursor[1], "@", BOLD)
    return frame


def _draw_square(frame: Frame, game: GridGame, square: int) -> None:
    x, y = _corner(square)
    is_unseen = square not in game.revealed
    slimy = square in game.slimy
    rim = SLIME._replace(bold=not is_unseen) if slimy else DIM if is_unseen else PLAIN
    for down, row in enumerate(_SLIMY if slimy else _ART[game.board.tiles[square]]):
        frame.write(x, y + down, row, rim)
    if square == game.lair:
        frame.write(x + 3, y + 1, ">W<", BLOOD._replace(reverse=True))
    elif square in game.pits:
        frame.write(x + 3, y + 1, "PIT", SLIME._replace(reverse=True))
    elif square in game.bloody:
        frame.write(x + 3, y + 1, "███", BLOOD)
