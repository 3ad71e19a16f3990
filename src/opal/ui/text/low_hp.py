"""Health bars, and the levels of HP at which the screens warn the player."""

from opal.engine.knowledge.view import View
from opal.terminal.frame import DIM, Line, Style
from opal.ui.glyphs import ALARM, GOOD, WARNING

# Each is a percentage of maximum HP.
_WARNING_AT = 50
HOLD_BACK_AT = 33  # Auto-attack stops, unless config.toml says otherwise.
_ALARM_AT = 25


def is_at_or_below(percent: int, hp: int, max_hp: int) -> bool:
    """Says whether some HP are at or below a percentage of their maximum."""
    return 100 * hp <= percent * max_hp


def is_critical(view: View) -> bool:
    """Says whether the player is alive, but has so few HP that the screen must say so."""
    return bool(view.hp) and is_at_or_below(_ALARM_AT, view.hp, view.max_hp)


def style(hp: int, max_hp: int) -> Style:
    """Returns the style in which an amount of HP is shown."""
    if is_at_or_below(_ALARM_AT, hp, max_hp):
        return ALARM
    return WARNING if is_at_or_below(_WARNING_AT, hp, max_hp) else GOOD


def bar(hp: int, max_hp: int, columns: int) -> Line:
    """Draws a health bar, which is empty only at 0 HP and full only at the maximum."""
    rounded_up = -(-hp * columns // max_hp)
    filled = min(rounded_up, columns - 1 if hp < max_hp else columns)
    return [("█" * filled, style(hp, max_hp)), ("·" * (columns - filled), DIM)]
