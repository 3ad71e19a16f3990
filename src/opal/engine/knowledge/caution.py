"""What exploring keeps clear of: sleepers, shooters, and objects that aren't worth their room."""

import copy
from collections.abc import Iterable

from opal.content.templates import ObjectTemplate
from opal.content.words import ObjectType
from opal.core import grid, sight
from opal.core.grid import NOWHERE, Cell, Cells
from opal.engine.knowledge.threats import harmful_effects
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.floor import Glimpse
from opal.engine.model.items import Item
from opal.engine.model.kit import SLOTS_FOR
from opal.engine.model.stats import FARTHEST_SIGHT
from opal.engine.rules.noise import WAKING_DISTANCE
from opal.engine.steps import aims

_ROLLED = ("attribute", "defence", "dodge", "hit", "speed")


class Caution:
    """What has been learnt and decided on one floor. It lasts from one walk to the next."""

    def __init__(self) -> None:
        self.sleepers: dict[int, Sighting] = {}  # As last seen, by id.
        self.calm: set[int] = set()  # The ids of those that were calm when last seen.
        self._dared: set[int] = set()
        self._spurned = NOWHERE

    def note(self, view: View) -> None:
        """Remembers the sleepers and calm NPCs in a view, and forgets those that have stirred."""
        shown = {npc.id for npc in view.npcs}
        self.calm = self.calm - shown | {npc.id for npc in view.npcs if npc.peaceful}
        self.sleepers = {
            id: npc
            for id, npc in self.sleepers.items()
            if id not in shown and not grid.has(view.in_sight, npc.cell)
        } | {npc.id: npc for npc in view.npcs if npc.asleep and not npc.ally}

    def copy(self) -> "Caution":
        """Returns one that knows the same now, and learns apart from this one."""
        twin = copy.copy(self)
        twin._dared = self._dared.copy()
        return twin

    def dare(self, npcs: Iterable[Sighting]) -> None:
        """Stops minding some NPCs, of which the player has been warned."""
        self._dared.update(npc.id for npc in npcs)

    def spurn(self, cell: Cell) -> bool:
        """Passes by a pile from now on, where it can. Says whether that is news."""
        is_news, self._spurned = not grid.has(self._spurned, cell), self._spurned | grid.only(cell)
        return is_news

    def zones(self, view: View) -> list[tuple[Sighting, Cells]]:
        """Returns the cells to keep out of for each NPC, unless the player is in them already."""
        hidden = [npc for npc in view.npcs if not (npc.in_sight or npc.asleep)]
        zones = [(npc, _waking(view, npc)) for npc in self.sleepers.values()]
        zones += [(npc, _line_of_fire(view, npc)) for npc in hidden if harmful_effects(view, npc)]
        return [
            (npc, cells)
            for npc, cells in zones
            if not (npc.harmless or npc.id in self._dared or grid.has(cells, view.cell))
        ]

    def unwanted(self, view: View) -> Cells:
        """Returns the piles not to be gone to."""
        piles = (cell for cell, pile in view.piles.items() if _is_no_use(view, pile))
        return grid.set_of(piles) | self._spurned & grid.set_of(view.piles)


def _waking(view: View, npc: Sighting) -> Cells:
    if view.content.game.noise is None and not npc.stats.asleep:
        return grid.around(grid.only(npc.cell), WAKING_DISTANCE)
    return view.waking(npc)


def _line_of_fire(view: View, npc: Sighting) -> Cells:
    reach = max((aims.range_of(e) for e in harmful_effects(view, npc) if e.aimed), default=0)
    return sight.field_of_view(view.blocks_sight, npc.cell, min(reach, FARTHEST_SIGHT))


def _is_no_use(view: View, pile: Glimpse) -> bool:
    """Says whether it is a ware that can't be paid for, or gear that is plainly worse."""
    if pile.count > 1 or pile.choice:
        return False
    if pile.price is not None:
        return pile.price > view.kit.gold
    return pile.top.type in SLOTS_FOR and not _is_better_gear(view, pile.top)


def is_worth_a_swap(view: View, item: Item) -> bool:
    """Says whether an object that there is no room for may be worth more than something carried."""
    if item.dropped or view.kit.has_room_for(item):
        return False
    if item.type in SLOTS_FOR:
        return _is_better_gear(view, item.template)
    if item.type in (ObjectType.BOOK, ObjectType.GEM) or view.content.is_key(item.template):
        return True
    return item.value > min(sum(each.value for each in stack) for stack in view.kit.pack)


def _is_better_gear(view: View, new: ObjectTemplate) -> bool:
    """Says whether something wearable may beat what is worn in its place, or opens a lock."""
    worn = [view.kit.worn[slot] for slot in SLOTS_FOR[new.type]]
    return view.content.is_key(new) or not all(old and _is_outdone(new, old) for old in worn)


def _is_outdone(new: ObjectTemplate, old: Item) -> bool:
    """Numbers don't tell all of what is special, so that is outdone only by its own like."""
    if new is old.template:
        return True
    if new.special or new.artifact or new.damage.mean > old.template.damage.mean:
        return False
    return all(getattr(new, name).mean <= getattr(old, name) for name in _ROLLED)
