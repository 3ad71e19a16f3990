"""The secrets of a lair: twenty caves, with pits and bats that only hints give away."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain

from opal.content.words import Ability
from opal.core import grid
from opal.core.deduction import Evidence
from opal.core.errors import require
from opal.core.grid import Cell, Cells, has, union
from opal.engine.events import Fell, Sensed, Snatched
from opal.engine.model.secrets import Dangers, Secrets
from opal.engine.model.terrain import Terrain
from opal.engine.model.world import Fall, World
from opal.engine.rules.moving import enter

CAVES = 20
HAZARDS = 2  # Of each kind.
_FALL = 8  # A fall costs this fraction of maximum HP.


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
    def drops(self) -> Cells:
        return self.cells(self.pits)

    @cached_property
    def guesswork(self) -> Cells:
        return union(self.caves) & ~self.cells(self.safe_tour())

    @property
    def sanctum(self) -> Cells:
        return self.caves[self.den]

    def dangers(self, entered: frozenset[int]) -> Dangers:
        """Works out what the hints in the caves entered so far prove about the others."""
        return _dangers(self, entered)

    def vetted(self, entered: frozenset[int]) -> Cells:
        """Returns the caves that the player has been in."""
        return self.cells(entered)

    def at_bottom(self) -> "Lair":
        """Returns the lair without its pits."""
        return replace(self, pits=())

    def meet(self, world: World, came_from: Cell | None) -> None:
        """Gives the hints of a cave that the player has just entered, or springs its hazard."""
        floor, player = world.floor, world.player
        if (cave := self.cave_at(player.cell)) is None:
            return
        # One who is moved twice at a stroke has not met the cell that they came from.
        is_met = cave in floor.memory.entered and not has(self.hazards, player.cell)
        if is_met and came_from and self.cave_at(came_from) == cave:
            return
        floor.memory.entered |= {cave}
        if cave in self.pits:
            if not player.stats.gait.clings:
                toll = min(player.hp - 1, max(1, player.max_hp // _FALL))
                world.tell(Fell(toll))
                floor.remember(self.caves[cave])
                world.fall = Fall(to_stairs=True, toll=toll)
        elif cave in self.roosts:
            if perches := world.vacant & self.cells(self.safe_tour()):
                enter(world, player, grid.any_of(perches, world.rng))
                world.tell(Snatched())
        else:
            near = self.cells(self.tunnels[cave])
            lurking = (npc.template for npc in floor.npcs.values() if has(near, npc.cell))
            smell = next((npc for npc in lurking if Ability.LAIR in npc.abilities), None)
            bats, draft = self.senses(cave, self.roosts), self.senses(cave, self.pits)
            if bats or draft or smell:
                world.tell(Sensed(bats, draft, smell))

    def audit(self, terrain: Terrain, entered: frozenset[int]) -> None:
        """Raises ValueError unless the caves fit the terrain, and those entered exist."""
        named = {*self.pits, *self.roosts, self.entrance, self.den, *chain(*self.tunnels)}
        sound = len(self.caves) == len(self.tunnels) == CAVES and named <= set(range(CAVES))
        hollow = union(self.caves)
        apart = sum(map(grid.size, self.caves)) == grid.size(hollow)
        require(sound and apart, "a lair is malformed")
        require(not hollow & ~terrain.open, "a cave is in rock")
        require(terrain.downs or not self.pits, "a pit leads nowhere")
        require(not terrain.stairs & self.hazards, "stairs are in a pit")
        require(entered <= set(range(CAVES)), "a cave that doesn't exist is remembered")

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


@lru_cache(maxsize=64)
def _dangers(lair: Lair, entered: frozenset[int]) -> Dangers:
    pits, roosts = Evidence[int](len(lair.pits)), Evidence[int](len(lair.roosts))
    for cave in entered:
        for evidence, hazards in ((pits, lair.pits), (roosts, lair.roosts)):
            evidence.note([cave], cave in hazards)
            if cave not in lair.pits + lair.roosts:
                evidence.note(lair.tunnels[cave], lair.senses(cave, hazards))
    doubtful = [c for c in range(CAVES) if not (pits.rules_out(c) and roosts.rules_out(c))]
    untried = set(range(CAVES)) - {*doubtful, *entered}
    return Dangers(lair.cells(pits.found), lair.cells(doubtful), lair.cells(untried))
