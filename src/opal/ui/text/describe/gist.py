"""The gist of an effect, a status or an object's powers: a few words for a row of a list."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import CALL, ConditionKind, Percent, Step, Trigger, UserStat
from opal.content.model.templates import EffectTemplate, ObjectTemplate, Resistance, StatusTemplate
from opal.content.model.vocabulary import (
    ANY,
    RARE,
    AimShape,
    StrikePattern,
    TargetFilter,
    TriggerEvent,
)
from opal.core.cache import per_content
from opal.core.dice import Dice
from opal.core.english import join_words
from opal.engine.effects.describe import type_title
from opal.engine.effects.step_handler import handler_for
from opal.engine.model.actor import Power
from opal.engine.name_forms import a_or_an, effect_title, range_text, third_person
from opal.engine.steps.damage_heal import tiles_set_off_by
from opal.ui.text.describe import traits
from opal.ui.text.describe.effects import (
    OWN_BLOW,
    counter_noun,
    is_hidden_counter,
    is_hidden_status,
)
from opal.ui.text.phrases import roll_range

_GIVE_SELF = "make you"
_MAX_DEEDS = 3  # Of one effect or trigger.
_FEW_TILES = 3
# For the steps that read the same whatever their number. Any other verb stands for itself.
_DEEDS = {
    "ALERT": ("alert", "foes"),
    "CHOOSE": ("offer", "a choice"),
    "FALL": ("open", "a way down"),
    "LOSE": ("lose", "the game"),
    "NOISE": ("make", "a noise"),
    "RANDOM": ("have", "a random effect"),
    "SHOW": ("show", "what is hidden"),
    "SWAP": ("swap", "places"),
    "UNCURSE": ("lift", "curses"),
    "WIN": ("win", "the game"),
}
_AREAS = {
    AimShape.BEAM: "in a line",
    AimShape.CONE: "in a cone",
    AimShape.BURST: "all round",
    AimShape.SIGHT: "in sight",
}
_ROUND_USER = (AimShape.BURST, AimShape.SIGHT)
# A blow or a shot is the usual occasion, and goes without saying.
_OCCASIONS: dict[str, str] = {
    TriggerEvent.ARRIVE: "on stairs",
    TriggerEvent.DEATH: "at death",
    TriggerEvent.FLOOR: "each floor",
    TriggerEvent.HURT: "when hurt",
    TriggerEvent.KILL: "on a kill",
    TriggerEvent.MOVE: "as you walk",
    TriggerEvent.START: "at once",
    TriggerEvent.THROW: "if thrown",
    TriggerEvent.TURN: "over time",
    TriggerEvent.WAKE: "on seeing a foe",
}
_STRIKES = {
    StrikePattern.PIERCE: "pierces",
    StrikePattern.REACH: "reaches",
    StrikePattern.SWEEP: "sweeps",
}


class _Deed(NamedTuple):
    """One step in words, as `deal` and `2-8 fire`."""

    verb: str
    rest: str = ""


def of_effect(content: Content, effect: EffectTemplate, power: Power = OWN_BLOW) -> str:
    """Sums up an effect, as in `deals 2-8 fire in a cone`."""
    deeds = _effect_deeds(content, effect, power, "you")
    if not deeds:
        return ""
    if len(deeds) == 1 and deeds[0].verb == _GIVE_SELF:
        return f"makes you {_explained(content, content.status[deeds[0].rest])}"
    area = "in an area" if effect.aim.radius else ""
    return f"{_clause(deeds)} {_AREAS.get(effect.aim.shape, area)}".rstrip()


@per_content
def of_status(content: Content, status: StatusTemplate) -> list[str]:
    """Lists what a status does, as in `heals 3 on a kill` and `speed -1`."""
    given = (s for t in status.triggers for s in t.steps if _is_bookkeeping(content, t, s))
    parts = dict.fromkeys([status, *(content.status[s.name] for s in given if s.verb == "GIVE")])
    return [
        words
        for part in parts
        for words in (*_shared_powers(content, part, OWN_BLOW), *traits.status_facts(content, part))
    ]


def _is_bookkeeping(content: Content, trigger: Trigger, step: Step) -> bool:
    """Says whether a step gives or cures its bearer's QUIET status, whose name tells nothing."""
    is_own = step.verb in ("GIVE", "CURE") and trigger.falls_on_bearer(step)
    status = content.status.find(step.name) if is_own else None
    return status is not None and status.quiet and not status.hidden


def of_powers(content: Content, template: ObjectTemplate, power: Power) -> list[str]:
    """Lists what an object does apart from its numbers and its use, as in `sweeps`."""
    words = [_STRIKES[strike] for strike in sorted(template.strikes)]
    words += _shared_powers(content, template, power)
    granted = traits.visible_statuses(content, template.grants)
    words += [_explained(content, status) for status in granted]
    if template.noise:
        words.append("noisy" if template.noise.least > 0 else "quiet")
    return words


def _explained(content: Content, status: StatusTemplate) -> str:
    """Names a status with the first thing that it does, as in `hasted (double speed)`."""
    facts = of_status(content, status)
    return f"{status.name} ({facts[0]})" if facts else status.name


def _shared_powers(
    content: Content, owner: ObjectTemplate | StatusTemplate, power: Power
) -> list[str]:
    return [
        *(f"skill: {effect_title(name)}" for name in owner.skills),
        *_triggers(content, owner, power),
        *_resistances(content, owner.resists),
    ]


def _resistances(content: Content, resists: Sequence[Resistance]) -> Iterator[str]:
    known = [each for each in resists if not is_hidden_status(content, each.name)]
    if resisted := [each.name for each in known if each.share > 0]:
        yield f"resists {'/'.join(resisted)}"
    if worsened := [each.name for each in known if each.share < 0]:
        yield f"weak to {'/'.join(worsened)}"


def _triggers(content: Content, owner: ObjectTemplate | StatusTemplate, power: Power) -> list[str]:
    """Gives a clause for each occasion. A deed that several occasions share is told once."""
    by_occasion: dict[tuple[str, bool], list[_Deed]] = {}
    told: set[_Deed] = set()
    for trigger in owner.triggers:
        is_rare = trigger.periods and trigger.event != TriggerEvent.TURN
        is_chancy = trigger.chance < 100 or bool(is_rare)
        deeds = by_occasion.setdefault((_occasion(content, trigger), is_chancy), [])
        for step in trigger.steps:
            if isinstance(owner, StatusTemplate) and _is_bookkeeping(content, trigger, step):
                continue  # `of_status` tells what that status does.
            whom = "you" if trigger.falls_on_bearer(step) else "foes"
            deeds += [each for each in _deeds(content, step, power, whom) if each not in told]
            told.update(deeds)
    clauses = ((_clause(deeds, may), when) for (when, may), deeds in by_occasion.items())
    return [f"{words} {when}".rstrip() for words, when in clauses if words]


def _occasion(content: Content, trigger: Trigger) -> str:
    """Says when a trigger fires, by its event and its first condition that is no secret."""
    when = f"when touched by {trigger.element}" if trigger.element else ""
    when = _OCCASIONS.get(trigger.event, when)
    for each in trigger.conditions:
        if each.kind is ConditionKind.ONCE:
            return f"{when}, once" if when else "once"
        if each.kind is ConditionKind.BELOW:
            return "at low HP"
        if each.name_kind in ("status", "tile") and not is_hidden_status(content, each.name):
            state = f"in {each.name}" if each.kind is ConditionKind.IN else each.name
            word = "vs foes" if each.kind is ConditionKind.IF_TARGET else "while"
            return f"{when} {word} {'not ' if each.negated else ''}{state}".lstrip()
    return when


def _clause(deeds: Iterable[_Deed], may: bool = False) -> str:
    """Joins the first few deeds. A noise counts only if there is nothing else."""
    unlike: dict[tuple[str, str], _Deed] = {}
    for deed in deeds:  # Of two that differ only in their number, the first will do.
        unlike.setdefault((deed.verb, deed.rest.lstrip("0123456789-% ")), deed)
    every = [*unlike.values()]
    chief = [each for each in every if each != _DEEDS["NOISE"]] or every
    by_verb: dict[str, list[str]] = {}
    for verb, rest in chief[:_MAX_DEEDS]:
        by_verb.setdefault(verb, []).append(rest)
    words = [
        f"{verb if may else third_person(verb)} {'/'.join(filter(None, rests))}".rstrip()
        for verb, rests in by_verb.items()
    ]
    return f"may {join_words(words)}" if may and words else join_words(words)


def _effect_deeds(content: Content, effect: EffectTemplate, power: Power, at: str) -> list[_Deed]:
    """Lists the deeds of an effect. If it has no aim, it falls on `at`."""
    friends = "you and friends" if effect.aim.shape in _ROUND_USER else "friends"
    others = friends if effect.whom is TargetFilter.FRIENDS else "foes"
    whom = at if effect.aim.shape is AimShape.SELF else others
    steps = dict.fromkeys(effect.steps)
    return [*dict.fromkeys(deed for step in steps for deed in _deeds(content, step, power, whom))]


def _deeds(content: Content, step: Step, power: Power, whom: str) -> list[_Deed]:
    whom = "you" if step.on_self else "foes" if step.nearby else whom
    if step.verb == CALL:
        return _effect_deeds(content, content.effect[step.name], power, whom)
    return [*filter(None, [_deed(content, step, power, whom)])]


def _deed(content: Content, step: Step, power: Power, whom: str) -> _Deed | None:
    """Puts a step into words, unless it only speaks or is kept from the player."""
    name, kind = step.name, step.syntax.name_kind
    if step.verb == "SAY" or (kind == "status" and is_hidden_status(content, name)):
        return None
    if kind == "counter" and is_hidden_counter(content, name):
        return None
    amount = _amount(step, power) if step.amount else ""
    match step.verb:
        case "DAMAGE" if amount == "0":
            return _touch(content, name) if name else None
        case "DAMAGE" if whom == "you":
            return _Deed("cost you", f"{amount} HP".lstrip())
        case "DAMAGE":
            return _Deed("deal", f"{amount} {name or 'damage'}".lstrip())
        case "HEAL":
            return _Deed("heal" if whom == "you" else f"heal {whom}", amount)
        case "GIVE":
            return _Deed(_GIVE_SELF if whom == "you" else f"leave {whom}", name)
        case "ADD":
            return _counter_deed(step, amount, counter_noun(content, name))
        case "SET":
            return _Deed("reset", counter_noun(content, name))
        case "PLACE":
            return _Deed("make", name)
        case "SPAWN" | "SUMMON":
            return _Deed("summon", a_or_an(content.npc.find(name) or "creature"))
        case "BECOME":
            return _Deed("transform", whom)
        case "TELEPORT" | "PUSH" | "PULL" | "TAME":
            return _Deed(step.verb.lower(), whom)
        case "LEARN":
            return _Deed("teach", effect_title(name))
        case "REVEAL" if not name:
            return _Deed("map", "the floor")
        case "DROP" if name.upper() in (ANY, RARE):
            return _Deed("drop", "an object")
    noun = type_title(name) if kind == "type" or name.isupper() else name
    return _Deed(*_DEEDS.get(step.verb, (step.verb.lower(), noun)))


def _touch(content: Content, element: str) -> _Deed:
    """Words an element that does no damage. If few tiles answer it, the first is named."""
    tiles = tiles_set_off_by(content, element)
    if 0 < len(tiles) <= _FEW_TILES:
        return _Deed("set off", tiles[0])
    return _Deed("touch", f"with {element}")


def _counter_deed(step: Step, amount: str, noun: str) -> _Deed:
    match step.amount:
        case (Dice() as dice,) if dice.most <= 0:
            return _Deed("drain", f"{range_text(-dice.most, -dice.least)} {noun}")
        case (Percent(share=share),) if share < 0:
            return _Deed("drain", f"{-share}% {noun}")
    return _Deed("add", f"{amount} {noun}".lstrip())


def _amount(step: Step, power: Power) -> str:
    """Writes a step's number, or nothing if it varies with the user's counters or gear."""
    if step.reads_counter or (power is OWN_BLOW and UserStat.DAM in step.amount):
        return ""
    amount = handler_for(step).amount(power)
    return str(amount) if isinstance(amount, Percent) else roll_range(amount)
