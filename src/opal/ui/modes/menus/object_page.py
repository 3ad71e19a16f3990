"""The page of one object that the player has, from which it can be used, worn or dropped."""

from collections.abc import Callable, Mapping
from functools import partial

from opal.engine.model.item import Stack
from opal.terminal.keys import Key
from opal.ui.keymap import Action
from opal.ui.modes.pager import Pager
from opal.ui.session import Session
from opal.ui.text.describe import objects

_VERBS = {
    Action.USE: "uses",
    Action.WEAR: "wears",
    Action.TAKE_OFF: "takes off",
    Action.THROW: "throws",
    Action.DROP: "drops",
}


class ObjectPage(Pager):
    """Describes a stack. The key of each of `deeds` closes the page, and does that to it."""

    def __init__(
        self, session: Session, stack: Stack, deeds: Mapping[Action, Callable[[], None]]
    ) -> None:
        super().__init__(session, stack[0].name, partial(objects.details, session.view, stack))
        self._deeds = deeds
        hints = (f"{session.keymap.key(action)} {_VERBS[action]}" for action in deeds)
        self.hint = ", ".join([*hints, self.hint])

    def press(self, key: Key) -> None:
        action = self.session.keymap.action(key)
        if action and action in self._deeds:
            del self.session.modes[1:]
            self._deeds[action]()
        else:
            super().press(key)
