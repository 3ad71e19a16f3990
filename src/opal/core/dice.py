"""Dice of the form base+NdS."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from opal.core.numpy_integers import coerce_int_fields
from opal.core.rng import Rng


@dataclass(frozen=True)
class Dice:
    """`base` plus `count` dice of `sides` sides. A die with no sides rolls 0."""

    base: int
    count: int
    sides: int

    def __post_init__(self) -> None:
        coerce_int_fields(self, "base", "count", "sides")
        if {type(self.base), type(self.count), type(self.sides)} != {int}:
            raise TypeError(f"Dice takes three ints, not {self!r}")
        if self.count < 0 or self.sides < 0:
            raise ValueError(f"dice are out of range: {self} has a negative count or sides")

    @staticmethod
    @lru_cache(maxsize=1024, typed=True)
    def constant(value: int) -> "Dice":
        """Returns dice that always roll the same value."""
        return Dice(value, 0, 1)

    def __str__(self) -> str:
        return f"{self.base}+{self.count}d{self.sides}"

    def __bool__(self) -> bool:
        """False for dice that always roll 0."""
        return self.least != 0 or self.most != 0

    @cached_property
    def least(self) -> int:
        return self.base + (self.count if self.sides else 0)

    @cached_property
    def most(self) -> int:
        return self.base + self.count * self.sides

    @property
    def mean(self) -> float:
        return (self.least + self.most) / 2

    def roll(self, rng: Rng) -> int:
        """Rolls the dice, and returns their total with the base."""
        if self.sides <= 1:  # There is nothing to draw.
            return self.most
        total = self.least
        for _ in range(self.count):
            total += rng.below(self.sides)
        return total
