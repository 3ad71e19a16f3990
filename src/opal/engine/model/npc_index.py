"""What follows from who is on a floor, worked out when it is first asked for."""

from collections.abc import Mapping
from functools import cached_property

from opal.content.model.templates import ActorTemplate
from opal.content.model.vocabulary import PLAYER_SIDE
from opal.engine.model.actor import Actor, sides_are_hostile


class _Foes(dict[str, list[Actor]]):
    def __init__(self, npcs: Mapping[int, Actor]) -> None:
        self._npcs = npcs

    def __missing__(self, side: str) -> list[Actor]:
        foes = self[side] = [
            npc for npc in self._npcs.values() if sides_are_hostile(side, npc.side)
        ]
        return foes


class NpcIndex:
    """It holds until an NPC comes, goes, changes its side or template, or winds up an effect."""

    def __init__(self, npcs: Mapping[int, Actor]) -> None:
        self._npcs = npcs
        self.foes_of: Mapping[str, list[Actor]] = _Foes(npcs)  # By side.

    @cached_property
    def feuding(self) -> bool:
        """Whether some NPC has a foe other than the player."""
        sides = {npc.side for npc in self._npcs.values() if npc.side}
        return PLAYER_SIDE in sides or len(sides) > 1

    @cached_property
    def sleepers(self) -> list[Actor]:
        """Those who started asleep, of whom some may have woken since."""
        return [npc for npc in self._npcs.values() if npc.dormant]

    @cached_property
    def hidden(self) -> tuple[ActorTemplate, ...] | None:
        """The templates of all, unless one may give itself away from out of sight."""
        npcs = self._npcs.values()
        if any(npc.windups or npc.template.boss for npc in npcs):
            return None
        return tuple(npc.template for npc in npcs)
