"""Advice for a player who is blocked or in danger. A key is advised only if it would work."""

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions import Fire
from opal.engine.autopilot.routes import StopReason, move_to_safety
from opal.engine.knowledge.forecast import spreading_harm
from opal.engine.knowledge.friendly_fire import bystanders
from opal.engine.knowledge.threats import harmful_effects
from opal.engine.knowledge.view import View
from opal.engine.model.map.tiles import tiles_at
from opal.engine.name_forms import is_plural, the
from opal.ui.keymap import DIRECTIONS, Action, Keymap
from opal.ui.text import phrases


def obstacle_clause(view: View, stop: StopReason, cell: Cell) -> str:
    """Says what blocks the only route, and where. Only what the map shows is named."""
    if stop is StopReason.DOUBT:
        return "the way on may hold a pit or bats"
    where = f" ({phrases.bearing(view.cell, cell)})" if grid.distance(view.cell, cell) > 1 else ""
    shown = view.tiles_at(cell)
    if stop is StopReason.SPREADING:
        place = phrases.the_tiles(shown) if shown else "the cell"
        return f"harm is about to spread to {place} ahead"
    if stop is StopReason.LOCKED and (lock := next((tile for tile in shown if tile.needs), None)):
        advice = ". Walk into it to use your" if view.kit.find(lock.needs) else ", and you have no"
        verb, key = "are" if is_plural(lock.name) else "is", lock.needs.removeprefix("the ")
        return f"{the(lock)}{where} {verb} in the way{advice} {key}"
    if shown != tiles_at(view.remembered_tiles, cell):  # Gas is drawn only while it is in sight.
        return f"the way on{where} wasn't safe when you last saw it"
    if shown:
        return f"the way on is through {phrases.the_tiles(shown)}{where}"
    return f"the way on{where} would hurt you"


def _is_dangerous(view: View, cell: Cell) -> bool:
    """Says whether it would hurt to stay in a cell."""
    return grid.has(view.threatened | view.dangerous_cells | spreading_harm(view), cell)


def dodge_advice(view: View, keymap: Keymap) -> str:
    """Names the first move out of danger, if the player is in any and knows of one."""
    if not _is_dangerous(view, view.cell) or not (move := move_to_safety(view)):
        return ""
    action = next(action for action in DIRECTIONS if DIRECTIONS[action] is move.direction)
    how = "toward" if _is_dangerous(view, view.cell + move.direction.delta) else "to"
    return f"{keymap.key(action)} steps {move.direction.name.lower()}, {how} safety."


def rest_warning(view: View, keymap: Keymap) -> str:
    """Warns against resting on a mark or in tiles that hurt, if there is a way out."""
    in_danger = grid.has(view.dangerous_cells | view.threatened, view.cell)
    if not in_danger or not (dodge := dodge_advice(view, keymap)):
        return ""
    return f"It isn't safe to rest here. {dodge}"


def wait_for(view: View, keymap: Keymap, cell: Cell) -> str:
    """Says that what is in a cell will pass, if it will, and what to do meanwhile."""
    if not grid.has(view.passability.temporary & view.in_sight, cell):
        return ""
    return f"It will pass. {alternative(view, keymap)}".rstrip()


def _shot_advice(view: View, keymap: Keymap) -> str:
    """Advises a shot, if there is a foe to be shot at."""
    shots = (Fire(npc.cell) for npc in view.npcs_in_sight if not npc.peaceful)
    can_shoot = any(not view.refusal(shot) and not bystanders(view, shot) for shot in shots)
    return f"{keymap.key(Action.FIRE)} shoots." if can_shoot else ""


def alternative(view: View, keymap: Keymap, *, may_wait: bool = True) -> str:
    """Advises a dodge, a shot or else, where that is safe, waiting."""
    if _is_dangerous(view, view.cell):
        return dodge_advice(view, keymap)
    awake = (npc for npc in view.npcs_in_sight if not (npc.peaceful or npc.asleep))
    if any(harmful_effects(view, n) or view.moves.distance(view.cell, n.cell) == 1 for n in awake):
        may_wait = False
    wait = f"Press {keymap.key(Action.REST)} to wait." if may_wait else ""
    return _shot_advice(view, keymap) or wait
