"""A player that does what a sensible person would, knowing only what the view shows."""

import math
from collections import Counter
from collections.abc import Iterator

from opal.content.templates import Effect, ObjectType
from opal.core import grid, sight
from opal.core.grid import Cell, Cells
from opal.core.paths import reachable
from opal.core.rng import Rng
from opal.engine.commands import Ascend, Command, Descend, Fire, Rest, Use
from opal.engine.knowledge.odds import damage_range, odds
from opal.engine.knowledge.travel import step_to, unexplored, way_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actors import Status
from opal.engine.model.items import Item
from opal.engine.model.kit import Slot
from opal.engine.steps.effects import BURST_RADIUS
from opal.engine.steps.inventory import is_aimed
from opal.sim.appraisal import healing, housekeeping

_PATIENCE = 12  # Turns spent on an NPC without coming to blows, before it is left alone.
_LONGEST_CHORE = 50  # Blows.
_STROLL_EVERY = 40  # Steps beside obstacles, with nothing new seen.
_HARD_FIGHT = 0.3  # Of the HP that is left.
_INFORMING = (Effect.MAP, Effect.DETECT)


class Bot:
    """Call it with each view of one game. It returns None when it can think of nothing."""

    def __init__(self) -> None:
        self._tidy: list[int] = []  # What the pack held when there was last nothing to do in it.
        self._wasted: Counter[int] = Counter()  # By NPC.
        self._plan: list[Cell] = []
        self._plan_made: tuple[int, Cells] = (0, 0)  # The floor, and the goals on it.
        self._boss_floors: set[int] = set()
        self._seen_bottom = False
        self._hindered = (0, 0)  # What was known of the floor, and steps since beside obstacles.
        self._detour: list[Cell] = []
        self._whims = Rng("", "bot")

    def __call__(self, view: View) -> Command | None:
        foes = [
            npc
            for npc in view.npcs
            if npc.in_sight and not npc.asleep and self._worth_facing(view, npc)
        ]
        held = [stack[0].id for stack in view.kit.pack if stack]
        if held != self._tidy or any(not item.dropped for item in view.underfoot):
            if (chore := housekeeping(view)) and not (foes and isinstance(chore, Use)):
                return chore
            self._tidy = [] if chore else held
        if foes:
            self._plan.clear()
            return self._fight(view, foes)
        # In a lair, with nothing safe left to try, it takes its chance with the hazards.
        return _recover(view) or self._roam(view) or self._roam(view._replace(doubtful=view.pits))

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
            damage_range([npc.template.damage])[1] * max(1, round(fights[npc.id].pace))
            for npc in foes
            if npc in close or npc.template.effect
        )
        if view.hp <= next_turn and (
            rescue := _best_heal(view) or _cast(view, worst, Effect.TELEPORT)
        ):
            return rescue
        if cost > _HARD_FIGHT * view.hp and (trick := _trick(view, worst, losing=cost > view.hp)):
            return trick
        if cost > view.hp and not close and (retreat := _retreat(view, foes)):
            self._wasted[worst.id] += 1
            return retreat
        if close:
            # First the one that does the most harm for each blow that it takes to kill.
            target = min(
                close, key=lambda npc: npc.hp / (0.1 + npc.template.damage.mean * npc.speed)
            )
            return step_to(view, target.cell)
        return self._close_in(view, foes[0])

    def _close_in(self, view: View, npc: Sighting) -> Command:
        self._wasted[npc.id] += 1
        weapon = view.kit.worn[Slot.RANGED]
        loaded = weapon and view.kit.quiver is not None
        if weapon and loaded and sight.within(weapon.attribute, *grid.offset(view.cell, npc.cell)):
            return Fire(npc.cell)
        # Whoever takes the last step gives the other the first blow.
        steps = way_to(view, grid.only(npc.cell))
        if not steps or (len(steps) == 2 and self._wasted[npc.id] < _PATIENCE // 2):
            return Rest()
        return step_to(view, steps[0])

    def _roam(self, view: View) -> Command | None:
        bosses = grid.set_of(view.bosses)
        if bosses:
            self._boss_floors.add(view.depth)
        else:
            self._boss_floors.discard(view.depth)
        self._seen_bottom |= view.at_bottom

        if step := self._step_toward(view, unexplored(view)):
            return step
        if not self._seen_bottom:
            return self._take_stairs(view, view.downs, Descend())
        if bosses:
            return self._step_toward(view, bosses) or Rest()
        if not self._boss_floors:
            return None
        if max(self._boss_floors) > view.depth:
            return self._take_stairs(view, view.downs, Descend())
        return self._take_stairs(view, view.ups, Ascend())

    def _take_stairs(self, view: View, stairs: Cells, command: Command) -> Command | None:
        return command if grid.has(stairs, view.cell) else self._step_toward(view, stairs)

    def _step_toward(self, view: View, goals: Cells) -> Command | None:
        on_course = self._plan and grid.distance(view.cell, self._plan[0]) == 1
        obstacles = grid.set_of(npc.cell for npc in view.npcs if _is_obstacle(view, npc))
        if obstacles and (step := self._shake_off(view, obstacles)):
            return step
        if obstacles or not on_course or self._plan_made != (view.depth, goals):
            clear = view._replace(open=view.open & ~obstacles)
            self._plan = way_to(clear, goals & ~obstacles) or way_to(view, goals)
            self._plan_made = (view.depth, goals)
        return step_to(view, self._plan.pop(0)) if self._plan else None

    def _shake_off(self, view: View, obstacles: Cells) -> Command | None:
        """Strolls away from obstacles that keep blocking the way, to draw them into the open."""
        known, steps = self._hindered
        self._hindered = (view.known, steps + 1 if known == view.known else 0)
        free = view.open & ~obstacles & ~view.doubtful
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
    """It does no harm, and would take too long to kill."""
    if not npc.harmless or npc.template.boss:
        return False
    return (odds(view, npc).player.mean_blows or math.inf) > _LONGEST_CHORE


def _carried(view: View) -> Iterator[tuple[int, Item]]:
    return ((index, stack[0]) for index, stack in enumerate(view.kit.pack) if stack)


def _best_heal(view: View) -> Command | None:
    amount, index = max(((healing(view, item), i) for i, item in _carried(view)), default=(0, 0))
    return Use(index) if amount and view.hp < view.max_hp else None


def _recover(view: View) -> Command | None:
    """Between fights: heals when none of it is wasted, saving the strong doses, and reads maps."""
    wounds = view.max_hp - view.hp
    just_arrived = grid.size(view.open) < 100
    for index, item in _carried(view):
        amount = healing(view, item)
        if 0 < amount <= wounds and (item.type is ObjectType.FOOD or 2 * wounds > view.max_hp):
            return Use(index)
        if just_arrived and not amount and item.template.effect_of_use in _INFORMING:
            return Use(index)
    return None


def _cast(view: View, npc: Sighting, effect: Effect) -> Command | None:
    for index, item in _carried(view):
        if item.template.effect_of_use is not effect:
            continue
        if is_aimed(item):
            return Use(index, npc.cell)
        if effect is not Effect.BLAST or grid.distance(view.cell, npc.cell) <= BURST_RADIUS:
            return Use(index)
    return None


def _trick(view: View, npc: Sighting, losing: bool) -> Command | None:
    """Something from the pack that shortens a hard fight, or gets the player out of a lost one."""
    wanted = [Effect.HASTE] * (Status.HASTED not in view.statuses)
    wanted += [Effect.SLOW] * (Status.SLOWED not in npc.statuses)
    wanted += [Effect.BOLT, Effect.BLAST]
    if losing and not npc.template.boss:
        wanted += [Effect.SLEEP, Effect.TELEPORT]
    return next(filter(None, (_cast(view, npc, effect) for effect in wanted)), None)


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
