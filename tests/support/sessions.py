"""The game's screens, driven without a terminal."""

from opal.terminal import keys
from opal.terminal.frame import Size
from opal.ui import app
from opal.ui.modes.session import Settings


class Seat:
    def __init__(self, game, size=(80, 24), **settings):
        self.game = game
        self.size = Size(*size)
        self.session = app.begin(game, Settings(**settings))
        self.frame = self.session.frame(self.size)

    def press(self, *presses):
        """Each argument is the name of a key, or a string of single keys."""
        for key in (k for p in presses for k in ([p] if p in (*keys.NAMES, keys.ESCAPE) else p)):
            app.advance(self.session, key)
            app.settle(self.session)
            self.frame = self.session.frame(self.size)
        return self

    @property
    def text(self):
        return str(self.frame)

    @property
    def prose(self):
        """The words on the screen, without frames or line ends."""
        return " ".join(self.text.replace("│", " ").split())

    def row(self, y):
        return self.text.split("\n")[y]
