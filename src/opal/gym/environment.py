"""The Gymnasium environment: an episode is a game, and each `step` plays one command."""

import operator
import os
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

import opal
from opal.gym.actions import ActionTable
from opal.gym.observations import Observation, Observer

Reward: TypeAlias = Callable[[opal.View, Sequence[opal.Event], opal.View], float]
Info: TypeAlias = dict[str, Any]


def score_gained(before: opal.View, events: Sequence[opal.Event], after: opal.View) -> float:
    """Returns the default reward: the change in the score."""
    return after.score - before.score


class OpalEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Games of one pack. An action that the mask doesn't allow does nothing."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        pack: opal.Content | str | os.PathLike[str] | None = None,
        npcs: int | None = None,
        objects: int | None = None,
        character: str | None = None,
        reward: Reward = score_gained,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            message = f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}"
            raise ValueError(message)
        self.content = pack if isinstance(pack, opal.Content) else opal.load_content(pack=pack)
        self.render_mode = render_mode
        self._settings, self._reward = (npcs, objects, character), reward
        self._observer = Observer(self.content)
        self.observation_space = self._observer.space()
        self._table = ActionTable(self.content)
        self.actions = self._table.names
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self._game: opal.Game | None = None
        self._legal: dict[int, opal.Command] = {}

    @property
    def game(self) -> opal.Game:
        """The game of this episode, to look at or to fork."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("there is no game until reset() is called")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts the game of that seed, or else of the next in a series that the last one fixed."""
        super().reset(seed=None if seed is None else operator.index(seed))
        own_seed = int(self.np_random.integers(2**62)) if seed is None else seed
        self._game = opal.Game(self.content, own_seed, *self._settings)
        return self._observe(self._game)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays an action. Only a wrapper truncates, as that of `gymnasium.make` does."""
        game, number = self.game, operator.index(action)
        if not 0 <= number < len(self.actions):
            raise ValueError(f"an action is from 0 to {len(self.actions) - 1}, not {number}")
        before = game.view
        events = game.play(self._legal[number]) if number in self._legal else []
        observation, info = self._observe(game)
        after = game.view
        return observation, float(self._reward(before, events, after)), after.over, False, info

    def _observe(self, game: opal.Game) -> tuple[Observation, Info]:
        view, outcome = game.view, game.outcome
        self._legal = self._table.legal(view)
        won = outcome is not None and outcome.won
        info = {"action_mask": self._table.mask(self._legal), "won": won}
        return self._observer.observe(view), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which actions are possible now, under the name that sb3-contrib looks for."""
        return self._table.mask(self._legal).astype(np.bool_)

    def render(self) -> Any:
        """Returns the screen: as text in the mode "ansi", and as a picture in "rgb_array"."""
        if self.render_mode == "rgb_array":
            return np.array(opal.render_image(self.game.view))
        return opal.render(self.game.view) if self.render_mode else None
