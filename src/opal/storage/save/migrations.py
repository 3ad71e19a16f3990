"""Brings a snapshot of an older version up to date, one version at a time."""

from collections.abc import Callable
from typing import Any

# The regions of `classic`, each three floors deep, in which all games before version 3 were played.
_REGIONS = ("the old workings", "the drowned galleries", "the living seam", "the cutting rooms")


def _renamed(old: Any, **new_names: str) -> Any:
    """Returns a record in which some fields, which it must have, go by new names."""
    kept = {name: value for name, value in old.items() if name not in new_names}
    return kept | {new: old[name] for name, new in new_names.items()}


def _add_packs(plain: Any) -> Any:
    """Makes actors of the player and NPCs. The content, with no setting, gets `classic`'s."""

    def actor(old: Any) -> Any:
        return {**old, "statuses": [[name.lower(), turns] for name, turns in old["statuses"]]}

    def terrain(old: Any) -> Any:
        new = {**old}
        if lair := new.pop("lair"):
            new["secrets"] = ["Lair", lair]
        return new

    world, npcs = _renamed(plain, stream="rng"), plain["content"]["npcs"]
    world["player"] = actor(plain["player"])
    world["kills"] = world["player"].pop("kills")
    world["player"] |= {"id": 0, "template": len(npcs), "base_speed": 10, "side": "player"}
    world["floors"] = [
        {
            **floor,
            "terrain": terrain(floor["terrain"]),
            "memory": _renamed(floor["memory"], caves="entered"),
            "region": _REGIONS[index // 3 % len(_REGIONS)],
            "npcs": [[id, _renamed(actor(npc), max_hp="base_hp")] for id, npc in floor["npcs"]],
        }
        for index, floor in enumerate(plain["floors"])
    ]
    world["inherited"] = [*map(terrain, plain["inherited"])]
    if outcome := plain["outcome"]:
        world["outcome"] = {**outcome, "cause": npcs[outcome["npc"]]["name"]}
    return world


def _add_taming(plain: Any) -> Any:
    """Marks as tamed each ally that was neither born nor summoned to the player's side."""
    templates = plain["content"]["npcs"]

    def npc(old: Any) -> Any:
        is_ally = old.get("side") == "player" and not old.get("summoned")
        return {**old, "tamed": is_ally and templates[old["template"]].get("side") != "player"}

    floors = [
        {
            **floor,
            "npcs": [[id, npc(each)] for id, each in floor["npcs"]],
            "fallen": [*map(npc, floor.get("fallen", ()))],
        }
        for floor in plain["floors"]
    ]
    return {**plain, "floors": floors}


# Each turns a snapshot of its version into one of the next. The first release wrote version 2.
MIGRATIONS: dict[int, Callable[[Any], Any]] = {2: _add_packs, 3: _add_taming}
