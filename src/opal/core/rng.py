"""Named random streams that give the same draws on every OS and Python version."""

import hashlib
import random
import struct
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Self, TypeVar

from opal.core.text import compose_accents, printable

T = TypeVar("T")

_STATE = struct.Struct(">625I")
_STATE_VERSION = 3


def clean_seed(seed: str | int) -> str:
    """Returns a seed as text that the player can read, and type again on any system."""
    return compose_accents(printable(str(seed)))


class Rng:
    """A stream of random draws, fixed by a seed and a name.

    Python keeps only `random.random()` stable, so every draw is made from that.
    """

    def __init__(self, seed: str, name: str) -> None:
        digest = hashlib.sha256(f"{name}\n{seed}".encode()).digest()
        self._source = random.Random(int.from_bytes(digest))
        self.fraction = self._source.random  # Draws from 0 up to, but not including, 1.

    def below(self, limit: int) -> int:
        """Draws an integer from 0 up to, but not including, `limit`."""
        return int(self.fraction() * limit)

    def between(self, least: int, most: int) -> int:
        """Draws an integer from `least` to `most`, both included."""
        return least + int(self.fraction() * (most - least + 1))

    def chance(self, probability: float) -> bool:
        """Returns True with a probability from 0 to 1."""
        return self.fraction() < probability

    def scale(self, number: int, percent: int) -> int:
        """Returns a percentage of a number, rounded by lot so that it is exact on average."""
        whole, rest = divmod(number * percent, 100)
        return whole + 1 if rest and self.chance(rest / 100) else whole

    def choice(self, options: Sequence[T]) -> T:
        """Draws one of the options, each as likely as the next."""
        return options[self.below(len(options))]

    def outcomes(self, options: Sequence[T]) -> Sequence[T]:
        """Draws one of the options, as a list. A stream that shows the worst case gives all."""
        return [self.choice(options)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """Returns the options as a new list, in a random order."""
        return sorted(options, key=lambda _: self.fraction())

    def weighted(self, options: Sequence[T], weights: Sequence[int]) -> T:
        """Draws one of the options, with chances in proportion to their weights."""
        totals = list(accumulate(weights))
        return options[bisect_right(totals, self.below(totals[-1]))]

    def copy(self) -> Self:
        """Returns a stream that has the same draws to come, and takes none from this one."""
        copy = object.__new__(type(self))  # Seeding it would be wasted.
        copy._source = random.Random.__new__(random.Random)
        copy._source.setstate(self._source.getstate())
        copy.fraction = copy._source.random
        return copy

    def __reduce__(self) -> tuple[object, ...]:
        """Copies by state, since `fraction` would otherwise stay bound to the original."""
        return self.from_bytes, (self.to_bytes(),)

    def fingerprint(self) -> tuple[int, ...]:
        """Returns a few numbers that tell this stream, at this draw, from any other."""
        return tuple(self._source.getstate()[1][-3:])  # Two words of the state, and the position.

    def to_bytes(self) -> bytes:
        """Returns the state from which `from_bytes` can resume the draws."""
        return _STATE.pack(*self._source.getstate()[1])

    @classmethod
    def from_bytes(cls, state: bytes) -> Self:
        """Returns the stream that `to_bytes` described. Raises ValueError for anything else."""
        if len(state) != _STATE.size:
            raise ValueError("a random stream has the wrong length")
        rng = cls("", "")
        rng._source.setstate((_STATE_VERSION, _STATE.unpack(state), None))
        return rng
