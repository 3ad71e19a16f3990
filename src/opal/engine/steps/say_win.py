"""Steps that tell the story: a message, and the winning of the game."""

from opal.content.model.vocabulary import PLAYER_SIDE
from opal.core.geometry import grid
from opal.engine.effects.describe import NOTHING, Clause, Phrasing
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler, Target
from opal.engine.events import Outcome, Said, StandIn
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.world import World

_A_WORD = 0.0001  # So that an NPC with nothing else to say says it.
_VICTORY = 100


class SayStep(StepHandler, verb="SAY"):
    """Shows a message, if the player can see the bearer of a trigger, or else user or target."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if world.sight & (target.cells | grid.only(cast.user.cell)) or not world.fog:
            world.tell(Said(self.step.name), about=cast.user if cast.trigger else None)

    def describe(self, voice: Phrasing) -> Clause:
        """Says nothing, since the words are kept for when they are said."""
        return NOTHING

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        return _A_WORD * (outlook.user.id != PLAYER_ID)


class WinStep(StepHandler, verb="WIN"):
    """Ends the game as a win, unless it is over already."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        cause = cast.source.cause
        world.outcome = world.outcome or Outcome(True, StandIn(name=cause), cause)

    def describe(self, voice: Phrasing) -> Clause:
        return Clause("you", "win the game")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        return _VICTORY if outlook.user.side == PLAYER_SIDE else -_VICTORY
