"""The proof that a new floor can be finished.

From each arrival the player must reach all the stairs, any boss or prize, any tile that wins for a
prize, and every key that a lock there needs, with no harm, in whatever order locks are opened. It
counts on no lever, fire or digging. Any other way to win may be the end of a puzzle, so for that
every means in the pack counts.
"""

from collections.abc import Iterator
from typing import NamedTuple

from opal.content.model import dependencies, quest
from opal.content.model.pack import Content
from opal.content.model.templates import EntityTemplate, NamedTemplate, NpcTemplate, TileTemplate
from opal.content.model.vocabulary import TILE_EVENTS_WITH_ACTOR, Ability, ObjectType, TriggerEvent
from opal.core.english import join_words, with_the
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.pathfinding import reachable, route
from opal.engine.generation.checks.puzzle_reach import utmost
from opal.engine.generation.features.keys import locks_on, lying
from opal.engine.generation.floor_spec import AttemptError
from opal.engine.generation.ground import Ground
from opal.engine.model.floor import Floor
from opal.engine.model.tiles import tiles_at

MAX_LOCK_STATES = 2000  # Sets of opened locks that are searched from one arrival.


class _Locks(NamedTuple):
    """The locks that need one kind of object."""

    cells: Cells
    keys: list[Cell]
    use_up: bool


def prove(content: Content, floor: Floor, entrances: Cells, ground: Ground) -> None:
    """Raises FlawError, which names what can't be reached, unless the floor can be finished."""
    needs = locks_on(content, floor)
    locks = [_Locks(c, lying(floor, key), key.type is ObjectType.KEY) for key, c in needs.items()]
    goals = dict.fromkeys(floor.terrain.ups + floor.terrain.downs, "the stairs")
    goals |= {npc.cell: npc.template.name for npc in floor.npcs.values() if npc.template.boss}
    for key, kind in zip(needs, locks, strict=True):
        goals |= dict.fromkeys(kind.keys, with_the(key.name))
    goals |= _errands(content, floor, ground)
    sought = grid.set_of(goals)
    for entrance in grid.members(entrances):
        if not grid.has(ground.way, entrance):
            raise AttemptError(
                _blamed(floor, entrance, NOWHERE), "the player arrives in harm's way"
            )
        if (stuck := _dead_end(floor, entrance, sought, locks, ground)) is not None:
            cell = grid.first(sought & ~stuck)
            behind_lock = grid.has(reachable(stuck, ground.way | ground.locks), cell)
            how = "could stay locked away" if behind_lock else "can't be reached unharmed"
            raise AttemptError(
                _blamed(floor, cell, stuck), f"{goals[cell]} {how}{_obstacle(floor, cell, stuck)}"
            )
    _prove_wins(content, floor, entrances, ground)


def _prove_wins(content: Content, floor: Floor, entrances: Cells, ground: Ground) -> None:
    """Raises FlawError if a way to win is out of reach, whatever the player finds and does."""
    if not (ways := [*_ways_to_win(content, floor)]):
        return
    # All the arrivals are joined, and each lock on the way has its key.
    walk = reachable(entrances, ground.way | ground.locks)
    if not (ways := [(entry, cells) for entry, cells in ways if not cells & walk]):
        return
    reach, struck = utmost(content, floor, entrances)
    for entry, cells in ways:
        if not cells & _served(content, floor, entry, reach, struck):
            cell = grid.first(cells)
            how = f"can't be reached by any means in the pack{_obstacle(floor, cell, reach)}"
            raise AttemptError(_blamed(floor, cell, reach), f"{with_the(entry.name)} {how}")


def _ways_to_win(content: Content, floor: Floor) -> Iterator[tuple[NamedTemplate, Cells]]:
    """Yields each such tile, NPC and object with its cells, unless more of it can be drawn."""
    placed: list[tuple[EntityTemplate, Cell]] = [(n.template, n.cell) for n in floor.npcs.values()]
    placed += [(item.template, cell) for cell, pile in floor.piles.items() for item in pile]
    scarce = {id(each): each for each, _ in placed if each.unique or not each.spawn_weight}
    for entry in scarce.values():
        if dependencies.is_way_to_win(content, entry):
            yield entry, grid.set_of(cell for each, cell in placed if each is entry)
    for tile, cells in floor.terrain.tiles.cells.items():
        if dependencies.is_way_to_win(content, tile):
            yield tile, cells


def _served(
    content: Content, floor: Floor, entry: NamedTemplate, reach: Cells, struck: Cells
) -> Cells:
    """Returns where a way to win may be, for a player who can walk to and strike some cells."""
    if not isinstance(entry, TileTemplate | NpcTemplate):
        return reach
    events = dependencies.winning_events(content, entry)
    if TriggerEvent.TURN in events:  # It wins by itself.
        return grid.EVERYWHERE
    if isinstance(entry, TileTemplate):
        return grid.spread(reach) if events <= TILE_EVENTS_WITH_ACTOR else struck
    if Ability.PASS in entry.abilities:
        return struck | reachable(reach, grid.INTERIOR & ~floor.terrain.bedrock)
    return struck


def _errands(content: Content, floor: Floor, ground: Ground) -> dict[Cell, str]:
    """Names each prize, and a cell from which one can be brought to the tile that needs it."""
    piles = ((cell, item.template) for cell, pile in floor.piles.items() for item in pile)
    goals = {cell: with_the(each.name) for cell, each in piles if each.type is ObjectType.PRIZE}
    for tile, cells in floor.terrain.tiles.cells.items():
        if tile.wins_game and quest.prize_for(content, tile):
            sides = grid.spread(cells) & ground.way
            goals |= dict.fromkeys(grid.members(sides or cells)[:1], with_the(tile.name))
    return goals


def _dead_end(
    floor: Floor, entrance: Cell, goals: Cells, locks: list[_Locks], ground: Ground
) -> Cells | None:
    """Returns all that is in reach after some order of opening locks that leaves a goal out."""
    waiting, seen = [NOWHERE], {NOWHERE}
    while waiting:
        opened = waiting.pop()
        reach = reachable(grid.only(entrance), ground.way | opened & ground.locks)
        if not goals & ~reach:
            continue
        if not (moves := _moves(locks, reach, opened)):
            return reach
        fresh = [after for move in moves if (after := opened | move) not in seen]
        seen.update(fresh)
        waiting += fresh
        if len(seen) > MAX_LOCK_STATES:
            vault = _blamed(floor, grid.first(opened), NOWHERE)
            raise AttemptError(
                vault, "its locks can be opened in too many orders to prove them all"
            )
    return None


def _moves(locks: list[_Locks], reach: Cells, opened: Cells) -> list[Cells]:
    """Returns the sets of locks that could be opened next. With keys for all, any order does."""
    moves: list[Cells] = []
    for cells, keys, use_up in locks:
        found = sum(grid.has(reach, key) for key in keys)
        if not found or not (at_hand := cells & grid.spread(reach) & ~opened):
            continue
        if not use_up or found >= grid.size(cells):
            return [at_hand]
        if found > grid.size(cells & opened):
            moves += map(grid.only, grid.members(at_hand))
    return moves


def _blamed(floor: Floor, cell: Cell, reach: Cells) -> str | None:
    """Names the vault that holds a cell, or else one at which the player is brought to a stop."""
    for touched in (grid.only(cell), grid.spread(reach) & ~reach & floor.terrain.open, reach):
        for name, cells in floor.terrain.vaults:
            if cells & touched:
                return name
    return None


def _obstacle(floor: Floor, cell: Cell, reach: Cells) -> str:
    """Names the tiles in the first step toward a cell from what is in reach, if there is a way."""
    steps = route(cell, reach, floor.terrain.open)
    tiles = tiles_at(floor.terrain.tiles.cells, [cell, *steps][-2]) if steps else []
    return f", behind {join_words([tile.name for tile in tiles])}" * bool(tiles)
