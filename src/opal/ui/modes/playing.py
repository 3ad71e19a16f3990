"""The map, with nothing open over it: where most keys start."""

from functools import partial

from opal import api
from opal.core import grid, text
from opal.core.grid import Cells
from opal.engine import commands
from opal.engine.events import Reason
from opal.engine.knowledge.travel import hindrance
from opal.engine.knowledge.view import View
from opal.engine.model.kit import Slot
from opal.storage.files import SaveError
from opal.terminal import keys
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.keymap import DEBUG_ACTIONS, DIRECTIONS, Action
from opal.ui.modes import aiming, reading, stepping
from opal.ui.modes.menus import MENUS, Pile
from opal.ui.modes.reading import Page
from opal.ui.modes.session import Mode
from opal.ui.modes.walking import Walking, why_not
from opal.ui.text import npc_facts, pages


def _is_onto_mark(view: View, move: commands.Move) -> bool:
    cell = view.cell + move.direction.step
    return grid.has(view.marks, cell) and not view.struck_by(cell)


class Playing(Mode):
    """Turns each key into a command, or opens the screen that it asks for."""

    def press(self, key: Key) -> None:
        session = self.session
        action = session.keymap.action(key)
        if action is None:
            if key != keys.ESCAPE:
                help_key = session.keymap.key(Action.HELP)
                session.say(
                    f"The {text.printable(key)} key does nothing. {help_key} lists the keys."
                )
        elif action in DEBUG_ACTIONS and not session.settings.debug:
            session.say(f"The {key} key works only with --debug.")
        elif action in DIRECTIONS:
            stepping.step(session, commands.Move(DIRECTIONS[action]), key)
        elif mode := self._screen_for(action):
            session.open(mode)
        else:
            self._do(action)

    def _screen_for(self, action: Action) -> Mode | None:
        session, view, settings = self.session, self.session.view, self.session.settings
        match action:
            case Action.LOOK:
                return aiming.Look(session)
            case Action.TRAVEL:
                return aiming.Travel(session)
            case Action.TELEPORT:
                return aiming.Jump(session)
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
                Walking(session).start()
            case Action.DESCEND:
                self._stairs(view.downs, commands.Descend())
            case Action.ASCEND:
                self._stairs(view.ups if view.depth > 1 else grid.NOWHERE, commands.Ascend())
            case Action.ATTACK:
                self._attack()
            case Action.FIRE:
                self._fire()
            case Action.PICK_UP if len(view.underfoot) > 1:
                session.open(Pile(session))
            case Action.PICK_UP:
                session.play(commands.PickUp())
            case Action.FOG:
                session.play(commands.ToggleFog())
            case Action.SAVE:
                self._save()
            case Action.QUIT:
                session.done = True

    def _stairs(self, known: Cells, command: commands.Command) -> None:
        if known and not grid.has(known, self.session.view.cell):
            Walking(self.session, known).start()
        else:
            self.session.play(command)

    def _attack(self) -> None:
        """It lets sleepers lie while anything is awake. Of two as near, it picks the weaker."""
        session, view = self.session, self.session.view
        foes = [npc for npc in view.npcs_in_sight if not npc.peaceful]
        if not foes:
            if view.npcs_in_sight:
                session.say("Nothing in sight wants a fight.")
            else:
                session.refuse(Reason.NOBODY_IN_SIGHT)
            return
        npc = min(foes, key=lambda n: (n.asleep, grid.distance(view.cell, n.cell), n.hp))
        step = api.step_toward(view, npc.cell)
        wait = f"Press {session.keymap.key(Action.REST)} to wait."
        if step and _is_onto_mark(view, step):
            session.say(f"You hold back: the next cell is marked. {wait}", glyphs.WARNING)
        elif step:
            session.play(step)
        elif found := hindrance(view, grid.only(npc.cell)):
            session.say(f"You hold back: {why_not(view, *found)}. {wait}", glyphs.WARNING)
        else:
            session.say(f"You know no way to it. {wait}")

    def _fire(self) -> None:
        session, kit = self.session, self.session.view.kit
        if not kit.worn[Slot.RANGED]:
            session.refuse(Reason.NO_RANGED_WEAPON)
        elif kit.quiver is None:
            session.refuse(Reason.NO_AMMUNITION)
        else:
            session.open(aiming.Aim(session, Action.FIRE, commands.Fire))

    def _save(self) -> None:
        try:
            self.session.say(self.session.settings.save(), glyphs.GOOD)
        except SaveError as error:
            self.session.say(str(error), glyphs.ALARM)
