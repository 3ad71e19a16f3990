"""The glossary that follows a description: the statuses, effects and tiles that it mentions."""

from collections.abc import Iterator

from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate, NamedTemplate, StatusTemplate, TileTemplate
from opal.content.model.vocabulary import EffectUser
from opal.content.parse.fields import mentions_in
from opal.core.english import capitalize
from opal.engine.effects.describe import IT, Noun
from opal.engine.model.actor import Power
from opal.engine.name_forms import effect_title
from opal.ui.text.describe.effects import OWN_BLOW, effect_text
from opal.ui.text.describe.tiles import INERT, tile_text
from opal.ui.text.describe.traits import status_text

_MAX_TERMS = 12


def glossary(
    content: Content, *entries: NamedTemplate, user: Noun, power: Power | None
) -> Iterator[str]:
    """Yields a paragraph on each thing that the entries mention, directly or through another."""
    queue = [(entry, power) for entry in entries]
    seen = {("tile", each.name.casefold()) for each in entries if isinstance(each, TileTemplate)}
    for entry, inherited_power in queue:
        power = OWN_BLOW if isinstance(entry, StatusTemplate) else inherited_power
        if isinstance(entry, ActorTemplate):  # An actor's effects are described with it.
            forms = (form for name in entry.effects for form in content.forms(name, EffectUser.NPC))
            queue += [(form, power) for form in forms]
        for kind, name in mentions_in(entry, apart_from=("EFFECT", "FOR", "ONLY")):
            kind = "tile" if kind == "name" and isinstance(entry, TileTemplate) else kind
            if (kind, name.casefold()) in seen or len(seen) >= _MAX_TERMS:
                continue
            if kind == "status" and not (status := content.status[name]).hidden:
                queue.append((status, power))
                yield definition(status.name, status_text(content, status))
            elif kind == "effect":
                effect = content.forms(name, EffectUser.NPC if user is IT else EffectUser.WAND)[0]
                effect = content.effect[name] if _uses_as_written(entry, name) else effect
                queue.append((effect, power))
                words = effect_text(content, effect, user, power)
                yield definition(effect_title(name), words)
            elif kind == "tile" and (tile := content.tile.find(name)):
                if (words := tile_text(content, tile)) != INERT:
                    yield definition(tile.name, words)
                # Tiles can mention tiles without end, so only a plain fuse is followed.
                if tile.then and not tile.triggers:
                    queue.append((tile, power))
            else:
                continue
            seen.add((kind, name.casefold()))


def definition(name: str, words: str) -> str:
    """Returns the glossary's paragraph on one thing."""
    return f"{capitalize(name)}: {words}"


def _uses_as_written(entry: NamedTemplate, effect: str) -> bool:
    """Says whether an effect takes no other form: it is a tile's, a skill, or one of a choice."""
    names = [*getattr(entry, "skills", ())]
    for step in steps_of(entry):
        names += [step.name] if step.verb == "LEARN" else step.names
    return isinstance(entry, TileTemplate) or effect in names
