"""Finds the numbers that lie outside the range of their counter."""

from opal.content.link.layers import LayerStack
from opal.content.link.references import conditions_in, step_in
from opal.content.model.steps import Comparison, Condition, Step
from opal.content.model.templates import BUILT_IN_COUNTERS, ActorTemplate, CounterTemplate, Quantity
from opal.content.model.vocabulary import CounterEvent
from opal.content.parse.entries import Entry
from opal.content.parse.fields import COUNTERS, EFFECTS
from opal.content.problems import Span
from opal.core.dice import Dice


def check_entry(entry: Entry) -> None:
    """Reports what is wrong with a counter, whatever else the pack holds."""
    if not isinstance(counter := entry.template, CounterTemplate):
        return
    bounds = counter.bounds
    if bounds.clamp(counter.start) != counter.start:
        entry.refuse(entry.spans["START"], f"START is outside the RANGE, which is {bounds}")
    if "PER" in entry.spans and not counter.changes_stats:
        entry.report.warn(entry.spans["PER"], "PER does nothing without a line such as DAM 1")
    for key, value, span in entry.lines:
        for level in value[0].levels if key == "ON" else ():
            before = level - 1 if value[0].event == CounterEvent.RISE else level + 1
            if (bounds.clamp(before), bounds.clamp(level)) != (before, level):
                verb = value[0].event.lower()
                entry.report.warn(span, f"it can never {verb} to {level}: its RANGE is {bounds}")


def check_links(entry: Entry, stack: LayerStack) -> None:
    """Warns of each HAS, COST, SET or condition that its counter's RANGE makes pointless."""
    is_actor = isinstance(entry.template, ActorTemplate)
    for key, value, span in entry.lines if entry.template else ():
        if step := step_in(key, value):
            _check_step(entry, step, span, stack)
        if key in ("HAS", "PLUS"):
            _refuse_built_in(entry, key, span, stack)
        has_points = (key == "HAS" and is_actor) or (key == "COST" and entry.kind is EFFECTS)
        for use in value if has_points else conditions_in(key, value):
            counter = stack.template(CounterTemplate, use.name)
            if counter and (complaint := _complaint(key, use, counter)):
                advice = f"the RANGE of {counter.name} is {counter.bounds}"
                entry.report.warn(span, f"{complaint}: {advice}")


def _check_step(entry: Entry, step: Step, span: Span, stack: LayerStack) -> None:
    counter = stack.template(CounterTemplate, step.name) if step.verb == "SET" else None
    for dice in (term for term in step.amount if isinstance(term, Dice)):
        if counter and (dice.least > counter.bounds.most or dice.most < counter.bounds.least):
            entry.report.warn(span, f"this is cut to fit {counter.name}'s RANGE, {counter.bounds}")


def _refuse_built_in(entry: Entry, key: str, line: Span, stack: LayerStack) -> None:
    built_in = {counter.name for counter in BUILT_IN_COUNTERS}
    for (_, name), span in entry.mentions_after(key):
        if span.line == line.line and name.upper() in built_in and not stack.find(COUNTERS, name):
            advice = f"write, say, ON START: ADD 10 {name.upper()}, or give an object DEF for HP"
            entry.refuse(span, f"{key} takes only the pack's own counters; {advice}")


def _complaint(key: str, use: Condition | Quantity, counter: CounterTemplate) -> str | None:
    least, most = counter.bounds.least, counter.bounds.most
    if isinstance(use, Condition):
        best = most if use.comparison is Comparison.ABOVE else least
        if use.comparison and not use.comparison.holds(best, use.number):
            return f"{use.name} is never {use.comparison.lower()} {use.number}"
    elif key == "COST" and use.count.least > most - least:
        return "nobody can ever pay this"
    elif key == "HAS" and not least <= use.count.least <= use.count.most <= most:
        return "this can fall out of range, and is then cut to fit"
    return None
