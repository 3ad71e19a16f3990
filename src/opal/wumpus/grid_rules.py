"""The rules of the grid game."""

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property

from opal.core.deduction import HazardEvidence
from opal.core.geometry.cave_graph import distances
from opal.core.geometry.grid import CARDINALS, Direction
from opal.core.rng import Rng
from opal.wumpus.grid_board import SQUARES, Board, BoardPlace, BoardTile
from opal.wumpus.redeal import redeal

LEVELS = {"easy": 32, "hard": 24, "pro": 16}  # Caverns.
_BLOOD_REACH = 2
_MAX_DEALS = 5000

_Exit = tuple[int, Direction]  # A square, and one side of it.
# The far end of an exit: a cavern that has been seen or, until then, just that exit.
_End = int | _Exit


class GridEnding(Enum):
    """An end of a round, with its sentence and who scores."""

    WON = "Your arrow finds the Wumpus. You win!", "You"
    MISSED = "You missed, and the Wumpus finds you.", "Wumpus"
    EATEN = "You walked into the lair of the Wumpus.", "Wumpus"
    FELL = "You fell into a pit.", "Pits"

    def __init__(self, sentence: str, scorer: str) -> None:
        self.sentence = sentence
        self.scorer = scorer


@dataclass
class GridGame:
    """One round: where the hazards and the player are, and what has been seen."""

    board: Board
    lair: int
    pits: frozenset[int]
    place: BoardPlace
    revealed: frozenset[int] = field(init=False)
    ending: GridEnding | None = None

    def __post_init__(self) -> None:
        self.revealed = frozenset([self.place.square])

    @cached_property
    def bloody(self) -> frozenset[int]:
        steps = distances(self.board.cave, [self.lair])
        return frozenset(square for square in steps if steps[square] <= _BLOOD_REACH)

    @cached_property
    def slimy(self) -> frozenset[int]:
        return frozenset(square for pit in self.pits for square in self.board.cave[pit])

    def move(self, side: Direction) -> None:
        """Moves the player through one of `place.exits`."""
        self.place = self.board.step(self.place.square, side)
        self.revealed |= {self.place.square}
        if self.place.square == self.lair:
            self.ending = GridEnding.EATEN
        elif self.place.square in self.pits:
            self.ending = GridEnding.FELL

    def fire(self, side: Direction) -> None:
        """Shoots the one arrow through an exit, which ends the round."""
        hit = self.board.follow(self.place.square, side) == self.lair
        self.ending = GridEnding.WON if hit else GridEnding.MISSED


def deal(level: str, fair: bool, rng: Rng) -> GridGame:
    """Deals a round, which needs no guess if it is to be `fair`. Raises DealError."""

    def attempt() -> GridGame | None:
        caverns = rng.shuffled(SQUARES)[: LEVELS[level]]
        twists = {square: rng.choice((BoardTile.FALLING, BoardTile.RISING)) for square in SQUARES}
        board = Board(twists | dict.fromkeys(caverns, BoardTile.CAVERN))
        lair, *pits = caverns[:3]
        steps = distances(board.cave, [lair])
        approach = distances(board.cave, [lair], through=board.cave.keys() - pits)
        starts = [c for c in caverns[3:] if c in approach and steps[c] > _BLOOD_REACH]
        if len(steps) < len(caverns) or not starts:
            return None
        game = GridGame(board, lair, frozenset(pits), BoardPlace(starts[0]))
        return game if not fair or _is_fair(replace(game)) else None

    return redeal(attempt, _MAX_DEALS, f"none of {_MAX_DEALS} boards could be won without a guess")


def _is_fair(game: GridGame) -> bool:
    """Plays a game by safe exits alone, and says whether that finds the lair."""
    while True:
        safe, shots = deduce(game)
        if shots or not safe:
            return bool(shots)
        for square, side in safe:
            game.place = BoardPlace(square)
            game.move(side)
            while game.place.exits != CARDINALS:
                side = game.place.onward(side)
                game.move(side)


def deduce(game: GridGame) -> tuple[list[_Exit], list[_Exit]]:
    """Returns the unexplored exits that are proved safe, and those proved to lead to the lair.

    Two unexplored exits may lead to one cavern, so nothing can be proved by counting hazards.
    """
    board = game.board
    ends: dict[int, list[_End]] = {}
    for square in sorted(game.revealed):
        if board.tiles[square] is BoardTile.CAVERN:
            found = {side: board.follow(square, side, game.revealed) for side in CARDINALS}
            ends[square] = [(square, side) if end is None else end for side, end in found.items()]

    # Blood is the hint for "beside the lair, or the lair", which in turn is the hint for the lair.
    pits, near, lair = HazardEvidence[_End](), HazardEvidence[_End](), HazardEvidence[_End]()
    for cavern, exits in ends.items():
        pits.note(exits, cavern in game.slimy)
        pits.note([cavern], present=False)
        lair.note([cavern], present=False)
        near.note([cavern, *exits], cavern in game.bloody)
    for cavern, exits in ends.items():
        if near.rules_out(cavern) or all(isinstance(end, int) for end in exits):
            near.note([cavern], present=False)
            lair.note(exits, present=False)
    for cavern, exits in ends.items():
        if cavern in near.found:
            lair.note(exits, present=True)

    unexplored = [end for exits in ends.values() for end in exits if not isinstance(end, int)]
    safe = [end for end in unexplored if pits.rules_out(end) and lair.rules_out(end)]
    return safe, [end for end in unexplored if end in lair.found]
