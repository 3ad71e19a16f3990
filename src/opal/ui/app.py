"""Opens a session, and joins it to the terminal's loop."""

from collections.abc import Callable, Sequence

from opal.core import garbage
from opal.engine.events import Arrived
from opal.engine.game import Game, Moment
from opal.engine.model.chronicle import Standing
from opal.engine.model.kit import Slot
from opal.terminal import loop
from opal.terminal.console import Console
from opal.terminal.frame import BOLD, Frame, Size
from opal.terminal.keys import Click, Input, Key
from opal.ui import glyphs
from opal.ui.keymap import Action
from opal.ui.modes.ending import Ending, retold
from opal.ui.modes.playing import Playing
from opal.ui.modes.session import Session, Settings
from opal.ui.text.goals import goal_in


def begin(
    game: Game, settings: Settings, notices: Sequence[str] = (), past: Sequence[Moment] = ()
) -> Session:
    """Returns a session that is open on the map, with its `past` and its opening messages."""
    session = Session(game, settings)
    session.past += past
    session.log.history += retold(past, settings.keymap)
    session.open(Playing(session))
    key = settings.keymap.key
    entry = game.view.content.game
    opening = " ".join(entry.description.split())
    if game.world.standing is Standing.PRACTICE:
        session.say("This is practice, and is not ranked.", BOLD)
    elif game.view.turn:
        session.say(f"Welcome back to {entry.name}.", BOLD)
    else:
        session.say(f"Welcome to {entry.name}.{'' if opening else ' ' + goal_in(game.view)}", BOLD)
        for words in filter(None, (opening, " ".join(game.view.region.description.split()))):
            session.say(words)
    if game.world.standing is Standing.DAILY:
        session.say(f"This is the daily game of {game.seed}.", BOLD)
    shoots = f", {key(Action.FIRE)} shoots" * bool(game.view.kit.worn[Slot.RANGED])
    session.say(f"{key(Action.HELP)} lists keys, {key(Action.EXPLORE)} explores{shoots}.")
    session.tell([event for event in game.opening if not isinstance(event, Arrived)])
    for notice in notices:
        session.say(notice, glyphs.WARNING)
    return session


def advance(session: Session, given: Input | None) -> None:
    """Gives the session a key or a click, or else a moment of time."""
    if given is None:
        session.tick()
    elif isinstance(given, Click):
        session.click(given)
    else:
        session.press(given)
    outcome = session.game.outcome
    if outcome and not isinstance(session.modes[0], Ending):
        session.modes = [Ending(session, outcome)]


def settle(session: Session) -> None:
    """Finishes any walk or flight at once."""
    while session.delay is not None:
        advance(session, None)


class _Sitting(loop.Activity):
    """A session, as the loop takes it."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def delay(self) -> float | None:
        return self._session.delay

    def show(self, size: Size, paint: Callable[[Frame], None]) -> None:
        self._session.frame(size, paint)
        garbage.sweep_new()

    def as_meant(self, key: Key) -> Key:
        return self._session.keymap.as_meant(key)

    def quits(self, key: Key) -> bool:
        return self._session.keymap.action(key) is Action.QUIT

    def press(self, key: Key) -> None:
        self._advance(key)

    def click(self, click: Click) -> None:
        self._advance(click)

    def tick(self) -> None:
        self._advance(None)

    def _advance(self, given: Input | None) -> None:
        advance(self._session, given)
        self.done = self._session.done

    def catch_up(self) -> None:
        """A key typed ahead of a walk is meant for its end, not as a way to stop it."""
        if not self._session.modes[-1].endless:
            settle(self._session)


def run(session: Session, console: Console) -> None:
    """Paints the session and passes it input, until it is done."""
    loop.run(_Sitting(session), console)
