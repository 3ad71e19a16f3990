"""The careful bot's ambushes: it walks to a tile whose bump would harm foes that stay put."""

from dataclasses import replace
from typing import NamedTuple

from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.engine.actions import Move
from opal.engine.autopilot.routes import move_to, path_to
from opal.engine.knowledge import forecast
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import PLAYER_ID, effects_of
from opal.sim.bot.tile_tactics import TRAP_TURNS, bumpable_walls

_MAX_REACH = 10  # Cells between a tile and the foes that it is tried on.
_MAX_WALK = 12
_TURNS_TO_WORK = 8  # For a fire to spread, or whatever else is slow.
_MIN_DAMAGE = 0.5  # As a share of the HP of the weakest foe.


class Ambush(NamedTuple):
    """A tile to bump, the cell from which to do it, and the HP that the foes would lose."""

    tile: Cell
    stand: Cell
    damage: int


class Ambusher:
    """Tries each tile in imagination once for each foe, and carries out what would work."""

    def __init__(self) -> None:
        self._tried: dict[int, Cells] = {}  # By NPC.
        self._plan: Ambush | None = None
        self._watched = grid.NOWHERE  # By the foes seen on the way, which may drop out of sight.
        self._kills_when_disturbed: int | None = None

    def choose(self, view: View) -> Move | None:
        """Returns the next move of an ambush, unless there is none or a foe may interfere."""
        foes = [npc for npc in view.npcs_in_sight if not npc.peaceful]
        if view.stats.stops or not all(map(_stays_put, foes)):
            if self._plan:
                self._plan, self._kills_when_disturbed = None, view.kills
        elif foes and not self._plan:
            if self._kills_when_disturbed not in (None, view.kills):  # It is worth another look.
                self._tried, self._kills_when_disturbed = {}, None
            self._plan, self._watched = self._best_ambush(view, foes), grid.NOWHERE
        if not (plan := self._plan):
            return None
        if view.cell == plan.stand:
            self._plan = None
            return move_to(view, plan.tile)
        self._watched |= _watched_cells(view, foes)
        if path := _quiet_path(view, self._watched, plan.stand):
            return move_to(view, path[0])
        self._plan = None
        return None

    def _best_ambush(self, view: View, foes: list[Sighting]) -> Ambush | None:
        walls, untried = grid.union(bumpable_walls(view).values()) & view.in_sight, grid.NOWHERE
        for npc in foes if walls else ():
            tried = self._tried.get(npc.id, grid.NOWHERE)
            untried |= walls & grid.spread_by(grid.only(npc.cell), _MAX_REACH) & ~tried
            self._tried[npc.id] = tried | walls
        return max(
            filter(None, (_ambush_at(view, foes, tile) for tile in grid.members(untried))),
            key=lambda plan: (plan.damage, -grid.distance(view.cell, plan.stand)),
            default=None,
        )


def _stays_put(npc: Sighting) -> bool:
    return npc.asleep or not (npc.stats.can_move or effects_of(npc))


def _watched_cells(view: View, foes: list[Sighting]) -> Cells:
    """Returns the cells that are beside a foe, or in which the player would wake one."""
    beside = grid.spread(grid.set_of(npc.cell for npc in foes))
    return beside | grid.union(view.waking_cells(npc) for npc in foes if npc.asleep)


def _quiet_path(view: View, watched: Cells, goal: Cell) -> list[Cell]:
    """Returns a short path that keeps out of the watched cells, if there is one."""
    path = path_to(view, grid.only(goal) & ~watched, avoid=watched, hopeful=False)
    return path if len(path) <= _MAX_WALK else []


def _ambush_at(view: View, foes: list[Sighting], tile: Cell) -> Ambush | None:
    """Returns the nearest bump of a tile that would harm the foes enough, and nobody else.

    A tile that rolls must be sent toward a foe. Any other does much the same from every side.
    """
    stands = grid.members(view.moves.around(tile) & view.open & ~view.passability.avoided)
    bumps = (each.sure_steps(TileTriggerEvent.BUMP) for each in view.tiles_at(tile))
    if rolls := any(step.verb == "ROLL" for steps in bumps for step in steps):
        cells = grid.set_of(npc.cell for npc in foes)
        stands = [s for s in stands if grid.has_any(cells, sight.ray(s, tile, _MAX_REACH + 1))]
    watched = _watched_cells(view, foes)
    for stand in sorted(stands, key=lambda cell: grid.distance(view.cell, cell)):
        if stand != view.cell and not _quiet_path(view, watched, stand):
            continue
        there = replace(view, cell=stand)
        bump = move_to(there, tile)
        damage = forecast.expected_damage(there, bump, _TURNS_TO_WORK)
        to_foes = sum(damage[npc.id] for npc in foes)
        is_enough = to_foes >= _MIN_DAMAGE * min(npc.hp for npc in foes)
        is_good = is_enough and all(damage[npc.id] <= 0 for npc in view.npcs if npc.peaceful)
        if is_good and forecast.expected_damage(there, bump, TRAP_TURNS)[PLAYER_ID] <= 0:
            return Ambush(tile, stand, to_foes)  # There is time to leave.
        if not (is_good or rolls):
            break
    return None
