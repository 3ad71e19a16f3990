"""The key that attacks: which foe it goes for, by which step, and when it holds back."""

from typing import NamedTuple

from opal.core import grid
from opal.core.grid import Cell
from opal.engine.commands import Move
from opal.engine.knowledge.travel import Stop, hindrance, step_to, step_to_safety, way_to
from opal.engine.knowledge.view import Sighting, View

MOST_FRUITLESS_STEPS = 8


class Approach(NamedTuple):
    """The next step or blow toward a foe, or the reason why there is none."""

    foe: Sighting
    step: Move | Stop
    obstacle: Cell | None = None  # Of the NPC or the tile that is in the way.


class _Chase(NamedTuple):
    nearest: int  # The least distance to the foe so far.
    fruitless: int  # Steps since then.


class Pursuit:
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
        steps = way_to(view._replace(doubtful=view.doubtful | spared), goal)
        if not steps:
            for cell in way_to(view, goal):
                if grid.has(spared, cell):
                    return Approach(foe, Stop.BLOCKED, cell)
            return Approach(foe, *hindrance(view, goal) or (Stop.NO_WAY, None))
        struck = view.struck_by(steps[0])
        if struck and grid.has(spared, struck[0].cell):
            return Approach(foe, Stop.BLOCKED, struck[0].cell)
        if _ends_on_mark(view, steps[0], is_blow=bool(struck)):
            return Approach(foe, Stop.MARKED)
        chase = self._chases_in(view).get(foe.id)
        if chase and chase.fruitless >= MOST_FRUITLESS_STEPS and not struck:
            return Approach(foe, Stop.OUTRUN)
        return Approach(foe, step_to(view, steps[0]))


def _ends_on_mark(view: View, cell: Cell, *, is_blow: bool) -> bool:
    """Says whether a move would leave the player under a blow that could be avoided."""
    if not grid.has(view.threatened, view.cell if is_blow else cell):
        return False
    return not grid.has(view.threatened, view.cell) or step_to_safety(view) is not None
