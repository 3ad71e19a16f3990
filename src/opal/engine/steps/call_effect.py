"""EFFECT, by which a step casts another effect."""

from opal.content.model.steps import CALL
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import AimShape, EffectUser
from opal.core.geometry import sight
from opal.core.geometry.grid import Cell
from opal.engine.effects import apply, targeting
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.heuristics import estimate_effect
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler
from opal.engine.effects.targeting import Target
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.terrain import moves_of
from opal.engine.model.world import World
from opal.engine.name_forms import effect_title
from opal.engine.rules import tracing

_SELF_AIMABLE = (AimShape.BALL, AimShape.SPOT)  # These can be aimed at their user's own cell.


class EffectStep(StepHandler, verb=CALL):
    """Aims another effect at the target, unless that effect is cooling down or too dear."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        user, content = cast.user, world.content
        if self.step.on_killer and content.effect[self.step.name].aim.shape is AimShape.SELF:
            (user,) = target.actors
            if not world.is_here(user):
                return
        effect, cell = self._aim(apply.scenario_of(world, user, cast.power), target.centre)
        if cell is not None and apply.is_ready(world, user, effect):
            source = cast.source._replace(effect=content.effect[self.step.name].name)
            apply.cast_effect(world, Cast(user, cast.power, source), effect, cell)
        elif world.trace:
            why = "has no target in range" if cell is None else apply.unreadiness(user, effect)
            tracing.note(world, f"{effect.name} {why}", effect)

    def describe(self, phrasing: Phrasing) -> Clause:
        name = effect_title(phrasing.content.effect[self.step.name].name)
        if phrasing.target in (phrasing.user, phrasing.occupant):
            return phrasing.user.does("set", f"off {name}")
        return phrasing.user.does("set", f"off {name} at {phrasing.target.words}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        effect, cell = self._aim(scenario, target.centre)
        return 0 if cell is None else estimate_effect(scenario._replace(tile=None), effect, cell)

    def _aim(self, scenario: Scenario, cell: Cell) -> tuple[EffectTemplate, Cell | None]:
        """Returns the user's form of the effect, and the cell to send it toward, if any."""
        user, actors, obstacles = scenario.user, scenario.actors, scenario.obstacles
        effect, at_self = scenario.content.effect[self.step.name], cell == user.cell
        if user.id == TILES_ID:
            is_occupied = at_self and any(actor.cell == cell for actor in actors)
            if is_occupied and effect.aim.shape in (AimShape.SHOT, AimShape.TOUCH):
                return effect, cell
        elif user.id != PLAYER_ID or not at_self:
            kind = EffectUser.WAND if user.id == PLAYER_ID else EffectUser.NPC
            effect = scenario.content.forms(effect.name, kind)[0]
        if not effect.aimed or (at_self and effect.aim.shape in _SELF_AIMABLE):
            return effect, cell
        moves = moves_of(scenario.content)
        if at_self:
            seen = sight.field_of_view(obstacles.blocks_sight, cell, user.stats.sight)
            if not user.stats.blinded:
                seen |= obstacles.lit_room(cell)
            return effect, targeting.nearest_target(effect, obstacles, user, actors, seen, moves)
        return effect, cell if targeting.can_aim(
            effect, obstacles, user.cell, cell, moves
        ) else None
