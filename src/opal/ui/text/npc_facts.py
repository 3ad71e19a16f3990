"""What the player is told about NPCs."""

import math

from opal.content.templates import Ability, Effect, NpcTemplate
from opal.core import text
from opal.core.grid import Cell
from opal.core.text import counted
from opal.engine.knowledge.odds import Odds, Side, odds
from opal.engine.knowledge.view import Sighting, View
from opal.terminal.frame import DIM, PLAIN, Line, Span
from opal.ui import glyphs
from opal.ui.text import wording
from opal.ui.text.messages import paragraphs

ABILITIES = {
    Ability.BOSS: "It is a boss: kill it to win.",
    Ability.CLING: "It clings to the roof, and crosses pits.",
    Ability.DESTROY: "It destroys the objects that it walks over.",
    Ability.ERRATIC: "Half of its moves are random.",
    Ability.LAIR: "It keeps a lair, and something worth having.",
    Ability.PASS: "It passes through rock.",
    Ability.PICKUP: "It picks up objects, and drops them when it dies.",
    Ability.SLEEP: "It likes to sleep, and may wake when you come near.",
    Ability.SMART: "It takes the shortest path, and follows your trail.",
    Ability.TELE: "It always knows where you are.",
    Ability.TUNNEL: "It tunnels through rock.",
    Ability.UNIQ: "There is only one.",
}
EFFECTS = {
    Effect.BLAST: "It throws blasts that can't be dodged.",
    Effect.BOLT: "It shoots.",
    Effect.DETECT: "It can take your scent, and then track you anywhere.",
    Effect.DIG: "It tears away the walls round you.",
    Effect.HASTE: "It can double its speed.",
    Effect.HEAL: "It heals itself and others.",
    Effect.MAP: "It calls the whole floor down on you.",
    Effect.SLEEP: "It can put you to sleep.",
    Effect.SLOW: "It can halve your speed.",
    Effect.TELEPORT: "It blinks to your side, and away when badly hurt.",
}


def _traits(template: NpcTemplate) -> str:
    traits = [words for ability, words in ABILITIES.items() if ability in template.abilities]
    if template.effect:
        traits.append(EFFECTS[template.effect])
    return " ".join(traits) or "It comes straight at you while it sees you."


def _pace(fight: Odds) -> str:
    if 0.95 < fight.pace < 1.05:
        return "as fast as you"
    if fight.pace > 1:
        return f"faster than you: {fight.pace:.1f} moves to your 1"
    return f"slower than you: 1 move to your {1 / fight.pace:.1f}"


def _attack(side: Side, who: str, aim: str, worst: int | None) -> str:
    rate = wording.percent(side.hit_chance)
    opening = f"{who} {rate} of the time, for {wording.damage(side.damage)}."
    if side.mean_blows is None:
        return f"{opening} That will never kill {aim}."
    at_worst = f", or {worst} at worst" if worst else ""
    return f"{opening} Killing {aim} takes {counted(side.mean_blows, 'blow')} on average{at_worst}."


def _verdict(view: View, fight: Odds) -> Span:
    if fight.cost >= view.hp or math.isnan(fight.cost):
        return "Toe to toe, you would probably lose.", glyphs.ALARM
    style = glyphs.WARNING if 3 * fight.cost > view.hp else glyphs.GOOD
    return f"Toe to toe, winning would cost you about {round(fight.cost)} HP.", style


def state(npc: Sighting) -> str:
    conditions = dict.fromkeys([*(["asleep"] if npc.asleep else []), *npc.statuses])
    return ", ".join([f"HP {npc.hp}/{npc.max_hp}", *conditions])


def details(view: View, npc: Sighting, columns: int) -> list[Line]:
    fight = odds(view, npc)
    verdict, style = _verdict(view, fight)
    description = paragraphs(npc.template.description, columns, DIM)
    glyph = glyphs.npc_glyph(npc.template, view.turn)
    return [
        [
            glyph,
            (" ", PLAIN),
            *glyphs.health_bar(npc.hp, npc.max_hp, 10),
            (f" {state(npc)}", PLAIN),
        ],
        *paragraphs(f"Speed {npc.speed}, {_pace(fight)}.", columns),
        *paragraphs(_traits(npc.template), columns),
        [],
        *paragraphs(_attack(fight.player, "You hit", "it", fight.player.most_blows), columns),
        *paragraphs(_attack(fight.npc, "It hits", "you", fight.npc.fewest_blows), columns),
        *paragraphs(verdict, columns, style),
        *([[], *description] if description else []),
    ]


def roster(view: View, columns: int) -> list[Line]:
    """Every NPC on the floor, those in sight first."""
    rows: list[tuple[NpcTemplate, Cell | None, bool]]
    rows = [(npc.template, npc.cell, npc.in_sight) for npc in view.npcs]
    shown = {npc.cell for npc in view.npcs}
    rows += [(boss, cell, False) for cell, boss in view.bosses.items() if cell not in shown]
    rows += [(npc, None, False) for npc in sorted(view.unseen, key=lambda npc: npc.name)]
    if not rows:
        return [[("Nothing lives on this floor.", PLAIN)]]
    places = ["unseen" if cell is None else wording.bearing(view.cell, cell) for _, cell, _ in rows]
    names = [template.name + " (boss)" * template.boss for template, _, _ in rows]
    name_width = min(max(map(text.width, names)), columns - 4 - max(map(len, places)))
    return [
        [
            glyphs.npc_glyph(template, view.turn),
            (f" {text.pad(name, name_width)}  ", PLAIN),
            (place, PLAIN if in_sight else DIM),
        ]
        for (template, _, in_sight), name, place in zip(rows, names, places, strict=True)
    ]
