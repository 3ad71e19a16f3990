"""The inventory menus: wear, use, throw, drop and the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase, digits

from opal.content.model.vocabulary import ObjectType
from opal.core.english import capitalize
from opal.engine import actions
from opal.engine.effects.item_effects import is_aimed, is_bomb, throw_effect, use_effect
from opal.engine.events import Reason, Refused
from opal.engine.model.inventory import SLOTS_FOR, Slot
from opal.terminal import keys
from opal.terminal.frame import Line
from opal.terminal.keys import Key
from opal.ui.keymap import Action, has_lettered_pack, pack_keys
from opal.ui.modes.menus.action_page import ActionPage
from opal.ui.modes.menus.object_menu import ObjectMenu, ObjectRow
from opal.ui.modes.prompts import ConfirmPrompt, fire_or_confirm
from opal.ui.modes.targeting import TargetMode, use_skill
from opal.ui.session import Session
from opal.ui.text.describe import gear_comparison, objects, skills
from opal.ui.text.phrases import subject, the_item
from opal.ui.text.wrap import wrap_each

_WORN_KEY = "-"  # For what is worn, in a swap, if every letter is a place in the pack.


class InventoryMenu(ObjectMenu):
    """Lists the pack, and inspects what is chosen, unless a subclass says otherwise."""

    title = "Carry list"
    when_empty = "Your pack is empty. Walk onto an object to pick it up."
    hints_at_other_menus = True
    page_actions: tuple[Action, ...] = Action.USE, Action.WEAR, Action.THROW, Action.DROP

    def rows(self) -> Sequence[ObjectRow]:
        view = self.session.view
        return [*map(ObjectRow, pack_keys(view.content), view.kit.pack)]

    @property
    def is_lettered(self) -> bool:
        """Whether the pack's places are letters, which leaves none for moving or other menus."""
        return has_lettered_pack(self.session.view.content)

    def listed(self) -> list[int]:
        """Leaves out the empty places of a lettered pack, which would fill the screen."""
        if not self.is_lettered:
            return super().listed()
        return [index for index, row in enumerate(self.rows()) if row.is_filled or row.caption]

    def play(self, command: actions.Command) -> None:
        """Plays a command. A lettered menu then closes, or the next step would choose again."""
        if self.session.play(command) and self.is_lettered:
            self.session.close()

    def hint(self) -> str:
        if self.is_lettered or not self.hints_at_other_menus:
            return super().hint()
        key = self.session.keymap.key
        offered = (Action.WEAR, Action.USE, Action.DROP)
        return ", ".join([*(f"{key(a)} {a.name.lower()}" for a in offered), "Esc closes"])

    def choose(self, index: int) -> None:
        """Opens the page of a stack, with a key for each thing that can be done with it."""
        session = self.session
        fitting = (each for each in self.page_actions if MENUS[each](session).accepts(index))
        deeds = {action: partial(_choose_from, session, action, index) for action in fitting}
        stack = self.rows()[index].stack
        details = partial(objects.details, session.view, stack)
        session.open(ActionPage(session, stack[0].name, details, deeds))

    def press_other(self, key: Key) -> None:
        """Switches to another menu, if this is the key that opens one."""
        other = MENUS.get(self.session.keymap.action(key))
        if other and not self.is_lettered:
            self.session.replace(other(self.session))
        elif key == keys.SPACE and self.is_lettered:  # In place of q, which is a place there.
            self.session.close()
        else:
            super().press_other(key)


class InspectMenu(InventoryMenu):
    """Asks which carried object to describe."""

    title = "Inspect which? ({keys})"


class WearMenu(InventoryMenu):
    """Asks which carried object to put on, or which gem to set."""

    title = "Wear which? ({keys})"
    ring_slot = Slot.LEFT_RING
    hints_at_other_menus = False

    def accepts(self, index: int) -> bool:
        return self.session.view.refusal(actions.Wear(index)) != Refused(Reason.NOT_WEARABLE)

    def hint(self) -> str:
        kit = self.session.view.kit
        spare = any(item.type is ObjectType.RING for item in kit.carried.values())
        if spare and all(kit.worn[slot] for slot in SLOTS_FOR[ObjectType.RING]):
            hand = objects.slot_name(self.ring_slot)
            return f"swaps the {hand}: Tab changes hand, {super().hint()}"
        return super().hint()

    def press(self, key: Key) -> None:
        if key == keys.TAB:
            is_left = self.ring_slot is Slot.LEFT_RING
            self.ring_slot = Slot.RIGHT_RING if is_left else Slot.LEFT_RING
        else:
            super().press(key)

    def choose(self, index: int) -> None:
        session, kit = self.session, self.session.view.kit
        if kit.carried[index].type is ObjectType.GEM and kit.gem_slot_for():
            session.open(SetGemMenu(session, index))
        else:
            self.play(actions.Wear(index, self.ring_slot))


class DropMenu(InventoryMenu):
    """Asks which stack to drop."""

    title = "Drop which? ({keys})"

    def choose(self, index: int) -> None:
        self.play(actions.Drop(index))


class DestroyMenu(InventoryMenu):
    """Asks which stack to destroy."""

    title = "Destroy which? ({keys})"

    def choose(self, index: int) -> None:
        session, command = self.session, actions.Destroy(index)
        item = session.view.kit.carried[index]
        if item.template.artifact or item.gems:
            why = "is the only one there is" if item.template.artifact else "holds a gem"
            warning = f"{subject(item.template)} {why}."
            session.open(ConfirmPrompt(session, command, warning, "destroys it, Esc keeps it"))
        else:
            self.play(command)


class UseMenu(InventoryMenu):
    """Asks which carried object or skill to use, and then for a target if it needs one."""

    title = "Use which? ({keys})"

    def rows(self) -> Sequence[ObjectRow]:
        """Lists the skills after the pack. One whose own key is a place's gets a digit here."""
        view, rows = self.session.view, [*super().rows()]
        own_keys, places = skills.skill_keys(view, self.session.keymap), pack_keys(view.content)
        spare = (digit for digit in digits[1:] if digit not in places)
        for name in view.skills:
            key = own_keys.get(name, "")
            rows.append(ObjectRow(next(spare, "") if key in places else key, (), skill=name))
        return rows

    def listed(self) -> list[int]:
        """Leaves out the empty places, if there are skills to come after them."""
        if not self.session.view.skills:
            return super().listed()
        return [index for index, row in enumerate(self.rows()) if row.is_filled]

    def accepts(self, index: int) -> bool:
        if skill := self.rows()[index].skill:
            return skills.is_ready(self.session.view, skill)
        return self.session.view.refusal(actions.Use(index)) != Refused(Reason.NOT_USABLE)

    def choose(self, index: int) -> None:
        session, content = self.session, self.session.view.content
        if skill := self.rows()[index].skill:
            session.close()
            use_skill(session, skill)
            return
        template = session.view.kit.carried[index].template
        if is_bomb(content, template) and not template.aimed:
            _aim_throw(session, index, Action.USE)
        elif is_aimed(content, template):
            effect = use_effect(content, template)
            session.replace(TargetMode(session, Action.USE, partial(actions.Use, index), effect))
        else:
            fire_or_confirm(session, actions.Use(index))


class ThrowMenu(InventoryMenu):
    """Asks which carried object to throw, and then where."""

    title = "Throw which? ({keys})"
    hints_at_other_menus = False

    def choose(self, index: int) -> None:
        _aim_throw(self.session, index, Action.THROW)


def _aim_throw(session: Session, index: int, opener: Action) -> None:
    effect = throw_effect(session.view.content, session.view.kit.carried[index].template)
    session.replace(TargetMode(session, opener, partial(actions.Throw, index), effect))


class EquipmentMenu(InventoryMenu):
    """Lists what is worn, slot by slot."""

    title = "Equipment list"
    when_empty = "You are wearing nothing."
    page_actions = (Action.TAKE_OFF,)
    hints_at_other_menus = False

    def rows(self) -> Sequence[ObjectRow]:
        stacks = [(item,) if item else () for item in self.session.view.kit.worn]
        captions = [f"{objects.slot_name(slot):11}" for slot in Slot]
        return [*map(ObjectRow, ascii_lowercase, stacks, captions)]


class TakeOffMenu(EquipmentMenu):
    """Asks which worn object to take off."""

    title = "Take off which? (a-l)"

    def choose(self, index: int) -> None:
        self.play(actions.TakeOff(Slot(index)))


class SetGemMenu(EquipmentMenu):
    """Asks which worn object is to take a gem."""

    title = "Set it in which? It never comes out"

    def __init__(self, session: Session, gem: int) -> None:
        self._gem = gem
        super().__init__(session)

    def _slots(self) -> list[Slot]:
        return [slot for slot in Slot if self.session.view.kit.gem_slot_for(slot)]

    def rows(self) -> Sequence[ObjectRow]:
        every = super().rows()
        return [every[slot] for slot in self._slots()] or every

    def details(self, index: int, columns: int) -> list[Line]:
        view = self.session.view
        gem = view.kit.carried[self._gem]
        words = objects.summary(view.content, gem)
        about = [f"{capitalize(the_item(gem))}: {words}."] if words else []
        about.append("It works the same in any of these, while you wear that one.")
        changes = gear_comparison.if_set(view, self._gem, self._slots()[index], columns)
        return [*wrap_each(about, columns), *changes]

    def choose(self, index: int) -> None:
        if self.session.play(actions.Wear(self._gem, self._slots()[index])):
            self.session.close()


class PickUpMenu(InventoryMenu):
    """Asks which object to pick up from the pile underfoot."""

    title = "Pick up which?"

    def rows(self) -> Sequence[ObjectRow]:
        # Only ten rows have a key of their own. The arrows and Enter reach the rest.
        pile = self.session.view.underfoot
        return [ObjectRow(str(position), (item,)) for position, item in enumerate(pile)]

    def choose(self, index: int) -> None:
        self.session.play(actions.PickUp(index))
        if not self.session.view.underfoot:
            self.session.close()

    def press_other(self, key: Key) -> None:
        """Lets the player walk away from the rest of the pile."""
        if self.session.keymap.direction(key):
            self.session.close()
            self.session.modes[-1].press(key)
        else:
            super().press_other(key)


class SwapMenu(InventoryMenu):
    """Asks what to leave, in exchange for an object underfoot: what is worn, or a stack."""

    hints_at_other_menus = refuses_empty_rows = False

    def __init__(self, session: Session, position: int) -> None:
        self._position, self._item = position, session.view.underfoot[position]
        self._slot = session.view.kit.weakest_slot_for(self._item)
        super().__init__(session)
        self.title, self.current = f"Leave what, for {the_item(self._item)}?", 0

    def rows(self) -> Sequence[ObjectRow]:
        if self._slot is None:
            return super().rows()
        old, key = self.session.view.kit.worn[self._slot], self.session.keymap.key(Action.SWAP)
        key = _WORN_KEY if self.is_lettered else key
        row = ObjectRow(key, (old,), "worn: ") if old else ObjectRow(key, (), "nothing: wear it")
        return [row, *super().rows()]

    def details(self, index: int, columns: int) -> list[Line]:
        if self._slot is None or index:
            return super().details(index, columns)
        return objects.details(self.session.view, (self._item,), columns, self._slot)

    def choose(self, index: int) -> None:
        place = index if self._slot is None else index - 1  # The first row is what is worn.
        if self.session.play(actions.Swap(self._position, None if place < 0 else place)):
            self.session.close()


class SwapForMenu(PickUpMenu):
    """Asks which of several objects underfoot is wanted."""

    title = "Swap for which?"

    def choose(self, index: int) -> None:
        self.session.replace(SwapMenu(self.session, index))


def _choose_from(session: Session, action: Action, index: int) -> None:
    """Chooses one row of an action's menu, and leaves open only what that goes on to ask."""
    session.open(menu := MENUS[action](session))
    menu.choose(index)
    if menu in session.modes:
        session.modes.remove(menu)


MENUS: dict[Action | None, Callable[[Session], InventoryMenu]] = {
    Action.CARRY: InventoryMenu,
    Action.DESTROY: DestroyMenu,
    Action.DROP: DropMenu,
    Action.EQUIPMENT: EquipmentMenu,
    Action.INSPECT: InspectMenu,
    Action.TAKE_OFF: TakeOffMenu,
    Action.THROW: ThrowMenu,
    Action.USE: UseMenu,
    Action.WEAR: WearMenu,
}
