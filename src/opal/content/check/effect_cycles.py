"""Checks the effects that call one another, so that each comes to an end, and soon."""

from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from opal.content.model.steps import CALL
from opal.content.model.templates import EffectTemplate
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, EntryKind
from opal.content.problems import MAX_PROBLEMS
from opal.core.text import clip

MAX_EFFECT_STEPS = 100  # In an effect, with those of the effects that it calls.

Finder = Callable[[EntryKind, str], Entry | None]


def find_faulty_effects(effects: Mapping[str, EffectTemplate]) -> dict[str, str]:
    """Says what is wrong with each effect that is too long or in a circle, by lower-case name.

    A circle is the fault of whichever of its effects comes first.
    """

    def forms(name: str) -> list[str]:
        called = effects.get(name.casefold())
        names = [name, *(form.name for form in called.forms)] if called else []
        return [each.casefold() for each in names if each.casefold() in effects]

    calls = {
        key: [forms(step.name) for step in effect.steps if step.verb == CALL]
        for key, effect in effects.items()
    }
    graph = {key: [form for call in calls[key] for form in call] for key in calls}
    rank = {key: index for index, key in enumerate(effects)}
    faults = {}
    while True:
        try:
            order = [*TopologicalSorter(graph).static_order()]
            break
        except CycleError as error:
            circle = error.args[1][:0:-1]
            start = circle.index(min(circle, key=rank.__getitem__))
            circle = circle[start:] + circle[: start + 1]
            names = clip(" calls ".join(effects[key].name for key in circle), 200)
            faults[circle[0]] = f"effects call each other in a circle: {names}"
            graph |= {key: [] for key in circle}
            if len(faults) > MAX_PROBLEMS:  # Each circle costs a search, so give up on them all.
                return dict.fromkeys(filter(graph.get, graph), "too many circles") | faults
    sizes: dict[str, int] = {}
    for key in order:
        called = (max((sizes.get(form, 0) for form in call), default=0) for call in calls[key])
        sizes[key] = len(effects[key].steps) + sum(called)
        if sizes[key] > MAX_EFFECT_STEPS:
            faults[key] = (
                f"with those that it calls, it is over the limit of {MAX_EFFECT_STEPS} steps"
            )
            sizes[key] = 0  # Those that call it are not at fault as well.
    return faults


def check_calls(entries: Sequence[Entry], find: Finder) -> None:
    """Refuses each effect that is too long or in a circle."""
    effects = {
        entry.name.casefold(): entry.template
        for entry in entries
        if isinstance(entry.template, EffectTemplate)
    }
    for name, fault in find_faulty_effects(effects).items():
        if entry := find(EFFECTS, name):
            entry.refuse(entry.spans["NAME"], fault)
