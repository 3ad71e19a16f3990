"""The bot's skill levels. The gaps between their win rates show how much decisions matter."""

from typing import NamedTuple


class Skill(NamedTuple):
    """The tactics that a bot has, beyond exploring, hitting, wearing and healing."""

    uses_items: bool  # Bows, wands, scrolls and throws; and it judges gear by all that it does.
    is_tactical: bool  # Position, tiles, marked cells, sleepers, allies, gems and wares.


SKILLS = {
    "reckless": Skill(uses_items=False, is_tactical=False),
    "plain": Skill(uses_items=True, is_tactical=False),
    "careful": Skill(uses_items=True, is_tactical=True),
}
DEFAULT_SKILL = "careful"
