"""ADD and SET, which change counters."""

from abc import abstractmethod

from opal.content.model.steps import Percent
from opal.core.dice import Dice
from opal.engine.effects import heuristics
from opal.engine.effects.counter_values import change_value
from opal.engine.effects.describe import IT, NOTHING, YOU, Clause, Phrasing, counter_title, is_told
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario
from opal.engine.model.actor import Actor, ActorLike, Power
from opal.engine.model.world import World
from opal.engine.name_forms import range_text
from opal.engine.rules.counters import set_counter


class CounterStep(ActorStep):
    """A step that gives each actor's counter a new value. Its amount may be below 0."""

    @abstractmethod
    def new_value(self, old: int, amount: int) -> int:
        """Returns the counter's value after the step, which may be out of range."""

    @abstractmethod
    def clause(self, phrasing: Phrasing, title: str) -> Clause:
        """Says what the step does to a counter of that title."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        counter, amount = world.content.counter[self.step.name], self.amount(cast.power)
        old = world.stored_count(actor, counter)
        if isinstance(amount, Percent):
            points = _share_of(old, amount)
        else:
            points = self.signed_roll(cast.power, world.rng)
        set_counter(world, actor, counter, self.new_value(old, points))

    def describe(self, phrasing: Phrasing) -> Clause:
        counter = phrasing.content.counter[self.step.name]
        return self.clause(phrasing, counter_title(counter)) if is_told(counter) else NOTHING

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        counter, amount = scenario.content.counter[self.step.name], self.amount(scenario.power)
        old = heuristics.known_count(actor, counter)
        if isinstance(amount, Percent):
            points = _share_of(old, amount)
        else:  # The average, rounded away from 0 so that a small change counts.
            total = sum(self.signed_range(scenario.power))
            points = (total + 1) // 2 if total > 0 else total // 2
        return change_value(scenario, actor, counter, self.new_value(old, points))

    def affects_actors(self, power: Power) -> bool:
        return True


def _share_of(value: int, percent: Percent) -> int:
    return int(value * percent.share / 100)


class AddStep(CounterStep, verb="ADD"):
    """Adds to each actor's counter, or takes from it."""

    is_reward = True

    def new_value(self, old: int, amount: int) -> int:
        return old + amount

    def clause(self, phrasing: Phrasing, title: str) -> Clause:
        who = phrasing.target
        match self.step.amount:
            case (Percent(share=share),):
                verb = "gain" if share >= 0 else "lose"
                return who.does(verb, f"{abs(share)}% of {who.possessive} {title}")
            case (Dice() as dice,) if dice.most <= 0:
                return who.does("lose", f"{range_text(-dice.most, -dice.least)} {title}")
            case (Dice() as dice,):
                return who.does("gain", f"{range_text(dice.least, dice.most)} {title}")
        return who.does("gain", self.amount_text(phrasing, title))


class SetStep(CounterStep, verb="SET"):
    """Gives each actor's counter a value."""

    def new_value(self, old: int, amount: int) -> int:
        return amount

    def clause(self, phrasing: Phrasing, title: str) -> Clause:
        match self.step.amount:
            case (Percent() as percent,):
                value = f"{percent} of what it was"
            case (Dice() as dice,):
                value = range_text(dice.least, dice.most)
            case _:
                value = self.amount_text(phrasing)
        who = phrasing.target
        subject = f"{who.possessive} {title}" if who in (YOU, IT) else f"the {title} of {who.words}"
        return Clause(subject, f"becomes {value}")
