"""The map, with nothing open over it: where most keys start."""

from functools import partial

from opal.core import grid, text
from opal.core.grid import Cells, Direction
from opal.engine import commands
from opal.engine.events import Handled, Handling, Reason
from opal.engine.knowledge import exits, walks
from opal.engine.knowledge.travel import step_to
from opal.engine.model.items import Item
from opal.engine.model.kit import Slot
from opal.engine.steps.voice import the
from opal.storage.files import SaveError
from opal.terminal import keys
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.screen import Screen, Spot
from opal.ui.keymap import DEBUG_ACTIONS, DIRECTIONS, Action
from opal.ui.modes import aiming, attacking, reading, stepping
from opal.ui.modes.menus import MENUS, Pile, Swap, SwapFor
from opal.ui.modes.reading import Page
from opal.ui.modes.session import Mode
from opal.ui.modes.walking import NO_WAY, Walking
from opal.ui.text import handling, npc_facts, pages
from opal.ui.text.goals import goal_in

_FINDING = Handling.PICKED_UP, Handling.LEFT


class Playing(Mode):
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
            stepping.step(session, commands.Move(DIRECTIONS[action]), key)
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

    def click(self, spot: Spot, right: bool) -> None:
        session, view, cell = self.session, self.session.view, spot.cell
        if cell is None:
            return
        if right or cell == view.cell:
            session.open(reading.about_cell(session, cell))
        elif grid.distance(view.cell, cell) == 1:
            stepping.step(session, step_to(view, cell), "")
        elif grid.has(view.open, cell):
            Walking(session, walks.Travel(grid.only(cell))).start()
        else:
            session.say(NO_WAY)

    def _run(self, direction: Direction) -> None:
        Walking(self.session, walks.Run(direction)).start()

    def _screen_for(self, action: Action) -> Mode | None:
        session, view, settings = self.session, self.session.view, self.session.settings
        match action:
            case Action.LOOK:
                return aiming.Look(session)
            case Action.TRAVEL:
                return aiming.Travel(session)
            case Action.TELEPORT:
                return aiming.Jump(session)
            case Action.RUN:
                return stepping.WhichWay(session, "Run which way?", self._run)
            case Action.SWAP if view.underfoot:
                return SwapFor(session) if view.underfoot[1:] else Swap(session, 0)
            case Action.HISTORY:
                return reading.history(session)
            case Action.NPCS:
                title = "NPCs on this floor"
                return Page(session, title, lambda columns: npc_facts.roster(view, columns))
            case Action.CHARACTER:
                seed = session.game.seed
                return Page(session, "Character", lambda w: pages.character_page(view, seed, w))
            case Action.HELP:
                keymap = session.keymap
                write = partial(pages.help_page, view, keymap, settings.debug)
                return Page(session, "Help", write)
        return MENUS[action](session) if action in MENUS else None

    def _do(self, action: Action) -> None:
        session, view = self.session, self.session.view
        match action:
            case Action.REST:
                session.play(commands.Rest())
            case Action.CLOSE:
                stepping.close(session)
            case Action.EXPLORE:
                Walking(session, walks.Explore(session.cautions[view.depth])).start()
            case Action.DESCEND:
                self._stairs(view.downs, commands.Descend())
            case Action.ASCEND if view.depth == 1 and view.content.exits:
                self._leave()
            case Action.ASCEND:
                self._stairs(view.ups if view.depth > 1 else grid.NOWHERE, commands.Ascend())
            case Action.ATTACK:
                attacking.attack(session)
            case Action.FIRE:
                self._fire()
            case Action.PICK_UP if len(view.underfoot) > 1:
                session.open(Pile(session))
            case Action.PICK_UP:
                session.play(commands.PickUp())
            case Action.SWAP:
                session.refuse(Reason.NOTHING_HERE)
            case Action.FILL:
                self._fill()
            case Action.FOG:
                session.play(commands.ToggleFog())
            case Action.RELOAD:
                self._reload()
            case Action.SAVE:
                self._save()
            case Action.QUIT:
                session.done = True

    def _stairs(self, known: Cells, command: commands.Command) -> None:
        if known and not grid.has(known, self.session.view.cell):
            Walking(self.session, walks.Travel(known)).start()
        else:
            self.session.play(command)

    def _leave(self) -> None:
        """Walks to a tile that would win the game, or into it from the next cell."""
        session, view = self.session, self.session.view
        if at_hand := exits.known(view) & grid.beside(view.cell) & ~grid.only(view.cell):
            stepping.step(session, step_to(view, grid.first(at_hand)), "")
        elif goals := exits.approaches(view):
            Walking(session, walks.Travel(goals)).start()
        else:
            session.say(f"You know of no way out yet. {goal_in(view)}")

    def _fill(self) -> None:
        """Puts on what was last found for a bare slot, and names what would be next."""
        session, key = self.session, self.session.keymap.key
        if not (found := self._for_a_bare_slot()):
            advice = f"{key(Action.WEAR)} changes what you wear."
            session.say(f"You have nothing for a bare slot. {advice}")
        elif session.play(found[1]) and (found := self._for_a_bare_slot()):
            session.say(f"{key(Action.FILL)} again wears {the(found[0].template)}.")

    def _for_a_bare_slot(self) -> tuple[Item, commands.Command] | None:
        """Returns the latest find that fits a bare slot, and the command that puts it on."""
        view = self.session.view
        found: list[tuple[Item, commands.Command]] = [
            (item, commands.Swap(position))
            for position, item in enumerate(view.underfoot)
            if not (item.on_offer or item.dropped)
        ]
        found += [(s[0], commands.Wear(index)) for index, s in enumerate(view.kit.pack) if s]
        fits = [each for each in found if handling.fits_bare_slot(view, each[0])]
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
            session.open(aiming.Aim(session, Action.FIRE, commands.Fire))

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
            session.open(Page(session, title, partial(pages.problems_page, problems)))

    def _save(self) -> None:
        try:
            self.session.say(self.session.settings.save(), glyphs.GOOD)
        except SaveError as error:
            self.session.say(str(error), glyphs.ALARM)
