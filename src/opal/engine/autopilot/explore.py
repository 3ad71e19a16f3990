"""Auto-explore, which keeps clear of sleepers, shooters out of sight and useless objects."""

import copy
from collections.abc import Iterable

from opal.content.model.templates import ObjectTemplate
from opal.content.model.vocabulary import Ability, ObjectType
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.actions import Move
from opal.engine.autopilot.routes import StopReason, path_to, unexplored
from opal.engine.autopilot.travel import Walk
from opal.engine.effects import targeting
from opal.engine.knowledge.threats import harmful_effects, threatens
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.floor import Glimpse
from opal.engine.model.inventory import SLOTS_FOR
from opal.engine.model.item import Item
from opal.engine.model.stats import MAX_SIGHT
from opal.engine.rules.perception.noise import WAKING_DISTANCE

_ROLLED_STATS = ("attribute", "defence", "dodge", "hit", "soak", "speed")


class ExploreMemory:
    """The things that explore has learnt and decided on one floor, from one walk to the next."""

    def __init__(self) -> None:
        self.sleepers: dict[int, Sighting] = {}  # As last seen, by id.
        self.calm: set[int] = set()  # The ids of those that were calm when last seen.
        self.calm_cells = NOWHERE  # Where one has stood in the way, and may still.
        self._posted: dict[int, Sighting] = {}  # Shooters that stay put, as last seen, by id.
        self._ignored: set[int] = set()
        self._skipped = NOWHERE

    def note(self, view: View) -> None:
        """Remembers the sleepers and calm NPCs in a view, and forgets those that have woken."""
        shown = {npc.id for npc in view.npcs}
        self.calm = self.calm - shown | {npc.id for npc in view.npcs if npc.peaceful}
        self.calm_cells &= ~view.in_sight | grid.set_of(n.cell for n in view.npcs if n.peaceful)
        asleep = {npc.id: npc for npc in view.npcs if npc.asleep and not npc.ally}
        self.sleepers = _out_of_view(view, self.sleepers) | asleep

    def note_shooters(self, view: View) -> None:
        """Remembers the shooters in sight that stay put. Each sight of one earns a new warning."""
        posted = {npc.id: npc for npc in view.npcs_in_sight if _is_posted(view, npc)}
        self._posted = _out_of_view(view, self._posted) | posted
        self._ignored -= posted.keys()

    def copy(self) -> "ExploreMemory":
        """Returns a copy that learns apart from this one."""
        twin = copy.copy(self)
        twin._ignored = self._ignored.copy()
        return twin

    def ignore(self, npcs: Iterable[Sighting]) -> None:
        """Stops avoiding some NPCs, of which the player has been warned."""
        self._ignored.update(npc.id for npc in npcs)

    def skip_pile(self, cell: Cell) -> bool:
        """Has explore pass by a pile from now on, where it can. Says whether that is new."""
        is_news, self._skipped = not grid.has(self._skipped, cell), self._skipped | grid.only(cell)
        return is_news

    def skips(self, cell: Cell) -> bool:
        """Says whether explore passes by the pile in a cell."""
        return grid.has(self._skipped, cell)

    def danger_zones(self, view: View) -> list[tuple[Sighting, Cells]]:
        """Returns the cells to keep out of for each NPC, unless the player is in them already."""
        hidden = [npc for npc in view.npcs if not (npc.in_sight or npc.asleep)]
        zones = [(npc, _waking_zone(view, npc)) for npc in self.sleepers.values()]
        zones += [(npc, _line_of_fire(view, npc)) for npc in hidden if harmful_effects(view, npc)]
        zones += [(npc, _watched_zone(view, npc)) for npc in self._posted.values()]
        return [
            (npc, cells)
            for npc, cells in zones
            if not (npc.harmless or npc.id in self._ignored or grid.has(cells, view.cell))
        ]

    def unwanted(self, view: View) -> Cells:
        """Returns the piles not to be gone to."""
        piles = (cell for cell, pile in view.piles.items() if _is_useless(view, pile))
        return grid.set_of(piles) | self._skipped & grid.set_of(view.piles)


class Explore(Walk):
    """A walk to what is unseen or worth picking up, and lastly to what there was no room for."""

    starts_near_foes = False

    def __init__(self, memory: ExploreMemory | None = None) -> None:
        super().__init__()
        self._memory = memory or ExploreMemory()

    def advance(self, view: View) -> Move | StopReason:
        """Notes any shooter in sight, even if that stops the walk, and then goes on as any."""
        self._memory.note_shooters(view)
        return super().advance(view)

    def _ignored_npcs(self, view: View) -> set[int]:
        return self._memory.calm | self._memory.sleepers.keys()

    def _avoid_calm(self, cell: Cell) -> None:
        super()._avoid_calm(cell)
        self._memory.calm_cells |= grid.only(cell)

    def _next_cell(self, view: View, last: View | None) -> Cell | StopReason:
        memory = self._memory
        memory.note(view)
        self._calm_cells |= memory.calm_cells
        for cell in view.rivals:  # The player has been told of them with what is underfoot.
            memory.skip_pile(cell)
        found = _just_found(view, last) if last else ()
        if any(item.on_offer for item in found) and not memory.skips(view.cell):
            return StopReason.OFFERED
        if any(_is_worth_a_swap(view, item) for item in found):
            return StopReason.SWAP
        unwanted, zones = memory.unwanted(view), memory.danger_zones(view)
        goal_sets = unexplored(view) & ~unwanted, _left_behind(view) & ~unwanted
        risky = grid.union(cells for _, cells in zones)
        for goals in filter(None, goal_sets):
            for avoided in dict.fromkeys([risky | unwanted, risky]):
                if path := self._path(view, goals, avoided):
                    return self._unless_heavy(view, path[0])
        for cell in path_to(view, grid.union(goal_sets)) if risky else ():
            self.blockers = [npc for npc, cells in zones if grid.has(cells, cell)]
            if self.blockers:
                memory.ignore(self.blockers)
                return StopReason.WARY
        return self._obstacle_or(view, goal_sets[0], StopReason.EXPLORED)

    def _unless_heavy(self, view: View, cell: Cell) -> Cell | StopReason:
        pile = view.piles.get(cell)
        is_taken = pile and not pile.declined and () in view.kit.pack
        if pile and is_taken and view.stats.is_slowed_by(pile.top.weight.most):
            self.obstacle = cell
            return StopReason.HEAVY if self._memory.skip_pile(cell) else cell
        return cell


def _out_of_view(view: View, remembered: dict[int, Sighting]) -> dict[int, Sighting]:
    """Returns those of some NPCs, by id, of which a view tells nothing new."""
    shown = {npc.id for npc in view.npcs}
    return {
        id: npc
        for id, npc in remembered.items()
        if id not in shown and not grid.has(view.in_sight, npc.cell)
    }


def _is_posted(view: View, npc: Sighting) -> bool:
    """Says whether a foe strikes from afar, and either never moves or can't be got at."""
    if not (harmful_effects(view, npc) and threatens(view, npc)):
        return False
    if Ability.STILL in npc.stats.abilities:
        return True
    return view.moves.distance(view.cell, npc.cell) > 1 and not path_to(view, grid.only(npc.cell))


def _watched_zone(view: View, npc: Sighting) -> Cells:
    """Returns the cells in line with an NPC or, for a player in one, those that are nearer."""
    cells = sight.field_of_view(view.blocks_sight, npc.cell, MAX_SIGHT)
    if grid.has(cells, view.cell):
        cells &= grid.spread_by(grid.only(npc.cell), grid.distance(view.cell, npc.cell) - 1)
    return cells


def _waking_zone(view: View, npc: Sighting) -> Cells:
    if view.content.game.noise is None and not npc.stats.asleep:
        return grid.spread_by(grid.only(npc.cell), WAKING_DISTANCE)
    return view.waking_cells(npc)


def _line_of_fire(view: View, npc: Sighting) -> Cells:
    reach = max((targeting.range_of(e) for e in harmful_effects(view, npc) if e.aimed), default=0)
    return sight.field_of_view(view.blocks_sight, npc.cell, min(reach, MAX_SIGHT))


def _is_useless(view: View, pile: Glimpse) -> bool:
    """Says whether a pile is a ware that can't be paid for, or gear that is plainly worse."""
    if pile.count > 1 or pile.choice:
        return False
    if pile.price is not None:
        return pile.price > view.kit.gold
    return pile.top.type in SLOTS_FOR and not _is_better_gear(view, pile.top)


def _is_worth_a_swap(view: View, item: Item) -> bool:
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
    return view.content.is_key(new) or not all(old and _is_no_better(new, old) for old in worn)


def _is_no_better(new: ObjectTemplate, old: Item) -> bool:
    """Says whether gear can't beat what is worn. Special powers may, unless both have the same.

    So may a kind that is unknown, and any object with a PLUS.
    """
    if new.is_unknown or new.plus:
        return False
    if new is old.template:
        return True
    if new.has_special_powers or new.artifact or new.damage.mean > old.damage.mean:
        return False
    return all(getattr(new, name).mean <= getattr(old, name) for name in _ROLLED_STATS)


def _just_found(view: View, last: View) -> tuple[Item, ...]:
    """Returns what lies underfoot, unless the player had stood on it before."""
    pile = last.piles.get(view.cell)
    return () if view.cell == last.cell or (pile and pile.visited) else view.underfoot


def _left_behind(view: View) -> Cells:
    """Returns the objects that were stood on with a full pack, if there is room by now."""
    piles = view.piles.items() if () in view.kit.pack else ()
    cells = grid.set_of(cell for cell, pile in piles if pile.visited and not pile.declined)
    return cells & ~grid.only(view.cell)
