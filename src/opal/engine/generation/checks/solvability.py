"""Checks that a new floor can be finished.

From each arrival the player must reach all the stairs, any boss or prize, any tile that wins for a
prize, and every key that a lock there needs, with no harm, in whatever order locks are opened. That
counts on no lever, fire or digging. Any other way to win may be the end of a puzzle, so for that
every means in the pack counts. Neither counts on finding a hidden door.
"""

from collections.abc import Iterator

from opal.content.model import dependencies, quest
from opal.content.model.templates import NamedTemplate, NpcTemplate, ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import TILE_EVENTS_WITH_ACTOR, Ability, ObjectType, TriggerEvent
from opal.core.english import join_words, with_the
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.moves import Moves
from opal.core.geometry.pathfinding import reachable, route
from opal.engine.generation.checks.puzzle_reach import best_case_reach
from opal.engine.generation.draft import Draft, false_rock, passes_for_rock
from opal.engine.generation.features.door_keys import Locks, locks_on
from opal.engine.generation.floor_spec import AttemptError
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.model.map.tiles import tiles_at

MAX_LOCK_STATES = 2000  # Sets of opened locks that are searched from one arrival.


def check_solvable(draft: Draft) -> None:
    """Raises AttemptError, which names what can't be reached, unless the floor can be finished."""
    terrain, locks = draft.floor.terrain, locks_on(draft)
    names = _goal_names(draft, locks)
    goals = grid.set_of(names)
    for entrance in grid.members(draft.entrances):
        if not grid.has(draft.ground.walkable, entrance):
            raise AttemptError(_culprit(terrain, entrance), "the player arrives in harm's way")
        if (reach := _find_dead_end(draft, entrance, goals, locks)) is not None:
            cell = grid.first(goals & ~reach)
            raise _out_of_reach(terrain, cell, reach, f"{names[cell]} {_why(draft, cell, reach)}")
    _check_ways_to_win(draft)


def _why(draft: Draft, cell: Cell, reach: Cells) -> str:
    """Says what keeps the player from a cell."""
    unlockable, moves = draft.ground.unlockable, draft.world.moves
    if grid.has(reachable(reach, unlockable, moves), cell):
        return "could stay locked away"
    if grid.has(reachable(reach, unlockable | false_rock(draft.floor.terrain), moves), cell):
        return "can't be reached without finding what is HIDDEN"
    if grid.has(reachable(reach, unlockable), cell):
        return "can't be reached without a diagonal step"
    return "can't be reached unharmed"


def _goal_names(draft: Draft, locks: list[Locks]) -> dict[Cell, str]:
    """Names what the player must be able to walk to, by cell."""
    floor, terrain = draft.floor, draft.floor.terrain
    goals = dict.fromkeys(terrain.ups + terrain.downs, "the stairs")
    goals |= {npc.cell: npc.template.name for npc in floor.npcs.values() if npc.template.boss}
    for lock in locks:
        goals |= dict.fromkeys(lock.key_cells, with_the(lock.key.name))
    for template, cell in draft.entities():
        if isinstance(template, ObjectTemplate) and template.type is ObjectType.PRIZE:
            goals[cell] = with_the(template.name)
    for tile, cells in terrain.tiles.cells.items():
        if tile.wins_game and quest.prize_for(draft.world.content, tile):
            sides = draft.world.moves.spread(cells) & draft.ground.walkable
            goals[grid.first(sides or cells)] = with_the(tile.name)
    return goals


def _find_dead_end(draft: Draft, entrance: Cell, goals: Cells, locks: list[Locks]) -> Cells | None:
    """Returns all that is in reach after some order of opening locks that leaves a goal out."""
    ground, waiting, seen = draft.ground, [NOWHERE], {NOWHERE}
    moves = draft.world.moves
    while waiting:
        opened = waiting.pop()
        reach = reachable(grid.only(entrance), ground.walkable | opened & ground.unlockable, moves)
        if not goals & ~reach:
            continue
        if not (choices := _next_unlocks(locks, reach, opened, moves)):
            return reach
        unseen = [opened | choice for choice in choices if opened | choice not in seen]
        seen.update(unseen)
        waiting += unseen
        if len(seen) > MAX_LOCK_STATES:
            reason = "its locks can be opened in too many orders to prove them all"
            raise AttemptError(_culprit(draft.floor.terrain, grid.first(opened)), reason)
    return None


def _next_unlocks(locks: list[Locks], reach: Cells, opened: Cells, moves: Moves) -> list[Cells]:
    """Returns the sets of locks that could be opened next. With keys for all, any order does."""
    choices: list[Cells] = []
    for lock in locks:
        found = sum(grid.has(reach, cell) for cell in lock.key_cells)
        if not found or not (in_reach := lock.cells & moves.spread(reach) & ~opened):
            continue
        if found >= lock.keys_needed:
            return [in_reach]
        if found > grid.size(lock.cells & opened):
            choices += map(grid.only, grid.members(in_reach))
    return choices


def _check_ways_to_win(draft: Draft) -> None:
    """Raises AttemptError if a way to win is out of reach, whatever the player finds and does."""
    for entry, cells in _ways_to_win(draft):
        if isinstance(entry, TileTemplate) and passes_for_rock(entry):
            reason = f"{with_the(entry.name)} is a way to win, so it can't be solid and HIDDEN"
            raise AttemptError(_culprit(draft.floor.terrain, grid.first(cells)), reason)
    # By now all the arrivals are known to be joined, and each lock on the way to have its key.
    on_foot = draft.joined
    if puzzles := [(entry, cells) for entry, cells in _ways_to_win(draft) if not cells & on_foot]:
        reach, struck = best_case_reach(draft.world.content, draft.floor, draft.entrances)
        for entry, cells in puzzles:
            if not cells & _winnable_cells(draft, entry, reach, struck):
                reason = f"{with_the(entry.name)} can't be reached by any means in the pack"
                raise _out_of_reach(draft.floor.terrain, grid.first(cells), reach, reason)


def _ways_to_win(draft: Draft) -> Iterator[tuple[NamedTemplate, Cells]]:
    """Yields each such NPC, object and tile with its cells, unless more of it can be drawn."""
    scarce: dict[NamedTemplate, Cells] = {}
    for template, cell in draft.entities():
        if template.unique or not template.spawn_weight:
            scarce[template] = scarce.get(template, NOWHERE) | grid.only(cell)
    for entry, cells in (*scarce.items(), *draft.floor.terrain.tiles.cells.items()):
        if dependencies.is_way_to_win(draft.world.content, entry):
            yield entry, cells


def _winnable_cells(draft: Draft, entry: NamedTemplate, reach: Cells, struck: Cells) -> Cells:
    """Returns where a way to win may be, for a player who can walk to and strike some cells."""
    if not isinstance(entry, TileTemplate | NpcTemplate):
        return reach
    events = dependencies.winning_events(draft.world.content, entry)
    if TriggerEvent.TURN in events:  # It wins by itself.
        return grid.EVERYWHERE
    if isinstance(entry, TileTemplate):
        return draft.world.moves.spread(reach) if events <= TILE_EVENTS_WITH_ACTOR else struck
    if Ability.PASS in entry.abilities:
        return struck | reachable(reach, grid.INTERIOR & ~draft.floor.terrain.bedrock)
    return struck


def _out_of_reach(terrain: TerrainMap, cell: Cell, reach: Cells, reason: str) -> AttemptError:
    """Makes the error for a cell, naming the first tiles on the way to it from what is in reach."""
    path = route(cell, reach, terrain.open)
    if path and (tiles := tiles_at(terrain.tiles.cells, [cell, *path][-2])):
        reason += f", behind {join_words([tile.name for tile in tiles])}"
    return AttemptError(_culprit(terrain, cell, reach), reason)


def _culprit(terrain: TerrainMap, cell: Cell, reach: Cells = NOWHERE) -> str | None:
    """Names the vault that holds a cell, or else one at which the player is brought to a stop."""
    for touched in (grid.only(cell), grid.spread(reach) & ~reach & terrain.open, reach):
        for name, cells in terrain.vaults:
            if cells & touched:
                return name
    return None
