"""The lair, after Hunt the Wumpus: twenty caves, with pits and bats that hints give away."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from opal.content.model.vocabulary import Ability
from opal.core.deduction import HazardEvidence
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells, has, union
from opal.engine.events import Fell, Sensed, Snatched
from opal.engine.model.map.secrets import Dangers, Secrets
from opal.engine.model.world import Fall, World
from opal.engine.rules.movement import enter

CAVES = 20
HAZARDS = 2  # Of each kind.
_FALL_DIVISOR = 8  # A fall costs the maximum HP divided by this.


@dataclass(frozen=True)
class Lair(Secrets):
    """The caves, tunnels and hazards of a lair.

    Caves are named by their index. A pit or a roost fills its cave.
    """

    hinted = sparse = True
    darkness = 3

    caves: tuple[Cells, ...]
    tunnels: tuple[tuple[int, ...], ...]
    pits: tuple[int, ...]
    roosts: tuple[int, ...]
    entrance: int
    den: int

    def cells(self, caves: Iterable[int]) -> Cells:
        """Returns all the cells of some caves."""
        return union(self.caves[cave] for cave in caves)

    @cached_property
    def hazards(self) -> Cells:
        return self.cells(self.pits + self.roosts)

    @cached_property
    def pit_cells(self) -> Cells:
        return self.cells(self.pits)

    @cached_property
    def unprovable(self) -> Cells:
        return union(self.caves) & ~self.cells(self.safe_tour())

    @property
    def den_cells(self) -> Cells:
        return self.caves[self.den]

    def dangers(self, entered: frozenset[int]) -> Dangers:
        """Works out what the hints in the caves entered so far prove about the others."""
        if entered not in self._dangers:
            self._dangers[entered] = _deduce_dangers(self, entered)
        return self._dangers[entered]

    @cached_property
    def _dangers(self) -> dict[frozenset[int], Dangers]:
        return {}

    def explored_cells(self, entered: frozenset[int]) -> Cells:
        """Returns the caves that the player has been in."""
        return self.cells(entered)

    def at_bottom(self) -> "Lair":
        """Returns the lair without its pits."""
        return replace(self, pits=())

    def cave_at(self, cell: Cell) -> int | None:
        """Returns the cave that a cell is in, or None if it is in none."""
        return next((cave for cave, cells in enumerate(self.caves) if has(cells, cell)), None)

    def senses(self, cave: int, hazards: tuple[int, ...]) -> bool:
        """Says whether any of the hazards is one tunnel away from a cave."""
        return any(other in hazards for other in self.tunnels[cave])

    def safe_tour(self) -> list[int]:
        """Returns the caves that can be reached from the entrance with no guess, nearest first."""
        tour = [self.entrance]
        while True:
            doubtful = self.dangers(frozenset(tour)).doubtful
            beside = {other for cave in tour for other in self.tunnels[cave]} - set(tour)
            safe = [cave for cave in sorted(beside) if not self.caves[cave] & doubtful]
            if not safe:
                return tour
            tour += safe


def _deduce_dangers(lair: Lair, entered: frozenset[int]) -> Dangers:
    pits, roosts = HazardEvidence[int](len(lair.pits)), HazardEvidence[int](len(lair.roosts))
    for cave in entered:
        for evidence, hazards in ((pits, lair.pits), (roosts, lair.roosts)):
            evidence.note([cave], cave in hazards)
            if cave not in lair.pits + lair.roosts:
                evidence.note(lair.tunnels[cave], lair.senses(cave, hazards))
    doubtful = [c for c in range(CAVES) if not (pits.rules_out(c) and roosts.rules_out(c))]
    untried = set(range(CAVES)) - {*doubtful, *entered}
    return Dangers(lair.cells(pits.found), lair.cells(doubtful), lair.cells(untried))


def enter_cave(world: World, came_from: Cell | None) -> None:
    """Gives the hints of a cave that the player has just entered, or springs its hazard."""
    floor, player, lair = world.floor, world.player, world.floor.terrain.secrets
    if not isinstance(lair, Lair) or (cave := lair.cave_at(player.cell)) is None:
        return
    # A player who is moved twice at once has had no hints from the cell in between.
    is_known = cave in floor.memory.entered and not has(lair.hazards, player.cell)
    if is_known and came_from and lair.cave_at(came_from) == cave:
        return
    floor.memory.entered |= {cave}
    if cave in lair.pits:
        if not player.stats.mobility.clings:
            amount = min(player.hp - 1, max(1, player.max_hp // _FALL_DIVISOR))
            world.tell(Fell(amount))
            floor.remember(lair.caves[cave])
            world.fall = Fall(to_stairs=True, damage=amount)
    elif cave in lair.roosts:
        if perches := world.vacant & lair.cells(lair.safe_tour()):
            enter(world, player, grid.random_cell(perches, world.rng))
            world.tell(Snatched())
    else:
        near = lair.cells(lair.tunnels[cave])
        lurking = (npc.template for npc in floor.npcs.values() if has(near, npc.cell))
        smell = next((npc for npc in lurking if Ability.LAIR in npc.abilities), None)
        bats, draft = lair.senses(cave, lair.roosts), lair.senses(cave, lair.pits)
        if bats or draft or smell:
            world.tell(Sensed(bats, draft, smell))
