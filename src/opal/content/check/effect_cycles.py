"""Finds the effects that call one another in a circle, or that have too many steps in all."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from opal.content.model.pack import pools_of
from opal.content.model.steps import Step
from opal.content.model.templates import EffectTemplate
from opal.content.problems import MAX_PROBLEMS
from opal.core.text import clip

MAX_EFFECT_STEPS = 100  # In an effect, with those of the effects that it calls.


def find_faulty_effects(effects: Mapping[str, EffectTemplate]) -> dict[str, str]:
    """Returns an error for each effect that is too long or in a circle, by lower-case name.

    A circle is the fault of whichever of its effects comes first.
    """
    pools = pools_of(effects.values())

    def callees(step: Step) -> list[str]:
        names = pools.get(step.pool.casefold(), step.calls)
        return [form for name in names for form in forms(name)]

    def forms(name: str) -> list[str]:
        called = effects.get(name.casefold())
        names = [name, *(form.name for form in called.forms)] if called else []
        return [each.casefold() for each in names if each.casefold() in effects]

    calls = {key: [*map(callees, effect.steps)] for key, effect in effects.items()}
    graph = {key: [form for call in calls[key] for form in call] for key in calls}
    position = {key: index for index, key in enumerate(effects)}
    errors = {}
    while True:
        try:
            callees_first = [*TopologicalSorter(graph).static_order()]
            break
        except CycleError as error:
            circle = error.args[1][:0:-1]  # graphlib lists it backwards, with its start twice.
            start = circle.index(min(circle, key=position.__getitem__))
            circle = circle[start:] + circle[: start + 1]
            names = clip(" calls ".join(effects[key].name for key in circle), 200)
            errors[circle[0]] = f"effects call each other in a circle: {names}"
            graph |= {key: [] for key in circle}
            if len(errors) > MAX_PROBLEMS:  # Each circle costs a search, so give up on them all.
                return {key: "too many circles" for key in graph if graph[key]} | errors
    sizes: dict[str, int] = {}
    for key in callees_first:
        called = (max((sizes.get(form, 0) for form in call), default=0) for call in calls[key])
        sizes[key] = len(effects[key].steps) + sum(called)
        if sizes[key] > MAX_EFFECT_STEPS:
            limit = f"{MAX_EFFECT_STEPS} steps"
            errors[key] = f"with those that it calls, it is over the limit of {limit}"
            sizes[key] = 0  # Those that call it are not at fault as well.
    return errors
