"""The bot's walking: following a path, and getting past the NPCs that stand in it."""

import math

from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.engine.actions import Move
from opal.engine.autopilot.routes import move_to, path_to
from opal.engine.knowledge.combat_odds import combat_odds
from opal.engine.knowledge.view import Sighting, View

_MAX_BLOWS_TO_CLEAR = 50  # A harmless NPC that needs more is walked round.
_LURE_RADIUS = 12
# These four count turns with nothing new seen.
_LURE_EVERY = 40  # Spent in sight of obstacles.
_MAX_HOPEFUL = 100  # Spent in going back to see whether some harm has passed.
_REMEMBER_OBSTACLES_AFTER, _DESPERATE_AFTER = 150, 700


class StallCounter:
    """Counts the turns for which some measure of progress has stayed the same."""

    def __init__(self) -> None:
        self.turns = 0
        self._progress: object = None

    def update(self, progress: object, turns: int = 1) -> None:
        self.turns = self.turns + turns if progress == self._progress else 0
        self._progress = progress


class Navigator:
    """Walks toward goals, and keeps its path from turn to turn for as long as that will do."""

    def __init__(self) -> None:
        self.path: list[Cell] = []
        self.accepted_harm = NOWHERE  # Harmful cells that a path may cross.
        self.unseen_obstacles = NOWHERE
        self.idle = StallCounter()
        self._hindered, self._hoping = StallCounter(), StallCounter()
        self._planned_for = (0, 0)  # The floor, and how many piles were known on it.
        self._past_obstacles = self._setbacks = NOWHERE
        self._last_step: Cell | None = None
        self._lure_path: list[Cell] = []
        self._rng = Rng("", "bot")

    @property
    def is_desperate(self) -> bool:
        """Whether nothing new has been seen for so long that anything is worth a try."""
        return self.idle.turns > _DESPERATE_AFTER

    def is_on_path(self, view: View) -> bool:
        return bool(self.path) and view.moves.distance(view.cell, self.path[0]) == 1

    def follow_path(self, view: View) -> Move | None:
        self._last_step = self.path.pop(0) if self.path else None
        return None if self._last_step is None else move_to(view, self._last_step)

    def go_to(self, view: View, goals: Cells) -> Move | None:
        """Returns the next move toward the nearest goal, or None if there is no way."""
        in_the_way = (npc for npc in view.npcs if is_obstacle(view, npc) or is_proof(view, npc))
        obstacles = grid.set_of(npc.cell for npc in in_the_way) | self.unseen_obstacles
        if obstacles and (move := self._lure_away(view, obstacles)):
            return move
        # Two that are never in sight together would else send the bot to and fro between them.
        is_pacing = self.idle.turns > _REMEMBER_OBSTACLES_AFTER
        self._past_obstacles = self._past_obstacles | obstacles if is_pacing else NOWHERE
        self._setbacks = self._setbacks | self._new_setbacks(view) if self.is_desperate else NOWHERE
        obstacles = self._setbacks if self.is_desperate else obstacles | self._past_obstacles

        on_course = self.is_on_path(view) and grid.has(goals, self.path[-1])
        accepted, hopeful = NOWHERE, True
        if view.remembered_tiles:
            tiles = view.passability
            accepted = self.accepted_harm & ~(tiles.walls | tiles.locks)
            hopeful = self._hoping.turns < _MAX_HOPEFUL
            self._hoping.update(view.known, 1 if tiles.temporary else 0)
            on_course = on_course and not grid.has_any(tiles.avoided & ~accepted, self.path)
        if obstacles or not on_course or self._planned_for != (view.depth, len(view.piles)):
            self.path, self._planned_for = [], (view.depth, len(view.piles))
            if obstacles:
                clear = goals & ~obstacles
                self.path = path_to(view, clear, accepted, avoid=obstacles, hopeful=hopeful)
            if goals and not self.path:
                self.path = path_to(view, goals, accepted, hopeful=hopeful)
        return self.follow_path(view)

    def _new_setbacks(self, view: View) -> Cells:
        """Returns the cells of foes, which may be pushing back, and that of a step that failed."""
        cells = [npc.cell for npc in view.npcs_in_sight if not npc.peaceful]
        if self._last_step is not None and self._last_step != view.cell:
            cells.append(self._last_step)
        return grid.set_of(cells)

    def _lure_away(self, view: View, obstacles: Cells) -> Move | None:
        """Now and then walks off from obstacles that block the way, to draw them into a room."""
        here = grid.only(view.cell)
        free = view.open & ~(obstacles | view.doubtful | view.passability.avoided)
        if self._hindered.turns % _LURE_EVERY == _LURE_EVERY - 1:
            near = reachable(here, free & grid.spread_by(here, _LURE_RADIUS), view.moves)
            goal = grid.random_cell(near & view.rooms or here, self._rng)
            self._lure_path = path_to(view, grid.only(goal), avoid=view.open & ~free)
        self._hindered.update(view.known)
        cell = self._lure_path.pop(0) if self._lure_path else None
        if cell and grid.has(free, cell) and view.moves.distance(view.cell, cell) == 1:
            self.path.clear()
            return move_to(view, cell)
        self._lure_path.clear()
        return None


def is_obstacle(view: View, npc: Sighting) -> bool:
    """Says whether an NPC is best walked round: it is calm, or harmless and slow to kill."""
    if not npc.harmless or npc.ally or npc.template.boss:
        return False
    return npc.calm or (combat_odds(view, npc).player.mean_blows or math.inf) > _MAX_BLOWS_TO_CLEAR


def is_proof(view: View, npc: Sighting) -> bool:
    """Says whether an NPC is a foe that no blow of the player's can hurt."""
    return not npc.ally and view.stats.damage.most <= npc.stats.soak
