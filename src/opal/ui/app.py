"""The loop that joins a session to the terminal."""

from collections.abc import Sequence

from opal.engine.events import Arrived
from opal.engine.game import Game
from opal.engine.model.kit import Slot
from opal.terminal import keys
from opal.terminal.console import Console
from opal.terminal.frame import BOLD
from opal.terminal.keys import Key
from opal.terminal.layout import fits
from opal.ui import glyphs
from opal.ui.keymap import Action
from opal.ui.modes.playing import Playing
from opal.ui.modes.reading import Ending
from opal.ui.modes.session import Session, Settings
from opal.ui.text import pages


def begin(game: Game, settings: Settings, notices: Sequence[str] = ()) -> Session:
    """Returns a session that is open on the map, with its opening messages."""
    session = Session(game, settings)
    session.open(Playing(session))
    key = settings.keymap.key
    content, entry = game.view.content, game.view.content.game
    opening = " ".join(entry.description.split())
    if game.view.turn:
        session.say(f"Welcome back to {entry.name}.", BOLD)
    else:
        session.say(f"Welcome to {entry.name}.{'' if opening else ' ' + pages.goal(content)}", BOLD)
        for words in filter(None, (opening, " ".join(game.view.region.description.split()))):
            session.say(words)
    shoots = f", {key(Action.FIRE)} shoots" * bool(game.view.kit.worn[Slot.RANGED])
    session.say(f"{key(Action.HELP)} lists keys, {key(Action.EXPLORE)} explores{shoots}.")
    session.tell([event for event in game.opening if not isinstance(event, Arrived)])
    for notice in notices:
        session.say(notice, glyphs.WARNING)
    return session


def advance(session: Session, key: Key | None) -> None:
    """Gives the session a key, or else a moment of time."""
    if key is None:
        session.tick()
    else:
        session.press(key)
    outcome = session.game.outcome
    if outcome and not isinstance(session.modes[0], Ending):
        session.modes = [Ending(session, outcome)]


def settle(session: Session) -> None:
    """Finishes any walk or flight at once."""
    while session.delay is not None:
        advance(session, None)


def run(session: Session, console: Console) -> None:
    """Paints the session and passes it keys, until it is done."""
    while not session.done:
        session.frame(console.size, console.paint)
        playable = fits(console.size)
        key = console.key(session.delay if playable else None)
        if key == keys.REDRAW:
            continue
        if playable:
            # A key typed ahead of a walk is meant for its end, not as a way to stop it.
            typed_ahead = key is not None and console.key_waiting()
            advance(session, key)
            if typed_ahead and not session.modes[-1].endless:
                settle(session)
        elif key and session.keymap.action(key) is Action.QUIT:
            return
