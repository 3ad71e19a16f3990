"""The environment of words: an action is a command as text, and an observation some sentences."""

import string
from typing import Any

from gymnasium import spaces

import opal
from opal.gym.episodes import GameEnv, Info

_SAMPLE_LENGTH = 40


class AnyText(spaces.Text):
    """All strings, since a pack's names may be in any script. A sample is a few letters."""

    def __init__(self) -> None:
        super().__init__(_SAMPLE_LENGTH, charset=string.ascii_lowercase)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __repr__(self) -> str:
        return "AnyText()"


class OpalTextEnv(GameEnv[str, str]):
    """Games of one pack, in words. Text that is no legal command does nothing."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.observation_space, self.action_space = AnyText(), AnyText()
        self._messages: list[str] = []
        self._understood = True

    def _begin(self, game: opal.Game) -> None:
        self._messages, self._understood = opal.narrate(game.view, game.opening), True

    def _play(self, game: opal.Game, action: str) -> list[opal.Event]:
        if not isinstance(action, str):
            raise TypeError(f"an action is text, such as 'move north', not {action!r:.60}")
        command = opal.read_command(game.view, action)
        events = game.play(command) if command else []
        self._messages, self._understood = opal.narrate(game.view, events), command is not None
        return events

    def _observe(self, view: opal.View) -> tuple[str, Info]:
        if view.over:
            lines = [*self._messages, "The game is over."]
        else:
            news = opal.describe(view) if self._understood else "That is not a command."
            lines = [*self._messages, news, opal.list_commands(view)]
        return "\n".join(lines), {"commands": tuple(opal.command_words(view))}
