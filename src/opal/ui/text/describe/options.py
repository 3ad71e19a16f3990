"""Describes an option of a choice: its rules and terms, what it builds on and leads to."""

from collections.abc import Iterator

from opal.content.model.steps import Condition
from opal.content.model.templates import EffectTemplate
from opal.core.english import capitalize, count_noun, join_words
from opal.engine.effects.choices import lasting_gifts
from opal.engine.effects.describe import YOU
from opal.engine.knowledge.view import View
from opal.engine.name_forms import effect_title
from opal.ui.keymap import Keymap
from opal.ui.text.describe.effects import OWN_BLOW, cost_text, effect_text
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.describe.skills import describe, skill_keys
from opal.ui.text.describe.traits import status_text, visible_statuses


def rules(view: View, name: str) -> list[str]:
    """Returns paragraphs on an option. One that only gives things for good is told by those."""
    content, effect = view.content, view.content.effect[name]
    gifts = lasting_gifts(content, effect)
    statuses = visible_statuses(content, gifts.statuses)
    skills = [content.effect[name] for name in gifts.skills]
    if len(statuses) + len(skills) < len(effect.steps) or effect.costs or not effect.pools:
        return describe(view, name)
    return [
        *(capitalize(status_text(content, status, YOU)) for status in statuses),
        *(
            f"The skill {effect_title(skill.name)}: {effect_text(content, skill, YOU, OWN_BLOW)}"
            for skill in skills
        ),
        *glossary(content, *statuses, *skills, user=YOU, power=OWN_BLOW),
    ]


def skill_terms(view: View, keymap: Keymap, effect: EffectTemplate) -> str:
    """Gives the key, the cost and the wait of each skill that an effect would teach."""
    learnt = lasting_gifts(view.content, effect).skills
    keys, terms = skill_keys(view, keymap, also=learnt), []
    for name in learnt:
        skill = view.content.effect[name]
        what = "a skill" if name == effect.name else f"the skill {effect_title(name)}"
        terms.append(f"{what} (key {keys[name]})" if name in keys else what)
        if cost := cost_text(view.content, skill):
            terms.append(f"costs {cost}")
        if skill.cooldown:
            terms.append(f"once in {count_noun(skill.cooldown, 'turn')}")
    return ", ".join(terms)


def links(view: View, effect: EffectTemplate) -> str:
    """Names what the player has that an effect builds on, and the effects that build on it."""
    has = [*view.stats.statuses, *view.skills, *(i.template.name for i in view.kit.equipped())]
    gifts = lasting_gifts(view.content, effect)
    later = [
        effect_title(other.name)
        for other in _pool_mates(view, effect)
        if _needed_among(other, [*gifts.statuses, *gifts.skills]) and not is_taken(view, other)
    ]
    sentences = []
    if earlier := _needed_among(effect, has):
        sentences.append(f"Builds on: {', '.join(map(effect_title, earlier))}.")
    if later:
        sentences.append(f"Opens, for later choices: {', '.join(later)}.")
    return " ".join(sentences)


def taken_sentence(view: View) -> str:
    """Names the effects that the player has already taken from the pools now on offer."""
    offered = (view.content.effect[name] for name in view.choices)
    mates = dict.fromkeys(other for effect in offered for other in _pool_mates(view, effect))
    taken = [effect_title(each.name) for each in mates if is_taken(view, each)]
    return f"You have taken {join_words(taken)}." if taken else ""


def is_taken(view: View, effect: EffectTemplate) -> bool:
    """Says whether an effect gives things for good, and the player has them all."""
    statuses, skills = gifts = lasting_gifts(view.content, effect)
    has_statuses = all(view.statuses.get(name, 0) is None for name in statuses)
    return any(gifts) and has_statuses and set(skills) <= set(view.stats.base.learned)


def _pool_mates(view: View, effect: EffectTemplate) -> Iterator[EffectTemplate]:
    names = (name for pool in effect.pools for name in view.content.pools.get(pool.casefold(), ()))
    return (view.content.effect[name] for name in dict.fromkeys(names))


def _needed_among(effect: EffectTemplate, names: list[str]) -> list[str]:
    """Returns those of some statuses, skills and objects that an effect's ONLY lines ask for."""
    needs = {each.name.casefold() for line in effect.only for each in line if _is_need(each)}
    return [name for name in dict.fromkeys(names) if name.casefold() in needs]


def _is_need(condition: Condition) -> bool:
    return condition.name_kind in ("status", "effect", "object") and not condition.negated
