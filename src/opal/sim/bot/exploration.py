"""Where the bot goes when there is nothing to fight."""

from dataclasses import replace

from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.engine.actions import Ascend, Command, Descend, Rest
from opal.engine.knowledge import exits
from opal.engine.knowledge.forecast import move_risk
from opal.engine.knowledge.routes import move_to, path_to, unexplored
from opal.engine.knowledge.view import View
from opal.sim.bot import tile_tactics
from opal.sim.bot.combat import EASY_FIGHT, is_obstacle
from opal.sim.bot.exit import Homing
from opal.sim.bot.skills import Skill

_STROLL_EVERY = 40  # Steps beside obstacles, with nothing new seen.
_LONGEST_WAIT = 25  # Turns, for harm that will pass.
_MOST_FRUITLESS = 100  # Steps to see whether it has.
_PACING, _WEARY, _DESPERATE = 150, 400, 700  # Steps with nothing new seen.


class Roamer:
    """Explores each floor of one game, works its tiles and locks, and makes for the win."""

    def __init__(self, skill: Skill) -> None:
        self.dared = NOWHERE  # Harm that it has resolved to cross.
        self._skill = skill
        self._plan: list[Cell] = []
        self._plan_made = (0, 0)  # The floor, and how many piles were known on it.
        self._survey: object = None  # What was known at the last step.
        self._boss_floors: set[int] = set()
        self._seen_bottom = False
        self._hindered = (NOWHERE, 0)  # What was known of the floor; steps since by obstacles.
        self._detour: list[Cell] = []
        self._waited = 0  # Turns since it last had a safe way on.
        self._fruitless = (NOWHERE, 0)  # What was known of the floor; steps since, with harm about.
        self._worked: dict[int, Cells] = {}  # By floor: the tiles that it has tried for gain.
        self._out_of_reach: object = None  # What was known when no such tile could be come to.
        self._idle = (NOWHERE, 0)  # What was known of the floor; steps since.
        self._met = NOWHERE  # Where obstacles have stood while it paced.
        self._homing = Homing()
        self._whims = Rng("", "bot")

    def interrupt(self) -> None:
        """Forgets the walk that it was on."""
        self._plan.clear()

    def choose(self, view: View) -> Command | None:
        """Returns the next step, or None if there is nowhere left to go."""
        known, steps = self._idle
        self._idle = view.known, steps + 1 if known == view.known else 0
        if command := self._roam(view):
            self._waited = self._waited if self.dared else 0
            return command
        return self._force_a_way(replace(view, doubtful=view.pits))

    def _force_a_way(self, view: View) -> Command | None:
        """With nothing safe left to try, it waits for harm to pass, and then takes its chance."""
        lie = view.passability
        self._waited += 1
        if lie.temporary & view.in_sight and self._waited < _LONGEST_WAIT:
            return Rest()
        for dared in (NOWHERE, lie.harmful & ~lie.barriers, lie.harmful):
            self.dared = dared
            if command := self._roam(view):
                return command
        return Rest() if lie.temporary or view.bosses else _shove_through(view)

    def _roam(self, view: View) -> Command | None:
        survey = view.known, len(view.piles), view.untried, view.doubtful, view.remembered_tiles
        nothing_new = survey == self._survey and not (view.npcs or view.bosses or view.underfoot)
        self._survey = survey
        if nothing_new and self._plan and grid.distance(view.cell, self._plan[0]) == 1:
            return move_to(view, self._plan.pop(0))
        bosses = grid.set_of(view.bosses)
        if bosses:
            self._boss_floors.add(view.depth)
        else:
            self._boss_floors.discard(view.depth)
        self._seen_bottom |= view.at_bottom
        if view.content.exits and (step := self._make_for_exit(view)):
            return step

        is_weary = self._idle[1] > _WEARY and view.downs and not self._seen_bottom
        if is_weary and (step := self._take_stairs(view, view.downs, Descend())):
            return step
        if view.remembered_tiles and self._skill.uses_place and (work := self._work(view)):
            return work
        if (unseen := unexplored(view)) and (step := self._step_toward(view, unseen)):
            return step
        if view.remembered_tiles and (
            steps := path_to(view, locks := _unlockable(view), dared=locks)
        ):
            return move_to(view, steps[0])
        if not self._seen_bottom:
            return self._take_stairs(view, view.downs, Descend())
        if bosses:
            return self._step_toward(view, bosses)
        if not self._boss_floors:
            return None
        if max(self._boss_floors) > view.depth:
            return self._take_stairs(view, view.downs, Descend())
        return self._take_stairs(view, view.ups, Ascend())

    def _make_for_exit(self, view: View) -> Command | None:
        floor = self._homing.floor_to_win_on(view)
        if floor is None:
            return None
        if floor != view.depth:
            way = (view.ups, Ascend()) if floor < view.depth else (view.downs, Descend())
            return self._take_stairs(view, *way)
        if (
            at_hand := exits.known_exits(view)
            & grid.neighbourhood(view.cell)
            & ~grid.only(view.cell)
        ):
            return move_to(view, grid.first(at_hand))
        return self._step_toward(view, exits.exit_approaches(view))

    def _work(self, view: View) -> Command | None:
        """Works each tile that may yield something, once."""
        tried = self._worked.get(view.depth, NOWHERE)
        wanted = tile_tactics.worth_working(view) & ~tried if not view.stats.stops else NOWHERE
        if not wanted or (wanted, view.remembered_tiles, view.open) == self._out_of_reach:
            return None
        if not (steps := path_to(view, wanted, dared=wanted, hopeful=False)):
            self._out_of_reach = wanted, view.remembered_tiles, view.open
            return None
        self._plan.clear()
        move = move_to(view, steps[0])
        if len(steps) > 1:
            return move
        self._worked[view.depth] = tried | grid.only(steps[0])
        return move if move_risk(view, move).hp < EASY_FIGHT * view.hp else None

    def _take_stairs(self, view: View, stairs: Cells, command: Command) -> Command | None:
        return command if grid.has(stairs, view.cell) else self._step_toward(view, stairs)

    def _step_toward(self, view: View, goals: Cells) -> Command | None:
        plan = self._plan
        on_course = plan and grid.distance(view.cell, plan[0]) == 1 and grid.has(goals, plan[-1])
        obstacles = grid.set_of([npc.cell for npc in view.npcs if is_obstacle(view, npc)])
        if obstacles and (step := self._shake_off(view, obstacles)):
            return step
        # Two that are never in sight together would else send it to and fro between them.
        self._met = self._met | obstacles if self._idle[1] > _PACING else NOWHERE
        obstacles = NOWHERE if self._idle[1] > _DESPERATE else obstacles | self._met
        made = view.depth, len(view.piles)
        dared, hopeful = NOWHERE, True
        if view.remembered_tiles:
            lie = view.passability
            dared, hopeful = self.dared & ~(lie.walls | lie.locks), self._is_hopeful(view)
            on_course = on_course and not grid.set_of(plan) & lie.avoided & ~dared
        if obstacles or not on_course or self._plan_made != made:
            clear = replace(view, open=view.open & ~obstacles) if obstacles else view
            self._plan = path_to(clear, goals & ~obstacles, dared, hopeful=hopeful)
            self._plan = self._plan or path_to(view, goals, dared, hopeful=hopeful)
            self._plan_made = made
        return move_to(view, self._plan.pop(0)) if self._plan else None

    def _is_hopeful(self, view: View) -> bool:
        """Says whether it is still worth going back to see if some harm has passed."""
        known, steps = self._fruitless
        self._fruitless = (
            view.known,
            steps + bool(view.passability.temporary) if known == view.known else 0,
        )
        return steps < _MOST_FRUITLESS

    def _shake_off(self, view: View, obstacles: Cells) -> Command | None:
        """Strolls away from obstacles that keep blocking the way, to draw them into the open."""
        known, steps = self._hindered
        self._hindered = (view.known, steps + 1 if known == view.known else 0)
        free = view.open & ~obstacles & ~view.doubtful & ~view.passability.avoided
        if steps % _STROLL_EVERY == _STROLL_EVERY - 1:
            near = reachable(grid.only(view.cell), free & grid.spread_by(grid.only(view.cell), 12))
            goal = grid.random_cell(near & view.rooms or grid.only(view.cell), self._whims)
            self._detour = path_to(replace(view, open=free), grid.only(goal))
        cell = self._detour.pop(0) if self._detour else None
        if cell and grid.has(free, cell) and grid.distance(view.cell, cell) == 1:
            self._plan.clear()
            return move_to(view, cell)
        self._detour.clear()
        return None


def _shove_through(view: View) -> Command | None:
    """Bumps a tile that walls the player off from known floor, since that may shift or break it."""
    clear = view.open & ~(view.passability.walls | view.passability.locks)
    own = reachable(grid.only(view.cell), clear)
    yielding = grid.union(
        cells
        for tile, cells in view.remembered_tiles.items()
        if TileTriggerEvent.BUMP in tile.triggers_by_event
    )
    between = yielding & view.passability.walls & grid.spread(own) & grid.spread(clear & ~own)
    steps = path_to(view, between, dared=between, hopeful=False)
    return move_to(view, steps[0]) if steps else None


def _unlockable(view: View) -> Cells:
    """Returns the locks to which the player has a key."""
    fitting = (
        c for tile, c in view.remembered_tiles.items() if tile.needs and view.kit.find(tile.needs)
    )
    return grid.union(fitting) & view.passability.locks
