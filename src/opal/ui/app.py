"""Opens a session, for a person to play in or to watch."""

from collections.abc import Callable, Iterator, Sequence

from opal.content.model.vocabulary import StoppableAction
from opal.engine.actions import Command
from opal.engine.events import Arrived
from opal.engine.game import Game, PastCommand
from opal.engine.model.run_record import RunKind
from opal.terminal.frame import BOLD
from opal.terminal.keys import UP
from opal.ui import glyphs
from opal.ui.keymap import Action, Keymap
from opal.ui.modes.auto_attack import would_attack
from opal.ui.modes.auto_walk import would_explore
from opal.ui.modes.game_over import GameOverPage
from opal.ui.modes.menus.choice import ChoiceMenu
from opal.ui.modes.play import PlayMode
from opal.ui.modes.watch_bot import WatchedPlayer, WatchMode
from opal.ui.session import Session, SessionSettings, past_messages
from opal.ui.text.goals import current_goal
from opal.ui.text.phrases import one_line

_TEST_TURN_DELAY = 0.8  # In seconds. A test is short, and each of its turns is there to be read.


def begin(
    game: Game,
    settings: SessionSettings,
    notices: Sequence[str] = (),
    past: Sequence[PastCommand] = (),
) -> Session:
    """Returns a session that is open on the map, with its `past` and its opening messages."""
    session = Session(game, settings, GameOverPage, ChoiceMenu)
    session.past += past
    session.log.history += past_messages(past, settings.keymap)
    session.open(PlayMode(session))
    story = session.introductions.story(game.view)
    story = "" if game.view.turn else story  # A game that is resumed has been told it.
    opening = [event for event in game.opening if not isinstance(event, Arrived)]
    _greet(session, briefly=bool(story))
    if story:
        session.say(_how_to_move(session.keymap))
    elif not game.view.choices:
        session.say(_first_keys(session))
    session.tell(session.introductions.hold_back(opening) if story else opening)
    for notice in notices:
        session.say(notice, glyphs.WARNING)
    if story:
        session.say(story, glyphs.NEWS)
    session.offer_choice()
    return session


def _greet(session: Session, briefly: bool) -> None:
    game, entry = session.game, session.view.content.game
    if game.world.run_kind is RunKind.PRACTICE:
        session.say("This is practice, and is not ranked.", BOLD)
    elif game.view.turn:
        session.say(f"Welcome back to {entry.name}.", BOLD)
    else:
        intro, welcome = one_line(entry.description), f"Welcome to {entry.name}."
        session.say(welcome if intro else f"{welcome} {current_goal(game.view)}", BOLD)
        place = "" if briefly else one_line(game.view.region.description)
        for words in filter(None, (intro, place)):
            session.say(words)
    if game.world.run_kind is RunKind.DAILY:
        session.say(f"This is the daily game of {game.seed}.", BOLD)


def _how_to_move(keymap: Keymap) -> str:
    arrows = ", and the arrows move you" if keymap.action(UP) is Action.UP else ""
    return f"You are {glyphs.PLAYER}{arrows}. {keymap.key(Action.HELP)} lists keys."


def _first_keys(session: Session) -> str:
    """Advises the few keys that are of most use just now."""
    view, key = session.view, session.keymap.key
    keys = {Action.HELP: "lists keys"}
    if would_explore(session):
        keys[Action.EXPLORE] = "explores"
    elif would_attack(session):
        keys[Action.ATTACK] = "attacks"
    if view.kit.quiver is not None and StoppableAction.ATTACK not in view.stats.stops:
        keys[Action.FIRE] = "shoots"
    return ", ".join(f"{key(action)} {words}" for action, words in keys.items()) + "."


def watch(game: Game, keymap: Keymap, choose: Callable[[], Command | None]) -> Session:
    """Returns a session in which a program plays, by the commands that `choose` gives."""
    session = Session(game, SessionSettings(keymap), GameOverPage, ChoiceMenu)
    session.open(WatchMode(session, choose, WatchedPlayer()))
    return session


def watch_test(
    game: Game, settings: SessionSettings, commands: Iterator[Command], name: str, verdict: str
) -> Session:
    """Returns a session that plays the commands of a test, and then gives its verdict."""
    session = Session(game, settings, GameOverPage, ChoiceMenu)
    keys = f"{settings.keymap.key(Action.TRACE)} shows the trace, q quits."
    player = WatchedPlayer("the test", _TEST_TURN_DELAY, f"{verdict} {keys}")
    session.open(WatchMode(session, lambda: next(commands, None), player))
    session.say(f"Test: {name}", BOLD)
    session.tell([event for event in game.opening if not isinstance(event, Arrived)])
    return session
