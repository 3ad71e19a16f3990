"""Keyboards that don't give Latin letters."""

from opal.terminal.keys import Key

# Each alphabet's letters, above the Latin keys in their places.
_PLACES = (
    ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),  # Russian.
    ("іў", "so"),  # Where Ukrainian and Belarusian differ.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),  # Greek.
)
_LATIN = {
    case(letter): case(key)
    for letters, keys in _PLACES
    for letter, key in zip(letters, keys, strict=True)
    for case in (str.lower, str.upper)
} | dict(zip("бюБЮ", ",.<>", strict=True))


def to_latin(key: Key) -> Key:
    """Returns the key in the place of a Cyrillic or a Greek letter, and any other key as it is."""
    return _LATIN.get(key, key)
