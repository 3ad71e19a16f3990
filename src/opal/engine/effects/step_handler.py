"""What every step is: a class that can apply itself, describe itself and estimate its worth.

A subclass that names a `verb` is found by that word of `opal.content.model.steps.STEPS`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, Generic, NamedTuple, TypeVar

from opal.content.model.pack import Content
from opal.content.model.steps import Percent, Step, Term, UserStat
from opal.content.model.templates import ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import TWO_ACTOR_EVENTS, ObjectType
from opal.core.dice import Dice
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.rng import Rng
from opal.engine.effects.describe import Clause, Noun, Phrasing, join_clauses
from opal.engine.english import range_text
from opal.engine.events import Affected
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike, Power, event_subject, hostile
from opal.engine.model.item import Item
from opal.engine.model.stats import ActiveTrigger, Damage
from opal.engine.model.terrain import Obstacles
from opal.engine.model.world import World
from opal.engine.rules.damage import DamageSource

AnyActor = TypeVar("AnyActor", bound=ActorLike, covariant=True)

NO_POWER = Power(Damage())


class Target(NamedTuple, Generic[AnyActor]):
    """Where a step falls."""

    centre: Cell
    cells: Cells
    actors: Sequence[AnyActor]
    radiates: bool = True  # It spreads from its centre, where a beam comes from its user.


class Cast(NamedTuple):
    """One use of an effect, or one firing of a trigger."""

    user: Actor  # Or bearer. It may have died since.
    power: Power
    source: DamageSource
    trigger: ActiveTrigger | None = None  # Set for the steps of a trigger itself.
    tile: TileTemplate | None = None  # Set for the steps of a tile's trigger, as are its `cells`.
    cells: Cells = NOWHERE

    @property
    def named_cause(self) -> str:
        """Its source's name, unless that is a tile, the player's own deed or an NPC's blow."""
        is_own = self.user.id == PLAYER_ID
        is_blow = self.trigger is not None and self.trigger.trigger.event in TWO_ACTOR_EVENTS
        is_plain = self.source.by_tile or (self.source.attack if is_own else is_blow)
        return "" if is_plain else self.source.cause


class Scenario(NamedTuple):
    """What a user knows when it weighs a step. It is made from a view, or from the world."""

    content: Content
    user: ActorLike
    power: Power
    actors: Sequence[ActorLike]  # The user among them.
    obstacles: Obstacles
    standable: Cells
    shallow: bool = False  # Statuses are weighed without their triggers, which may give statuses.
    tile: TileTemplate | None = None  # Whose trigger is weighed.
    horizon: int = 3  # Tiles, each made by the one before, that are still worth weighing.


class StepHandler(ABC):
    """The behaviour of one kind of step. A subclass names the verb that it stands for."""

    digs: ClassVar[bool] = False  # It works on rock, so the rock in its area is shown as touched.
    is_reward: ClassVar[bool] = False  # It heals or gives loot, so a summoned victim forfeits it.
    batchable: ClassVar[bool] = False  # It needs no centre, so tiles can take it all at once.
    by_verb: ClassVar[dict[str, type["StepHandler"]]] = {}

    def __init_subclass__(cls, verb: str = "") -> None:
        if verb:
            StepHandler.by_verb[verb] = cls

    def __init__(self, step: Step) -> None:
        self.step, self._on_actor = step, step.syntax.needs_actor
        self._fixed = (
            None if any(isinstance(t, UserStat) for t in step.amount) else self._amount(NO_POWER)
        )
        self._always_tells = self._fixed is not None and self._tells(self._fixed)

    @abstractmethod
    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        """Does what the step does."""

    @abstractmethod
    def describe(self, voice: Phrasing) -> Clause:
        """Says what the step does, in the present tense."""

    @abstractmethod
    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        """Says what the step is worth to its user: 1 for killing a foe, below 0 for harm."""

    def affects_actors(self, power: Power) -> bool:
        """Says whether one who stood in its cells would be the better or the worse for it."""
        return self._tells(self.amount(power)) if self._fixed is None else self._always_tells

    def _tells(self, amount: Damage | Percent) -> bool:
        return self._on_actor and (
            not self.step.amount or isinstance(amount, Percent) or amount.most > 0
        )

    def amount(self, power: Power) -> Damage | Percent:
        """Returns the first of the step's terms that isn't 0, with DAM and ATTR filled in."""
        return self._amount(power) if self._fixed is None else self._fixed

    def _amount(self, power: Power) -> Damage | Percent:
        terms = (_filled(term, power) for term in self.step.amount)
        return next((each for each in terms if isinstance(each, Percent) or each), Damage())

    def roll(self, power: Power, rng: Rng, whole: int = 0) -> int:
        """Rolls the amount. A percentage is of `whole`, and gives at least 1."""
        amount = self._amount(power) if self._fixed is None else self._fixed
        if isinstance(amount, Percent):
            return max(min(1, amount.share), whole * amount.share // 100)
        return amount.roll(rng)

    def mean(self, power: Power, whole: int = 0) -> float:
        """Returns what the amount rolls on average."""
        amount = self.amount(power)
        return whole * amount.share / 100 if isinstance(amount, Percent) else amount.mean

    def amount_text(self, voice: Phrasing, unit: str = "", units: str = "") -> str:
        """Writes the amount with its unit: `1 cell`, `3 to 18 turns`, `25% of maximum HP`."""
        terms = [self.amount(voice.power)] if voice.power else self.step.amount
        first, *others = (_worded(term, unit, units or unit) for term in terms)
        return first + (f" (or else {', or else '.join(others)})" if others else "")


def _filled(term: Term, power: Power) -> Damage | Percent:
    if isinstance(term, UserStat):
        return power.damage if term is UserStat.DAM else Damage((power.strength,))
    return term if isinstance(term, Percent) else Damage((term,))


def _worded(term: Term | Damage, unit: str, units: str) -> str:
    if isinstance(term, Percent):
        return f"{term} of maximum HP"
    number = term.value if isinstance(term, UserStat) else range_text(term.least, term.most)
    return f"{number} {unit if number == '1' else units}".rstrip()


class ActorStep(StepHandler):
    """A step that falls on each actor in its cells, one after another."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        """Applies the step to each actor of the target that is still alive and here."""
        for actor in target.actors:
            if world.is_here(actor):
                self.apply_to(world, cast, actor)

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        """Adds up each actor's gain, counting a foe's against the user."""
        return sum(
            attitude(outlook.user, each) * self.benefit(outlook, each) for each in target.actors
        )

    @abstractmethod
    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        """Applies the step to one living actor."""

    @abstractmethod
    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        """Says how good the step is for the actor that it falls on: -1 if it kills."""


def attitude(user: ActorLike, other: ActorLike) -> int:
    """Says how much a user wishes someone well."""
    return -1 if hostile(user, other) else 1


def tell_affected(world: World, cast: Cast, actor: Actor, you: str, it: str) -> None:
    """Tells of a step, in a sentence for the player or else the end of one for an NPC."""
    world.tell(affected_event(cast, actor, you, it), about=actor, by=cast.user)


def affected_event(cast: Cast, actor: Actor, you: str, it: str) -> Affected:
    """Makes the event that `tell_affected` tells."""
    npc = event_subject(actor)
    return Affected(npc, cast.source.effect, it if npc else you, cast.named_cause)


# By the identity of the step, which each keeps alive. Hashing a step's dice would be slow.
_ACTIONS: dict[int, StepHandler] = {}


_MOST_ACTIONS = 4096


def handler_for(step: Step) -> StepHandler:
    """Returns the object that can apply, describe and estimate a step."""
    action = _ACTIONS.get(id(step))
    if action is None:
        if len(_ACTIONS) >= _MOST_ACTIONS:
            _ACTIONS.clear()
        action = _ACTIONS[id(step)] = StepHandler.by_verb[step.verb](step)
    return action


def item_power(item: Item) -> Power:
    """Returns an object's DAM and ATTR. The ATTR of a wand is its charges, and counts as 0."""
    return template_power(item.template, item.attribute)


def template_power(template: ObjectTemplate, attribute: int) -> Power:
    """Does what `item_power` does, for any object of one entry that has rolled that ATTR."""
    return _power(template.damage, 0 if template.type is ObjectType.WAND else attribute)


@lru_cache(maxsize=1024)
def _power(damage: Dice, strength: int) -> Power:
    return Power(Damage((damage,)), Dice.constant(strength))


def describe_steps(voice: Phrasing, steps: Iterable[Step]) -> str:
    """Says what some steps do, as one sentence with no capital or full stop."""
    own = voice._replace(target=voice.occupant or voice.user, place="there")
    near = voice._replace(target=Noun(f"anyone beside {voice.user.words}"), place="all round")
    voices = ((step, near if step.nearby else own if step.on_self else voice) for step in steps)
    return join_clauses(handler_for(step).describe(each) for step, each in voices)
