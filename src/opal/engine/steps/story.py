"""Steps that tell the story: a message, and the winning of the game."""

from opal.content.words import PLAYER_SIDE
from opal.core import grid
from opal.engine.events import Outcome, Said, StandIn
from opal.engine.model.actors import PLAYER_ID, Actor, Figure
from opal.engine.model.world import World
from opal.engine.steps.action import Action, Cast, Outlook, Target
from opal.engine.steps.voice import NOTHING, Clause, Voice

_A_WORD = 0.0001  # So that an NPC with nothing else to say says it.
_VICTORY = 100


class Say(Action, verb="SAY"):
    """Shows a message, if the player can see the bearer of a trigger, or else user or target."""

    wholesale = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if world.sight & (target.cells | grid.only(cast.user.cell)) or not world.fog:
            world.tell(Said(self.step.name), about=cast.user if cast.hook else None)

    def describe(self, voice: Voice) -> Clause:
        """Says nothing, since the words are kept for when they are said."""
        return NOTHING

    def estimate(self, outlook: Outlook, target: Target[Figure]) -> float:
        return _A_WORD * (outlook.user.id != PLAYER_ID)


class Win(Action, verb="WIN"):
    """Ends the game as a win, unless it is over already."""

    wholesale = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        cause = cast.source.cause
        world.outcome = world.outcome or Outcome(True, StandIn(name=cause), cause)

    def describe(self, voice: Voice) -> Clause:
        return Clause("you", "win the game")

    def estimate(self, outlook: Outlook, target: Target[Figure]) -> float:
        return _VICTORY if outlook.user.side == PLAYER_SIDE else -_VICTORY
