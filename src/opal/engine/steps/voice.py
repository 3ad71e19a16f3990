"""The parts of the sentences in which steps describe themselves."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from opal.content.pack import Content
from opal.core.text import listed
from opal.engine.model.actors import Power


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


def plural(name: str) -> str:
    """Guesses the plural of a name, as in `wasps`, `foxes` or `rats of the deep`."""
    head, of, tail = name.partition(" of ")
    if head.endswith(("s", "x", "ch", "sh")):
        return f"{head}es{of}{tail}"
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{of}{tail}"
    return f"{head}s{of}{tail}"


def one(name: str) -> str:
    """Puts `a` or `an` before a name, unless it has an article or a capital."""
    if name[0].isupper() or name.startswith(("the ", "a ", "an ")):
        return name
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def joined(clauses: Iterable[Clause]) -> str:
    """Runs clauses together. Those in a row with one subject name it once."""
    parts = [
        f"{subject} {listed([clause.predicate for clause in group])}".strip()
        for subject, group in groupby(filter(any, clauses), lambda clause: clause.subject)
    ]
    return ", and ".join(parts) if len(parts) <= 2 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"
