"""STEAL and TAME."""

from opal.engine.effects.describe import YOU, Clause, Phrasing
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario
from opal.engine.events import Handled, Handling
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike, hostile
from opal.engine.model.world import World
from opal.engine.rules import inventory
from opal.engine.rules.sides import change_side, leaves_items

_STEAL_VALUE, _TAME_VALUE = 0.1, 1


class StealStep(ActorStep, verb="STEAL"):
    """Has an NPC take one object from the player's pack, to be dropped at its death."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        thief, kit = cast.user, actor.kit
        stealable = [i for i in kit.carried if not inventory.holds_key(world.content, kit.pack[i])]
        can_steal = thief is not world.player and not leaves_items(world, thief)
        if stealable and can_steal and world.is_here(thief) and not world.outcome:
            index = world.rng.choice(stealable)
            item, *rest = kit.pack[index]
            inventory.set_kit(world, kit.with_stack(index, tuple(rest)))
            thief.loot += (item,)
            world.tell(Handled(thief.template, Handling.STOLEN, (item,)), by=thief)

    def describe(self, phrasing: Phrasing) -> Clause:
        return phrasing.user.does("steal", "an object from your pack")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        return -_STEAL_VALUE if actor.id == PLAYER_ID else 0


class TameStep(ActorStep, verb="TAME"):
    """Brings each NPC over to the user's side, unless it is unique or has more HP than the user."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if _can_tame(cast.user, actor):
            cast.tell_affected(world, actor, "", "changes sides.")
            actor.tamed = True
            change_side(world, actor, cast.user.side)

    def describe(self, phrasing: Phrasing) -> Clause:
        whose = "your" if phrasing.user == YOU else "its"
        return phrasing.target.does("join", f"{whose} side (unless it is unique, or has more HP)")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        return -_TAME_VALUE if _can_tame(scenario.user, actor) else 0


def _can_tame(user: ActorLike, other: ActorLike) -> bool:
    is_tameable = other.id != PLAYER_ID and not other.stats.base.template.unique
    return is_tameable and hostile(user, other) and other.hp <= user.hp
