"""TODO"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.core.english import join_words
from opal.engine.model.actor import Power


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


class Phrasing(NamedTuple):
    """Who is who in a description."""

    content: Content
    user: Noun
    target: Noun
    power: Power | None = None  # None if no user is in question, so that DAM and ATTR stay words.
    bearer: Noun | None = None  # What has the trigger, if the steps are a trigger's own.
    occupant: Noun | None = None  # Whoever is in the cell of a tile, if the steps are a tile's.
    place: str = "there"  # The target's cells.


def join_clauses(clauses: Iterable[Clause]) -> str:
    """Runs clauses together. Those in a row with one subject name it once."""
    parts = [
        f"{subject} {join_words([clause.predicate for clause in group])}".strip()
        for subject, group in groupby(filter(any, clauses), lambda clause: clause.subject)
    ]
    return ", and ".join(parts) if len(parts) <= 2 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"
