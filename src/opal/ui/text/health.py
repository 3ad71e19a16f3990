"""The shares of HP at which the screens warn the player, and the bar that shows them."""

from opal.engine.knowledge.view import View
from opal.terminal.frame import DIM, Line, Style
from opal.ui.glyphs import ALARM, GOOD, WARNING

# Each is a percentage of maximum HP.
_WARNING_AT = 50
HOLD_BACK_AT = 33  # The key that attacks the nearest stops, unless config.toml says otherwise.
_ALARM_AT = 25


def is_down_to(percent: int, hp: int, max_hp: int) -> bool:
    """Says whether some HP are at or below a percentage of their maximum."""
    return 100 * hp <= percent * max_hp


def is_alarming(view: View) -> bool:
    """Says whether the player is alive, but has so few HP that the screen must say so."""
    return bool(view.hp) and is_down_to(_ALARM_AT, view.hp, view.max_hp)


def style(hp: int, max_hp: int) -> Style:
    """Returns the style in which an amount of HP is shown."""
    if is_down_to(_ALARM_AT, hp, max_hp):
        return ALARM
    return WARNING if is_down_to(_WARNING_AT, hp, max_hp) else GOOD


def bar(hp: int, max_hp: int, columns: int) -> Line:
    """Draws a bar that is never empty while there is life, nor full while there is a wound."""
    filled = min(-(-hp * columns // max_hp), columns - (hp < max_hp))
    return [("█" * filled, style(hp, max_hp)), ("·" * (columns - filled), DIM)]
