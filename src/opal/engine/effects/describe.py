"""The parts of the sentences in which steps describe themselves."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import CounterValue, Forever, Percent, Step, Term, UserStat
from opal.content.model.templates import GOLD, MAX_HP, SCORE, CounterTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core.english import join_words
from opal.engine.model.actor import Power
from opal.engine.model.stats import Damage
from opal.engine.name_forms import range_text, third_person


class Clause(NamedTuple):
    """A part of a description: who, and what they do or undergo."""

    subject: str
    predicate: str


class Noun(NamedTuple):
    """Someone in a description, such as `you`, `it` or `each foe there`."""

    words: str

    @property
    def possessive(self) -> str:
        return "your" if self == YOU else "its"

    def does(self, verb: str, rest: str = "") -> Clause:
        """Makes a clause from the plain form of a verb, as in `does("be", "slowed")`."""
        second_person = "are" if verb == "be" else verb
        form = second_person if self == YOU else third_person(verb)
        return Clause(self.words, f"{form} {rest}".rstrip())


YOU, IT = Noun("you"), Noun("it")
NOTHING = Clause("", "")  # The description of a step that is kept secret.


class Phrasing(NamedTuple):
    """The context in which a step is described: the words for who is who."""

    content: Content
    user: Noun
    target: Noun
    power: Power | None = None  # None if no user is in question, so that DAM and ATTR stay words.
    bearer: Noun | None = None  # The owner of the trigger, if the steps are a trigger's own.
    occupant: Noun | None = None  # Whoever is in the tile's cell, if the steps are a tile's.
    place: str = "there"  # The target's cells.

    def for_step(self, step: Step) -> "Phrasing":
        """Returns the phrasing for one step, whose target SELF, NEARBY or KILLER may change."""
        if step.nearby:
            return self._replace(target=Noun(f"anyone beside {self.user.words}"), place="all round")
        if step.on_killer:
            return self._replace(target=Noun(f"{self.user.possessive} killer"))
        if step.on_self:
            return self._replace(target=self.occupant or self.user, place="there")
        return self


def is_told(counter: CounterTemplate) -> bool:
    """Says whether the player may hear of a counter."""
    return bool(counter.label) or counter in (GOLD, MAX_HP, SCORE)


def counter_title(counter: CounterTemplate) -> str:
    """Writes the name of a counter for a sentence."""
    return {GOLD: "gold", SCORE: "score", MAX_HP: "maximum HP"}.get(counter, counter.name)


def type_title(name: str) -> str:
    """Writes a type of object for a sentence."""
    nouns: dict[str, str] = {
        ObjectType.ARMOR: "armour",
        ObjectType.OFFHAND: "off-hand gear",
        ObjectType.RANGED: "ranged weapon",
    }
    return nouns.get(name, name.lower())


def term_text(phrasing: Phrasing, term: Term | Damage, unit: str, units: str) -> str:
    """Writes one term of a step's amount, with the singular or the plural of its unit."""
    if isinstance(term, Percent):
        return f"{term} of maximum HP"
    if isinstance(term, Forever):
        return "ever"
    if isinstance(term, CounterValue):
        counter = phrasing.content.counter[term.name]
        if not is_told(counter):
            return f"some {units}" if units else "something else"
        value = f"{(phrasing.occupant or phrasing.user).possessive} {counter_title(counter)}"
        return f"{value} in {units}" if units else value
    number = term.value if isinstance(term, UserStat) else range_text(term.least, term.most)
    return f"{number} {unit if number == '1' else units}".rstrip()


def join_clauses(clauses: Iterable[Clause]) -> str:
    """Joins clauses into a sentence. Those in a row with one subject name it once."""
    parts = [
        f"{subject} {join_words([clause.predicate for clause in group])}".strip()
        for subject, group in groupby(filter(any, clauses), lambda clause: clause.subject)
    ]
    return ", and ".join(parts) if len(parts) <= 2 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"
