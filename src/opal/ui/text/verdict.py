"""What an inquest has found, in words."""

from opal.content.words import ObjectType
from opal.core import grid
from opal.core.grid import Cell, Direction
from opal.core.text import listed
from opal.engine import commands
from opal.engine.commands import Command
from opal.engine.knowledge.view import View
from opal.engine.steps.voice import the
from opal.sim.escapes import foes, is_worn_down
from opal.sim.inquest import HORIZON, SOON, Inquest, Odds, opening, sequel
from opal.terminal.frame import BOLD, DIM, PLAIN, Line
from opal.ui import glyphs
from opal.ui.text import health
from opal.ui.text.wording import bearing, the_tiles, verb_of_use
from opal.ui.text.wrapping import paragraphs

_BAR = 20


def _carried(view: View, index: int) -> str:
    return the(view.kit.pack[index][0].template)


def _at(view: View, target: Cell | None) -> str:
    return next((f" at {the(npc.template)}" for npc in view.npcs if npc.cell == target), "")


def _doing(view: View, command: Command) -> str:
    """Names a command as in `drinking the tonic`, or not at all if it is mere tidying."""
    match command:
        case commands.Move(direction):
            struck = view.struck_by(view.cell + direction.step)
            return f"attacking {the(struck[0].template)}" if struck else _step(view, direction)
        case commands.Use(index, target):
            verb = verb_of_use(view.content, view.kit.pack[index][0].template)
            return f"{verb}ing {_carried(view, index)}{_at(view, target)}"
        case commands.Throw(index, target):
            where = _at(view, target) or f" {bearing(view.cell, target)}"
            return f"throwing {_carried(view, index)}{where}"
        case commands.Fire(target):
            return f"shooting{_at(view, target)}"
        case commands.Wear(index):
            is_gem = view.kit.pack[index][0].type is ObjectType.GEM
            return f"{'setting' if is_gem else 'putting on'} {_carried(view, index)}"
        case commands.Descend() | commands.Ascend():
            return "taking the stairs"
        case commands.Close():
            return "closing the door"
        case commands.Rest():
            return "waiting"
    return ""


def _step(view: View, direction: Direction) -> str:
    """Names a step by what it is for."""
    way, goal = direction.name.lower(), view.cell + direction.step
    if grid.has(view.marks, view.cell) and not grid.has(view.marks, goal):
        return f"dodging {way}"
    if grid.has(view.perils, view.cell):
        return f"getting {way} out of {the_tiles(view.tiles_at(view.cell)[-1:])}"
    for foe in foes(view)[:1]:
        gain = grid.distance(goal, foe.cell) - grid.distance(view.cell, foe.cell)
        if gain:
            return f"stepping {way} {'away from' if gain > 0 else 'toward'} {the(foe.template)}"
    return f"stepping {way}"


def advice(odds: Odds) -> str:
    """Says what would have done it, as in `drinking the tonic and then running`."""
    steps = opening(odds)
    deeds = [*dict.fromkeys(filter(None, (_doing(*each) for each in steps)))][-3:]
    if isinstance(steps[-1][1], commands.Descend | commands.Ascend):
        return listed(deeds)
    if not odds.plan.runs:
        then = _doing(*later) if (later := sequel(odds)) else deeds[-1]
        return listed(deeds) + f", and within {SOON} turns {then}," * (then not in deeds)
    view = steps[0][0]
    where = " for the stairs" * bool(view.downs or (view.ups and view.depth > 1))
    if odds.plan.first:
        return f"{listed(deeds)} and then running{where}"
    return f"running{where} ({listed(deeds)} first)"


def finding(inquest: Inquest) -> str:
    """Sums an inquest up in a sentence or two."""
    if way := inquest.way_out:
        found = (
            f"At turn {way.turn:,}, {advice(way)} lives {10 * way.lived // way.trials} times in 10."
        )
        is_same = not way.plan.runs and opening(way)[0][1] == way.moment.command
        return found + " You did that too: the dice, or what came next, undid you." * is_same
    if not inquest.odds:
        return "There is nothing to go on: the last turns can't be played again."
    since = f"from turn {inquest.odds[0].turn:,} on"
    if inquest.share_spent == 1:
        return f"No way out was found {since}, and there was no time to look farther back."
    found = f"It was hopeless: nothing that was tried {since} gives a good chance."
    first = inquest.odds[0].moment.before.view
    if is_worn_down(first):
        found += f" By then you were already down to {first.hp} of {first.max_hp} HP."
    return found


def page(inquest: Inquest, columns: int) -> list[Line]:
    """Writes the finding, and the chance at each turn that was tried."""
    lines = paragraphs(finding(inquest), columns, BOLD)
    if inquest.odds:
        about = (
            f"How often the best plan lived {HORIZON} more turns, with careful play after it, "
            "and the HP that you had then:"
        )
        lines += [[], *paragraphs(about, columns, DIM)]
    for odds in inquest.odds:
        view, style = odds.moment.before.view, glyphs.GOOD if odds.is_good else PLAIN
        width = min(_BAR, max(4, columns - 36))
        if odds.is_measured:
            bar = health.bar(odds.lived, odds.trials, width)
            chance = [*bar, (f" {odds.lived:>2} of {odds.trials:<2}", style)]
        else:
            chance = [("no good plan".ljust(width + len(" 20 of 20")), DIM)]
        lines.append([(f"turn {odds.turn:<7,}", style), *chance, (f"  HP {view.hp}", style)])
    return lines
