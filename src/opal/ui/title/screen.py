"""The title screen: a stack of lists, which ends in the choice of a command line."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.core import text
from opal.core.color import Color
from opal.core.errors import OpalError
from opal.core.version import __version__
from opal.storage import scores
from opal.storage.scores import Listing
from opal.terminal import keys, layout
from opal.terminal.frame import BOLD, DIM, PLAIN, Frame, Size, Style
from opal.terminal.keys import Click, Key
from opal.terminal.loop import Activity
from opal.ui.draw.panels import WIDEST
from opal.ui.keymap import Action, Keymap
from opal.ui.text.pages import ending, game_list
from opal.ui.text.wrap import paragraphs
from opal.ui.title.menu import MenuItem, TitleMenu

_BANNER = (
    "                   _ ",
    "  ___  _ __   __ _| |",
    " / _ \\| '_ \\ / _` | |",
    "| (_) | |_) | (_| | |",
    " \\___/| .__/ \\__,_|_|",
    "      |_|            ",
)
_COLORS = (Color.CYAN, Color.CYAN, Color.BLUE, Color.MAGENTA, Color.ORANGE, Color.GREEN)
_LONGEST_SEED = 40


class TitleChoice(NamedTuple):
    """A subcommand, or `play`, and its arguments."""

    command: str
    options: list[str]


class TitleScreen(Activity):
    """The title screen, which is done once it has a `choice`, or the player has quit.

    `packs` has the options that choose each game, and `content_of` loads it from those.
    """

    def __init__(
        self,
        keymap: Keymap,
        games: Sequence[Listing],
        packs: Mapping[str, list[str]],
        content_of: Callable[..., Content],
    ) -> None:
        self.choice: TitleChoice | None = None
        self._keymap, self._games = keymap, games
        self._packs, self._content_of = packs, content_of
        self._pack = self._player = 0
        self._seed = ""
        self._sheets = [TitleMenu(f"opal {__version__}", self._front, "Enter chooses, q quits")]
        self._box = range(0), range(0)  # The columns and rows of the lines that were last drawn.

    def _choose(self, command: str, *options: str) -> None:
        self.choice, self.done = TitleChoice(command, [*options]), True

    def _front(self, columns: int) -> list[MenuItem]:
        def entry(key: Key, label: str, about: str, act: Callable[[], object]) -> MenuItem:
            return MenuItem([(label, PLAIN), (" " * (20 - len(label)) + about, DIM)], act, key)

        def runs(*command: str) -> Callable[[], None]:
            return partial(self._choose, *command)

        paused = [game for game in self._games if game.state == "unfinished"][:1]
        return [
            *(entry("c", "Continue", game_list.where(game), self._opener(game)) for game in paused),
            entry("n", "New game", "choose a player, a pack and a seed", self._open_new),
            entry("d", "Daily", "today's seed, the same for all", runs("play", "--daily")),
            entry("s", "Scores and replays", "", self._open_scores),
            entry("w", "Hunt the Wumpus", "a puzzle of caves", runs("wumpus", "--grid")),
            entry("m", "Hunt", "a real-time maze, against bots", runs("hunt")),
            entry("?", "Help", "", self._open_help),
        ]

    def _opener(self, game: Listing) -> Callable[[], None]:
        if game.state == "unfinished":
            return partial(self._choose, "play", "--continue", str(game.id))
        return partial(self._choose, "replay", str(game.id))

    def _open_new(self) -> None:
        hint = "Enter starts, arrows change, Esc goes back"
        self._sheets.append(TitleMenu("New game", self._new_game, hint))

    def _new_game(self, columns: int) -> list[MenuItem]:
        name, options = [*self._packs.items()][self._pack % len(self._packs)]
        try:
            setting = self._content_of(*options).setting
        except OpalError:
            game, player, about = "", "", "This pack has errors. Enter shows them."
        else:
            chosen = setting.players[self._player % len(setting.players)]
            game, player, about = setting.game.name, chosen.name, chosen.description
        options = [
            *options,
            *[f"--as={player}"] * bool(player),
            *[f"--seed={self._seed}"] * bool(self._seed),
        ]
        start = partial(self._choose, "play", *options)
        pack = (f"   < {name} >", BOLD), (f"  {game}", DIM)
        seed = (self._seed, BOLD) if self._seed else ("any; or type one", DIM)
        return [
            MenuItem([("Player", PLAIN), (f" < {player} >", BOLD)], start, turn=self._turn_player),
            MenuItem([("Pack", PLAIN), *pack], start, turn=self._turn_pack),
            MenuItem([("Seed", PLAIN), ("   ", PLAIN), seed], start),
            *map(MenuItem, [[], *paragraphs(about, columns), [], [], [], []][:6]),
        ]

    def _turn_player(self, step: int) -> None:
        self._player += step

    def _turn_pack(self, step: int) -> None:
        self._pack, self._player = self._pack + step, 0

    @property
    def _is_typing(self) -> bool:
        sheet = self._sheets[-1]
        return sheet.write == self._new_game and not sheet.entries[sheet.current].turn

    def _open_scores(self) -> None:
        tables = {"Unfinished": [g for g in self._games if g.state == "unfinished"]}
        tables |= {f"Best in {name}": games for name, games in scores.best(self._games).items()}
        tables["Not ranked"] = scores.unranked(self._games)
        entries: list[MenuItem] = []
        for heading, games in tables.items():
            rows = [MenuItem(game_list.line(game), self._opener(game)) for game in games]
            entries += [MenuItem([]), MenuItem([(heading, BOLD)]), *rows] if rows else []
        entries = entries[1:] or [MenuItem([("No games yet.", DIM)])]
        self._open(
            "Scores and replays", lambda _: entries, "Enter resumes or replays, Esc goes back"
        )

    def _open_help(self) -> None:
        def write(columns: int) -> list[MenuItem]:
            return [*map(MenuItem, ending.keys_page(self._keymap, False, columns))]

        self._open("Keys in the dungeon", write, "arrows scroll, Esc goes back")

    def _open(self, title: str, write: Callable[[int], list[MenuItem]], hint: str) -> None:
        self._sheets.append(TitleMenu(title, write, hint))
        self._sheets[-1].widest = WIDEST

    def as_meant(self, key: Key) -> Key:
        return key if self._is_typing else self._keymap.as_meant(key)

    def press(self, key: Key) -> None:
        sheet, action = self._sheets[-1], self._keymap.action(key)
        entry = sheet.entries[sheet.current]
        shortcut = next((each for each in sheet.entries if each.key == key), None)
        if self._is_typing and (len(key) == 1 or key in (keys.SPACE, keys.BACKSPACE)):
            typed = self._seed + {keys.SPACE: " "}.get(key, key)
            self._seed = self._seed[:-1] if key == keys.BACKSPACE else typed[:_LONGEST_SEED]
        elif (chosen := entry if key == keys.ENTER else shortcut) and chosen.act:
            chosen.act()
        elif action is Action.DOWN or key in (keys.WHEEL_DOWN, keys.TAB):
            sheet.move(1)
        elif action is Action.UP or key in (keys.WHEEL_UP, keys.SHIFT + keys.TAB):
            sheet.move(-1)
        elif action in (Action.LEFT, Action.RIGHT) and entry.turn:
            entry.turn(1 if action is Action.RIGHT else -1)
        elif self._keymap.closes(key):
            self._back()

    def _back(self) -> None:
        if self._sheets[1:]:
            self._sheets.pop()
        else:
            self.done = True

    def click(self, click: Click) -> None:
        sheet, (columns, rows) = self._sheets[-1], self._box
        if click.x not in columns or click.y not in rows:
            if self._sheets[1:]:
                self._back()
        elif (entry := sheet.entries[index := sheet.top + click.y - rows[0]]).act:
            sheet.current = index
            if entry.turn:
                entry.turn(-1 if click.right else 1)
            else:
                entry.act()

    def frame(self, size: Size) -> Frame:
        if not layout.fits(size):
            return layout.too_small_frame(size)
        frame, box = Frame(size), self._sheets[-1].draw(size)
        banner = _BANNER if box.height + len(_BANNER) < size.height else ()
        left, top = (size.width - box.width) // 2, (size.height - box.height + len(banner)) // 2
        for y, (words, color) in enumerate(zip(banner, _COLORS, strict=False), top - len(banner)):
            frame.write((size.width - text.width(words)) // 2, y, words, Style(color, bold=True))
        frame.paste(left, top, box)
        self._box = range(left, left + box.width), range(top + 1, top + box.height - 1)
        return frame
