"""The bot's goal when there is nothing to fight: an exit, loot, unseen cells, stairs or a boss."""

from dataclasses import replace

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.engine.actions import Ascend, Command, Descend, Rest
from opal.engine.autopilot.routes import move_to, path_to, unexplored
from opal.engine.events import Reason, Refused
from opal.engine.knowledge import exits
from opal.engine.knowledge.forecast import move_risk
from opal.engine.knowledge.view import View
from opal.sim.bot.combat import EASY_FIGHT, is_needed_here, may_hold_prize
from opal.sim.bot.hidden import Searcher
from opal.sim.bot.navigation import Navigator
from opal.sim.bot.skills import Skill
from opal.sim.bot.tile_tactics import worth_bumping

_MAX_WAIT_TURNS = 25  # For harm that will pass.
_LEAVE_FLOOR_AFTER = 400  # Turns with nothing new seen.


class Explorer:
    """Explores each floor of one game, tries its tiles and locks, and heads for the win."""

    def __init__(self, skill: Skill, navigator: Navigator) -> None:
        self._skill, self._navigator = skill, navigator
        self._searcher = Searcher()
        self._rng = Rng("", "explorer")
        self._last_map: object = None  # All that was known of the floor on the last turn.
        self._boss_floors: set[int] = set()
        self._exits: list[tuple[int, TileTemplate]] = []  # Tiles that win, with their floors.
        self._has_seen_bottom = False
        self._waited = 0  # Turns since there was last a safe way on.
        self._bumped: dict[int, Cells] = {}  # By floor: the tiles that have been tried for loot.
        self._unreachable: object = None  # All that was known when no such tile was in reach.

    def choose(self, view: View, in_a_hurry: bool) -> Command | None:
        """Returns the next command, or None if there is nowhere left to go."""
        self._navigator.idle.update(view.known)
        if in_a_hurry and (command := self._hurry_on(view)):
            return command
        if command := self._explore(view):
            if not self._navigator.accepted_harm:
                self._waited = 0
            return command
        return self._force_a_way(replace(view, doubtful=view.pits)) or self._searcher.search(view)

    def _hurry_on(self, view: View) -> Command | None:
        """Picks up what has been seen and takes the stairs, unless the quest is on this floor."""
        if not view.downs or view.bosses or self._has_seen_bottom or may_hold_prize(view):
            return None
        finds = grid.set_of(cell for cell, pile in view.piles.items() if not pile.visited)
        return self._navigator.go_to(view, finds) or self._head_for_floor(view, view.depth + 1)

    def _force_a_way(self, view: View) -> Command | None:
        """With nothing safe left to try, waits for harm to pass, and then takes more risks."""
        tiles = view.passability
        self._waited += 1
        if tiles.temporary & view.in_sight and self._waited < _MAX_WAIT_TURNS:
            return Rest()
        for harm in (NOWHERE, tiles.harmful & ~tiles.barriers, tiles.harmful):
            self._navigator.accepted_harm = harm
            if command := self._explore(view):
                return command
        if not (tiles.temporary or view.bosses):
            return self._break_through(view)
        return (self._navigator.is_desperate and self._break_through(view)) or Rest()

    def _break_through(self, view: View) -> Command | None:
        """Bumps a tile that walls the player in, and at last from other sides too."""
        between = _walls_between(view)
        path = path_to(view, between, between, hopeful=False)
        if len(path) == 1 and self._navigator.is_desperate and self._rng.chance(1 / 2):
            ground = view.open & (~view.passability.avoided | view.passability.wadeable)
            if sides := view.moves.around(view.cell) & view.moves.spread(between) & ground:
                return move_to(view, grid.random_cell(sides, self._rng))
        return move_to(view, path[0]) if path else None

    def _explore(self, view: View) -> Command | None:
        known_map = view.known, len(view.piles), view.untried, view.doubtful, view.remembered_tiles
        has_news = known_map != self._last_map or view.npcs or view.bosses or view.underfoot
        self._last_map = known_map
        if not has_news and self._navigator.is_on_path(view):
            return self._navigator.follow_path(view)
        if view.bosses:
            self._boss_floors.add(view.depth)
        else:
            self._boss_floors.discard(view.depth)
        self._has_seen_bottom |= view.at_bottom

        if view.content.exits and (command := self._head_for_exit(view)):
            return command
        is_stuck = self._navigator.idle.turns > _LEAVE_FLOOR_AFTER
        gives_up = is_stuck and not self._has_seen_bottom and not is_needed_here(view)
        if gives_up and view.downs and (command := self._head_for_floor(view, view.depth + 1)):
            return command
        if self._skill.is_tactical and not is_stuck and (command := self._bump_for_loot(view)):
            return command
        if (unseen := unexplored(view)) and (command := self._navigator.go_to(view, unseen)):
            return command
        if (locks := _unlockable(view)) and (path := path_to(view, locks, locks)):
            return move_to(view, path[0])
        if not self._has_seen_bottom and not (view.bosses and is_needed_here(view)):
            return self._head_for_floor(view, view.depth + 1)
        if view.bosses:
            return self._navigator.go_to(view, grid.set_of(view.bosses))
        return self._head_for_floor(view, max(self._boss_floors)) if self._boss_floors else None

    def _head_for_floor(self, view: View, depth: int) -> Command | None:
        stairs, command = (view.downs, Descend()) if depth > view.depth else (view.ups, Ascend())
        if depth < view.depth and view.refusal(command) == Refused(Reason.ONE_WAY):
            return None
        return command if grid.has(stairs, view.cell) else self._navigator.go_to(view, stairs)

    def _head_for_exit(self, view: View) -> Command | None:
        """Heads for the nearest tile that wins, of those for which the bot has all it needs."""
        for tile in view.remembered_tiles:
            if tile.wins_game and (view.depth, tile) not in self._exits:
                self._exits.append((view.depth, tile))
        floors = [depth for depth, tile in self._exits if exits.is_unlocked(view, tile)]
        if not floors:  # The bot may have left the exit's floor without finding it.
            return self._head_for_floor(view, view.depth - 1) if exits.exit_is_above(view) else None
        if view.depth not in floors:
            return self._head_for_floor(view, min(floors, key=lambda each: abs(each - view.depth)))
        if adjacent := exits.known_exits(view) & view.moves.around(view.cell):
            return move_to(view, grid.first(adjacent))
        return self._navigator.go_to(view, exits.exit_approaches(view))

    def _bump_for_loot(self, view: View) -> Command | None:
        """Walks to each tile that may yield something, and bumps it once if that is safe."""
        if not view.remembered_tiles or view.stats.stops:
            return None
        bumped = self._bumped.get(view.depth, NOWHERE)
        wanted = worth_bumping(view) & ~bumped
        if not wanted or (wanted, view.remembered_tiles, view.open) == self._unreachable:
            return None
        if not (path := path_to(view, wanted, wanted, hopeful=False)):
            self._unreachable = wanted, view.remembered_tiles, view.open
            return None
        self._navigator.path.clear()
        move = move_to(view, path[0])
        if len(path) > 1:
            return move
        self._bumped[view.depth] = bumped | grid.only(path[0])
        return move if move_risk(view, move).hp < EASY_FIGHT * view.hp else None


def _walls_between(view: View) -> Cells:
    """Returns the tiles that wall the player off from known floor, and that a bump may shift."""
    clear = view.open & ~(view.passability.walls | view.passability.locks)
    inside = reachable(grid.only(view.cell), clear, view.moves)
    tiles = view.remembered_tiles.items()
    bumpable = grid.union(c for tile, c in tiles if TileTriggerEvent.BUMP in tile.triggers_by_event)
    touching_both = view.moves.spread(inside) & view.moves.spread(clear & ~inside)
    return bumpable & view.passability.walls & touching_both


def _unlockable(view: View) -> Cells:
    """Returns the locks to which the player has a key."""
    tiles = view.remembered_tiles.items()
    fitting = grid.union(cells for tile, cells in tiles if tile.needs and view.kit.find(tile.needs))
    return fitting & view.passability.locks
