"""The bot in a fight: which NPCs it takes on, and whether it hits, shoots, heals or runs."""

from collections import Counter
from dataclasses import replace

from opal.content.model import quest
from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate
from opal.content.model.vocabulary import ObjectType, Stairs, TriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.engine.actions import Command, Descend, Fire, Rest
from opal.engine.autopilot.routes import move_to, move_toward, path_to
from opal.engine.effects import heuristics, targeting
from opal.engine.effects.step_handler import NO_POWER
from opal.engine.events import Reason, Refused
from opal.engine.knowledge import exits
from opal.engine.knowledge.combat_odds import combat_odds
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import effects_of
from opal.engine.rules.combat import projectile_path
from opal.sim.bot import item_use, tile_tactics
from opal.sim.bot.navigation import is_obstacle, is_proof
from opal.sim.bot.powers import SkillUser
from opal.sim.bot.skills import Skill

MAX_WASTED_TURNS = 12  # An NPC that can't be brought to blows in so many is left alone.
_MAX_WAIT_TURNS = 6  # Only so many of those go on waiting for it to come.
EASY_FIGHT, _HARD_FIGHT = 0.06, 0.3  # A fight's cost, as a share of the HP that are left.
LOW_HP = 0.35  # The share of full HP below which a bot that knows no odds heals.


class Fighter:
    """Picks the foes that are worth fighting in one game, and each command against them."""

    def __init__(self, skill: Skill, powers: SkillUser) -> None:
        self._skill, self._powers = skill, powers
        self._wasted_turns: Counter[int] = Counter()  # By NPC.
        self._trapless: object = None  # Where everything stood when no trap was worth setting off.

    def foes(self, view: View) -> list[Sighting]:
        """Returns the NPCs to fight now, the nearest first. Sleepers wait until none is awake."""
        foes = [npc for npc in view.npcs if self._is_worth_fighting(view, npc)]
        if view.kit.prizes and self._skill.uses_items and exits.prize_exit(view):
            foes = [npc for npc in foes if _cannot_be_outrun(view, npc)]  # Run for the win.
        return [npc for npc in foes if not npc.asleep] or foes

    def choose(self, view: View, foes: list[Sighting]) -> Command:
        """Returns the next command of a fight."""
        return self._fight(view, foes) if self._skill.uses_items else self._brawl(view, foes[0])

    def _is_worth_fighting(self, view: View, npc: Sighting) -> bool:
        if not npc.in_sight:
            return False
        if self._skill.is_tactical and (npc.calm or npc.asleep) and _is_easy_bounty(view, npc):
            return self._is_in_reach(view, npc)
        if npc.peaceful or is_obstacle(view, npc):
            return False
        if npc.asleep and self._skill.uses_items:  # Only the reckless wake what they could pass.
            is_prey = self._skill.is_tactical and tile_tactics.can_sneak_up(view, npc)
            if not is_prey or combat_odds(view, npc).cost > _HARD_FIGHT * view.hp:
                return False
        return self._is_in_reach(view, npc)

    def _is_in_reach(self, view: View, npc: Sighting) -> bool:
        """Says whether an NPC has yet to waste too many turns, by keeping away or by its SOAK."""
        if view.moves.distance(view.cell, npc.cell) == 1:
            is_vain = is_proof(view, npc) and not npc.template.boss
            self._wasted_turns[npc.id] = self._wasted_turns[npc.id] + 1 if is_vain else 0
        return self._wasted_turns[npc.id] < MAX_WASTED_TURNS

    def _brawl(self, view: View, foe: Sighting) -> Command:
        if view.hp < LOW_HP * view.max_hp and (heal := item_use.best_heal(view)):
            return heal
        self._wasted_turns[foe.id] += 1
        return move_toward(view, grid.only(foe.cell)) or Rest()

    def _fight(self, view: View, foes: list[Sighting]) -> Command:
        odds = {npc.id: combat_odds(view, npc) for npc in foes}
        adjacent = [npc for npc in foes if view.moves.distance(view.cell, npc.cell) == 1]
        worst_turn = sum(
            odds[npc.id].npc.damage.most * max(1, round(odds[npc.id].speed_ratio))
            for npc in foes
            if npc in adjacent or effects_of(npc)
        )
        if view.hp <= worst_turn and (heal := item_use.best_heal(view)):
            return heal

        cost = sum(each.cost for each in odds.values())
        strongest = max(foes, key=lambda npc: odds[npc.id].cost)
        attack = odds[strongest.id].player
        mean_blow = attack.hit_chance * attack.damage.mean
        uses_tiles = self._skill.is_tactical and cost > EASY_FIGHT * view.hp
        if uses_tiles and (trap := self._best_trap(view, foes, to_beat=mean_blow)):
            return trap
        blow_value = mean_blow / strongest.hp if strongest in adjacent else 0
        if use := self._best_use(view, strongest, cost, blow_value):
            return use
        if adjacent:
            return move_to(view, min(adjacent, key=_hp_per_threat).cell)
        if cost > view.hp and (retreat := _retreat(view, foes)):
            self._wasted_turns[strongest.id] += 1
            return retreat
        return self._engage(view, foes)

    def _best_trap(self, view: View, foes: list[Sighting], to_beat: float) -> Command | None:
        """Looks for a trap, unless there was none on the last turn and nothing has moved since."""
        scene = view.cell, [npc.cell for npc in foes], view.remembered_tiles, view.kit
        trap = None if scene == self._trapless else tile_tactics.best_trap(view, foes, to_beat)
        self._trapless = None if trap else scene
        return trap

    def _best_use(
        self, view: View, foe: Sighting, cost: float, blow_value: float
    ) -> Command | None:
        """Returns a skill or an object that is better than a blow, in a fight of that cost."""
        is_easy = cost <= EASY_FIGHT * view.hp
        if view.stats.skills and (use := self._powers.in_fight(view, foe, blow_value, not is_easy)):
            return use
        if cost > _HARD_FIGHT * view.hp and (item := item_use.best_in_fight(view, blow_value)):
            return item
        is_desperate = cost > view.hp and blow_value > 0
        if view.content.game.looks and (is_easy or is_desperate):
            return item_use.try_unknown_at(view, foe, is_desperate)
        return None

    def _engage(self, view: View, foes: list[Sighting]) -> Command:
        """Takes up a position, shoots or closes in, while no foe is adjacent."""
        foe = foes[0]
        may_wait = self._wasted_turns[foe.id] < _MAX_WAIT_TURNS and not foe.asleep
        self._wasted_turns[foe.id] += 1
        takes_position = may_wait and self._skill.is_tactical
        if takes_position and (cell := tile_tactics.best_position(view, foes)):
            return move_toward(view, grid.only(cell)) or _clear_shot(view, foe) or Rest()
        if shot := _clear_shot(view, foe):
            return shot
        path = path_to(view, grid.only(foe.cell))
        can_come = not foe.asleep and foe.stats.can_move
        is_coming = can_come and self._wasted_turns[foe.id] < _MAX_WAIT_TURNS
        # Whoever takes the last step gives the other the first blow.
        if not path or (len(path) == 2 and is_coming and not view.attacked_by_move(path[0])):
            return Rest()
        return move_to(view, path[0])


def threats_in_sight(view: View) -> list[Sighting]:
    """Returns the NPCs in sight that are awake and can do harm, the nearest first."""
    return [npc for npc in view.npcs_in_sight if not (npc.asleep or npc.harmless)]


def _is_easy_bounty(view: View, npc: Sighting) -> bool:
    """Says whether an NPC's death would reward its killer, and the fight would cost little."""
    if npc.ally or not _has_bounty(view.content, npc.template):
        return False
    return combat_odds(view, npc).cost < _HARD_FIGHT * view.hp


@per_content
def _has_bounty(content: Content, npc: ActorTemplate) -> bool:
    """Says whether killing an NPC gains something, and its blows do nothing but wound."""
    steps = [step for trigger in npc.triggers for step in trigger.steps if step.on_killer]
    fight = heuristics.typical_fight(content, NO_POWER)
    on_player = (replace(step, on_killer=False) for step in steps)
    gain = heuristics.estimate_steps(fight, on_player, targeting.actor_target(fight.user))
    return gain > 0 and all(trigger.event != TriggerEvent.HIT for trigger in npc.triggers)


def _hp_per_threat(npc: Sighting) -> float:
    return npc.hp / (0.1 + npc.stats.damage.mean * npc.speed)


def _clear_shot(view: View, foe: Sighting) -> Fire | None:
    """Returns a shot that would reach a foe. If a status stops it, the bot waits for its end."""
    shot = Fire(foe.cell)
    if view.kit.quiver is None or view.refusal(shot) not in (None, Refused(Reason.STOPPED)):
        return None
    bystanders = {npc.cell for npc in view.npcs if npc.peaceful}
    path = projectile_path(view.blocks_shot, bystanders, view.cell, foe.cell)
    return shot if path[-1] == foe.cell else None


def _cannot_be_outrun(view: View, npc: Sighting) -> bool:
    is_held = not view.stats.can_move
    return view.moves.distance(view.cell, npc.cell) == 1 and (is_held or npc.speed > view.speed)


def is_needed_here(view: View) -> bool:
    """Says whether there is no coming back to this floor, and a boss or a prize may be on it."""
    content = view.content
    if content.game.stairs is not Stairs.DOWN:
        return False
    return bool(view.bosses) or may_hold_prize(view)


def may_hold_prize(view: View) -> bool:
    """Says whether a prize that the player lacks could be on this floor."""
    prizes = (kind for kind in view.content.objects if kind.type is ObjectType.PRIZE)
    lacking = (kind for kind in prizes if not view.kit.find(kind.name))
    return any(quest.guaranteed_floor(view.content, kind) in (None, view.depth) for kind in lacking)


def _retreat(view: View, foes: list[Sighting]) -> Command | None:
    """Heads for the stairs down, if that leads away from foes who can't catch up."""
    if not view.downs or is_needed_here(view) or any(npc.speed > view.speed for npc in foes):
        return None
    if grid.has(view.downs, view.cell):
        return Descend()
    path = path_to(view, view.downs)
    if path and all(view.moves.distance(path[0], npc.cell) > 2 for npc in foes):
        return move_to(view, path[0])
    return None
