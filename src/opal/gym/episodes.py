"""The base of the environments: an episode is a game, which gives rewards and can be rendered."""

import operator
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import gymnasium
import numpy as np

import opal

Pack: TypeAlias = opal.Content | str | os.PathLike[str] | None
Reward: TypeAlias = Callable[[opal.View, Sequence[opal.Event], opal.View], float]
Info: TypeAlias = dict[str, Any]
ObservationT = TypeVar("ObservationT")
ActionT = TypeVar("ActionT")


def score_gained(before: opal.View, events: Sequence[opal.Event], after: opal.View) -> float:
    """Returns the default reward: the change in the score."""
    return after.score - before.score


class GameEnv(gymnasium.Env[ObservationT, ActionT]):
    """Games of one pack. A subclass says how an action is played, and how a game is observed."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        pack: Pack = None,
        npcs: int | None = None,
        objects: int | None = None,
        character: str | None = None,
        reward: Reward = score_gained,
        render_mode: str | None = None,
        *,
        mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            message = f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}"
            raise ValueError(message)
        if not callable(reward):
            raise TypeError(f"reward must be a function, such as score_gained, not {reward!r:.60}")
        content = pack if isinstance(pack, opal.Content) else opal.load_content(pack=pack)
        self.content = content.in_mode(mode)
        self.render_mode = render_mode
        self._settings, self._reward = (npcs, objects, character), reward
        self._game: opal.Game | None = None

    @property
    def game(self) -> opal.Game:
        """The game of this episode, to look at, to fork or to play on in."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("there is no game until reset() is called")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ObservationT, Info]:
        """Starts the game of that seed, or else of the next in a series that the last one fixed."""
        super().reset(seed=None if seed is None else operator.index(seed))
        own_seed = int(self.np_random.integers(2**62)) if seed is None else seed
        self._game = opal.Game(self.content, own_seed, *self._settings)
        self._begin(self._game)
        return self._report(self._game)

    def step(self, action: ActionT) -> tuple[ObservationT, float, bool, bool, Info]:
        """Plays an action. Only a wrapper truncates, as that of `gymnasium.make` does."""
        game = self.game
        before = game.view
        events = self._play(game, action)
        observation, info = self._report(game)
        after = game.view
        return observation, float(self._reward(before, events, after)), after.over, False, info

    def _report(self, game: opal.Game) -> tuple[ObservationT, Info]:
        observation, info = self._observe(game.view)
        outcome = game.outcome
        info["won"] = outcome is not None and outcome.won
        return observation, info

    def _begin(self, game: opal.Game) -> None:
        """Forgets the last episode, and takes up a new game."""
        raise NotImplementedError

    def _play(self, game: opal.Game, action: ActionT) -> list[opal.Event]:
        """Plays whatever command an action stands for."""
        raise NotImplementedError

    def _observe(self, view: opal.View) -> tuple[ObservationT, Info]:
        """Returns the observation, and the part of `info` that says what can be done next."""
        raise NotImplementedError

    def render(self) -> Any:
        """Returns the screen: as text in the mode "ansi", and as a picture in "rgb_array"."""
        if self.render_mode == "rgb_array":
            return np.array(opal.render_image(self.game.view))
        return opal.render(self.game.view) if self.render_mode else None
