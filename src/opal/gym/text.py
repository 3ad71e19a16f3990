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


class OpalTextEnv(GameEnv[str, str]):
    """Games of one pack, in words. Text that is no legal command does nothing."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.observation_space, self.action_space = AnyText(), AnyText()
        self._commands: dict[str, opal.Command] = {}
        self._messages: list[str] = []
        self._understood = True

    def _begin(self, game: opal.Game) -> None:
        self._messages, self._understood = opal.narrate(game.view, game.opening), True

    def _play(self, game: opal.Game, action: str) -> list[opal.Event]:
        if not isinstance(action, str):
            raise TypeError(f"an action is text, such as 'move north', not {action!r:.60}")
        command = _find(action, self._commands)
        events = game.play(command) if command else []
        self._messages, self._understood = opal.narrate(game.view, events), command is not None
        return events

    def _observe(self, view: opal.View) -> tuple[str, Info]:
        self._commands = opal.command_words(view)
        if view.over:
            lines = [*self._messages, "The game is over."]
        else:
            news = opal.describe(view) if self._understood else "That is not a command."
            lines = [*self._messages, news, f"Commands: {'; '.join(self._commands)}."]
        return "\n".join(lines), {"commands": tuple(self._commands)}


def _find(text: str, commands: dict[str, opal.Command]) -> opal.Command | None:
    """Returns the command that some text gives, in any letter case, spacing or quotes."""
    by_words = {words.casefold(): command for words, command in commands.items()}
    said = " ".join(text.casefold().split())
    return by_words.get(said) or by_words.get(said.strip("\"'`. "))
