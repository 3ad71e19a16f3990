"""Explains the statuses, effects and tiles that other entries name."""

from collections.abc import Iterator

from opal.content.fields import mentions_in
from opal.content.pack import Content
from opal.content.templates import ActorTemplate, Named, StatusTemplate, TileTemplate
from opal.content.words import Wielder
from opal.core.text import capital
from opal.engine.model.actors import Power
from opal.engine.steps.voice import IT, Noun, titled
from opal.ui.text.entries import OWN_BLOW, effect_text, status_text
from opal.ui.text.tile_facts import tile_text

_MOST_NAMED = 12  # Entries explained after the one that names them.


def glossary(content: Content, *entries: Named, user: Noun, power: Power | None) -> Iterator[str]:
    """Explains what some entries name, and what that names in turn."""
    waiting = [(entry, power) for entry in entries]
    seen = {("tile", each.name.casefold()) for each in entries if isinstance(each, TileTemplate)}
    for entry, lent in waiting:
        own = OWN_BLOW if isinstance(entry, StatusTemplate) else lent
        if isinstance(entry, ActorTemplate):  # Its own effects are among its traits.
            forms = (form for name in entry.effects for form in content.forms(name, Wielder.NPC))
            waiting += [(form, own) for form in forms]
        for what, name in mentions_in(entry, apart_from=("EFFECT", "FOR")):
            what = "tile" if what == "name" and isinstance(entry, TileTemplate) else what
            if (what, name.casefold()) in seen or len(seen) >= _MOST_NAMED:
                continue
            if what == "status" and not (status := content.status[name]).hidden:
                waiting.append((status, own))
                yield f"{capital(status.name)}: {status_text(content, status)}"
            elif what == "effect":
                effect = content.forms(name, Wielder.NPC if user is IT else Wielder.WAND)[0]
                effect = content.effect[name] if isinstance(entry, TileTemplate) else effect
                waiting.append((effect, own))
                yield f"{capital(titled(name))}: {effect_text(content, effect, user, own)}"
            elif what == "tile" and (tile := content.tile.find(name)):
                yield f"{capital(tile.name)}: {' '.join(tile_text(content, tile))}"
                # Tiles lead on to tiles for ever. Only one that is just a fuse is followed.
                waiting += [(tile, own)] * (bool(tile.then) and not tile.triggers)
            else:
                continue
            seen.add((what, name.casefold()))
