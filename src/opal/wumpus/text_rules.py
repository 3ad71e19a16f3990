"""The rules of the text game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from opal.core.english import count_noun
from opal.core.geometry.cave_graph import Cave, distances
from opal.core.rng import Rng
from opal.wumpus.redeal import DealError, redeal
from opal.wumpus.text_notes import MAX_SHOT_ROOMS, CaveHazard, CaveNotes

_WUMPUS_MOVE_CHANCE = 3 / 4
_MAX_DEALS = 2000


class TextEvent(Enum):
    """Something that can happen on a move or a shot, with its sentence."""

    SNATCHED = "Bats seize you, and drop you somewhere else."
    STARTLED = "You walk into the Wumpus! It blunders off down a tunnel."
    MISSED = "Missed!"
    FELL = "There is no floor. You have fallen into a pit, and lost."
    EATEN = "The Wumpus is here, and it eats you. You have lost."
    SHOT_SELF = "The arrow comes round and hits you. You have lost."
    OUT_OF_ARROWS = "That was your last arrow. You have lost."
    WON = "You have shot the Wumpus. You win!"


class IllegalCommandError(Exception):
    """A command can't be played, and costs nothing. The message tells the player why."""


@dataclass(frozen=True)
class TextSetup:
    """The cave, the counts and the rules with which a game is dealt."""

    cave: Cave
    pits: int = 2
    bats: int = 2
    arrows: int = 5
    yob: bool = False  # Walking in on the Wumpus only startles it.
    fair: bool = False

    @property
    def hazards(self) -> str:
        return f"{count_noun(self.pits, 'pit')} and {count_noun(self.bats, 'bat room')}"


@dataclass(slots=True)
class TextGame:
    """One game: where the player and the hazards are, and how it ended."""

    setup: TextSetup
    rng: Rng
    player: int
    wumpus: int
    pits: frozenset[int]
    bats: frozenset[int]
    arrows: int
    ending: TextEvent | None = None

    def hints(self, room: int) -> list[CaveHazard]:
        """Returns the hazards that are one tunnel from a room."""
        where = zip(CaveHazard, (self.bats, self.pits, {self.wumpus}), strict=True)
        return [hazard for hazard, rooms in where if not rooms.isdisjoint(self.setup.cave[room])]

    def move(self, room: int) -> Iterator[tuple[TextEvent, int]]:
        """Moves the player, and yields each event with its room. Raises IllegalCommandError."""
        if room not in self.setup.cave[self.player]:
            raise IllegalCommandError(f"No tunnel leads from here to room {room}.")
        while True:
            self.player = room
            if room == self.wumpus:
                if not (self.setup.yob and self._disturb_wumpus()):
                    yield self._end(TextEvent.EATEN)
                    return
                yield TextEvent.STARTLED, room
            if room in self.pits:
                yield self._end(TextEvent.FELL)
            if room not in self.bats:
                return
            yield TextEvent.SNATCHED, room
            room = self.rng.choice([*self.setup.cave])

    def shoot(self, path: Sequence[int]) -> Iterator[tuple[TextEvent, int]]:
        """Shoots an arrow, and yields each event with its room. Raises IllegalCommandError."""
        cave = self.setup.cave
        self._check_shot(path)
        self.arrows -= 1
        room = self.player
        for wanted in path:
            room = wanted if wanted in cave[room] else self.rng.choice(cave[room])
            if room in (self.wumpus, self.player):
                yield self._end(TextEvent.WON if room == self.wumpus else TextEvent.SHOT_SELF)
                return
        yield TextEvent.MISSED, self.player
        if self._disturb_wumpus() and self.wumpus == self.player:
            yield self._end(TextEvent.EATEN)
        elif not self.arrows:
            yield self._end(TextEvent.OUT_OF_ARROWS)

    def _check_shot(self, path: Sequence[int]) -> None:
        if not 1 <= len(path) <= MAX_SHOT_ROOMS:
            raise IllegalCommandError(f"An arrow flies through 1 to {MAX_SHOT_ROOMS} rooms.")
        for room in path:
            if room not in self.setup.cave:
                raise IllegalCommandError(f"There is no room {room}.")
        if any(a == b for a, b in zip([self.player, *path], path[1:], strict=False)):
            raise IllegalCommandError("An arrow can't double straight back.")

    def _disturb_wumpus(self) -> bool:
        if moves := self.rng.chance(_WUMPUS_MOVE_CHANCE):
            self.wumpus = self.rng.choice(self.setup.cave[self.wumpus])
        return moves

    def _end(self, event: TextEvent) -> tuple[TextEvent, int]:
        self.ending = event
        return event, self.player


def deal(setup: TextSetup, rng: Rng) -> TextGame:
    """Deals a game that can be won, or raises DealError."""
    cave, hazards = setup.cave, setup.hazards
    if (needed := setup.pits + setup.bats + 2) > len(cave):
        message = f"{hazards}, the Wumpus and you need {needed} rooms, and the cave has {len(cave)}"
        raise DealError(message)

    def attempt() -> TextGame | None:
        player, wumpus, *rest = rng.shuffled(cave)
        pits, bats = rest[: setup.pits], rest[setup.pits :][: setup.bats]
        game = TextGame(setup, rng, player, wumpus, frozenset(pits), frozenset(bats), setup.arrows)
        return game if (_is_fair(game) if setup.fair else _is_winnable(game)) else None

    wanted = "be won without a guess" if setup.fair else "be won"
    message = f"none of {_MAX_DEALS} deals with {hazards} could {wanted}; use fewer"
    return redeal(attempt, _MAX_DEALS, message)


def _is_winnable(game: TextGame) -> bool:
    cave = game.setup.cave
    safe = cave.keys() - game.pits - game.bats
    reachable = [room for room in distances(cave, [game.player], through=safe) if room in safe]
    return distances(cave, reachable).get(game.wumpus, len(cave)) <= MAX_SHOT_ROOMS


def _is_fair(game: TextGame) -> bool:
    """Says whether always exploring the nearest safe room finds the Wumpus.

    Where every tunnel leads back, any order of safe rooms would do as well.
    """
    notes = CaveNotes(len(game.bats), len(game.pits))
    here: int | None = game.player
    while here is not None:
        notes.visit(here, game.setup.cave[here], game.hints(here))
        if notes.can_kill(here):
            return True
        here = notes.nearest_safe(here)
    return False
