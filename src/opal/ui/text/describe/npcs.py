"""What the player is told about NPCs."""

import math

from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate, PlayerTemplate
from opal.core import text
from opal.core.english import capitalize, count_noun, join_words
from opal.core.geometry.grid import Cell
from opal.engine.effects.describe import IT, YOU
from opal.engine.knowledge.combat_odds import AttackOdds, CombatOdds, combat_odds
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.stats import ATTACK_NOISE, MOVE_NOISE
from opal.engine.rules import noise
from opal.terminal.frame import DIM, PLAIN, Line, Span
from opal.ui import glyphs
from opal.ui.text import health, phrases
from opal.ui.text.describe import traits
from opal.ui.text.describe.glossary import glossary
from opal.ui.text.wrap import each_wrapped, paragraphs


def explanation(content: Content, template: ActorTemplate, *statuses: str) -> list[str]:
    """Returns paragraphs: what an NPC or a player does, and what it and its statuses name."""
    user = YOU if isinstance(template, PlayerTemplate) else IT
    plain = ["It comes straight at you while it sees you."] * (user is IT)
    held = [content.status[name] for name in statuses if not content.status[name].hidden]
    return [
        *(traits.actor_traits(content, template) or plain),
        *dict.fromkeys(
            [
                *(f"{capitalize(each.name)}: {traits.status_text(content, each)}" for each in held),
                *glossary(content, template, *held, user=user, power=traits.power_of(template)),
            ]
        ),
    ]


def _pace(fight: CombatOdds) -> str:
    if 0.95 < fight.speed_ratio < 1.05:
        return "as fast as you"
    if fight.speed_ratio > 1:
        return f"faster than you: {fight.speed_ratio:.1f} moves to your 1"
    return f"slower than you: 1 move to your {1 / fight.speed_ratio:.1f}"


def _attack(side: AttackOdds, who: str, aim: str, worst: int | None) -> str:
    rate = phrases.percent(side.hit_chance)
    opening = f"{who} {rate} of the time, for {phrases.damage(side.damage)}."
    if side.mean_blows is None:
        return f"{opening} That will never kill {aim}."
    at_worst = f", or {worst} at worst" if worst else ""
    return (
        f"{opening} Killing {aim} takes {count_noun(side.mean_blows, 'blow')} on average{at_worst}."
    )


def _verdict(view: View, npc: Sighting, fight: CombatOdds) -> Span:
    if fight.cost >= view.hp or math.isnan(fight.cost):
        return "Toe to toe, you would probably lose.", glyphs.ALARM
    more = ", counting only blows" * bool(npc.template.effects or npc.stats.triggers)
    style = glyphs.WARNING if 3 * fight.cost > view.hp else glyphs.GOOD
    return f"Toe to toe, winning would cost you about {round(fight.cost)} HP{more}.", style


def state(view: View, npc: Sighting) -> str:
    """Gives an NPC's HP, and a word for each thing that it is at the moment."""
    shown = [name for name in npc.statuses if not view.content.status[name].hidden]
    moods = {"asleep": npc.asleep and not npc.stats.asleep, "ally": npc.ally, "calm": npc.calm}
    words = dict.fromkeys([*(word for word, holds in moods.items() if holds), *shown])
    return ", ".join([f"HP {npc.hp}/{npc.max_hp}", *words])


def _waking(view: View, npc: Sighting) -> list[str]:
    """States the rule by which a sleeper wakes, in a game that has one."""
    if not view.waking_cells(npc):
        return []
    step, fight = (
        noise.hearing_range(view.content, view.stats, r) for r in (MOVE_NOISE, ATTACK_NOISE)
    )
    reaches = {"your step": step, "a fight": fight, "your light": noise.light_range(view.stats)}
    causes = [f"{what} within {count_noun(far, 'cell')}" for what, far in reaches.items() if far]
    return [f"It wakes at {join_words(causes, 'or') or 'nothing but harm'}. Resting is silent."]


def details(view: View, npc: Sighting, columns: int) -> list[Line]:
    """Describes an NPC, with the odds of a fight against it."""
    fight = combat_odds(view, npc)
    verdict, style = _verdict(view, npc, fight)
    description = paragraphs(npc.template.description, columns, DIM)
    toe_to_toe = [
        [],
        *paragraphs(_attack(fight.player, "You hit", "it", fight.player.most_blows), columns),
        *paragraphs(_attack(fight.npc, "It hits", "you", fight.npc.fewest_blows), columns),
        *paragraphs(verdict, columns, style),
    ]
    glyph = glyphs.npc_glyph(npc.template, view.turn)
    return [
        [
            glyph,
            (" ", PLAIN),
            *health.bar(npc.hp, npc.max_hp, 10),
            (f" {state(view, npc)}", PLAIN),
        ],
        *paragraphs(f"Speed {npc.speed}, {_pace(fight)}.", columns),
        *each_wrapped(explanation(view.content, npc.template, *npc.statuses), columns),
        *each_wrapped(_waking(view, npc), columns),
        *([] if npc.ally else toe_to_toe),
        *([[], *description] if description else []),
    ]


def roster(view: View, columns: int) -> list[Line]:
    """Lists every NPC on the floor, those in sight first."""
    rows: list[tuple[ActorTemplate, Cell | None, bool]]
    rows = [(npc.template, npc.cell, npc.in_sight) for npc in view.npcs]
    shown = {npc.cell for npc in view.npcs}
    rows += [(boss, cell, False) for cell, boss in view.bosses.items() if cell not in shown]
    rows += [(npc, None, False) for npc in sorted(view.unseen, key=lambda npc: npc.name)]
    if not rows:
        return [[("Nothing lives on this floor.", PLAIN)]]
    places = ["unseen" if cell is None else phrases.bearing(view.cell, cell) for _, cell, _ in rows]
    allies = {npc.cell for npc in view.npcs if npc.ally}
    names = [t.name + " (boss)" * t.boss + " (ally)" * (cell in allies) for t, cell, _ in rows]
    name_width = min(max(map(text.width, names)), columns - 4 - max(map(len, places)))
    return [
        [
            glyphs.npc_glyph(template, view.turn),
            (f" {text.pad(name, name_width)}  ", PLAIN),
            (place, PLAIN if in_sight else DIM),
        ]
        for (template, _, in_sight), name, place in zip(rows, names, places, strict=True)
    ]
