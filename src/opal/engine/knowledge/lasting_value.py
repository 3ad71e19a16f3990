"""The value of a status or a skill that the player would have for good, given all else they have.

The player's triggers and skills are estimated with it and without it, against this floor's kinds
of NPC. So a power that suits the gear, the other powers or the floor is worth more.
"""

from collections.abc import Iterable
from functools import cache
from statistics import fmean
from typing import NamedTuple

from opal.content.model.dependencies import steps_of, with_dependencies
from opal.content.model.pack import Content
from opal.content.model.steps import CALL, Condition, ConditionKind, Step, Trigger
from opal.content.model.templates import (
    MAX_HP,
    ActorTemplate,
    EffectTemplate,
    StatusTemplate,
)
from opal.content.model.vocabulary import (
    PLAYER_SIDE,
    TWO_ACTOR_EVENTS,
    Ability,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.engine.effects import heuristics, targeting
from opal.engine.effects.choices import Gifts, lasting_gifts
from opal.engine.effects.heuristics import Dummy
from opal.engine.effects.step_handler import Scenario, item_power, skill_power
from opal.engine.knowledge.view import View
from opal.engine.model.actor import PLAYER_ID, Power
from opal.engine.model.inventory import Kit, Slot
from opal.engine.model.stats import ActiveTrigger, BaseStats, Stats, stats_of

_MAX_KINDS = 4  # Of NPC, against which a power is tried.
_HP_LEFT = 0.6  # The player's, in the imagined fight.
_SECOND_FOE = 0.4  # The share of fights that have one.
_LIKELY, _UNLIKELY = 0.5, 0.05  # That a condition holds, if the player can bring it about or not.
_TURNS_BETWEEN_FIGHTS = 25
_PAID_USES = 0.5  # In a fight, of a skill that has a COST.
_NEXT_SKILL = 0.7  # Skills compete for turns, so each is worth this share of the one before.
_HEALING_WEIGHT = 3  # HP that come back after every fight do more than one dose in need.
_FIGHTS_PER_FLOOR = 3  # That an object or a point of maximum HP is taken to count in.
_FLOORS_AHEAD = 5  # In a game that has no last floor.


def lasting_values(view: View, effects: Iterable[EffectTemplate]) -> list[float]:
    """Estimates what each effect's gifts of statuses and skills would add to every fight."""
    content, base = view.content, view.stats.base
    had = [name for name, turns in view.statuses.items() if turns is None]
    kinds = [*dict.fromkeys([*view.unseen, *(npc.template for npc in view.npcs if not npc.ally)])]
    foes = kinds[:_MAX_KINDS] or content.npcs[:_MAX_KINDS]

    @cache
    def value_with(gifts: Gifts) -> float:
        taught = base._replace(learned=base.learned + gifts.skills)
        stats = stats_of(content, taught, view.kit, [*had, *gifts.statuses])
        passive = sum(heuristics.passive_value(content.status[name]) for name in gifts.statuses)
        return passive + _Build(view, stats).value(foes)

    offered = (lasting_gifts(content, effect) for effect in effects)
    return [value_with(gifts) - value_with(Gifts()) if any(gifts) else 0 for gifts in offered]


def tile_events_at_hand(view: View, stats: Stats) -> frozenset[str]:
    """Returns the events that a player could set off in a tile: a bump, and their own elements."""
    return _means_of(view, stats).tile_events


class _Means(NamedTuple):
    """All that a player's triggers and skills can bring to bear on a living foe."""

    names: frozenset[str]  # Of entries, in lower case.
    tile_events: frozenset[str]


def _means_of(view: View, stats: Stats) -> _Means:
    triggers = (active.trigger for active in _gained_triggers(stats))
    steps = (step for each in triggers if each.event != TriggerEvent.KILL for step in each.steps)
    return _means(view.content, tuple(steps), tuple(stats.skills))


@per_content
def _means(content: Content, steps: tuple[Step, ...], skills: tuple[str, ...]) -> _Means:
    roots = [EffectTemplate(name="", steps=steps), *(content.effect[name] for name in skills)]
    entries = with_dependencies(content, roots, causes=())
    elements = {step.element for entry in entries for step in steps_of(entry, causes=())} - {""}
    names = frozenset(entry.name.casefold() for entry in entries)
    return _Means(names, frozenset({TileTriggerEvent.BUMP, *elements}))


def _gained_triggers(stats: Stats) -> list[ActiveTrigger]:
    """Returns the triggers that a player has from gear, or from a status that they know of."""
    triggers = (active for each in stats.triggers.values() for active in each)
    return [
        active
        for active in triggers
        if active.item or (isinstance(active.owner, StatusTemplate) and not active.owner.hidden)
    ]


class _Build:
    """A player's triggers and skills, which are estimated in imagined fights."""

    def __init__(self, view: View, stats: Stats) -> None:
        self._view, self._stats, self._triggers = view, stats, _gained_triggers(stats)
        names, self._tile_events = _means_of(view, stats)
        self._at_hand = names | {name.casefold() for name in stats.statuses}
        bottom = view.content.bottom
        self._floors_left = bottom - view.depth + 1 if bottom else _FLOORS_AHEAD

    def value(self, foes: Iterable[ActorTemplate]) -> float:
        """Returns the average value of the whole build, in a fight with one of some NPCs."""
        values = [
            (1 - _SECOND_FOE) * self._value_in(self._fight(foe, 1))
            + _SECOND_FOE * self._value_in(self._fight(foe, 2))
            for foe in foes
        ]
        return fmean(values) if values else 0

    def _fight(self, foe: ActorTemplate, count: int) -> Scenario:
        """Imagines the player in the open, with some foes beside them and any allies behind."""
        view, stats = self._view, self._stats
        fight = heuristics.typical_fight(view.content, Power(stats.damage))
        cell, hp = fight.user.cell, max(1, round(_HP_LEFT * view.max_hp))
        user = Dummy(PLAYER_ID, cell, hp, view.max_hp, PLAYER_SIDE, stats)
        others = [(foe, "", cell + 1), (foe, "", cell + 1 + grid.WIDTH)][:count]
        others += [(npc.template, PLAYER_SIDE, cell - 2) for npc in view.npcs if npc.ally][:1]
        npcs = [_dummy(view.content, id, *each) for id, each in enumerate(others, PLAYER_ID + 1)]
        return fight._replace(
            user=user,
            actors=(user, *npcs),
            fight_turns=heuristics.TYPICAL_TURNS,
            tile_events=self._tile_events,
        )

    def _value_in(self, fight: Scenario) -> float:
        skills = [self._skill_value(fight, name) for name in self._stats.skills]
        ranked = enumerate(sorted(skills, reverse=True))
        triggers = (self._trigger_value(fight, active) for active in self._triggers)
        return sum(triggers) + sum(value * _NEXT_SKILL**rank for rank, value in ranked)

    def _skill_value(self, fight: Scenario, name: str) -> float:
        effect, foe = fight.content.effect[name], fight.actors[1]
        fight = fight._replace(power=skill_power(self._stats, name))
        value = min(1, max(0, heuristics.estimate_effect(fight, effect, foe.cell)))
        return value * min(_PAID_USES if effect.costs else 1, _uses_per_fight(effect))

    def _trigger_value(self, fight: Scenario, active: ActiveTrigger) -> float:
        trigger, (user, foe, *others) = active.trigger, fight.actors
        if active.item:
            fight = fight._replace(power=item_power(active.item))
        target = targeting.actor_target(foe if trigger.event in TWO_ACTOR_EVENTS else user)
        if trigger.event == TriggerEvent.KILL:
            fight, target = fight._replace(actors=(user, *others)), target._replace(actors=())
        return self._times(trigger) * sum(
            self._weight(step) * min(1, heuristics.estimate_steps(fight, [step], target))
            for step in trigger.steps
        )

    def _times(self, trigger: Trigger) -> float:
        """Guesses how often a trigger fires in a fight."""
        cannot_shoot = trigger.event == TriggerEvent.SHOT and not self._view.kit.worn[Slot.RANGED]
        times = heuristics.times_per_fight(trigger, self._likelihood)
        return times * _UNLIKELY if cannot_shoot else times

    def _weight(self, step: Step) -> float:
        """Scales a step's estimate: up if its gain outlasts the fight, down if it can't repeat."""
        content = self._view.content
        if step.verb == "DROP" or (step.verb == "ADD" and content.counter[step.name] is MAX_HP):
            return self._floors_left * _FIGHTS_PER_FLOOR
        if step.verb == "HEAL":
            return _HEALING_WEIGHT
        if step.verb == "PLACE":
            limit = 1.0  # The tile is there already, the next time.
        elif step.verb == CALL and content.effect[step.name].cooldown:
            limit = _uses_per_fight(content.effect[step.name])
        else:
            return 1
        sharing = (each.trigger for each in self._triggers if step in each.trigger.steps)
        return limit / max(limit, sum(map(self._times, sharing)))

    def _likelihood(self, condition: Condition) -> float:
        """Guesses how often a condition holds. A status or a tile must come from somewhere."""
        content, name = self._view.content, condition.name
        status = content.status.find(name) if condition.name_kind == "status" else None
        if condition.negated or not (status or condition.kind is ConditionKind.IN):
            return _LIKELY
        is_natural = status is not None and Ability.SLEEP in status.abilities
        return _LIKELY if is_natural or name.casefold() in self._at_hand else _UNLIKELY


@per_content
def _dummy(content: Content, id: int, template: ActorTemplate, side: str, cell: grid.Cell) -> Dummy:
    """Returns an average NPC of some kind."""
    base = BaseStats(template, round(template.speed.mean), round(template.dodge.mean))
    hp = max(1, round(template.hp.mean))
    return Dummy(id, cell, hp, hp, side, stats_of(content, base, Kit(), ()))


def _uses_per_fight(effect: EffectTemplate) -> float:
    """Returns how often an effect would be ready, from the start of one fight to the next."""
    wait = effect.cooldown + 1
    return max(heuristics.TYPICAL_TURNS / wait, min(1, _TURNS_BETWEEN_FIGHTS / wait))
