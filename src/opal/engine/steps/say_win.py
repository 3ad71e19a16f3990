"""SAY, WIN and LOSE."""

from opal.content.model.vocabulary import PLAYER_SIDE
from opal.core.geometry import grid
from opal.engine.effects.describe import NOTHING, Clause, Phrasing
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler
from opal.engine.effects.targeting import Target
from opal.engine.events import Outcome, Said, StandIn
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.world import World

_SAY_VALUE = 0.0001  # So that an NPC with nothing better to do says it.
_WIN_VALUE = 100


class SayStep(StepHandler, verb="SAY"):
    """Shows a message, if the player can see the bearer of a trigger, or else user or target."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if world.sight & (target.cells | grid.only(cast.user.cell)) or not world.fog:
            world.tell(Said(self.step.name), about=cast.user if cast.trigger else None)

    def describe(self, phrasing: Phrasing) -> Clause:
        return NOTHING  # The message would be given away.

    def is_had_by(self, world: World, actor: Actor) -> None:
        return None

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return 0 if scenario.user.id == PLAYER_ID else _SAY_VALUE


class WinStep(StepHandler, verb="WIN"):
    """Ends the game as a win, unless it is over already."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        cause = cast.source.cause
        world.outcome = world.outcome or Outcome(True, StandIn(name=cause), cause)

    def describe(self, phrasing: Phrasing) -> Clause:
        return Clause("you", "win the game")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return _WIN_VALUE if scenario.user.side == PLAYER_SIDE else -_WIN_VALUE


class LoseStep(StepHandler, verb="LOSE"):
    """Ends the game as a loss, unless it is over already."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if not world.outcome:
            cause = self.step.name
            world.outcome = Outcome(False, StandIn(name=cause), cause, verbatim=True)
            world.fatal_kind = cast.source.kind

    def describe(self, phrasing: Phrasing) -> Clause:
        return Clause("you", "lose the game")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return -_WIN_VALUE if scenario.user.side == PLAYER_SIDE else _WIN_VALUE
