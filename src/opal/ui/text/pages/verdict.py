"""The verdict of an inquest: how a death could have been avoided."""

from opal.content.model.vocabulary import ObjectType
from opal.core.english import join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Direction
from opal.engine import actions
from opal.engine.actions import Command
from opal.engine.knowledge.view import View
from opal.engine.name_forms import effect_title, the
from opal.sim.bot.combat import threats_in_sight
from opal.sim.escape_plans import is_worn_down
from opal.sim.inquest import FOLLOW_UP_TURNS, HORIZON, Inquest, SurvivalOdds, follow_up, opening
from opal.terminal.frame import BOLD, DIM, PLAIN, Line
from opal.ui import glyphs
from opal.ui.text import low_hp
from opal.ui.text.describe.cells import is_one_way, npc_at
from opal.ui.text.phrases import bearing, the_item, the_tiles, use_verb
from opal.ui.text.wrap import paragraphs

_BAR_WIDTH = 20


def _carried(view: View, index: int) -> str:
    return the_item(view.kit.carried[index])


def _at(view: View, target: Cell | None) -> str:
    return f" at {the(npc.template)}" if (npc := npc_at(view, target)) else ""


def _command_text(view: View, command: Command) -> str:
    """Names a command as in `drinking the tonic`, or not at all if it is mere tidying."""
    match command:
        case actions.Move(direction):
            struck = view.attacked_by_move(view.cell + direction.delta)
            return f"attacking {the(struck[0].template)}" if struck else _move_text(view, direction)
        case actions.Use(index, target):
            verb = use_verb(view.content, view.kit.carried[index].template)
            return f"{verb}ing {_carried(view, index)}{_at(view, target)}"
        case actions.UseSkill(name, target):
            return f"using {effect_title(name)}{_at(view, target)}"
        case actions.Choose(index) if not view.choice_items:
            return f"choosing {effect_title(view.choices[index])}"
        case actions.Throw(index, target):
            where = _at(view, target) or f" {bearing(view.cell, target)}"
            return f"throwing {_carried(view, index)}{where}"
        case actions.Fire(target):
            return f"shooting{_at(view, target)}"
        case actions.Wear(index):
            is_gem = view.kit.carried[index].type is ObjectType.GEM
            return f"{'setting' if is_gem else 'putting on'} {_carried(view, index)}"
        case actions.Descend() | actions.Ascend():
            return "taking the stairs"
        case actions.Close():
            return "closing the door"
        case actions.Rest():
            return "waiting"
    return ""


def _move_text(view: View, direction: Direction) -> str:
    """Names a move by its purpose."""
    way, goal = direction.name.lower(), view.cell + direction.delta
    if grid.has(view.marks, view.cell) and not grid.has(view.marks, goal):
        return f"dodging {way}"
    if grid.has(view.dangerous_cells, view.cell):
        return f"getting {way} out of {the_tiles(view.tiles_at(view.cell)[-1:])}"
    foe = next(iter(threats_in_sight(view)), None)
    if foe and (gain := grid.distance(goal, foe.cell) - grid.distance(view.cell, foe.cell)):
        return f"stepping {way} {'away from' if gain > 0 else 'toward'} {the(foe.template)}"
    return f"stepping {way}"


def advice(odds: SurvivalOdds) -> str:
    """Says what would have saved the player, as in `drinking the tonic and then running`."""
    commands = opening(odds)
    done = [*dict.fromkeys(filter(None, (_command_text(*each) for each in commands)))][-3:]
    if isinstance(commands[-1][1], actions.Descend | actions.Ascend):
        return join_words(done)
    if not odds.plan.runs:
        then = _command_text(*later) if (later := follow_up(odds)) else done[-1]
        sequel = "" if then in done else f", and within {FOLLOW_UP_TURNS} turns {then},"
        return join_words(done) + sequel
    view = commands[0][0]
    may_climb = view.depth > 1 and not is_one_way(view)
    where = " for the stairs" if view.downs or (view.ups and may_climb) else ""
    if odds.plan.first:
        return f"{join_words(done)} and then running{where}"
    return f"running{where} ({join_words(done)} first)"


def finding(inquest: Inquest) -> str:
    """Sums an inquest up in a sentence or two."""
    if way := inquest.way_out:
        chance = 10 * way.lived // way.trials
        found = f"At turn {way.turn:,}, {advice(way)} lives {chance} times in 10."
        if not way.plan.runs and opening(way)[0][1] == way.moment.command:
            found += " You did that too: the dice, or what came next, undid you."
        return found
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
        width = min(_BAR_WIDTH, max(4, columns - 36))
        if odds.is_measured:
            bar = low_hp.bar(odds.lived, odds.trials, width)
            chance = [*bar, (f" {odds.lived:>2} of {odds.trials:<2}", style)]
        else:
            chance = [("no good plan".ljust(width + len(" 20 of 20")), DIM)]
        lines.append([(f"turn {odds.turn:<7,}", style), *chance, (f"  HP {view.hp}", style)])
    return lines
