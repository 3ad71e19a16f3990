"""The key that attacks or approaches the nearest foe, and its reasons for holding back."""

from opal.core import grid
from opal.engine.commands import Move
from opal.engine.events import Reason
from opal.engine.knowledge.pursuit import Approach
from opal.engine.knowledge.travel import Stop
from opal.engine.knowledge.view import View
from opal.engine.steps.voice import the
from opal.ui import glyphs
from opal.ui.modes.session import Session
from opal.ui.text import advice, health


def would_attack(session: Session) -> bool:
    """Says whether the key would take a step or strike a blow just now."""
    approach = session.pursuit.approach(session.view)
    return bool(
        approach and not _is_low(session) and approach.step in session.view.legal_commands()
    )


def attack(session: Session) -> None:
    """Attacks or approaches a foe, or says why not."""
    view, keymap = session.view, session.keymap
    approach = session.pursuit.approach(view)
    escape = advice.to_safety(view, keymap)
    if approach is None:
        if view.npcs_in_sight:
            session.say("Nothing in sight wants a fight.")
        else:
            session.refuse(Reason.NOBODY_IN_SIGHT)
        session.warn(escape)
    elif _is_low(session):
        words = f"You hold back: your HP is low. {escape or 'A step into a foe attacks.'}"
        session.say(words, glyphs.ALARM)
    elif isinstance(approach.step, Move):
        if session.play(approach.step):
            session.pursuit.note(view, approach, session.view)
    else:
        instead = advice.instead(view, keymap, may_wait=approach.step is not Stop.OUTRUN)
        session.warn(_reason(view, approach, approach.step), instead)
        session.pointed_at = approach.obstacle


def _is_low(session: Session) -> bool:
    return health.is_down_to(session.settings.low_hp, session.view.hp, session.view.max_hp)


def _reason(view: View, approach: Approach, stop: Stop) -> str:
    if stop is Stop.OUTRUN:
        return f"You give up: you can't catch {the(approach.foe.template)}."
    if stop is Stop.MARKED:
        cell = "your" if grid.has(view.threatened, view.cell) else "the next"
        return f"You hold back: {cell} cell is marked."
    if approach.obstacle is None:
        return "You know no way to it."
    if stop is Stop.BLOCKED:
        blocker = next(npc for npc in view.npcs if npc.cell == approach.obstacle)
        return f"You hold back: {the(blocker.template)} is in the way."
    return f"You hold back: {advice.why_not(view, stop, approach.obstacle)}."
