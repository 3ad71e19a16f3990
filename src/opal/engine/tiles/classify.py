"""Classifies tiles as doors, locks, walls or hazards, by their steps and never by their names.

The generator, SMART NPCs, explore and the bot all use this, so they agree about any new tile.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Trigger
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, TileTriggerEvent, TriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.engine.effects import heuristics, targeting
from opal.engine.effects.heuristics import NEGLIGIBLE_HARM, TYPICAL_HP, Dummy
from opal.engine.effects.step_handler import NO_POWER, Scenario, attitude
from opal.engine.model.actor import PLAYER_ID
from opal.engine.model.map.tiles import Passability, TileMap, affects
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import MAX_NUMBER, Stats, Walker

MAX_WAIT = 100  # Turns that a walker will wait for a tile to expire.
_IMMINENT = 5  # Turns. A tile that may expire so soon is as harmful as the one that follows it.
_DEADLY_HARM = 0.2  # For one pace.
_MAX_BUMPS = 20  # To open a door, if each turns it into another tile.
_DOOR_VERBS = ("BECOME", "SAY")
_MIN_PLACEMENT_VALUE = 0.0001  # So that an NPC with nothing better to do places its tile.


class Passage(Enum):
    """The way in which a tile lets a walker by."""

    FREE = auto()
    DOOR = auto()  # Bumps get it out of the way, and do nothing else.
    LOCK = auto()  # One bump does, for a walker who has what it NEEDS.
    WALL = auto()


class TileTraits(NamedTuple):
    """The classification of one kind of tile, for one kind of walker."""

    passage: Passage
    harmful: bool  # To one who is in it.
    harms_adjacent: bool
    lasting: bool  # It can't be waited out.
    is_barrier: bool  # It lasts, and can be neither opened nor waded.


def classify_cells(content: Content, tiles: TileMap, stats: Stats | None = None) -> Passability:
    """Classifies the cells of some tiles, for an actor's stats or else for a plain walker."""
    doors = locks = walls = harmful = lasting = barriers = NOWHERE
    traits_of = _classifier(content, stats.walker if stats else None)
    for tile, cells in tiles.items():
        traits = traits_of(tile.name)
        if traits.passage is Passage.FREE and not (traits.harmful or traits.harms_adjacent):
            continue
        unsafe = cells if traits.harmful else NOWHERE
        if traits.harms_adjacent:
            unsafe |= grid.adjacent_to(cells)
        harmful |= unsafe
        if traits.passage is Passage.DOOR:
            doors |= cells
        elif traits.passage is Passage.LOCK:
            locks |= cells
        elif traits.passage is Passage.WALL:
            walls |= cells
        if traits.lasting:
            lasting |= unsafe
        if traits.is_barrier:
            barriers |= cells
            lasting |= cells
    return Passability(doors, locks, walls, harmful, (walls | harmful) & ~lasting, barriers)


def kept_passability(
    content: Content, tiles: TileMap, stats: Stats | None, kept: dict[Walker | None, Passability]
) -> Passability:
    """Classifies some tiles once for each kind of walker. Their owner keeps the results."""
    walker = stats.walker if stats else None
    if not (passability := kept.get(walker)):
        passability = kept[walker] = classify_cells(content, tiles, stats)
    return passability


def classify_tile(content: Content, tile: TileTemplate) -> TileTraits:
    """Classifies one kind of tile, for a plain walker."""
    return _classifier(content, None)(tile.name)


def placement_value(scenario: Scenario, tile: TileTemplate, cells: Cells) -> float:
    """Estimates placing a tile, by the harm of one turn in it to each actor that it would reach."""
    covered = NOWHERE if tile.solid else grid.spread_by(cells & grid.INTERIOR, tile.spread)
    return _MIN_PLACEMENT_VALUE - sum(
        attitude(scenario.user, actor)
        * min(1, _next_tile_harm(scenario, tile, actor.stats) * TYPICAL_HP / max(1, actor.hp))
        for actor in scenario.actors
        if grid.has(covered, actor.cell)
    )


@per_content
def _classifier(content: Content, walker: Walker | None) -> Callable[[str], TileTraits]:
    """Returns a function that gives a named tile's traits for a walker. None is a plain one."""
    return cache(lambda name: _traits(content, content.tile[name], walker))


def _traits(content: Content, tile: TileTemplate, walker: Walker | None) -> TileTraits:
    scenario = _test_scenario(content, walker)
    passage, harm = _passage(scenario, tile), _harm_inside(scenario, tile)
    lasting = _is_lasting(scenario, tile)
    is_barrier = lasting and (passage in (Passage.LOCK, Passage.WALL) or harm >= _DEADLY_HARM)
    harms_adjacent = _event_harm(scenario, tile, TriggerEvent.TURN, beside=True) > NEGLIGIBLE_HARM
    return TileTraits(passage, harm > NEGLIGIBLE_HARM, harms_adjacent, lasting, is_barrier)


@per_content
def _test_scenario(content: Content, walker: Walker | None) -> Scenario:
    """Builds a dummy fight for scoring a tile's steps: a walker in it, and a sleeper near by."""
    fight = heuristics.typical_fight(content, NO_POWER)
    cell, plain = fight.user.cell, replace(fight.user.stats, resists={}, emitted_elements=())
    mobility, elements, resists = walker or (plain.mobility, (), ())
    stats = replace(plain, mobility=mobility, emitted_elements=elements, resists=dict(resists))
    victim = Dummy(PLAYER_ID, cell, TYPICAL_HP, TYPICAL_HP, PLAYER_SIDE, stats)
    hp = MAX_NUMBER  # Damage to the sleeper then counts for nothing, and only waking it does.
    sleeper = Dummy(PLAYER_ID + 1, cell + 2, hp, hp, "", plain, asleep=True, unaware=True)
    return fight._replace(user=Dummy(TILES_ID, cell, 1, 1, "", plain), actors=(victim, sleeper))


def _is_lasting(scenario: Scenario, tile: TileTemplate) -> bool:
    """Says whether a tile, with the solid or harmful ones that follow it, is too long to wait out.

    If the last of them stays for good, that is judged when it comes.
    """
    content, walker, turns = scenario.content, scenario.actors[0].stats.walker, 0
    while tile.lasts is not None and turns <= MAX_WAIT:
        turns += max(1, tile.lasts.most)
        if not tile.then:
            break
        tile = content.tile[tile.then]
        harm = _harm(content, tile, walker, scenario.horizon, scenario.shallow)
        if not tile.solid and harm <= NEGLIGIBLE_HARM:
            break
    return not 0 < turns <= MAX_WAIT


def _next_tile_harm(scenario: Scenario, tile: TileTemplate, stats: Stats) -> float:
    """Estimates the harm of a tile that a step or another tile makes, as far as the horizon."""
    if not scenario.horizon:
        return 0
    return _harm(scenario.content, tile, stats.walker, scenario.horizon - 1, scenario.shallow)


@per_content
def _harm(
    content: Content, tile: TileTemplate, walker: Walker | None, horizon: int, shallow: bool
) -> float:
    scenario = _test_scenario(content, walker)._replace(horizon=horizon, shallow=shallow)
    return _harm_inside(scenario, tile)


def _harm_inside(scenario: Scenario, tile: TileTemplate) -> float:
    """Estimates the harm of a turn in a tile, where 1 is all of a typical walker's HP.

    It counts what the walker's own elements would set off, and what the tile is about to become.
    """
    stats = scenario.actors[0].stats
    events = [TriggerEvent.TURN, *stats.emitted_elements]
    if affects(tile, stats.mobility):
        events += [TileTriggerEvent.ENTER, TileTriggerEvent.STAND]
    harm = sum(_event_harm(scenario, tile, event) for event in events)
    if tile.then and tile.lasts is not None and tile.lasts.least <= _IMMINENT:
        harm = max(harm, _next_tile_harm(scenario, scenario.content.tile[tile.then], stats))
    return harm


def _event_harm(scenario: Scenario, tile: TileTemplate, event: str, beside: bool = False) -> float:
    """Estimates the harm of a tile's triggers for an event, as if each were sure to fire."""
    (victim, sleeper), cell = scenario.actors, scenario.user.cell
    if beside:
        victim = Dummy(victim.id, cell - 1, victim.hp, victim.max_hp, victim.side, victim.stats)
    # The steps that a tile takes each turn are no trap, except for what they do to the walker.
    actors = (victim,) if event == TriggerEvent.TURN else (victim, sleeper)
    scenario = scenario._replace(tile=tile, actors=actors)
    inside = targeting.cells_target(cell, grid.only(cell), actors)
    target = targeting.actor_target(victim) if event == TileTriggerEvent.BUMP else inside
    harm = 0.0
    for trigger in tile.triggers_by_event.get(event, ()):
        for step in trigger.steps:
            value = heuristics.estimate_steps(scenario, [step], target)
            if event == TriggerEvent.TURN:
                deserted = scenario._replace(actors=())
                value -= heuristics.estimate_steps(deserted, [step], target._replace(actors=()))
            harm += max(0, value)
    return harm


def _passage(scenario: Scenario, tile: TileTemplate) -> Passage:
    """Follows a solid tile through what bumps turn it into, until the way is clear."""
    if not tile.solid or scenario.actors[0].stats.mobility.passes:
        return Passage.FREE
    passage, bump = Passage.LOCK if tile.needs else Passage.DOOR, TileTriggerEvent.BUMP
    for bumps in range(_MAX_BUMPS):
        triggers = tile.triggers_by_event.get(bump, [])
        if tile.needs and not bumps:
            sure = [trigger for trigger in triggers if trigger.always_fires]
            is_safe = _event_harm(scenario, tile, bump, beside=True) <= NEGLIGIBLE_HARM
        else:
            sure = [trigger for trigger in triggers if not trigger.conditions]
            verbs = (step.verb for trigger in triggers for step in trigger.steps)
            is_safe = not tile.needs and all(verb in _DOOR_VERBS for verb in verbs)
        if not is_safe or (name := _becomes(triggers)) is None or _becomes(sure) != name:
            return Passage.WALL
        if (opened := scenario.content.tile.find(name)) is None:
            return passage
        if not opened.solid:
            return Passage.WALL if _harm_inside(scenario, opened) > NEGLIGIBLE_HARM else passage
        tile = opened
    return Passage.WALL


def _becomes(triggers: list[Trigger]) -> str | None:
    """Returns the name of what some triggers turn their tile into, if that is always the same."""
    steps = (step for trigger in triggers for step in trigger.steps)
    names = {step.name.casefold() for step in steps if step.verb == "BECOME" and not step.nearby}
    return names.pop() if len(names) == 1 else None
