"""The facts that a test can expect, each with words for what is so."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from opal.content.model.pack_tests import HP, Expect, Fact
from opal.content.model.vault_map import START
from opal.content.model.vocabulary import NO_TILE
from opal.core.english import join_words
from opal.core.geometry import grid
from opal.engine.model.actor import Actor
from opal.engine.model.map.tiles import tiles_at
from opal.engine.model.world import World
from opal.engine.rules.triggers import has_status
from opal.testing.scene import Scene, Spot

_MAX_MESSAGES = 6  # The latest are quoted when a SAID fails.


class Finding(NamedTuple):
    """Whether a fact holds, and what is so. If it can't even be asked, `holds` is None."""

    holds: bool | None
    found: str


def contradiction(expected: Expect, scene: Scene, messages: Sequence[str]) -> str | None:
    """Says what is so in place of an expected fact, or returns None if that holds."""
    world = scene.game.world
    if expected.fact is Fact.SAID:
        findings = [_said(expected.name, messages)]
    elif expected.fact is Fact.WON:
        ending = "won" if world.outcome and world.outcome.won else "lost"
        findings = [
            Finding(ending == "won", f"the game is {ending if world.outcome else 'not over'}")
        ]
    else:
        spots = scene.spots.get(expected.symbol or START, ())
        findings = [_about(expected, spot, scene) for spot in spots]
    wanted = not expected.negated
    return next((each.found for each in findings if each.holds is not wanted), None)


def _said(text: str, messages: Sequence[str]) -> Finding:
    if found := next((each for each in messages if text.casefold() in each.casefold()), None):
        return Finding(True, f"a message is: {found}")
    latest = " ".join(messages[-_MAX_MESSAGES:])
    return Finding(False, f"the last messages are: {latest}" if latest else "there is no message")


def _about(expected: Expect, spot: Spot, scene: Scene) -> Finding:
    world, actor = scene.game.world, spot.actor
    who = "the player" if actor is world.player else actor.template.name if actor else "the cell"
    match expected.fact:
        case Fact.IN:
            tiles = [
                tile.name for tile in tiles_at(world.floor.terrain.tiles.with_hidden, spot.now)
            ]
            names = tiles or [NO_TILE]
            return Finding(_has(names, expected.name), f"{who} is in {_listed(tiles, 'no tile')}")
        case Fact.CARRIES:
            names = _objects_of(world, spot)
            return Finding(_has(names, expected.name), f"{who} has {_listed(names, 'nothing')}")
        case Fact.AT:
            goals = [each.cell for each in scene.spots.get(expected.name, ())]
            dx, dy = grid.offset(spot.cell, spot.now)
            return Finding(spot.now in goals, f"{who} is {dx} east and {dy} south of its start")
    if actor is None:
        return Finding(None, f"nobody started at {expected.symbol}")
    return _about_actor(expected, world, actor, who)


def _about_actor(expected: Expect, world: World, actor: Actor, who: str) -> Finding:
    if expected.fact is Fact.DEAD:
        has_lost = actor is world.player and world.outcome is not None and not world.outcome.won
        is_dead = has_lost or not world.is_here(actor)
        return Finding(is_dead, f"{who} is dead" if is_dead else f"{who} has {actor.hp} HP")
    if expected.fact is Fact.STATUS:
        names = [*actor.stats.statuses, *(["its natural sleep"] if actor.dormant else [])]
        return Finding(
            has_status(world, actor, expected.name), f"{who} has {_listed(names, 'no status')}"
        )
    is_hp = expected.name.upper() == HP and not world.content.counter.find(HP)
    value = max(0, actor.hp) if is_hp else world.count_of(actor, expected.name)
    left, right = (
        (100 * value, expected.number * actor.max_hp)
        if expected.is_share
        else (value, expected.number)
    )
    holds = {"ABOVE": left > right, "BELOW": left < right, "IS": left == right}
    out_of = f" of {actor.max_hp}" if is_hp else ""
    return Finding(holds[expected.comparison], f"{who}'s {expected.name} is {value}{out_of}")


def _objects_of(world: World, spot: Spot) -> list[str]:
    """Returns the names of what an actor has or, for a cell or the dead, of what lies there."""
    actor = spot.actor
    if actor and (actor is world.player or world.is_here(actor)):
        items = [*actor.kit.all_items(), *actor.loot]
    else:
        items = [*world.floor.piles.get(spot.now, ())]
    return [item.template.name for item in items]


def _has(names: Iterable[str], name: str) -> bool:
    return name.casefold() in map(str.casefold, names)


def _listed(names: Iterable[str], otherwise: str) -> str:
    return join_words([*dict.fromkeys(names)]) or otherwise
