"""English for the names of entries: articles, plurals and the forms of verbs."""

import re

from opal.content.model.pack import Content
from opal.content.model.templates import NamedTemplate
from opal.core.cache import per_content
from opal.core.english import with_the
from opal.core.text import clip

_MAX_NAME_WIDTH = 120  # In a sentence. The inspect screens show the whole of any name.


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The nouns whose spelling doesn't show how they are counted.
_SINGULARS = _words("asbestos atlas canvas chaos cyclops gas lens rhinoceros thermos")
_PAIRS = _words(
    "bellows boots bracers breeches clogs gauntlets gloves goggles greaves knuckles leggings mitts "
    "mittens plimsolls sandals scissors shears shoes slippers spectacles tongs trousers waders"
)
_MASS_NOUNS = _words(
    "acid ale ammunition armor armour beer blood brandy bread brine cheese chokedamp coffee dust "
    "dynamite ether firedamp food gas gelignite gin gold gunpowder honey ice jet lava liniment "
    "mail meat milk money mud oil potch powder quartz rubble rum salt sand scree shot silver slime "
    "slop slurry smoke steam straw tea vitriol water wine"
)
# A silent h, or a vowel that isn't said as in `ewe`, `one`, `unicorn` or `utensil`.
_VOWEL_SOUND = re.compile(
    r"heir|hono|honest|hour|(?!eu|ewe|once\b|one\b|uni[^dmn]|u[bkstv][aeiou]|ur[aei])[aeiou]"
)


def range_text(least: int, most: int) -> str:
    """Writes a range of numbers for use in a sentence."""
    return str(least) if least == most else f"{least} to {most}"


def effect_title(name: str) -> str:
    """Writes the name of an effect for a sentence. One that is all in capitals loses them."""
    return name.lower() if name.isupper() else name


def _head_noun(name: str) -> str:
    """Returns the word that says what a thing is: `jar`, in `old jar of leeches`."""
    return name.partition(" of ")[0].rpartition(" ")[2].lower()


def is_plural(name: str) -> bool:
    """Guesses whether a name is a plural, as `slag lumps` is and `eyeglass` is not."""
    noun = _head_noun(name)
    singular = noun.endswith(("ss", "us", "is", "'s")) or noun in _SINGULARS
    return len(noun) > 2 and noun.endswith("s") and not singular


def is_countable(name: str) -> bool:
    """Guesses whether `a` can stand before a name."""
    return not is_plural(name) and _head_noun(name) not in _MASS_NOUNS


def plural(name: str) -> str:
    """Guesses the plural of a name, as in `wasps`, `foxes` or `rats of the deep`."""
    if is_plural(name):
        return name
    head, of, tail = name.partition(" of ")
    if _head_noun(name) in ("man", "woman"):
        return f"{head[:-2]}en{of}{tail}"
    return _with_s(head) + of + tail


def third_person(verb: str) -> str:
    """Guesses the form of a verb that follows `it`, as in `kills`, `goes dark` or `buries`."""
    head, space, rest = verb.partition(" ")
    irregular = {"be": "is", "have": "has", "do": "does", "go": "goes"}
    return (irregular.get(head) or _with_s(head)) + space + rest


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh")):
        return f"{word}es"
    return f"{word[:-1]}ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else f"{word}s"


def _is_proper(entry: NamedTemplate) -> bool:
    return entry.one_of_a_kind and entry.name[0].isupper()


def the(entry: NamedTemplate) -> str:
    """Names an entry as `the cave toad`, or as `Old Harl` if that is a proper name."""
    name = clip(entry.name, _MAX_NAME_WIDTH)
    return name if _is_proper(entry) else with_the(name)


@per_content
def the_cause(content: Content, name: str) -> str:
    """Names a cause of damage, as in `the pit prop`. A status, as `burning`, has no article."""
    if is_status(content, name):
        return clip(name, _MAX_NAME_WIDTH)
    player = next((each for each in content.setting.players if each.name == name), None)
    entry = content.tile.find(name) or content.obj.find(name) or content.npc.find(name) or player
    return the(entry) if entry else with_the(clip(effect_title(name), _MAX_NAME_WIDTH))


@per_content
def is_status(content: Content, cause: str) -> bool:
    """Says whether a cause of damage is a status or a counter. A tile of that name comes first."""
    is_counter = any(counter.name == cause for counter in content.counters)
    return bool(is_counter or content.status.find(cause)) and not content.tile.find(cause)


def a_or_an(thing: NamedTemplate | str) -> str:
    """Names one of a kind, in words that take a singular verb.

    That gives `an owl`, `some lamp oil`, `a pair of clogs` or `a batch of rivets`. A proper name,
    or one that has an article, stays as it is.
    """
    name = thing if isinstance(thing, str) else thing.name
    is_proper = not isinstance(thing, str) and _is_proper(thing)
    if is_proper or name.lower().startswith(("the ", "a ", "an ", "some ")):
        return name
    if is_plural(name):
        return f"a {'pair' if _head_noun(name) in _PAIRS else 'batch'} of {name}"
    if not is_countable(name):
        return f"some {name}"
    return f"{'an' if _VOWEL_SOUND.match(name.lower()) else 'a'} {name}"
