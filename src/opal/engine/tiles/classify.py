"""What a tile means to one who must cross it, judged from its steps and never from its name."""

from dataclasses import replace
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Trigger
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, TileTriggerEvent, TriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.engine.effects import targeting
from opal.engine.effects.heuristics import (
    NEGLIGIBLE_HARM,
    TYPICAL_HP,
    Dummy,
    estimate_steps,
    typical_fight,
)
from opal.engine.effects.step_handler import NO_POWER, Scenario
from opal.engine.model.actor import PLAYER_ID
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import MAX_NUMBER, Mobility, Stats
from opal.engine.model.tiles import TileMap, affects

_DEADLY = 0.2  # For one step.
_ONLY_OPENS = ("BECOME", "SAY")
_MOST_RECENT = 64  # Every NPC asks how the tiles lie on each of its turns, and they seldom change.
_IMMINENT = 5  # Turns.
MAX_WAIT = 100  # Turns, for a tile to go.
_LONGEST_LINEAGE = 20  # Tiles, each of which becomes the next.


class Passage(Enum):
    """How a tile lets a walker by."""

    FREE = auto()
    DOOR = auto()  # Bumps get it out of the way, and do nothing else.
    LOCK = auto()  # One bump does, for one who has what it NEEDS.
    WALL = auto()


class TileTraits(NamedTuple):
    """What one kind of tile means to one kind of walker."""

    passage: Passage
    harmful: bool  # To one who is in it.
    harms_adjacent: bool  # To one who is beside it.
    lasting: bool  # It can't be waited out.
    is_barrier: bool  # It lasts, and can be neither cleared nor waded.


class Passability(NamedTuple):
    """How some tiles lie for one kind of walker."""

    doors: Cells = NOWHERE
    locks: Cells = NOWHERE
    walls: Cells = NOWHERE
    harmful: Cells = NOWHERE
    temporary: Cells = NOWHERE  # Those of the walls and the harm that will go by themselves.
    barriers: Cells = NOWHERE

    @property
    def avoided(self) -> Cells:
        """Where nobody sensible goes unasked."""
        return self.locks | self.walls | self.harmful

    @property
    def wadeable(self) -> Cells:
        """The harm that can be crossed at a price."""
        return self.harmful & ~(self.barriers | self.walls | self.locks)


_OPEN_GROUND = Passability()
_HARMLESS = TileTraits(
    Passage.FREE, harmful=False, harms_adjacent=False, lasting=True, is_barrier=False
)
_OPENING = (Passage.FREE, Passage.DOOR)
_NAME = attrgetter("name")
_Walker = tuple[Mobility, tuple[str, ...], tuple[tuple[str, int], ...]] | None


def classify_cells(content: Content, tiles: TileMap, stats: Stats | None = None) -> Passability:
    """Sorts the cells of some tiles, for a walker with some stats or else for one with no gifts."""
    if not tiles:
        return _OPEN_GROUND
    recent, walker = _recent_lies(content), _walker(stats)
    key = walker, *map(_NAME, tiles), *tiles.values()
    if (lie := recent.get(key)) is None:
        if len(recent) >= _MOST_RECENT:
            recent.clear()
        lie = recent[key] = _sort(content, tiles, walker)
    return lie


@per_content
def _recent_lies(content: Content) -> dict[object, Passability]:
    return {}


def _walker(stats: Stats | None) -> _Walker:
    """Returns all of some stats that matters to a tile: the gait, the flame and the resistances."""
    return (stats.mobility, stats.emitted_elements, tuple(stats.resists.items())) if stats else None


def _sort(content: Content, tiles: TileMap, walker: _Walker) -> Passability:
    doors = locks = walls = harm = lasting = barred = NOWHERE
    for tile, cells in tiles.items():
        nature = _nature(content, tile, walker)
        if nature == _HARMLESS:
            continue
        hurts = cells if nature.harmful else NOWHERE
        hurts |= grid.adjacent_to(cells) if nature.harms_adjacent else NOWHERE
        harm |= hurts
        if nature.passage is Passage.DOOR:
            doors |= cells
        elif nature.passage is Passage.LOCK:
            locks |= cells
        elif nature.passage is Passage.WALL:
            walls |= cells
        if nature.lasting:
            lasting |= hurts if nature.passage in _OPENING else hurts | cells
        if nature.is_barrier:
            barred |= cells
    return Passability(doors, locks, walls, harm, (walls | harm) & ~lasting, barred)


def classify_tile(content: Content, tile: TileTemplate) -> TileTraits:
    """Judges one kind of tile, for a walker with no gifts."""
    return _nature(content, tile, None)


def is_pit(tile: TileTemplate) -> bool:
    """Says whether a tile drops anyone to the next floor."""
    return any(step.verb == "FALL" for trigger in tile.triggers for step in trigger.steps)


@per_content
def _trial(content: Content, gifts: _Walker) -> Scenario:
    """Returns what a tile would know that wished ill to a walker in it, with a sleeper near by."""
    fight = typical_fight(content, NO_POWER)
    cell, plain = fight.user.cell, replace(fight.user.stats, resists={}, emitted_elements=())
    gait, kindles, resists = gifts or (plain.mobility, (), ())
    own = replace(plain, mobility=gait, emitted_elements=kindles, resists=dict(resists))
    walker = Dummy(PLAYER_ID, cell, TYPICAL_HP, TYPICAL_HP, PLAYER_SIDE, own)
    tile = Dummy(TILES_ID, cell, 1, 1, "", plain)
    # It has so many HP that harm to it counts for nothing, and only its waking does.
    sleeper = Dummy(
        PLAYER_ID + 1, cell + 2, MAX_NUMBER, MAX_NUMBER, "", plain, asleep=True, unaware=True
    )
    return fight._replace(user=tile, actors=(walker, sleeper))


@per_content
def _nature(content: Content, tile: TileTemplate, walker: _Walker) -> TileTraits:
    trial = _trial(content, walker)
    passage, harm = _passage(trial, tile), _harm_within(trial, tile)
    lasting = _lasts(trial, tile)
    stops = passage in (Passage.LOCK, Passage.WALL) or harm >= _DEADLY
    menacing = _harm(trial, tile, TriggerEvent.TURN, beside=True) > NEGLIGIBLE_HARM
    return TileTraits(passage, harm > NEGLIGIBLE_HARM, menacing, lasting, lasting and stops)


def _lasts(trial: Scenario, tile: TileTemplate) -> bool:
    """Says whether a tile, with the solid or harmful ones that follow it, is too long to wait out.

    If the last of them stays for good, that is judged when it comes.
    """
    turns, is_in_the_way = (
        0,
        cache(lambda each: each.solid or _harm_within(trial, each) > NEGLIGIBLE_HARM),
    )
    while tile.lasts is not None and turns <= MAX_WAIT:
        turns += max(1, tile.lasts.most)
        heir = trial.content.tile[tile.then] if tile.then else None
        if not heir or not is_in_the_way(heir):
            break
        tile = heir
    return not 0 < turns <= MAX_WAIT


def harm_to(outlook: Scenario, tile: TileTemplate, stats: Stats) -> float:
    """Estimates what a turn in a tile that a step has made costs a typical walker: 1 if all."""
    if not outlook.horizon:
        return 0
    return _harm_ahead(outlook.content, tile, _walker(stats), outlook.horizon - 1, outlook.shallow)


@per_content
def _harm_ahead(
    content: Content, tile: TileTemplate, walker: _Walker, horizon: int, shallow: bool
) -> float:
    return _harm_within(_trial(content, walker)._replace(horizon=horizon, shallow=shallow), tile)


def _harm_within(trial: Scenario, tile: TileTemplate) -> float:
    """Counts what the walker's own flame would set off, and what the tile is about to become."""
    stats = trial.actors[0].stats
    events = [
        TriggerEvent.TURN,
        *stats.emitted_elements,
        *[TileTriggerEvent.ENTER, TileTriggerEvent.STAND] * affects(tile, stats.mobility),
    ]
    harm = sum(_harm(trial, tile, event) for event in events)
    if tile.then and tile.lasts is not None and tile.lasts.least <= _IMMINENT:
        harm = max(harm, harm_to(trial, trial.content.tile[tile.then], stats))
    return harm


def _harm(trial: Scenario, tile: TileTemplate, event: str, *, beside: bool = False) -> float:
    """Weighs a tile's triggers for an event, as if each were sure to happen."""
    walker, sleeper = trial.actors
    if beside:
        assert isinstance(walker, Dummy), "a trial is made of extras"
        walker = walker._replace(cell=walker.cell - 1)
    # What a tile does of itself each turn is no trap, unless it falls on the walker.
    figures = (walker,) if event == TriggerEvent.TURN else (walker, sleeper)
    outlook = trial._replace(tile=tile, actors=figures)
    here = targeting.cells_target(trial.user.cell, grid.only(trial.user.cell), figures)
    target = targeting.actor_target(walker) if event == TileTriggerEvent.BUMP else here
    harm = 0.0
    for step in (
        step for trigger in tile.triggers_by_event.get(event, ()) for step in trigger.steps
    ):
        worth = estimate_steps(outlook, [step], target)
        if event == TriggerEvent.TURN:
            nobody = target._replace(actors=())
            worth -= estimate_steps(outlook._replace(actors=()), [step], nobody)
        harm += max(0, worth)
    return harm


def _passage(trial: Scenario, tile: TileTemplate) -> Passage:
    if not tile.solid or trial.actors[0].stats.mobility.passes:
        return Passage.FREE
    passage = Passage.LOCK if tile.needs else Passage.DOOR
    for bumps in range(_LONGEST_LINEAGE):
        triggers = tile.triggers_by_event.get(TileTriggerEvent.BUMP, [])
        if tile.needs and not bumps:
            sure = [each for each in triggers if each.chance == 100 and not each.conditions]
            is_safe = _harm(trial, tile, TileTriggerEvent.BUMP, beside=True) <= NEGLIGIBLE_HARM
        else:
            sure = [each for each in triggers if not each.conditions]
            verbs = (step.verb for each in triggers for step in each.steps)
            is_safe = not tile.needs and all(verb in _ONLY_OPENS for verb in verbs)
        if not is_safe or (name := _becomes(triggers)) is None or _becomes(sure) != name:
            return Passage.WALL
        after = trial.content.tile.find(name)
        if after is None or not after.solid:
            return (
                Passage.WALL if after and _harm_within(trial, after) > NEGLIGIBLE_HARM else passage
            )
        tile = after
    return Passage.WALL


def _becomes(triggers: list[Trigger]) -> str | None:
    """Returns what some triggers turn their tile into, if that is always the same."""
    steps = (step for trigger in triggers for step in trigger.steps)
    names = {step.name.casefold() for step in steps if step.verb == "BECOME" and not step.nearby}
    return names.pop() if len(names) == 1 else None
