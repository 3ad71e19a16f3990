"""Explains entries in plain English, from their fields and their steps' own words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.steps import Condition, ConditionKind, Percent, Step, Trigger, UserStat
from opal.content.model.templates import (
    ActorTemplate,
    EffectTemplate,
    ObjectTemplate,
    PlayerTemplate,
    Resistance,
    StatusTemplate,
    TriggerOwner,
)
from opal.content.model.vocabulary import (
    PLAYER_SIDE,
    Ability,
    AimShape,
    EffectUser,
    StoppableAction,
    StrikePattern,
    TargetFilter,
    TriggerEvent,
)
from opal.core.dice import Dice
from opal.core.english import capitalize, count_noun, join_words, ordinal
from opal.engine.effects import targeting
from opal.engine.effects.describe import IT, YOU, Noun, Phrasing
from opal.engine.effects.step_handler import describe_steps
from opal.engine.english import a_or_an, effect_title, range_text
from opal.engine.model.actor import Power
from opal.engine.model.stats import Damage
from opal.ui.text.phrases import first_paragraph, tallied, turns

EACH_TURN = "Each turn"
BEARER, USER = Noun("its bearer"), Noun("its user")
# The power of a player's or a status's steps. It varies with the bearer's gear, so has no figure.
OWN_BLOW = Power(Damage())

# For an NPC that has it, and for a status that lends it.
ABILITIES = {
    Ability.BOSS: ("It is a boss: kill it to win.", ""),
    Ability.CALM: ("It fights only once it is attacked.", "fights only once attacked"),
    Ability.CLING: ("It clings to the roof, and crosses pits.", "crosses pits"),
    Ability.DESTROY: ("It destroys the objects that it walks over.", "destroys objects underfoot"),
    Ability.ERRATIC: ("Half of its moves are random.", "half of all moves are random"),
    Ability.FLEE: ("It flees when it has lost half its HP.", "flees when badly hurt"),
    Ability.FLY: ("It flies, above whatever is on the ground.", "flies"),
    Ability.LAIR: ("It keeps a lair, and something worth having.", ""),
    Ability.PASS: ("It passes through rock.", "passes through rock"),
    Ability.PICKUP: ("It picks up objects, and drops them when it dies.", "picks up objects"),
    Ability.SKIRMISH: ("It keeps its distance.", "keeps its distance"),
    Ability.SLEEP: (
        "It likes to sleep, and wakes if it is disturbed.",
        "does nothing until hurt",
    ),
    Ability.SMART: ("It takes the shortest path, and follows your trail.", "follows trails"),
    Ability.STILL: ("It never takes a step.", "can't move"),
    Ability.SWIM: ("It swims, and is at home in what slows others.", "swims"),
    Ability.TELE: ("It always knows where you are.", "senses foes anywhere on the floor"),
    Ability.TIMID: ("It runs away, and fights only when cornered.", "runs away"),
    Ability.TUNNEL: ("It tunnels through rock.", "tunnels through rock"),
    Ability.UNIQ: ("There is only one.", ""),
}
_STRIKES = {
    StrikePattern.PIERCE: "Your blows also strike whoever is behind.",
    StrikePattern.REACH: "Your blows reach two cells.",
    StrikePattern.SWEEP: "Your blows strike every foe beside you.",
}
_STOPS = {
    StoppableAction.MOVE: "move",
    StoppableAction.ATTACK: "attack",
    StoppableAction.USE: "use anything",
}
# What the bearer does, and who else is concerned.
_OCCASIONS: dict[str, tuple[str, str, str]] = {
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
_WHOM = {
    TargetFilter.ALL: "everyone there",
    TargetFilter.FOES: "each foe there",
    TargetFilter.FRIENDS: "each friend there",
}


def _by_blow(step: Step) -> Step:
    """Keeps the terms that can count with no object in use: there is a DAM, and no ATTR."""
    terms = [term for term in step.amount if term is not UserStat.ATTR]
    if UserStat.DAM in terms:
        del terms[terms.index(UserStat.DAM) + 1 :]
    return replace(step, amount=tuple(terms) or step.amount)


def _steps_text(voice: Phrasing, steps: Sequence[Step]) -> str:
    if voice.power is not OWN_BLOW:
        return describe_steps(voice, steps)
    blow = "your own blow" if voice.user is YOU else "the bearer's own blow"
    words = describe_steps(voice._replace(power=None), map(_by_blow, steps))
    words = re.sub(r"\bDAM (HP|(?:\S+ )?damage)\b", rf"\1 equal to {blow}", words)
    return re.sub(r"\bDAM\b", f"{blow}'s worth of", words)


def _reach(effect: EffectTemplate, user: Noun) -> str:
    """Says where an effect goes, as what follows its name."""
    aim, far = effect.aim, count_noun(targeting.range_of(effect), "cell")
    limit = f" up to {far}" if effect.range or user is IT else ""
    near, through = count_noun(aim.radius, "cell"), ", through rock" * aim.through
    spot = f"covers all within {near} of" if aim.radius else "falls on"
    mark = "a friend" if effect.whom is TargetFilter.FRIENDS else "a cell"
    return {
        AimShape.SELF: "",
        AimShape.TOUCH: "touches the next cell",
        AimShape.SHOT: f"flies{limit or ' to the first in its way'}",
        AimShape.BEAM: f"runs {far} in a line",
        AimShape.CONE: f"spreads {far} in a cone",
        AimShape.BALL: f"flies{limit} and {spot} where it lands",
        AimShape.SPOT: f"{spot} {mark} in view up to {far} away",
        AimShape.BURST: f"{spot} {user.words}",
        AimShape.SIGHT: f"takes in all that is in sight{f' within {far}' * bool(effect.range)}",
    }[aim.shape] + through


def _no_change(effect: EffectTemplate) -> str:
    """Words an effect whose every step is kept from the player."""
    only_speaks = all(step.verb == "SAY" for step in effect.steps)
    return "it only gives a message" if only_speaks else "nothing seems to happen"


def effect_text(content: Content, effect: EffectTemplate, user: Noun, power: Power | None) -> str:
    """Explains an effect, in words that can follow `When used,` or a name and a colon."""
    shape = effect.aim.shape
    single = shape in (AimShape.TOUCH, AimShape.SHOT) or (
        shape is AimShape.SPOT and not effect.aim.radius
    )
    target = (
        user if shape is AimShape.SELF else Noun("the target" if single else _WHOM[effect.whom])
    )
    if shape in (AimShape.BURST, AimShape.SIGHT) and effect.whom is TargetFilter.ALL:
        target = Noun("everyone else there")
    sentences = [f"it {reach}" if (reach := _reach(effect, user)) else ""]
    if effect.local:
        sentences.append("it doesn't reach into or out of a vault")
    if effect.windup:
        sentences.append(
            f"the cells are marked {count_noun(effect.windup, 'turn')} before it lands"
        )
    sentences.append(_steps_text(Phrasing(content, user, target, power), effect.steps))
    if effect.cooldown:
        sentences.append(f"it is ready again after {count_noun(effect.cooldown, 'turn')}")
    first, *others = [*filter(None, sentences)] or [_no_change(effect)]
    return ". ".join([first, *map(capitalize, others)]) + "."


def _every(period: int, noun: str) -> str:
    return f"every {ordinal(period)} {noun}" if period > 1 else f"every {noun}"


def _is_hidden(content: Content, name: str) -> bool:
    status = content.status.find(name)
    return status is not None and status.hidden


def _condition(content: Content, condition: Condition) -> str:
    if condition.kind.name_kind == "status" and _is_hidden(content, condition.name):
        return "at certain times"
    return {
        ConditionKind.BELOW: f"with less than {condition.number}% HP left",
        ConditionKind.EVERY: _every(condition.number, "time"),
        ConditionKind.ONCE: "just once",
        ConditionKind.IF: f"while {condition.name}",
        ConditionKind.IF_TARGET: f"if the other is {condition.name}",
        ConditionKind.IN: f"while in {condition.name}",
    }[condition.kind]


def trigger_text(voice: Phrasing, trigger: Trigger) -> str:
    """Explains a trigger in a sentence, or returns nothing if it only says something."""
    verb, rest, other = _OCCASIONS.get(trigger.event, ("be", f"touched by {trigger.event}", ""))
    each_turn = trigger.event == TriggerEvent.TURN
    user = IT if voice.user is BEARER and not each_turn else voice.user  # Named once is enough.
    own = voice._replace(user=user, target=Noun(other) if other else user)
    opening = EACH_TURN if each_turn else "When " + " ".join(voice.user.does(verb, rest))
    return trigger_sentence(opening, own, trigger)


def trigger_sentence(opening: str, voice: Phrasing, trigger: Trigger) -> str:
    """Goes on from the words for a trigger's event to its conditions and its steps."""
    steps = _steps_text(voice, trigger.steps)
    conditions = sorted(trigger.conditions, key=lambda each: each.kind is ConditionKind.EVERY)
    if opening.startswith(EACH_TURN) and [each.kind for each in conditions] == [
        ConditionKind.EVERY
    ]:
        opening = opening.replace(EACH_TURN, capitalize(_every(conditions[0].number, "turn")))
        conditions = []
    parts = [
        opening,
        *(_condition(voice.content, each) for each in conditions),
        *[f"{trigger.chance}% of the time"] * (trigger.chance < 100),
    ]
    return steps and f"{', '.join(parts)}, {steps}."


def _resistance(content: Content, resist: Resistance, bearer: Noun) -> str:
    if status := content.status.find(resist.name):
        clause = bearer.does("be", f"{status.name} for {100 - resist.share}% as long")
        return " ".join(
            bearer.does("be", f"never {status.name}") if resist.share == 100 else clause
        )
    amount = {100: "no", 50: "half", -100: "double"}.get(resist.share, f"{100 - resist.share}% of")
    return " ".join(bearer.does("take", f"{amount} {resist.name} damage"))


def _reactions(
    content: Content, carrier: TriggerOwner, bearer: Noun, power: Power | None
) -> list[str]:
    voice = Phrasing(content, bearer, bearer, power, IT if bearer is YOU else bearer)
    told = (each for each in carrier.resists if not _is_hidden(content, each.name))
    resists = [f"{capitalize(_resistance(content, each, bearer))}." for each in told]
    return [*resists, *filter(None, (trigger_text(voice, each) for each in carrier.triggers))]


def _modifier(name: str, change: Dice | Percent) -> str:
    if isinstance(change, Percent):
        words = {50: "half", 200: "double"}.get(change.share, str(change))
        return f"{words} {name}"
    if change.least == change.most:
        return f"{name} {change.least:+}" if change else ""
    return f"{range_text(change.least, change.most)} more {name}"


def status_text(content: Content, status: StatusTemplate) -> str:
    """Explains a status, in words that can follow its name and a colon."""
    changes = zip(
        ("damage", "dodge", "hit", "sight", "speed"),
        (status.damage, status.dodge, status.hit, status.sight, status.speed),
        strict=True,
    )
    facts = [*(_modifier(*change) for change in changes), _modifier("noise", status.noise)]
    facts += [words for ability, (_, words) in ABILITIES.items() if ability in status.abilities]
    if stopped := [words for deed, words in _STOPS.items() if deed in status.stops]:
        facts.append(f"can't {join_words(stopped, 'or')}")
    sentences = [f"{summary}." if (summary := ", ".join(filter(None, facts))) else ""]
    sentences += _reactions(content, status, BEARER, OWN_BLOW)
    if (then := status.then) and not _is_hidden(content, then.name):
        lasts = turns(then.count.least, then.count.most)
        sentences.append(f"Then its bearer is {then.name} for {lasts}.")
    # One that only a condition asks about has nothing to show but its author's words.
    own_words = first_paragraph(status.description)
    return " ".join(filter(None, sentences)) or own_words or "it does nothing by itself."


def _loudness(noise: Dice) -> list[str]:
    steps = count_noun(abs(noise.least), "step")
    return [f"Sleepers hear you from {steps} {'further' if noise.least > 0 else 'less'}."] * bool(
        noise
    )


def _objects(content: Content, names: Sequence[str]) -> str:
    counts = Counter(a_or_an(content.obj.find(name) or name) for name in names)
    return join_words([tallied(words, n) for words, n in counts.items()])


def power_of(template: ActorTemplate) -> Power:
    """Returns what DAM stands for in the steps of an NPC or a player."""
    return OWN_BLOW if isinstance(template, PlayerTemplate) else Power(Damage((template.damage,)))


def actor_traits(content: Content, template: ActorTemplate) -> list[str]:
    """Returns sentences about all that is special in an NPC or a player."""
    who, power = YOU if isinstance(template, PlayerTemplate) else IT, power_of(template)
    traits = [words for ability, (words, _) in ABILITIES.items() if ability in template.abilities]
    if isinstance(template, PlayerTemplate):
        traits += _loudness(template.noise)
        kit = (("wear", template.wear), ("carry", template.carry))
        traits += [f"You {verb} {_objects(content, names)}." for verb, names in kit if names]
    elif template.side == PLAYER_SIDE:
        traits.append("It is on your side.")
    elif template.side:
        traits.append(f"It sides with {template.side}, and fights any other side.")
    for name in template.effects:
        for form in content.forms(name, EffectUser.NPC):
            traits.append(
                f"{capitalize(effect_title(form.name))}: {effect_text(content, form, who, power)}"
            )
    return traits + _reactions(content, template, who, power)


def object_traits(content: Content, template: ObjectTemplate, power: Power) -> list[str]:
    """Returns sentences about what an object does while it is worn, besides its numbers."""
    granted = [content.status[name] for name in template.grants]
    return [
        *(words for strike, words in _STRIKES.items() if strike in template.strikes),
        *_loudness(template.noise),
        *(f"You are {status.name}." for status in granted if not status.hidden),
        *_reactions(content, template, YOU, power),
    ]
