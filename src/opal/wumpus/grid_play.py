"""The grid game at a terminal: rounds, keys and the screen round the board."""

from collections.abc import Callable

from opal.core.english import join_words
from opal.core.geometry.grid import Direction
from opal.storage.files import SaveError
from opal.terminal import keys, layout
from opal.terminal.frame import BOLD, DIM, PLAIN, Frame, Line, Size
from opal.terminal.keys import Key
from opal.terminal.loop import Activity
from opal.wumpus.grid_draw import BLOOD, SLIME, draw_board
from opal.wumpus.grid_rules import GridEnding, GridGame
from opal.wumpus.grid_tally import add_to_tally, read_tally

_LEGEND: Line = [
    ("███", BLOOD),
    (" blood: the Wumpus is within 2 caverns   ", DIM),
    ("~~", SLIME),
    (" slime: a pit is next door", DIM),
]


class GridSession(Activity):
    """One round of the grid game after another. `steer` says which way a key points, if any."""

    def __init__(
        self, deal: Callable[[], GridGame], steer: Callable[[Key], Direction | None]
    ) -> None:
        self.tally = read_tally()
        self._deal = deal
        self._steer = steer
        self._start_round()

    def _start_round(self) -> None:
        self.game = self._deal()
        self._bow_drawn = False
        self._message = "Hunt the Wumpus. You have one arrow."

    def press(self, key: Key) -> None:
        game, side = self.game, self._steer(key)
        if key in ("q", "Q"):
            self.done = True
        elif game.ending:
            if key in (keys.ENTER, keys.SPACE):
                self._start_round()
        elif key in (keys.ENTER, keys.SPACE, keys.ESCAPE):
            self._bow_drawn = not self._bow_drawn and key != keys.ESCAPE
            state = "drawn. Which way?" if self._bow_drawn else "away."
            self._message = f"Your bow is {state}"
        elif side in game.place.exits:
            (game.fire if self._bow_drawn else game.move)(side)
            self._message = self._end_round(game.ending) if game.ending else self._signs()
        elif side:
            self._message = "There is no exit that way."

    def _signs(self) -> str:
        marked = {"blood": self.game.bloody, "slime": self.game.slimy}
        signs = [name for name, squares in marked.items() if self.game.place.square in squares]
        return f"There is {join_words(signs)} here." if signs else ""

    def _end_round(self, ending: GridEnding) -> str:
        self._bow_drawn = False
        try:
            self.tally = add_to_tally(ending.scorer)
        except SaveError as error:
            self.tally[ending.scorer] += 1
            return f"{ending.sentence} {error}"
        return ending.sentence

    def frame(self, size: Size) -> Frame:
        if not layout.fits(size):
            return layout.too_small_frame(size)
        frame = Frame(layout.clamp_to_full(size))
        if self.game.ending:
            hint = "Enter plays again, q quits"
        elif self._bow_drawn:
            hint = "Arrows fire, Enter puts it away"
        else:
            hint = "Arrows move, Enter draws bow, q quits"
        tally = "    ".join(f"{name} {count}" for name, count in self.tally.items())
        below: list[Line] = [[(tally, BOLD)], _LEGEND, [(hint, DIM)]]
        if frame.size != layout.FULL_SIZE:
            below.remove(_LEGEND)
        room = Size(frame.width, frame.height - 1 - len(below))
        frame.paste(0, 1, layout.viewport(draw_board(self.game, self._bow_drawn), room))
        frame.write_centred(0, [(self._message, BOLD if self.game.ending else PLAIN)])
        for y, line in enumerate(below, 1 + room.height):
            frame.write_centred(y, line)
        return layout.viewport(frame, size)
