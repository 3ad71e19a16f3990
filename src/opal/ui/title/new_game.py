"""The form for a new game: its player, pack, mode and seed."""

from collections.abc import Callable, Mapping
from functools import partial

from opal.content.model.pack import Content
from opal.core.errors import OpalError
from opal.terminal import keys
from opal.terminal.frame import BOLD, DIM, PLAIN, Line
from opal.terminal.keys import Key
from opal.ui.text.wrap import fit_height, paragraphs
from opal.ui.title.menu import MenuItem, TitleMenu

_MAX_SEED_LENGTH = 40
_ABOUT_ROWS = 5
_LABEL_WIDTH = 7
_HINT = "Enter starts, arrows change, Esc goes back"


class NewGameForm:
    """The choices so far, and their `menu`. `start` is given them as options of `opal play`.

    `packs` has the options that choose each game, and `content_of` loads it from those.
    """

    def __init__(
        self,
        packs: Mapping[str, list[str]],
        content_of: Callable[..., Content],
        start: Callable[..., None],
    ) -> None:
        self._packs, self._content_of, self._start_with = packs, content_of, start
        self._pack = self._player = 0
        self._seed = ""
        self.menu = TitleMenu("New game", self._items, _HINT, max_columns=72)

    @property
    def _pack_name(self) -> str:
        return [*self._packs][self._pack % len(self._packs)]

    def _items(self, columns: int) -> list[MenuItem]:
        options = [*self._packs[self._pack_name]]
        try:
            setting = self._content_of(*options).setting
        except OpalError:
            game, player, about = "", "", "This pack has errors. Enter shows them."
        else:
            chosen = setting.players[self._player % len(setting.players)]
            game, player, about = setting.game.name, chosen.name, chosen.description
            options.append(f"--as={player}")
        if self._seed:
            options.append(f"--seed={self._seed}")
        start = partial(self._start_with, *options)

        items = [MenuItem(_choice_line("Player", player), start, cycle=self._cycle_player)]
        if len(self._packs) > 1:
            line = _choice_line("Pack", self._pack_name, game)
            items.append(MenuItem(line, start, cycle=self._cycle_pack))
        seed = (self._seed, BOLD) if self._seed else ("any; or type one", DIM)
        items.append(MenuItem([*_label("Seed"), seed], start, type=self._type_seed))
        items.append(MenuItem([("Start", BOLD)], start))
        items += map(MenuItem, fit_height([[], *paragraphs(about, columns)], 1 + _ABOUT_ROWS))
        return items

    def _cycle_player(self, step: int) -> None:
        self._player += step

    def _cycle_pack(self, step: int) -> None:
        self._pack, self._player = self._pack + step, 0

    def _type_seed(self, key: Key) -> None:
        typed = self._seed + (" " if key == keys.SPACE else key)
        self._seed = self._seed[:-1] if key == keys.BACKSPACE else typed[:_MAX_SEED_LENGTH]


def _label(words: str) -> Line:
    return [(words, PLAIN), (" " * (_LABEL_WIDTH - len(words)), PLAIN)]


def _choice_line(label: str, value: str, note: str = "") -> Line:
    return [*_label(label), (f"< {value} >", BOLD), (f"  {note}", DIM)]
