"""The key that attacks: which foe it goes for, by which step, and when it holds back."""

from dataclasses import replace
from typing import NamedTuple

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions import Move
from opal.engine.knowledge.routes import StopReason, find_obstacle, move_to, move_to_safety, path_to
from opal.engine.knowledge.view import Sighting, View

MAX_FRUITLESS_MOVES = 8


class Approach(NamedTuple):
    """The next step or blow toward a foe, or the reason why there is none."""

    foe: Sighting
    step: Move | StopReason
    obstacle: Cell | None = None  # Of the NPC or the tile that is in the way.


class _Chase(NamedTuple):
    nearest: int  # The least distance to the foe so far.
    fruitless: int  # Steps since then.


class AutoFight:
    """A run of presses of the key. It gives up on a foe that comes no nearer."""

    def __init__(self) -> None:
        self._chases: dict[int, _Chase] = {}  # By the foe's id.
        self._at: tuple[int, int] | None = None  # The floor and turn that the last step led to.

    def approach(self, view: View) -> Approach | None:
        """Picks the nearest foe that can be got at: one that is awake first, then the weaker."""
        foes = [npc for npc in view.npcs_in_sight if not npc.peaceful]
        foes = [npc for npc in foes if not npc.asleep] or foes
        foes.sort(key=lambda npc: (grid.distance(view.cell, npc.cell), npc.hp))
        refused = []
        for foe in foes:
            approach = self._toward(view, foe)
            if isinstance(approach.step, Move):
                return approach
            refused.append(approach)
        return next(iter(refused), None)

    def note(self, before: View, approach: Approach, after: View) -> None:
        """Counts a step that has been taken."""
        foe, chases = approach.foe, self._chases_in(before)
        distance = grid.distance(before.cell, foe.cell)
        chase = chases.get(foe.id)
        if after.cell == before.cell:  # It was a blow, or the opening of a door.
            chases.pop(foe.id, None)
        elif chase is None or distance < chase.nearest:
            chases[foe.id] = _Chase(distance, 0)
        else:
            chases[foe.id] = chase._replace(fruitless=chase.fruitless + 1)
        self._chases, self._at = chases, (after.depth, after.turn)

    def _chases_in(self, view: View) -> dict[int, _Chase]:
        """Any turn that is spent on something else ends every chase."""
        return self._chases if (view.depth, view.turn) == self._at else {}

    def _toward(self, view: View, foe: Sighting) -> Approach:
        spared = grid.set_of(
            npc.cell
            for npc in view.npcs
            if not npc.ally and (npc.calm or (npc.asleep and not foe.asleep))
        )
        goal = grid.only(foe.cell)
        steps = path_to(replace(view, doubtful=view.doubtful | spared), goal)
        if not steps:
            for cell in path_to(view, goal):
                if grid.has(spared, cell):
                    return Approach(foe, StopReason.BLOCKED, cell)
            return Approach(foe, *find_obstacle(view, goal) or (StopReason.NO_WAY, None))
        struck = view.attacked_by_move(steps[0])
        if struck and grid.has(spared, struck[0].cell):
            return Approach(foe, StopReason.BLOCKED, struck[0].cell)
        if _ends_on_mark(view, steps[0], is_blow=bool(struck)):
            return Approach(foe, StopReason.MARKED)
        chase = self._chases_in(view).get(foe.id)
        if chase and chase.fruitless >= MAX_FRUITLESS_MOVES and not struck:
            return Approach(foe, StopReason.OUTRUN)
        return Approach(foe, move_to(view, steps[0]))


def _ends_on_mark(view: View, cell: Cell, *, is_blow: bool) -> bool:
    """Says whether a move would leave the player under a blow that could be avoided."""
    if not grid.has(view.threatened, view.cell if is_blow else cell):
        return False
    return not grid.has(view.threatened, view.cell) or move_to_safety(view) is not None
