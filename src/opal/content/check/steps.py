"""Finds steps and triggers in places where they can't work."""

from opal.content.link.layers import LayerStack
from opal.content.model import vocabulary
from opal.content.model.steps import CALL, ConditionKind, Step, Trigger, UserStat
from opal.content.model.templates import NpcTemplate
from opal.content.model.vocabulary import AimShape, CounterEvent, TileTriggerEvent, TriggerEvent
from opal.content.parse.entries import Entry
from opal.content.parse.fields import COUNTERS, GAMES, MODES, OBJECTS, PLAYERS, TILES
from opal.core.dice import Dice
from opal.core.english import join_words

_MAX_OPTIONS = 100
_ONLY_TILES_ROLL = "only a tile can ROLL, when it is walked into; write ON BUMP: ROLL 4d6"
_ONLY_DEATH_HAS_KILLER = "only ON DEATH has a KILLER; write, say, ON DEATH: KILLER HEAL 5"
_STEPS_OF_ACTORS = ("LEAP", "SHOOT", "STEAL", "SWAP", "TAME")
_CONDITIONS_ON_ACTORS = {*ConditionKind} - {
    ConditionKind.EVERY,
    ConditionKind.IN,
    ConditionKind.ONCE,
}
_CONDITIONS_ON_EVENTS = (ConditionKind.EVERY, ConditionKind.ONCE, ConditionKind.IF_TARGET)
_EVENTS_WITH_TARGET = vocabulary.TWO_ACTOR_EVENTS | vocabulary.TILE_EVENTS_WITH_ACTOR


def check_entry(entry: Entry) -> None:
    """Refuses each DO, ON or ONLY line that is wrong whatever else the pack holds."""
    for key, value, span in entry.lines:
        errors = []
        if key == "DO":
            errors = [_error_in_step(value[0]), _error_in_effect(entry, value[0])]
        elif key == "ON":
            errors = [_error_in_step(value[0].steps[0]), _error_in_trigger(entry, value[0])]
            errors += [_error_about_owner(entry, value[0]), _error_about_tiles(entry, value[0])]
        elif key == "ONLY":
            kinds = (each.kind for each in value[0] if each.kind in _CONDITIONS_ON_EVENTS)
            errors = [
                f"{kind} is for a trigger; ONLY asks how the chooser is now" for kind in kinds
            ]
        for error in filter(None, errors):
            entry.refuse(span, error)


def check_links(entry: Entry, stack: LayerStack) -> None:
    """Reports each ON line that doesn't suit the effect or the NPC that it names."""
    for key, value, span in entry.lines:
        if key != "ON" or not entry.template:
            continue
        if error := _error_in_named_entry(entry, value[0], stack):
            entry.refuse(span, error)
        elif warning := _frail_form_warning(entry, value[0], stack):
            entry.report.warn(span, warning)


def error_in_lone_step(step: Step, is_aimed: bool) -> str | None:
    """Finds what is wrong with a step that the player is to take in a test, or at the console."""
    if step.verb == "ROLL":
        return _ONLY_TILES_ROLL
    if step.on_killer:
        return _ONLY_DEATH_HAS_KILLER
    if step.syntax.needs_other and not step.nearby and (step.on_self or not is_aimed):
        return f"{step.verb} can't fall on its own user; aim it at another, as with AT w"
    return _error_in_step(step)


def _error_in_step(step: Step) -> str | None:
    if step.verb in ("CURSE", "ENCHANT") and step.name not in vocabulary.WEARABLE_TYPES:
        return f"{step.verb} is for what is worn, and {step.name} never is"
    if len(step.names) > _MAX_OPTIONS:
        return f"{step.verb} is over the limit of {_MAX_OPTIONS} effects"
    if step.verb == "CHOOSE" and any(isinstance(n, Dice) and n.least < 1 for n in step.amount):
        return "CHOOSE must offer at least 1; write, say, CHOOSE 3 might, speed, luck, wit"
    return None


def _error_in_effect(entry: Entry, step: Step) -> str | None:
    aim = entry.values.get("aim")
    aimed_at_self = aim.shape is AimShape.SELF if aim else "AIM" not in entry.spans
    if step.verb == "ROLL":
        return _ONLY_TILES_ROLL
    if step.on_killer:
        return _ONLY_DEATH_HAS_KILLER
    if step.syntax.needs_other and step.on_self:
        return f"{step.verb} can't fall on its own user; delete SELF"
    if step.syntax.needs_other and aimed_at_self and not step.nearby:
        return f"{step.verb} can't fall on its own user; give the effect an AIM, such as SHOT"
    return None


def _error_in_trigger(entry: Entry, trigger: Trigger) -> str | None:
    (step,), event = trigger.steps, trigger.event
    is_object = entry.kind.key == OBJECTS.key
    on_bearer = trigger.falls_on_bearer(step)
    on_dead = event == (TriggerEvent.DEATH if on_bearer else TriggerEvent.KILL) and not step.nearby
    asks_of_target = any(each.kind is ConditionKind.IF_TARGET for each in trigger.conditions)
    if step.on_killer and event != TriggerEvent.DEATH:
        return _ONLY_DEATH_HAS_KILLER
    if step.syntax.needs_other and on_bearer:
        return f"{step.verb} can't fall on the bearer; name an effect that aims it at others"
    if step.syntax.needs_actor and on_dead and not step.element:
        advice = "put NEARBY before it, or KILLER" if on_bearer else "put SELF before it"
        return f"{step.verb} can't fall on the dead; {advice}"
    if event == TriggerEvent.THROW and not is_object:
        return "only an object has ON THROW"
    if event == TriggerEvent.THROW and not trigger.always_fires:
        return "ON THROW takes no chance or condition"
    if step.verb == "BECOME" and event == TriggerEvent.THROW:
        return "what is thrown is used up, so it can't BECOME anything; use DROP"
    if step.verb == "ROLL" and event != TileTriggerEvent.BUMP:
        return _ONLY_TILES_ROLL
    if step.verb == "BECOME" and event == TriggerEvent.DEATH:
        return "the dead can't BECOME anything; use SUMMON, or ON HURT BELOW 50%"
    if step.amount == (UserStat.ATTR,) and not is_object:
        return "only an object has an ATTR; write a number"
    if asks_of_target and event not in _EVENTS_WITH_TARGET:
        return f"ON {event} has no TARGET; write IF alone"
    return None


def _error_about_owner(entry: Entry, trigger: Trigger) -> str | None:
    """Finds a trigger that doesn't suit a counter, a player, a boss or an object."""
    (step,), event = trigger.steps, trigger.event
    is_players = entry.kind in (PLAYERS, GAMES, MODES)
    if entry.kind is COUNTERS and event.upper() in CounterEvent.__members__:
        advice = f"write, say, ON {event.upper()} 10, 20"
        return None if trigger.levels else f"{event.upper()} lacks its numbers; {advice}"
    if entry.kind is COUNTERS:
        return "a counter has only ON RISE and ON DROP; write, say, ON DROP 0, or use the GAME"
    if event in CounterEvent.__members__:
        return f"only a counter has ON {event}; try a condition such as IF mana BELOW 5"
    if event == TriggerEvent.START and entry.kind.key == OBJECTS.key:
        return "an object has no ON START; give the PLAYER one, or GRANT a status"
    if step.verb == "BECOME" and is_players:
        return "a player can't BECOME anything; GIVE a status instead"
    if step.verb == "VANISH" and trigger.falls_on_bearer(step):
        if is_players or entry.kind.key == OBJECTS.key:
            return "only an NPC can VANISH"
        if vocabulary.Ability.BOSS in entry.values.get("abilities", ()):
            return "a boss can't VANISH, or the game couldn't be won; use TELEPORT"
    return None


def _error_about_tiles(entry: Entry, trigger: Trigger) -> str | None:
    """Finds a trigger that only a tile can have, or one that a tile can't."""
    (step,), event = trigger.steps, trigger.event
    if entry.kind is not TILES:
        if event in TileTriggerEvent.__members__:
            return f"only a tile has ON {event}; try ON TURN, with IN and a tile"
        return None
    if not (trigger.element or trigger.levels) and event not in vocabulary.TILE_EVENTS:
        choices = join_words([*vocabulary.TILE_EVENTS, "an element"], "or")
        return f"a tile has no ON {event}; use {choices}"
    if step.verb in _STEPS_OF_ACTORS:
        return f"a tile can't {step.verb}; only the player or an NPC can"
    if step.amount == (UserStat.DAM,):
        return "a tile has no DAM; write a number"
    if step.reads_counter and event not in vocabulary.TILE_EVENTS_WITH_ACTOR:
        return f"a counter is an actor's, and ON {event} has none; use ON STAND"
    for each in trigger.conditions:
        if each.kind in _CONDITIONS_ON_ACTORS and event not in vocabulary.TILE_EVENTS_WITH_ACTOR:
            return f"{each.kind} is about an actor, and ON {event} has none; use ON STAND"
    return None


def _error_in_named_entry(entry: Entry, trigger: Trigger, stack: LayerStack) -> str | None:
    (step,) = trigger.steps
    if step.verb in (CALL, "RANDOM") and (
        trigger.event == TriggerEvent.DEATH or entry.kind is TILES
    ):
        for name in step.calls:
            if any(form.windup for form in stack.effect_and_forms(name)):
                who = "tiles" if entry.kind is TILES else "the dead"
                return f"{name} has a WINDUP, and {who} have no turns in which to land it"
    elif step.verb == "BECOME" and isinstance(entry.template, NpcTemplate) and entry.template.boss:
        new = stack.template(NpcTemplate, step.name)
        if not new and step.name.upper() == vocabulary.ANY:
            return "a boss can only BECOME a boss, and ANY is never one; name one"
        if new and not new.boss:
            return f"a boss can only BECOME a boss; give {step.name} ABIL BOSS and RRTY NEVER"
    return None


def _frail_form_warning(entry: Entry, trigger: Trigger, stack: LayerStack) -> str | None:
    """Finds an NPC that turns into another whose HP can't bear the wounds that it keeps."""
    (step,), old = trigger.steps, entry.template
    new = stack.template(NpcTemplate, step.name) if step.verb == "BECOME" else None
    if not (new and isinstance(old, NpcTemplate)):
        return None
    thresholds = (each.number for each in trigger.conditions if each.kind is ConditionKind.BELOW)
    wounds = int(old.hp.mean * (100 - min(thresholds, default=100)) / 100)
    if wounds < new.hp.mean:
        return None
    return f"{new.name} keeps about {wounds} wounds, and so starts with 1 HP; give it more HP"
