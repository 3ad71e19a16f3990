"""Messages for refused commands."""

from opal.content.model.pack import Content
from opal.content.model.templates import TileTemplate
from opal.core.english import capitalize
from opal.engine.events import Reason
from opal.engine.knowledge.view import View
from opal.engine.name_forms import a_or_an, is_plural, the
from opal.ui.keymap import Action, Keymap
from opal.ui.text.describe.game_rules import until_prize
from opal.ui.text.messages import advice

# In braces: an action, for its key; the tile at fault; a verb to agree with it; what it needs;
# or the prize that opens the way up.
_REFUSALS = {
    Reason.GAME_OVER: "The game is over.",
    Reason.ROCK: "Solid rock is in the way.",
    Reason.OCCUPIED: "There is no room there.",
    Reason.NO_STAIRS_DOWN: "You know of no stairs down from here.",
    Reason.NO_STAIRS_UP: "You know of no stairs up from here.",
    Reason.BOTTOM: "This is the deepest floor: there is no way down.",
    Reason.NO_WAY_OUT: "The shaft above has fallen in: there is no way out.",
    Reason.EMPTY_SLOT: "That slot is empty.",
    Reason.NOT_WEARABLE: "That can't be worn. Press {USE} to use things.",
    Reason.NOT_USABLE: "That can't be used. Press {WEAR} to wear things, or {THROW} to throw them.",
    Reason.PACK_FULL: "Your pack is full.",
    Reason.WOULD_KILL: "With your wounds, that change would kill you.",
    Reason.NOTHING_HERE: "There is nothing here to pick up.",
    Reason.NO_RANGED_WEAPON: "You have no ranged weapon equipped.",
    Reason.NO_AMMUNITION: "You have no ammunition that your weapon fires.",
    Reason.NO_TARGET: "Aim away from yourself.",
    Reason.OUT_OF_RANGE: "That is out of range.",
    Reason.NOBODY_IN_SIGHT: "There is no NPC in sight.",
    Reason.UNHURT: "You are not hurt, so you keep it for later.",
    Reason.STOPPED: "You can't do that just now.",
    Reason.NOT_READY: "Its effect is not ready again yet.",
    Reason.NO_SETTING: "A gem needs something worn that has room for it.",
    Reason.BLOCKED: "{Tile} {is} in the way.",
    Reason.LOCKED: "{Tile} {needs} {key}.",
    Reason.NOTHING_TO_CLOSE: "There is nothing beside you to close.",
    Reason.IN_THE_WAY: "Something is in the way of {tile}.",
    Reason.TOO_DEAR: "You have too little gold for that.",
    Reason.NEEDED: "You may need that to get through a lock, though you can drop it.",
    Reason.CURSED: "You can't take off what is cursed.",
    Reason.CANNOT_PAY: "You can't pay its cost.",
    Reason.UNKNOWN_SKILL: "You have no such skill.",
    Reason.MUST_CHOOSE: "You must make your choice first.",
    Reason.NO_SUCH_CHOICE: "There is no such choice to make.",
    Reason.ONE_WAY: "There is no going back up{until}.",
    Reason.DIAGONAL: "There are no diagonal steps or blows in this game.",
}


def refusal_text(
    reason: Reason, content: Content, keymap: Keymap, tile: TileTemplate | None = None
) -> str:
    """Returns the message that says why a command is impossible."""
    words = {action.name: keymap.key(action) for action in Action}
    words["tile"] = the(tile) if tile else "the door"
    words["Tile"] = capitalize(words["tile"])
    words["is"], words["needs"] = ("are", "need") if is_plural(words["tile"]) else ("is", "needs")
    needs = tile.needs if tile and tile.needs else "key"
    words["key"] = a_or_an(content.obj.find(needs) or needs)
    words["until"] = until_prize(content)
    return _REFUSALS[reason].format_map(words)


def remedy(reason: Reason, view: View, keymap: Keymap) -> str:
    """Returns what a player who is on the map can do about a refusal, if anything."""
    if reason is Reason.PACK_FULL:
        return f"Press {keymap.key(Action.DROP)} to drop something."
    if reason is Reason.STOPPED:
        instead = advice.alternative(view, keymap)
        return f"{keymap.key(Action.CHARACTER)} says why. {instead}".strip()
    return ""
