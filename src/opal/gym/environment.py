"""The environment of numbers: an action is an integer, and an observation a dict of arrays."""

import operator
from collections.abc import Sequence
from typing import SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

import opal
from opal.gym.actions import ActionTable, FullActionTable
from opal.gym.episodes import GameEnv, Info, Pack, Reward, score_gained
from opal.gym.observations import FullObserver, Observation, Observer

_MAX_CHOICES = 1000  # Made in one step, lest a pack ask for ever.


class OpalEnv(GameEnv[Observation, SupportsIndex]):
    """Games of one pack. An action that the mask doesn't allow does nothing.

    With `full`, the actions and observations cover all that a player can do and know. Without,
    the actions are `ACTIONS`, and every choice is answered with its first option.
    """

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
        crop: int | Sequence[int] | None = None,
        full: bool = False,
    ) -> None:
        super().__init__(pack, npcs, objects, character, reward, render_mode, mode=mode)
        self._full = full
        self._observer = (FullObserver if full else Observer)(self.content, _crop_shape(crop))
        self._table = FullActionTable(self.content) if full else ActionTable()
        self.actions = self._table.names
        self.observation_space = self._observer.space()
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self._cursor: opal.Cell | None = None
        self._listed_for: opal.View | None = None
        self._commands: dict[int, opal.Command] = {}
        self._cursor_moves: dict[int, opal.Cell] = {}

    def _begin(self, game: opal.Game) -> None:
        self._cursor = None
        self._make_choices(game)

    def _play(self, game: opal.Game, action: SupportsIndex) -> list[opal.Event]:
        number = operator.index(action)
        if not 0 <= number < len(self.actions):
            raise ValueError(f"an action is from 0 to {len(self.actions) - 1}, not {number}")
        self._catch_up()
        events = []
        if command := self._commands.get(number):
            self._cursor, events = None, game.play(command)
        elif cell := self._cursor_moves.get(number):
            self._cursor = None if cell == game.view.cell else cell
        return events + self._make_choices(game)

    def _make_choices(self, game: opal.Game) -> list[opal.Event]:
        """Takes the first option of each open choice, unless there are actions for choosing."""
        events: list[opal.Event] = []
        for _ in range(_MAX_CHOICES):
            if self._full or not game.view.choices or game.outcome:
                break
            events += game.play(opal.Choose(0))
        return events

    def _observe(self, view: opal.View) -> tuple[Observation, Info]:
        self._list_actions(view)
        return self._observer.observe(view, self._cursor), {"action_mask": self._mask()}

    def _list_actions(self, view: opal.View) -> None:
        self._listed_for = view
        self._commands = self._table.legal(view, self._cursor)
        self._cursor_moves = self._table.cursor_moves(view, self._cursor)

    def _catch_up(self) -> None:
        """Lists the actions afresh, if the caller has played on in `game` since the last step."""
        if self._game and self._game.view is not self._listed_for:
            self._begin(self._game)
            self._list_actions(self._game.view)

    def _mask(self) -> NDArray[np.int8]:
        return self._table.mask([*self._commands, *self._cursor_moves])

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which actions are possible now, under the name that sb3-contrib looks for."""
        self._catch_up()
        return self._mask().astype(np.bool_)


def _crop_shape(crop: int | Sequence[int] | None) -> tuple[int, int] | None:
    """Returns the rows and columns of a crop, which is given as those or as a square's side."""
    if crop is None:
        return None
    sides = [*crop] if isinstance(crop, Sequence | np.ndarray) else [crop, crop]
    if len(sides) != 2 or not all(isinstance(n, int | np.integer) and n > 0 for n in sides):
        raise ValueError(f"crop must be a whole number from 1, or rows and columns, not {crop!r}")
    return int(sides[0]), int(sides[1])
