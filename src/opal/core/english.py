"""Small pieces of English grammar for messages: plurals, lists, ordinals and articles."""

from collections.abc import Sequence

SOMETHING = "something"  # The name of whatever can't be seen.
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def count_noun(count: int, noun: str) -> str:
    """Writes a count with its noun, as in `1 turn`, `2 turns` or `3 entries`."""
    if count != 1:
        noun = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{count} {noun}"


def join_words(words: Sequence[str], last: str = "and") -> str:
    """Joins words into a list for a sentence, as in `a, b and c`."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def capitalize(words: str) -> str:
    """Returns the words with a capital first letter, and the rest as they are."""
    return words[:1].upper() + words[1:]


def ordinal(number: int) -> str:
    """Writes a place in an order, as in `fourth` or `21st`."""
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def with_the(name: str) -> str:
    """Puts "the" before a name, unless it has an article or needs none."""
    has_article = name.lower().startswith(("the ", "a ", "an "))
    return name if has_article or name == SOMETHING else f"the {name}"
