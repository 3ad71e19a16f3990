"""The player's skills: the key of each, its cost and its wait."""

from collections.abc import Container, Iterable
from itertools import chain

from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import EffectTemplate
from opal.core.cache import per_content
from opal.core.english import capitalize, count_noun
from opal.engine.effects.choices import lasting_gifts
from opal.engine.effects.describe import YOU
from opal.engine.effects.step_handler import item_power
from opal.engine.knowledge.view import View
from opal.engine.name_forms import effect_title, the
from opal.terminal.keys import Key
from opal.ui.keymap import Action, Keymap
from opal.ui.text.describe.effects import OWN_BLOW, cost_text, effect_text
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.phrases import first_paragraph


def skill_keys(view: View, keymap: Keymap, also: Iterable[str] = ()) -> dict[str, Key]:
    """Returns the key of each of the player's skills, as far as the keys go round.

    The first keys go to their own skills, and the next to those that they learn, in that order.
    Each skill that gear or a status lends has a later one, so that none moves another's.
    `also` has skills that are about to be learnt.
    """
    if not (skills := [*view.skills, *also]):
        return {}
    keys = keymap.keys(Action.SKILLS)
    own, learnable, lendable = _all_skills(view.content, view.stats.base.template.name)
    learnt = [name for name in skills if name in learnable]
    usual = dict(zip([*own, *learnt], keys, strict=False))
    usual |= zip(lendable, keys[len(own) + len(learnable) :], strict=False)
    taken = {usual[name] for name in skills if name in usual}
    spare = (key for key in reversed(keys) if key not in taken)
    return {name: key for name in skills if (key := usual.get(name) or next(spare, ""))}


@per_content
def _all_skills(content: Content, player: str) -> tuple[list[str], list[str], list[str]]:
    """Returns a player's own skills, the others that can be learnt, and the rest that are lent."""

    def titles(names: Iterable[str], apart_from: Container[str] = ()) -> list[str]:
        found = dict.fromkeys(content.effect[name].name for name in names)
        return [name for name in found if name not in apart_from]

    steps = (step for entry in content.entries() for step in steps_of(entry))
    own = titles(content.player(player).skills)
    learnable = titles((step.name for step in steps if step.verb == "LEARN"), own)
    lent = [name for each in content.objects for name in each.skills]
    lent += [name for each in content.statuses for name in each.skills]
    return own, learnable, titles(lent, own + learnable)


def summary(view: View, name: str) -> str:
    """Gives a skill's cost and wait in a few words, for a list."""
    effect = view.content.effect[name]
    terms = [f"costs {cost}"] if (cost := cost_text(view.content, effect)) else []
    if name in view.cooldowns:
        terms.append(f"ready in {count_noun(view.cooldowns[name], 'turn')}")
    elif effect.cooldown:
        terms.append(f"waits {count_noun(effect.cooldown, 'turn')} after use")
    return ", ".join(terms)


def is_ready(view: View, name: str) -> bool:
    """Says whether a skill has no wait left, and can be paid for."""
    return not view.situation.check_ready(view.content.effect[name])


def short_form(view: View, name: str) -> str:
    """Names a skill, with the turns that are left of any wait, as in `leap (3)`."""
    wait = f" ({view.cooldowns[name]})" if name in view.cooldowns else ""
    return effect_title(name) + wait


def offered_as(content: Content, name: str) -> str:
    """Returns the DESC of any effect in a pool that gives a status or a skill for good."""
    return next((first_paragraph(each.description) for each in _givers(content, name)), "")


def chosen_as(view: View, name: str) -> str:
    """Names the effect in a pool that taught a skill, if that has another name."""
    givers = [each.name for each in _givers(view.content, name)]
    is_clear = name in view.stats.base.learned and len(givers) == 1
    return effect_title(givers[0]) if is_clear and givers[0] != name else ""


def _givers(content: Content, name: str) -> list[EffectTemplate]:
    pooled = (effect for effect in content.setting.effects if effect.pools)
    return [each for each in pooled if name in chain(*lasting_gifts(content, each))]


def describe(view: View, name: str) -> list[str]:
    """Returns paragraphs on an effect that the player is to use, as a skill or by a choice."""
    effect, lender = view.content.effect[name], view.stats.skills.get(name)
    power = item_power(lender) if lender else OWN_BLOW
    return [
        *filter(None, [offered_as(view.content, effect.name)]),
        capitalize(effect_text(view.content, effect, YOU, power)),
        *([f"It comes from {the(lender.template)}."] if lender else []),
        *([f"It comes from {giver}."] if (giver := chosen_as(view, name)) else []),
        *glossary(view.content, effect, user=YOU, power=power),
    ]
