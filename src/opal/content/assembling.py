"""Makes content of linked entries, and fills in what they leave out from the basics."""

from dataclasses import replace
from typing import Any, NamedTuple

from opal.content.entries import Entry
from opal.content.fields import EFFECTS, KINDS, NPCS, OBJECTS, PLAYERS, REGIONS, STATUSES
from opal.content.layers import FALLBACKS, Stack
from opal.content.pack import Content, Setting
from opal.content.templates import GameTemplate, Named, Template


class Linked(NamedTuple):
    content: Content
    entries: list[Entry]  # Those that it is made of.


def assemble(stack: Stack, title: str) -> Linked:
    """Makes content of the entries that are in use. `title` names a game that has no GAME."""
    entries = [e for e in stack.entries() if e.template and e not in stack.fallbacks]
    lacking = [kind for kind in FALLBACKS if not any(entry.kind is kind for entry in entries)]
    entries += [entry for entry in stack.fallbacks if entry.kind in lacking]
    made: dict[str, Any] = {kind.key: [] for kind in KINDS}
    for entry in entries:
        _respell_effect(entry, stack)
        made[entry.kind.key].append(_filled_in(entry, stack))
    others = (tuple(made[kind.key]) for kind in (PLAYERS, STATUSES, EFFECTS, REGIONS))
    setting = Setting(_game(stack, title), *others)
    return Linked(Content(made[NPCS.key], made[OBJECTS.key], setting), entries)


def _respell_effect(entry: Entry, stack: Stack) -> None:
    """Programs compare `effect` with a name, so it is spelled as its own entry spells it."""
    if isinstance(template := entry.template, Template) and template.effect:
        effect = stack.find(EFFECTS, template.effect)
        if effect and effect.name != template.effect:
            entry.template = replace(template, effect=effect.name)


def _filled_in(entry: Entry, stack: Stack) -> Named | None:
    if entry.kind is not PLAYERS:
        return entry.template
    usual = next(each for each in stack.fallbacks if each.kind is PLAYERS)
    return PLAYERS.build(usual.values | {"description": ""} | entry.values)


def _game(stack: Stack, title: str) -> GameTemplate:
    basic, *others = stack.games
    given: dict[str, Any] = basic.values | {"name": title, "description": ""}
    for game in others:
        # One that is skipped still has its name, so that its scores aren't taken for its base's.
        given |= game.values if game.template else {"name": game.name or title}
    return replace(GameTemplate(**given), base="", removals=())
