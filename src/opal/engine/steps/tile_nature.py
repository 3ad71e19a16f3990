"""What a tile means to one who must cross it, judged from its steps and never from its name."""

from dataclasses import replace
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from opal.content.pack import Content
from opal.content.steps import Trigger
from opal.content.templates import TileTemplate
from opal.content.words import PLAYER_SIDE, Contact, Occasion
from opal.core import grid
from opal.core.grid import NOWHERE, Cells
from opal.core.recall import per_content
from opal.engine.model.actors import PLAYER_ID
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import LARGEST, Gait, Stats
from opal.engine.model.tiles import TileMap, is_felt
from opal.engine.steps import aims, effects
from opal.engine.steps.action import NO_POWER, Outlook
from opal.engine.steps.worth import TYPICAL_HP, Extra, typical_fight

_TRIFLE = 0.002  # More than a touch that does no damage, and less than the loss of 1 HP.
_DEADLY = 0.2  # For one step.
_ONLY_OPENS = ("BECOME", "SAY")
_MOST_RECENT = 64  # Every NPC asks how the tiles lie on each of its turns, and they seldom change.
_IMMINENT = 5  # Turns.
LONGEST_WAIT = 100  # Turns, for a tile to go.
_LONGEST_LINEAGE = 20  # Tiles, each of which becomes the next.


class Passage(Enum):
    """How a tile lets a walker by."""

    FREE = auto()
    DOOR = auto()  # Bumps get it out of the way, and do nothing else.
    LOCK = auto()  # One bump does, for one who has what it NEEDS.
    WALL = auto()


class Nature(NamedTuple):
    """What one kind of tile means to one kind of walker."""

    passage: Passage
    harmful: bool  # To one who is in it.
    menacing: bool  # To one who is beside it.
    lasting: bool  # It can't be waited out.
    bars: bool  # It lasts, and can be neither cleared nor waded.


class Lie(NamedTuple):
    """How some tiles lie for one kind of walker."""

    doors: Cells = NOWHERE
    locks: Cells = NOWHERE
    walls: Cells = NOWHERE
    harm: Cells = NOWHERE
    passing: Cells = NOWHERE  # Those of the walls and the harm that will go by themselves.
    barred: Cells = NOWHERE

    @property
    def shunned(self) -> Cells:
        """Where nobody sensible goes unasked."""
        return self.locks | self.walls | self.harm

    @property
    def wadeable(self) -> Cells:
        """The harm that can be crossed at a price."""
        return self.harm & ~(self.barred | self.walls | self.locks)


_OPEN_GROUND = Lie()
_HARMLESS = Nature(Passage.FREE, harmful=False, menacing=False, lasting=True, bars=False)
_OPENING = (Passage.FREE, Passage.DOOR)
_NAME = attrgetter("name")
_Walker = tuple[Gait, tuple[str, ...], tuple[tuple[str, int], ...]] | None


def lie_of(content: Content, tiles: TileMap, stats: Stats | None = None) -> Lie:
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
def _recent_lies(content: Content) -> dict[object, Lie]:
    return {}


def _walker(stats: Stats | None) -> _Walker:
    """Returns all of some stats that matters to a tile: the gait, the flame and the resistances."""
    return (stats.gait, stats.kindles, tuple(stats.resists.items())) if stats else None


def _sort(content: Content, tiles: TileMap, walker: _Walker) -> Lie:
    doors = locks = walls = harm = lasting = barred = NOWHERE
    for tile, cells in tiles.items():
        nature = _nature(content, tile, walker)
        if nature == _HARMLESS:
            continue
        hurts = cells if nature.harmful else NOWHERE
        hurts |= grid.surrounding(cells) if nature.menacing else NOWHERE
        harm |= hurts
        if nature.passage is Passage.DOOR:
            doors |= cells
        elif nature.passage is Passage.LOCK:
            locks |= cells
        elif nature.passage is Passage.WALL:
            walls |= cells
        if nature.lasting:
            lasting |= hurts if nature.passage in _OPENING else hurts | cells
        if nature.bars:
            barred |= cells
    return Lie(doors, locks, walls, harm, (walls | harm) & ~lasting, barred)


def nature_of(content: Content, tile: TileTemplate) -> Nature:
    """Judges one kind of tile, for a walker with no gifts."""
    return _nature(content, tile, None)


def falls(tile: TileTemplate) -> bool:
    """Says whether a tile drops anyone to the next floor."""
    return any(step.verb == "FALL" for trigger in tile.triggers for step in trigger.steps)


@per_content
def _trial(content: Content, gifts: _Walker) -> Outlook:
    """Returns what a tile would know that wished ill to a walker in it, with a sleeper near by."""
    fight = typical_fight(content, NO_POWER)
    cell, plain = fight.user.cell, replace(fight.user.stats, resists={}, kindles=())
    gait, kindles, resists = gifts or (plain.gait, (), ())
    own = replace(plain, gait=gait, kindles=kindles, resists=dict(resists))
    walker = Extra(PLAYER_ID, cell, TYPICAL_HP, TYPICAL_HP, PLAYER_SIDE, own)
    tile = Extra(TILES_ID, cell, 1, 1, "", plain)
    # It has so many HP that harm to it counts for nothing, and only its waking does.
    sleeper = Extra(PLAYER_ID + 1, cell + 2, LARGEST, LARGEST, "", plain, asleep=True, unaware=True)
    return fight._replace(user=tile, figures=(walker, sleeper))


@per_content
def _nature(content: Content, tile: TileTemplate, walker: _Walker) -> Nature:
    trial = _trial(content, walker)
    passage, harm = _passage(trial, tile), _harm_within(trial, tile)
    lasting = _lasts(trial, tile)
    stops = passage in (Passage.LOCK, Passage.WALL) or harm >= _DEADLY
    menacing = _harm(trial, tile, Occasion.TURN, beside=True) > _TRIFLE
    return Nature(passage, harm > _TRIFLE, menacing, lasting, lasting and stops)


def _lasts(trial: Outlook, tile: TileTemplate) -> bool:
    """Says whether a tile, with the solid or harmful ones that follow it, is too long to wait out.

    If the last of them stays for good, that is judged when it comes.
    """
    turns, is_in_the_way = 0, cache(lambda each: each.solid or _harm_within(trial, each) > _TRIFLE)
    while tile.lasts is not None and turns <= LONGEST_WAIT:
        turns += max(1, tile.lasts.most)
        heir = trial.content.tile[tile.then] if tile.then else None
        if not heir or not is_in_the_way(heir):
            break
        tile = heir
    return not 0 < turns <= LONGEST_WAIT


def harm_to(outlook: Outlook, tile: TileTemplate, stats: Stats) -> float:
    """Estimates what a turn in a tile that a step has made costs a typical walker: 1 if all."""
    if not outlook.horizon:
        return 0
    return _harm_ahead(outlook.content, tile, _walker(stats), outlook.horizon - 1, outlook.shallow)


@per_content
def _harm_ahead(
    content: Content, tile: TileTemplate, walker: _Walker, horizon: int, shallow: bool
) -> float:
    return _harm_within(_trial(content, walker)._replace(horizon=horizon, shallow=shallow), tile)


def _harm_within(trial: Outlook, tile: TileTemplate) -> float:
    """Counts what the walker's own flame would set off, and what the tile is about to become."""
    stats = trial.figures[0].stats
    events = [
        Occasion.TURN,
        *stats.kindles,
        *[Contact.ENTER, Contact.STAND] * is_felt(tile, stats.gait),
    ]
    harm = sum(_harm(trial, tile, event) for event in events)
    if tile.then and tile.lasts is not None and tile.lasts.least <= _IMMINENT:
        harm = max(harm, harm_to(trial, trial.content.tile[tile.then], stats))
    return harm


def _harm(trial: Outlook, tile: TileTemplate, event: str, *, beside: bool = False) -> float:
    """Weighs a tile's triggers for an event, as if each were sure to happen."""
    walker, sleeper = trial.figures
    if beside:
        assert isinstance(walker, Extra), "a trial is made of extras"
        walker = walker._replace(cell=walker.cell - 1)
    # What a tile does of itself each turn is no trap, unless it falls on the walker.
    figures = (walker,) if event == Occasion.TURN else (walker, sleeper)
    outlook = trial._replace(tile=tile, figures=figures)
    here = aims.within(trial.user.cell, grid.only(trial.user.cell), figures)
    target = aims.on(walker) if event == Contact.BUMP else here
    harm = 0.0
    for step in (step for trigger in tile.on.get(event, ()) for step in trigger.steps):
        worth = effects.weigh_steps(outlook, [step], target)
        if event == Occasion.TURN:
            nobody = target._replace(actors=())
            worth -= effects.weigh_steps(outlook._replace(figures=()), [step], nobody)
        harm += max(0, worth)
    return harm


def _passage(trial: Outlook, tile: TileTemplate) -> Passage:
    if not tile.solid or trial.figures[0].stats.gait.passes:
        return Passage.FREE
    passage = Passage.LOCK if tile.needs else Passage.DOOR
    for bumps in range(_LONGEST_LINEAGE):
        triggers = tile.on.get(Contact.BUMP, [])
        if tile.needs and not bumps:
            sure = [each for each in triggers if each.chance == 100 and not each.conditions]
            is_safe = _harm(trial, tile, Contact.BUMP, beside=True) <= _TRIFLE
        else:
            sure = [each for each in triggers if not each.conditions]
            verbs = (step.verb for each in triggers for step in each.steps)
            is_safe = not tile.needs and all(verb in _ONLY_OPENS for verb in verbs)
        if not is_safe or (name := _becomes(triggers)) is None or _becomes(sure) != name:
            return Passage.WALL
        after = trial.content.tile.find(name)
        if after is None or not after.solid:
            return Passage.WALL if after and _harm_within(trial, after) > _TRIFLE else passage
        tile = after
    return Passage.WALL


def _becomes(triggers: list[Trigger]) -> str | None:
    """Returns what some triggers turn their tile into, if that is always the same."""
    steps = (step for trigger in triggers for step in trigger.steps)
    names = {step.name.casefold() for step in steps if step.verb == "BECOME" and not step.nearby}
    return names.pop() if len(names) == 1 else None
