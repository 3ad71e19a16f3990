"""The title screen: a stack of menus, which ends in the choice of a command line."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.core.color import Color
from opal.core.version import __version__
from opal.storage import scores
from opal.storage.scores import Listing
from opal.terminal import keys, layout
from opal.terminal.frame import BOLD, DIM, PLAIN, Frame, Line, Size, Style
from opal.terminal.keys import Click, Key
from opal.terminal.loop import Activity
from opal.ui.draw.panels import MAX_COLUMNS
from opal.ui.keymap import Action, Keymap
from opal.ui.text.pages.game_list import progress, score_line
from opal.ui.text.pages.help import keys_page
from opal.ui.text.wrap import paragraphs
from opal.ui.title.menu import MenuItem, TitleMenu
from opal.ui.title.new_game import NewGameForm

_BANNER = (
    (r"                   _ ", Color.CYAN),
    (r"  ___  _ __   __ _| |", Color.CYAN),
    (r" / _ \| '_ \ / _` | |", Color.BLUE),
    (r"| (_) | |_) | (_| | |", Color.MAGENTA),
    (r" \___/| .__/ \__,_|_|", Color.ORANGE),
    (r"      |_|            ", Color.GREEN),
)
_MAX_HEADING_WIDTH = 60
_ROOM_FOR_NOTES = 56  # The columns that the main menu needs, to explain its items.


class TitleChoice(NamedTuple):
    """A subcommand, or `play`, and its arguments."""

    command: str
    options: list[str]


class TitleScreen(Activity):
    """The title screen, which is done once it has a `choice`, or the player has quit.

    `packs` has the options that choose each game, and `content_of` loads it from those. A
    `standalone` screen is that of the one game which `content_of` loads with no options.
    """

    def __init__(
        self,
        keymap: Keymap,
        games: Sequence[Listing],
        packs: Mapping[str, list[str]],
        content_of: Callable[..., Content],
        standalone: bool = False,
    ) -> None:
        self.choice: TitleChoice | None = None
        self._keymap, self._games = keymap, games
        self._unfinished = [game for game in games if game.state == "unfinished"]
        self._form = NewGameForm(games, packs, content_of, partial(self._choose, "play"))
        self._own_game = content_of().game if standalone else None
        hint = "Enter chooses" if standalone else "Enter chooses, q quits"
        self._menus = [TitleMenu(f"opal {__version__}", self._main_menu, hint)]
        self._item_area = range(0), range(0)  # The columns and rows of the items last drawn.

    def _choose(self, command: str, *options: str) -> None:
        self.choice, self.done = TitleChoice(command, [*options]), True

    def _main_menu(self, columns: int) -> list[MenuItem]:
        def item(key: Key, label: str, about: str, act: Callable[[], object]) -> MenuItem:
            note = " " * (20 - len(label)) + about if columns >= _ROOM_FOR_NOTES else ""
            return MenuItem([(label, PLAIN), (note, DIM)], act, key)

        def runs(*command: str) -> Callable[[], None]:
            return partial(self._choose, *command)

        items = [
            item("n", "New game", "choose a player, a mode and a seed", self._open_new_game),
            item("d", "Daily", "today's seed, the same for all", runs("play", "--daily")),
            item("s", "Scores and replays", "", self._open_scores),
        ]
        if not self._own_game:
            items += [
                item("w", "Hunt the Wumpus", "a puzzle of caves", runs("wumpus", "--grid")),
                item("m", "Hunt", "a real-time maze, against bots", runs("hunt")),
            ]
        items.append(item("?", "Help", "", self._open_help))
        if game := next(iter(self._unfinished), None):
            items.insert(0, item("c", "Continue", progress(game), self._opener(game)))
        return items

    def _opener(self, game: Listing) -> Callable[[], None]:
        """Returns the function that resumes a game or, if it is over, replays it."""
        if game.state == "unfinished":
            return partial(self._choose, "play", "--continue", str(game.id))
        return partial(self._choose, "replay", str(game.id))

    def _open_new_game(self) -> None:
        self._menus.append(self._form.menu)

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
        menu = self._menus[-1]
        return key if menu.items[menu.current].type else self._keymap.translate_key(key)

    def press(self, key: Key) -> None:
        menu, action = self._menus[-1], self._keymap.action(key)
        item = menu.items[menu.current]
        shortcut = next((each for each in menu.items if each.shortcut == key), None)
        if item.type and (len(key) == 1 or key in (keys.SPACE, keys.BACKSPACE)):
            item.type(key)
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
            return
        item = menu.items[index := menu.top + click.y - rows[0]]
        if item.choose:
            menu.current = index
        if item.cycle:
            item.cycle(-1 if click.right else 1)
        elif not item.type and (act := item.click or item.choose):
            act()

    def frame(self, size: Size) -> Frame:
        if not layout.fits(size):
            return layout.too_small_frame(size)
        frame, box = Frame(size), self._menus[-1].draw(size)
        heading = self._heading(Size(size.width - 2, size.height - box.height - 1))
        left, top = (size.width - box.width) // 2, (size.height - box.height + len(heading)) // 2
        for y, line in enumerate(heading, top - len(heading)):
            frame.write_centred(y, line)
        frame.paste(left, top, box)
        self._item_area = range(left, left + box.width), range(top + 1, top + box.height - 1)
        return frame

    def _heading(self, space: Size) -> list[Line]:
        """Returns the banner, or a standalone game's name and story, as far as there is room."""
        if not self._own_game:
            fits = len(_BANNER) <= space.height
            return [[(words, Style(color, bold=True))] for words, color in _BANNER if fits]
        columns = min(space.width, _MAX_HEADING_WIDTH)
        name = paragraphs(self._own_game.name, columns, Style(Color.CYAN, bold=True))
        story = paragraphs(self._own_game.description, columns)
        whole = [*name, [], *story, []] if story else [*name, []]
        return whole if len(whole) <= space.height else name[: max(0, space.height)]
