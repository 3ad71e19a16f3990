"""Steps by which one actor takes something of another's: an object, or its loyalty."""

from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario, tell_affected
from opal.engine.events import Handled, Handling
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike, hostile
from opal.engine.model.world import World
from opal.engine.rules import inventory
from opal.engine.rules.sides import change_side, leaves_items

_A_THEFT, _A_CONVERT = 0.1, 1


class StealStep(ActorStep, verb="STEAL"):
    """Has an NPC take one object from the player's pack, to be dropped at its death."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        thief, kit = cast.user, actor.kit
        places = [
            i for i, s in enumerate(kit.pack) if s and not inventory.holds_key(world.content, s)
        ]
        is_thief = thief is not world.player and not leaves_items(world, thief)
        if places and is_thief and world.is_here(thief) and not world.outcome:
            item, *rest = kit.pack[index := world.rng.choice(places)]
            inventory.set_kit(world, kit.with_stack(index, tuple(rest)))
            thief.loot += (item,)
            world.tell(Handled(thief.template, Handling.STOLEN, (item,)), by=thief)

    def describe(self, voice: Phrasing) -> Clause:
        return voice.user.does("steal", "an object from your pack")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        return -_A_THEFT * (figure.id == PLAYER_ID)


class TameStep(ActorStep, verb="TAME"):
    """Brings each NPC over to the user's side, unless it is unique or has more HP than the user."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if _can_tame(cast.user, actor):
            tell_affected(world, cast, actor, "", "changes sides.")
            actor.tamed = True
            change_side(world, actor, cast.user.side)

    def describe(self, voice: Phrasing) -> Clause:
        whose = "your" if voice.user.words == "you" else "its"
        return voice.target.does("join", f"{whose} side, unless it is unique or has the more HP")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        return -_A_CONVERT * _can_tame(outlook.user, figure)


def _can_tame(user: ActorLike, other: ActorLike) -> bool:
    is_free = other.id != PLAYER_ID and not other.stats.base.template.unique
    return is_free and hostile(user, other) and other.hp <= user.hp
