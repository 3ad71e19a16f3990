"""Guesses what a misspelled word was meant to be."""

from collections.abc import Iterable
from functools import lru_cache

from opal.core.english import join_words

_MAX_COMPARED = 60  # Characters that are compared, so that a huge word costs no more.
_MIN_LIKENESS = 0.6


@lru_cache(maxsize=1024)
def closest_match(word: str, valid: tuple[str, ...]) -> str | None:
    """Returns the valid word that was probably meant, in any case, if one is close."""
    from difflib import SequenceMatcher  # Most starts have no mistake to explain.

    word = word[:_MAX_COMPARED].upper()

    def likeness(choice: str) -> float:
        choice = choice[:_MAX_COMPARED].upper()
        if sorted(word) == sorted(choice):
            return 1
        ratio = SequenceMatcher(None, word, choice).ratio()
        within = choice in word and (len(choice) > 2 or len(word) <= 5)  # WEAPON is no ON.
        contained = len(word) >= 3 and (within or choice.startswith(word))
        return max(ratio, 0.7 + ratio / 10) if contained else ratio

    best = max(valid, key=likeness, default=None)
    return best if best and likeness(best) >= _MIN_LIKENESS else None


def suggestion(word: str, valid: Iterable[str], otherwise: str = "") -> str:
    """Returns a suggestion to end a message with.

    If no choice is close, it returns `otherwise`, or else a list of all the choices.
    """
    choices = tuple(valid)
    meant = closest_match(word, choices)
    return f"did you mean {meant}?" if meant else otherwise or f"use {join_words(choices, 'or')}"
