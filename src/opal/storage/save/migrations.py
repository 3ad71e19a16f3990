"""Brings a snapshot of an older version up to date, one version at a time."""

from collections.abc import Callable
from typing import Any

# The regions of `classic`, each three floors deep, in which all games before version 3 were played.
_REGIONS = ("the old workings", "the drowned galleries", "the living seam", "the cutting rooms")


def _add_packs(plain: Any) -> Any:
    """The player and NPCs become actors. Content with no setting is given that of `classic`."""

    def actor(old: Any) -> Any:
        return {**old, "statuses": [[name.lower(), turns] for name, turns in old["statuses"]]}

    def npc(old: Any) -> Any:
        new = actor(old)
        new["base_hp"] = new.pop("max_hp")
        return new

    def terrain(old: Any) -> Any:
        new = {**old}
        if lair := new.pop("lair"):
            new["secrets"] = ["Lair", lair]
        return new

    def memory(old: Any) -> Any:
        new = {**old}
        new["entered"] = new.pop("caves")
        return new

    world, npcs = {**plain}, plain["content"]["npcs"]
    world["rng"] = world.pop("stream")
    world["player"] = actor(plain["player"])
    world["kills"] = world["player"].pop("kills")
    world["player"] |= {"id": 0, "template": len(npcs), "base_speed": 10, "side": "player"}
    world["floors"] = [
        {
            **floor,
            "terrain": terrain(floor["terrain"]),
            "memory": memory(floor["memory"]),
            "region": _REGIONS[index // 3 % len(_REGIONS)],
            "npcs": [[id, npc(each)] for id, each in floor["npcs"]],
        }
        for index, floor in enumerate(plain["floors"])
    ]
    world["inherited"] = [*map(terrain, plain["inherited"])]
    if outcome := plain["outcome"]:
        world["outcome"] = {**outcome, "cause": npcs[outcome["npc"]]["name"]}
    return world


def _add_taming(plain: Any) -> Any:
    """An ally that was neither born nor summoned to the player's side has been tamed."""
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
