"""Describes effects and triggers: the aim or event, the conditions, and then the steps."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.steps import Comparison, Condition, ConditionKind, Step, Trigger, UserStat
from opal.content.model.templates import (
    EffectTemplate,
    NamedTemplate,
    NpcTemplate,
    Quantity,
    StatusTemplate,
    TriggerOwner,
)
from opal.content.model.vocabulary import (
    TWO_ACTOR_EVENTS,
    AimShape,
    CounterEvent,
    TargetFilter,
    TriggerEvent,
)
from opal.core.dice import Dice
from opal.core.english import capitalize, count_noun, join_words, ordinal, with_the
from opal.engine.effects import targeting
from opal.engine.effects.describe import IT, YOU, Noun, Phrasing, counter_title, is_told
from opal.engine.effects.step_handler import describe_steps
from opal.engine.model.actor import Power
from opal.engine.model.stats import Damage
from opal.engine.name_forms import a_or_an, effect_title, range_text

EACH_TURN = "Each turn"
_SECRET_CONDITION = "at certain times"
BEARER = Noun("its bearer")
# The power of a player's or a status's steps. It varies with the bearer's gear, so has no number.
OWN_BLOW = Power(Damage())

# The bearer's verb, the rest of its clause, and whom the steps fall on if not the bearer.
_EVENTS: dict[str, tuple[str, str, str]] = {
    TriggerEvent.HIT: ("land", "a blow", "the victim"),
    TriggerEvent.SHOT: ("land", "a shot", "the victim"),
    TriggerEvent.KILL: ("kill", "", "the victim's cell"),
    TriggerEvent.HURT: ("be", "hurt", "the attacker"),
    TriggerEvent.DEATH: ("die", "", ""),
    TriggerEvent.MOVE: ("take", "a step", ""),
    TriggerEvent.THROW: ("throw", "it", "whoever it strikes"),
    TriggerEvent.WAKE: ("notice", "a foe", ""),
    TriggerEvent.FLOOR: ("arrive", "on a new floor", ""),
    TriggerEvent.ARRIVE: ("come", "from another floor", ""),
}
_STARTS = {
    StatusTemplate: "When it begins",
    NpcTemplate: "When it comes into the game",
    NamedTemplate: "At the start of the game",
}
_AREA_TARGETS = {
    TargetFilter.ALL: "everyone there",
    TargetFilter.FOES: "each foe there",
    TargetFilter.FRIENDS: "each friend there",
}


def effect_text(content: Content, effect: EffectTemplate, user: Noun, power: Power | None) -> str:
    """Describes an effect, in words that can follow `When used,` or a name and a colon."""
    clauses = []
    if aim := _aim_text(effect, user):
        clauses.append(f"it {aim}")
    if effect.local:
        clauses.append("it doesn't reach into or out of a vault")
    if effect.windup:
        clauses.append(f"the cells are marked {count_noun(effect.windup, 'turn')} before it lands")
    if steps := _steps_text(Phrasing(content, user, _target(effect, user), power), effect.steps):
        clauses.append(steps)
    if cost := cost_text(content, effect):
        clauses.append(f"it costs {cost}")
    if effect.cooldown:
        clauses.append(f"it is ready again after {count_noun(effect.cooldown, 'turn')}")
    if not clauses:  # Every step is kept from the player.
        only_speaks = all(step.verb == "SAY" for step in effect.steps)
        return "it only gives a message." if only_speaks else "nothing seems to happen."
    return ". ".join([clauses[0], *map(capitalize, clauses[1:])]) + "."


def cost_text(content: Content, effect: EffectTemplate) -> str:
    """Lists what an effect costs, as in `2 breath and 5 gold`, as far as the player is told."""
    costs = shown_amounts(content, effect.costs)
    return join_words([f"{range_text(dice.least, dice.most)} {noun}" for noun, dice in costs])


def shown_amounts(content: Content, amounts: Iterable[Quantity]) -> list[tuple[str, Dice]]:
    """Returns the noun and the points of each counter, but for those that have no SHOW."""
    shown = (each for each in amounts if not is_hidden_counter(content, each.name))
    return [(counter_noun(content, each.name), each.count) for each in shown]


def _target(effect: EffectTemplate, user: Noun) -> Noun:
    shape, radius = effect.aim.shape, effect.aim.radius
    if shape is AimShape.SELF:
        return user
    if shape in (AimShape.TOUCH, AimShape.SHOT) or (shape is AimShape.SPOT and not radius):
        return Noun("the target")
    if shape in (AimShape.BURST, AimShape.SIGHT) and effect.whom is TargetFilter.ALL:
        return Noun("everyone else there")
    return Noun(_AREA_TARGETS[effect.whom])


def _aim_text(effect: EffectTemplate, user: Noun) -> str:
    """Says where an effect goes, in words that follow `it`."""
    aim, reach = effect.aim, count_noun(targeting.range_of(effect), "cell")
    limit = f" up to {reach}" if effect.range or user is IT else ""
    within = f" within {reach}" if effect.range else ""
    covers = f"covers all within {count_noun(aim.radius, 'cell')} of" if aim.radius else "falls on"
    target = "a friend" if effect.whom is TargetFilter.FRIENDS else "a cell"
    words = {
        AimShape.SELF: "",
        AimShape.TOUCH: "touches the next cell",
        AimShape.SHOT: f"flies{limit or ' to the first in its way'}",
        AimShape.BEAM: f"runs {reach} in a line",
        AimShape.CONE: f"spreads {reach} in a cone",
        AimShape.BALL: f"flies{limit} and {covers} where it lands",
        AimShape.SPOT: f"{covers} {target} in view up to {reach} away",
        AimShape.BURST: f"{covers} {user.words}",
        AimShape.SIGHT: f"takes in all that is in sight{within}",
    }[aim.shape]
    return f"{words}, through rock" if aim.through else words


def _steps_text(phrasing: Phrasing, steps: Sequence[Step]) -> str:
    if phrasing.power is not OWN_BLOW:
        return describe_steps(phrasing, steps)
    blow = "your own blow" if phrasing.user is YOU else "the bearer's own blow"
    words = describe_steps(phrasing._replace(power=None), map(_without_object, steps))
    words = re.sub(r"\bDAM (HP|(?:\S+ )?damage)\b", rf"\1 equal to {blow}", words)
    return re.sub(r"\bDAM\b", f"{blow}'s worth of", words)


def _without_object(step: Step) -> Step:
    """Keeps the terms that can count with no object in use: there is a DAM, and no ATTR."""
    terms = [term for term in step.amount if term is not UserStat.ATTR]
    if UserStat.DAM in terms:
        del terms[terms.index(UserStat.DAM) + 1 :]
    return replace(step, amount=tuple(terms) or step.amount)


def trigger_text(phrasing: Phrasing, trigger: Trigger, owner: TriggerOwner) -> str:
    """Describes an actor's trigger in a sentence, or returns nothing if it only says something."""
    if trigger.levels:
        way = "rises" if trigger.event == CounterEvent.RISE else "drops"
        levels = join_words([*map(str, trigger.levels)], "or")
        return trigger_sentence(f"When it {way} to {levels}", phrasing, trigger)
    if trigger.event == TriggerEvent.START:
        opening = next(words for kind, words in _STARTS.items() if isinstance(owner, kind))
        return trigger_sentence(opening, phrasing, trigger)
    verb, rest, other = _EVENTS.get(trigger.event, ("be", f"touched by {trigger.event}", ""))
    user, opening = phrasing.user, EACH_TURN
    if trigger.event != TriggerEvent.TURN:
        opening = "When " + " ".join(user.does(verb, rest))
        user = IT if user is BEARER else user  # The opening has named it.
    target = Noun(other) if other else user
    return trigger_sentence(opening, phrasing._replace(user=user, target=target), trigger)


def trigger_sentence(opening: str, phrasing: Phrasing, trigger: Trigger) -> str:
    """Adds a trigger's conditions and steps to the `opening` words about its event."""
    conditions = sorted(trigger.conditions, key=lambda each: each.kind is ConditionKind.EVERY)
    # Where a step falls on another, a bare "while slowed" might be read as about that one.
    has_other = trigger.event in TWO_ACTOR_EVENTS
    bearer = " ".join(phrasing.user.does("be")) + " " if has_other else ""
    only_periodic = [each.kind for each in conditions] == [ConditionKind.EVERY]
    if only_periodic and opening.startswith(EACH_TURN):
        parts = [opening.replace(EACH_TURN, capitalize(_every(conditions[0].number, "turn")))]
    else:
        parts = [opening, *(_condition_text(phrasing.content, each, bearer) for each in conditions)]
    if trigger.chance < 100:
        parts.append(f"{trigger.chance}% of the time")
    steps = _steps_text(phrasing, trigger.steps)
    return f"{', '.join(parts)}, {steps}." if steps else ""


def _condition_text(content: Content, condition: Condition, bearer: str) -> str:
    if condition.comparison:
        return _comparison_text(content, condition, condition.comparison)
    maybe_not = "not " if condition.negated else ""
    if condition.asks_for_player:
        who = "the other" if condition.kind is ConditionKind.IF_TARGET else "that"
        return f"if {who} is {maybe_not}you"
    if condition.name_kind == "status" and is_hidden_status(content, condition.name):
        return _SECRET_CONDITION
    with_or_without = "without" if condition.negated else "with"
    return {
        ConditionKind.BELOW: f"with less than {condition.number}% HP left",
        ConditionKind.EVERY: _every(condition.number, "time"),
        ConditionKind.ONCE: "just once",
        ConditionKind.IF: f"while {bearer}{maybe_not}{condition.name}",
        ConditionKind.IF_TARGET: f"if the other is {maybe_not}{condition.name}",
        ConditionKind.IF_WEARS: f"while {maybe_not}wearing {a_or_an(condition.name)}",
        ConditionKind.IF_KNOWS: f"{with_or_without} the skill {effect_title(condition.name)}",
        ConditionKind.AS: f"if {maybe_not}playing {with_the(condition.name)}",
        ConditionKind.IN: f"while {maybe_not}in {condition.name}",
    }[condition.kind]


def _comparison_text(content: Content, condition: Condition, comparison: Comparison) -> str:
    if is_hidden_counter(content, condition.name):
        return _SECRET_CONDITION
    whose = "if the other's" if condition.kind is ConditionKind.IF_TARGET else "while"
    verb = "is not" if condition.negated else "is"
    noun = counter_noun(content, condition.name)
    return f"{whose} {noun} {verb} {comparison.lower()} {condition.number}"


def _every(period: int, noun: str) -> str:
    return f"every {ordinal(period)} {noun}" if period > 1 else f"every {noun}"


def is_hidden_status(content: Content, name: str) -> bool:
    """Says whether a name is that of a status of which the player is never told."""
    status = content.status.find(name)
    return status is not None and status.hidden


def is_hidden_counter(content: Content, name: str) -> bool:
    """Says whether a name is that of a counter of which the player is never told."""
    return not is_told(content.counter[name])


def counter_noun(content: Content, name: str) -> str:
    """Names a counter within a sentence."""
    return counter_title(content.counter[name])
