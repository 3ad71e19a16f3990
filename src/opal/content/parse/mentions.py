"""Mentions: the names of other entries, and of elements and pools, in the value of a field."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from opal.content.model import templates
from opal.content.model.pack_tests import Do, Expect, Fact, Play, ScriptLine
from opal.content.model.steps import Condition, CounterValue, Step, Trigger
from opal.content.model.templates import LegendLine, LegendOption, TaggedName
from opal.content.model.vocabulary import (
    LegendKind,
)

_FACT_KINDS = {
    Fact.STATUS: "status",
    Fact.COUNTER: "counter",
    Fact.CARRIES: "object",
    Fact.IN: "tile",
}
_LEGEND_KINDS = {LegendKind.TILE: "tile", LegendKind.NPC: "npc", LegendKind.OBJ: "object"}


class Mention(NamedTuple):
    """A name in the value of a field, and the kind of thing that it should name.

    `kind` is the grammar's rule for a step's name, such as `status`; or `region`; or `event`, for
    an element that fires a trigger; or `resisted`, for an element or a status. After REMOVE, it is
    the key of an EntryKind.
    """

    kind: str
    name: str


def of_kind(kind: str) -> Callable[[Any], list[Mention]]:
    """Returns a finder of the mentions in a name, a thing that has one, or a tuple of either."""

    def find(value: Any) -> list[Mention]:
        items = value if isinstance(value, tuple) else [value]
        return [Mention(kind, name) for item in items if (name := getattr(item, "name", item))]

    return find


def in_steps(steps: Iterable[Step]) -> Iterator[Mention]:
    """Finds the names in some steps."""
    for step in steps:
        kind = step.syntax.name_kind
        is_random = kind == "object" and LegendOption(LegendKind.OBJ, step.name).is_random
        yield from (Mention("counter", t.name) for t in step.amount if isinstance(t, CounterValue))
        yield from (Mention("effect", name) for name in step.names)
        if step.pool:
            yield Mention("pool", step.pool)
        if step.name and kind not in ("text", "type") and not is_random:
            yield Mention(kind, step.name)


def in_triggers(triggers: Iterable[Trigger]) -> Iterator[Mention]:
    """Finds the names in some triggers."""
    for trigger in triggers:
        if trigger.element:
            yield Mention("event", trigger.element)
        yield from in_conditions([trigger.conditions])
        yield from in_steps(trigger.steps)


def in_conditions(lines: Iterable[Iterable[Condition]]) -> list[Mention]:
    """Finds the names in some lines of conditions."""
    return [Mention(each.name_kind, each.name) for line in lines for each in line if each.name_kind]


def in_legend(legend: Iterable[LegendLine]) -> Iterator[Mention]:
    """Finds the names in the WHERE lines of a map."""
    for option in (option for line in legend for option in line.options):
        if not option.is_random:
            yield Mention(_LEGEND_KINDS[option.kind], option.name)


def in_script(script: Iterable[ScriptLine]) -> Iterator[Mention]:
    """Finds the names in the script of a test."""
    for line in script:
        match line:
            case Do(step=step):
                yield from in_steps([step])
            case Play(verb=verb, name=name) if name and verb != "CHOOSE":
                yield Mention("effect" if verb == "SKILL" else "object", name)
            case Expect(fact=fact, name=name) if fact in _FACT_KINDS:
                yield Mention(_FACT_KINDS[fact], name)


def in_plus(plus: templates.Plus) -> list[Mention]:
    """Finds the names in a PLUS."""
    return [Mention("counter", name) for name in plus.counters]


def in_removals(removals: Iterable[TaggedName]) -> list[Mention]:
    """Finds the names in REMOVE lines."""
    return [Mention(removal.tag.lower(), removal.name) for removal in removals]
