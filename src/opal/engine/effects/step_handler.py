"""The base class of every step: a handler that applies it, describes it and estimates its value.

The subclasses are in `opal.engine.steps`. `class DigStep(StepHandler, verb="DIG")` registers one
for that verb of `opal.content.model.steps.STEPS`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import CounterValue, Forever, Percent, Step, UserStat
from opal.content.model.templates import ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import TWO_ACTOR_EVENTS, ObjectType
from opal.core.dice import Dice
from opal.core.geometry.grid import NOWHERE, Cells
from opal.core.rng import Rng
from opal.engine.effects.describe import Clause, Phrasing, join_clauses, term_text
from opal.engine.effects.targeting import Target
from opal.engine.events import Affected
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike, Power, event_subject, hostile
from opal.engine.model.item import Item
from opal.engine.model.map.terrain import Obstacles
from opal.engine.model.stats import MAX_NUMBER, ActiveTrigger, Damage, Stats
from opal.engine.model.world import World
from opal.engine.rules.damage import DamageSource

NO_POWER = Power(Damage())


class Cast(NamedTuple):
    """One use of an effect, or one firing of a trigger: the context in which a step is applied."""

    user: Actor  # Or the trigger's bearer. It may have died since.
    power: Power
    source: DamageSource
    trigger: ActiveTrigger | None = None  # Set for an actor's trigger, but not what that calls.
    tile: TileTemplate | None = None  # Set for a tile's trigger, as are the tile's `cells`.
    cells: Cells = NOWHERE
    killer: Actor | None = None  # Set for ON DEATH.

    @property
    def named_cause(self) -> str:
        """The cause to name in messages: none for a tile, the player's action or an NPC's blow."""
        is_player = self.user.id == PLAYER_ID
        is_blow = self.trigger is not None and self.trigger.trigger.event in TWO_ACTOR_EVENTS
        is_obvious = self.source.by_tile or (self.source.attack if is_player else is_blow)
        return "" if is_obvious else self.source.cause

    def affected_event(self, actor: Actor, you: str, it: str) -> Affected:
        """Makes a message from a sentence for the player, or the end of one for an NPC."""
        npc = event_subject(actor)
        return Affected(npc, self.source.effect, it if npc else you, self.named_cause)

    def tell_affected(self, world: World, actor: Actor, you: str, it: str) -> None:
        """Tells the `affected_event`, if the player can see the actor."""
        world.tell(self.affected_event(actor, you, it), about=actor, by=self.user)


class Scenario(NamedTuple):
    """The context in which a step is estimated. It is made from a view, or from the world."""

    content: Content
    user: ActorLike
    power: Power
    actors: Sequence[ActorLike]  # The user among them.
    obstacles: Obstacles
    standable: Cells
    shallow: bool = False  # Statuses are valued without their triggers, which may give statuses.
    tile: TileTemplate | None = None  # Set for the steps of a tile's trigger.
    horizon: int = 3  # How many more tiles to follow, in a chain where each makes the next.
    picks: int = 2  # How many more CHOOSE or RANDOM steps to look into, each within the last.
    fight_turns: int = 20  # The turns of a status that earn its whole value. More earn no more.
    tile_events: frozenset[str] = frozenset()  # That the user could set off in a tile it places.


class StepHandler(ABC):
    """The behaviour of one kind of step."""

    digs: ClassVar[bool] = False  # The rock in its area is shown as affected.
    is_reward: ClassVar[bool] = False  # Killing a summoned NPC doesn't earn it.
    batchable: ClassVar[bool] = False  # It needs no centre, so a tile takes it once for all cells.
    by_verb: ClassVar[dict[str, type["StepHandler"]]] = {}

    def __init_subclass__(cls, verb: str = "") -> None:
        if verb:
            StepHandler.by_verb[verb] = cls

    def __init__(self, step: Step) -> None:
        self.step = step
        self.rolls: list[int] = []  # For the trace.

    @abstractmethod
    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        """Carries out the step."""

    @abstractmethod
    def describe(self, phrasing: Phrasing) -> Clause:
        """Says what the step does, in the present tense."""

    @abstractmethod
    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        """Returns the step's value to its user: 1 for killing a foe, below 0 for harm."""

    def amount(self, power: Power) -> Damage | Percent:
        """Returns the first of the step's terms that isn't 0, with DAM and ATTR filled in.

        Any counter has been filled in already, by `with_counts`.
        """
        for term in self.step.amount:
            if isinstance(term, Percent):
                return term
            if isinstance(term, Dice) and term:
                return _as_damage(term)
            if isinstance(term, Forever):
                return _as_damage(Dice.constant(MAX_NUMBER))
            if term is UserStat.DAM and power.damage:
                return power.damage
            if term is UserStat.ATTR and power.strength:
                return _as_damage(power.strength)
        return NO_POWER.damage

    def roll(self, power: Power, rng: Rng, max_hp: int = 0) -> int:
        """Rolls the amount. A percentage is of `max_hp`, and gives at least 1."""
        amount = self.amount(power)
        if isinstance(amount, Percent):
            return max(min(1, amount.share), max_hp * amount.share // 100)
        self.rolls.append(amount.roll(rng))
        return self.rolls[-1]

    def signed_roll(self, power: Power, rng: Rng) -> int:
        """Rolls an amount that is no percentage, and that may be below 0."""
        amount = self.amount(power)
        assert isinstance(amount, Damage), "the caller has seen to any percentage"
        self.rolls.append(sum(dice.roll(rng) for dice in amount.dice) * amount.percent // 100)
        return self.rolls[-1]

    def signed_range(self, power: Power | None) -> tuple[int, int]:
        """Returns the least and the most that `signed_roll` can give."""
        amount = self.amount(power or NO_POWER)
        assert isinstance(amount, Damage), "the caller has seen to any percentage"
        least, most = sum(d.least for d in amount.dice), sum(d.most for d in amount.dice)
        return least * amount.percent // 100, most * amount.percent // 100

    def mean(self, power: Power, max_hp: int = 0) -> float:
        """Returns the average roll of the amount."""
        amount = self.amount(power)
        return max_hp * amount.share / 100 if isinstance(amount, Percent) else amount.mean

    def amount_text(self, phrasing: Phrasing, unit: str = "", units: str = "") -> str:
        """Writes the amount with its unit: `1 cell`, `3 to 18 turns`, `25% of maximum HP`."""
        is_named = any(isinstance(term, CounterValue | Forever) for term in self.step.amount)
        power = None if is_named else phrasing.power
        terms = [self.amount(power)] if power else self.step.amount
        first, *others = (term_text(phrasing, term, unit, units or unit) for term in terms)
        return f"{first} (or else {', or else '.join(others)})" if others else first

    def affects_actors(self, power: Power) -> bool:
        """Says whether the step would help or harm an actor in its cells."""
        if not self.step.syntax.needs_actor:
            return False
        amount = self.amount(power)
        is_open = not self.step.amount or self.step.reads_counter
        return is_open or isinstance(amount, Percent) or amount.most > 0

    def is_had_by(self, world: World, actor: Actor) -> bool | None:
        """Says whether an actor has what the step gives for good. None if it gives nothing."""
        return False


class ActorStep(StepHandler):
    """A step that is applied to each actor in its cells, one after another."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        """Applies the step to each actor of the target that is still alive and on the floor."""
        for actor in target.actors:
            if world.is_here(actor):
                self.apply_to(world, cast, actor)

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        """Adds up the benefit to each actor, counting a foe's against the user."""
        user = scenario.user
        return sum(attitude(user, actor) * self.benefit(scenario, actor) for actor in target.actors)

    @abstractmethod
    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        """Applies the step to one living actor."""

    @abstractmethod
    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        """Returns the step's value to the actor that it is applied to: -1 if it kills."""


def handler_for(step: Step) -> StepHandler:
    """Returns the object that applies, describes and estimates a step."""
    return StepHandler.by_verb[step.verb](step)


def is_forever(step: Step) -> bool:
    """Says whether a step has FOREVER for its turns."""
    return step.amount == (Forever(),)


def with_counts(step: Step, count_of: Callable[[str], int]) -> Step:
    """Returns a step with each counter that stands for a number replaced by its value."""
    terms = (
        Dice.constant(count_of(term.name)) if isinstance(term, CounterValue) else term
        for term in step.amount
    )
    return replace(step, amount=tuple(terms))


def describe_steps(phrasing: Phrasing, steps: Iterable[Step]) -> str:
    """Says what some steps do, as one sentence with no capital or full stop."""
    return join_clauses(handler_for(step).describe(phrasing.for_step(step)) for step in steps)


def attitude(user: ActorLike, other: ActorLike) -> int:
    """Returns -1 for a user's foe, and 1 for anyone else."""
    return -1 if hostile(user, other) else 1


def item_power(item: Item) -> Power:
    """Returns an object's DAM and ATTR."""
    power = template_power(item.template, item.attribute)
    return Power(_as_damage(item.damage), power.strength) if item.plus else power


def skill_power(stats: Stats, name: str) -> Power:
    """Returns the DAM and ATTR of a skill: those of the object that lends it, or the user's."""
    lender = stats.skills.get(name)
    return item_power(lender) if lender else Power(stats.damage)


def template_power(template: ObjectTemplate, attribute: int) -> Power:
    """Returns the power of an object with that ATTR. A wand's is its charges, and counts as 0."""
    strength = 0 if template.type is ObjectType.WAND else attribute
    return Power(_as_damage(template.damage), Dice.constant(strength))


@lru_cache(maxsize=1024)  # Tiles roll the same few amounts on every turn.
def _as_damage(dice: Dice) -> Damage:
    return Damage((dice,))
