"""Reads a step that an author has typed in a running game, as it would be read in a file."""

from opal.content.check import names, steps
from opal.content.check.error_cascade import Orphans
from opal.content.link.content_stack import stack_of
from opal.content.link.own_names import own_names_of
from opal.content.model.pack import Content
from opal.content.model.steps import Step
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS
from opal.content.parse.lark_parser import BadValueError
from opal.content.parse.quoted_names import resolve_quoted_names
from opal.content.parse.readers import step_phrases
from opal.content.problems import DescriptionError, ProblemLog, Span
from opal.core.text import printable


def read_step(text: str, content: Content) -> Step:
    """Returns the step that some text is, or raises DescriptionError."""
    span, stack = Span(1, 1, printable(" ".join(text.split()))), stack_of(content)
    report = ProblemLog("console", thorough=True)
    report.lines = [span.text]
    entry = Entry(EFFECTS, span, report)
    try:
        if not span.text:
            raise BadValueError(span, "a step is missing; write, say, GIVE 5 slowed")
        entry.add_line("DO", step_phrases.steps(span, own_names_of(stack.entries())), span)
    except BadValueError as error:
        entry.refuse(*error.errors[0])
    else:
        resolve_quoted_names([*stack.entries(), entry])
        names.check_references(entry, stack, Orphans(stack))
        if message := steps.error_in_lone_step(entry.values["steps"][0], is_aimed=True):
            entry.refuse(span, message)
    if report.errors:
        raise DescriptionError(report.problems)
    step: Step = entry.values["steps"][0]
    return step
