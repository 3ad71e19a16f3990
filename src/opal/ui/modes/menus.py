"""The menus of objects: what each one lists, and the command that a choice in it gives."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase, digits

from opal.content.words import USABLE, ObjectType
from opal.core import text
from opal.engine import commands
from opal.engine.events import Reason
from opal.engine.model.items import Stack
from opal.engine.model.kit import SLOTS_FOR, Slot
from opal.engine.steps.throwing import flight_of, is_hurled
from opal.engine.steps.using import effect_of, is_aimed
from opal.engine.steps.voice import the
from opal.terminal import keys
from opal.terminal.frame import Line
from opal.terminal.keys import Key
from opal.ui.keymap import Action
from opal.ui.modes.aiming import Aim
from opal.ui.modes.choosing import Chooser, Row
from opal.ui.modes.reading import Page
from opal.ui.modes.session import Mode, Session
from opal.ui.modes.stepping import Confirm, play_aimed
from opal.ui.text import comparing, object_facts

_BROWSING = "arrows browse, Esc closes"


class Menu(Chooser):
    """Lists the pack, and inspects what is chosen, unless a subclass says otherwise."""

    title = "Carry list"
    when_empty = "Your pack is empty. Walk onto an object to pick it up."
    hand: Slot | None = None

    def rows(self) -> Sequence[Row]:
        return [*map(Row, digits, self.session.view.kit.pack)]

    def hint(self) -> str:
        key = self.session.keymap.key
        offered = (Action.WEAR, Action.USE, Action.DROP)
        return ", ".join([*(f"{key(a)} {a.name.lower()}" for a in offered), "Esc closes"])

    def choose(self, index: int) -> None:
        session, stack = self.session, self.rows()[index].stack
        if not stack:
            session.refuse(Reason.EMPTY_SLOT)
            return
        view = session.view
        page = Page(session, stack[0].template.name, lambda w: object_facts.details(view, stack, w))
        session.open(page)

    def details(self, index: int, columns: int) -> list[Line]:
        stack = self.rows()[index].stack
        return object_facts.details(self.session.view, stack, columns, self.hand) if stack else []

    def press_other(self, key: Key) -> None:
        """Switches to another menu, if this is the key that opens one."""
        session = self.session
        if other := MENUS.get(session.keymap.action(key)):
            session.close()
            session.open(other(session))
        else:
            super().press_other(key)


class Inspect(Menu):
    """Asks which carried object to describe."""

    title = "Inspect which? (0-9)"


class Wear(Menu):
    """Asks which carried object to put on, or which gem to set."""

    title = "Wear which? (0-9)"
    hand = Slot.LEFT_RING

    def suits(self, stack: Stack) -> bool:
        return stack[0].type in SLOTS_FOR or stack[0].type is ObjectType.GEM

    def hint(self) -> str:
        kit = self.session.view.kit
        spare = any(stack[0].type is ObjectType.RING for stack in kit.pack if stack)
        choice = spare and all(kit.worn[slot] for slot in SLOTS_FOR[ObjectType.RING])
        swap = f"swaps the {object_facts.slot_name(self.hand)}: Tab changes hand, " * choice
        return swap + _BROWSING

    def press(self, key: Key) -> None:
        if key == keys.TAB:
            self.hand = Slot.RIGHT_RING if self.hand is Slot.LEFT_RING else Slot.LEFT_RING
        else:
            super().press(key)

    def choose(self, index: int) -> None:
        session, stack = self.session, self.rows()[index].stack
        if stack and stack[0].type is ObjectType.GEM and session.view.kit.setting_for():
            session.open(SetGem(session, index))
        else:
            session.play(commands.Wear(index, self.hand))


class Drop(Menu):
    """Asks which stack to drop."""

    title = "Drop which? (0-9)"

    def choose(self, index: int) -> None:
        self.session.play(commands.Drop(index))


class Destroy(Menu):
    """Asks which stack to destroy."""

    title = "Destroy which? (0-9)"

    def choose(self, index: int) -> None:
        session, command = self.session, commands.Destroy(index)
        item = next(iter(self.rows()[index].stack), None)
        if item and (item.template.artifact or item.gems):
            why = "is the only one there is" if item.template.artifact else "holds a gem"
            warning = f"{text.capital(the(item.template))} {why}."
            session.open(Confirm(session, command, warning, "", "destroys it, Esc keeps it"))
        else:
            session.play(command)


class Use(Menu):
    """Asks which carried object to use, and then for a target if it needs one."""

    title = "Use which? (0-9)"

    def suits(self, stack: Stack) -> bool:
        return stack[0].type in USABLE

    def choose(self, index: int) -> None:
        session, stack = self.session, self.rows()[index].stack
        if stack and is_hurled(session.view.content, stack[0].template):
            _aim_throw(session, index, Action.USE)
        elif stack and is_aimed(session.view.content, stack[0].template):
            effect = effect_of(session.view.content, stack[0].template)
            session.close()
            session.open(Aim(session, Action.USE, lambda cell: commands.Use(index, cell), effect))
        elif stack:
            play_aimed(session, commands.Use(index))
        else:
            session.refuse(Reason.EMPTY_SLOT)


class Throw(Menu):
    """Asks which carried object to throw, and then where."""

    title = "Throw which? (0-9)"

    def hint(self) -> str:
        return _BROWSING

    def choose(self, index: int) -> None:
        if self.rows()[index].stack:
            _aim_throw(self.session, index, Action.THROW)
        else:
            self.session.refuse(Reason.EMPTY_SLOT)


def _aim_throw(session: Session, index: int, opener: Action) -> None:
    flight = flight_of(session.view.content, session.view.kit.pack[index][0].template)
    session.close()
    session.open(Aim(session, opener, lambda cell: commands.Throw(index, cell), flight))


class Equipment(Menu):
    """Lists what is worn, slot by slot."""

    title = "Equipment list"
    when_empty = "You are wearing nothing."

    def rows(self) -> Sequence[Row]:
        return [
            Row(
                ascii_lowercase[slot], (item,) if item else (), f"{object_facts.slot_name(slot):11}"
            )
            for slot, item in zip(Slot, self.session.view.kit.worn, strict=True)
        ]

    def hint(self) -> str:
        return _BROWSING


class TakeOff(Equipment):
    """Asks which worn object to take off."""

    title = "Take off which? (a-l)"

    def choose(self, index: int) -> None:
        self.session.play(commands.TakeOff(Slot(index)))


class SetGem(Equipment):
    """Asks which worn object is to take a gem."""

    title = "Set it, for good, in which?"

    def __init__(self, session: Session, gem: int) -> None:
        self._gem = gem
        super().__init__(session)

    def _slots(self) -> list[Slot]:
        return [slot for slot in Slot if self.session.view.kit.setting_for(slot)]

    def rows(self) -> Sequence[Row]:
        every = super().rows()
        return [every[slot] for slot in self._slots()] or every

    def details(self, index: int, columns: int) -> list[Line]:
        return comparing.if_set(self.session.view, self._gem, self._slots()[index], columns)

    def choose(self, index: int) -> None:
        if self.session.play(commands.Wear(self._gem, self._slots()[index])):
            self.session.close()


class Pile(Menu):
    """Asks which object to pick up from the pile underfoot."""

    title = "Pick up which?"

    def rows(self) -> Sequence[Row]:
        # Only ten rows have a key of their own. The arrows and Enter reach the rest.
        pile = self.session.view.underfoot
        return [Row(str(position), (item,)) for position, item in enumerate(pile)]

    def choose(self, index: int) -> None:
        self.session.play(commands.PickUp(index))
        if not self.session.view.underfoot:
            self.session.close()


class Swap(Menu):
    """Asks what to leave, in exchange for an object underfoot: what is worn, or a stack."""

    def __init__(self, session: Session, position: int) -> None:
        self._position, self._item = position, session.view.underfoot[position]
        self._slot = session.view.kit.weakest_slot_for(self._item)
        super().__init__(session)
        self.title, self._current = f"Leave what, for {the(self._item.template)}?", 0

    def rows(self) -> Sequence[Row]:
        if self._slot is None:
            return super().rows()
        old, key = self.session.view.kit.worn[self._slot], self.session.keymap.key(Action.SWAP)
        return [
            Row(key, (old,) if old else (), "worn: " if old else "nothing: wear it"),
            *super().rows(),
        ]

    def hint(self) -> str:
        return _BROWSING

    def details(self, index: int, columns: int) -> list[Line]:
        if self._slot is None or index:
            return super().details(index, columns)
        return object_facts.details(self.session.view, (self._item,), columns, self._slot)

    def choose(self, index: int) -> None:
        place = index - (self._slot is not None)
        if self.session.play(commands.Swap(self._position, None if place < 0 else place)):
            self.session.close()


class SwapFor(Pile):
    """Asks which of several objects underfoot is wanted."""

    title = "Swap for which?"

    def choose(self, index: int) -> None:
        self.session.close()
        self.session.open(Swap(self.session, index))


MENUS: dict[Action | None, Callable[[Session], Mode]] = {
    Action.CARRY: Menu,
    Action.DESTROY: Destroy,
    Action.DROP: Drop,
    Action.EQUIPMENT: Equipment,
    Action.INSPECT: Inspect,
    Action.TAKE_OFF: TakeOff,
    Action.THROW: Throw,
    Action.USE: Use,
    Action.WEAR: Wear,
}
