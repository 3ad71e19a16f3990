"""Auto-explore, travel and running: a turn at a time, so that a key can stop them."""

from opal.core.english import count_noun
from opal.core.geometry import grid
from opal.engine.actions import Ascend, Descend
from opal.engine.autopilot.explore import Explore
from opal.engine.autopilot.routes import StopReason
from opal.engine.autopilot.travel import Travel, Walk
from opal.engine.events import SOMETHING, Attacked, Event, Hurt
from opal.engine.knowledge import exits
from opal.engine.knowledge.view import Sighting, View
from opal.engine.name_forms import the
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.screen import ClickTarget
from opal.ui.keymap import Action
from opal.ui.modes import auto_attack
from opal.ui.session import Mode, Session
from opal.ui.text import phrases
from opal.ui.text.messages import advice

NO_WAY = "You know no way there."
_STEP_DELAY = 0.008
_KEY_PRESSED = "You stop at the press of a key."


def would_walk(view: View, walk: Walk) -> bool:
    """Says whether a new walk would take its first step."""
    step = walk.advance(view)
    return not isinstance(step, StopReason) and not view.refusal(step)


def would_explore(session: Session) -> bool:
    """Says whether the key that explores would take a step just now."""
    return would_walk(session.view, Explore(session.explore_memory[session.view.depth].copy()))


def start_walk(session: Session, walk: Walk) -> None:
    """Opens a WalkMode, and takes its first step."""
    session.open(mode := WalkMode(session, walk))
    mode.tick()


class RepeatMode(Mode):
    """Plays a turn at each tick, until a key is pressed."""

    on_map = True

    @property
    def delay(self) -> float:
        return _STEP_DELAY

    def press(self, key: Key) -> None:
        self.session.close()
        if not any(words == _KEY_PRESSED for words, _ in self.session.log.on_screen):
            self.session.say(_KEY_PRESSED)
        self.session.modes[-1].press(key)

    def click(self, target: ClickTarget, right: bool) -> None:
        self.session.close()


class WalkMode(RepeatMode):
    """Takes a step of a walk at each tick, until the walk ends."""

    def __init__(self, session: Session, walk: Walk) -> None:
        super().__init__(session)
        self._walk = walk
        self._steps = 0

    def tick(self) -> None:
        session = self.session
        step = self._walk.advance(session.view)
        if isinstance(step, StopReason):
            session.close()
            self._explain_stop(step)
            self._advise_dodge()
            return
        self._steps += 1
        # A hint is about the place where it was given, so it doesn't last the walk.
        session.log.hide(glyphs.HINT)
        stories = session.introductions.stories_told
        if not session.play(step):
            session.close()
        elif any(map(_is_fight_with_unseen, session.past[-1].events)):
            session.close()
            session.warn("You stop: something unseen is near.")
        elif session.introductions.stories_told > stories and isinstance(self._walk, Explore):
            session.close()  # A vault's story is about this spot.
        session.log.hide_repeats(glyphs.WARNING)  # Or every puddle would add the same one.

    def _advise_dodge(self) -> None:
        """Names the way out of any danger that the walk has stopped in, unless that is done."""
        session = self.session
        dodge = advice.dodge_advice(session.view, session.keymap)
        if dodge and not any(dodge in words for words, _ in session.log.on_screen):
            session.warn(dodge)

    def _next_floor_advice(self) -> str:
        """Advises the key that leads on from this floor, if it would."""
        view, key = self.session.view, self.session.keymap.key
        goals, action, place = view.downs, Action.DESCEND, "the stairs"
        if view.depth == 1 and exits.exit_approaches(view):
            goals, action, place = exits.exit_approaches(view), Action.ASCEND, "the way out"
        elif exits.exit_is_above(view):
            goals, action = view.ups, Action.ASCEND
        return f"{key(action)} walks to {place}." if would_walk(view, Travel(goals)) else ""

    def _explore_advice(self) -> str:
        """Advises exploring again, if that would get anywhere."""
        key = self.session.keymap.key(Action.EXPLORE)
        return f"{key} again goes on." if would_explore(self.session) else ""

    def _blocker_names(self) -> str:
        """Names the NPCs that stopped the walk."""
        return phrases.few_names(
            _blocker_name(self.session.view, npc) for npc in self._walk.blockers
        )

    def _explain_stop(self, stop: StopReason) -> None:
        session, view, keymap = self.session, self.session.view, self.session.keymap
        who, blockers, cell = self._blocker_names(), self._walk.blockers, self._walk.obstacle
        match stop:
            case StopReason.SIGHTED if self._steps:
                asleep = ", asleep" if all(npc.asleep for npc in blockers) else ""
                session.warn(f"You stop: you see {who}{asleep}.")
            case StopReason.SIGHTED if auto_attack.would_attack(session):
                session.warn(f"Not with {who} in sight.", f"{keymap.key(Action.ATTACK)} attacks.")
            case StopReason.SIGHTED:
                instead = advice.alternative(view, keymap, may_wait=False)
                session.warn(f"Not with {who} in sight.", instead)
            case StopReason.BLOCKED:
                session.warn(f"You stop: {who} is in the way.")
            case StopReason.DOUBT | StopReason.HARM | StopReason.LOCKED if cell is not None:
                onward = self._next_floor_advice() if isinstance(self._walk, Explore) else ""
                wait = advice.wait_for(view, keymap, cell)
                session.warn(f"You stop: {advice.obstacle_clause(view, stop, cell)}.", wait, onward)
                session.highlighted = cell
            case StopReason.SPREADING if cell is not None:
                clause = advice.obstacle_clause(view, stop, cell)
                session.warn(f"You stop: {clause}.", advice.alternative(view, keymap))
                session.highlighted = cell
            case StopReason.MARKED:
                session.warn("You stop: the next cell is marked.", advice.alternative(view, keymap))
            case StopReason.WARY:
                risk = "wake" if blockers[0].asleep else "bring you in line with"
                words = f"You stop: the only way on would {risk} {who}."
                session.warn(words, self._explore_advice())
                session.highlighted = blockers[0].cell
            case StopReason.HEAVY if cell is not None:
                slows = f"You stop: the weight of {the(view.piles[cell].top)} may slow you."
                session.warn(slows, "Step onto it to take it.", self._explore_advice())
            case StopReason.NOTABLE if not self._steps:
                session.say("You can't run that way.")
            case StopReason.OFFERED | StopReason.SWAP | StopReason.NOTABLE:
                pass  # The object has just been told of, and what stops a run is plain to see.
            case StopReason.HURT:
                session.warn("You stop: you are hurt.")
            case StopReason.STUCK:
                session.warn("You stop: you are getting nowhere.")
            case StopReason.NO_WAY if cell is not None:
                session.say(f"You know no way there past {phrases.the_tiles(view.tiles_at(cell))}.")
                session.highlighted = cell
            case StopReason.NO_WAY:
                session.say(NO_WAY)
            case StopReason.EXPLORED:
                session.say(f"Nothing is left to explore. {self._next_floor_advice()}".strip())
                if left := sum(pile.count for pile in view.piles.values()):
                    piles = grid.set_of(view.piles) & ~grid.only(view.cell)
                    can_fetch = would_walk(view, Travel(piles))
                    has_choice = any(pile.choice for pile in view.piles.values())
                    untaken = ", with a choice still to make" if has_choice else ""
                    session.say(f"You have left {count_noun(left, 'object')}{untaken}.")
                    if can_fetch:
                        travel = keymap.key(Action.TRAVEL)
                        session.say(f"To go back, press {travel}, and Tab until one is marked.")
            case StopReason.ARRIVED:
                session.say(self._arrival_message())
                if session.stragglers and grid.has(view.ups | view.downs, view.cell):
                    behind = phrases.few_names(the(npc.template) for npc in session.stragglers)
                    session.warn(f"{keymap.key(Action.RECOVER)} waits for {behind}.")

    def _arrival_message(self) -> str:
        view, key = self.session.view, self.session.keymap.key
        if view.depth == 1 and exits.known_exits(view) & (
            view.moves.around(view.cell) | grid.only(view.cell)
        ):
            return f"You reach the way out. {key(Action.ASCEND)} takes it."
        if not view.refusal(Descend()):
            return f"You reach the stairs. {key(Action.DESCEND)} takes you down."
        if not view.refusal(Ascend()):
            return f"You reach the stairs. {key(Action.ASCEND)} takes you up."
        return "You arrive."


def _blocker_name(view: View, npc: Sighting) -> str:
    """Names an NPC, with its place if it is only remembered."""
    if any(each.id == npc.id for each in view.npcs):
        return the(npc.template)
    who = "a sleeper" if npc.asleep else the(npc.template)
    return f"{who} {phrases.bearing(view.cell, npc.cell)} of you"


def _is_fight_with_unseen(event: Event) -> bool:
    return isinstance(event, Attacked | Hurt) and event.npc is SOMETHING
