"""The levels at which the bot can play. The gaps between them show how much decisions matter."""

from typing import NamedTuple


class Skill(NamedTuple):
    """What a player attends to, beyond exploring, hitting, wearing and healing."""

    uses_pack: bool  # Bows, wands, scrolls and throws; and it judges gear by all that it does.
    uses_place: bool  # Position, tiles, marked cells, sleepers, gems and wares.


SKILLS = {
    "reckless": Skill(uses_pack=False, uses_place=False),
    "plain": Skill(uses_pack=True, uses_place=False),
    "careful": Skill(uses_pack=True, uses_place=True),
}
DEFAULT_SKILL = "careful"
