"""Chooses and checks the `Setting` for NPCs and objects, which a script may give with none."""

from collections.abc import Sequence
from functools import cache

from opal.content.model.pack import NameIndex, Setting
from opal.content.model.templates import BUILT_IN_COUNTERS, EntityTemplate, NamedTemplate
from opal.content.pack_paths import DEFAULT_PACK, LOOSE_FILES_PACK
from opal.content.parse.fields import kind_of

_KEYWORDS = (
    "EFFECT",
    "REGION",
    "GRANT",
    "HAS",
    "SKILL",
    "ON",
)  # The fields that can name part of a setting.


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
    names: dict[str, NameIndex[NamedTemplate]] = {
        "status": NameIndex(setting.statuses),
        "effect": NameIndex(setting.effects),
        "tile": NameIndex(setting.tiles),
        "region": NameIndex(setting.regions),
        "counter": NameIndex(setting.counters + BUILT_IN_COUNTERS),
    }
    for template in templates:
        for field in filter(None, map(kind_of(template).fields.get, _KEYWORDS)):
            value = field.value_in(template)
            for kind, name in field.mentions(value) if value else ():
                if kind in names and not names[kind].find(name):
                    return f"{kind} {name!r}"
    return None


@cache
def _bundled_setting(pack: str) -> Setting:
    from opal.content.load.loader import load_setting  # Most starts need no parser.

    return load_setting(pack)
