"""Chooses and checks the `Setting` for NPCs and objects, which a script may give with none."""

from collections.abc import Sequence
from functools import cache

from opal.content.model.pack import Setting
from opal.content.model.templates import EntityTemplate
from opal.content.pack_paths import DEFAULT_PACK, LOOSE_FILES_PACK
from opal.content.parse.fields import kind_of, mentions_in


def choose_setting(templates: Sequence[EntityTemplate], setting: Setting | None) -> Setting:
    """Returns the given setting, or else a bundled one that has all that the templates name.

    Raises ValueError if something is missing.
    """
    chosen = setting or _bundled_setting(LOOSE_FILES_PACK)
    if not (missing := _first_missing(templates, chosen)):
        return chosen
    if setting is None and not _first_missing(templates, _bundled_setting(DEFAULT_PACK)):
        return _bundled_setting(DEFAULT_PACK)
    advice = "to keep the rest of a pack, write replace(content, npcs=...)"
    raise ValueError(f"this content has no {missing}; {advice}")


def _first_missing(templates: Sequence[EntityTemplate], setting: Setting) -> str | None:
    entries = *setting.statuses, *setting.effects, *setting.tiles, *setting.regions
    known = {(kind_of(entry).key, entry.name.casefold()) for entry in entries}
    for template in templates:
        for kind, name in mentions_in(template):
            is_of_setting = kind in ("status", "effect", "tile", "region")
            if is_of_setting and (kind, name.casefold()) not in known:
                return f"{kind} {name!r}"
    return None


@cache
def _bundled_setting(pack: str) -> Setting:
    from opal.content.load.loader import load_setting  # Most starts need no parser.

    return load_setting(pack)
