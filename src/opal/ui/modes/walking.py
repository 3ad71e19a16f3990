"""Explore, travel and running, a step at a time, so that a key can stop them."""

from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.text import counted, listed
from opal.engine.knowledge import exits
from opal.engine.knowledge.travel import Stop, way_to
from opal.engine.knowledge.view import View
from opal.engine.knowledge.walks import Explore, Walk
from opal.engine.model.tiles import tiles_at
from opal.engine.steps.voice import is_plural, the
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.screen import Spot
from opal.ui.keymap import Action
from opal.ui.modes.session import Mode, Session
from opal.ui.text import wording

NO_WAY = "You know no way there."
_STEP_DELAY = 0.008
_MOST_NAMED = 3
_KEY_PRESSED = "You stop at the press of a key."


def why_not(view: View, stop: Stop, cell: Cell) -> str:
    """Says what is in the only way on, as a clause."""
    if stop is Stop.DOUBT:
        return "the way on may hold a pit or bats"
    tiles = tiles_at(view.last_seen, cell)
    if stop is Stop.LOCKED:
        lock = next(tile for tile in tiles if tile.needs)
        advice = ". Walk into it to use your" if view.kit.find(lock.needs) else ", and you have no"
        verb, key = "are" if is_plural(lock.name) else "is", lock.needs.removeprefix("the ")
        return f"{the(lock)} {verb} in the way{advice} {key}"
    return (
        f"the way on is through {wording.the_tiles(tiles)}"
        if tiles
        else "the way on would hurt you"
    )


class Walking(Mode):
    """Takes a step of a walk at each tick, until the walk ends or a key is pressed."""

    def __init__(self, session: Session, walk: Walk) -> None:
        super().__init__(session)
        self._walk = walk
        self._steps = 0

    @property
    def delay(self) -> float:
        return _STEP_DELAY

    def start(self) -> None:
        """Opens the mode, and takes the first step."""
        self.session.open(self)
        self.tick()

    def press(self, key: Key) -> None:
        self.session.close()
        if not any(words == _KEY_PRESSED for words, _ in self.session.log.fresh):
            self.session.say(_KEY_PRESSED)
        self.session.modes[-1].press(key)

    def click(self, spot: Spot, right: bool) -> None:
        self.session.close()

    def tick(self) -> None:
        session = self.session
        step = self._walk.advance(session.view)
        if isinstance(step, Stop):
            session.close()
            self._explain(step)
            return
        self._steps += 1
        # A hint is about the cave in which it was given, so it doesn't last the walk.
        session.log.fresh[:] = [each for each in session.log.fresh if each[1] != glyphs.HINT]
        if not session.play(step):
            session.close()
        session.log.forget_repeats(glyphs.WARNING)  # Or each puddle would have its say.

    def _way_on(self) -> tuple[Cells, str]:
        """Returns where the player is to go from this floor, and a hint of the key for that."""
        view, key = self.session.view, self.session.keymap.key
        if view.depth == 1 and (goals := exits.approaches(view)):
            return goals, f" {key(Action.ASCEND)} walks to the way out."
        goals, action = view.downs, Action.DESCEND
        if exits.lies_above(view):
            goals, action = view.ups, Action.ASCEND
        return goals, f" {key(action)} walks to the stairs." * bool(goals)

    def _explain(self, stop: Stop) -> None:
        session, view = self.session, self.session.view
        names = [*dict.fromkeys(the(npc.template) for npc in self._walk.culprits)]
        who = listed(names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "others"])
        down, up = session.keymap.key(Action.DESCEND), session.keymap.key(Action.ASCEND)
        onward, hint = self._way_on()
        match stop:
            case Stop.SIGHTED if self._steps:
                asleep = ", asleep" * all(npc.asleep for npc in self._walk.culprits)
                session.say(f"You stop: you see {who}{asleep}.", glyphs.WARNING)
            case Stop.SIGHTED:
                fight = session.keymap.key(Action.ATTACK)
                session.say(f"Not with {who} in sight. {fight} attacks.", glyphs.WARNING)
            case Stop.BLOCKED:
                session.say(f"You stop: {who} is in the way.", glyphs.WARNING)
            case Stop.DOUBT | Stop.HARM | Stop.LOCKED if (cell := self._walk.obstacle) is not None:
                exploring = isinstance(self._walk, Explore) and way_to(view, onward)
                hint = hint if exploring else ""
                session.say(f"You stop: {why_not(view, stop, cell)}.{hint}", glyphs.WARNING)
            case Stop.MARKED:
                session.say("You stop: the next cell is marked.", glyphs.WARNING)
            case Stop.WARY:
                near = "wake" if self._walk.culprits[0].asleep else "bring you in line with"
                again = f"{session.keymap.key(Action.EXPLORE)} again goes on."
                session.say(
                    f"You stop: the only way on would {near} {who}. {again}", glyphs.WARNING
                )
            case Stop.HEAVY if (cell := self._walk.obstacle) is not None:
                name = the(view.piles[cell].top)
                again = f"Step onto it to take it, or {session.keymap.key(Action.EXPLORE)} goes on."
                session.say(f"You stop: the weight of {name} may slow you. {again}", glyphs.WARNING)
            case Stop.NOTABLE if not self._steps:
                session.say("You can't run that way.")
            case Stop.OFFERED | Stop.NOTABLE:
                pass  # The offer has just been told, and what stops a run is plain to see.
            case Stop.HURT:
                session.say("You stop: you are hurt.", glyphs.WARNING)
            case Stop.NO_WAY:
                session.say(NO_WAY)
            case Stop.EXPLORED:
                session.say(f"Nothing is left to explore.{hint}")
                if left := sum(pile.count for pile in view.piles.values()):
                    travel = session.keymap.key(Action.TRAVEL)
                    session.say(
                        f"You have left {counted(left, 'object')}: {travel}, then Tab, picks one."
                    )
            case Stop.ARRIVED if view.depth == 1 and exits.known(view) & grid.beside(view.cell):
                session.say(f"You reach the way out. {up} takes it.")
            case Stop.ARRIVED if grid.has(view.downs, view.cell):
                session.say(f"You reach the stairs. {down} takes you down.")
            case Stop.ARRIVED if grid.has(view.ups, view.cell) and view.depth > 1:
                session.say(f"You reach the stairs. {up} takes you up.")
            case Stop.ARRIVED:
                session.say("You arrive.")
