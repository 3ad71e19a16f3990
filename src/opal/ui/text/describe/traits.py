"""Describes statuses, and the traits that NPCs, players and gear share with them."""

from collections.abc import Iterable, Sequence

from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.steps import ConditionKind, Percent
from opal.content.model.templates import (
    EntityTemplate,
    Quantity,
    Resistance,
    StatusTemplate,
    TileTemplate,
    TriggerOwner,
)
from opal.content.model.vocabulary import Ability, StoppableAction, TileTriggerEvent, TriggerEvent
from opal.core.cache import per_content
from opal.core.dice import Dice
from opal.core.english import capitalize, count_noun, join_words
from opal.engine.effects.describe import IT, YOU, Noun, Phrasing
from opal.engine.knowledge.view import View
from opal.engine.model.actor import Power
from opal.engine.name_forms import effect_title, range_text
from opal.ui.text.describe.effects import (
    BEARER,
    OWN_BLOW,
    is_hidden_status,
    shown_amounts,
    trigger_text,
)
from opal.ui.text.phrases import duration, first_paragraph, signed_range

# The words for an NPC that has each ability, and for a status that grants it.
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
    Ability.SEER: ("It sees those who are hidden.", "sees those who are hidden"),
    Ability.SKIRMISH: ("It keeps its distance.", "keeps its distance"),
    Ability.SLEEP: ("It likes to sleep, and wakes if it is disturbed.", "does nothing until hurt"),
    Ability.SMART: ("It takes the shortest path, and follows your trail.", "follows trails"),
    Ability.STILL: ("It never takes a step.", "can't move"),
    Ability.SWIM: ("It swims, and is at home in what slows others.", "swims"),
    Ability.TELE: ("It always knows where you are.", "senses foes anywhere on the floor"),
    Ability.TIMID: ("It runs away, and fights only when cornered.", "runs away"),
    Ability.TUNNEL: ("It tunnels through rock.", "tunnels through rock"),
    Ability.UNIQ: ("There is only one.", ""),
}
_EACH_TURN_EVENTS = TriggerEvent.TURN, TileTriggerEvent.STAND
_STOPPED = {
    StoppableAction.MOVE: "move",
    StoppableAction.ATTACK: "attack",
    StoppableAction.USE: "use anything",
}


def visible_statuses(content: Content, names: Iterable[str]) -> list[StatusTemplate]:
    """Looks up statuses by name, and leaves out those that are hidden from the player."""
    return [content.status[name] for name in names if not is_hidden_status(content, name)]


def lasting_statuses(view: View) -> list[StatusTemplate]:
    """Returns the statuses that the player has for good: given FOREVER, and cured by nothing."""
    forever = (name for name, turns in view.statuses.items() if turns is None)
    cured = _curable(view.content)
    return [each for each in visible_statuses(view.content, forever) if each not in cured]


@per_content
def _curable(content: Content) -> set[StatusTemplate | None]:
    steps = (step for entry in content.entries() for step in steps_of(entry))
    return {content.status.find(step.name) for step in steps if step.verb == "CURE"}


def status_facts(content: Content, status: StatusTemplate) -> list[str]:
    """Lists what a status does to its bearer's numbers and abilities, as in `speed +2`."""
    facts = [
        _modifier("damage", status.damage),
        _modifier("dodge", status.dodge),
        _modifier("hit", status.hit),
        _modifier("sight", status.sight),
        _modifier("soak", status.soak),
        _modifier("speed", status.speed),
        _modifier("noise", status.noise),
        *counter_bonuses(content, status.has),
        *(words for ability, (_, words) in ABILITIES.items() if ability in status.abilities),
    ]
    if stopped := [words for action, words in _STOPPED.items() if action in status.stops]:
        facts.append(f"can't {join_words(stopped, 'or')}")
    return [*filter(None, facts)]


def status_text(content: Content, status: StatusTemplate, bearer: Noun = BEARER) -> str:
    """Describes a status, in words that can follow its name and a colon."""
    facts = status_facts(content, status)
    sentences = [", ".join(facts) + "."] if facts else []
    sentences += skill_sentences(status.skills, bearer)
    sentences += resistances_and_triggers(content, status, bearer, OWN_BLOW)
    if (then := status.then) and not is_hidden_status(content, then.name):
        lasts = "good" if then.forever else duration(then.count.least, then.count.most)
        sentences.append(f"Then its bearer is {then.name} for {lasts}.")
    # A status that only conditions test has nothing to show but its author's description.
    words = " ".join(sentences) or first_paragraph(status.description)
    return words or "it does nothing by itself."


def _modifier(stat: str, change: Dice | Percent) -> str:
    if isinstance(change, Percent):
        factor = {0: "no", 50: "half", 200: "double"}.get(change.share, str(change))
        return f"{factor} {stat}"
    if change.least == change.most:
        return f"{stat} {change.least:+}" if change else ""
    return f"{range_text(change.least, change.most)} more {stat}"


def counter_bonuses(content: Content, amounts: Iterable[Quantity]) -> list[str]:
    """Lists what an object or a status adds to the counters of which the player is told."""
    return [f"{noun} {signed_range(dice)}" for noun, dice in shown_amounts(content, amounts)]


def resistances_and_triggers(
    content: Content, owner: EntityTemplate | StatusTemplate, bearer: Noun, power: Power | None
) -> list[str]:
    """Returns a sentence for each resistance and trigger that the player may know of."""
    known = (each for each in owner.resists if not is_hidden_status(content, each.name))
    resistances = [_resistance_text(content, each, bearer) for each in known]
    return [*resistances, *trigger_sentences(content, owner, bearer, power)]


def trigger_sentences(
    content: Content, owner: TriggerOwner, bearer: Noun, power: Power | None
) -> list[str]:
    """Returns a sentence for each trigger that does anything of which the player may know."""
    phrasing = Phrasing(content, bearer, bearer, power, IT if bearer is YOU else bearer)
    return [*filter(None, (trigger_text(phrasing, each, owner) for each in owner.triggers))]


def skill_sentences(names: Sequence[str], bearer: Noun) -> list[str]:
    """Names the skills that an entry gives its bearer, if it gives any."""
    noun = "skills" if len(names) > 1 else "skill"
    clause = bearer.does("have", f"the {noun} {join_words([*map(effect_title, names)])}")
    return [capitalize(" ".join(clause)) + "."] if names else []


def heals_steadily(content: Content, owner: TriggerOwner | TileTemplate) -> bool:
    """Says whether an entry can heal as turns pass, itself or by the effects that it sets off."""
    each_turn = (
        each
        for each in owner.triggers
        if each.event in _EACH_TURN_EVENTS
        and all(condition.kind is not ConditionKind.ONCE for condition in each.conditions)
    )
    steps = [step for trigger in each_turn for step in trigger.steps]
    for step in steps:
        called = [later for name in content.called_by(step) for later in content.effect[name].steps]
        if step.verb == "ADD":
            called += steps_of(content.counter[step.name])
        steps += [later for later in called if later not in steps]
    return any(step.verb == "HEAL" for step in steps)


def _resistance_text(content: Content, resistance: Resistance, bearer: Noun) -> str:
    left = 100 - resistance.share
    if status := content.status.find(resistance.name):
        how_long = f"{status.name} for {left}% as long" if left else f"never {status.name}"
        clause = bearer.does("be", how_long)
    else:
        amount = {0: "no", 50: "half", 200: "double"}.get(left, f"{left}% of")
        clause = bearer.does("take", f"{amount} {resistance.name} damage")
    return capitalize(" ".join(clause)) + "."


def noise_sentences(noise: Dice) -> list[str]:
    """Says how the NOISE of a player or of gear changes how far they are heard, if it does."""
    distance = f"{count_noun(abs(noise.least), 'step')} {'further' if noise.least > 0 else 'less'}"
    return [f"Sleepers hear you from {distance}."] if noise else []
