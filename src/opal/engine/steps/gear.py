"""IDENTIFY, ENCHANT, CURSE and UNCURSE, which act on what the player carries and wears."""

from dataclasses import replace

from opal.content.model.vocabulary import ObjectType
from opal.core.english import capitalize
from opal.engine.effects import choices
from opal.engine.effects.describe import Clause, Phrasing, type_title
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario
from opal.engine.events import Said
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike, Power
from opal.engine.model.item import Item
from opal.engine.model.world import Choice, World
from opal.engine.name_forms import is_plural, range_text, the
from opal.engine.rules import inventory

_IDENTIFY_VALUE, _PLUS_VALUE, _CURSE_VALUE = 0.03, 0.05, 0.03


def _worn(actor: Actor, of_type: str) -> list[Item]:
    return [item for item in actor.kit.equipment.values() if item.type == of_type]


def _replace_item(world: World, new: Item, news: str) -> None:
    """Puts a worn object's new self in its place, unless that would kill the player."""
    kit = world.player.kit.with_changed(lambda each: new if each.id == new.id else each)
    if not inventory.would_kill(world, kit):
        inventory.set_kit(world, kit)
        verb = "are" if is_plural(new.template.name) else "is"
        world.tell(Said(f"{capitalize(the(new.template))} {verb} {news}."))


class IdentifyStep(ActorStep, verb="IDENTIFY"):
    """Has the player pick a carried object, and learn all about it."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if actor is world.player:
            of_type = ObjectType(self.step.name) if self.step.name else None
            choices.ask(world, Choice(cast.power, object_type=of_type))

    def describe(self, phrasing: Phrasing) -> Clause:
        what = type_title(self.step.name) if self.step.name else "object"
        return Clause("you", f"identify one {what} that you carry")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        return _IDENTIFY_VALUE if actor.id == PLAYER_ID else 0


class EnchantStep(ActorStep, verb="ENCHANT"):
    """Changes the PLUS of each worn object of a type, if it has one."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        for item in _worn(actor, self.step.name):
            if item.template.plus and (change := self.signed_roll(cast.power, world.rng)):
                new = item.with_plus(item.plus + change)
                _replace_item(world, new, f"{'better' if change > 0 else 'worse'}: {new.plus:+}")

    def describe(self, phrasing: Phrasing) -> Clause:
        least, most = self.signed_range(phrasing.power)
        subject = f"your {type_title(self.step.name)}"
        if most <= 0 > least:
            return Clause(subject, f"gets worse by {range_text(-most, -least)}")
        return Clause(subject, f"gets better by {self.amount_text(phrasing)}")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        change = sum(self.signed_range(scenario.power)) / 2
        return max(-1, min(1, _PLUS_VALUE * change)) if actor.id == PLAYER_ID else 0

    def affects_actors(self, power: Power) -> bool:
        return True


class CurseStep(ActorStep, verb="CURSE"):
    """Curses each worn object of a type."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        for item in _worn(actor, self.step.name):
            if not item.cursed:
                _replace_item(world, replace(item, cursed=True), "cursed")

    def describe(self, phrasing: Phrasing) -> Clause:
        return Clause(f"your {type_title(self.step.name)}", "is cursed")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        return -_CURSE_VALUE if actor.id == PLAYER_ID else 0


class UncurseStep(ActorStep, verb="UNCURSE"):
    """Lifts the curse from all that the player wears or carries, and doesn't say which had one."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if actor is world.player:
            kit = actor.kit.with_changed(lambda item: replace(item, cursed=False))
            inventory.set_kit(world, kit)
            world.tell(Said("Nothing that you have is cursed now."))

    def describe(self, phrasing: Phrasing) -> Clause:
        return Clause("every curse on what you have", "is lifted")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        return _CURSE_VALUE if actor.id == PLAYER_ID else 0
