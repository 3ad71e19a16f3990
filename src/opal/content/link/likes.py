"""LIKE: gives an entry the fields of another of its kind, apart from those that it has itself."""

from collections.abc import Iterable, Sequence

from opal.content.link.layers import MAX_NAMES_COMPARED, key_of
from opal.content.parse.entries import Entry
from opal.content.parse.fields import SCRIPT
from opal.core.spelling import suggestion

_NEVER_INHERITED = {"NAME", "LIKE", "BASE", "REMOVE"}

_Named = dict[tuple[str, str], Entry]  # By `key_of`.


def resolve_likes(layers: Iterable[Sequence[Entry]]) -> None:
    """Finishes each entry that has LIKE. It may name an entry of its own layer or of one below."""
    below: _Named = {}
    for entries in layers:
        own = {key_of(entry.kind, entry.name): entry for entry in reversed(entries)}
        models = {entry: _model_of(entry, own, below) for entry in entries if entry.awaits_like}
        for entry in models:
            _resolve_chain(entry, models)
        below |= own


def _model_of(entry: Entry, own: _Named, below: _Named) -> Entry | None:
    """Returns the entry that another is LIKE. Its own name means a namesake above, or a base's."""
    key = key_of(entry.kind, entry.values["like"])
    is_own_name = key == key_of(entry.kind, entry.name)
    if model := (None if own.get(key) is entry else own.get(key)) or below.get(key):
        return model
    span, noun = entry.spans["LIKE"], entry.kind.noun
    if is_own_name:
        entry.refuse(span, f"no base or earlier entry is the {noun} {span.excerpt}; name another")
    elif entry.report.full_of_errors:
        entry.refuse(span, "")
    else:
        names = [each.name for (kind, _), each in (own | below).items() if kind == key[0]]
        others = [name for name in names[:MAX_NAMES_COMPARED] if name != entry.name]
        advice = suggestion(span.text, others, f"LIKE takes the name of another {noun}")
        entry.refuse(span, f"unknown {noun} {span.excerpt}; {advice}")
    return None


def _resolve_chain(entry: Entry | None, models: dict[Entry, Entry | None]) -> None:
    """Finishes an entry after its model, and that after its own model, and so on."""
    chain: dict[Entry, None] = {}  # A set that keeps its order.
    while entry and entry.awaits_like:
        if entry in chain:
            entry.refuse(entry.spans["LIKE"], "these entries are LIKE each other in a circle")
        chain[entry] = None
        entry = models[entry]
    for each in reversed(chain):
        model = models[each]
        if each.awaits_like and model and model.template:
            _inherit(each, model)
        elif each.awaits_like:
            message = f"{each.name} is left out, since the entry that it is LIKE has an error"
            each.report.warn_of_loss(each.spans["LIKE"], message)
        each.awaits_like = False


def _inherit(entry: Entry, model: Entry) -> None:
    """Copies fields, which then count as standing on the entry's LIKE line.

    The entry's own field replaces the model's, unless it is cumulative, and so follows it.
    """
    place, fields = entry.spans["LIKE"], entry.kind.fields
    lacking = (key for key in model.spans if key not in entry.spans and key not in _NEVER_INHERITED)
    keys = [key for key in lacking if fields[key].attribute != SCRIPT]
    entry.inherited, entry.model = frozenset(keys), model
    entry.spans = entry.spans | dict.fromkeys(keys, place)
    copied = [(key, value, place) for key, value, _ in model.lines]
    above = [line for line in copied if line[0] in entry.kind.cumulative and line[0] not in keys]
    entry.set_lines(above + entry.lines + [line for line in copied if line[0] in keys])
    attributes = (fields[key].attribute for key in keys)  # DESC and MAP are not among the lines.
    entry.values = entry.values | {name: model.values[name] for name in attributes}
    entry.template = entry.kind.build(entry.values)
