"""A player that does what a sensible person would, knowing only what the view shows."""

import math
from collections import Counter

from opal.content.words import Deed
from opal.core import grid, sight
from opal.core.grid import NOWHERE, Cell, Cells
from opal.core.paths import reachable
from opal.core.rng import Rng
from opal.engine.commands import Ascend, Command, Descend, Fire, Move, Rest, Use
from opal.engine.knowledge.odds import odds
from opal.engine.knowledge.travel import step_to, struck_by, unexplored, way_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.kit import Kit, Slot
from opal.sim import supplies
from opal.sim.appraisal import housekeeping

_PATIENCE = 12  # Turns spent on an NPC without coming to blows, before it is left alone.
_LONGEST_CHORE = 50  # Blows.
_STROLL_EVERY = 40  # Steps beside obstacles, with nothing new seen.
_JUST_ARRIVED = 100  # Open cells known.
_LONGEST_WAIT = 25  # Turns, for harm that will pass.
_MOST_FRUITLESS = 100
_HARD_FIGHT = 0.3  # Of the HP that is left.


class Bot:
    """Chooses a command each time that it is called with the next view of one game.

    It returns None when it can think of nothing.
    """

    def __init__(self) -> None:
        self._tidy: Kit | None = None  # The last in which there was nothing to do.
        self._rested: tuple[Kit, int, bool] | None = None  # When supplies were last of no use.
        self._wasted: Counter[int] = Counter()  # By NPC.
        self._plan: list[Cell] = []
        self._plan_made = (0, 0)  # The floor, and how many piles were known on it.
        self._survey: object = None  # What was known at the last step.
        self._boss_floors: set[int] = set()
        self._seen_bottom = False
        self._hindered = (NOWHERE, 0)  # What was known of the floor; steps since by obstacles.
        self._pinned: tuple[object, int] = (None, 0)  # Progress; turns among marks since.
        self._detour: list[Cell] = []
        self._waited = 0  # Turns since it last had a safe way on.
        self._fruitless = (NOWHERE, 0)  # What was known of the floor; steps since, with harm about.
        self._dared = NOWHERE  # Harm that it has resolved to cross.
        self._whims = Rng("", "bot")

    def __call__(self, view: View) -> Command | None:
        """Returns the next command."""
        if view.last_seen and (escape := self._leave_harm(view)):
            return escape
        if not view.marks and not view.stats.stops:
            return self._choose(view)
        if view.marks and self._is_pinned(view):
            view = view._replace(marks=NOWHERE)
        can_dodge = grid.has(view.marks, view.cell) and Deed.MOVE not in view.stats.stops
        command = (can_dodge and _dodge(view)) or self._choose(view)
        return Rest() if command and not _allowed(view, command) else command

    def _leave_harm(self, view: View) -> Command | None:
        """Makes for the nearest safe cell, unless it is in harm on purpose."""
        lie = view.lie
        if not grid.has(lie.harm, view.cell):
            self._dared = NOWHERE
        elif not self._dared and Deed.MOVE not in view.stats.stops:
            wadeable = lie.harm & ~(lie.barred | lie.walls | lie.locks)
            step = _dodge(view._replace(marks=view.marks | lie.shunned), wadeable)
            return step if step and _allowed(view._replace(marks=NOWHERE), step) else None
        return None

    def _is_pinned(self, view: View) -> bool:
        """Says whether it has minded marks for so long, in vain, that it had better take a hit."""
        progress = view.known, sum(npc.hp for npc in view.npcs if npc.hp < npc.max_hp), view.kills
        last, turns = self._pinned
        self._pinned = progress, turns + 1 if progress == last else 0
        return turns > _PATIENCE

    def _choose(self, view: View) -> Command | None:
        foes = [
            npc
            for npc in view.npcs
            if npc.in_sight and not (npc.asleep or npc.peaceful) and self._worth_facing(view, npc)
        ]
        if view.kit is not self._tidy or (view.underfoot and _has_finds(view)):
            if (chore := housekeeping(view)) and not (foes and isinstance(chore, Use)):
                return chore
            self._tidy = None if chore else view.kit
        if foes:
            self._plan.clear()
            return self._fight(view, foes)
        if command := self._recover(view) or self._roam(view):
            self._waited = self._waited if self._dared else 0
            return command
        return self._force_a_way(view._replace(doubtful=view.pits))

    def _force_a_way(self, view: View) -> Command | None:
        """With nothing safe left to try, it waits for harm to pass, and then takes its chance."""
        lie = view.lie
        self._waited += 1
        if lie.passing & view.in_sight and self._waited < _LONGEST_WAIT:
            return Rest()
        for dared in (NOWHERE, lie.harm & ~lie.barred, lie.harm):
            self._dared = dared
            if command := self._roam(view):
                return command
        return Rest() if lie.passing or view.bosses else None

    def _recover(self, view: View) -> Command | None:
        state = view.kit, view.hp, grid.size(view.open) < _JUST_ARRIVED
        last = self._rested
        if last and last[0] is state[0] and last[1:] == state[1:]:
            return None
        command = supplies.between_fights(view, just_arrived=state[2])
        self._rested = None if command else state
        return command

    def _worth_facing(self, view: View, npc: Sighting) -> bool:
        if _is_obstacle(view, npc):
            return False
        if grid.distance(view.cell, npc.cell) == 1:
            self._wasted[npc.id] = 0
            return True
        return self._wasted[npc.id] < _PATIENCE

    def _fight(self, view: View, foes: list[Sighting]) -> Command:
        fights = {npc.id: odds(view, npc) for npc in foes}
        cost = sum(fight.cost for fight in fights.values())
        worst = max(foes, key=lambda npc: fights[npc.id].cost)
        close = [npc for npc in foes if grid.distance(view.cell, npc.cell) == 1]
        next_turn = sum(
            npc.stats.damage.most * max(1, round(fights[npc.id].pace))
            for npc in foes
            if npc in close or npc.template.effects
        )
        if view.hp <= next_turn and (rescue := supplies.best_heal(view)):
            return rescue
        if cost > _HARD_FIGHT * view.hp:
            blow = fights[worst.id].player
            share = blow.hit_chance * blow.damage.mean / worst.hp
            if trick := supplies.best_trick(view, at_least=share if worst in close else 0):
                return trick
        if cost > view.hp and not close and (retreat := _retreat(view, foes)):
            self._wasted[worst.id] += 1
            return retreat
        if close:
            # First the one that does the most harm for each blow that it takes to kill.
            target = min(close, key=lambda npc: npc.hp / (0.1 + npc.stats.damage.mean * npc.speed))
            return step_to(view, target.cell)
        return self._close_in(view, foes[0])

    def _close_in(self, view: View, npc: Sighting) -> Command:
        self._wasted[npc.id] += 1
        weapon = view.kit.worn[Slot.RANGED]
        loaded = weapon and view.kit.quiver is not None
        near = weapon and sight.within(weapon.attribute, *grid.offset(view.cell, npc.cell))
        if near and loaded and sight.in_line(view.blocks_shot, view.cell, npc.cell):
            return Fire(npc.cell)
        # Whoever takes the last step gives the other the first blow.
        steps = way_to(view, grid.only(npc.cell))
        comes = Deed.MOVE not in npc.stats.stops and self._wasted[npc.id] < _PATIENCE // 2
        if not steps or (len(steps) == 2 and comes and not struck_by(view, steps[0])):
            return Rest()
        return step_to(view, steps[0])

    def _roam(self, view: View) -> Command | None:
        survey = view.known, len(view.piles), view.untried, view.doubtful, view.last_seen
        nothing_new = survey == self._survey and not (view.npcs or view.bosses or view.underfoot)
        self._survey = survey
        if nothing_new and self._plan and grid.distance(view.cell, self._plan[0]) == 1:
            return step_to(view, self._plan.pop(0))
        bosses = grid.set_of(view.bosses)
        if bosses:
            self._boss_floors.add(view.depth)
        else:
            self._boss_floors.discard(view.depth)
        self._seen_bottom |= view.at_bottom

        if (unseen := unexplored(view)) and (step := self._step_toward(view, unseen)):
            return step
        if view.last_seen and (steps := way_to(view, locks := _unlockable(view), dared=locks)):
            return step_to(view, steps[0])
        if not self._seen_bottom:
            return self._take_stairs(view, view.downs, Descend())
        if bosses:
            return self._step_toward(view, bosses)
        if not self._boss_floors:
            return None
        if max(self._boss_floors) > view.depth:
            return self._take_stairs(view, view.downs, Descend())
        return self._take_stairs(view, view.ups, Ascend())

    def _take_stairs(self, view: View, stairs: Cells, command: Command) -> Command | None:
        return command if grid.has(stairs, view.cell) else self._step_toward(view, stairs)

    def _step_toward(self, view: View, goals: Cells) -> Command | None:
        plan = self._plan
        on_course = plan and grid.distance(view.cell, plan[0]) == 1 and grid.has(goals, plan[-1])
        obstacles = grid.set_of([npc.cell for npc in view.npcs if _is_obstacle(view, npc)])
        if obstacles and (step := self._shake_off(view, obstacles)):
            return step
        made = view.depth, len(view.piles)
        dared, hopeful = NOWHERE, True
        if view.last_seen:
            lie = view.lie
            dared, hopeful = self._dared & ~(lie.walls | lie.locks), self._is_hopeful(view)
            on_course = on_course and not grid.set_of(plan) & lie.shunned & ~dared
        if obstacles or not on_course or self._plan_made != made:
            clear = view._replace(open=view.open & ~obstacles) if obstacles else view
            self._plan = way_to(clear, goals & ~obstacles, dared, hopeful=hopeful)
            self._plan = self._plan or way_to(view, goals, dared, hopeful=hopeful)
            self._plan_made = made
        return step_to(view, self._plan.pop(0)) if self._plan else None

    def _is_hopeful(self, view: View) -> bool:
        """Says whether it is still worth going back to see if some harm has passed."""
        known, steps = self._fruitless
        self._fruitless = view.known, steps + bool(view.lie.passing) if known == view.known else 0
        return steps < _MOST_FRUITLESS

    def _shake_off(self, view: View, obstacles: Cells) -> Command | None:
        """Strolls away from obstacles that keep blocking the way, to draw them into the open."""
        known, steps = self._hindered
        self._hindered = (view.known, steps + 1 if known == view.known else 0)
        free = view.open & ~obstacles & ~view.doubtful & ~view.lie.shunned
        if steps % _STROLL_EVERY == _STROLL_EVERY - 1:
            near = reachable(grid.only(view.cell), free & grid.around(grid.only(view.cell), 12))
            goal = grid.any_of(near & view.rooms or grid.only(view.cell), self._whims)
            self._detour = way_to(view._replace(open=free), grid.only(goal))
        cell = self._detour.pop(0) if self._detour else None
        if cell and grid.has(free, cell) and grid.distance(view.cell, cell) == 1:
            self._plan.clear()
            return step_to(view, cell)
        self._detour.clear()
        return None


def _is_obstacle(view: View, npc: Sighting) -> bool:
    """Says whether it is best walked round: it is calm, or harmless and slow to kill."""
    if not npc.harmless or npc.ally or npc.template.boss:
        return False
    return npc.calm or (odds(view, npc).player.mean_blows or math.inf) > _LONGEST_CHORE


def _has_finds(view: View) -> bool:
    return any(not item.dropped for item in view.underfoot)


def _unlockable(view: View) -> Cells:
    """Returns the locks to which the player has a key."""
    fitting = (c for tile, c in view.last_seen.items() if tile.needs and view.kit.find(tile.needs))
    return grid.union(fitting) & view.lie.locks


def _dodge(view: View, dared: Cells = NOWHERE) -> Command | None:
    """Steps off a marked cell, or else toward the nearest cell that isn't marked."""
    free = view.open & ~grid.set_of(npc.cell for npc in view.npcs)
    steps = way_to(view._replace(open=free), free & ~view.marks & ~view.doubtful, dared)
    return step_to(view, steps[0]) if steps else None


def _allowed(view: View, command: Command) -> bool:
    """Says whether a command is neither stopped by a status nor a step onto a marked cell."""
    stops = view.stats.stops
    match command:
        case Move(direction):
            cell = view.cell + direction.step
            if struck_by(view, cell):
                return Deed.ATTACK not in stops
            into_danger = grid.has(view.marks, cell) and not grid.has(view.marks, view.cell)
            return Deed.MOVE not in stops and not into_danger
        case Descend() | Ascend():
            return Deed.MOVE not in stops
        case Fire():
            return Deed.ATTACK not in stops
        case Use():
            return Deed.USE not in stops
    return True


def _retreat(view: View, foes: list[Sighting]) -> Command | None:
    """Makes for the way down, if that leads away from foes who can't catch up."""
    if any(npc.speed > view.speed for npc in foes):
        return None
    if grid.has(view.downs, view.cell):
        return Descend()
    steps = way_to(view, view.downs)
    if steps and all(grid.distance(steps[0], npc.cell) > 2 for npc in foes):
        return step_to(view, steps[0])
    return None
