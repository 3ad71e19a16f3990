"""The ten effects. Objects and NPCs draw on the same table."""

from collections.abc import Callable
from typing import NamedTuple

from opal.content.templates import Effect
from opal.core import grid, sight
from opal.core.dice import Dice
from opal.core.grid import Cell, Cells
from opal.engine.events import Affected, Flew
from opal.engine.model.actors import Actor, Npc, Status
from opal.engine.model.kit import BASE_SIGHT
from opal.engine.model.terrain import BORDER
from opal.engine.model.world import World, subject
from opal.engine.rules import combat, statuses

# For objects that give no strength or DAM of their own, and for NPCs.
USUAL_TURNS = {Effect.DETECT: 100, Effect.HASTE: 20, Effect.SLEEP: 10, Effect.SLOW: 20}
USUAL_DAMAGE = Dice(0, 4, 6)
USUAL_HEALING = 1 / 4  # Of maximum HP.

BURST_RADIUS = 2  # Of a BLAST or DIG that isn't aimed.
DIG_LENGTH = 12
_PLAYER_SLEEP, _PLAYER_WAKEFUL, _PLAYER_SLOW = 3, 15, 5
_ALARM_TURNS = 20
_FAR = 10


class Cast(NamedTuple):
    user: Actor
    effect: Effect
    strength: int = 0  # HP or turns; 0 for the usual.
    damage: Dice = USUAL_DAMAGE
    target: Cell | None = None  # Where a wand is pointed.

    @property
    def turns(self) -> int:
        return self.strength or USUAL_TURNS[self.effect]


def flight(world: World, start: Cell, target: Cell) -> list[Cell]:
    """The cells that a shot crosses, up to the first NPC or rock."""
    floor = world.floor
    cells: list[Cell] = []
    for cell in sight.line(floor.terrain.rock, start, target):
        cells.append(cell)
        if cell in floor.npc_at or floor.terrain.hardness[cell]:
            break
    return cells


def npcs_in_sight(world: World) -> list[Npc]:
    """The nearest first."""
    seen, here = world.sight, world.player.cell
    npcs = [npc for npc in world.floor.npcs.values() if grid.has(seen, npc.cell)]
    return sorted(npcs, key=lambda npc: grid.squared_distance(npc.cell, here))


def _project(world: World, cast: Cast, target: Cell) -> Cell:
    """Sends an effect toward a cell, and says where it lands."""
    cells = flight(world, cast.user.cell, target)
    world.tell(Flew(tuple(cells), cast.effect))
    return cells[-1]


def _victims(world: World, cast: Cast) -> list[Npc]:
    """Whom the player's effect falls on: the NPC in its way or, unaimed, all in sight."""
    if cast.target is None:
        return npcs_in_sight(world)
    npc = world.floor.npc_at.get(_project(world, cast, cast.target))
    return [npc] if npc else []


def neediest(world: World, healer: Npc) -> Npc:
    near = world.floor.terrain.seen_from(healer.cell, BASE_SIGHT)
    patients = (npc for npc in world.floor.npcs.values() if grid.has(near, npc.cell))
    return max(patients, key=lambda npc: npc.wounds / npc.max_hp)


def _heal(world: World, cast: Cast) -> None:
    patient = neediest(world, cast.user) if isinstance(cast.user, Npc) else cast.user
    combat.heal(world, patient, cast.strength or max(1, int(patient.max_hp * USUAL_HEALING)))


def _haste(world: World, cast: Cast) -> None:
    statuses.begin(world, cast.user, Status.HASTED, cast.turns)


def _detect(world: World, cast: Cast) -> None:
    statuses.begin(world, cast.user, Status.DETECTING, cast.turns)


def _map(world: World, cast: Cast) -> None:
    floor = world.floor
    world.tell(Affected(subject(cast.user), Effect.MAP))
    if isinstance(cast.user, Npc):
        for npc in floor.npcs.values():
            npc.trail = max(npc.trail, _ALARM_TURNS)
    else:
        floor.remember(floor.terrain.open)


def far_cell(world: World) -> Cell | None:
    """A random place, far if possible, from which the player could walk back."""
    options = world.floor.vacant(world.player.cell) & world.within_reach
    if lair := world.floor.terrain.lair:  # Anywhere else, every way on might be a guess.
        options &= lair.cells(world.floor.memory.caves)
    far = options & ~grid.around(grid.only(world.player.cell), _FAR)
    return grid.any_of(far or options, world.stream) if options else None


def beside_player(world: World) -> Cells:
    return grid.spread(grid.only(world.player.cell)) & world.floor.vacant(world.player.cell)


def wants_to_flee(npc: Npc) -> bool:
    return npc.wounds > npc.hp


def _teleport(world: World, cast: Cast) -> None:
    travellers = [cast.user] if cast.target is None else [*_victims(world, cast)]
    for actor in travellers:
        if actor is cast.user and isinstance(actor, Npc) and not wants_to_flee(actor):
            cell: Cell | None = grid.any_of(beside_player(world), world.stream)
        else:
            cell = far_cell(world)
        if cell is None:
            continue
        world.tell(Affected(subject(actor), Effect.TELEPORT))
        if isinstance(actor, Npc):
            world.floor.move(actor, cell)
        else:
            actor.cell = cell


def _bolt(world: World, cast: Cast) -> None:
    if isinstance(cast.user, Npc):
        _project(world, cast, world.player.cell)
        combat.attack_player(world, cast.user, Effect.BOLT)
        return
    target = npcs_in_sight(world)[0].cell if cast.target is None else cast.target
    if npc := world.floor.npc_at.get(_project(world, cast, target)):
        combat.wound_npc(world, npc, combat.roll_damage([cast.damage], world.stream))


def _blast(world: World, cast: Cast) -> None:
    """It can't be dodged, and it spares its user's own side."""
    floor = world.floor
    target = world.player.cell if isinstance(cast.user, Npc) else cast.target
    if target is None:
        area = floor.terrain.seen_from(cast.user.cell, BURST_RADIUS)
    else:
        area = grid.around(grid.only(_project(world, cast, target)) & grid.INTERIOR, 1)
    world.tell(Flew(tuple(grid.members(area & floor.terrain.open)), Effect.BLAST, burst=True))
    if isinstance(cast.user, Npc):
        combat.wound_player(world, cast.user, Effect.BLAST)
        return
    for npc in [npc for npc in floor.npcs.values() if grid.has(area, npc.cell)]:
        combat.wound_npc(world, npc, combat.roll_damage([cast.damage], world.stream))


def _dig(world: World, cast: Cast) -> None:
    """Aimed, it cuts a corridor. Otherwise it clears the rock round the player."""
    here = world.player.cell
    if cast.target is None:
        radius = 1 if isinstance(cast.user, Npc) else BURST_RADIUS
        cells = grid.members(grid.around(grid.only(here), radius))
    else:
        cells = sight.ray(here, cast.target, DIG_LENGTH)
    for cell in cells:
        world.floor.dig(cell, BORDER)
    world.tell(Flew(tuple(cells), Effect.DIG, burst=cast.target is None))
    world.tell(Affected(subject(cast.user), Effect.DIG))


def _sleep(world: World, cast: Cast) -> None:
    if isinstance(cast.user, Npc):
        _project(world, cast, world.player.cell)
        statuses.begin(world, world.player, Status.ASLEEP, _PLAYER_SLEEP)
        world.player.statuses[Status.WAKEFUL] = _PLAYER_WAKEFUL
        return
    for npc in _victims(world, cast):
        statuses.begin(world, npc, Status.ASLEEP, cast.turns)


def _slow(world: World, cast: Cast) -> None:
    if isinstance(cast.user, Npc):
        _project(world, cast, world.player.cell)
        statuses.begin(world, world.player, Status.SLOWED, _PLAYER_SLOW)
        return
    for npc in _victims(world, cast):
        statuses.begin(world, npc, Status.SLOWED, cast.turns)


class Rule(NamedTuple):
    apply: Callable[[World, Cast], None]
    aimed: bool = False  # On a wand.
    needs_victim: bool = False  # When it isn't aimed.


RULES = {
    Effect.BLAST: Rule(_blast, aimed=True),
    Effect.BOLT: Rule(_bolt, aimed=True, needs_victim=True),
    Effect.DETECT: Rule(_detect),
    Effect.DIG: Rule(_dig, aimed=True),
    Effect.HASTE: Rule(_haste),
    Effect.HEAL: Rule(_heal),
    Effect.MAP: Rule(_map),
    Effect.SLEEP: Rule(_sleep, aimed=True, needs_victim=True),
    Effect.SLOW: Rule(_slow, aimed=True, needs_victim=True),
    Effect.TELEPORT: Rule(_teleport, aimed=True),
}
