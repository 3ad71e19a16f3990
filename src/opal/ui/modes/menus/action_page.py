"""A page that describes something, and offers the keys of what can be done with it."""

from collections.abc import Callable, Mapping

from opal.terminal.frame import Line
from opal.terminal.keys import Key
from opal.ui.keymap import Action
from opal.ui.modes.pager import Pager
from opal.ui.session import Session

_VERBS = {
    Action.USE: "uses",
    Action.WEAR: "wears",
    Action.TAKE_OFF: "takes off",
    Action.THROW: "throws",
    Action.DROP: "drops",
    Action.PICK_UP: "takes",
    Action.DESCEND: "goes down",
    Action.ASCEND: "goes up",
    Action.CARRY: "pack",
}


class ActionPage(Pager):
    """A page on which the key of each of `deeds` goes back to the map, and does that."""

    def __init__(
        self,
        session: Session,
        title: str,
        write: Callable[[int], list[Line]],
        deeds: Mapping[Action, Callable[[], None]],
    ) -> None:
        super().__init__(session, title, write)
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
