"""The game-over screen: the outcome, and the story of the run."""

from collections.abc import Iterable

from opal.content.model.templates import ActorTemplate, NpcTemplate
from opal.engine.events import Outcome
from opal.engine.game import Game, PastCommand
from opal.engine.model.run_record import RunKind
from opal.terminal.frame import Line
from opal.terminal.keys import Key
from opal.ui.draw.screen import ClickTarget
from opal.ui.keymap import Action, Keymap
from opal.ui.modes.cursor import LookMode
from opal.ui.modes.pager import Pager, history_pager
from opal.ui.session import Session, past_messages
from opal.ui.text.pages.ending import ending_page
from opal.ui.text.pages.story import Story, story_page

# These are capitals that move nobody, since the last fight's keys may still be coming.
_NEW_GAME, _INQUEST = "N", "I"
_MAX_MESSAGES = 10  # So that the last blow, and what was left unused, show with no scrolling.


def gather_story(game: Game, past: Iterable[PastCommand], keymap: Keymap) -> Story:
    """Gathers the facts for the story of a game. Until it ends, no kill names what was hidden."""
    trophies = [each for each in game.world.trophies if game.outcome or not _is_hidden(each.npc)]
    return Story(game.view, game.world.milestones, trophies, past_messages(past, keymap))


def _is_hidden(npc: ActorTemplate) -> bool:
    return isinstance(npc, NpcTemplate) and npc.hidden


class GameOverPage(Pager):
    """The last page of a game, which ignores the keys that move."""

    def __init__(self, session: Session, outcome: Outcome) -> None:
        story = gather_story(session.game, session.past, session.keymap)
        story = story._replace(messages=story.messages[-_MAX_MESSAGES:])

        def write(columns: int) -> list[Line]:
            return ending_page(story.view, outcome, columns) + story_page(story, columns)

        title = "You win!" if outcome.won else "You lose" if outcome.verbatim else "You died"
        if session.game.world.run_kind is RunKind.PRACTICE:
            title += " (practice)"
        super().__init__(session, title, write)
        self._inquest: Pager | None = None
        self._died = not outcome.won
        hints = [f"{_INQUEST} inquest"] if self._died else []
        if session.settings.can_restart:
            hints.append(f"{_NEW_GAME} new game")
        key = session.keymap.key
        hints += [f"{key(Action.LOOK)} map", f"{key(Action.HISTORY)} messages", "Enter leaves"]
        self.hint = ", ".join(hints)

    def press(self, key: Key) -> None:
        session = self.session
        if session.keymap.action(key) is Action.HISTORY:
            session.open(history_pager(session))
        elif session.keymap.action(key) is Action.LOOK:
            session.open(LookMode(session))
        elif key == _INQUEST and self._died:
            from opal.ui.modes.inquest import InquestPage  # Starting a game needn't load the bot.

            self._inquest = self._inquest or InquestPage(session)
            session.open(self._inquest)
        elif key == _NEW_GAME and session.settings.can_restart:
            session.done = session.wants_new_game = True
        else:
            super().press(key)

    def click(self, target: ClickTarget, right: bool) -> None:
        """Ignores a click outside the page, which may have been meant for the last fight."""
        if target.line is not None:
            super().click(target, right)

    def close(self) -> None:
        self.session.done = True
