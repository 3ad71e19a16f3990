"""The 240 colours that are alike on every terminal with 256, and how they look to the eye."""

import math
from functools import cache, lru_cache
from itertools import product

from opal.core.color import Rgb

BLACK, WHITE = 16, 231

_CUBE = product((0, 95, 135, 175, 215, 255), repeat=3)
_GREYS = ((level,) * 3 for level in range(8, 248, 10))
RGB: dict[int, Rgb] = {n: (r, g, b) for n, (r, g, b) in enumerate((*_CUBE, *_GREYS), BLACK)}

_LINEAR = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in range(256)]
_HUE_WEIGHT = 1.5  # A tint is better a little too bright than grey.


def luminance(number: int) -> float:
    """Returns how bright a colour is, from 0 for black to 1 for white."""
    red, green, blue = RGB[number]
    return 0.2126 * _LINEAR[red] + 0.7152 * _LINEAR[green] + 0.0722 * _LINEAR[blue]


@cache
def readable_on(backgrounds: tuple[int, ...], contrast: float) -> tuple[int, ...]:
    """Returns the colours that have at least some contrast, as WCAG has it, with all of others."""
    found = tuple(RGB)
    for background in backgrounds:
        level = luminance(background) + 0.05
        too_near = level / contrast - 0.05, level * contrast - 0.05
        found = tuple(n for n in found if not too_near[0] < luminance(n) < too_near[1])
    return found


def nearest(rgb: Rgb, numbers: tuple[int, ...]) -> int:
    """Returns the one of some colours that looks most like another."""
    wanted, places = _place(rgb), _places()
    return min(numbers, key=lambda number: math.dist(wanted, places[number]))


@lru_cache(maxsize=1)
def _places() -> dict[int, tuple[float, float, float]]:
    return {number: _place(rgb) for number, rgb in RGB.items()}


def _place(rgb: Rgb) -> tuple[float, float, float]:
    """Returns a colour's place in Oklab, where colours that look alike lie close together."""
    red, green, blue = (_LINEAR[part] for part in rgb)
    long = math.cbrt(0.4122 * red + 0.5363 * green + 0.0514 * blue)
    medium = math.cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
    short = math.cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        _HUE_WEIGHT * (1.9780 * long - 2.4286 * medium + 0.4506 * short),
        _HUE_WEIGHT * (0.0259 * long + 0.7828 * medium - 0.8087 * short),
    )
