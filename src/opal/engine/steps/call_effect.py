"""EFFECT, RANDOM, CHOOSE and LEARN: the steps that name other effects."""

from opal.content.model.steps import CALL, Step
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import AimShape, EffectUser
from opal.core.english import join_words
from opal.core.geometry import sight
from opal.core.geometry.grid import Cell
from opal.engine.effects import apply, choices, heuristics, targeting
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.heuristics import estimate_effect
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario, StepHandler
from opal.engine.effects.targeting import Target
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.map.terrain import moves_of
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import Choice, World
from opal.engine.name_forms import effect_title
from opal.engine.rules import tracing
from opal.engine.rules.movement import refresh_stats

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


class LearnStep(ActorStep, verb="LEARN"):
    """Gives each actor an effect as a skill, for good."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if not self.is_had_by(world, actor):
            name = world.content.effect[self.step.name].name
            actor.learned += (name,)
            refresh_stats(world, actor)
            title = effect_title(name)
            cast.tell_affected(world, actor, f"You learn {title}.", f"learns {title}.")

    def is_had_by(self, world: World, actor: Actor) -> bool:
        own = (*actor.learned, *getattr(actor.template, "skills", ()))
        return self.step.name.casefold() in map(str.casefold, own)

    def describe(self, phrasing: Phrasing) -> Clause:
        name = phrasing.content.effect[self.step.name].name
        return phrasing.target.does("learn", effect_title(name))

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        effect = scenario.content.effect[self.step.name]
        return 0 if effect.name in actor.stats.skills else heuristics.skill_value(scenario, effect)


def _titles(phrasing: Phrasing, step: Step, conjunction: str = "or") -> str:
    names = (phrasing.content.effect[name].name for name in step.names)
    return join_words([*dict.fromkeys(map(effect_title, names))], conjunction)


def own_values(scenario: Scenario, names: tuple[str, ...], actor: ActorLike) -> list[float]:
    """Estimates each of some effects for an actor on whom it would fall."""
    if not scenario.picks:
        return [0] * len(names)
    own = scenario._replace(user=actor, tile=None, picks=scenario.picks - 1)
    effects = (choices.as_chosen(scenario.content.effect[name]) for name in names)
    return [heuristics.estimate_effect(own, effect, actor.cell) for effect in effects]


class ChooseStep(ActorStep, verb="CHOOSE"):
    """Has each actor pick one of some effects, and use it. An NPC takes the best at once."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if not (options := world.content.called_by(self.step)):  # A mod may empty a pool.
            return
        how_many, title = self.roll(cast.power, world.rng), cast.source.effect or ""
        choice = Choice(cast.power, options, how_many, title=title, weighted=bool(self.step.pool))
        if actor is world.player:
            choices.ask(world, choice)
        elif names := choices.offered(world, actor, choice):
            values = own_values(apply.scenario_of(world, actor, cast.power), names, actor)
            choices.use_on_self(world, actor, names[values.index(max(values))], cast.power)

    def describe(self, phrasing: Phrasing) -> Clause:
        step, pool = self.step, f"the {self.step.pool}"
        if not step.amount:
            options = f"among {pool}" if step.pool else _titles(phrasing, step)
            return phrasing.target.does("choose", options)
        count, source = (
            self.amount_text(phrasing),
            pool if step.pool else _titles(phrasing, step, "and"),
        )
        return phrasing.target.does("choose", f"among {count} drawn from {source}")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        return max(own_values(scenario, scenario.content.called_by(self.step), actor), default=0)


class RandomStep(StepHandler, verb="RANDOM"):
    """Sets off one of some effects, as a step that named it would."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        for name in world.rng.outcomes(self.step.names):
            apply.apply_steps(world, cast, [Step(CALL, name=name)], target)

    def describe(self, phrasing: Phrasing) -> Clause:
        return phrasing.user.does("set", f"off {_titles(phrasing, self.step)}, by chance")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        if not scenario.picks:
            return 0
        calls = [Step(CALL, name=name) for name in self.step.names]
        deeper = scenario._replace(picks=scenario.picks - 1)
        return heuristics.estimate_steps(deeper, calls, target) / len(calls)
