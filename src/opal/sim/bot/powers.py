"""The bot's use of the player's skills, and its answer to a choice. Estimates decide both."""

from collections import Counter
from collections.abc import Iterator

from opal.content.model.pack import Content
from opal.content.model.templates import GOLD, MAX_HP, EffectTemplate
from opal.content.model.vocabulary import STACKABLE_TYPES, TargetFilter
from opal.core.cache import per_content
from opal.engine.actions import Choose, UseSkill
from opal.engine.effects import heuristics, targeting
from opal.engine.effects.choices import lasting_gifts
from opal.engine.effects.step_handler import is_forever, skill_power
from opal.engine.knowledge import forecast
from opal.engine.knowledge.combat_odds import combat_odds
from opal.engine.knowledge.item_options import scenario_in_sight
from opal.engine.knowledge.lasting_value import lasting_values, tile_events_at_hand
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import PLAYER_ID, Power
from opal.engine.steps.call_effect import own_values
from opal.sim.bot.item_use import DECISIVE, WORTH_A_TURN, is_gain_now, price_of
from opal.sim.bot.item_value import lasting_steps
from opal.sim.bot.skills import Skill
from opal.sim.bot.tile_tactics import OWN_DAMAGE_WEIGHT, TRAP_TURNS
from opal.sim.bot.upkeep import self_steps

_MAX_VAIN_USES = 3  # Of one skill against one foe, while that foe loses no HP.
_MAX_IDLE_USES = 30  # Of one skill outside a fight, between one kill or new floor and the next.
_KIND_VALUE, _PLUS_VALUE = 0.1, 0.05  # Of identifying an object.
_LONG_WAIT = 20  # Turns. A skill with a longer COOLDOWN is not spent on an easy fight.
_HINDERING_RANGE = 2  # Cells.
_WORTH_WEALTH = 0.25  # The share of their HP that a foe must threaten, for gold or maximum HP.


def best_choice(view: View) -> Choose:
    """Picks the option that is worth most. Of objects, those that one use would name come last."""
    values, items = choice_values(view), view.choice_items

    def rank(index: int) -> tuple[float, bool]:
        return values[index], bool(items) and items[index].type not in STACKABLE_TYPES

    return Choose(max(range(len(values)), key=rank))


def choice_values(view: View) -> list[float]:
    """Estimates each of `view.choices`. An unknown kind is worth more than an unknown PLUS."""
    if view.choice_items:
        return [_KIND_VALUE if i.template.is_unknown else _PLUS_VALUE for i in view.choice_items]
    effects = [view.content.effect[name] for name in view.choices]
    lasting = zip(effects, lasting_values(view, effects), strict=True)
    return [_value_at_once(view, effect) + value for effect, value in lasting]


def _value_at_once(view: View, effect: EffectTemplate) -> float:
    """Estimates a chosen effect, apart from what it gives for good."""
    now = scenario_in_sight(view, Power(view.stats.damage))
    if not any(lasting_gifts(view.content, effect)):
        return own_values(now, (effect.name,), view.player)[0]
    rest = (step for step in effect.steps if not (is_forever(step) or step.verb == "LEARN"))
    return heuristics.estimate_steps(now, rest, targeting.actor_target(view.player))


class SkillUser:
    """Picks skills, and counts their uses, since a free one could else be used for ever."""

    def __init__(self, skill: Skill) -> None:
        self._minds_tiles = skill.is_tactical
        self._lowest_hp: dict[int, int] = {}  # By NPC.
        self._vain_uses: dict[int, Counter[str]] = {}  # By NPC.
        self._idle_uses: Counter[str] = Counter()
        self._progress = (0, 0)

    def in_fight(self, view: View, foe: Sighting, to_beat: float, pays: bool) -> UseSkill | None:
        """Returns the best skill, if its estimate is high enough. Unless it `pays`, a cheap one."""
        if foe.hp < self._lowest_hp.get(foe.id, foe.hp + 1):
            self._lowest_hp[foe.id], self._vain_uses[foe.id] = foe.hp, Counter()
        uses = self._vain_uses[foe.id]
        names = [
            name
            for name in view.skills
            if uses[name] < _MAX_VAIN_USES and _is_worth_spending(view, name, foe, pays)
        ]
        options = (
            (_with_tiles(view, command, worth) if self._minds_tiles else worth, command)
            for worth, command in _priced_options(view, names)
            if not _is_too_soon(view, command)
        )
        worth, best = max(options, key=lambda option: option[0], default=(0, None))
        if not best or worth <= max(to_beat, WORTH_A_TURN):
            return None
        uses[best.name] += 1
        return best

    def between_fights(self, view: View) -> UseSkill | None:
        """Returns a skill that would heal the player, make them better for good, or win."""
        if self._progress != (view.depth, view.kills):
            self._progress, self._idle_uses = (view.depth, view.kills), Counter()
        names = [name for name in view.skills if _may_serve(view, name)]
        for worth, command in _priced_options(view, names):
            is_wanted = worth > DECISIVE or (worth > 0 and _is_needed(view, command.name))
            if is_wanted and self._idle_uses[command.name] < _MAX_IDLE_USES:
                self._idle_uses[command.name] += 1
                return command
        return None


def _is_worth_spending(view: View, name: str, foe: Sighting, pays: bool) -> bool:
    """Says whether a fight is serious enough for a skill's wait or its COST."""
    effect = view.content.effect[name]
    if any(view.content.counter[cost.name] in (GOLD, MAX_HP) for cost in effect.costs):
        return combat_odds(view, foe).cost > _WORTH_WEALTH * view.hp
    return pays or not (effect.costs or effect.cooldown > _LONG_WAIT)


def _is_too_soon(view: View, command: UseSkill) -> bool:
    """Says whether a skill only hinders a foe, who is so far off that it would wear off in vain."""
    effect, target = view.content.effect[command.name], command.target
    if target is None or effect.whom is TargetFilter.FRIENDS:
        return False
    given = [view.content.status[step.name] for step in effect.steps if step.verb == "GIVE"]
    wounds = any(step.verb in ("DAMAGE", "SHOOT") for step in effect.steps)
    only_hinders = given and not wounds and not any(status.triggers for status in given)
    return bool(only_hinders) and view.moves.distance(view.cell, target) > _HINDERING_RANGE


def _priced_options(view: View, names: list[str]) -> Iterator[tuple[float, UseSkill]]:
    """Yields the worth of each allowed use of some skills, an aimed one at each NPC in sight."""
    if not names:
        return
    situation = view.situation
    for command in UseSkill.candidates(situation):
        if command.name in names and not command.check(situation):
            effect = view.content.effect[command.name]
            scenario = scenario_in_sight(view, skill_power(view.stats, command.name))._replace(
                fight_turns=heuristics.TYPICAL_TURNS,
                tile_events=tile_events_at_hand(view, view.stats),
            )
            worth = heuristics.estimate_effect(scenario, effect, command.target or view.cell)
            yield worth - price_of(view, effect), command


def _with_tiles(view: View, command: UseSkill, worth: float) -> float:
    """Corrects the estimate of a skill by a forecast of what it would set off among the tiles."""
    if not any(cells & view.in_sight for cells in view.tiles.values()):
        return worth
    damage = forecast.expected_damage(view, command, TRAP_TURNS)
    to_foes = sum(damage[npc.id] / npc.hp for npc in view.npcs if not npc.peaceful)
    to_others = sum(damage[npc.id] / npc.hp for npc in view.npcs if npc.peaceful)
    to_player = OWN_DAMAGE_WEIGHT * max(0, damage[PLAYER_ID]) / max(1, view.hp)
    return max(worth, to_foes) - max(0, to_others) - to_player


def _may_serve(view: View, name: str) -> bool:
    """Says whether a skill is worth estimating when there is no fight."""
    return "WIN" in _self_verbs(view.content, name) or _is_needed(view, name)


def _is_needed(view: View, name: str) -> bool:
    if 4 * view.hp < 3 * view.max_hp and "HEAL" in _self_verbs(view.content, name):
        return True
    lasting = lasting_steps(view.content, view.content.effect[name])
    return any(is_gain_now(view, step) for step in lasting)


@per_content
def _self_verbs(content: Content, name: str) -> set[str]:
    """Returns the verbs of those of a skill's steps that fall on its user."""
    return {step.verb for step in self_steps(content, content.effect[name])}
