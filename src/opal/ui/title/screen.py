"""The title screen: a stack of menus, which ends in the choice of a command line."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.core.color import Color
from opal.core.errors import OpalError
from opal.core.version import __version__
from opal.storage import scores
from opal.storage.scores import Listing
from opal.terminal import keys, layout
from opal.terminal.frame import BOLD, DIM, PLAIN, Frame, Size, Style
from opal.terminal.keys import Click, Key
from opal.terminal.loop import Activity
from opal.ui.draw.panels import MAX_COLUMNS
from opal.ui.keymap import Action, Keymap
from opal.ui.text.pages.game_list import progress, score_line
from opal.ui.text.pages.help import keys_page
from opal.ui.text.wrap import fit_height, paragraphs
from opal.ui.title.menu import MenuItem, TitleMenu

_BANNER = (
    (r"                   _ ", Color.CYAN),
    (r"  ___  _ __   __ _| |", Color.CYAN),
    (r" / _ \| '_ \ / _` | |", Color.BLUE),
    (r"| (_) | |_) | (_| | |", Color.MAGENTA),
    (r" \___/| .__/ \__,_|_|", Color.ORANGE),
    (r"      |_|            ", Color.GREEN),
)
_MAX_SEED_LENGTH = 40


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
        self._unfinished = [game for game in games if game.state == "unfinished"]
        self._packs, self._content_of = packs, content_of
        self._pack = self._player = 0
        self._seed = ""
        self._menus = [TitleMenu(f"opal {__version__}", self._main_menu, "Enter chooses, q quits")]
        self._item_area = range(0), range(0)  # The columns and rows of the items last drawn.

    def _choose(self, command: str, *options: str) -> None:
        self.choice, self.done = TitleChoice(command, [*options]), True

    def _main_menu(self, columns: int) -> list[MenuItem]:
        def item(key: Key, label: str, about: str, act: Callable[[], object]) -> MenuItem:
            return MenuItem([(label, PLAIN), (" " * (20 - len(label)) + about, DIM)], act, key)

        def runs(*command: str) -> Callable[[], None]:
            return partial(self._choose, *command)

        items = [
            item("n", "New game", "choose a player, a pack and a seed", self._open_new_game),
            item("d", "Daily", "today's seed, the same for all", runs("play", "--daily")),
            item("s", "Scores and replays", "", self._open_scores),
            item("w", "Hunt the Wumpus", "a puzzle of caves", runs("wumpus", "--grid")),
            item("m", "Hunt", "a real-time maze, against bots", runs("hunt")),
            item("?", "Help", "", self._open_help),
        ]
        if game := next(iter(self._unfinished), None):
            items.insert(0, item("c", "Continue", progress(game), self._opener(game)))
        return items

    def _opener(self, game: Listing) -> Callable[[], None]:
        """Returns the function that resumes a game or, if it is over, replays it."""
        if game.state == "unfinished":
            return partial(self._choose, "play", "--continue", str(game.id))
        return partial(self._choose, "replay", str(game.id))

    def _open_new_game(self) -> None:
        hint = "Enter starts, arrows change, Esc goes back"
        self._menus.append(TitleMenu("New game", self._new_game_menu, hint))

    def _new_game_menu(self, columns: int) -> list[MenuItem]:
        name, options = [*self._packs.items()][self._pack % len(self._packs)]
        try:
            setting = self._content_of(*options).setting
        except OpalError:
            game, player, about = "", "", "This pack has errors. Enter shows them."
        else:
            chosen = setting.players[self._player % len(setting.players)]
            game, player, about = setting.game.name, chosen.name, chosen.description
        if player:
            options = [*options, f"--as={player}"]
        if self._seed:
            options = [*options, f"--seed={self._seed}"]
        start = partial(self._choose, "play", *options)
        who = f" < {player} >", BOLD
        pack = (f"   < {name} >", BOLD), (f"  {game}", DIM)
        seed = (self._seed, BOLD) if self._seed else ("any; or type one", DIM)
        return [
            MenuItem([("Player", PLAIN), who], start, cycle=self._cycle_player),
            MenuItem([("Pack", PLAIN), *pack], start, cycle=self._cycle_pack),
            MenuItem([("Seed", PLAIN), ("   ", PLAIN), seed], start),
            *map(MenuItem, fit_height([[], *paragraphs(about, columns)], 6)),
        ]

    def _cycle_player(self, step: int) -> None:
        self._player += step

    def _cycle_pack(self, step: int) -> None:
        self._pack, self._player = self._pack + step, 0

    @property
    def _is_typing_seed(self) -> bool:
        menu = self._menus[-1]
        return menu.write == self._new_game_menu and not menu.items[menu.current].cycle

    def _open_scores(self) -> None:
        tables = {"Unfinished": self._unfinished}
        tables |= {f"Best in {name}": games for name, games in scores.best(self._games).items()}
        tables["Not ranked"] = scores.unranked(self._games)
        items: list[MenuItem] = []
        for heading, games in tables.items():
            if games:
                items += [MenuItem([]), MenuItem([(heading, BOLD)])]
                items += [MenuItem(score_line(game), self._opener(game)) for game in games]
        items = items[1:] or [MenuItem([("No games yet.", DIM)])]
        hint = "Enter resumes or replays, Esc goes back"
        self._menus.append(TitleMenu("Scores and replays", lambda _: items, hint, MAX_COLUMNS))

    def _open_help(self) -> None:
        def write(columns: int) -> list[MenuItem]:
            return [*map(MenuItem, keys_page(self._keymap, False, columns))]

        hint = "arrows scroll, Esc goes back"
        self._menus.append(TitleMenu("Keys in the dungeon", write, hint, MAX_COLUMNS))

    def translate_key(self, key: Key) -> Key:
        return key if self._is_typing_seed else self._keymap.translate_key(key)

    def press(self, key: Key) -> None:
        menu, action = self._menus[-1], self._keymap.action(key)
        item = menu.items[menu.current]
        shortcut = next((each for each in menu.items if each.shortcut == key), None)
        if self._is_typing_seed and (len(key) == 1 or key in (keys.SPACE, keys.BACKSPACE)):
            typed = self._seed + {keys.SPACE: " "}.get(key, key)
            self._seed = self._seed[:-1] if key == keys.BACKSPACE else typed[:_MAX_SEED_LENGTH]
        elif (chosen := item if key == keys.ENTER else shortcut) and chosen.choose:
            chosen.choose()
        elif action is Action.DOWN or key in (keys.WHEEL_DOWN, keys.TAB):
            menu.move(1)
        elif action is Action.UP or key in (keys.WHEEL_UP, keys.SHIFT + keys.TAB):
            menu.move(-1)
        elif action in (Action.LEFT, Action.RIGHT) and item.cycle:
            item.cycle(1 if action is Action.RIGHT else -1)
        elif self._keymap.closes(key):
            self._back()

    def _back(self) -> None:
        if len(self._menus) > 1:
            self._menus.pop()
        else:
            self.done = True

    def click(self, click: Click) -> None:
        menu, (columns, rows) = self._menus[-1], self._item_area
        if click.x not in columns or click.y not in rows:
            del self._menus[1:]
        elif (item := menu.items[index := menu.top + click.y - rows[0]]).choose:
            menu.current = index
            if item.cycle:
                item.cycle(-1 if click.right else 1)
            else:
                item.choose()

    def frame(self, size: Size) -> Frame:
        if not layout.fits(size):
            return layout.too_small_frame(size)
        frame, box = Frame(size), self._menus[-1].draw(size)
        banner = _BANNER if box.height + len(_BANNER) < size.height else ()
        left, top = (size.width - box.width) // 2, (size.height - box.height + len(banner)) // 2
        for y, (words, color) in enumerate(banner, top - len(banner)):
            frame.write_centred(y, [(words, Style(color, bold=True))])
        frame.paste(left, top, box)
        self._item_area = range(left, left + box.width), range(top + 1, top + box.height - 1)
        return frame
