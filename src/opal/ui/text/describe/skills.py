"""The player's skills: the key of each, its cost and its wait."""

from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import ObjectTemplate, PlayerTemplate, StatusTemplate
from opal.core.cache import per_content
from opal.core.english import capitalize, count_noun
from opal.engine.effects.describe import YOU
from opal.engine.effects.step_handler import item_power
from opal.engine.knowledge.view import View
from opal.engine.name_forms import effect_title, the
from opal.terminal.keys import Key
from opal.ui.keymap import Action, Keymap
from opal.ui.text.describe.effects import OWN_BLOW, cost_text, effect_text
from opal.ui.text.describe.glossary import glossary


def skill_keys(view: View, keymap: Keymap) -> dict[str, Key]:
    """Returns the key of each of the player's skills, as far as the keys go round.

    A skill keeps its key while others come and go, unless the game has more skills than keys.
    """
    if not view.skills:
        return {}
    keys = keymap.keys(Action.SKILLS)
    usual = dict(zip(_all_skills(view.content, view.stats.base.template.name), keys, strict=False))
    taken = {usual[name] for name in view.skills if name in usual}
    spare = (key for key in reversed(keys) if key not in taken)
    return {name: key for name in view.skills if (key := usual.get(name) or next(spare, ""))}


@per_content
def _all_skills(content: Content, player: str) -> list[str]:
    """Returns the skills that a player could come to have, with their own first."""
    lenders: list[PlayerTemplate | ObjectTemplate | StatusTemplate] = [content.player(player)]
    lenders += [*content.objects, *content.statuses]
    steps = (step for entry in content.entries() for step in steps_of(entry))
    learnt = [step.name for step in steps if step.verb == "LEARN"]
    names = [*(name for each in lenders for name in each.skills), *learnt]
    return [*dict.fromkeys(content.effect[name].name for name in names)]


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


def describe(view: View, name: str) -> list[str]:
    """Returns paragraphs on an effect that the player is to use, as a skill or by a choice."""
    effect, lender = view.content.effect[name], view.stats.skills.get(name)
    power = item_power(lender) if lender else OWN_BLOW
    return [
        capitalize(effect_text(view.content, effect, YOU, power)),
        *([f"It comes from {the(lender.template)}."] if lender else []),
        *glossary(view.content, effect, user=YOU, power=power),
    ]
