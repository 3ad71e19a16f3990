"""What the bot does with foes in sight."""

import math
from collections import Counter

from opal.content.model.vocabulary import StoppableAction
from opal.core.geometry import grid, sight
from opal.engine.actions import Command, Descend, Fire, Rest
from opal.engine.knowledge import exits
from opal.engine.knowledge.combat_odds import combat_odds
from opal.engine.knowledge.routes import move_to, path_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.inventory import Slot
from opal.engine.rules.combat import projectile_path
from opal.sim.bot import item_use, tile_tactics
from opal.sim.bot.skills import Skill

PATIENCE = 12  # Turns spent on an NPC without coming to blows, before it is left alone.
EASY_FIGHT, _HARD_FIGHT = 0.06, 0.3  # Of the HP that is left.
_LONGEST_CHORE = 50  # Blows.
_LOW = 0.35  # Of full HP.


class Fighter:
    """Picks the foes that are worth facing in one game, and each move against them."""

    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._wasted: Counter[int] = Counter()  # By NPC.

    def foes(self, view: View) -> list[Sighting]:
        """Returns those to be fought now: the ones that are awake, if any is."""
        found = [
            n for n in view.npcs if n.in_sight and not n.peaceful and self._worth_facing(view, n)
        ]
        if view.kit.prizes and self._skill.uses_pack and exits.prize_exit(view):
            found = [npc for npc in found if _cannot_be_outrun(view, npc)]
        return [npc for npc in found if not npc.asleep] or found

    def choose(self, view: View, foes: list[Sighting]) -> Command:
        """Returns the next move of a fight."""
        return self._fight(view, foes) if self._skill.uses_pack else self._brawl(view, foes)

    def _worth_facing(self, view: View, npc: Sighting) -> bool:
        if npc.asleep and self._skill.uses_pack:  # Only the reckless wake what they could pass.
            is_prey = self._skill.uses_place and tile_tactics.can_sneak_up(view, npc)
            if not is_prey or combat_odds(view, npc).cost > _HARD_FIGHT * view.hp:
                return False
        if is_obstacle(view, npc):
            return False
        if grid.distance(view.cell, npc.cell) == 1:
            self._wasted[npc.id] = 0
            return True
        return self._wasted[npc.id] < PATIENCE

    def _brawl(self, view: View, foes: list[Sighting]) -> Command:
        """Heals when low, and else hits the nearest."""
        if view.hp < _LOW * view.max_hp and (rescue := item_use.best_heal(view)):
            return rescue
        self._wasted[foes[0].id] += 1
        steps = path_to(view, grid.only(foes[0].cell))
        return move_to(view, steps[0]) if steps else Rest()

    def _fight(self, view: View, foes: list[Sighting]) -> Command:
        fights = {npc.id: combat_odds(view, npc) for npc in foes}
        cost = sum(fight.cost for fight in fights.values())
        worst = max(foes, key=lambda npc: fights[npc.id].cost)
        close = [npc for npc in foes if grid.distance(view.cell, npc.cell) == 1]
        next_turn = sum(
            npc.stats.damage.most * max(1, round(fights[npc.id].speed_ratio))
            for npc in foes
            if npc in close or npc.template.effects
        )
        if view.hp <= next_turn and (rescue := item_use.best_heal(view)):
            return rescue
        uses_tiles = self._skill.uses_place and view.remembered_tiles
        if uses_tiles and cost > EASY_FIGHT * view.hp:
            blow = fights[worst.id].player
            if trap := tile_tactics.ambush(view, foes, at_least=blow.hit_chance * blow.damage.mean):
                return trap
        if cost > _HARD_FIGHT * view.hp:
            blow = fights[worst.id].player
            share = blow.hit_chance * blow.damage.mean / worst.hp
            if trick := item_use.best_trick(view, at_least=share if worst in close else 0):
                return trick
        if cost > view.hp and not close and (retreat := _retreat(view, foes)):
            self._wasted[worst.id] += 1
            return retreat
        patient = self._skill.uses_place and self._wasted[foes[0].id] < PATIENCE // 2
        if (
            patient
            and not close
            and not foes[0].asleep
            and (place := tile_tactics.better_place(view, foes))
        ):
            if steps := path_to(view, grid.only(place)):
                self._wasted[foes[0].id] += 1
                return move_to(view, steps[0])
            return self._close_in(view, foes[0], holding=True)
        if close:
            # First the one that does the most harm for each blow that it takes to kill.
            target = min(close, key=lambda npc: npc.hp / (0.1 + npc.stats.damage.mean * npc.speed))
            return move_to(view, target.cell)
        return self._close_in(view, foes[0])

    def _close_in(self, view: View, npc: Sighting, *, holding: bool = False) -> Command:
        self._wasted[npc.id] += 1
        weapon = view.kit.worn[Slot.RANGED]
        loaded = weapon and view.kit.quiver is not None
        near = weapon and sight.in_circle(weapon.attribute, *grid.offset(view.cell, npc.cell))
        others = {each.cell for each in view.npcs if each.peaceful}
        if (
            near
            and loaded
            and projectile_path(view.blocks_shot, others, view.cell, npc.cell)[-1] == npc.cell
        ):
            return Fire(npc.cell)
        # Whoever takes the last step gives the other the first blow.
        steps = path_to(view, grid.only(npc.cell))
        comes = not npc.asleep and StoppableAction.MOVE not in npc.stats.stops
        comes &= self._wasted[npc.id] < PATIENCE // 2
        if (
            holding
            or not steps
            or (len(steps) == 2 and comes and not view.attacked_by_move(steps[0]))
        ):
            return Rest()
        return move_to(view, steps[0])


def is_obstacle(view: View, npc: Sighting) -> bool:
    """Says whether it is best walked round: it is calm, or harmless and slow to kill."""
    if not npc.harmless or npc.ally or npc.template.boss:
        return False
    return npc.calm or (combat_odds(view, npc).player.mean_blows or math.inf) > _LONGEST_CHORE


def _cannot_be_outrun(view: View, npc: Sighting) -> bool:
    """With the prize in hand, no other foe is worth stopping for, unless it stands in the way."""
    is_held = StoppableAction.MOVE in view.stats.stops
    return grid.distance(view.cell, npc.cell) == 1 and (is_held or npc.speed > view.speed)


def _retreat(view: View, foes: list[Sighting]) -> Command | None:
    """Makes for the way down, if that leads away from foes who can't catch up."""
    if any(npc.speed > view.speed for npc in foes):
        return None
    if grid.has(view.downs, view.cell):
        return Descend()
    steps = path_to(view, view.downs)
    if steps and all(grid.distance(steps[0], npc.cell) > 2 for npc in foes):
        return move_to(view, steps[0])
    return None
