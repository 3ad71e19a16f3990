"""Merges a pack with those of its bases that don't come with opal, for `opal convert`."""

from collections.abc import Sequence
from dataclasses import replace

from opal.content.link.layers import LayerStack, key_of
from opal.content.link.references import mentioned_names
from opal.content.model.templates import TaggedName
from opal.content.pack_paths import is_bundled
from opal.content.parse.document import Document
from opal.content.parse.entries import Entry
from opal.content.parse.fields import EFFECTS, GAMES, WORLD
from opal.content.problems import ProblemLog, Span

_LOST_ELEMENTS = (
    "# Nothing uses this. It names the elements that triggers answer and nothing else deals."
)


def has_local_base(stack: LayerStack) -> bool:
    """Says whether the top pack needs a base that not everyone has."""
    return _lowest_merged(stack) < len(stack.layers) - 1


def flatten_pack(stack: LayerStack, title: str) -> Document:
    """Returns one document that gives what a mod and its local bases give together."""
    lowest = _lowest_merged(stack)
    documents = [each for layer in reversed(stack.layers[lowest:]) for each in layer.documents]
    entries = [each for each in stack.entries() if each.template and stack.level[each] >= lowest]
    # An entry may be LIKE one that the merged file won't have, so it gets its fields written out.
    entries = [replace(e, inherited=frozenset(), spans=_without_like(e.spans)) for e in entries]
    tests = [test for each in stack.layers[-1].documents for test in each.tests]
    return Document(
        WORLD,
        ProblemLog(""),
        [_merged_game(stack, lowest, title), *entries, *tests],
        first_comments=[line for each in documents for line in each.first_comments],
        last_comments=[line for each in documents for line in each.last_comments],
    )


def _without_like(spans: dict[str, Span]) -> dict[str, Span]:
    return {key: span for key, span in spans.items() if key != "LIKE"}


def lost_elements_entry(stack: LayerStack) -> str:
    """Returns the text of an unused effect, if a trigger answers what only a dropped entry dealt.

    With that entry gone from the file, the trigger's event would be an unknown word.
    """
    lowest = _lowest_merged(stack)
    kept = [entry for entry in stack.checked_entries() if entry.template]
    beneath = [entry for layer in stack.layers[:lowest] for entry in layer.entries]
    lost = mentioned_names("event", kept) - mentioned_names("element", kept + beneath)
    if not lost:
        return ""
    steps = [f"DO DAMAGE 0 {element}" for element in sorted(lost)]
    return "\n".join(["", _LOST_ELEMENTS, EFFECTS.begin, "NAME lost elements", *steps, "END", ""])


def _lowest_merged(stack: LayerStack) -> int:
    """Returns the level of the lowest pack that doesn't come with opal, or else of the top one."""
    local = (level for level, layer in enumerate(stack.layers) if not is_bundled(layer.path))
    return next(local, len(stack.layers) - 1)


def _merged_game(stack: LayerStack, lowest: int, title: str) -> Entry:
    """Returns a GAME with the last value that any of the merged ones gives each field."""
    games = [game for game in stack.games if stack.level[game] >= lowest]
    merged = replace(games[-1], values={}, inherited=frozenset(), comments={"BEGIN": [], "END": []})
    for game in games:
        if game.template:
            merged.values |= game.values
        for key, comments in game.comments.items():
            merged.comments.setdefault(key, []).extend(comments)
    base = games[0].values.get("base") if stack.level[games[0]] == lowest else None
    merged.values |= {"name": title, "base": base, "removals": _removals(stack, lowest, games)}
    merged.values = {name: value for name, value in merged.values.items() if value is not None}
    given = [key for key, field in GAMES.fields.items() if field.attribute in merged.values]
    merged.spans = _without_like(dict.fromkeys(given, merged.start))
    merged.template = GAMES.build(merged.values)
    return merged


def _removals(stack: LayerStack, lowest: int, games: Sequence[Entry]) -> tuple[TaggedName, ...]:
    """Returns the bundled base's entries that are removed, or replaced by what is left out."""
    gone = {(each.kind, each.name.casefold()) for game in games for each, _ in game.removals}
    for entry in stack.entries():
        if stack.level[entry] >= lowest and not stack.template(entry.kind.template, entry.name):
            gone.add(key_of(entry.kind, entry.name))
    bundled = (entry for layer in stack.layers[1:lowest] for entry in layer.entries)
    found = (
        TaggedName(entry.kind.words[0], entry.name)
        for entry in bundled
        if key_of(entry.kind, entry.name) in gone and not stack.is_basic(entry.kind, entry.name)
    )
    return tuple(dict.fromkeys(found))
