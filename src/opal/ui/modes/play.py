"""The map, with nothing open over it: where most keys start."""

from functools import partial

from opal.core import text
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells, Direction
from opal.engine import actions
from opal.engine.english import the
from opal.engine.events import Handled, Handling, Reason
from opal.engine.knowledge import exits, travel
from opal.engine.knowledge.explore import Explore
from opal.engine.knowledge.routes import move_to
from opal.engine.model.inventory import Slot
from opal.engine.model.item import Item
from opal.storage.files import SaveError
from opal.terminal import keys
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import DEBUG_ACTIONS, DIRECTIONS, Action
from opal.ui.modes import auto_attack, pager, prompts, targeting
from opal.ui.modes.auto_walk import NO_WAY, WalkMode
from opal.ui.modes.inventory import MENUS, PickUpMenu, SwapForMenu, SwapMenu
from opal.ui.modes.pager import Pager
from opal.ui.session import Mode
from opal.ui.text.describe import npcs
from opal.ui.text.goals import current_goal
from opal.ui.text.messages import item_actions
from opal.ui.text.pages import ending

_FINDING = Handling.PICKED_UP, Handling.LEFT


class PlayMode(Mode):
    """Turns each key into a command, or opens the screen that it asks for."""

    on_map = True
    _capitals = 0  # How many capital letters in a row have done nothing.

    def press(self, key: Key) -> None:
        session = self.session
        action = session.keymap.action(key)
        self._capitals = (self._capitals + 1) * (action is None and len(key) == 1 and key.isupper())
        if direction := session.keymap.run_direction(key):
            self._run(direction)
        elif action is None:
            self._explain(key)
        elif action in DEBUG_ACTIONS and not session.settings.debug:
            session.say(f"The {key} key works only with --debug.")
        elif action in DIRECTIONS:
            prompts.step(session, actions.Move(DIRECTIONS[action]), key)
        elif mode := self._screen_for(action):
            session.open(mode)
        else:
            self._do(action)

    def draw(self, screen: Screen) -> None:
        if self.session.pointed_at is not None:
            screen.mark(self.session.pointed_at)

    def _explain(self, key: Key) -> None:
        keymap = self.session.keymap
        advice = f"{keymap.key(Action.HELP)} lists the keys."
        if self._capitals > 1:
            advice = "Is Caps Lock on?"
        elif self._capitals and keymap.action(key.lower()) in DIRECTIONS:
            advice = f"{keymap.key(Action.RUN)} and then {key.lower()} runs."
        if key != keys.ESCAPE:
            self.session.say(f"The {text.printable(key)} key does nothing. {advice}")

    def click(self, spot: ClickTarget, right: bool) -> None:
        session, view, cell = self.session, self.session.view, spot.cell
        if cell is None:
            return
        if right or cell == view.cell:
            session.open(pager.about_cell(session, cell))
        elif grid.distance(view.cell, cell) == 1:
            prompts.step(session, move_to(view, cell), "")
        elif grid.has(view.open, cell):
            WalkMode(session, travel.Travel(grid.only(cell))).start()
        else:
            session.say(NO_WAY)

    def _run(self, direction: Direction) -> None:
        WalkMode(self.session, travel.Run(direction)).start()

    def _screen_for(self, action: Action) -> Mode | None:
        session, view, settings = self.session, self.session.view, self.session.settings
        match action:
            case Action.LOOK:
                return targeting.LookMode(session)
            case Action.TRAVEL:
                return targeting.TravelMode(session)
            case Action.TELEPORT:
                return targeting.TeleportMode(session)
            case Action.RUN:
                return prompts.DirectionPrompt(session, "Run which way?", self._run)
            case Action.SWAP if view.underfoot:
                return SwapForMenu(session) if view.underfoot[1:] else SwapMenu(session, 0)
            case Action.HISTORY:
                return pager.history(session)
            case Action.NPCS:
                title = "NPCs on this floor"
                return Pager(session, title, lambda columns: npcs.roster(view, columns))
            case Action.CHARACTER:
                seed = session.game.seed
                return Pager(session, "Character", lambda w: ending.character_page(view, seed, w))
            case Action.HELP:
                keymap = session.keymap
                write = partial(ending.help_page, view, keymap, settings.debug)
                return Pager(session, "Help", write)
        return MENUS[action](session) if action in MENUS else None

    def _do(self, action: Action) -> None:
        session, view = self.session, self.session.view
        match action:
            case Action.REST:
                session.play(actions.Rest())
            case Action.CLOSE:
                prompts.close(session)
            case Action.EXPLORE:
                WalkMode(session, Explore(session.cautions[view.depth])).start()
            case Action.DESCEND:
                self._stairs(view.downs, actions.Descend())
            case Action.ASCEND if view.depth == 1 and view.content.exits:
                self._leave()
            case Action.ASCEND:
                self._stairs(view.ups if view.depth > 1 else grid.NOWHERE, actions.Ascend())
            case Action.ATTACK:
                auto_attack.attack(session)
            case Action.FIRE:
                self._fire()
            case Action.PICK_UP if len(view.underfoot) > 1:
                session.open(PickUpMenu(session))
            case Action.PICK_UP:
                session.play(actions.PickUp())
            case Action.SWAP:
                session.refuse(Reason.NOTHING_HERE)
            case Action.FILL:
                self._fill()
            case Action.FOG:
                session.play(actions.ToggleFog())
            case Action.RELOAD:
                self._reload()
            case Action.SAVE:
                self._save()
            case Action.QUIT:
                session.done = True

    def _stairs(self, known: Cells, command: actions.Command) -> None:
        if known and not grid.has(known, self.session.view.cell):
            WalkMode(self.session, travel.Travel(known)).start()
        else:
            self.session.play(command)

    def _leave(self) -> None:
        """Walks to a tile that would win the game, or into it from the next cell."""
        session, view = self.session, self.session.view
        if (
            at_hand := exits.known_exits(view)
            & grid.neighbourhood(view.cell)
            & ~grid.only(view.cell)
        ):
            prompts.step(session, move_to(view, grid.first(at_hand)), "")
        elif goals := exits.exit_approaches(view):
            WalkMode(session, travel.Travel(goals)).start()
        else:
            session.say(f"You know of no way out yet. {current_goal(view)}")

    def _fill(self) -> None:
        """Puts on what was last found for a bare slot, and names what would be next."""
        session, key = self.session, self.session.keymap.key
        if not (found := self._for_a_bare_slot()):
            advice = f"{key(Action.WEAR)} changes what you wear."
            session.say(f"You have nothing for a bare slot. {advice}")
        elif session.play(found[1]) and (found := self._for_a_bare_slot()):
            session.say(f"{key(Action.FILL)} again wears {the(found[0].template)}.")

    def _for_a_bare_slot(self) -> tuple[Item, actions.Command] | None:
        """Returns the latest find that fits a bare slot, and the command that puts it on."""
        view = self.session.view
        found: list[tuple[Item, actions.Command]] = [
            (item, actions.Swap(position))
            for position, item in enumerate(view.underfoot)
            if not (item.on_offer or item.dropped)
        ]
        found += [(s[0], actions.Wear(index)) for index, s in enumerate(view.kit.pack) if s]
        fits = [each for each in found if item_actions.fits_bare_slot(view, each[0])]
        return min(fits, key=lambda each: self._age(each[0]), default=None)

    def _age(self, item: Item) -> int:
        """Returns how many commands ago an object was found, as far back as is kept."""
        for age, moment in enumerate(reversed(self.session.past)):
            found = (each for each in moment.events if isinstance(each, Handled))
            if any(each.item.id == item.id and each.handling in _FINDING for each in found):
                return age
        return len(self.session.past)

    def _fire(self) -> None:
        session, kit = self.session, self.session.view.kit
        if not kit.worn[Slot.RANGED]:
            session.refuse(Reason.NO_RANGED_WEAPON)
        elif kit.quiver is None:
            session.refuse(Reason.NO_AMMUNITION)
        else:
            session.open(targeting.TargetMode(session, Action.FIRE, actions.Fire))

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
            session.open(Pager(session, title, partial(ending.problems_page, problems)))

    def _save(self) -> None:
        try:
            self.session.say(self.session.settings.save(), glyphs.GOOD)
        except SaveError as error:
            self.session.say(str(error), glyphs.ALARM)
