"""Auto-fight: the foe that the attack key goes for, its next move, and when it holds back."""

from typing import NamedTuple

from opal.content.model.vocabulary import StrikePattern
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.engine.actions import Move
from opal.engine.autopilot.routes import StopReason, find_obstacle, move_to, move_to_safety, path_to
from opal.engine.knowledge.forecast import spreading_harm
from opal.engine.knowledge.view import Sighting, View

MAX_FRUITLESS_MOVES = 8


class Approach(NamedTuple):
    """The next move toward a foe or attack on it, or the reason why there is none."""

    foe: Sighting
    move: Move | StopReason
    obstacle: Cell | None = None  # Of the NPC or the tile that is in the way.


class _Chase(NamedTuple):
    nearest: int  # The least distance to the foe so far.
    fruitless: int  # Moves since then.


class AutoFight:
    """A series of presses of the attack key, which gives up on a foe that comes no nearer."""

    def __init__(self) -> None:
        self._chases: dict[int, _Chase] = {}  # By the foe's id.
        self._at: tuple[int, int] | None = None  # The floor and turn that the last move led to.

    def approach(self, view: View) -> Approach | None:
        """Picks the nearest foe that can be got at: one that is awake first, then the weaker."""
        foes = [npc for npc in view.npcs_in_sight if not npc.peaceful]
        foes = [npc for npc in foes if not npc.asleep] or foes
        foes.sort(key=lambda npc: (view.moves.distance(view.cell, npc.cell), npc.hp))
        refused = []
        for foe in foes:
            approach = self._approach_to(view, foe)
            if isinstance(approach.move, Move):
                return approach
            refused.append(approach)
        return next(iter(refused), None)

    def note(self, before: View, approach: Approach, after: View) -> None:
        """Counts a move that has been made."""
        foe, chases = approach.foe, self._chases_in(before)
        distance = before.moves.distance(before.cell, foe.cell)
        chase = chases.get(foe.id)
        if after.cell == before.cell:  # It was an attack, or the opening of a door.
            chases.pop(foe.id, None)
        elif chase is None or distance < chase.nearest:
            chases[foe.id] = _Chase(distance, 0)
        else:
            chases[foe.id] = chase._replace(fruitless=chase.fruitless + 1)
        self._chases, self._at = chases, (after.depth, after.turn)

    def _chases_in(self, view: View) -> dict[int, _Chase]:
        """Returns the chases under way. A turn that is spent on anything else ends them all."""
        return self._chases if (view.depth, view.turn) == self._at else {}

    def _approach_to(self, view: View, foe: Sighting) -> Approach:
        bystanders = grid.set_of(
            npc.cell
            for npc in view.npcs
            if not npc.ally and (npc.calm or (npc.asleep and not foe.asleep))
        )
        goal = grid.only(foe.cell)
        path = _path_to_reach(view, foe, bystanders) or path_to(view, goal, avoid=bystanders)
        if not path:
            for cell in path_to(view, goal):
                if grid.has(bystanders, cell):
                    return Approach(foe, StopReason.BLOCKED, cell)
            return Approach(foe, *find_obstacle(view, goal) or (StopReason.NO_WAY, None))
        attacked = view.attacked_by_move(path[0])
        if attacked and grid.has(bystanders, attacked[0].cell):
            return Approach(foe, StopReason.BLOCKED, attacked[0].cell)
        if _ends_on_mark(view, path[0], is_attack=bool(attacked)):
            return Approach(foe, StopReason.MARKED)
        if not attacked and grid.has(spreading_harm(view), path[0]):
            return Approach(foe, StopReason.SPREADING, path[0])
        chase = self._chases_in(view).get(foe.id)
        if chase and chase.fruitless >= MAX_FRUITLESS_MOVES and not attacked:
            return Approach(foe, StopReason.OUTRUN)
        return Approach(foe, move_to(view, path[0]))


def _path_to_reach(view: View, foe: Sighting, avoid: Cells) -> list[Cell]:
    """Returns a path for a weapon with REACH, that keeps clear of a foe which can't move."""
    beside = view.moves.around(foe.cell)
    if StrikePattern.REACH not in view.stats.strikes or foe.stats.can_move:
        return []
    clear = grid.neighbours_in(view.open & ~view.blocks_shot, foe.cell, view.moves.deltas)
    gaps = {2 * cell - foe.cell: cell for cell in clear}  # By the cell from which to strike.
    if view.cell in gaps:
        return [gaps[view.cell]] if view.attacked_by_move(gaps[view.cell]) else []
    stands = grid.set_of(gaps) & view.open
    return [] if grid.has(beside, view.cell) else path_to(view, stands, avoid=avoid | beside)


def _ends_on_mark(view: View, cell: Cell, *, is_attack: bool) -> bool:
    """Says whether a move would leave the player under a wind-up that could be avoided."""
    if not grid.has(view.threatened, view.cell if is_attack else cell):
        return False
    return not grid.has(view.threatened, view.cell) or move_to_safety(view) is not None
