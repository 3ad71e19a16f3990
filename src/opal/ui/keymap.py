"""Key bindings. The help page and config.toml both read this table."""

from collections.abc import Mapping, Sequence
from enum import Enum
from string import ascii_lowercase, digits

from opal.content.model.pack import Content
from opal.core.geometry.grid import Direction
from opal.terminal import keys
from opal.terminal.keyboard_layouts import to_latin
from opal.terminal.keys import Key


class Action(Enum):
    """Something that a key can do, with a few words for the help screen, and its usual keys."""

    UP_LEFT = "up-left", "y", "7", keys.HOME
    UP = "up", "k", "8", keys.UP
    UP_RIGHT = "up-right", "u", "9", keys.PAGE_UP
    LEFT = "left", "h", "4", keys.LEFT
    RIGHT = "right", "l", "6", keys.RIGHT
    DOWN_LEFT = "down-left", "b", "1", keys.END
    DOWN = "down", "j", "2", keys.DOWN
    DOWN_RIGHT = "down-right", "n", "3", keys.PAGE_DOWN
    REST = "rest", ".", "5", keys.SPACE, keys.CENTRE
    RECOVER = "rest to heal", "Z"
    DESCEND = "stairs down", ">"
    ASCEND = "stairs up", "<"
    RUN = "run one way", "G"
    CLOSE = "close a door", "c"

    CARRY = "carry list", "i"
    EQUIPMENT = "equipment list", "e"
    WEAR = "wear", "w"
    FILL = "wear in a bare slot", "W"
    SWAP = "swap with the ground", "s"
    TAKE_OFF = "take off", "t"
    USE = "use: eat, drink, read", "a"
    FIRE = "fire ranged weapon", "r"
    THROW = "throw", "T"
    PICK_UP = "pick up", ","
    DROP = "drop", "d"
    DESTROY = "destroy", "x"
    INSPECT = "inspect an object", "I"

    EXPLORE = "explore", "o"
    TRAVEL = "travel to a place", "_"
    ATTACK = "attack the nearest", keys.TAB
    SKILLS = "your skills", *"zvpVX!@#$%^&*()"  # Each key is that of another skill.
    LOOK = "look at anything", "L"
    NPCS = "NPC list", "m"
    CHARACTER = "character sheet", "C"
    KNOWN = "kinds you know", "\\", "D"
    HISTORY = "message history", "P"
    HELP = "help", "?"
    SAVE = "save now", "S"
    QUIT = "quit", "q", "Q"
    FOG = "toggle fog", "f"
    TELEPORT = "teleport", "g"
    RELOAD = "reload the files", "R"
    CONSOLE = "take any step", ":"
    TRACE = "show the trace", "~"

    def __init__(self, summary: str, *usual_keys: Key) -> None:
        self.summary = summary
        self.usual_keys = usual_keys


DIRECTIONS = {
    Action.UP_LEFT: Direction.NORTHWEST,
    Action.UP: Direction.NORTH,
    Action.UP_RIGHT: Direction.NORTHEAST,
    Action.LEFT: Direction.WEST,
    Action.RIGHT: Direction.EAST,
    Action.DOWN_LEFT: Direction.SOUTHWEST,
    Action.DOWN: Direction.SOUTH,
    Action.DOWN_RIGHT: Direction.SOUTHEAST,
}
DEBUG_ACTIONS = (Action.FOG, Action.TELEPORT, Action.RELOAD, Action.CONSOLE, Action.TRACE)


class Keymap:
    """The keys that are bound to each action.

    An action in `rebound` has just the keys given there, which no other action keeps.
    """

    def __init__(self, rebound: Mapping[Action, Sequence[Key]] | None = None) -> None:
        rebound = rebound or {}
        self._actions = {key: action for action, bound in rebound.items() for key in bound}
        for action in Action:
            if action not in rebound:
                for key in action.usual_keys:
                    self._actions.setdefault(key, action)

    def action(self, key: Key) -> Action | None:
        """Returns the action that a key is bound to, if any."""
        return self._actions.get(key)

    def direction(self, key: Key) -> Direction | None:
        """Returns the direction in which a key moves, if it is a movement key."""
        action = self.action(key)
        return DIRECTIONS.get(action) if action else None

    def translate_key(self, key: Key) -> Key:
        """Returns the Latin key in the place of a foreign letter, unless that is bound itself."""
        return key if key in self._actions else to_latin(key)

    def closes(self, key: Key) -> bool:
        """Says whether a key closes whatever is open over the map."""
        return key == keys.ESCAPE or self.action(key) is Action.QUIT

    def keys(self, action: Action) -> list[Key]:
        """Returns all the keys that are bound to an action."""
        return [key for key, bound in self._actions.items() if bound is action]

    def key(self, action: Action) -> Key:
        """Returns the key to name in a hint about an action."""
        return next(iter(self.keys(action)), "(no key)")


def has_lettered_pack(content: Content) -> bool:
    """Says whether a game's pack has more places than there are digits."""
    return content.game.slots > len(digits)


def pack_keys(content: Content) -> list[Key]:
    """Returns the key that chooses each place in the pack."""
    return [*(ascii_lowercase if has_lettered_pack(content) else digits)[: content.game.slots]]
