"""Explains the statuses, effects and tiles that other entries name."""

from collections.abc import Iterator

from opal.content.model.pack import Content
from opal.content.model.templates import ActorTemplate, NamedTemplate, StatusTemplate, TileTemplate
from opal.content.model.vocabulary import EffectUser
from opal.content.parse.fields import mentions_in
from opal.core.english import capitalize
from opal.engine.effects.describe import IT, Noun
from opal.engine.english import effect_title
from opal.engine.model.actor import Power
from opal.ui.text.describe.tiles import tile_text
from opal.ui.text.describe.traits import OWN_BLOW, effect_text, status_text

_MOST_NAMED = 12  # Entries explained after the one that names them.


def glossary(
    content: Content, *entries: NamedTemplate, user: Noun, power: Power | None
) -> Iterator[str]:
    """Explains what some entries name, and what that names in turn."""
    waiting = [(entry, power) for entry in entries]
    seen = {("tile", each.name.casefold()) for each in entries if isinstance(each, TileTemplate)}
    for entry, lent in waiting:
        own = OWN_BLOW if isinstance(entry, StatusTemplate) else lent
        if isinstance(entry, ActorTemplate):  # Its own effects are among its traits.
            forms = (form for name in entry.effects for form in content.forms(name, EffectUser.NPC))
            waiting += [(form, own) for form in forms]
        for what, name in mentions_in(entry, apart_from=("EFFECT", "FOR")):
            what = "tile" if what == "name" and isinstance(entry, TileTemplate) else what
            if (what, name.casefold()) in seen or len(seen) >= _MOST_NAMED:
                continue
            if what == "status" and not (status := content.status[name]).hidden:
                waiting.append((status, own))
                yield f"{capitalize(status.name)}: {status_text(content, status)}"
            elif what == "effect":
                effect = content.forms(name, EffectUser.NPC if user is IT else EffectUser.WAND)[0]
                effect = content.effect[name] if isinstance(entry, TileTemplate) else effect
                waiting.append((effect, own))
                yield f"{capitalize(effect_title(name))}: {effect_text(content, effect, user, own)}"
            elif what == "tile" and (tile := content.tile.find(name)):
                yield f"{capitalize(tile.name)}: {' '.join(tile_text(content, tile))}"
                # Tiles lead on to tiles for ever. Only one that is just a fuse is followed.
                waiting += [(tile, own)] * (bool(tile.then) and not tile.triggers)
            else:
                continue
            seen.add((what, name.casefold()))
