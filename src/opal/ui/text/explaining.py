"""Explains an entry of any kind, apart from any game that is being played."""

from opal.content.pack import Content
from opal.content.templates import (
    ActorTemplate,
    EffectTemplate,
    Named,
    ObjectTemplate,
    RegionTemplate,
    StatusTemplate,
)
from opal.content.words import Wielder
from opal.core.text import capital, listed
from opal.engine.steps.voice import one
from opal.ui.text import entries, npc_facts, object_facts

_WIELDERS = {Wielder.WAND: "A wand", Wielder.NPC: "An NPC"}


def explanation(content: Content, entry: Named, *, alone: bool = False) -> list[str]:
    """Returns paragraphs. Unless it is to stand `alone`, they go on to what the entry names."""
    named = [] if alone else [*entries.glossary(content, entry, user=entries.USER, power=None)]
    match entry:
        case ActorTemplate():
            if alone:
                return entries.actor_traits(content, entry)
            return npc_facts.explanation(content, entry)
        case ObjectTemplate():
            return object_facts.explanation(content, entry)
        case StatusTemplate():
            own = capital(entries.status_text(content, entry))
            return [
                own,
                *(each for each in named if not each.startswith(f"{capital(entry.name)}:")),
            ]
        case EffectTemplate():
            forms = [
                f"{who} uses {listed(names, 'or')} instead."
                for wielder, who in _WIELDERS.items()
                if (names := entry.forms_for(wielder)) != [entry.name]
            ]
            return [
                capital(entries.effect_text(content, entry, entries.USER, None)),
                *forms,
                *named,
            ]
        case RegionTemplate():
            shapes = listed([*dict.fromkeys(shape.lower() for shape in entry.shapes)], "or")
            return [f"Depth {entry.depth}. Each room is {one(shapes)}."]
    return []
