"""The game's screens, driven without a terminal."""

from string import ascii_uppercase

import opal
from opal.engine.rules.perception.vision import update_memory
from opal.terminal import keys
from opal.terminal.frame import Size
from opal.terminal.keys import Click
from opal.ui import app
from opal.ui.session import SessionSettings
from tests.support.scenes import at


def _is_one_press(press):
    named = *keys.NAMES, keys.ESCAPE, keys.WHEEL_UP, keys.WHEEL_DOWN
    return isinstance(press, Click) or press in named or press.startswith((keys.SHIFT, keys.ALT))


def mapped(game):
    """The same game, with the whole floor remembered."""
    game.world.floor.remember(game.world.floor.terrain.open)
    update_memory(game.world)
    return opal.Game.of(game.world)


class Seat:
    """A player at a game: it presses keys and reads the screen."""

    def __init__(self, game, size=(80, 24), **settings):
        self.game = game
        self.size = Size(*size)
        self.session = app.begin(game, SessionSettings(**settings))
        self.frame = self.session.frame(self.size)

    def press(self, *presses):
        """Each argument is a click, the name of a key, or a string of single keys."""
        for key in (k for p in presses for k in ([p] if _is_one_press(p) else p)):
            (self.session.click if isinstance(key, Click) else self.session.press)(key)
            self.session.settle()
            self.frame = self.session.frame(self.size)
        return self

    def play(self, command):
        """Plays a command, and says whether it was possible. A choice is taken from its menu."""
        if not isinstance(command, opal.Choose) or self.game.view.refusal(command):
            return self.session.play(command)
        self.press("Escape", ascii_uppercase[command.index])
        return self.session.past[-1].command == command

    def click(self, words, right=False, offset=0):
        """Clicks where some text first shows, or so many columns to the right of that."""
        y = next(y for y, row in enumerate(self.text.split("\n")) if words in row)
        return self.press(Click(self.row(y).index(words) + offset, y, right))

    @property
    def text(self):
        return str(self.frame)

    @property
    def prose(self):
        """The words on the screen, without frames or line ends."""
        return " ".join(self.text.replace("│", " ").split())

    def row(self, y):
        return self.text.split("\n")[y]

    def glyph(self, x, y=0):
        """The character and style at a cell of a scene's drawing."""
        column, row = opal.xy(at(x, y))
        return self.frame.rows[row + 1][column]
