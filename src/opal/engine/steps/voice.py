"""The parts of the sentences in which steps describe themselves."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from opal.content.pack import Content
from opal.content.templates import Named
from opal.core.text import clip, definite, listed
from opal.engine.model.actors import Power

_LONGEST_NAME = 120  # In a sentence. The inspect screens show the whole of any name.


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The nouns whose spelling doesn't show how they are counted.
_SINGULARS = _words("asbestos atlas canvas chaos cyclops gas lens rhinoceros thermos")
_PAIRS = _words(
    "bellows boots bracers breeches clogs gauntlets gloves goggles greaves knuckles leggings mitts "
    "mittens plimsolls sandals scissors shears shoes slippers spectacles tongs trousers waders"
)
_STUFFS = _words(
    "acid ale ammunition armor armour beer blood brandy bread brine cheese chokedamp coffee dust "
    "dynamite ether firedamp food gas gelignite gin gold gunpowder honey ice jet lava liniment "
    "mail meat milk money mud oil potch powder quartz rubble rum salt sand scree shot silver slime "
    "slop slurry smoke steam straw tea vitriol water wine"
)


class Clause(NamedTuple):
    """A part of a description: who, and what they do or undergo."""

    subject: str
    predicate: str


class Noun(NamedTuple):
    """Someone whom a description speaks of, such as `you`, `it` or `each foe there`."""

    words: str

    def does(self, verb: str, rest: str = "") -> Clause:
        """Makes a clause from the plain form of a verb, as in `does("be", "slowed")`."""
        forms = {"be": ("are", "is")}.get(verb, (verb, verb + "s"))
        return Clause(self.words, f"{forms[self.words != 'you']} {rest}".rstrip())


NOTHING = Clause("", "")  # For a step that is not to be given away.
YOU, IT = Noun("you"), Noun("it")


class Voice(NamedTuple):
    """Who is who in a description."""

    content: Content
    user: Noun
    target: Noun
    power: Power | None = None  # None if no user is in question, so that DAM and ATTR stay words.
    bearer: Noun | None = None  # What has the trigger, if the steps are a trigger's own.
    occupant: Noun | None = None  # Whoever is in the cell of a tile, if the steps are a tile's.
    place: str = "there"  # The target's cells.


def span(least: int, most: int) -> str:
    """Writes a range of numbers for use in a sentence."""
    return str(least) if least == most else f"{least} to {most}"


def titled(name: str) -> str:
    """Writes the name of an effect for a sentence. One that is all in capitals loses them."""
    return name.lower() if name.isupper() else name


def _noun(name: str) -> str:
    """Returns the word that says what a thing is: `jar`, in `old jar of leeches`."""
    return name.partition(" of ")[0].rpartition(" ")[2].lower()


def is_plural(name: str) -> bool:
    """Guesses whether a name is a plural, as `slag lumps` is and `eyeglass` is not."""
    noun = _noun(name)
    singular = noun.endswith(("ss", "us", "is", "'s")) or noun in _SINGULARS
    return len(noun) > 2 and noun.endswith("s") and not singular


def is_countable(name: str) -> bool:
    """Guesses whether `a` can stand before a name."""
    return not is_plural(name) and _noun(name) not in _STUFFS


def plural(name: str) -> str:
    """Guesses the plural of a name, as in `wasps`, `foxes` or `rats of the deep`."""
    if is_plural(name):
        return name
    head, of, tail = name.partition(" of ")
    return _with_s(head) + of + tail


def conjugated(verb: str) -> str:
    """Guesses the form of a verb that follows `it`, as in `kills`, `goes dark` or `buries`."""
    head, space, rest = verb.partition(" ")
    irregular = {"be": "is", "have": "has", "do": "does", "go": "goes"}
    return (irregular.get(head) or _with_s(head)) + space + rest


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh")):
        return f"{word}es"
    return f"{word[:-1]}ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else f"{word}s"


def _is_proper(entry: Named) -> bool:
    return entry.one_of_a_kind and entry.name[0].isupper()


def the(entry: Named) -> str:
    """Names an entry as `the cave toad`, or as `Old Harl` if that is a proper name."""
    name = clip(entry.name, _LONGEST_NAME)
    return name if _is_proper(entry) else definite(name)


def the_cause(content: Content, name: str) -> str:
    """Names what did some harm, as in `the pit prop`. A status, as `burning`, has no article."""
    if is_status(content, name):
        return clip(name, _LONGEST_NAME)
    player = next((each for each in content.setting.players if each.name == name), None)
    entry = content.tile.find(name) or content.obj.find(name) or content.npc.find(name) or player
    return the(entry) if entry else definite(clip(titled(name), _LONGEST_NAME))


def is_status(content: Content, cause: str) -> bool:
    """Says whether a cause of harm is a status. A tile of the same name comes first."""
    return bool(content.status.find(cause)) and not content.tile.find(cause)


def one(thing: Named | str) -> str:
    """Names one of a kind, in words that take a singular verb.

    That gives `an owl`, `some lamp oil`, `a pair of clogs` or `a batch of rivets`. A proper name,
    or one that has an article, stays as it is.
    """
    name = thing if isinstance(thing, str) else thing.name
    is_proper = not isinstance(thing, str) and _is_proper(thing)
    if is_proper or name.lower().startswith(("the ", "a ", "an ", "some ")):
        return name
    if is_plural(name):
        return f"a {'pair' if _noun(name) in _PAIRS else 'batch'} of {name}"
    if not is_countable(name):
        return f"some {name}"
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def joined(clauses: Iterable[Clause]) -> str:
    """Runs clauses together. Those in a row with one subject name it once."""
    parts = [
        f"{subject} {listed([clause.predicate for clause in group])}".strip()
        for subject, group in groupby(filter(any, clauses), lambda clause: clause.subject)
    ]
    return ", and ".join(parts) if len(parts) <= 2 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"
