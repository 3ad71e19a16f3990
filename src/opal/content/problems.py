"""The errors and warnings in a description file: their places, their log, and how they print."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from opal.core import spelling, text
from opal.core.errors import OpalError

MAX_PROBLEMS = 100  # Of each severity, in one file.
_MAX_SOURCE_SHOWN = 100  # Characters of a long line that a problem shows.
_MAX_EXCERPT = 40  # Columns of an author's word that a message repeats.


class Severity(StrEnum):
    """The seriousness of a problem."""

    ERROR = "error"  # An entry can't be built as its author meant.
    WARNING = "warning"


class Span(NamedTuple):
    """A piece of one source line. Lines and columns count from 1."""

    line: int
    column: int
    text: str

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.line, self.column + start, self.text[start:end])

    def split(self) -> tuple["Span", "Span"]:
        """Returns the first word, and what follows it."""
        word, _, rest = self.text.partition(" ")
        rest = rest.lstrip()
        after = self.column + len(self.text) - len(rest)
        return Span(self.line, self.column, word), Span(self.line, after, rest)

    @property
    def excerpt(self) -> str:
        return text.clip(self.text, _MAX_EXCERPT)


@dataclass(frozen=True)
class Problem:
    """One mistake in a file, which prints with its line and carets under the place."""

    path: str
    line: int
    column: int
    severity: Severity
    message: str
    source: str = ""
    length: int = 1

    def __str__(self) -> str:
        place = f"{text.printable(self.path)}:{self.line}:{self.column}"
        heading = f"{place}: {self.severity}: {self.message}"
        if not self.source.strip():
            return heading
        at = self.column - 1
        start = 0 if at < _MAX_SOURCE_SHOWN - 10 else at - _MAX_SOURCE_SHOWN // 2
        shown = self.source[start : start + _MAX_SOURCE_SHOWN]
        indent = " " * text.width(shown[: at - start])
        carets = "^" * max(1, text.width(shown[at - start : at - start + self.length]))
        number = f"{self.line:5}"
        return f"{heading}\n{number} | {shown}\n{' ' * len(number)} | {indent}{carets}"


class TooManyErrors(Exception):  # noqa: N818
    """Stops the reading of a file. The last problem in its log says so."""


class ProblemLog:
    """Collects the first problems of one file. Unless `thorough`, it gives up after many errors."""

    def __init__(self, path: str, *, thorough: bool = False, loose: bool = False) -> None:
        self.path = path
        self.loose = loose  # The file is a loose one, and so the player's own.
        self.lines: Sequence[str] = ()
        self.tabbed: dict[int, str] = {}  # By number, the lines that have tabs, with those kept.
        self.problems: list[Problem] = []
        self.losses: list[Problem] = []  # The warnings that something is left out or misread.
        self.for_players: list[Problem] = []  # Those of the losses that a player is told of.
        self.errors = 0
        self._warnings = 0
        self.thorough = thorough

    def copy(self) -> Self:
        """Returns a log that has the same problems so far, and gathers later ones apart."""
        twin = copy.copy(self)
        twin.problems = [*self.problems]
        twin.losses = [*self.losses]
        twin.for_players = [*self.for_players]
        return twin

    def error(self, span: Span, message: str) -> None:
        """Adds an error. Raises TooManyErrors after the limit, unless the log is thorough."""
        self.errors += 1
        self._add(span, Severity.ERROR, message, self.errors)
        if self.errors > MAX_PROBLEMS and not self.thorough:
            raise TooManyErrors

    @property
    def full_of_errors(self) -> bool:
        """Whether further errors are only counted, so that wording one well is wasted work."""
        return self.errors >= MAX_PROBLEMS

    @property
    def full_of_warnings(self) -> bool:
        """Whether further warnings are only counted."""
        return self._warnings >= MAX_PROBLEMS

    def warn(self, span: Span, message: str) -> None:
        """Adds a warning for the file's author."""
        self._warnings += 1
        self._add(span, Severity.WARNING, message, self._warnings)

    def warn_of_loss(self, span: Span, message: str, *, tell_players: bool = False) -> None:
        """Warns that something is left out or misread. In a loose file, players are told too."""
        self.warn(span, message)
        if len(self.losses) < MAX_PROBLEMS:
            self.losses.append(self._problem(span, Severity.WARNING, message))
        if (tell_players or self.loose) and len(self.for_players) < MAX_PROBLEMS:
            self.for_players.append(self._problem(span, Severity.WARNING, message))

    def _problem(self, span: Span, severity: Severity, message: str) -> Problem:
        source = self.lines[span.line - 1].rstrip() if span.line <= len(self.lines) else ""
        return Problem(self.path, *span[:2], severity, message, source, len(span.text))

    def _add(self, span: Span, severity: Severity, message: str, number: int) -> None:
        if number <= MAX_PROBLEMS:
            self.problems.append(self._problem(span, severity, message))
        elif number == MAX_PROBLEMS + 1:
            last = max(span.line, *(problem.line for problem in self.problems))
            message = f"there are more {severity}s; only the first {MAX_PROBLEMS} are listed"
            self.problems.append(Problem(self.path, last + 1, 1, severity, message))


class DescriptionError(OpalError):
    """Description files have errors. `problems` lists them, with any warnings."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(str(p) for p in self.problems if p.severity is Severity.ERROR)


def unknown_word_message(
    noun: str, word: Span, valid: Iterable[str], meant: str | None = None
) -> str:
    """Words the message for a word that isn't one of those allowed."""
    advice = f"did you mean {meant}?" if meant else spelling.suggestion(word.text, valid)
    return f"unknown {noun} {word.excerpt}; {advice}"
