"""Describes NPCs and players: their traits, the odds of a fight, and the NPC list."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from opal.content.model.pack import Content
from opal.content.model.templates import BASE_SIGHT, ActorTemplate, NpcTemplate, PlayerTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, EffectUser, StoppableAction
from opal.core import text
from opal.core.english import capitalize, count_noun, join_words
from opal.core.geometry.grid import Cell
from opal.engine.effects.describe import IT, YOU, Noun, type_title
from opal.engine.knowledge.combat_odds import AttackOdds, CombatOdds, combat_odds
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import Power
from opal.engine.model.stats import ATTACK_NOISE, MOVE_NOISE, Damage
from opal.engine.name_forms import a_or_an, effect_title, range_text
from opal.engine.rules.perception import noise
from opal.terminal.frame import DIM, PLAIN, Line, Span
from opal.ui import glyphs
from opal.ui.text import low_hp, phrases
from opal.ui.text.describe import traits
from opal.ui.text.describe.effects import OWN_BLOW, effect_text, shown_amounts
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.wrap import paragraphs, spaced, wrap_each


def describe(
    content: Content, template: ActorTemplate, *statuses: str, ally: bool = False
) -> list[str]:
    """Returns paragraphs on an NPC or a player, on the statuses that it has, and a glossary."""
    user, power = _pronoun_and_power(content, template)
    sentences = actor_traits(content, template, ally=ally)
    if not sentences and user is IT:
        sentences = ["It comes straight at you while it sees you."]
    held = traits.visible_statuses(content, statuses)
    terms = [f"{capitalize(each.name)}: {traits.status_text(content, each)}" for each in held]
    terms += glossary(content, template, *held, user=user, power=power)
    return [*sentences, *dict.fromkeys(terms)]


def actor_traits(content: Content, template: ActorTemplate, *, ally: bool = False) -> list[str]:
    """Returns sentences about all that is special in an NPC or a player."""
    user, power = _pronoun_and_power(content, template)
    abilities = traits.ABILITIES.items()
    sentences = [words for ability, (words, _) in abilities if ability in template.abilities]
    sentences += _hiding_sentences(template)
    if template.soak:
        blows = f"{template.soak} off each blow and shot"
        sentences.append(capitalize(" ".join(user.does("soak", blows))) + ".")
    has = shown_amounts(content, template.has)
    if amounts := join_words([f"{noun} at {range_text(n.least, n.most)}" for noun, n in has]):
        sentences.append(capitalize(" ".join(user.does("start", f"with {amounts}"))) + ".")
    if isinstance(template, PlayerTemplate):
        if template.sight != BASE_SIGHT:
            sentences.append(f"With no light, you see {count_noun(template.sight, 'cell')}.")
        sentences += traits.noise_sentences(template.noise)
        sentences += traits.skill_sentences(template.skills, YOU)
        kit = (("wear", template.wear), ("carry", template.carry))
        sentences += [f"You {verb} {_object_list(content, names)}." for verb, names in kit if names]
    elif ally or template.side == PLAYER_SIDE:
        sentences.append("It is on your side.")
    elif template.side:
        sentences.append(f"It sides with {template.side}, and fights any other side.")
    for name in template.effects:
        for effect in content.forms(name, EffectUser.NPC):
            words = effect_text(content, effect, user, power)
            sentences.append(f"{capitalize(effect_title(effect.name))}: {words}")
    return sentences + traits.resistances_and_triggers(content, template, user, power)


def _hiding_sentences(template: ActorTemplate) -> Iterator[str]:
    if isinstance(template, NpcTemplate) and template.hidden:
        yield "It is hidden: only a seer sees it, until it is shown."
    if isinstance(template, NpcTemplate) and template.disguise:
        thing = a_or_an(type_title(template.disguise))
        yield f"It passes for {thing} until it acts, is hurt or shown, or you step at it."


def _pronoun_and_power(content: Content, template: ActorTemplate) -> tuple[Noun, Power]:
    """Returns what to call an actor, and what DAM stands for in its steps."""
    if isinstance(template, PlayerTemplate):
        return YOU, OWN_BLOW
    return IT, Power(Damage((template.damage,), scale=content.mode_for(template).damage))


def _object_list(content: Content, names: Sequence[str]) -> str:
    counts = Counter(a_or_an(content.obj.find(name) or name) for name in names)
    return join_words([phrases.with_count(words, count) for words, count in counts.items()])


def _relative_speed(fight: CombatOdds) -> str:
    if 0.95 < fight.speed_ratio < 1.05:
        return "as fast as you"
    if fight.speed_ratio > 1:
        return f"faster than you: {fight.speed_ratio:.1f} moves to your 1"
    return f"slower than you: 1 move to your {1 / fight.speed_ratio:.1f}"


def _attack_text(odds: AttackOdds, opening: str, victim: str, worst: int | None) -> str:
    hits = f"{opening} {odds.hit_chance:.0%} of the time, for {phrases.roll_range(odds.damage)}."
    if odds.mean_blows is None:
        return f"{hits} That will never kill {victim}."
    at_worst = f", or {worst} at worst" if worst else ""
    blows = count_noun(odds.mean_blows, "blow")
    return f"{hits} Killing {victim} takes {blows} on average{at_worst}."


def _verdict(view: View, npc: Sighting, fight: CombatOdds) -> Span:
    if fight.cost >= view.hp or math.isnan(fight.cost):
        return "Toe to toe, you would probably lose.", glyphs.ALARM
    caveat = ", counting only blows" if npc.template.effects or npc.stats.triggers else ""
    style = glyphs.WARNING if 3 * fight.cost > view.hp else glyphs.GOOD
    return f"Toe to toe, winning would cost you about {round(fight.cost)} HP{caveat}.", style


def state(view: View, npc: Sighting) -> str:
    """Gives an NPC's HP, and a word for each state and status that it is in."""
    shown = [status.name for status in traits.visible_statuses(view.content, npc.statuses)]
    moods = {"asleep": npc.asleep and not npc.stats.asleep, "ally": npc.ally, "calm": npc.calm}
    words = dict.fromkeys([*(word for word, holds in moods.items() if holds), *shown])
    return ", ".join([f"HP {npc.hp}/{npc.max_hp}", *words])


def _waking_rule(view: View) -> str:
    """States how near the player must be to wake a sleeper."""
    reaches = {
        "your step": noise.hearing_range(view.content, view.stats, MOVE_NOISE),
        "a fight": noise.hearing_range(view.content, view.stats, ATTACK_NOISE),
        "your light": noise.light_range(view.stats),
    }
    causes = [f"{what} within {count_noun(far, 'cell')}" for what, far in reaches.items() if far]
    return f"It wakes at {join_words(causes, 'or') or 'nothing but harm'}. Resting is silent."


def details(view: View, npc: Sighting, columns: int) -> list[Line]:
    """Describes an NPC, with the odds of a fight against it."""
    fight, glyph = combat_odds(view, npc), glyphs.npc_glyph(npc.template, view.turn)
    bar = low_hp.bar(npc.hp, npc.max_hp, 10)
    facts = [f"Speed {npc.speed}, {_relative_speed(fight)}."]
    facts += describe(view.content, npc.template, *npc.statuses, ally=npc.ally)
    if view.waking_cells(npc):
        facts.append(_waking_rule(view))
    heading = [glyph, (" ", PLAIN), *bar, (f" {state(view, npc)}", PLAIN)]
    parts = [[heading, *wrap_each(facts, columns)]]
    if not npc.ally:
        yours = _attack_text(fight.player, "You hit", "it", fight.player.most_blows)
        its = _attack_text(fight.npc, "It hits", "you", fight.npc.fewest_blows)
        verdict, style = _verdict(view, npc, fight)
        if StoppableAction.ATTACK in npc.stats.stops and not npc.asleep:
            its, verdict = "As it is now, it can't hit back.", ""
        parts.append(wrap_each([yours, its], columns) + paragraphs(verdict, columns, style))
    parts.append(paragraphs(npc.template.description, columns, DIM))
    return spaced(filter(None, parts))


def npc_list(view: View, columns: int) -> list[Line]:
    """Lists every NPC on the floor, those in sight first."""
    rows: list[tuple[ActorTemplate, Cell | None, bool]]
    rows = [(npc.template, npc.cell, npc.in_sight) for npc in view.npcs]
    shown = {npc.cell for npc in view.npcs}
    rows += [(boss, cell, False) for cell, boss in view.bosses.items() if cell not in shown]
    rows += [(npc, None, False) for npc in sorted(view.unseen, key=lambda npc: npc.name)]
    if not rows:
        may_hide = any(npc.hidden or npc.disguise for npc in view.content.npcs)
        return [[(f"Nothing {'seems to live' if may_hide else 'lives'} on this floor.", PLAIN)]]
    places = ["unseen" if cell is None else phrases.bearing(view.cell, cell) for _, cell, _ in rows]
    allies = {npc.cell for npc in view.npcs if npc.ally}
    names = [
        f"{npc.name}{' (boss)' if npc.boss else ''}{' (ally)' if cell in allies else ''}"
        for npc, cell, _ in rows
    ]
    name_width = min(max(map(text.width, names)), columns - 4 - max(map(len, places)))
    return [
        [
            glyphs.npc_glyph(template, view.turn),
            (f" {text.pad(name, name_width)}  ", PLAIN),
            (place, PLAIN if in_sight else DIM),
        ]
        for (template, _, in_sight), name, place in zip(rows, names, places, strict=True)
    ]
