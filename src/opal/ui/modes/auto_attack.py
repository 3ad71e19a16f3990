"""Auto-attack: the key that strikes or approaches the nearest foe, or says why it holds back."""

from opal.core.geometry import grid
from opal.engine.actions import Move
from opal.engine.autopilot.auto_fight import Approach
from opal.engine.autopilot.routes import StopReason
from opal.engine.events import Reason
from opal.engine.knowledge.view import View
from opal.engine.name_forms import the
from opal.ui import glyphs
from opal.ui.session import Session
from opal.ui.text import low_hp
from opal.ui.text.describe.cells import npc_at
from opal.ui.text.messages import advice


def would_attack(session: Session) -> bool:
    """Says whether the key would take a step or strike a blow just now."""
    approach = session.auto_fight.approach(session.view)
    if approach is None or _has_low_hp(session):
        return False
    return isinstance(approach.move, Move) and not session.view.refusal(approach.move)


def attack(session: Session) -> None:
    """Attacks or approaches a foe, or says why not."""
    view, keymap = session.view, session.keymap
    approach = session.auto_fight.approach(view)
    dodge = advice.dodge_advice(view, keymap)
    if approach is None:
        if view.npcs_in_sight:
            session.say("Nothing in sight wants a fight.")
        else:
            session.refuse(Reason.NOBODY_IN_SIGHT)
        session.warn(dodge)
    elif _has_low_hp(session):
        words = f"You hold back: your HP is low. {dodge or 'A step into a foe attacks.'}"
        session.say(words, glyphs.ALARM)
    elif isinstance(approach.move, Move):
        if session.play(approach.move):
            session.auto_fight.note(view, approach, session.view)
    else:
        instead = advice.alternative(view, keymap, may_wait=approach.move is not StopReason.OUTRUN)
        session.warn(_stop_message(view, approach, approach.move), instead)
        session.highlighted = approach.obstacle


def _has_low_hp(session: Session) -> bool:
    return low_hp.is_at_or_below(session.settings.low_hp, session.view.hp, session.view.max_hp)


def _stop_message(view: View, approach: Approach, stop: StopReason) -> str:
    if stop is StopReason.OUTRUN:
        return f"You give up: you can't catch {the(approach.foe.template)}."
    if stop is StopReason.MARKED:
        cell = "your" if grid.has(view.threatened, view.cell) else "the next"
        return f"You hold back: {cell} cell is marked."
    if approach.obstacle is None:
        return "You know no way to it."
    if stop is StopReason.BLOCKED and (blocker := npc_at(view, approach.obstacle)):
        return f"You hold back: {the(blocker.template)} is in the way."
    return f"You hold back: {advice.obstacle_clause(view, stop, approach.obstacle)}."
