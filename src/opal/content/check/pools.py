"""Checks the pools of effects: that each which is drawn from has some, and the reverse."""

from collections.abc import Iterable, Iterator, Sequence

from opal.content.link.layers import MAX_NAMES_COMPARED, LayerStack
from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import EffectTemplate
from opal.content.parse.entries import Entry
from opal.content.problems import Span
from opal.core.spelling import suggestion


def check_draws(entries: Iterable[Entry], stack: LayerStack) -> None:
    """Refuses each entry that draws from an unknown pool.

    A pool is known even if all its effects have errors, or a mod has removed them.
    """
    known = {name.casefold() for entry in stack.level for name in entry.values.get("pools", ())}
    for entry in entries:
        for name, span in _draws(entry):
            if name.casefold() not in known:
                choices = [] if entry.report.full_of_errors else sorted(known)[:MAX_NAMES_COMPARED]
                advice = suggestion(
                    name, choices, f"give some effects the line POOL {span.excerpt}"
                )
                entry.refuse(span, f"unknown pool {span.excerpt}; {advice}")


def _draws(entry: Entry) -> Iterator[tuple[str, Span]]:
    """Yields each name after FROM, with its place."""
    for key in (key for key in ("DO", "ON") if key in entry.spans):
        yield from (
            (name, span) for (kind, name), span in entry.mentions_after(key) if kind == "pool"
        )


def check_warnings(entries: Sequence[Entry], content: Content) -> None:
    """Warns of a pool that is empty or that nothing draws from, and of idle RRTY and ONLY lines."""
    steps = [step for entry in content.entries() for step in steps_of(entry)]
    choices = [step for step in steps if step.verb == "CHOOSE"]
    drawn = sorted({step.pool.casefold() for step in choices if step.pool})
    listed = {name.casefold() for step in choices for name in step.names}
    models = {entry.model for entry in entries}  # Their fields may be there only to be copied.
    for entry in entries:
        warn = entry.report.warn
        for name, span in _draws(entry):
            if name.casefold() not in content.pools:
                warn(span, f"this offers nothing: no effect is left in the pool {span.excerpt}")
        if not isinstance(effect := entry.template, EffectTemplate):
            continue
        for (_, name), span in entry.mentions_after("POOL"):
            if name.casefold() not in drawn and "POOL" not in entry.inherited:
                step = f"add a step such as CHOOSE 3 FROM {span.excerpt}"
                advice = suggestion(name, drawn[:MAX_NAMES_COMPARED], step)
                warn(span, f"nothing draws from the pool {span.excerpt}; {advice}")
        if effect.pools or entry in models:
            continue
        if "RRTY" in entry.spans:
            warn(entry.spans["RRTY"], "RRTY does nothing on an effect that is in no POOL")
        if effect.only and effect.name.casefold() not in listed:
            warn(entry.spans["ONLY"], "ONLY does nothing, since no CHOOSE offers this effect")
