"""The form for a new game: its player, pack, mode and seed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from opal.content.model.pack import Content
from opal.content.model.templates import ModeTemplate
from opal.core import text
from opal.core.errors import OpalError
from opal.storage.scores import Listing
from opal.terminal import keys
from opal.terminal.frame import BOLD, DIM, PLAIN, Line
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.text.phrases import first_paragraph
from opal.ui.text.wrap import fit_height, paragraphs
from opal.ui.title.menu import MenuItem, TitleMenu

_MAX_SEED_LENGTH = 40
_ABOUT_ROWS = 5
_LABEL_WIDTH = 7
_HINT = "Enter starts, arrows change, Esc back"


class NewGameForm:
    """The choices so far, and their `menu`. `start` is given them as options of `opal play`.

    `packs` has the options that choose each game, and `content_of` loads it from those.
    """

    def __init__(
        self,
        games: Sequence[Listing],
        packs: Mapping[str, list[str]],
        content_of: Callable[..., Content],
        start: Callable[..., None],
    ) -> None:
        self._wins = [g.summary for g in games if g.summary.won and g.summary.run_kind.ranked]
        self._packs, self._content_of, self._start_with = packs, content_of, start
        self._pack = self._player = self._mode = 0
        self._seed = ""
        self._is_about_mode = False  # The mode was changed last, so it is the one described.
        self.menu = TitleMenu("New game", self._items, _HINT, max_columns=72)

    @property
    def _pack_name(self) -> str:
        return [*self._packs][self._pack % len(self._packs)]

    def _items(self, columns: int) -> list[MenuItem]:
        options = [*self._packs[self._pack_name]]
        modes: Sequence[ModeTemplate] = ()
        try:
            setting = self._content_of(*options).setting
        except OpalError:
            game, player, about = "", "", "This pack has errors. Enter shows them."
        else:
            chosen = setting.players[self._player % len(setting.players)]
            game, player, about = setting.game.name, chosen.name, chosen.description
            modes = setting.modes
            options.append(f"--as={player}")
        mode = modes[self._mode % len(modes)] if modes else None
        if mode:
            options.append(f"--mode={mode.name}")
            about = mode.description if self._is_about_mode else about
        if self._seed:
            options.append(f"--seed={self._seed}")
        start = partial(self._start_with, *options)

        items = [MenuItem(_choice_line("Player", player), start, cycle=self._cycle_player)]
        if len(self._packs) > 1:
            line = _choice_line("Pack", self._pack_name, game)
            items.append(MenuItem(line, start, cycle=self._cycle_pack))
        if mode:
            items.append(MenuItem(_choice_line("Mode", mode.name), start, cycle=self._cycle_mode))
        seed = (self._seed, BOLD) if self._seed else ("any; or type one", DIM)
        items.append(MenuItem([*_label("Seed"), seed], start, type=self._type_seed))
        items.append(MenuItem([("Start", BOLD)], start))
        items += map(MenuItem, fit_height([[], *paragraphs(about, columns)], 1 + _ABOUT_ROWS))
        return [*items, *self._mode_list(game, modes, mode)]

    def _mode_list(
        self, game: str, modes: Sequence[ModeTemplate], chosen: ModeTemplate | None
    ) -> Iterator[MenuItem]:
        """Yields a line for each mode, with who has won it or else what it is."""
        width = max((text.width(mode.name) for mode in modes), default=0) + 2
        for index, mode in enumerate(modes):
            mark, style = ("> ", BOLD) if mode is chosen else ("  ", PLAIN)
            note = first_paragraph(mode.description), DIM
            if winners := self._winners(game, mode.name):
                note = f"won: {', '.join(winners)}", glyphs.GOOD
            line = [(mark + text.pad(mode.name, width), style), note]
            yield MenuItem(line, click=partial(self._pick_mode, index))

    def _winners(self, game: str, mode: str) -> list[str]:
        """Returns the players who have won a ranked game in a mode."""
        return sorted(
            {each.player for each in self._wins if (each.game, each.mode) == (game, mode)}
        )

    def _cycle_player(self, step: int) -> None:
        self._player, self._is_about_mode = self._player + step, False

    def _cycle_pack(self, step: int) -> None:
        self._pack, self._player, self._mode, self._is_about_mode = self._pack + step, 0, 0, False

    def _cycle_mode(self, step: int) -> None:
        self._pick_mode(self._mode + step)

    def _pick_mode(self, index: int) -> None:
        self._mode, self._is_about_mode = index, True

    def _type_seed(self, key: Key) -> None:
        typed = self._seed + (" " if key == keys.SPACE else key)
        self._seed = self._seed[:-1] if key == keys.BACKSPACE else typed[:_MAX_SEED_LENGTH]


def _label(words: str) -> Line:
    return [(words, PLAIN), (" " * (_LABEL_WIDTH - len(words)), PLAIN)]


def _choice_line(label: str, value: str, note: str = "") -> Line:
    return [*_label(label), (f"< {value} >", BOLD), (f"  {note}", DIM)]
