"""Long rests, to heal or to wait for allies: a turn at a time, so that a key can stop them."""

from opal.content.model.vocabulary import TriggerEvent
from opal.engine.actions import Rest
from opal.engine.autopilot.allies import MAX_WAIT_TURNS
from opal.engine.knowledge.threats import threatens
from opal.engine.knowledge.view import View
from opal.engine.name_forms import the
from opal.terminal.frame import Span
from opal.ui import glyphs
from opal.ui.modes.auto_walk import RepeatMode
from opal.ui.session import Session
from opal.ui.text import phrases
from opal.ui.text.describe.traits import heals_steadily
from opal.ui.text.messages import advice

_MAX_VAIN_RESTS = 100


def start_rest(session: Session) -> None:
    """Rests to heal, if the player has wounds that time heals, or else to wait for allies."""
    view = session.view
    each_turn = view.stats.triggers.get(TriggerEvent.TURN, ())
    healers = [*(active.owner for active in each_turn), *view.tiles_at(view.cell)]
    is_hurt = view.hp < view.max_hp
    if is_hurt and any(heals_steadily(view.content, each) for each in healers):
        session.open(HealMode(session))
    elif session.stragglers:
        session.open(WaitForAlliesMode(session))
    else:
        session.say("Resting would not heal you." if is_hurt else "You are not hurt.")
        return
    session.modes[-1].tick()


class _RestMode(RepeatMode):
    """Rests until its purpose is met, or anything happens."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._vain_turns = 0

    def _ending(self, before: View) -> Span | None:
        """Counts a turn of rest, and returns the message that ends the rest, if it is over."""
        raise NotImplementedError

    def tick(self) -> None:
        session, before = self.session, self.session.view
        if foe := next((npc for npc in before.npcs_in_sight if threatens(before, npc)), None):
            session.close()
            session.warn(f"You can't rest with {the(foe.template)} in sight.")
            return
        if warning := advice.rest_warning(before, session.keymap):
            session.close()
            session.warn(warning)
            return
        told = len(session.log.on_screen)
        session.play(Rest())
        if len(session.log.on_screen) > told:
            session.close()
        elif ending := self._ending(before):
            session.close()
            session.say(*ending)


class HealMode(_RestMode):
    """Rests until the player is healed."""

    def _ending(self, before: View) -> Span | None:
        view = self.session.view
        self._vain_turns = 0 if view.hp > before.hp else self._vain_turns + 1
        if view.hp == view.max_hp:
            return "You are rested.", glyphs.GOOD
        if self._vain_turns >= _MAX_VAIN_RESTS:
            return "You stop: resting is not healing you.", glyphs.WARNING
        return None


class WaitForAlliesMode(_RestMode):
    """Rests until the player's allies have caught up."""

    def _ending(self, before: View) -> Span | None:
        self._vain_turns += 1
        if not self.session.stragglers:
            return "Your allies are with you.", glyphs.GOOD
        if self._vain_turns >= MAX_WAIT_TURNS:
            names = phrases.few_names(the(npc.template) for npc in self.session.stragglers)
            return f"You stop waiting for {names}.", glyphs.WARNING
        return None
