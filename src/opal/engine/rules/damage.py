"""Damage, healing and death. All damage, to anyone and from anything, goes through `damage`."""

from typing import NamedTuple

from opal.content.model.vocabulary import PLAYER_SIDE, TriggerEvent
from opal.engine.events import (
    SOMETHING,
    Attacked,
    Handled,
    Handling,
    Harmed,
    Healed,
    Hurt,
    Outcome,
    StandIn,
)
from opal.engine.model.actor import Actor, event_subject, hostile
from opal.engine.model.run_record import Trophy, with_trophy
from opal.engine.model.world import DroppedItems, World
from opal.engine.rules.perception.hiding import unmask
from opal.engine.rules.statuses import wake
from opal.engine.rules.triggers import queue_event

TRACKING_TURNS = 5  # For which an NPC still knows where the player is.
DAMAGE_KINDS = BLOWS, EFFECTS, TILES = "blows", "effects", "tiles"


class DamageSource(NamedTuple):
    """The cause of some damage, and the actor to blame for it."""

    cause: str  # The name of an entry.
    actor: Actor | None = None
    effect: str | None = None
    attack: bool = False  # The actor spent its turn on it.
    told: bool = False  # The player has been told of it in another event.
    by_tile: bool = False

    @property
    def kind(self) -> str:
        """One of `DAMAGE_KINDS`. A shot or a throw is a blow."""
        return TILES if self.by_tile else BLOWS if self.attack and not self.effect else EFFECTS


def damage(world: World, target: Actor, amount: int, element: str, source: DamageSource) -> int:
    """Deals the damage that an actor doesn't resist, and returns that. `element` may be empty."""
    if not world.is_here(target) or (target is world.player and world.outcome):
        return 0
    if source.actor is target:
        source = DamageSource(source.cause)
    if element:
        amount = target.stats.resisted(element, amount)
    if amount or source.attack:
        hp = target.hp
        unmask(world, target)
        _record_for_reports(world, target, min(amount, hp), source)
        target.wounds += amount
        if not source.told:
            tell_damage(world, target, amount, source, element)
        if amount >= hp:
            _die(world, target, amount, source)
        else:
            _alert_victim(world, target, source)
            if amount:
                queue_event(world, target, TriggerEvent.HURT, source.actor)
    if element:
        queue_event(world, target, element)
    return amount


def _record_for_reports(world: World, target: Actor, lost: int, source: DamageSource) -> None:
    if target is not world.player:
        world.damage_dealt[source.kind] += lost
    elif lost:
        culprit = source.actor.template.name if source.actor else source.cause
        world.damage_taken[world.depth, culprit] += lost


def tell_damage(
    world: World, target: Actor, amount: int | None, source: DamageSource, element: str = ""
) -> None:
    """Tells the player of damage or, with no amount, of a miss."""
    attacker, killed = source.actor if source.attack else None, target.hp <= 0
    if attacker is world.player and world.is_concealed(target):
        if world.can_see(target):
            world.tell(Attacked(SOMETHING, amount, killed))
    elif attacker is world.player:
        world.tell_if_known(Attacked(target.template, amount, killed, target.id), about=target)
    elif attacker and target is world.player:
        world.tell(Hurt(attacker.template, amount, source.effect, attacker.id), by=attacker)
    elif amount is not None:
        by = attacker.template if attacker else None
        harm = Harmed(source.cause, amount, event_subject(target), killed, by, element, target.id)
        world.tell(harm, about=target, by=source.actor)


def _alert_victim(world: World, target: Actor, source: DamageSource) -> None:
    if target.asleep:
        wake(world, target)
    if source.actor:
        target.provoked = True
        if source.actor.side == PLAYER_SIDE:
            target.tracking_turns = max(target.tracking_turns, TRACKING_TURNS)


def _die(world: World, victim: Actor, last_damage: int, source: DamageSource) -> None:
    killer, player = source.actor, world.player
    if killer:
        queue_event(world, killer, TriggerEvent.KILL, victim)
    queue_event(world, victim, TriggerEvent.DEATH, _credited_killer(world, victim, killer))
    if victim is player:
        culprit = killer.template if killer else StandIn(name=source.cause)
        world.outcome = Outcome(False, culprit, source.cause)
        world.fatal_kind = source.kind
        return
    world.floor.remove(victim)
    if hostile(victim, player) and not (killer and hostile(killer, player)):
        world.kills += 1
        trophy = Trophy(victim.template, world.depth, victim.max_hp)
        world.trophies = with_trophy(world.trophies, trophy)
        if killer is player and not victim.summoned:
            healing = last_damage * world.content.game.kill_heal // 100
            heal(world, player, min(healing, player.max_hp // 10))
    drop_loot(world, victim)
    if victim.template.boss and world.outcome is None:
        world.outcome = Outcome(True, victim.template, victim.template.name)


def _credited_killer(world: World, victim: Actor, killer: Actor | None) -> Actor | None:
    """Returns the KILLER of a death. The player has the kills of allies, tiles and statuses."""
    is_players = killer is None or killer.side == PLAYER_SIDE
    return world.player if is_players and hostile(victim, world.player) else killer


def drop_loot(world: World, npc: Actor) -> None:
    """Has an NPC let go of all that it has picked up or stolen."""
    loot, npc.loot = npc.loot, ()
    if loot:
        world.pending.append(DroppedItems(npc.cell, loot))
    for item in loot:
        world.tell(Handled(npc.template, Handling.DROPPED, (item,)), about=npc)


def heal(world: World, actor: Actor, amount: int, cause: str = "", by: Actor | None = None) -> None:
    """Gives a living actor back some of the HP that it has lost."""
    if world.is_here(actor) and (amount := min(amount, actor.wounds)):
        actor.wounds -= amount
        world.tell(Healed(event_subject(actor), amount, cause), about=actor, by=by)
