"""Maps the letters of Cyrillic and Greek keyboards to the Latin keys in their places."""

from opal.terminal.keys import Key

# Each alphabet's letters, above the Latin keys in their places.
_LAYOUTS = (
    ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),  # Russian.
    ("іў", "so"),  # Where Ukrainian and Belarusian differ.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),  # Greek.
)
_LATIN = {
    case(letter): case(key)
    for letters, keys in _LAYOUTS
    for letter, key in zip(letters, keys, strict=True)
    for case in (str.lower, str.upper)
} | dict(zip("бюБЮ", ",.<>", strict=True))


def to_latin(key: Key) -> Key:
    """Returns the key in the place of a Cyrillic or a Greek letter, and any other key as it is."""
    return _LATIN.get(key, key)
