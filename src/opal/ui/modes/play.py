"""The main mode, with nothing open over the map: it turns keys and clicks into commands."""

from collections.abc import Iterable
from functools import partial

from opal.core import text
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells, Direction
from opal.engine import actions
from opal.engine.autopilot.explore import Explore
from opal.engine.autopilot.routes import move_to
from opal.engine.autopilot.travel import Run, Travel
from opal.engine.events import Handled, Handling, Reason
from opal.engine.knowledge import exits
from opal.engine.model.item import Item
from opal.engine.name_forms import effect_title
from opal.terminal import keys
from opal.terminal.frame import DIM, Line
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import DEBUG_ACTIONS, DIRECTIONS, Action
from opal.ui.modes import auto_attack, cursor, prompts
from opal.ui.modes.auto_walk import NO_WAY, start_walk
from opal.ui.modes.console import ConsoleMode
from opal.ui.modes.list_clicks import click_listed
from opal.ui.modes.long_rest import start_rest
from opal.ui.modes.menus.action_page import ActionPage
from opal.ui.modes.menus.inventory import MENUS, PickUpMenu, SwapForMenu, SwapMenu
from opal.ui.modes.pager import Pager, cell_pager, history_pager, open_trace
from opal.ui.modes.targeting import TargetMode, use_skill
from opal.ui.session import Mode, Session
from opal.ui.text.describe import cells
from opal.ui.text.describe.npcs import npc_list
from opal.ui.text.describe.skills import skill_keys
from opal.ui.text.goals import current_goal
from opal.ui.text.messages.advice import rest_warning
from opal.ui.text.messages.item_actions import fits_bare_slot
from opal.ui.text.pages.character import character_page
from opal.ui.text.pages.help import help_page
from opal.ui.text.pages.known_kinds import known_kinds_page
from opal.ui.text.phrases import the_item
from opal.ui.text.wrap import paragraphs


class PlayMode(Mode):
    """Turns each key into a command, or opens the screen that it asks for."""

    on_map = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._unbound_capitals = 0  # Pressed in a row.
        self._console_history: list[str] = []
        self._rest_refused_on: int | None = None  # A turn.

    def press(self, key: Key) -> None:
        session = self.session
        action = session.keymap.action(key)
        is_unbound_capital = action is None and len(key) == 1 and key.isupper()
        self._unbound_capitals = self._unbound_capitals + 1 if is_unbound_capital else 0
        if direction := session.keymap.direction(key):
            prompts.move_or_confirm(session, actions.Move(direction), key)
        elif direction := session.keymap.direction(key.removeprefix(keys.SHIFT)):
            self._run(direction)
        elif action is Action.SKILLS and (skill := self._skill_on(key)):
            use_skill(session, skill)
        elif action is None or action is Action.SKILLS:
            self._explain_unbound(key)
        elif action in DEBUG_ACTIONS and not session.settings.debug:
            session.say(f"The {key} key works only with --debug.")
        else:
            self._act(action)

    def _act(self, action: Action) -> None:
        if mode := self._mode_for(action):
            self.session.open(mode)
        else:
            self._perform(action)

    def draw(self, screen: Screen) -> None:
        if self.session.highlighted is not None:
            screen.mark(self.session.highlighted)

    def _skill_on(self, key: Key) -> str | None:
        bound = skill_keys(self.session.view, self.session.keymap)
        return next((name for name in bound if bound[name] == key), None)

    def _name_likely_skill(self, key: Key) -> None:
        """Gives the key of any skill whose initial was pressed in vain, as other games have it."""
        for name, own_key in skill_keys(self.session.view, self.session.keymap).items():
            if name.lower().startswith(key):
                self.session.say(f"Press {own_key} for {effect_title(name)}.")

    def _explain_unbound(self, key: Key) -> None:
        keymap = self.session.keymap
        advice = f"{keymap.key(Action.HELP)} lists the keys."
        if self._unbound_capitals > 1:
            advice = "Is Caps Lock on?"
        elif self._unbound_capitals and keymap.action(key.lower()) in DIRECTIONS:
            advice = f"{keymap.key(Action.RUN)} and then {key.lower()} runs."
        if key != keys.ESCAPE:
            self.session.say(f"The {text.printable(key)} key does nothing. {advice}")
            self._name_likely_skill(key)

    def click(self, target: ClickTarget, right: bool) -> None:
        session, view, cell = self.session, self.session.view, target.cell
        if target.listed:
            click_listed(session, target.listed, right)
        elif cell is None:
            return
        elif cell == view.cell:
            session.open(self._own_page())
        elif right:
            session.open(cell_pager(session, cell))
        elif view.moves.distance(view.cell, cell) == 1:
            prompts.move_or_confirm(session, move_to(view, cell), "")
        elif grid.has(view.open, cell):
            start_walk(session, Travel(grid.only(cell)))
        else:
            session.say(NO_WAY)

    def _own_page(self) -> Mode:
        """Returns the page of the player's cell, from which a mouse can take objects and stairs."""
        session, view = self.session, self.session.view
        offered = {
            Action.PICK_UP: bool(view.underfoot),
            Action.DESCEND: not view.refusal(actions.Descend()),
            Action.ASCEND: not view.refusal(actions.Ascend()),
            Action.CARRY: True,
        }
        deeds = {each: partial(self._act, each) for each, is_on in offered.items() if is_on}
        write = partial(cells.details, view, view.cell)
        return ActionPage(session, cells.title(view, view.cell), write, deeds)

    def _run(self, direction: Direction) -> None:
        start_walk(self.session, Run(direction))

    def _mode_for(self, action: Action) -> Mode | None:
        """Returns the mode that an action opens, if it opens one."""
        session, view = self.session, self.session.view
        match action:
            case Action.LOOK:
                return cursor.LookMode(session)
            case Action.TRAVEL:
                return cursor.TravelMode(session)
            case Action.TELEPORT:
                return cursor.TeleportMode(session)
            case Action.CONSOLE:
                return ConsoleMode(session, self._console_history)
            case Action.RUN:
                return prompts.DirectionPrompt(session, "Run which way?", self._run)
            case Action.SWAP if view.underfoot:
                return SwapForMenu(session) if len(view.underfoot) > 1 else SwapMenu(session, 0)
            case Action.PICK_UP if len(view.underfoot) > 1:
                return PickUpMenu(session)
            case Action.HISTORY:
                return history_pager(session)
            case Action.NPCS:
                return Pager(session, "NPCs on this floor", partial(npc_list, view))
            case Action.CHARACTER:
                return Pager(session, "Character", partial(character_page, view, session.game.seed))
            case Action.KNOWN:
                return Pager(session, "Kinds that you know", partial(known_kinds_page, view))
            case Action.HELP:
                write = partial(help_page, view, session.keymap, session.settings.debug)
                return Pager(session, "Help", write)
        return MENUS[action](session) if action in MENUS else None

    def _perform(self, action: Action) -> None:
        session, view = self.session, self.session.view
        match action:
            case Action.REST:
                self._rest()
            case Action.RECOVER:
                start_rest(session)
            case Action.CLOSE:
                prompts.close_door(session)
            case Action.EXPLORE:
                self._explore()
            case Action.DESCEND:
                self._take_stairs(view.downs, actions.Descend())
            case Action.ASCEND if view.depth == 1 and view.content.exits:
                self._take_exit()
            case Action.ASCEND if cells.is_one_way(view):
                session.refuse(Reason.ONE_WAY)
            case Action.ASCEND:
                self._take_stairs(view.ups if view.depth > 1 else grid.NOWHERE, actions.Ascend())
            case Action.ATTACK:
                auto_attack.attack(session)
            case Action.FIRE:
                self._fire()
            case Action.PICK_UP:
                session.play(actions.PickUp())
            case Action.SWAP:
                session.refuse(Reason.NOTHING_HERE)
                self._name_likely_skill(session.keymap.key(Action.SWAP))
            case Action.FILL:
                self._wear_in_bare_slot()
            case Action.FOG:
                session.play(actions.ToggleFog())
            case Action.RELOAD:
                self._reload()
            case Action.TRACE:
                open_trace(session)
            case Action.SAVE:
                session.save()
            case Action.QUIT:
                session.done = True

    def _rest(self) -> None:
        """Rests for a turn. In harm, it takes a second press."""
        session, view = self.session, self.session.view
        if self._rest_refused_on != view.turn and (warning := rest_warning(view, session.keymap)):
            self._rest_refused_on = view.turn
            session.warn(warning, f"{session.keymap.key(Action.REST)} again rests anyway.")
        else:
            session.play(actions.Rest())

    def _explore(self) -> None:
        """Starts to explore, and says so if that leaves a choice of objects behind."""
        session, view = self.session, self.session.view
        start_walk(session, Explore(session.explore_memory[view.depth]))
        if view.rivals and session.view.cell != view.cell:
            session.warn("You have taken none of the choice. It will wait.")

    def _take_stairs(self, known: Cells, command: actions.Command) -> None:
        """Takes the stairs underfoot, or else walks to the nearest that are known."""
        if known and not grid.has(known, self.session.view.cell):
            start_walk(self.session, Travel(known))
        else:
            self.session.play(command)

    def _take_exit(self) -> None:
        """Walks to a tile that would win the game, or into it from the next cell."""
        session, view = self.session, self.session.view
        if at_hand := exits.known_exits(view) & view.moves.around(view.cell):
            prompts.move_or_confirm(session, move_to(view, grid.first(at_hand)), "")
        elif goals := exits.exit_approaches(view):
            start_walk(session, Travel(goals))
        else:
            session.say(f"You know of no way out yet. {current_goal(view)}")

    def _wear_in_bare_slot(self) -> None:
        """Puts on what was last found for a bare slot, and names what would be next."""
        session, key = self.session, self.session.keymap.key
        if not (found := self._next_for_bare_slot()):
            advice = f"{key(Action.WEAR)} changes what you wear."
            session.say(f"You have nothing for a bare slot. {advice}")
        elif session.play(found[1]) and (found := self._next_for_bare_slot()):
            session.say(f"{key(Action.FILL)} again wears {the_item(found[0])}.")

    def _next_for_bare_slot(self) -> tuple[Item, actions.Command] | None:
        """Returns the latest find that fits a bare slot, and the command that puts it on."""
        view = self.session.view
        found: list[tuple[Item, actions.Command]] = [
            (item, actions.Swap(position))
            for position, item in enumerate(view.underfoot)
            if not (item.on_offer or item.dropped)
        ]
        found += [(item, actions.Wear(index)) for index, item in view.kit.carried.items()]
        fits = [each for each in found if fits_bare_slot(view, each[0])]
        return min(fits, key=lambda each: self._age(each[0]), default=None)

    def _age(self, item: Item) -> int:
        """Returns how many commands ago an object was found, as far back as is kept."""
        for age, past in enumerate(reversed(self.session.past)):
            own = (e for e in past.events if isinstance(e, Handled) and e.item.id == item.id)
            if any(event.handling in (Handling.PICKED_UP, Handling.LEFT) for event in own):
                return age
        return len(self.session.past)

    def _fire(self) -> None:
        session = self.session
        refused = session.view.refusal(actions.Fire(session.view.cell))
        if refused and refused.reason is not Reason.NO_TARGET:  # A target is yet to be chosen.
            session.refuse(refused.reason)
        else:
            session.open(TargetMode(session, Action.FIRE, actions.Fire))

    def _reload(self) -> None:
        session = self.session
        game, problems = session.settings.reload(session.game)
        if game:
            session.switch_to(game)
            session.say("The files are read again, and this floor is made afresh.", glyphs.GOOD)
        else:
            session.say("Play goes on with the old entries.", glyphs.WARNING)
        if problems:
            title = "Reloaded, with warnings" if game else "Not reloaded"
            session.open(Pager(session, title, partial(_problems_page, problems)))


def _problems_page(problems: Iterable[str], columns: int) -> list[Line]:
    """Lays out problems in a pack's files. Lines after the first of each quote the file."""
    lines: list[Line] = []
    for heading, *quoted in map(str.splitlines, problems):
        lines += paragraphs(heading, columns)
        lines += [[(text.clip(line, columns), DIM)] for line in quoted]
    return lines
