"""Plays the real game on a pty, and draws its screen as the picture in the README.

Run it from the top of the repository, as `make picture` does.
"""

import tempfile
from pathlib import Path

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

import opal
from tests.support.terminal import OPAL, Terminal

SEED = "moss"
FLOOR = 2
CELL = (12, 24)
MARGIN = 16
BACKGROUND, TEXT = "#101014", "#e4e4e4"


def is_ablaze(view: opal.View) -> bool:
    glowing = [cells for tile, cells in view.tiles.items() if tile.light and tile.airborne]
    return bool(view.npcs) and sum((cells & view.in_sight).bit_count() for cells in glowing) > 8


def game_in_progress() -> opal.Game:
    """The bot's game, stopped with much of a floor explored and a foe among glowing tiles."""
    game, bot = opal.Game(opal.load_content(), SEED), opal.Bot()
    view = game.view
    while not (view.depth >= FLOOR and view.open.bit_count() > 300 and is_ablaze(view)):
        command = bot(view)
        assert command and not game.outcome, "the bot didn't get that far; choose another seed"
        game.play(command)
        view = game.view
    return game


def draw(terminal: Terminal) -> Image.Image:
    fonts = {
        bold: ImageFont.truetype(font_manager.findfont(f"DejaVu Sans Mono:weight={weight}"), 20)
        for bold, weight in ((False, "normal"), (True, "bold"))
    }
    screen = terminal.screen
    size = (screen.columns * CELL[0] + 2 * MARGIN, screen.lines * CELL[1] + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    pen = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = terminal.cell(x, y)
            ink = TEXT if cell.fg == "default" else f"#{cell.fg}"
            left, top = MARGIN + x * CELL[0], MARGIN + y * CELL[1]
            if cell.reverse or cell.bg != "default":
                back = ink if cell.reverse else f"#{cell.bg}"
                pen.rectangle((left, top, left + CELL[0], top + CELL[1]), back)
            pen.text((left, top), cell.data, BACKGROUND if cell.reverse else ink, fonts[cell.bold])
    return image


def main() -> None:
    game = game_in_progress()
    with tempfile.TemporaryDirectory() as home:
        opal.save(game, Path(home, "dungeon"))
        with Terminal([*OPAL, "-l"], TERM="screen-256color", OPAL_HOME=home) as terminal:
            terminal.wait_for("Turn").press(".", f"Turn {game.view.turn + 1}")
            while terminal.read(0.5):  # Any shot has to land.
                pass
            draw(terminal).quantize(64).save("docs/screen.png", optimize=True)


if __name__ == "__main__":
    main()
